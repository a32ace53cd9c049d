"""Draws the players, under their teams, in as many columns as they need."""

import math
from itertools import count

from ..screens.drawing.placing import rule
from ..screens.drawing.text import Line, Size, beside, fit, plain, spread, width_of
from .scores import Group, Row, Scores

GAP = 2
MIN_COLUMN_WIDTH = 11
_MIN_WIDTH_FOR_INDENT = 14
_GOOD_COLUMN_WIDTH = 24
_MAX_UNSPLIT_ROWS = 9  # A team of this size, with its heading, is kept in one column.
_MAX_COLUMN_WIDTH = 36
# These are only for their colours, which tell a team from its neighbours.
_TEAM_STYLES = ("key", "fresh", "wild", "chat heading")


def height_needed(scores: Scores, width: int, column_width: int = MIN_COLUMN_WIDTH) -> int:
    """Return the height that shows every player, in columns that are at least this wide."""
    max_columns = _max_columns(width, column_width)
    groups = _with_others(scores.groups, scores.unlisted_count)
    heights = count(_min_height(groups))
    return 1 + next(height for height in heights if len(_flow(groups, height)) <= max_columns)


def draw_table(scores: Scores, space: Size) -> list[Line]:
    """Draw a heading and as many players as fit. The last row counts any who do not."""
    height = space.height - 1
    if height < 1:
        return []
    max_columns = _max_columns(space.width, MIN_COLUMN_WIDTH)
    groups = _cut_to(scores, max_columns * height)
    columns = _arrange(groups, height, _max_columns(space.width, _GOOD_COLUMN_WIDTH), max_columns)
    if not columns:
        return [rule(scores.title, space.width)]

    width = min(_MAX_COLUMN_WIDTH, (space.width + GAP) // len(columns) - GAP)
    mark_width = max(len(row.mark) for column in columns for row in column)
    blocks = [
        ([_draw_row(row, mark_width, width) for row in column], width + GAP) for column in columns
    ]
    blocks[-1] = (blocks[-1][0], width)
    lines = beside(*blocks)
    if 2 * len(lines) <= height:  # Lines that stand apart are easier to read from afar.
        lines = [each for line in lines for each in ([], line)]
    return [rule(scores.title, space.width), *lines]


def _max_columns(width: int, column_width: int) -> int:
    return max(1, (width + GAP) // (column_width + GAP))


def _rows(group: Group) -> list[Row]:
    return [group.team, *group.players] if group.team else group.players


def _with_others(groups: list[Group], other_count: int) -> list[Group]:
    if not other_count:
        return groups
    return [*groups, Group(None, [Row(f"{other_count:,} more")])]


def _cut_to(scores: Scores, max_rows: int) -> list[Group]:
    """Leave out the last players of the largest groups, until the rows are few enough."""
    groups = [Group(group.team, list(group.players)) for group in scores.groups]
    other_count = scores.unlisted_count
    while sum(len(_rows(group)) for group in _with_others(groups, other_count)) > max_rows:
        largest = max(reversed(groups), key=lambda group: len(group.players))
        if largest.players:
            largest.players.pop()
            other_count += 1
        else:
            groups.pop()
    return _with_others(groups, other_count)


def _arrange(
    groups: list[Group], height: int, good_columns: int, max_columns: int
) -> list[list[Row]]:
    """Return even columns: those that have a good width, and more only if they are needed."""
    for column_count in range(good_columns, max_columns + 1):
        for column_height in range(min(height, _min_height(groups)), height + 1):
            columns = _flow(groups, column_height)
            if len(columns) <= column_count:
                return columns
    # There is no space to give each team columns of its own.
    rows = [row for group in groups for row in _rows(group)]
    return _flow([Group(None, rows)], math.ceil(len(rows) / max_columns))


def _min_height(groups: list[Group]) -> int:
    """Return the least height of a column, so that a small team or a short list is not split."""
    sizes = [
        min(len(_rows(group)), _MAX_UNSPLIT_ROWS if group.team else _MAX_UNSPLIT_ROWS // 2)
        for group in groups
    ]
    return max([1, *sizes])


def _flow(groups: list[Group], height: int) -> list[list[Row]]:
    """Fill columns of this height. A team that would be split starts a new column."""
    columns: list[list[Row]] = []
    for group in groups:
        pieces = _team_pieces(group.team, group.players, height) if group.team else []
        for piece in pieces or [[row] for row in _rows(group)]:
            if not columns or len(columns[-1]) + len(piece) > height:
                columns.append([])
            columns[-1] += piece
    return columns


def _team_pieces(team: Row, players: list[Row], height: int) -> list[list[Row]]:
    """Split a team evenly into pieces that fit a column. Each is headed by the team's name."""
    if height < 2 or not players:
        return []
    size = math.ceil(len(players) / math.ceil(len(players) / (height - 1)))
    return [
        [team._replace(figure="") if start else team, *players[start : start + size]]
        for start in range(0, len(players), size)
    ]


def _draw_row(row: Row, mark_width: int, width: int) -> Line:
    colour = "" if row.team is None else _TEAM_STYLES[(row.team - 1) % len(_TEAM_STYLES)]
    indent = " " if width >= _MIN_WIDTH_FOR_INDENT else ""
    if row.is_team:
        style = f"{colour} lit"
        name = plain(f"{indent}{row.mark}. {row.name}" if row.mark else indent + row.name)
        text = "".join(text for _, text in spread(name, plain(row.figure), width))
        return plain(text, style)

    style = "faint" if row.is_away else "fresh" if row.is_leading else ""
    name = plain(row.name, style)
    if row.team is not None and not row.mark:
        name = plain(indent) + name
    elif mark_width:
        name = plain(f"{row.mark:>{mark_width}} ", style if row.mark.isdigit() else "fresh") + name
    if not row.figure:
        return fit(name, width)
    figure = plain(row.figure, style or colour or "key")
    # Dots lead the eye from a short name to its figure.
    dot_count = width - width_of(name) - width_of(figure) - 2
    if dot_count > 1:
        name += plain(" " + "·" * dot_count, "faint")
    return spread(name, figure, width)
