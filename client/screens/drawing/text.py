"""Styled lines, measured in terminal cells, and the ways to put them together."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest

from prompt_toolkit.utils import get_cwidth
from wcwidth import wcswidth, wrap

from .cells import displayable

# A fragment is (style names, text). Players' text only ever goes in the second half.
Fragment = tuple[str, str]
Line = list[Fragment]  # An empty list is a blank line.
KeyHint = tuple[str, str]  # A key as it is shown, and what it does.

DOT: Line = [("faint", " · ")]

_PANE_GAP = 2
_MAX_PANE_WIDTH = 52


@dataclass(frozen=True)
class Size:
    width: int
    height: int

    def is_at_least(self, other: "Size") -> bool:
        return self.width >= other.width and self.height >= other.height


@dataclass(frozen=True)
class Page:
    """A whole screen. With a `prompt`, the line being typed goes between the two parts."""

    top: list[Line]
    bottom: list[Line]
    prompt: Line | None = None

    def with_prompt(self, prompt: Line) -> "Page":
        """Return the page with this prompt. If it had none, that replaces the second-last line."""
        if self.prompt:
            return Page(self.top, self.bottom, prompt)
        lines = self.top + self.bottom
        return Page(lines[:-2], lines[-1:], prompt)

    def ending_in(self, lines: list[Line]) -> "Page":
        """Return the page with `lines` over its last lines. A prompt in their way moves up."""
        kept_bottom = max(0, len(self.bottom) - len(lines))
        taken_from_top = max(0, len(lines) - len(self.bottom))
        kept_top = max(0, len(self.top) - taken_from_top)
        return Page(self.top[:kept_top], self.bottom[:kept_bottom] + lines, self.prompt)


def plain(text: str, style: str = "") -> Line:
    """Return a line that has one style throughout."""
    return [(style, text)]


def width_of(line: Line) -> int:
    width = 0
    for _, text in line:  # This is the hottest loop of a redraw, and `sum` takes twice as long.
        width += _width_of_text(text)
    return width


def widest(words: Iterable[str]) -> int:
    """Return the width of the widest word, or 0 if there is none."""
    return max((len(word) if word.isascii() else wcswidth(word) for word in words), default=0)


@lru_cache(maxsize=4096)
def _width_of_text(text: str) -> int:
    return get_cwidth(displayable(text))


def clip(line: Line, width: int) -> Line:
    """Return `line`, cut short with an ellipsis if it is wider than `width`."""
    if width_of(line) <= width:
        return line
    if width <= 0:
        return []
    kept, rest = split_at(line, width - 1)  # The last cell is for the ellipsis.
    first_lost_style, _ = rest[0]
    return kept + plain("…", first_lost_style)


def split_at(line: Line, width: int) -> tuple[Line, Line]:
    """Return the longest start of `line` that fits in `width`, and the rest."""
    cells_left = width
    for number, (style, text) in enumerate(line):
        shown = displayable(text)
        for index, char in enumerate(shown):
            cells_left -= get_cwidth(char)
            if cells_left < 0:
                start = [*line[:number], (style, shown[:index])]
                return start, [(style, shown[index:]), *line[number + 1 :]]
    return line, []


def fit(line: Line, width: int) -> Line:
    """Return `line`, clipped or padded to exactly `width`."""
    spare = width - width_of(line)
    if spare < 0:
        line = clip(line, width)
        spare = width - width_of(line)
    return line + plain(" " * spare)


def spread(left: Line, right: Line, width: int) -> Line:
    """Put `left` and `right` at the two ends of a line. `left` is clipped if both do not fit."""
    return fit(left, width - width_of(right) - 1) + plain(" ") + right


def joined(parts: Iterable[Line], separator: Line) -> Line:
    line: Line = []
    for part in parts:
        if line:
            line += separator
        line += part
    return line


def flowed(parts: Iterable[Line], width: int) -> list[Line]:
    """Fill lines with the parts, with a space between them. No part is split."""
    lines: list[Line] = []
    width_left = 0
    for part in parts:
        part_width = width_of(part)
        if part_width < width_left:
            lines[-1] = lines[-1] + plain(" ") + part
            width_left -= part_width + 1
        else:
            lines.append(part)
            width_left = width - part_width
    return lines


def beside(*columns: tuple[Sequence[Line], int]) -> list[Line]:
    """Put blocks of lines side by side. Each block is given with its width."""
    blocks = [lines for lines, _ in columns]
    widths = [width for _, width in columns]
    rows = []
    for pieces in zip_longest(*blocks, fillvalue=plain("")):
        row: Line = []
        for piece, width in zip(pieces, widths, strict=True):
            row += fit(piece, width)
        rows.append(row)
    return rows


def in_columns(items: list[Line], height: int, column_width: int) -> list[Line]:
    """Lay items out from top to bottom, in as many columns of this height as they need."""
    starts = range(0, len(items), height)
    return beside(*((items[start : start + height], column_width) for start in starts))


def with_pane(
    picture: list[Line], space: Size, draw_pane: Callable[[Size], list[Line]], min_width: int
) -> list[Line] | None:
    """Return `picture` with a pane beside it, or None if the pane would be too narrow."""
    pane_left = max(map(width_of, picture), default=0) + _PANE_GAP
    pane_width = min(_MAX_PANE_WIDTH, space.width - pane_left)
    if pane_width < min_width:
        return None
    pane = draw_pane(Size(pane_width, space.height))
    return beside((picture, pane_left), (pane, pane_width))


def overlaid(line: Line, start: int, patch: Line) -> Line:
    """Return `line` with `patch` drawn over it, from column `start`."""
    end = start + width_of(patch)
    before, _ = split_at(line, start)
    covered, after = split_at(line, end)
    if after and width_of(covered) < end:  # The patch covers half of a wide character.
        _, after = split_at(line, end + 1)
        after = plain(" ") + after
    return fit(before, start) + patch + after


def to_height(lines: list[Line], height: int) -> list[Line]:
    """Return `lines`, cut or padded with blank lines to exactly `height`."""
    return (lines + [[]] * height)[: max(0, height)]


def wrapped(text: str, width: int, style: str = "", max_lines: int | None = None) -> list[Line]:
    """Wrap text at its spaces. If it needs more than `max_lines`, end it with an ellipsis."""
    # Unicode's own rules would break a command such as /load after its slash.
    lines = wrap(
        displayable(text), max(1, width), line_break="ascii", max_lines=max_lines, placeholder="…"
    )
    return [plain(line, style) for line in lines]


def tab_bar(titles: Sequence[str], chosen: int, width: int) -> Line:
    """Draw a row of tabs, closer together if they would not fit.

    If that is not enough, whole tabs give way to an ellipsis. The chosen one always shows.
    """
    spacious = [plain(f" {title} ") for title in titles]
    tight = [plain(title) for title in titles]
    spacious[chosen] = tight[chosen] = plain(f"[{titles[chosen]}]", "key")
    line = joined(spacious, [])
    if width_of(line) <= width:
        return line

    first, end = 0, len(titles)
    while True:
        before = [plain("…", "faint")] if first else []
        after = [plain("…", "faint")] if end < len(titles) else []
        line = joined([*before, *tight[first:end], *after], plain(" "))
        if width_of(line) <= width:
            return line
        if end > chosen + 1:
            end -= 1
        elif first < chosen:
            first += 1
        else:
            return tight[chosen]


def title_line(game_name: str, parts: Iterable[Line], right: Line, width: int) -> Line:
    """Draw the game's name and the parts that are not empty, with `right` at the far end."""
    shown_parts = [part for part in parts if width_of(part)]
    title = joined([plain(game_name.upper(), "brand"), *shown_parts], DOT)
    return spread(title, right, width)


def key_hints(hints: Sequence[KeyHint], width: int) -> Line:
    """Draw as many hints as fit. The first matters most, and then the last."""
    narrow_gap = plain("  ")
    wide_gap = plain("   ")
    parts = [[("key", key), ("", f" {action}")] for key, action in hints]
    while len(parts) > 1 and width_of(joined(parts, narrow_gap)) > width:
        least_important = -2 if len(parts) > 2 else -1
        del parts[least_important]
    spacious = joined(parts, wide_gap)
    return spacious if width_of(spacious) <= width else joined(parts, narrow_gap)
