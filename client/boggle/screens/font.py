"""Draws letters five dots high, for tiles on a large terminal."""

_CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ*"
_PICTURES = """
.###. ####. .#### ####. ##### ##### .#### #...# ##### ..### #...# #.... #...# #...#
#...# #...# #.... #...# #.... #.... #.... #...# ..#.. ....# #..#. #.... ##.## ##..#
##### ####. #.... #...# ####. ####. #..## ##### ..#.. ....# ###.. #.... #.#.# #.#.#
#...# #...# #.... #...# #.... #.... #...# #...# ..#.. #...# #..#. #.... #...# #..##
#...# ####. .#### ####. ##### #.... .###. #...# ##### .###. #...# ##### #...# #...#

.###. ####. .###. ####. .#### ##### #...# #...# #...# #...# #...# ##### #.#.#
#...# #...# #...# #...# #.... ..#.. #...# #...# #...# .#.#. .#.#. ...#. .###.
#...# ####. #.#.# ####. .###. ..#.. #...# #...# #.#.# ..#.. ..#.. ..#.. #####
#...# #.... #..#. #..#. ....# ..#.. #...# .#.#. ##.## .#.#. ..#.. .#... .###.
.###. #.... .##.# #...# ####. ..#.. .###. ..#.. #...# #...# ..#.. ##### #.#.#
"""
_BLANK_ROW = "....."
_HALF_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}  # By the upper and the lower dot.

_Glyph = tuple[str, ...]  # Rows of dots, from the top.


def _read_glyphs() -> dict[str, _Glyph]:
    glyphs: list[_Glyph] = []
    for band in _PICTURES.strip().split("\n\n"):
        rows = [line.split() for line in band.splitlines()]
        glyphs += zip(*rows, strict=True)
    return dict(zip(_CHARACTERS, glyphs, strict=True))


_GLYPHS = _read_glyphs()


def enlarged(label: str, height: int) -> list[str]:
    """Draw `label` in 1, 3 or 5 lines. Only its first character grows."""
    glyph = _GLYPHS.get(label[:1])
    if glyph is None or height == 1:
        return [label if y == height // 2 else "" for y in range(height)]
    lines = _at_full_height(glyph) if height == len(glyph) else _at_half_height(glyph)
    rest = label[1:]
    return [line + " " * len(rest) for line in lines[:-1]] + [lines[-1] + rest]


def _at_full_height(glyph: _Glyph) -> list[str]:
    return [row.replace("#", "██").replace(".", "  ") for row in glyph]


def _at_half_height(glyph: _Glyph) -> list[str]:
    """Draw two rows of dots in each line."""
    rows = [_BLANK_ROW, *glyph]
    lines = []
    for upper_row, lower_row in zip(rows[::2], rows[1::2], strict=True):
        dots = zip(upper_row, lower_row, strict=True)
        lines.append("".join(_HALF_BLOCKS[upper + lower] for upper, lower in dots))
    return lines
