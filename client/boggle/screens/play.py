"""The screen on which a round of Boggle is played or watched."""

from typing import cast

from ....protocol.boggle.board import WILDCARD, Cell, Path
from ....protocol.boggle.messages import Verdict
from ....protocol.framing import Message
from ....protocol.text import counted
from ... import phrases
from ...net.client import Client
from ...phrases import team_name
from ...screens.drawing.text import (
    DOT,
    Line,
    Page,
    Size,
    beside,
    fit,
    flowed,
    in_columns,
    key_hints,
    plain,
    spread,
    title_line,
    to_height,
    widest,
    width_of,
)
from ...screens.panes import feed
from ...screens.panes.clock import clock_bar, clock_face
from ...screens.panes.players import progress_pane
from ...screens.screen import Mouse, Screen
from ...view import View
from .. import moments, wording
from ..view import MAX_LENGTH_COLUMNS, BoggleView
from . import achievements, lesson, teams
from .board import BoardDrawing, draw_board, suits_large_tiles
from .tracing import MouseTrace

_MIN_SIZE_FOR_FULL_LAYOUT = Size(48, 16)
_MIN_HEIGHT_FOR_LONG_FEED = 24
_COMPACT_SIDE_WIDTH = 7  # The compact layout keeps this much for the clock and the score.
_GAP = 2
_MIN_PANE_HEIGHT = 12
_PLAYERS_WIDTH = 22
_MIN_WORDS_WIDTH = 20
_MIN_WORDS_HEIGHT = 3
_MIN_WORD_COLUMN_WIDTH = 12
_MIN_POINTS_WIDTH = 3
_COUNT_LABEL_WIDTH = 7
_COUNT_WIDTH = 9
_MAX_KEYS_NAMED = 3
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
        if not self._trace.spells(typed, self._round.board):
            return None
        keys = self._round.letter_keys
        # A mark or an accent belongs to the wildcard that was filled in last, wherever that is.
        traced = self._trace.text(self._round.board)
        filled = [index for index, letter in enumerate(typed) if letter != traced[index]]
        if filled and len(letter := keys.convert(typed[filled[-1]] + text)) == 1:
            return typed[: filled[-1]] + letter + typed[filled[-1] + 1 :]
        if WILDCARD in typed:
            return typed.replace(WILDCARD, keys.convert(text[:1]), 1)
        return None

    def convert_keys(self, text: str) -> str:
        # Only the newest key is read, with the letter that it may mark. Pasted text comes before.
        keys = self._round.letter_keys
        marked = keys.convert(text[-2:])
        return text[:-2] + marked if len(marked) == 1 else text[:-1] + keys.convert(text[-1:])

    def submits_paste(self, pasted: str) -> bool:
        # A list is guessed at once. Anything else is only typed, so that it can still be changed.
        return len(self._words_in(pasted)) > 1 or pasted.endswith(("\n", "\r"))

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
        cell = self._drawing.cell_at(x, y - self._board_y, near_middle=action is Mouse.DRAG)
        if not self._trace.spells(typed, board):  # The line has been edited since it was traced.
            self._trace.clear()
            if action is Mouse.PRESS and cell and self._continues_word(typed, cell):
                return typed + board.tiles[cell]
        old_path = self._trace.path
        is_complete = self._trace.follow(action, cell, board)
        if is_complete and WILDCARD not in typed:
            self._send_guesses(typed)
            return ""
        return typed if self._trace.path == old_path else self._trace.text(board)

    def _continues_word(self, typed: str, cell: Cell) -> bool:
        """Return whether a click adds a letter that keyboards may lack to a half-typed word."""
        board = self._round.board
        tile = board.tiles.get(cell, "")
        if tile.isascii():
            return False
        word = self._last_word(typed + tile)
        return board.trace(word).length == len(word)

    def _words_in(self, text: str) -> list[str]:
        return wording.split_guesses(text, self._round.letter_keys)

    def _last_word(self, typed: str) -> str:
        words = self._words_in(typed)
        return self._round.alphabet.fold(words[-1]) if words else ""

    def _send_guesses(self, typed: str) -> None:
        self._trace.clear()
        for word in self._words_in(typed):
            self.client.guess(word)

    # Drawing.

    def draw(self, size: Size, typed: str, now: float) -> Page:
        last_word = self._last_word(typed)
        if size.is_at_least(_MIN_SIZE_FOR_FULL_LAYOUT):
            return self._draw_full(size, typed, last_word, now)
        return self._draw_compact(size, last_word, now)

    def _draw_full(self, size: Size, typed: str, word: str, now: float) -> Page:
        """Draw the title, clock, board and panes, the input line, the feed and the counts."""
        header = [[], clock_bar(self.view, self._round, size.width, now)]
        header += lesson.draw_progress(self._round, size.width)
        counts = [] if self._round.is_watching else self._draw_counts(size.width)
        # The lesson's line is taken from the feed, so that the board keeps its size.
        usable_height = size.height - 1 if self._round.lesson else size.height
        feed_height = 3 if usable_height >= _MIN_HEIGHT_FOR_LONG_FEED else 2
        shared_height = size.height - 2  # The input line and the key hints have a line each.
        max_height = shared_height - len(header) - len(counts) - feed_height

        path, is_dead_end = self._path_of(word)
        space = Size(size.width - _MIN_WORDS_WIDTH - _GAP, max_height)
        board = self._draw_board(space, path, word, enlarge=suits_large_tiles(size))
        header[0] = self._draw_title(size.width)  # It says where the board has scrolled to.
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
        latest = to_height(feed.newest_first(self.view.feed, size.width, 1, self._draw_message), 1)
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
        if self._round.team:
            side.append(plain(team_name(self._round.team)))
        if self._round.lesson:
            tally = f"{len(self._round.lesson_found)}/{self._round.lesson['count']}"
            side.append(plain(f"{lesson.MARK} {tally}", "mark"))
        if not bottom:
            side += latest
        if self._round.level:
            side.append(plain(self._round.level.name, "good"))
        if self._round.hidden_count and not self._round.is_watching:
            tally = f"{len(self._round.hidden_found)}/{self._round.hidden_count}"
            side.append(plain(f"{achievements.STAR} {tally} hidden", "mark"))
        if self._round.practice_count:
            tally = f"{len(self._round.practice_found)}/{self._round.practice_count}"
            side.append(plain(f"{achievements.STAR} {tally}", "mark"))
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
            shows_keys=self.view.can_move,
        )
        self._corner = self._drawing.corner
        return self._drawing

    def _draw_panes(self, board: BoardDrawing, space: Size) -> list[Line]:
        """Draw the board and, beside it, the player's words and the other players."""

        def draw_players(width: int, height: int) -> list[Line]:
            if self.view.teams:
                return teams.draw_progress(self.view, self._round, width, height)
            return progress_pane(self.view, len(self._round.found), width, height)

        board_column = (board.lines, board.width + _GAP)
        width = space.width - board.width - _GAP
        if self._round.is_watching:
            players = draw_players(min(width, 2 * _PLAYERS_WIDTH), space.height)
            return beside(board_column, (players, width))
        if not self.view.has_company:
            return beside(board_column, (self._draw_own_pane(Size(width, space.height)), width))
        # The room's headline is under the players, and a lesson's is wider than they are.
        players_width = max(_PLAYERS_WIDTH, len(self.view.headline) + _GAP)
        if width >= _MIN_WORDS_WIDTH + _PLAYERS_WIDTH:
            players_width = min(players_width, width - _MIN_WORDS_WIDTH)
            words_width = width - players_width
            words = self._draw_own_pane(Size(words_width, space.height))
            players = draw_players(players_width, space.height)
            return beside(board_column, (words, words_width), (players, players_width))
        players = draw_players(min(width, players_width), space.height // 2)
        words = self._draw_own_pane(Size(width, space.height - len(players)))
        return beside(board_column, (players + words, width))

    def _draw_own_pane(self, space: Size) -> list[Line]:
        """Draw the way to the next level and, under it, the player's words."""
        progress = achievements.draw_progress(self.view, self._round, space.width - _GAP)
        progress = progress[: max(0, space.height - _MIN_WORDS_HEIGHT)]
        if progress and space.height >= _MIN_PANE_HEIGHT:
            progress.append([])
        return progress + self._draw_words(Size(space.width, space.height - len(progress)))

    def _draw_words(self, space: Size) -> list[Line]:
        """Draw the player's words in columns, newest first."""
        found = self._round.found
        tally = plain(f" {len(found)}") + DOT + plain(counted(sum(found.values()), "pt"))
        if self._round.score_factor != 1:
            tally += plain(f" x{self._round.score_factor:g}")
        heading = plain("YOUR WORDS", "heading") + tally
        if width_of(heading) >= space.width:
            heading = plain("WORDS", "heading") + tally

        points_width = max(_MIN_POINTS_WIDTH, len(f" {max(found.values(), default=0)}"))
        needed_width = widest(found) + points_width + _GAP
        if self._round.lesson_found or self._round.hidden_found or self._round.practice_found:
            needed_width += len(lesson.MARK)
        column_width = min(space.width, max(_MIN_WORD_COLUMN_WIDTH, needed_width))
        row_count = max(1, space.height - 1)
        column_count = max(1, space.width // column_width)
        newest_words = list(reversed(found))[: row_count * column_count]
        cells = [
            spread(self._draw_word(word), plain(str(found[word]), "faint"), column_width - _GAP)
            for word in newest_words
        ]
        if len(found) > len(cells):
            cells[-1] = plain(f"+{len(found) - len(cells) + 1} more", "faint")
        return [heading, *in_columns(cells, row_count, column_width)]

    def _draw_word(self, word: str) -> Line:
        if word in self._round.lesson_found:
            return plain(f"{word}{lesson.MARK}", "mark")
        if word in self._round.hidden_found or word in self._round.practice_found:
            return plain(f"{word}{achievements.STAR}", "mark")
        return plain(word, "heading" if moments.is_long(self._round, word) else "")

    def _draw_feed(self, space: Size, typed: str) -> list[Line]:
        messages = feed.with_hint_last(self.view.feed)
        lines = feed.newest_first(messages, space.width, space.height, self._draw_message)
        if self.wants_letter(typed):
            lines.insert(0, plain("  Type the wildcard's letter, then Enter.", "mark"))
        elif self.view.can_move and not lines:
            lines.append(plain("  Type a word and press Enter, or drag over it.", "faint"))
            if self._round.clock:
                lines.append(plain(f"  {self._round.clock.explanation}", "faint"))
        if self.view.can_move and (advice := self._key_advice()):
            lines.append(plain(f"  {advice}", "faint"))
        return to_height(lines, space.height)

    def _key_advice(self) -> str:
        """Return how to enter the letters that a keyboard may lack, or "" if there are none."""
        keys = self._round.letter_keys
        if not keys.is_other_script and len(keys.by_letter) <= _MAX_KEYS_NAMED:
            return keys.advice()
        question = f"No {keys.alphabet.name} keyboard?"
        if self._drawing and self._drawing.shows_keys:
            return f"{question} Type the key under each tile. F1 lists them all."
        return f"{question} F1 lists a key for each letter."

    def _draw_title(self, width: int) -> Line:
        current = self._round
        parts = [
            phrases.room_name(self.view),
            phrases.round_name(current),
            wording.language_name(current),
        ]
        if self._corner:
            row, column = self._corner
            board_size = f"{current.board.height}x{current.board.width}"
            parts.append(f"{board_size} from row {row + 1}, column {column + 1}")
        parts += [f"{current.min_length}+ letters", wording.rules_line(current)]
        who = plain(self.view.name, "me")
        if current.team:
            who += DOT + plain(team_name(current.team), "me")
        return title_line(current.game, map(plain, parts), who, width)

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
        hints = self.back_in_hints()
        if self.view.can_move:
            hints.append(("Ctrl-D", "done"))
            if self._round.allows_hints:
                hints.append(("?", "hint"))
            hints.append(("Arrows", "scroll") if self._corner else ("Ctrl-R", "turn"))
        hints += [("/", "chat"), ("Esc", "room"), ("F1", "help"), ("Ctrl-C", "leave")]
        return key_hints(hints, width)

    def _draw_message(self, message: Message, width: int) -> list[Line]:
        """Draw a message of the feed. In Boggle, a valid word gets a line too."""
        if message["type"] != "verdict":
            return feed.draw_message(message, width)
        effect = self._round.clock.effect(message) if self._round.clock else ""
        on_clock = plain(f"  {effect}", "heading clock") if effect else []
        alphabet = self._round.alphabet
        if not message["valid"]:
            refusal = wording.refusal(cast(Verdict, message), alphabet)
            return [plain(f"✗ {refusal}", "bad") + on_clock]
        gain = f": {message['message']}" if "teammate" in message else f" +{message['points']}"
        line = [("good heading", f"✓ {alphabet.upper(message['word'])}"), ("good", gain), *on_clock]
        if message.get("lesson"):
            line += plain("  ") + lesson.draw_cheer(self._round, message["word"])
        cheers = achievements.draw_cheers(self.view, self._round, message["word"])
        return flowed([line, *cheers], width)
