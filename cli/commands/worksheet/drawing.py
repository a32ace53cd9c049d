"""Draws a board, or a word's path on it, as SVG. Browsers print SVG's fills, but no backgrounds."""

import math
from itertools import pairwise

from ....protocol.alphabet import Alphabet
from ....protocol.boggle.board import WILDCARD, Board, Cell, Path
from .markup import escaped, lang_attribute

# A tile is this many units across, with its gap. style.css uses the same units.
_TILE = 100
_GAP = 8
_RING_RADIUS = 31
_ARROW_HEAD = 17
# Past this many rows or columns, a path is drawn on only the part of the board around it.
_WHOLE_BOARD_UP_TO = 6
_MIN_TILES_SHOWN = 4
_STAR = "\N{BLACK STAR}"


def draw_board(board: Board, tile_millimetres: float) -> str:
    shapes = [
        _tile(cell) + _label(cell, tile, board.alphabet) for cell, tile in board.tiles.items()
    ]
    rows, columns = range(board.height), range(board.width)
    return _svg("board", board_as_text(board), rows, columns, tile_millimetres, shapes)


def draw_path(board: Board, word: str, path: Path, millimetres: float) -> str:
    """Draw a word's path so that it fits a square of this size. Its first letter is in black."""
    rows, columns = range(board.height), range(board.width)
    if is_drawn_in_part(board):
        rows = _around([row for row, _ in path], board.height)
        columns = _around([column for _, column in path], board.width)
    shapes = []
    for cell, tile in board.tiles.items():
        if cell[0] in rows and cell[1] in columns:
            shapes.append(
                _tile(cell) if cell in path else _tile(cell) + _label(cell, tile, board.alphabet)
            )
    shapes += [_arrow(start, end) for start, end in pairwise(path)]
    for cell, letters in zip(path, board.spell(word, path), strict=True):
        kind = "step first" if cell == path[0] else "step"
        if board.tiles[cell] == WILDCARD:
            kind += " wild"
        x, y = _centre(cell)
        ring = f'<circle cx="{x}" cy="{y}" r="{_RING_RADIUS}"/>'
        shapes.append(f'<g class="{kind}">{ring}{_label(cell, letters, board.alphabet)}</g>')
    tile_millimetres = millimetres / max(len(rows), len(columns), _MIN_TILES_SHOWN)
    return _svg("path", f"the path of {word}", rows, columns, tile_millimetres, shapes)


def is_drawn_in_part(board: Board) -> bool:
    return max(board.height, board.width) > _WHOLE_BOARD_UP_TO


def board_as_text(board: Board) -> str:
    """Return the board as the commands read it."""
    text = "/".join("".join(row) for row in board.labels())
    return f"{text}/" if board.height == 1 else text


def tile_label(tile: str, alphabet: Alphabet) -> str:
    return _STAR if tile == WILDCARD else alphabet.capitalize(tile)


def _around(used: list[int], size: int) -> range:
    """Return the rows, or the columns, to show of a path that is on the `used` ones."""
    span = max(used) - min(used) + 1
    count = min(max(span, _MIN_TILES_SHOWN), size)
    start = max(0, min(min(used) - (count - span) // 2, size - count))
    return range(start, start + count)


def _svg(
    kind: str, label: str, rows: range, columns: range, tile_millimetres: float, shapes: list[str]
) -> str:
    view = (columns.start, rows.start, len(columns), len(rows))
    view_box = " ".join(str(tiles * _TILE) for tiles in view)
    width, height = len(columns) * tile_millimetres, len(rows) * tile_millimetres
    return (
        f'<svg class="{kind}" role="img" aria-label="{escaped(label)}" viewBox="{view_box}" '
        f'width="{width:.1f}mm" height="{height:.1f}mm">{"".join(shapes)}</svg>'
    )


def _centre(cell: Cell) -> tuple[int, int]:
    row, column = cell
    return column * _TILE + _TILE // 2, row * _TILE + _TILE // 2


def _tile(cell: Cell) -> str:
    x, y = _centre(cell)
    side = _TILE - _GAP
    return f'<rect x="{x - side // 2}" y="{y - side // 2}" width="{side}" height="{side}" rx="12"/>'


def _label(cell: Cell, tile: str, alphabet: Alphabet) -> str:
    x, y = _centre(cell)
    kind = ' class="pair"' if len(tile) > 1 else ""
    label = escaped(tile_label(tile, alphabet))
    return f'<text x="{x}" y="{y}" dy=".35em"{kind}{lang_attribute(alphabet)}>{label}</text>'


def _arrow(start: Cell, end: Cell) -> str:
    """Draw an arrow from the ring on one cell to the ring on the next."""
    (x, y), (end_x, end_y) = _centre(start), _centre(end)
    angle = math.degrees(math.atan2(end_y - y, end_x - x))
    tip = round(math.hypot(end_x - x, end_y - y)) - _RING_RADIUS
    neck = tip - _ARROW_HEAD
    outline = f"M{_RING_RADIUS},-3 H{neck} V-11 L{tip},0 L{neck},11 V3 H{_RING_RADIUS} Z"
    return f'<path d="{outline}" transform="translate({x} {y}) rotate({angle:.0f})"/>'
