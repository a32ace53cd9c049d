"""The screen on which a race is played or watched."""

from dataclasses import dataclass, replace

from ....protocol.blocks.puzzle import WAYS, Place, Puzzle
from ....protocol.text import counted
from ... import phrases
from ...net.client import Client
from ...screens.drawing.text import (
    Line,
    Page,
    Size,
    key_hints,
    plain,
    title_line,
    to_height,
    width_of,
    with_pane,
    wrapped,
)
from ...screens.panes import feed
from ...screens.panes.clock import clock_bar
from ...screens.panes.players import progress_pane
from ...screens.screen import Mouse, Screen
from ...view import View
from .. import wording
from ..view import RaceView
from .tray import TrayDrawing, draw_thumbnail, draw_tray

_MIN_PANE_WIDTH = 10
_MIN_HEIGHT_FOR_NOTES = 11
_MIN_HEIGHT_FOR_CLOCK = 12
_MIN_HEIGHT_FOR_FULL_LAYOUT = 23
_LINES_BELOW_GOAL = 4  # These are kept for the instructions and the chat.
_SHORTCUTS = {"c-z": "/undo\n", "c-r": "/restart\n", "?": "/hint\n", "c-l": "/puzzles\n"}
_HOW_TO_MOVE = "Drag a block, or type its letter and use the arrows."


@dataclass
class _Drag:
    # How far the mouse holds the block from its top left cell.
    row_offset: int
    column_offset: int
    last_place: Place  # Where the block was last asked to go.


