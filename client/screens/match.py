"""The screen at the end of a match: the winner, each round's scores, and the awards."""

from ...protocol.messages import MatchRow
from ...protocol.text import counted
from .. import phrases
from ..match import FinishedMatch, finished_match
from ..net.client import Client
from ..view import View
from .drawing.lettering import MIN_LINES
from .drawing.placing import centred, padded
from .drawing.text import KeyHint, Line, Page, Size, plain, title_line, wrapped
from .panes import chooser
from .panes.match_drawing import ScoreTable, draw_awards, draw_banner
from .results import NEXT_ROUND_KEYS, ResultsScreen

_MIN_HEIGHT_FOR_TITLE = 10
_MIN_HEIGHT_FOR_AWARDS = 12
_MIN_HEIGHT_FOR_GAPS = 20
_MAX_BANNER_LINES = 7


class MatchScreen(ResultsScreen):
    """It is shown in place of the last round's results while `view.is_match_shown`."""

    allows_slashes = True

    def __init__(self, view: View, client: Client) -> None:
        super().__init__(view, client)
        # These say how far the table is scrolled. `draw` keeps them within it.
        self._first_row = 0
        self._first_round = 0
        self._shown_row_count = 1
        self._page_rounds = 1

    def wanted_keys(self) -> set[str]:
        return {*NEXT_ROUND_KEYS, *chooser.KEYS}

    def press(self, key: str, typed: str) -> str:
        if key == "enter" and typed:
            return self.send_chat(typed)
        if key in NEXT_ROUND_KEYS:
            self.press_next_round_key(key)
        elif key in ("left", "right"):
            self._first_round += self._page_rounds if key == "right" else -self._page_rounds
        else:
            every_row = len(self._match().players) + len(self._match().teams)
            page = max(1, self._shown_row_count - 1)  # The player's own row may cover one.
            steps = {"up": -1, "pageup": -page, "home": -every_row}
            steps |= {"down": 1, "pagedown": page, "end": every_row}
            self._first_row += steps[key]
        return typed

    def escape(self) -> bool:
        self.view.is_match_shown = False
        return True

    def _match(self) -> FinishedMatch:
        """Read the match afresh, since an accepted word changes it."""
        match = finished_match(self.view.results)
        assert match
        return match

    def draw(self, size: Size, typed: str, now: float) -> Page:
        match = self._match()
        width = size.width
        own = match.own_row(self.view)
        table = ScoreTable(match, width, own)
        title = [self._draw_title(match, width)] if size.height >= _MIN_HEIGHT_FOR_TITLE else []
        chat = self.latest_chat(width, 1) if title else []
        gap: list[Line] = [[]] if size.height >= _MIN_HEIGHT_FOR_GAPS else []
        # One gap is kept for the chat, so that the page does not move when somebody speaks.
        last_lines = chat or gap
        height = size.height - len(title) - len(last_lines) - 1

        top = self._draw_outcome(match, size) + gap
        has_awards = match.awards and size.height >= _MIN_HEIGHT_FOR_AWARDS
        awards = gap + draw_awards(match, width) if has_awards else []
        table_height = height - len(top) - len(awards)
        # The large letters get what the table can spare, and their least size in any case.
        spare_lines = table_height - len(table.rows) - 1 - 2 * len(gap)
        if gap:
            banner_height = max(MIN_LINES, min(_MAX_BANNER_LINES, size.height // 5, spare_lines))
            banner = draw_banner(match, Size(width, banner_height))
            banner = gap + banner + gap if banner and spare_lines >= banner_height else banner
            top = banner + top
            table_height -= len(banner)

        body = padded(top + self._draw_table(match, table, own, table_height) + awards, height)
        page = Page(title + body + last_lines, [self._draw_footer(table, width)])
        return self.with_chat_line(page, typed, width)

    def _draw_title(self, match: FinishedMatch, width: int) -> Line:
        assert self.view.round
        parts = [phrases.room_name(self.view), "match results", counted(match.round_count, "round")]
        return title_line(self.view.round.game, map(plain, parts), [], width)

    def _draw_outcome(self, match: FinishedMatch, size: Size) -> list[Line]:
        if size.height < _MIN_HEIGHT_FOR_TITLE:
            return [plain(match.headline(), "fresh")]
        lines = wrapped(match.outcome(), size.width, "heading", max_lines=2)
        if own_result := match.own_result(self.view):
            lines.append(plain(own_result))
        return [centred([line], size.width)[0] for line in lines]

    def _draw_table(
        self, match: FinishedMatch, table: ScoreTable, own: MatchRow | None, height: int
    ) -> list[Line]:
        """Draw the rows that are scrolled to. The player's own row is always among them."""
        self._page_rounds = table.shown_round_count
        self._first_round = max(0, min(self._first_round, table.hidden_round_count))
        rows = table.rows
        row_count = max(1, height - 1)
        has_note = (len(rows) > row_count or match.unlisted_count) and row_count > 2
        if has_note:
            row_count -= 1
        self._shown_row_count = row_count
        self._first_row = max(0, min(self._first_row, len(rows) - row_count))
        shown = rows[self._first_row : self._first_row + row_count]
        # It takes the place of the row that scrolling will bring back.
        if own and own in rows and own not in shown and row_count > 1:
            is_above = rows.index(own) < self._first_row
            shown = [own, *shown[1:]] if is_above else [*shown[:-1], own]

        lines = table.draw(shown, self._first_round)
        other_count = len(rows) - len(shown)
        if not match.together:
            other_count += match.unlisted_count - (own is not None and not own["rank"])
        if has_note and other_count:
            lines += centred([plain(f"and {other_count:,} more", "faint")], table.width)
        return lines

    def _draw_footer(self, table: ScoreTable, width: int) -> Line:
        hints: list[KeyHint] = []
        if len(table.rows) > self._shown_row_count:
            hints.append(("↑↓", "players"))
        if table.hidden_round_count and table.shown_round_count:
            hints.append(("←→", "rounds"))
        return self.footer("new match", hints, width)
