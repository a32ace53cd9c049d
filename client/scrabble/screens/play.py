"""The screen on which Scrabble is played or watched.

A move can be typed in notation, such as "8H CAT". Or the player can put the cursor on a square,
with a click or the arrows, and type only the letters. The play is previewed as it is typed.
"""

import re
from dataclasses import dataclass

from ....protocol.scrabble import board
from ....protocol.scrabble.board import CENTRE, EMPTY
from ....protocol.scrabble.layout import SIDE
from ....protocol.scrabble.messages import CHALLENGE_RULE_NAMES
from ....protocol.scrabble.tiles import as_rack
from ... import phrases
from ...errors import UsageError
from ...net.client import Client
from ...screens.drawing.text import (
    Line,
    Page,
    Size,
    key_hints,
    plain,
    to_height,
    with_pane,
    wrapped,
)
from ...screens.panes import feed
from ...screens.screen import Mouse, Screen
from ...view import View
from .. import notation, wording
from ..notation import Preview, TypedPlay
from ..view import ScrabbleView
from . import menus, panes
from .board import BOARD_HEIGHT, BoardDrawing, Marks, draw_board, draw_rack

_CURSOR_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_SHORTCUTS = {"c-s": menus.SAVE, "c-l": menus.LOAD, "c-z": menus.UNDO, "c-y": menus.REDO}
_BOARD_Y = 1  # The title line comes first.
_MIN_PANE_WIDTH = 16
_MAX_CHAT_LINES = 4
_MIN_HEIGHT_FOR_FULL_LAYOUT = 24
_MIN_HEIGHT_FOR_TWO_FOOTER_LINES = BOARD_HEIGHT + 5


@dataclass
class _Cursor:
    square: int = CENTRE
    is_down: bool = False
    is_shown: bool = False

    def step(self, rows: int, columns: int) -> None:
        """Move the cursor. It wraps around at the edges."""
        row, column = divmod(self.square, SIDE)
        row = (row + rows) % SIDE
        column = (column + columns) % SIDE
        self.square = row * SIDE + column

    def click(self, square: int) -> None:
        """Put the cursor on a square or, if it is there already, turn it."""
        if self.is_shown and square == self.square:
            self.is_down = not self.is_down
        self.square = square
        self.is_shown = True


