"""The screen on which a round of Boggle is played or watched."""

from typing import cast

from ....protocol.boggle.board import WILDCARD, Cell, Path
from ....protocol.boggle.messages import Verdict
from ....protocol.framing import Message
from ....protocol.text import counted, fold
from ... import phrases
from ...net.client import Client
from ...screens import feed
from ...screens.clock import clock_bar, clock_face
from ...screens.players import progress_pane
from ...screens.screen import Mouse, Screen
from ...screens.text import (
    DOT,
    Line,
    Page,
    Size,
    beside,
    fit,
    in_columns,
    key_hints,
    plain,
    spread,
    title_line,
    to_height,
)
from ...view import View
from .. import wording
from ..view import MAX_LENGTH_COLUMNS, BoggleView
from .board import BoardDrawing, draw_board, suits_large_tiles
from .tracing import MouseTrace

_MIN_SIZE_FOR_FULL_LAYOUT = Size(48, 16)
_MIN_HEIGHT_FOR_LONG_FEED = 24
_COMPACT_SIDE_WIDTH = 7  # The compact layout keeps this much for the clock and the score.
_GAP = 2
_MIN_PANE_HEIGHT = 12
_PLAYERS_WIDTH = 22
_MIN_WORDS_WIDTH = 20
_MIN_WORD_COLUMN_WIDTH = 12
_POINTS_WIDTH = 3
_COUNT_LABEL_WIDTH = 7
_COUNT_WIDTH = 9
_SCROLL_STEPS = {"up": (-2, 0), "down": (2, 0), "left": (0, -2), "right": (0, 2)}


