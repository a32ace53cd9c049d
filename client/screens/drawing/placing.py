"""Places blocks of lines in a space."""

from .text import Line, Size, clip, plain, to_height, width_of


def block_width(lines: list[Line]) -> int:
    return max(map(width_of, lines), default=0)


def centred(lines: list[Line], width: int) -> list[Line]:
    """Move a block to the middle of this width. Its lines stay aligned with each other."""
    indent = plain(" " * max(0, (width - block_width(lines)) // 2))
    return [clip(indent + line, width) for line in lines]


def padded(lines: list[Line], height: int) -> list[Line]:
    """Return exactly `height` lines, with any blank ones shared between the top and the bottom."""
    above: list[Line] = [[]] * max(0, (height - len(lines)) // 2)
    return to_height(above + lines, height)


def in_middle(lines: list[Line], space: Size) -> list[Line]:
    return padded(centred(lines, space.width), space.height)


def rule(title: str, width: int) -> Line:
    """Draw a heading, with a line from it to the right edge."""
    heading = clip(plain(f"{title} ", "brand"), width)
    return heading + plain("─" * (width - width_of(heading)), "faint")
