"""Draws letters five dots high, for tiles on a large terminal."""

from functools import lru_cache

from ....protocol.alphabet import Alphabet
from ...screens.drawing.font import LOOK_ALIKES

_CHARACTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ*БГДЖЗИЛПУФЦЧШЩЪЫЬЭЮЯ"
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

##### ##### ..###. #.#.# ####. #...# ..### ##### #...# .###.
#.... #.... .#..#. #.#.# ....# #..## .#..# #...# #...# #.#.#
####. #.... .#..#. .###. .###. #.#.# .#..# #...# .#### #.#.#
#...# #.... ###### #.#.# ....# ##..# .#..# #...# ....# .###.
####. #.... #....# #.#.# ####. #...# #...# #...# ####. ..#..

#..#. #...# #.#.# #.#.#. ##.... #....# #.... .###. #..##. .####
#..#. #...# #.#.# #.#.#. .#.... #....# #.... #...# #.#..# #...#
#..#. .#### #.#.# #.#.#. .####. ###..# ####. ..### ###..# .####
##### ....# #.#.# ###### .#...# #..#.# #...# #...# #.#..# ..#.#
....# ....# ##### .....# .####. ###..# ####. .###. #..##. ##..#
"""

# An accent needs more than five rows. So these letters have a picture for each size of tile, in
# which a line of the terminal is two rows of dots.
_ACCENTED = "ÑÄÖÜЙ"
_SMALL_ACCENTED_PICTURES = """
.###. #...# #...# #...# .###.
..... ..... ..... ..... .....
##..# .###. .###. #...# #..##
#.#.# #...# #...# #...# #.#.#
#..## ##### #...# #...# ##..#
#...# #...# .###. .###. #...#
"""
_LARGE_ACCENTED_PICTURES = """
..###...#. ..##..##.. ..##..##.. ..##..##.. ..#....#..
.#...###.. ..##..##.. ..##..##.. ..##..##.. ...####...
.......... .......... .......... .......... ..........
###.....## ...####... ..######.. ##......## ##.....###
####....## .###..###. ###....### ##......## ##....####
##.##...## ##......## ##......## ##......## ##...##.##
##..##..## ########## ##......## ##......## ##..##..##
##...##.## ########## ##......## ##......## ##.##...##
##....#### ##......## ###....### ###....### ####....##
##.....### ##......## ..######.. ..######.. ###.....##
"""
_SMALL_HEIGHT = 3
_LARGE_HEIGHT = 5
_HALF_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}  # By the upper and the lower dot.

_Glyph = tuple[str, ...]  # Rows of dots, from the top.


def _read_glyphs(characters: str, pictures: str) -> dict[str, _Glyph]:
    glyphs: list[_Glyph] = []
    for band in pictures.strip().split("\n\n"):
        rows = [line.split() for line in band.splitlines()]
        glyphs += zip(*rows, strict=True)
    return dict(zip(characters, glyphs, strict=True))


def _in_half_blocks(glyph: _Glyph) -> list[str]:
    """Draw two rows of dots in each line."""
    lines = []
    for upper_row, lower_row in zip(glyph[::2], glyph[1::2], strict=True):
        dots = zip(upper_row, lower_row, strict=True)
        lines.append("".join(_HALF_BLOCKS[upper + lower] for upper, lower in dots))
    return lines


_GLYPHS = _read_glyphs(_CHARACTERS, _PICTURES)
_GLYPHS |= {letter: _GLYPHS[latin] for letter, latin in LOOK_ALIKES.items()}
_ACCENTED_GLYPHS = {
    _SMALL_HEIGHT: _read_glyphs(_ACCENTED, _SMALL_ACCENTED_PICTURES),
    _LARGE_HEIGHT: _read_glyphs(_ACCENTED, _LARGE_ACCENTED_PICTURES),
}


@lru_cache(maxsize=16)
def can_enlarge(alphabet: Alphabet) -> bool:
    """Return whether the font has every letter of the alphabet."""
    return all(_draw(alphabet.capitalize(letter), _SMALL_HEIGHT) for letter in alphabet.letters)


def enlarged(label: str, height: int) -> list[str]:
    """Draw `label` in 1, 3 or 5 lines. Only its first character grows."""
    lines = _draw(label[:1], height) if height > 1 else []
    if not lines:
        return [label if y == height // 2 else "" for y in range(height)]
    rest = label[1:]
    return [line + " " * len(rest) for line in lines[:-1]] + [lines[-1] + rest]


def _draw(character: str, height: int) -> list[str]:
    """Draw a character in 3 or 5 lines. Return no lines if the font lacks it."""
    if glyph := _ACCENTED_GLYPHS[height].get(character):
        return _in_half_blocks(glyph)
    glyph = _GLYPHS.get(character)
    if glyph is None:
        return []
    if height == _LARGE_HEIGHT:
        return [row.replace("#", "██").replace(".", "  ") for row in glyph]
    blank_row = "." * len(glyph[0])
    return _in_half_blocks((blank_row, *glyph))
