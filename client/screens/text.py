"""Styled lines, measured in terminal cells, and the ways to put them together."""

import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, zip_longest

from prompt_toolkit.utils import get_cwidth

# A fragment is (style names, text). Players' text only ever goes in the second half.
Line = list[tuple[str, str]]

_GAP, _WIDEST_PANE = 2, 52


@dataclass(frozen=True)
class Size:
    width: int
    height: int


@dataclass(frozen=True)
class Page:
    """A whole screen. With a `prompt`, the line being typed goes between the two parts."""

    top: list[Line]
    bottom: list[Line]
    prompt: Line | None = None

    def with_prompt(self, prompt: Line) -> "Page":
        """If the page has no prompt, one takes the place of its last line but one."""
        if self.prompt:
            return Page(self.top, self.bottom, prompt)
        lines = self.top + self.bottom
        return Page(lines[:-2], lines[-1:], prompt)

    def ending_in(self, lines: list[Line]) -> "Page":
        """`lines` cover the last lines. A prompt in their way moves up."""
        shortfall = max(0, len(lines) - len(self.bottom))
        kept = self.bottom[: max(0, len(self.bottom) - len(lines))]
        return Page(self.top[: max(0, len(self.top) - shortfall)], kept + lines, self.prompt)


def plain(text: str, style: str = "") -> Line:
    return [(style, text)]


def width_of(line: Line) -> int:
    return sum(get_cwidth(text) for _, text in line)


def clip(line: Line, width: int) -> Line:
    """`line`, cut short with an ellipsis if it is wider than `width`."""
    if width_of(line) <= width:
        return line
    clipped: Line = []
    room = width - 1
    for style, text in line:
        for char in text:
            room -= get_cwidth(char)
            if room < 0:
                return clipped + plain("…", style) if width > 0 else []
            clipped.append((style, char))
    return clipped


def fit(line: Line, width: int) -> Line:
    """`line`, clipped or padded to exactly `width`."""
    line = clip(line, width)
    return line + plain(" " * (width - width_of(line)))


def spread(left: Line, right: Line, width: int) -> Line:
    """`left` and `right` at the two ends of a line. `left` gives way."""
    return fit(left, width - width_of(right) - 1) + plain(" ") + right


def joined(parts: Iterable[Line], separator: Line) -> Line:
    line: Line = []
    for part in parts:
        line += separator + part if line else part
    return line


def beside(*columns: tuple[Sequence[Line], int]) -> list[Line]:
    """Blocks of lines side by side, each given with its width."""
    widths = [width for _, width in columns]
    rows = zip_longest(*(lines for lines, _ in columns), fillvalue=plain(""))
    return [
        [part for line, width in zip(row, widths, strict=True) for part in fit(line, width)]
        for row in rows
    ]


def with_pane(
    picture: list[Line], room: Size, draw_pane: Callable[[Size], list[Line]], narrowest: int
) -> list[Line] | None:
    """`picture` with a pane beside it, or None if there is no room for one."""
    start = max(map(width_of, picture), default=0) + _GAP
    if (width := min(_WIDEST_PANE, room.width - start)) < narrowest:
        return None
    return beside((picture, start), (draw_pane(Size(width, room.height)), width))


def covered(line: Line, start: int, patch: Line) -> Line:
    """`line`, with `patch` over it from column `start`."""
    cells = [(style, char) for style, text in line for char in text]
    end, edges = start + width_of(patch), accumulate(get_cwidth(char) for _, char in cells)
    before, after = Line(), Line()
    for cell, edge in zip(cells, edges, strict=True):
        if edge <= start:
            before.append(cell)
        elif edge - get_cwidth(cell[1]) >= end:
            after.append(cell)
    return fit(before, start) + patch + after


def to_height(lines: list[Line], height: int) -> list[Line]:
    return (lines + [[]] * height)[: max(0, height)]


def wrapped(text: str, width: int, style: str = "") -> list[Line]:
    return [plain(line, style) for line in textwrap.wrap(text, max(1, width))]


def tab_bar(titles: Sequence[str], chosen: int, width: int) -> Line:
    """Tabs before the chosen one give way, if that is what it takes to show it."""
    labels = [
        plain(f"[{title}]", "key") if index == chosen else plain(f" {title} ")
        for index, title in enumerate(titles)
    ]
    while chosen and width_of(joined(labels[: chosen + 1], [])) > width:
        labels, chosen = labels[1:], chosen - 1
    return joined(labels, [])


def title_line(game: str, parts: Iterable[Line], right: Line, width: int) -> Line:
    """Empty parts are left out."""
    shown = (part for part in parts if width_of(part))
    return spread(joined([plain(game.upper(), "brand"), *shown], DOT), right, width)


def key_hints(hints: Sequence[tuple[str, str]], width: int) -> Line:
    """As many hints as fit. The first and the last are the ones that matter most."""
    parts = [[("key", key), ("", f" {action}")] for key, action in hints]
    while len(parts) > 1 and width_of(joined(parts, plain("  "))) > width:
        del parts[-2 if len(parts) > 2 else -1]
    spacious = joined(parts, plain("   "))
    return spacious if width_of(spacious) <= width else joined(parts, plain("  "))


DOT = plain(" · ", "faint")
