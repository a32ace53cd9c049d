"""Draws text in large letters. A cell of the terminal holds two square dots, one over the other."""

from collections.abc import Collection

from . import font
from .font import Dot
from .text import Line, Size, plain

MIN_LINES = 3  # No large letter fits in fewer.
_MIN_HEIGHT_FOR_SMALL_LETTERS = 7
_PROPORTIONS = (0.75, 0.6)  # Letters are made narrower before they are made lower.
_LETTERS_WITH_TAILS = frozenset("gjpqy")
_HALF_BLOCKS = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


def large_text(text: str, space: Size, style: str) -> list[Line]:
    """Draw the text as large as fits. Return no lines if it cannot be drawn large."""
    drawings = large_texts([text], space, style)
    return drawings[0] if drawings else []


def large_texts(texts: list[str], space: Size, style: str) -> list[list[Line]]:
    """Draw each text, in the largest size at which any one of them fits in `space`.

    Return no drawings if there is no such size, or if the font lacks a character.
    """
    characters = "".join(texts)
    # The font's other letters are for dice. In a line of text they could be too small to read.
    if not (characters.isascii() and font.can_draw(characters)):
        return []
    has_small_letters = any(char.islower() for char in characters)
    has_tails = not _LETTERS_WITH_TAILS.isdisjoint(characters)
    for height in font.heights(2 * space.height):
        if has_small_letters and height < _MIN_HEIGHT_FOR_SMALL_LETTERS:
            break
        line_count = (height + (height // 3 if has_tails else 0) + 1) // 2
        if line_count > space.height:
            continue
        for proportion in _PROPORTIONS:
            if all(_width(text, height, proportion) <= space.width for text in texts):
                return [_draw(text, height, proportion, line_count, style) for text in texts]
    return []


def _width(text: str, height: int, proportion: float) -> int:
    gaps = (len(text) - 1) * font.pen_width(height)
    return gaps + sum(font.width_of_char(char, height, proportion) for char in text)


def _draw(text: str, height: int, proportion: float, line_count: int, style: str) -> list[Line]:
    pen = font.pen_width(height)
    dots: set[Dot] = set()
    left = 0
    for char in text:
        width = font.width_of_char(char, height, proportion)
        dots |= moved(font.glyph(char, width, height, pen), left, 0)
        left += width + pen
    return draw_dots(dots, Size(left - pen, line_count), style)


def moved(dots: Collection[Dot], right: int, down: int) -> set[Dot]:
    return {(x + right, y + down) for x, y in dots}


def draw_dots(dots: Collection[Dot], size: Size, style: str) -> list[Line]:
    """Draw the dots in this many of the terminal's columns and lines."""
    lines = []
    for y in range(0, 2 * size.height, 2):
        cells = (_HALF_BLOCKS[(x, y) in dots, (x, y + 1) in dots] for x in range(size.width))
        lines.append(plain("".join(cells), style))
    return lines
