"""Letters five dots high, for tiles on a large terminal."""

_SHEET = """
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
_GLYPHS = dict(
    zip(
        "ABCDEFGHIJKLMNOPQRSTUVWXYZ*",
        (
            glyph
            for band in _SHEET.strip().split("\n\n")
            for glyph in zip(*map(str.split, band.splitlines()), strict=True)
        ),
        strict=True,
    )
)
_BLANK = "....."
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def enlarged(label: str, height: int) -> list[str]:
    """`label` in 1, 3 or 5 lines. Only its first character grows."""
    glyph = _GLYPHS.get(label[:1])
    if glyph is None or height == 1:
        return [label if line == height // 2 else "" for line in range(height)]
    if height == len(glyph):
        lines = [row.replace("#", "██").replace(".", "  ") for row in glyph]
    else:
        rows = [_BLANK, *glyph]
        pairs = zip(rows[::2], rows[1::2], strict=True)
        lines = ["".join(_HALVES[a + b] for a, b in zip(*pair, strict=True)) for pair in pairs]
    rest = label[1:]
    return [line + " " * len(rest) for line in lines[:-1]] + [lines[-1] + rest]