class ScrabblePlayScreen(Screen):
    uses_mouse = True

    def __init__(self, view: View, client: Client, current: ScrabbleView) -> None:
        super().__init__(view, client)
        self._round = current
        self._cursor = _Cursor()
        self._menu_bar = menus.play_menu_bar(view, current)
        self._shows_unseen = False
        # These fields describe the game as it was last drawn.
        self._drawing: BoardDrawing | None = None
        self._drawn_state = current.state
        self._was_my_turn = current.is_my_turn
        self._could_pause = view.can_pause

    @property
    def _is_changing_player(self) -> bool:
        """Return whether a shared terminal is waiting for the next person to show their rack."""
        current = self._round
        needs_rack = current.went_out is None and not current.awaits_my_answer
        return current.is_rack_hidden and current.is_my_turn and needs_rack

    # Input.

    def wanted_keys(self) -> set[str]:
        keys = {"c-t", *_SHORTCUTS, *self._menu_bar.wanted_keys()}
        if self.view.can_move:
            keys.update(("enter", "tab", "c-r", "?", *_CURSOR_STEPS))
        return keys

    def takes_text(self) -> bool:
        return self.view.can_move and not self._is_changing_player

    def intercept_text(self, text: str, typed: str) -> str | None:
        self._menu_bar.close()  # Otherwise the Enter after this text would choose an item.
        if not self._round.hinted_play:  # Typing clears a refusal, but not a hint.
            self._round.feedback = None
        if text == " " and self._cursor.is_shown and not typed:
            return self.press("tab", typed)
        return None

    def escape(self) -> bool:
        if self._menu_bar.close():
            return True
        if self._round.feedback:
            self._round.feedback = None
            return True
        if self._cursor.is_shown:
            self._cursor.is_shown = False
            return True
        return False

    def press(self, key: str, typed: str) -> str:
        if key in self._menu_bar.wanted_keys():
            item = self._menu_bar.press(key)
            return item.typed if item else typed
        if key in _SHORTCUTS:
            self._menu_bar.close()
            self._round.feedback = None
            return _SHORTCUTS[key].typed
        if key == "enter":
            return self._on_enter(typed)
        if key == "?":
            return self._on_question_mark(typed)

        if key == "c-t":
            self._shows_unseen = not self._shows_unseen
        elif key == "c-r":
            self._round.shuffle()
        elif not self._cursor.is_shown:
            self._cursor.is_shown = True
        elif key == "tab":
            self._cursor.is_down = not self._cursor.is_down
        else:
            self._cursor.step(*_CURSOR_STEPS[key])
        return typed

    def point(self, action: Mouse, x: int, y: int, typed: str) -> str:
        if action is not Mouse.PRESS:
            return typed
        if y == 0 or self._menu_bar.is_open:
            item = self._menu_bar.click(x, y)
            return item.typed if item else typed
        square = self._drawing.square_at(x, y - _BOARD_Y) if self._drawing else None
        if square is not None and self.view.can_move:
            self._cursor.click(square)
        return typed

    def _on_question_mark(self, typed: str) -> str:
        """Mark a blank if a play is being typed, and otherwise ask for a hint."""
        if self._is_changing_player:
            return ""
        if typed or self._cursor.is_shown:
            return typed + "?"
        return "/hint\n"

    def _on_enter(self, typed: str) -> str:
        current = self._round
        if self._is_changing_player:
            current.is_rack_hidden = False
        if not typed.strip():
            return notation.write_play(current, current.hinted_play) if current.hinted_play else ""

        is_at_cursor = self._is_typed_at_cursor(typed)
        command = self.view.game.expand_bare_command(typed)
        if command != typed and not is_at_cursor:
            return f"{command}\n"
        try:
            if is_at_cursor:
                move = notation.play_message(current, self._read_play(typed))
            else:
                move = notation.read_move(current, typed)
        except UsageError as error:
            current.feedback = {"type": "verdict", "valid": False, "message": str(error)}
        else:
            self.client.move(move)
        # A play that is tried out during another player's turn stays in the input line.
        return "" if current.is_my_turn else typed

    def _is_typed_at_cursor(self, typed: str) -> bool:
        """Return whether the text is letters for the cursor. Any other text is in notation."""
        if not self._cursor.is_shown or self._round.went_out is not None:
            return False
        if self._round.awaits_my_answer and typed.lower() in ("yes", "no"):
            return False
        return re.fullmatch(r"[A-Za-z?]*", typed) is not None

    def _read_play(self, typed: str) -> TypedPlay:
        if self._is_typed_at_cursor(typed):
            cursor = self._cursor
            return notation.read_play_at_cursor(self._round, cursor.square, cursor.is_down, typed)
        return notation.read_play(self._round, typed)

    def _preview(self, typed: str) -> Preview | None:
        if not typed or self._round.is_rack_hidden:
            return None
        try:
            return notation.preview(self._round, self._read_play(typed))
        except UsageError:
            return None

    # Drawing.

    def draw(self, size: Size, typed: str, now: float) -> Page:
        preview = self._preview(typed)
        self._hide_cursor_after_my_turn()
        self._update_menus()
        top = self._menu_bar.draw_over(self._draw_top(size, preview, now))
        footer_height = size.height - len(top) - 1  # One line is the input line, or the status.

        footer = self._draw_notes(preview, size.width)
        if footer_height > 1 or not footer:
            footer = [*to_height(footer, footer_height - 1), self._draw_key_hints(size.width)]
        else:
            footer = to_height(footer, footer_height)

        if self.view.can_move and not self._is_changing_player:
            return Page(top, footer, plain("> ", "key"))
        return Page([*top, plain(self._status(), "good")], footer)

    def _update_menus(self) -> None:
        """Give Pause to a player who has become the host, or take it from one who no longer is."""
        if self.view.can_pause != self._could_pause and not self._menu_bar.is_open:
            self._could_pause = self.view.can_pause
            self._menu_bar = menus.play_menu_bar(self.view, self._round)

    def _hide_cursor_after_my_turn(self) -> None:
        current = self._round
        if current.state == self._drawn_state:
            return
        if self._was_my_turn:
            self._cursor.is_shown = False
        self._drawn_state = current.state
        self._was_my_turn = current.is_my_turn

    def _draw_top(self, size: Size, preview: Preview | None, now: float) -> list[Line]:
        """Draw the title, the board and the rack, with the pane beside them if it fits."""
        current = self._round
        used_tiles = as_rack(preview.tiles.values()) if preview else ""
        tiles, values = draw_rack(current.visible_rack, used_tiles)
        if size.height >= _MIN_HEIGHT_FOR_FULL_LAYOUT:
            rack = [[], tiles, values]
            footer_height = 3
        else:
            rack = [tiles]
            footer_height = 2 if size.height >= _MIN_HEIGHT_FOR_TWO_FOOTER_LINES else 1

        # The title and the input line have a line each.
        space = Size(size.width, size.height - len(rack) - footer_height - 2)
        self._drawing = draw_board(current.board, current.layout, self._marks(preview), space)
        board_and_rack = self._drawing.lines + rack
        body = with_pane(
            board_and_rack,
            Size(size.width, len(board_and_rack)),
            lambda pane_space: self._draw_pane(pane_space, now),
            _MIN_PANE_WIDTH,
        )
        if body:
            rule = CHALLENGE_RULE_NAMES.get(current.challenge_rule, "")
            names = (phrases.room_name(self.view), current.layout.name, rule)
            title_parts = [plain(name) for name in names]
        else:
            body = board_and_rack
            title_parts = [plain(wording.scores(current))]
            if current.has_game_clock and current.mover is not None:
                title_parts.insert(0, panes.draw_game_clock(current, current.mover, now))
        return [menus.draw_title(self._menu_bar, title_parts, self.view.name, size.width), *body]

    def _marks(self, preview: Preview | None) -> Marks:
        current = self._round
        if preview:
            trial_tiles = preview.tiles
        elif hinted_play := current.hinted_play:
            trial_tiles = hinted_play.new_on(current.board)
        else:
            trial_tiles = {}
        plays = [play for play in current.plays if play]
        latest_play = plays[-1].squares if plays else ()
        return Marks(trial_tiles, latest_play, self._cursor_square(preview), self._cursor.is_down)

    def _cursor_square(self, preview: Preview | None) -> int | None:
        """Return where to draw the cursor. During typing, that is where the next tile would go."""
        if not self._cursor.is_shown:
            return None
        if not preview or not preview.tiles:
            return self._cursor.square
        for square in board.squares_from(max(preview.tiles), self._cursor.is_down)[1:]:
            if self._round.board[square] == EMPTY:
                return square
        return None

    def _draw_pane(self, space: Size, now: float) -> list[Line]:
        players = [*panes.draw_players(self.view, self._round, space.width, now), []]
        chat_height = min(_MAX_CHAT_LINES, space.height // 4)
        chat = feed.newest_last(self.view.chat, space.width, chat_height)
        height = space.height - len(players) - len(chat)
        if self._shows_unseen:
            middle = panes.draw_unseen(self._round, space.width)
        else:
            gap_above_chat = 1 if chat else 0
            middle = panes.draw_moves(self._round, space.width, height - gap_above_chat)
        return to_height(players + to_height(middle, height) + chat, space.height)

    def _status(self) -> str:
        """Return the text that replaces the input line when the player cannot type a move."""
        current = self._round
        if current.mover is None:
            return "The game is over."
        if self._is_changing_player and self.view.can_move:
            return f"It is {current.name_of(current.mover)}'s turn. Enter shows their tiles."
        return "Watching."

    def _draw_notes(self, preview: Preview | None, width: int) -> list[Line]:
        """Draw the preview or the latest feedback, and what the player should do next."""
        current = self._round
        if preview and preview.error:
            lines = [plain(f"  {phrases.sentence(preview.error)}", "bad")]
        elif preview:
            lines = [plain(f"  {preview.text}", "good heading")]
        elif current.feedback:
            lines = feed.draw_message(current.feedback, width)
        elif challenge := current.recent_challenge:
            lines = [plain(f"  {wording.challenge_line(current, challenge)}", "heading")]
        elif current.note and len(current.turns) < len(current.players):
            lines = [plain(f"  {current.note}", "heading")]
        else:
            lines = []

        if current.proposal:
            return wrapped(wording.proposal_line(current), width, "urgent") + lines
        if current.mover is not None and current.went_out is not None:
            return [plain(f"  {wording.went_out_line(current)}", "urgent"), *lines]
        if current.mover is None or not self.takes_text() or self._menu_bar.is_open:
            return lines
        if not current.is_my_turn:
            return [*lines, plain(f"  It is {current.name_of(current.mover)}'s turn.", "faint")]
        if current.hinted_play and not preview:
            advice = "Enter takes the hint."
        elif self._cursor.is_shown:
            advice = "Type your word, then Enter. Tab turns the cursor."
            if current.can_challenge:
                advice += " Or /challenge."
        elif current.can_challenge:
            advice = "Use the arrows, or type 8H WORD, SWAP ABC, PASS or CHALLENGE."
        else:
            advice = "Click or use the arrows, or type 8H WORD, SWAP ABC or PASS."
        return [*lines, [("heading", "  Your turn. "), ("faint", advice)]]

    def _draw_key_hints(self, width: int) -> Line:
        pane_hint = ("^T", "moves" if self._shows_unseen else "unseen")
        if self.view.can_move:
            hints = [("^R", "shuffle"), pane_hint]
            if self._round.allows_hints and not self._cursor.is_shown:
                hints.append(("?", "hint"))
            hints += [("^Z", "undo"), ("^S", "save")]
        else:
            hints = [pane_hint]
        return key_hints([*hints, ("/", "chat"), ("F1", "help"), ("^C", "leave")], width)