class RacePlayScreen(Screen):
    uses_mouse = True

    def __init__(self, view: View, client: Client, current: RaceView) -> None:
        super().__init__(view, client)
        self._round = current
        self._chosen: int | None = None  # The number of the block that the arrows move.
        self._drag: _Drag | None = None
        self._is_asking = False  # Whether the player really wants to give up.
        # The mouse is read against the tray as it was last drawn, starting on line `_tray_y`.
        self._drawing: TrayDrawing | None = None
        self._tray_y = 0

    # Keys.

    def wanted_keys(self) -> set[str]:
        if not self.view.can_move:
            return set()
        return {*WAYS, *_SHORTCUTS, "tab", "s-tab", "enter", "c-d"}

    def takes_text(self) -> bool:
        return False

    def intercept_text(self, text: str, typed: str) -> str:
        self._is_asking = False
        number = self._round.number_of(text)
        if number is not None and self.view.can_move:
            self._chosen = number
        return ""

    def press(self, key: str, typed: str) -> str:
        was_asking = self._is_asking
        self._is_asking = False
        if key in _SHORTCUTS:
            return _SHORTCUTS[key]
        if key in WAYS:
            self._slide_one_step(key)
        elif key in ("tab", "s-tab"):
            self._choose_next(1 if key == "tab" else -1)
        elif key == "enter" and was_asking:
            self.send_done()
        elif key == "enter" and self._round.hinted_shift:
            number, row, column = self._round.hinted_shift
            self._chosen = number
            self.client.move({"type": "slide", "block": number, "to": [row, column]})
        elif key == "c-d":
            self._is_asking = True
        return ""

    def escape(self) -> bool:
        was_asking = self._is_asking and self.view.can_move
        self._is_asking = False
        return was_asking

    def _slide_one_step(self, way: str) -> None:
        """Slide the chosen block or, if there is none, the first block that can go that way."""
        if self._chosen is None:
            numbers = range(len(self._round.blocks))
            self._chosen = next((number for number in numbers if self._can_step(number, way)), None)
        if self._chosen is not None:
            self.client.move({"type": "slide", "block": self._chosen, "way": way})

    def _choose_next(self, step: int) -> None:
        """Choose the next or the previous block that can move."""
        count = len(self._round.blocks)
        number = self._chosen
        if number is None:
            number = -1 if step > 0 else count  # The search starts at the first or the last block.
        for _ in range(count):
            number = (number + step) % count
            if any(self._can_step(number, way) for way in WAYS):
                self._chosen = number
                return

    def _can_step(self, number: int, way: str) -> bool:
        """Return whether a block has space to move, to guess what is meant. The server judges."""
        puzzle = self._round.puzzle
        blocks = self._round.blocks
        down, right = WAYS[way]
        moved = blocks[number].at(blocks[number].row + down, blocks[number].column + right)
        if not moved.is_inside(puzzle.height, puzzle.width):
            return False
        others = blocks[:number] + blocks[number + 1 :]
        return not any(other.covers(*cell) for other in others for cell in moved.cells())

    # The mouse.

    def point(self, action: Mouse, x: int, y: int, typed: str) -> str:
        if self._drawing is None or not self.view.can_move or x < 0:
            return typed
        row, column = self._drawing.place_at(x, y - self._tray_y)
        if action is Mouse.PRESS:
            self._on_click(row, column)
        elif self._drag:
            place = (row - self._drag.row_offset, column - self._drag.column_offset)
            if place != self._drag.last_place:
                self._drag.last_place = place
                self._slide_to(place)
        return typed

    def _on_click(self, row: int, column: int) -> None:
        """Take hold of the block at a cell or, if it is empty, send the chosen block there."""
        self._drag = None
        self._is_asking = False
        for number, block in enumerate(self._round.blocks):
            if block.covers(row, column):
                self._chosen = number
                self._drag = _Drag(row - block.row, column - block.column, block.place)
                return
        if self._chosen is not None:
            # The block goes only as far as it must to cover the cell.
            block = self._round.blocks[self._chosen]
            to_row = min(max(block.row, row - block.height + 1), row)
            to_column = min(max(block.column, column - block.width + 1), column)
            self._slide_to((to_row, to_column))

    def _slide_to(self, place: Place) -> None:
        if self._chosen is None:
            return
        puzzle = self._round.puzzle
        if puzzle.blocks[self._chosen].at(*place).is_inside(puzzle.height, puzzle.width):
            self.client.move({"type": "slide", "block": self._chosen, "to": list(place)})

    # Drawing.

    def draw(self, size: Size, typed: str, now: float) -> Page:
        header = [self._draw_title(size.width)]
        notes_height = 0
        if size.height >= _MIN_HEIGHT_FOR_NOTES or self._is_asking:
            notes_height = 1
        if size.height >= _MIN_HEIGHT_FOR_CLOCK:
            header.append(clock_bar(self.view, self._round, size.width, now))
        if size.height >= _MIN_HEIGHT_FOR_FULL_LAYOUT:
            header.append([])
            notes_height = 2
        footer = to_height(self._draw_notes(size.width), notes_height)
        footer.append(self._draw_key_hints(size.width))

        space = Size(size.width, size.height - len(header) - len(footer))
        self._drawing = self._draw_tray(space)
        self._tray_y = len(header)
        tray = self._drawing.lines
        body = with_pane(tray, space, self._draw_pane, _MIN_PANE_WIDTH) or tray
        return Page(header + to_height(body, space.height), footer)

    def _draw_title(self, width: int) -> Line:
        current = self._round
        parts = [phrases.room_name(self.view), phrases.round_name(current), current.puzzle_name]
        return title_line(current.game, map(plain, parts), plain(self.view.name, "me"), width)

    def _draw_tray(self, space: Size) -> TrayDrawing:
        current = self._round
        if shift := current.hinted_shift:
            target = current.block_after(shift)
            return draw_tray(current.puzzle, current.blocks, space, chosen=shift[0], hinted=target)
        chosen = self._chosen if self.view.can_move else None
        return draw_tray(current.puzzle, current.blocks, space, chosen)

    def _draw_pane(self, space: Size) -> list[Line]:
        view = self.view
        current = self._round
        heading = "Watching" if current.is_watching else counted(current.move_count, "move")
        lines = [plain(heading, "heading")]
        lines += wrapped(wording.fewest_line(current, with_unit=False), space.width, "faint")
        lines.append([])
        if view.has_company:
            lines += progress_pane(view, current.move_count, space.width, space.height // 2)
            lines.append([])
        has_plain_goal = _has_plain_goal(current.puzzle)
        if not has_plain_goal:
            height = space.height - len(lines) - _LINES_BELOW_GOAL
            lines += _draw_goal(current.puzzle, Size(space.width, height))
        if view.can_move and current.move_count == 0:
            lines += wrapped(_HOW_TO_MOVE, space.width, "faint")
            if has_plain_goal:
                lines += wrapped("The big block must reach the ^ marks.", space.width, "faint")
            if "puzzles" in view.features and not view.has_company:
                lines += [[], *wrapped("Ctrl-L lists other puzzles.", space.width, "faint")]
        return lines + feed.newest_last(view.chat, space.width, space.height - len(lines))

    def _draw_notes(self, width: int) -> list[Line]:
        current = self._round
        if not self.view.can_move:
            text = phrases.waiting_line(self.view)
            if current.is_solved:
                text = f"Solved in {counted(current.move_count, 'move')}! {text}"
            return [plain(text, "good")]
        if self._is_asking:
            return wrapped(wording.GIVE_UP_QUESTION, width, "urgent")
        lines = feed.draw_message(current.feedback, width) if current.feedback else []
        if current.hinted_shift:
            lines.append(plain("  Enter makes that move, but it will not score.", "faint"))
        return lines

    def _draw_key_hints(self, width: int) -> Line:
        if self.view.can_move and self._is_asking:
            return key_hints([("Enter", "give up"), ("Esc", "play on")], width)
        if self.view.can_move:
            hints = [("Tab", "next"), ("^Z", "undo"), ("^R", "restart")]
            if self._round.allows_hints:
                hints.append(("?", "hint"))
            hints.append(("^D", "give up"))
        else:
            hints = [*self.back_in_hints(), ("/", "chat"), ("Esc", "room")]
        return key_hints([*hints, ("F1", "help"), ("^C", "leave")], width)


def _has_plain_goal(puzzle: Puzzle) -> bool:
    """Return whether the goal is like Klotski's: the one biggest block must reach the bottom."""
    if len(puzzle.goal) != 1:
        return False
    [goal] = puzzle.goal
    area = goal.height * goal.width
    as_big = [block for block in puzzle.blocks if block.height * block.width >= area]
    return len(as_big) == 1 and goal.row + goal.height == puzzle.height


def _draw_goal(puzzle: Puzzle, space: Size) -> list[Line]:
    """Draw the goal as a small tray or, if that does not fit, put it in words."""
    solved = replace(puzzle, blocks=puzzle.goal)
    picture = [plain("GOAL", "heading"), *draw_thumbnail(solved, is_chosen=False)]
    if space.is_at_least(Size(width_of(picture[-1]), len(picture))):
        return picture
    return wrapped(wording.goal_line(puzzle), space.width, "faint", max(2, space.height))