class BogglePlayScreen(Screen):
    uses_mouse = True
    keeps_history = True

    def __init__(self, view: View, client: Client, current: BoggleView) -> None:
        super().__init__(view, client)
        self._round = current
        self._trace = MouseTrace()
        self._corner: Cell | None = None  # The top left cell shown, if the board has to scroll.
        # The mouse is read against the board as it was last drawn, starting on line `_board_y`.
        self._drawing: BoardDrawing | None = None
        self._board_y = 0

    # Input.

    def wanted_keys(self) -> set[str]:
        keys = {"c-r"}
        if self.view.can_move:
            keys.update(("enter", "c-d", "?"))
        if self._corner:
            keys.update(_SCROLL_STEPS)
        return keys

    def takes_text(self) -> bool:
        return self.view.can_move

    def intercept_text(self, text: str, typed: str) -> str | None:
        if self.wants_letter(typed):
            return typed.replace(WILDCARD, text[:1], 1)
        return None

    def submits_paste(self, pasted: str) -> bool:
        # A list is guessed at once. Anything else is only typed, so that it can still be changed.
        return len(wording.split_guesses(pasted)) > 1 or pasted.endswith(("\n", "\r"))

    def wants_letter(self, typed: str) -> bool:
        """Return whether the mouse has left a wildcard for the keyboard to fill in."""
        return WILDCARD in typed and self._trace.spells(typed, self._round.board)

    def press(self, key: str, typed: str) -> str:
        if key in ("enter", "c-d"):
            self._send_guesses(typed)
            if key == "c-d":
                self.send_done()
            return ""
        if key == "?":
            self.client.send({"type": "hint"})
        elif key == "c-r":
            self._round.rotate()
            self._trace.clear()
        elif self._corner:
            row, column = self._corner
            down, right = _SCROLL_STEPS[key]
            self._corner = (row + down, column + right)
        return typed

    def point(self, action: Mouse, x: int, y: int, typed: str) -> str:
        if self._drawing is None or not self.view.can_move:
            return typed
        board = self._round.board
        if not self._trace.spells(typed, board):  # The line has been edited since it was traced.
            self._trace.clear()
        old_path = self._trace.path
        cell = self._drawing.cell_at(x, y - self._board_y, near_middle=action is Mouse.DRAG)
        is_complete = self._trace.follow(action, cell, board)
        if is_complete and WILDCARD not in typed:
            self._send_guesses(typed)
            return ""
        return typed if self._trace.path == old_path else self._trace.text(board)

    def _send_guesses(self, typed: str) -> None:
        self._trace.clear()
        for word in wording.split_guesses(typed):
            self.client.guess(word)

    # Drawing.

    def draw(self, size: Size, typed: str, now: float) -> Page:
        words = wording.split_guesses(typed)
        last_word = fold(words[-1]) if words else ""
        if size.is_at_least(_MIN_SIZE_FOR_FULL_LAYOUT):
            return self._draw_full(size, typed, last_word, now)
        return self._draw_compact(size, last_word, now)

    def _draw_full(self, size: Size, typed: str, word: str, now: float) -> Page:
        """Draw the title, clock, board and panes, the input line, the feed and the counts."""
        header = [self._draw_title(size.width), clock_bar(self.view, self._round, size.width, now)]
        counts = [] if self._round.is_watching else self._draw_counts(size.width)
        feed_height = 3 if size.height >= _MIN_HEIGHT_FOR_LONG_FEED else 2
        shared_height = size.height - 2  # The input line and the key hints have a line each.
        max_height = shared_height - len(header) - len(counts) - feed_height

        path, is_dead_end = self._path_of(word)
        space = Size(size.width - _MIN_WORDS_WIDTH - _GAP, max_height)
        board = self._draw_board(space, path, word, enlarge=suits_large_tiles(size))
        height = min(max_height, max(len(board.lines), _MIN_PANE_HEIGHT))
        # The lines that the board does not need become gaps between the parts.
        spare_lines = max_height - height
        if spare_lines >= 1:
            header.append([])
        if spare_lines >= 2:
            counts.insert(0, [])
        self._board_y = len(header)

        top = header + to_height(self._draw_panes(board, Size(size.width, height)), height)
        feed_lines = self._draw_feed(Size(size.width, feed_height), typed)
        bottom = to_height(feed_lines + counts, shared_height - len(top))
        bottom.append(self._draw_key_hints(size.width))
        return self._page(top, bottom, is_dead_end=is_dead_end)

    def _draw_compact(self, size: Size, word: str, now: float) -> Page:
        """Draw the board, the input line, and whatever else there is space for."""
        latest = to_height(feed.newest_first(self.view.feed, size.width, 1, _draw_message), 1)
        spare_lines = max(0, size.height - 1 - self._round.board.height)
        bottom = [*latest, self._draw_key_hints(size.width)][:spare_lines]
        height = size.height - 1 - len(bottom)

        path, is_dead_end = self._path_of(word)
        space = Size(size.width - _COMPACT_SIDE_WIDTH, height)
        board = self._draw_board(space, path, word, enlarge=False)
        self._board_y = 0
        side = [
            clock_face(self.view, self._round, now),
            plain(counted(len(self._round.found), "word")),
            plain(counted(self._round.score, "pt")),
        ]
        if not bottom:
            side += latest
        side_x = board.width + 1
        top = beside((board.lines, side_x), (side, size.width - side_x))
        return self._page(to_height(top, height), bottom, is_dead_end=is_dead_end)

    def _page(self, top: list[Line], bottom: list[Line], *, is_dead_end: bool) -> Page:
        """Put the input line between the two parts or, if the player cannot move, say why."""
        if not self.view.can_move:
            return Page([*top, plain(phrases.waiting_line(self.view), "good")], bottom)
        prompt = plain("✗ ", "urgent") if is_dead_end else plain("> ", "key")
        return Page(top, bottom, prompt)

    def _path_of(self, word: str) -> tuple[Path, bool]:
        """Return the path to highlight, and whether it stops before the end of the word."""
        board = self._round.board
        if self._trace.spells(word, board):
            return self._trace.path, False
        trace = board.trace(word, unfinished=True)
        return trace.path, trace.length < len(word)

    def _draw_board(self, space: Size, path: Path, word: str, *, enlarge: bool) -> BoardDrawing:
        self._drawing = draw_board(
            self._round.board,
            space,
            path=path,
            word=word,
            mark=self._round.hinted_cell,
            corner=self._corner or (0, 0),
            enlarge=enlarge,
        )
        self._corner = self._drawing.corner
        return self._drawing

    def _draw_panes(self, board: BoardDrawing, space: Size) -> list[Line]:
        """Draw the board and, beside it, the player's words and the other players."""

        def draw_players(width: int, height: int) -> list[Line]:
            return progress_pane(self.view, len(self._round.found), width, height)

        board_column = (board.lines, board.width + _GAP)
        width = space.width - board.width - _GAP
        if self._round.is_watching:
            players = draw_players(min(width, 2 * _PLAYERS_WIDTH), space.height)
            return beside(board_column, (players, width))
        if not self.view.has_company:
            return beside(board_column, (self._draw_words(Size(width, space.height)), width))
        if width >= _MIN_WORDS_WIDTH + _PLAYERS_WIDTH:
            words_width = width - _PLAYERS_WIDTH
            words = self._draw_words(Size(words_width, space.height))
            players = draw_players(_PLAYERS_WIDTH, space.height)
            return beside(board_column, (words, words_width), (players, _PLAYERS_WIDTH))
        players = draw_players(min(width, _PLAYERS_WIDTH), space.height // 2)
        words = self._draw_words(Size(width, space.height - len(players)))
        return beside(board_column, (players + words, width))

    def _draw_words(self, space: Size) -> list[Line]:
        """Draw the player's words in columns, newest first."""
        found = self._round.found
        heading = plain("YOUR WORDS", "heading") + plain(f" {len(found)}")
        heading += DOT + plain(counted(sum(found.values()), "pt"))
        if self._round.score_factor != 1:
            heading += plain(f" x{self._round.score_factor:g}")

        needed_width = max(map(len, found), default=0) + _POINTS_WIDTH + _GAP
        column_width = min(space.width, max(_MIN_WORD_COLUMN_WIDTH, needed_width))
        row_count = max(1, space.height - 1)
        column_count = max(1, space.width // column_width)
        newest_words = list(reversed(found))[: row_count * column_count]
        cells = [
            spread(plain(word), plain(str(found[word]), "faint"), column_width - _GAP)
            for word in newest_words
        ]
        if len(found) > len(cells):
            cells[-1] = plain(f"+{len(found) - len(cells) + 1} more", "faint")
        return [heading, *in_columns(cells, row_count, column_width)]

    def _draw_feed(self, space: Size, typed: str) -> list[Line]:
        lines = feed.newest_first(self.view.feed, space.width, space.height, _draw_message)
        if self.wants_letter(typed):
            lines.insert(0, plain("  Type the wildcard's letter, then Enter.", "mark"))
        elif self.view.can_move and not lines:
            lines.append(plain("  Type a word and press Enter, or drag over it.", "faint"))
        return to_height(lines, space.height)

    def _draw_title(self, width: int) -> Line:
        current = self._round
        parts = [phrases.room_name(self.view), phrases.round_name(current)]
        if self._corner:
            row, column = self._corner
            board_size = f"{current.board.height}x{current.board.width}"
            parts.append(f"{board_size} from row {row + 1}, column {column + 1}")
        parts += [f"{current.min_length}+ letters", wording.rules_line(current)]
        return title_line(current.game, map(plain, parts), plain(self.view.name, "me"), width)

    def _draw_counts(self, width: int) -> list[Line]:
        """Draw, in two lines, how many words of each length have been found."""
        column_count = min(MAX_LENGTH_COLUMNS, (width - _COUNT_LABEL_WIDTH) // _COUNT_WIDTH)
        counts = self._round.counts_by_length(column_count)
        if not counts:
            return [[], []]
        lengths = plain("Length".ljust(_COUNT_LABEL_WIDTH), "faint")
        tallies = plain("Found".ljust(_COUNT_LABEL_WIDTH), "faint")
        for length, found, possible in counts:
            tally = f"{found}/{possible}"
            column_width = max(_COUNT_WIDTH, len(tally) + 1)
            lengths += plain(length.center(column_width), "heading")
            tallies += plain(tally.center(column_width), "good" if found == possible else "")
        return [fit(lengths, width), fit(tallies, width)]

    def _draw_key_hints(self, width: int) -> Line:
        hints = []
        if self.view.can_move:
            hints.append(("Ctrl-D", "done"))
            if self._round.allows_hints:
                hints.append(("?", "hint"))
            hints.append(("Arrows", "scroll") if self._corner else ("Ctrl-R", "turn"))
        hints += [("/", "chat"), ("Esc", "room"), ("F1", "help"), ("Ctrl-C", "leave")]
        return key_hints(hints, width)


def _draw_message(message: Message, width: int) -> list[Line]:
    """Draw a message of the feed. In Boggle, an accepted word gets a line too."""
    if message["type"] != "verdict":
        return feed.draw_message(message, width)
    if not message["valid"]:
        return [plain(f"✗ {wording.refusal(cast(Verdict, message))}", "bad")]
    gain = f": {message['message']}" if "teammate" in message else f" +{message['points']}"
    return [[("good heading", f"✓ {message['word'].upper()}"), ("good", gain)]]
