"""Draws a Boggle board as solid dice, as large as its space allows."""

from functools import lru_cache
from itertools import product

from ...protocol.boggle.board import HOLE, Board
from ..boggle.screens.board import draw_board
from ..boggle.screens.font import can_enlarge, enlarged
from ..screens.drawing import font
from ..screens.drawing.font import Dot
from ..screens.drawing.lettering import draw_dots, moved
from ..screens.drawing.text import Line, Size, overlaid, plain

_MIN_SIDE = 9  # On a smaller die, the letter cannot be told from the edge.
_MIN_SIDE_FOR_TWO_LETTERS = 16
_BARE_TILE = Size(7, 4)  # A letter with no die, and the gaps after it.
_MIN_STEP_FOR_WIDE_GAP = 18
_LETTER_SHARE = 0.78  # How much of a die's height its letter may take.
_PROPORTION = 0.8


@lru_cache(maxsize=16)
def draw_dice(board: Board, space: Size) -> list[Line]:
    """Draw the board as dice, or else as large letters alone, or as a player's screen does."""
    # The last die of a row or a column needs no gap after it.
    step = min((space.width + 1) // board.width, (2 * space.height + 1) // board.height)
    gap = 2 if step >= _MIN_STEP_FOR_WIDE_GAP else 1
    side = step - gap
    labels = {cell: board.alphabet.capitalize(tile) for cell, tile in board.tiles.items()}
    if side < _MIN_SIDE or not font.can_draw("".join(labels.values())):
        return _draw_small(board, space)

    dots: set[Dot] = set()
    for (row, column), label in labels.items():
        dots |= moved(_die(label, side), column * step, row * step)
    size = Size(board.width * step - gap, (board.height * step - gap + 1) // 2)
    lines = draw_dots(dots, size, "")
    if side < _MIN_SIDE_FOR_TWO_LETTERS:
        # The second letter of a tile such as Qu is ordinary text, beside the foot of the first.
        for (row, column), label in labels.items():
            if len(label) > 1:
                y = (row * step + side - 3) // 2
                lines[y] = overlaid(lines[y], column * step + side - 3, plain(label[1], "chosen"))
    return lines


def _draw_small(board: Board, space: Size) -> list[Line]:
    tile_width = min(_BARE_TILE.width + 1, space.width // board.width)
    fits = tile_width >= _BARE_TILE.width and board.height * _BARE_TILE.height - 1 <= space.height
    if fits and can_enlarge(board.alphabet):
        return _draw_bare_letters(board, tile_width)
    drawing = draw_board(board, space)
    if drawing.corner is None:
        return drawing.lines
    return [*drawing.lines[: space.height - 1], plain("(part of the board)", "heading")]


def _draw_bare_letters(board: Board, tile_width: int) -> list[Line]:
    lines: list[Line] = []
    for row in board.labels():
        letters = [enlarged(label.replace(HOLE, ""), _BARE_TILE.height - 1) for label in row]
        for pieces in zip(*letters, strict=True):
            lines.append(plain("".join(piece.ljust(tile_width) for piece in pieces), "tile"))
        lines.append([])
    return lines[:-1]


@lru_cache(maxsize=128)
def _die(label: str, side: int) -> frozenset[Dot]:
    """Return the dots of a square with round corners, from which the label is cut out."""
    radius = 1 + side // 16
    square = {
        (x, y)
        for x, y in product(range(side), repeat=2)
        if min(x, side - 1 - x) + min(y, side - 1 - y) >= radius
    }
    return frozenset(square - _letters(label, side))


def _letters(label: str, side: int) -> set[Dot]:
    """Return the dots of a label in the middle of its die."""
    height = font.heights(int(side * _LETTER_SHARE))[0]
    pen = font.pen_width(height)
    top = (side - height) // 2
    if len(label) == 1:
        width = min(side - 2 * pen, font.width_of_char(label, height, _PROPORTION))
        return moved(font.glyph(label, width, height, pen), (side - width) // 2, top)
    if side < _MIN_SIDE_FOR_TWO_LETTERS:
        return moved(font.glyph(label[0], side - 4 - pen, height, pen), pen, top)

    # The two letters share the die's width, so they are narrower and their strokes thinner.
    width = (side - 2 * (side // 10) - 1) // 2
    pen = min(pen, width // 3)
    left = (side - 2 * width - 1) // 2
    first, second = (font.glyph(char, width, height, pen) for char in label[:2])
    return moved(first, left, top) | moved(second, left + width + 1, top)
