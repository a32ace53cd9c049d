"""Draws the scoreboard before the first round: how to join, and who has come."""

from ..joining import CLOSED_NOTE, UNKNOWN_NOTE, Joining, is_closed
from ..screens.drawing.lettering import large_text, large_texts
from ..screens.drawing.placing import centred, padded
from ..screens.drawing.text import Line, Size, to_height, width_of, wrapped
from ..view import View
from . import scores
from .table import draw_table, height_needed

# Space is kept for a class, so that the address does not shrink as its pupils come.
_CLASS = scores.Scores("", [scores.Group(None, [scores.Row("")] * 30)], 0)
_COLUMN_WIDTHS = (24, 18)
_MAX_LINE_HEIGHT = 13


def draw_waiting(view: View, joining: Joining, space: Size) -> list[Line]:
    arrivals = scores.arrivals(view)
    for column_width in _COLUMN_WIDTHS:
        heights = [height_needed(each, space.width, column_width) for each in (arrivals, _CLASS)]
        if max(heights) <= space.height // 3:
            break
    table_height = min(max(heights), space.height * 2 // 3)
    top = Size(space.width, space.height - table_height)
    table = draw_table(arrivals, Size(space.width, table_height))
    invitation = padded(_draw_invitation(view, joining, top), top.height)
    return invitation + to_height(table, table_height)


def _draw_invitation(view: View, joining: Joining, space: Size) -> list[Line]:
    width = space.width
    if is_closed(view):
        return centred(wrapped(CLOSED_NOTE, width, "heading"), width)
    commands = joining.commands(view)
    if not commands:
        return centred(wrapped(UNKNOWN_NOTE, width, "heading"), width)
    first, *others = commands
    small = _draw_command("To join, type: ", first.text, width)
    for command in others:
        small += _draw_command("or: ", command.text, width)
    for note in joining.notes(view):
        small += wrapped(note, width, "heading")
    small = [centred([line], width)[0] for line in small]

    large_space = Size(width, space.height - len(small) - 1)
    large = _draw_large_command(first.parts, large_space)
    if not large:
        # A host's name means the same in capitals, which can be drawn in less space.
        address_space = Size(width, min(_MAX_LINE_HEIGHT, large_space.height - 1))
        large = large_text(first.address, address_space, "key")
        large = centred(large or large_text(first.address.upper(), address_space, "key"), width)
    if large and large[-1]:
        large.append([])
    return large + small


def _draw_command(label: str, command: str, width: int) -> list[Line]:
    line = [("heading", label), ("key", command)]
    return [line] if width_of(line) <= width else wrapped(label + command, width, "heading")


def _draw_large_command(parts: list[str], space: Size) -> list[Line]:
    """Draw the command on the number of lines that gives the largest letters."""
    best: list[list[Line]] = []
    for own_lines in range(1, len(parts)):
        texts = [*parts[:own_lines], " ".join(parts[own_lines:])]
        line_height = min(_MAX_LINE_HEIGHT, space.height // len(texts))
        drawings = large_texts(texts, Size(space.width, line_height), "key")
        if drawings and (not best or len(drawings[0]) > len(best[0])):
            best = drawings
    has_gaps = sum(len(drawing) + 1 for drawing in best) <= space.height
    gap: list[Line] = [[]] if has_gaps else []
    return [line for drawing in best for line in centred(drawing, space.width) + gap]
