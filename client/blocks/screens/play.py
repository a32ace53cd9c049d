"""The screen on which a race is run, or watched."""

from ....protocol.blocks.puzzle import WAYS, Place, label
from ....protocol.text import counted
from ... import phrases
from ...net.client import Client
from ...screens import news
from ...screens.clock import clock_bar
from ...screens.players import progress_pane
from ...screens.screen import Mouse, Screen
from ...screens.text import (
    Line,
    Page,
    Size,
    key_hints,
    plain,
    title_line,
    to_height,
    with_pane,
    wrapped,
)
from ...view import View
from ..view import RaceView
from .tray import Drawing, draw_tray

_NARROWEST_PANE = 10
_SHORTCUTS = {"c-z": "/undo\n", "c-r": "/restart\n", "?": "/hint\n"}
_HOW = (
    "Drag a block, or type its letter and use the arrows.",
    "The big block must reach the ^ marks.",
)


class PlayScreen(Screen):
    uses_mouse = True

    def __init__(self, view: View, client: Client, current: RaceView) -> None:
        super().__init__(view, client)
        self._round = current
        self._chosen: int | None = None
        self._grip: tuple[Place, Place] | None = None  # The cell pressed, and the block's place.
        self._dragged_to: Place | None = None
        self._drawn: tuple[Drawing, int] | None = None  # The tray, and the line that it starts on.

    def wanted_keys(self) -> set[str]:
        return {*WAYS, *_SHORTCUTS, "tab", "s-tab", "enter", "c-d"} if self.view.can_move else set()

    def takes_text(self) -> bool:
        return False

    def intercept(self, text: str, typed: str) -> str:
        names = [label(number) for number in range(len(self._round.blocks))]
        if text.upper() in names and self.view.can_move:
            self._chosen = names.index(text.upper())
        return ""

    def press(self, key: str, typed: str) -> str:
        if key in WAYS:
            if (number := self._mover(key)) is not None:
                self._chosen = number
                self.client.move({"type": "slide", "block": number, "way": key})
        elif key in ("tab", "s-tab"):
            self._choose_next(1 if key == "tab" else -1)
        elif key == "enter" and (hint := self._hint):
            self._chosen = hint[0]
            self.client.move({"type": "slide", "block": hint[0], "to": hint[1:]})
        elif key == "c-d":
            self.finish()
        return _SHORTCUTS.get(key, "")

    def point(self, action: Mouse, x: int, y: int, typed: str) -> str:
        if not (self._drawn and self.view.can_move) or x < 0:
            return typed
        blocks, (row, column) = self._round.blocks, self._drawn[0].place_at(x, y - self._drawn[1])
        if action is Mouse.PRESS:
            self._grip = None
            under = (number for number, block in enumerate(blocks) if block.covers(row, column))
            if (number := next(under, None)) is not None:
                self._chosen, self._dragged_to = number, blocks[number].place
                self._grip = (row, column), blocks[number].place
            elif self._chosen is not None:  # The block goes as far as it must to cover the cell.
                block = blocks[self._chosen]
                to_row = min(max(block.row, row - block.height + 1), row)
                self._send_to((to_row, min(max(block.column, column - block.width + 1), column)))
        elif self._grip:
            (from_row, from_column), (top, left) = self._grip
            if (place := (top + row - from_row, left + column - from_column)) != self._dragged_to:
                self._dragged_to = place
                self._send_to(place)
        return typed

    @property
    def _hint(self) -> list[int] | None:
        return self._round.remark.get("move") if self._round.remark else None

    def _send_to(self, place: Place) -> None:
        puzzle, number = self._round.puzzle, self._chosen
        if number is not None and puzzle.blocks[number].at(*place).is_inside(
            puzzle.height, puzzle.width
        ):
            self.client.move({"type": "slide", "block": number, "to": list(place)})

    def _can_step(self, number: int, way: str) -> bool:
        """Only to guess what is meant. The server judges the move."""
        blocks, puzzle, (down, right) = self._round.blocks, self._round.puzzle, WAYS[way]
        moved = blocks[number].at(blocks[number].row + down, blocks[number].column + right)
        others = (block for other, block in enumerate(blocks) if other != number)
        is_clear = not any(block.covers(*cell) for block in others for cell in moved.cells())
        return is_clear and moved.is_inside(puzzle.height, puzzle.width)

    def _mover(self, way: str) -> int | None:
        """With no block chosen, the first that can go that way."""
        able = (number for number in range(len(self._round.blocks)) if self._can_step(number, way))
        return next(able, None) if self._chosen is None else self._chosen

    def _choose_next(self, step: int) -> None:
        """Of those that can move."""
        count, start = len(self._round.blocks), -1 if self._chosen is None else self._chosen
        numbers = ((start + step * ahead) % count for ahead in range(1, count + 1))
        able = (number for number in numbers if any(self._can_step(number, way) for way in WAYS))
        self._chosen = next(able, self._chosen)

    def draw(self, size: Size, typed: str, now: float) -> Page:
        view, current, hint = self.view, self._round, self._hint
        parts = [phrases.room_name(view), phrases.round_name(current), current.name]
        head = [title_line(current.game, map(plain, parts), plain(view.name, "me"), size.width)]
        head += [clock_bar(view, current, size.width, now)] * (size.height > 11)
        head += [[]] * (size.height > 22)
        foot = 1 + (size.height > 10) + (size.height > 22)
        room = Size(size.width, size.height - len(head) - foot)
        chosen = hint[0] if hint else self._chosen if view.can_move else None
        drawn = draw_tray(
            current.puzzle, current.blocks, room, chosen, current.moved(hint) if hint else None
        )
        self._drawn = drawn, len(head)
        body = with_pane(drawn.lines, room, self._pane, _NARROWEST_PANE) or drawn.lines
        notes = to_height(self._notes(size.width), foot - 1)
        return Page(head + to_height(body, room.height), [*notes, self._hints(size.width)])

    def _pane(self, room: Size) -> list[Line]:
        view, current = self.view, self._round
        fewest = wrapped(f"It can be done in {current.shortest}.", room.width, "faint")
        mine = plain("Watching" if current.watched else counted(current.moves, "move"), "heading")
        lines = [mine, *fewest, []]
        if len(view.players) + len(view.watchers) > 1:
            lines += [*progress_pane(view, current.moves, room.width, room.height // 2), []]
        if view.can_move and not current.moves:
            lines += [line for text in _HOW for line in wrapped(text, room.width, "faint")]
        return lines + news.newest_last(view.chat, room.width, room.height - len(lines))

    def _notes(self, width: int) -> list[Line]:
        current = self._round
        if not self.view.can_move:
            solved = f"Solved in {counted(current.moves, 'move')}! " * current.is_solved
            return [plain(solved + phrases.holdup(self.view), "good")]
        lines = news.lines_of(current.remark, width) if current.remark else []
        return lines + [plain("  Enter makes that move.", "faint")] * bool(self._hint)

    def _hints(self, width: int) -> Line:
        hints = [("/", "chat"), ("Esc", "room"), ("F1", "help"), ("^C", "leave")]
        if self.view.can_move:
            hint = [("?", "hint")] * self._round.allows_hints
            hints[:2] = [
                ("Tab", "next"),
                ("^Z", "undo"),
                ("^R", "restart"),
                *hint,
                ("^D", "give up"),
            ]
        return key_hints(hints, width)
