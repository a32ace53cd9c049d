"""The screen on which a round is played."""

from ....protocol.boggle.board import Cell
from ....protocol.boggle.messages import Verdict
from ....protocol.text import counted, fold
from ... import phrases
from ...connection import Client
from ...view import RoundView, View
from ..players import progress_pane
from ..screen import Screen
from ..text import DOT, Line, Page, Size, beside, fit, joined, key_hints, plain, spread, to_height
from .board import Drawing, draw_board

_URGENT_SECONDS = 10
_ROOMY = Size(48, 16)
_PLAYERS_WIDTH = 22
_MIN_WORDS_WIDTH = 20
_GAP = 2
_COUNT_WIDTH = 9
_SCROLL = {"up": (-2, 0), "down": (2, 0), "left": (0, -2), "right": (0, 2)}


class PlayScreen(Screen):
    def __init__(self, view: View, client: Client, current: RoundView) -> None:
        super().__init__(view, client)
        self._round = current
        self._corner: Cell | None = None

    def wanted_keys(self) -> set[str]:
        return {"c-d", *(_SCROLL if self._corner else ())}

    def press(self, key: str) -> None:
        if key == "c-d":
            self.client.done()
            self.view.waiting_for_others = True
        elif self._corner:
            down, right = _SCROLL[key]
            self._corner = (self._corner[0] + down, self._corner[1] + right)

    def draw(self, size: Size, typed: str, now: float) -> Page:
        word = fold((phrases.split_guesses(typed) or [""])[-1])
        if size.width < _ROOMY.width or size.height < _ROOMY.height:
            return self._draw_cramped(size, word, now)

        spacious = size.height >= 24
        head = [self._title(size.width), self._clock_bar(size.width, now), *([[]] * spacious)]
        foot = [*self._counts(size.width), *([[]] * spacious), self._hints(size.width)]
        verdict_rows = 4 if spacious else 2
        height = size.height - len(head) - len(foot) - verdict_rows - 1
        board, stuck = self._board(Size(size.width - _MIN_WORDS_WIDTH - _GAP, height), word)
        height = min(height, max(len(board.lines), 12))
        top = head + to_height(self._panes(board, Size(size.width, height)), height)

        prompt = self._prompt(stuck)
        if not prompt:
            top.append(plain(phrases.holdup(self.view), "good"))
        verdicts = [_verdict_line(v) for v in reversed(self._round.verdicts[1 - verdict_rows :])]
        if not verdicts and prompt:
            verdicts = [plain("  Type a word and press Enter.", "faint")]
        bottom = to_height(verdicts, verdict_rows) + foot[:-1]
        rest = size.height - len(head) - height - 2
        return Page(top, to_height(bottom, rest) + foot[-1:], prompt)

    def _draw_cramped(self, size: Size, word: str, now: float) -> Page:
        """The board, the line being typed, and whatever else there is room for."""
        spare = size.height - 1 - self._round.board.height
        verdicts = [_verdict_line(verdict) for verdict in self._round.verdicts[-1:]] or [[]]
        bottom = [*verdicts, self._hints(size.width)][: max(0, spare)]
        height = size.height - 1 - len(bottom)
        board, stuck = self._board(Size(size.width - 7, height), word)
        side = [
            self._clock(now),
            plain(counted(len(self._round.found), "word")),
            plain(counted(self._round.score, "pt")),
            *([] if bottom else verdicts),
        ]
        side_width = size.width - board.width - 1
        top = to_height(beside((board.lines, board.width + 1), (side, side_width)), height)
        prompt = self._prompt(stuck)
        if not prompt:
            top.append(plain(phrases.holdup(self.view), "good"))
        return Page(top, bottom, prompt)

    def _board(self, room: Size, word: str) -> tuple[Drawing, bool]:
        """The board with the path of `word` lit, and whether that path breaks off."""
        trace = self._round.board.trace(word, unfinished=True)
        corner = self._corner or (0, 0)
        drawing = draw_board(self._round.board, room, path=trace.path, word=word, corner=corner)
        self._corner = drawing.corner
        return drawing, trace.length < len(word) and not word.startswith("/")

    def _prompt(self, stuck: bool) -> Line | None:
        if self.view.waiting_for_others:
            return None
        return plain("✗ ", "urgent") if stuck else plain("> ", "key")

    def _panes(self, board: Drawing, room: Size) -> list[Line]:
        columns = [(board.lines, board.width + _GAP)]
        width = room.width - board.width - _GAP
        if len(self.view.players) < 2:
            return beside(*columns, (self._words(Size(width, room.height)), width))
        if width >= _MIN_WORDS_WIDTH + _PLAYERS_WIDTH:
            width -= _PLAYERS_WIDTH
            players = progress_pane(self.view, _PLAYERS_WIDTH, room.height)
            words = self._words(Size(width, room.height))
            return beside(*columns, (words, width), (players, _PLAYERS_WIDTH))
        players = progress_pane(self.view, min(width, _PLAYERS_WIDTH), room.height // 2)
        words = self._words(Size(width, room.height - len(players)))
        return beside(*columns, (players + words, width))

    def _words(self, room: Size) -> list[Line]:
        """The player's words in columns, newest first."""
        found = self._round.found
        tally = plain(f" {len(found)}") + DOT + plain(counted(self._round.score, "pt"))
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
        current = self._round
        parts = [f"round {current.number}", f"{current.shortest}+ letters"]
        if self._corner:
            board = current.board
            parts[1] = f"{board.height}x{board.width} from row {self._corner[0] + 1}"
            parts[1] += f", column {self._corner[1] + 1}"
        title = joined([plain("BOGGLE", "brand"), *map(plain, parts)], DOT)
        return spread(title, plain(self.view.name, "me"), width)

    def _clock(self, now: float) -> Line:
        left = self._round.seconds_left(now)
        if left is None:
            return plain("untimed", "clock")
        return plain(phrases.clock(left), "urgent" if left <= _URGENT_SECONDS else "heading clock")

    def _clock_bar(self, width: int, now: float) -> Line:
        [(style, text)] = self._clock(now)
        length = width - len(text) - 1
        left, total = self._round.seconds_left(now), self._round.seconds
        filled = min(length, round(length * left / total)) if left and total else 0
        return [(style, f"{text} " + "━" * filled), ("faint", "─" * (length - filled))]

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
        hints = [("Ctrl-C", "leave")]
        if not self.view.waiting_for_others:
            extra = ("Arrows", "scroll") if self._corner else ("↑", "last word")
            hints = [("Enter", "submit"), ("Ctrl-D", "done"), extra, *hints]
            if width < _ROOMY.width:
                del hints[0]  # Enter is the one that people guess.
        return key_hints(hints, width)


def _verdict_line(verdict: Verdict) -> Line:
    if verdict["valid"]:
        return [
            ("good heading", f"✓ {verdict['word'].upper()}"),
            ("good", f" +{verdict['points']}"),
        ]
    return plain(f"✗ {phrases.refusal(verdict)}", "bad")
