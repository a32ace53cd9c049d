"""Draws the parts of a match's end, for the players' screen and for the scoreboard."""

from collections.abc import Sequence

from ....protocol.messages import MatchRow
from ....protocol.text import strip_accents
from ...match import FinishedMatch, award_text, score_text
from ..drawing.lettering import large_text
from ..drawing.placing import block_width, centred
from ..drawing.text import Line, Size, clip, fit, plain, width_of

_GAP = 2
_MARK_WIDTH = 6  # For the sign of the player's own row, and a rank.
_MAX_NAME_WIDTH = 28
_MIN_NAME_WIDTH = 6
_MIN_BAR_WIDTH = 8
_MAX_BAR_WIDTH = 32


def draw_banner(match: FinishedMatch, space: Size) -> list[Line]:
    """Draw the outcome in large letters. Return no lines if there is no space for them."""
    # The font lacks some alphabets, and a long name may not fit.
    texts = [match.headline(), "Well played!"]
    if len(match.winners) == 1:
        texts.insert(1, match.winners[0]["name"])
    for text in texts:
        if large := large_text(strip_accents(text).upper(), space, "fresh"):
            return centred(large, space.width)
    return []


def draw_awards(match: FinishedMatch, width: int) -> list[Line]:
    titles = [plain(award["title"], "mark") for award in match.awards]
    title_width = block_width(titles) + _GAP
    lines = [
        clip(fit(title, title_width) + plain(award_text(award)), width)
        for title, award in zip(titles, match.awards, strict=True)
    ]
    return centred(lines, width)


class ScoreTable:
    """Lays out a row for each team and player, with as many rounds as fit in a width."""

    def __init__(self, match: FinishedMatch, width: int, own: MatchRow | None = None) -> None:
        self._match = match
        self._own = own
        self.width = width
        # Players who share one score have no rows of their own.
        self.rows = [match.together] if match.together else [*match.teams, *match.players]
        if own and own not in self.rows and not match.together:
            self.rows.append(own)

        self._total_width = _GAP + max(map(len, ["Total", *map(_total_text, self.rows)]))
        figures = {score for row in self.rows for score in row["scores"]}
        texts = [f"R{match.round_count}", *map(score_text, figures)]
        self._score_width = _GAP + max(map(len, texts))
        free = width - _MARK_WIDTH - self._total_width
        name_width = min(_MAX_NAME_WIDTH, block_width([self._label(row) for row in self.rows]))
        self._name_width = max(1, min(max(name_width, _MIN_NAME_WIDTH), free))
        free -= self._name_width
        # The scores of a lone round are the totals.
        round_count = match.round_count if match.round_count > 1 else 0
        self.shown_round_count = max(0, min(round_count, free // self._score_width))
        self.hidden_round_count = round_count - self.shown_round_count
        free -= self.shown_round_count * self._score_width + _GAP
        has_bars = free >= _MIN_BAR_WIDTH and bool(match.winners)
        self._bar_width = min(_MAX_BAR_WIDTH, free) if has_bars else 0

    def draw(self, rows: Sequence[MatchRow], first_round: int) -> list[Line]:
        """Draw a heading and these rows. `first_round` counts from 0."""
        rounds = range(first_round, first_round + self.shown_round_count)
        numbers = "".join(f"R{index + 1}".rjust(self._score_width) for index in rounds)
        heading = plain(" " * (_MARK_WIDTH + self._name_width) + numbers, "faint")
        heading += plain("Total".rjust(self._total_width), "heading")
        best_scores = {index: self._best_score(index) for index in rounds}
        lines = [heading, *(self._draw_row(row, best_scores) for row in rows)]
        # The heading has the full width, so that the table stays in place as it is scrolled.
        if self._bar_width:
            lines[0] += plain(" " * (_GAP + self._bar_width))
        return centred(lines, self.width)

    def _best_score(self, index: int) -> int | None:
        """Return the score that won a round, or None if it had no winner."""
        if not self._match.winners:
            return None
        return max(_score(row, index) or 0 for row in self._match.rivals) or None

    def _draw_row(self, row: MatchRow, best_scores: dict[int, int | None]) -> Line:
        match = self._match
        is_rival = row in match.rivals
        has_won = is_rival and row["rank"] == 1 and bool(match.winners)
        style = "fresh" if has_won else "me" if row is self._own else ""
        rank = str(row["rank"]) if is_rival and match.winners else ""
        line = plain(">" if row is self._own else " ", "key")
        line += plain(f"{rank} ".rjust(_MARK_WIDTH - 1), style)
        line += fit(self._label(row, style), self._name_width)
        for index, best in best_scores.items():
            score = _score(row, index)
            is_best = is_rival and best is not None and score == best
            score_style = "faint" if score is None else "good heading" if is_best else ""
            line += plain(score_text(score).rjust(self._score_width), score_style)
        line += plain(_total_text(row).rjust(self._total_width), style or "heading")
        if self._bar_width and is_rival:
            share = max(0, row["total"]) / max(1, match.rivals[0]["total"])
            bar = "━" * round(min(1, share) * self._bar_width)
            line += plain(" " * _GAP + bar, "fresh" if has_won else "clock")
        return line

    def _label(self, row: MatchRow, style: str = "") -> Line:
        """Draw a row's name, and a player's team if there is space for it."""
        name = plain(row["name"], style)
        if "team" not in row or row in self._match.teams:
            return name
        label = name + plain(f" Team {row['team']}", "faint")
        return label if width_of(label) <= _MAX_NAME_WIDTH else name


def _score(row: MatchRow, index: int) -> int | None:
    return row["scores"][index] if index < len(row["scores"]) else None


def _total_text(row: MatchRow) -> str:
    return f"{row['total']:,}"
