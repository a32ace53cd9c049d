"""Draws the scoreboard at the end of a match: the winner, each round's scores, and the awards."""

from ..match import FinishedMatch, finished_match
from ..screens.drawing.lettering import MIN_LINES
from ..screens.drawing.placing import centred, padded
from ..screens.drawing.text import Line, Size, plain
from ..screens.panes.match_drawing import ScoreTable, draw_awards, draw_banner
from ..view import View
from . import scores
from .table import draw_table

# Nobody is at the scoreboard's keys, so it shows the last round and the match by turns.
_ROUND_SECONDS = 10
_MATCH_SECONDS = 20
_BANNER_SHARE = 0.25  # Of the height.


def match_to_show(view: View, now: float) -> FinishedMatch | None:
    """Return the match that has just ended, unless it is the turn of its last round."""
    if (now - view.results_came_at) % (_ROUND_SECONDS + _MATCH_SECONDS) < _ROUND_SECONDS:
        return None
    return finished_match(view.results)


def seconds_until_turn(view: View, now: float) -> float:
    """Return how long until the match and its last round change places."""
    cycle = _ROUND_SECONDS + _MATCH_SECONDS
    elapsed = (now - view.results_came_at) % cycle
    return (_ROUND_SECONDS if elapsed < _ROUND_SECONDS else cycle) - elapsed


def draw_match(match: FinishedMatch, space: Size) -> list[Line]:
    width = space.width
    outcome = [*centred([plain(match.outcome(), "heading")], width), []]
    awards = [[], *draw_awards(match, width)] if match.awards else []
    height = space.height - len(outcome) - len(awards)

    table = ScoreTable(match, width)
    if len(table.rows) < height - MIN_LINES and not match.unlisted_count:
        rows = table.draw(table.rows, first_round=table.hidden_round_count)
    else:
        # Everyone's total matters more to a class than a few players' rounds.
        rows = draw_table(scores.match_totals(match), Size(width, max(2, height - MIN_LINES)))

    spare_lines = height - len(rows)
    banner_height = min(spare_lines, max(MIN_LINES, round(space.height * _BANNER_SHARE)))
    banner = draw_banner(match, Size(width, banner_height))
    if len(banner) < spare_lines:
        banner.append([])
    return padded(banner + outcome + rows + awards, space.height)
