"""The screen on which a round is played, or watched."""

from typing import cast

from ....protocol.boggle.board import WILDCARD, Cell, Path
from ....protocol.boggle.messages import Verdict
from ....protocol.framing import Message
from ....protocol.text import counted, fold
from ... import phrases
from ...net.client import Client
from ...screens import news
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
    key_hints,
    plain,
    spread,
    title_line,
    to_height,
)
from ...view import View
from .. import wording
from ..view import BoggleView
from .board import Drawing, draw_board, is_large
from .tracing import Tracing

_ROOMY = Size(48, 16)
_PLAYERS_WIDTH = 22
_MIN_WORDS_WIDTH = 20
_LEAST_PANE_HEIGHT = 12
_GAP = 2
_COUNT_WIDTH = 9
_SCROLL = {"up": (-2, 0), "down": (2, 0), "left": (0, -2), "right": (0, 2)}


class PlayScreen(Screen):
    uses_mouse = keeps_history = True

    def __init__(self, view: View, client: Client, current: BoggleView) -> None:
        super().__init__(view, client)
        self._round = current
        self._corner: Cell | None = None
        self._tracing = Tracing()
        self._drawn: tuple[Drawing, int] | None = None  # The board, and the line that it starts on.

    def wanted_keys(self) -> set[str]:
        playing = ("enter", "c-d", "?") if self.view.can_move else ()
        return {"c-r", *playing, *(_SCROLL if self._corner else ())}

    def takes_text(self) -> bool:
        return self.view.can_move

    def intercept(self, text: str, typed: str) -> str | None:
        return typed.replace(WILDCARD, text[:1], 1) if self.wants_letter(typed) else None

    def is_whole(self, pasted: str) -> bool:
        """A list is guessed at once. Anything else is typed, so that it can still be changed."""
        return len(wording.split_guesses(pasted)) > 1 or pasted.endswith(("\n", "\r"))

    def wants_letter(self, typed: str) -> bool:
        """Whether the mouse has left a wildcard for the keyboard to fill in."""
        return WILDCARD in typed and self._tracing.spells(typed, self._round.board)

    def press(self, key: str, typed: str) -> str:
        if key in ("enter", "c-d"):
            self._guess(typed)
            if key == "c-d":
                self.finish()
            return ""
        if key == "?":
            self.client.send({"type": "hint"})
        elif key == "c-r":
            self._round.rotate()
            self._tracing.path = ()
        elif self._corner:
            down, right = _SCROLL[key]
            self._corner = (self._corner[0] + down, self._corner[1] + right)
        return typed

    def point(self, action: Mouse, x: int, y: int, typed: str) -> str:
        if not (self._drawn and self.view.can_move):
            return typed
        (drawing, top), board, tracing = self._drawn, self._round.board, self._tracing
        if not tracing.spells(typed, board):
            tracing.path = ()
        before = tracing.path
        cell = drawing.cell_at(x, y - top, near_middle=action is Mouse.DRAG)
        if tracing.follow(action, cell, board) and WILDCARD not in typed:
            self._guess(typed)
            return ""
        return typed if tracing.path == before else tracing.text(board)

    def _guess(self, typed: str) -> None:
        self._tracing.path = ()
        for word in wording.split_guesses(typed):
            self.client.guess(word)

    def draw(self, size: Size, typed: str, now: float) -> Page:
        word = fold((wording.split_guesses(typed) or [""])[-1])
        if size.width < _ROOMY.width or size.height < _ROOMY.height:
            return self._draw_cramped(size, word, now)

        head = [self._title(size.width), clock_bar(self.view, self._round, size.width, now)]
        counts = [] if self._round.watched else self._counts(size.width)
        news_rows = 3 if size.height >= 24 else 2
        room = size.height - len(head) - len(counts) - news_rows - 2
        large = is_large(size)
        side = _MIN_WORDS_WIDTH + _GAP
        board, stuck = self._board(Size(size.width - side, room), word, enlarge=large)
        height = min(room, max(len(board.lines), _LEAST_PANE_HEIGHT))
        # What the board leaves over goes to space between the parts.
        head += [[]] * (room > height)
        counts = [[]] * (room > height + 1) + counts
        self._drawn = board, len(head)
        top = head + to_height(self._panes(board, Size(size.width, height)), height)

        prompt = self._prompt(stuck)
        if not prompt:
            top.append(plain(phrases.holdup(self.view), "good"))
        latest = news.newest_first(self.view.news, size.width, news_rows, _news)
        if self.wants_letter(typed):
            latest = [plain("  Type the wildcard's letter, then Enter.", "mark"), *latest]
        elif prompt and not latest:
            latest = [plain("  Type a word and press Enter, or drag over it.", "faint")]
        rest = size.height - len(head) - height - 2
        bottom = to_height(to_height(latest, news_rows) + counts, rest)
        return Page(top, [*bottom, self._hints(size.width)], prompt)

    def _draw_cramped(self, size: Size, word: str, now: float) -> Page:
        """The board, the line being typed, and whatever else there is room for."""
        spare = size.height - 1 - self._round.board.height
        latest = news.newest_first(self.view.news, size.width, 1, _news) or [[]]
        bottom = [*latest, self._hints(size.width)][: max(0, spare)]
        height = size.height - 1 - len(bottom)
        board, stuck = self._board(Size(size.width - 7, height), word, enlarge=False)
        self._drawn = board, 0
        side = [
            clock_face(self.view, self._round, now),
            plain(counted(len(self._round.found), "word")),
            plain(counted(self._round.score, "pt")),
            *([] if bottom else latest),
        ]
        side_width = size.width - board.width - 1
        top = to_height(beside((board.lines, board.width + 1), (side, side_width)), height)
        prompt = self._prompt(stuck)
        if not prompt:
            top.append(plain(phrases.holdup(self.view), "good"))
        return Page(top, bottom, prompt)

    def _board(self, room: Size, word: str, *, enlarge: bool) -> tuple[Drawing, bool]:
        """The board with the path of `word` lit, and whether that path breaks off."""
        current, stuck = self._round, False
        path: Path = self._tracing.path
        if not self._tracing.spells(word, current.board):
            trace = current.board.trace(word, unfinished=True)
            path, stuck = trace.path, trace.length < len(word)
        hinted = (
            current.turned(current.hint["cell"])
            if current.hint and "cell" in current.hint
            else None
        )
        drawing = draw_board(
            current.board,
            room,
            path=path,
            word=word,
            mark=hinted,
            corner=self._corner or (0, 0),
            enlarge=enlarge,
        )
        self._corner = drawing.corner
        return drawing, stuck

    def _prompt(self, stuck: bool) -> Line | None:
        if not self.view.can_move:
            return None
        return plain("✗ ", "urgent") if stuck else plain("> ", "key")

    def _panes(self, board: Drawing, room: Size) -> list[Line]:
        columns = [(board.lines, board.width + _GAP)]
        width = room.width - board.width - _GAP
        if self._round.watched:
            players = progress_pane(
                self.view, len(self._round.found), min(width, 2 * _PLAYERS_WIDTH), room.height
            )
            return beside(*columns, (players, width))
        if len(self.view.players) + len(self.view.watchers) < 2:
            return beside(*columns, (self._words(Size(width, room.height)), width))
        if width >= _MIN_WORDS_WIDTH + _PLAYERS_WIDTH:
            width -= _PLAYERS_WIDTH
            players = progress_pane(self.view, len(self._round.found), _PLAYERS_WIDTH, room.height)
            words = self._words(Size(width, room.height))
            return beside(*columns, (words, width), (players, _PLAYERS_WIDTH))
        players = progress_pane(
            self.view, len(self._round.found), min(width, _PLAYERS_WIDTH), room.height // 2
        )
        words = self._words(Size(width, room.height - len(players)))
        return beside(*columns, (players + words, width))

    def _words(self, room: Size) -> list[Line]:
        """The player's words in columns, newest first."""
        found = self._round.found
        tally = plain(f" {len(found)}") + DOT + plain(counted(sum(found.values()), "pt"))
        tally += plain(f" x{self._round.factor:g}" * (self._round.factor != 1))
        width = min(room.width, max(12, max(map(len, found), default=0) + 5))
        rows, columns = max(1, room.height - 1), max(1, room.width // width)
        cells = [
            spread(plain(word), plain(str(points), "faint"), width - _GAP)
            for word, points in list(found.items())[: -rows * columns - 1 : -1]
        ]
        if len(found) > len(cells):
            cells[-1] = plain(f"+{len(found) - len(cells) + 1} more", "faint")
        blocks = [(cells[start : start + rows], width) for start in range(0, len(cells), rows)]
        return [plain("YOUR WORDS", "heading") + tally, *beside(*blocks)]

    def _title(self, width: int) -> Line:
        current, corner = self._round, self._corner
        parts = [phrases.room_name(self.view), phrases.round_name(current)]
        if corner:
            size = f"{current.board.height}x{current.board.width}"
            parts.append(f"{size} from row {corner[0] + 1}, column {corner[1] + 1}")
        parts += [f"{current.shortest}+ letters", wording.rules_line(current)]
        return title_line(current.game, map(plain, parts), plain(self.view.name, "me"), width)

    def _counts(self, width: int) -> list[Line]:
        counts = self._round.counts_by_length(min(6, (width - 7) // _COUNT_WIDTH))
        if not counts:
            return [[], []]
        lengths, tallies = plain("Length ", "faint"), plain("Found  ", "faint")
        for length, found, possible in counts:
            tally = f"{found}/{possible}"
            column = max(_COUNT_WIDTH, len(tally) + 1)
            lengths += plain(length.center(column), "heading")
            tallies += plain(tally.center(column), "good" if found == possible else "")
        return [fit(lengths, width), fit(tallies, width)]

    def _hints(self, width: int) -> Line:
        hints = [("/", "chat"), ("Esc", "room"), ("F1", "help"), ("Ctrl-C", "leave")]
        if self.view.can_move:
            extra = ("Arrows", "scroll") if self._corner else ("Ctrl-R", "turn")
            hints[:0] = [("Ctrl-D", "done"), *[("?", "hint")] * self._round.allows_hints, extra]
        return key_hints(hints, width)


def _news(message: Message, width: int) -> list[Line]:
    if message["type"] != "verdict":
        return news.lines_of(message, width)
    if not message["valid"]:
        return [plain(f"✗ {wording.refusal(cast(Verdict, message))}", "bad")]
    gain = f": {message['message']}" if "teammate" in message else f" +{message['points']}"
    return [[("good heading", f"✓ {message['word'].upper()}"), ("good", gain)]]
