"""The screen on which Scrabble is played, or watched."""

import re
from dataclasses import dataclass
from functools import partial

from ....protocol.scrabble import board
from ....protocol.scrabble.board import CENTRE, EMPTY
from ....protocol.scrabble.layout import SIDE
from ....protocol.scrabble.tiles import as_rack
from ... import phrases
from ...errors import UsageError
from ...net.client import Client
from ...screens import news
from ...screens.screen import Mouse, Screen
from ...screens.text import Line, Page, Size, key_hints, plain, to_height, with_pane, wrapped
from ...view import View
from .. import notation, wording
from ..notation import Intent, Preview
from ..view import ScrabbleView
from . import menus, panes
from .board import HEIGHT, Drawing, Marks, draw_board, draw_rack

_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_SHORTCUTS = {"c-s": menus.SAVE, "c-l": menus.LOAD, "c-z": menus.UNDO, "c-y": menus.REDO}
_NARROWEST_PANE = 16
_CHAT_LINES = 4
_ROOMY_HEIGHT = 24


@dataclass
class Cursor:
    square: int = CENTRE
    down: bool = False
    is_shown: bool = False


class PlayScreen(Screen):
    uses_mouse = True

    def __init__(self, view: View, client: Client, current: ScrabbleView) -> None:
        super().__init__(view, client)
        self._round, self._cursor, self._menus = current, Cursor(), menus.for_play(view)
        self._shows_unseen = False
        self._drawn: Drawing | None = None
        self._state = current.state
        self._was_my_turn = current.is_my_turn

    def wanted_keys(self) -> set[str]:
        playing = ("enter", "tab", "c-r", "?", *_STEPS) if self.view.can_move else ()
        return {"c-t", *_SHORTCUTS, *self._menus.keys(), *playing}

    def takes_text(self) -> bool:
        return self.view.can_move and not (self._is_hidden or self._menus.is_open)

    def intercept(self, text: str, typed: str) -> str | None:
        if not self._round.hinted:
            self._round.remark = None
        if text == " " and self._cursor.is_shown and not typed:
            return self.press("tab", typed)
        return None

    def escape(self) -> bool:
        if self._menus.close():
            return True
        if self._round.remark:
            self._round.remark = None
            return True
        was_shown, self._cursor.is_shown = self._cursor.is_shown, False
        return was_shown

    def press(self, key: str, typed: str) -> str:
        cursor = self._cursor
        if key in self._menus.keys():  # noqa: SIM118
            item = self._menus.press(key)
            return item.line if item else typed
        if key in _SHORTCUTS:
            self._menus.close()
            self._round.remark = None
            return _SHORTCUTS[key].line
        if key == "enter":
            return self._enter(typed)
        if key == "?" and self._is_hidden:
            return ""
        if key == "?":
            return typed + key if typed or cursor.is_shown else "/hint\n"
        if key == "c-t":
            self._shows_unseen = not self._shows_unseen
        elif key == "c-r":
            self._round.shuffle()
        elif not cursor.is_shown:
            cursor.is_shown = True
        elif key == "tab":
            cursor.down = not cursor.down
        else:
            (row, column), (down, right) = divmod(cursor.square, SIDE), _STEPS[key]
            cursor.square = (row + down) % SIDE * SIDE + (column + right) % SIDE
        return typed

    def point(self, action: Mouse, x: int, y: int, typed: str) -> str:
        if action is not Mouse.PRESS:
            return typed
        if y == 0 or self._menus.is_open:
            item = self._menus.click(x, y)
            return item.line if item else typed
        square = self._drawn.square_at(x, y - 1) if self._drawn else None
        if square is not None and self.view.can_move:
            cursor = self._cursor
            cursor.down ^= cursor.is_shown and square == cursor.square
            cursor.square, cursor.is_shown = square, True
        return typed

    @property
    def _is_hidden(self) -> bool:
        current = self._round
        return current.is_rack_hidden and current.is_my_turn and not current.awaits_my_answer

    def _is_at_cursor(self, typed: str) -> bool:
        """Anything but letters is a move in words, wherever the cursor is."""
        is_answer = self._round.awaits_my_answer and typed.lower() in ("yes", "no")
        return self._cursor.is_shown and not is_answer and bool(re.fullmatch(r"[A-Za-z?]*", typed))

    def _intent(self, typed: str) -> Intent:
        if self._is_at_cursor(typed):
            return notation.from_cursor(self._round, self._cursor.square, self._cursor.down, typed)
        return notation.read_intent(self._round, typed)

    def _enter(self, typed: str) -> str:
        current = self._round
        if self._is_hidden:
            current.is_rack_hidden = False
        if not typed.strip():
            return notation.written(current, current.hinted) if current.hinted else ""
        try:
            if self._is_at_cursor(typed):
                move = notation.play_move(current, self._intent(typed))
            elif (command := self.view.game.as_command(typed)) != typed:
                return f"{command}\n"
            else:
                move = notation.read_move(current, typed)
        except UsageError as usage:
            current.remark = {"type": "verdict", "valid": False, "message": str(usage)}
            return typed
        self.client.move(move)
        # What is tried out while others think stays there.
        return "" if current.is_my_turn else typed

    def _preview(self, typed: str) -> Preview | None:
        if not typed or self._round.is_rack_hidden:
            return None
        try:
            return notation.preview(self._round, self._intent(typed))
        except UsageError:
            return None

    def draw(self, size: Size, typed: str, now: float) -> Page:
        current, preview = self._round, self._preview(typed)
        if current.state != self._state:
            self._cursor.is_shown &= not self._was_my_turn
            self._state, self._was_my_turn = current.state, current.is_my_turn
        is_roomy = size.height >= _ROOMY_HEIGHT
        rack = draw_rack(current.shown_rack, as_rack(preview.tiles.values()) if preview else "")
        rack = [[], *rack] if is_roomy else rack[:1]
        foot = 3 if is_roomy else 1 + (size.height > HEIGHT + 4)
        room = Size(size.width, size.height - len(rack) - foot - 2)
        self._drawn = drawn = draw_board(current.board, current.layout, self._marks(preview), room)
        left = drawn.lines + rack
        pane = partial(self._pane, now)
        body = with_pane(left, Size(size.width, len(left)), pane, _NARROWEST_PANE)
        about = [phrases.room_name(self.view), current.layout.name]
        parts = about if body else [wording.scores(current)]
        title = menus.title(self._menus, list(map(plain, parts)), self.view.name, size.width)
        top = self._menus.over([title, *(body or left)])
        prompt = plain("> ", "key") if self.view.can_move and not self._is_hidden else None
        top += [] if prompt else [plain(self._status(), "good")]
        notes = self._notes(preview, size.width)
        height = size.height - len(top) - bool(prompt)
        hints = [self._hints(size.width)] * (height > 1 or not notes)
        return Page(top, to_height(notes, height - len(hints)) + hints, prompt)

    def _marks(self, preview: Preview | None) -> Marks:
        current, cursor = self._round, self._cursor
        tried = preview.tiles if preview else {}
        if not preview and (hinted := current.hinted):
            tried = hinted.new_on(current.board)
        latest = next(filter(None, reversed(current.plays)), None)
        square = cursor.square if cursor.is_shown else None
        if square is not None and preview and tried:
            onward = board.squares_from(max(tried), cursor.down)[1:]
            square = next((each for each in onward if current.board[each] == EMPTY), None)
        return Marks(tried, latest.squares if latest else (), square, cursor.down)

    def _pane(self, now: float, room: Size) -> list[Line]:
        lines = [*panes.players(self.view, self._round, room.width, now), []]
        chat = news.newest_last(self.view.chat, room.width, min(_CHAT_LINES, room.height // 4))
        height = room.height - len(lines) - len(chat)
        if self._shows_unseen:
            middle = panes.unseen(self._round, room.width)
        else:
            middle = panes.moves(self._round, room.width, height - bool(chat))
        return to_height(lines + to_height(middle, height) + chat, room.height)

    def _status(self) -> str:
        current = self._round
        if current.mover is None:
            return "The game is over."
        if self._is_hidden and self.view.can_move:
            return f"It is {current.name_of(current.mover)}'s turn. Enter shows their tiles."
        return "Watching."

    def _notes(self, preview: Preview | None, width: int) -> list[Line]:
        current, lines = self._round, list[Line]()
        if preview:
            fault = plain(f"  {phrases.sentence(preview.fault)}", "bad")
            lines = [fault if preview.fault else plain(f"  {preview.text}", "good heading")]
        elif current.remark:
            lines = news.lines_of(current.remark, width)
        if current.proposal:
            return wrapped(wording.proposal(current), width, "urgent") + lines
        if current.mover is None or not self.takes_text():
            return lines
        if not current.is_my_turn:
            return [*lines, plain(f"  It is {current.name_of(current.mover)}'s turn.", "faint")]
        if current.hinted and not preview:
            how = "Enter takes the hint."
        elif self._cursor.is_shown:
            how = "Type your word, then Enter. Tab turns the cursor."
        else:
            how = "Click or use the arrows, or type 8H WORD, SWAP ABC or PASS."
        return [*lines, [("heading", "  Your turn. "), ("faint", how)]]

    def _hints(self, width: int) -> Line:
        hints = [("^T", "moves" if self._shows_unseen else "unseen"), ("/", "chat")]
        if self.view.can_move:
            hint = [("?", "hint")] * (self._round.latest["hints"] and not self._cursor.is_shown)
            hints = [("^R", "shuffle"), hints[0], *hint, ("^Z", "undo"), ("^S", "save"), hints[1]]
        return key_hints([*hints, ("F1", "help"), ("^C", "leave")], width)
