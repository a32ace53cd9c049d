"""A font of pen strokes, which can be drawn in dots at any size.

A stroke is a list of points. A point is two digits in base 17, x and then y, on a grid whose top
left is 00. The right edge and the baseline are at c (12), small letters start at 4, and their tails
end at g (16). The pen goes straight from point to point, but a point marked ~ is a corner that it
curves past.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, product

Dot = tuple[int, int]  # Its x and y.
_Point = tuple[float, float]

_GRID = 12
_MIN_HEIGHT = 5
_CURVE_STEPS = 6
_ROUNDING_ERROR = 1e-9
_RING = "60 ~00 05 07 ~0c 6c ~cc c7 c5 ~c0 60"
_SMALL_RING = "64 ~04 08 ~0c 6c ~cc c8 ~c4 64"
_LEFT_BOWL = "c4 64 ~04 08 ~0c 6c cc"
_RIGHT_BOWL = "04 64 ~c4 c8 ~cc 6c 0c"
_STROKES = {
    "A": "0c 06 50 70 c6 cc, 08 c8",
    "B": "00 0c, 00 70 ~c0 c3 ~c6 66 06, 66 ~c6 c9 ~cc 7c 0c",
    "C": "c1 ~a0 60 ~00 05 07 ~0c 6c ~ac cb",
    "D": "00 0c, 00 50 ~c0 c5 c7 ~cc 5c 0c",
    "E": "c0 00 0c cc, 06 96",
    "F": "c0 00 0c, 06 96",
    "G": "b1 ~a0 60 ~00 05 07 ~0c 6c ~cc c8 c6 76",
    "H": "00 0c, c0 cc, 06 c6",
    "I": "00 c0, 60 6c, 0c cc",
    "J": "60 c0 c7 ~cc 6c ~0c 09",
    "K": "00 0c, c0 46 06, 46 cc",
    "L": "00 0c cc",
    "M": "0c 00 66 c0 cc",
    "N": "0c 00 cc c0",
    "O": _RING,
    "P": "0c 00 60 ~c0 c3 c4 ~c7 67 07",
    "Q": f"{_RING}, 78 cd",
    "R": "0c 00 60 ~c0 c3 c4 ~c7 67 07, 67 cc",
    "S": "c1 ~a0 60 ~00 03 ~06 66 ~c6 c9 ~cc 6c ~2c 0b",
    "T": "00 c0, 60 6c",
    "U": "00 07 ~0c 6c ~cc c7 c0",
    "V": "00 03 6c c3 c0",
    "W": "00 0c 66 cc c0",
    "X": "00 cc, c0 0c",
    "Y": "00 66 c0, 66 6c",
    "Z": "00 c0 0c cc",
    "a": "24 64 ~c4 c7 cc 5c ~0c 0a ~08 58 c8",
    "b": f"00 0c, {_RIGHT_BOWL}",
    "c": _LEFT_BOWL,
    "d": f"c0 cc, {_LEFT_BOWL}",
    "e": "08 c8 ~c4 64 ~04 08 ~0c 6c ac",
    "f": "c0 ~40 43 4c, 04 c4",
    "g": f"c4 cc ~cg 6g 2g, {_LEFT_BOWL}",
    "h": "00 0c, 04 64 ~c4 c8 cc",
    "i": "00 00, 05 0c",
    "j": "c0 c0, c5 cd ~cg 0g",
    "k": "00 0c, c4 48 08, 48 cc",
    "l": "00 09 ~0c cc",
    "m": "0c 04 84 ~c4 c8 cc, 64 6c",
    "n": "0c 04 64 ~c4 c8 cc",
    "o": _SMALL_RING,
    "p": f"04 0g, {_RIGHT_BOWL}",
    "q": f"c4 cg, {_LEFT_BOWL}",
    "r": "04 0c, 08 84 c4",
    "s": "c4 54 ~04 06 ~08 68 ~c8 ca ~cc 7c 0c",
    "t": "41 49 ~4c cc, 04 c4",
    "u": "04 08 ~0c 6c cc c4",
    "v": "04 06 6c c6 c4",
    "w": "04 09 3c 68 9c c9 c4",
    "x": "04 cc, c4 0c",
    "y": "04 08 ~0c 6c cc, c4 cc ~cg 6g 2g",
    "z": "04 c4 0c cc",
    "0": _RING,
    "1": "13 60 6c, 0c cc",
    "2": "02 ~10 60 ~c0 c3 ~c5 67 ~09 0c cc",
    "3": "01 ~20 60 ~c0 c3 ~c6 66 46, 66 ~c6 c9 ~cc 6c ~2c 0b",
    "4": "9c 90 80 08 09 c9",
    "5": "c0 00 05 65 ~c5 c8 c9 ~cc 6c ~2c 0b",
    "6": "a0 70 ~00 06 08 ~0c 6c ~cc c9 c8 ~c5 65 05",
    "7": "00 c0 c2 4c",
    "8": "66 ~06 03 ~00 60 ~c0 c3 ~c6 66 ~06 09 ~0c 6c ~cc c9 ~c6 66",
    "9": "2c 5c ~cc c6 c4 ~c0 60 ~00 03 04 ~07 67 c7",
    "*": "60 6c, 03 c9, c3 09",
    "-": "07 c7",
    "_": "0c cc",
    ".": "0c 0c",
    ":": "03 03, 09 09",
    "!": "00 07, 0c 0c",
    " ": "",
    # A letter is lower under its accent.
    "Ñ": "0c 04 cc c4, 20 a0",
    "Ä": "0c 07 34 94 c7 cc, 09 c9, 00 20, a0 c0",
    "Ö": "64 ~04 08 ~0c 6c ~cc c8 ~c4 64, 00 20, a0 c0",
    "Ü": "04 08 ~0c 6c ~cc c8 c4, 00 20, a0 c0",
    "Б": "b0 00 0c 7c ~cc c9 c8 ~c5 65 05",
    "Г": "c0 00 0c",
    "Д": "0c 09 c9 cc, 29 40 a0 a9",
    "Ж": "60 6c, 00 02 46 86 c2 c0, 0c 0a 46, 86 ca cc",
    "З": "01 20 90 c2 c4 86 46, 86 c8 ca 9c 2c 0b",
    "И": "00 0c c0 cc",
    "Й": "04 0c c4 cc, 40 80",
    "Л": "0c ~3c 37 30 c0 cc",
    "П": "0c 00 c0 cc",
    "У": "00 02 ~07 67 c7, c0 c8 ~cc 6c 2c",
    "Ф": "60 6c, 62 ~02 05 ~08 68 ~c8 c5 ~c2 62",
    "Ц": "00 09 c9 cc, 90 99",
    "Ч": "00 02 ~07 67 c7, c0 cc",
    "Ш": "00 0c cc c0, 60 6c",
    "Щ": "00 09 c9 cc, 50 59, a0 a9",
    "Ъ": "00 40 4c 8c ~cc c9 c8 ~c5 85 45",
    "Ы": "00 0c 3c ~7c 79 78 ~75 35 05, c0 cc",
    "Ь": "00 0c 7c ~cc c9 c8 ~c5 65 05",
    "Э": "00 50 ~c0 c5 c7 ~cc 5c 0c, 36 c6",
    "Ю": "00 0c, 06 46, 80 ~40 44 48 ~4c 8c ~cc c8 c4 ~c0 80",
    "Я": "cc c0 60 ~00 03 04 ~07 67 c7, 67 0c",
}
# These Cyrillic letters look like Latin ones.
LOOK_ALIKES = dict(zip("АВЕКМНОРСТХ", "ABEKMHOPCTX", strict=True))
_STROKES |= {letter: _STROKES[latin] for letter, latin in LOOK_ALIKES.items()}
# How wide a character is, where an ordinary one is 1. With 0, it is as wide as the pen.
_WIDTHS = {
    **dict.fromkeys("i.:!", 0.0),
    **dict.fromkeys("jl ", 0.3),
    **dict.fromkeys("Ifrt-", 0.6),
    **dict.fromkeys("MWmwДЖМФШЩЫЮ", 1.25),
}


def can_draw(text: str) -> bool:
    return all(char in _STROKES for char in text)


def pen_width(height: int) -> int:
    """Return the thickness of the strokes in letters of this height."""
    return max(1, (height + 3) // 6)


def heights(tallest: int) -> list[int]:
    """Return the heights at which capitals can be drawn, from `tallest` down."""
    # The pen travels an even number of dots, so that a letter such as E has a middle.
    candidates = range(tallest, _MIN_HEIGHT - 1, -1)
    return [height for height in candidates if (height - pen_width(height)) % 2 == 0]


def width_of_char(char: str, height: int, proportion: float) -> int:
    """Return a character's width, where an ordinary one is `proportion` times its height."""
    pen = pen_width(height)
    factor = _WIDTHS.get(char, 0.85 if char.islower() else 1.0)
    travel = 2 * round(factor * (height * proportion - pen) / 2)
    if factor > 1:
        return pen + max(travel, 4 * pen)  # Any narrower, and M and W look like H.
    if factor == 0:
        return pen
    return pen + max(travel, 2 if char in _WIDTHS else 4)


@lru_cache(maxsize=512)
def glyph(char: str, width: int, height: int, pen: int) -> frozenset[Dot]:
    """Return the dots of a character. `height` is that of a capital, and a tail goes below it."""
    dots: set[Dot] = set()
    for stroke in _STROKES[char].split(","):
        for start, end in pairwise(_path(stroke, width - pen, height - pen)):
            dots.update(_dots_along(start, end, pen))
    return frozenset(dots)


def _path(stroke: str, width: int, height: int) -> list[_Point]:
    """Return the points that the pen passes through, with each curve as short straight lines."""
    points: list[_Point] = []
    corner = None
    for word in stroke.split():
        point = _nearest_dot(word[-2], width), _nearest_dot(word[-1], height)
        if word.startswith("~"):
            corner = point
        elif corner:
            points += _curve(points[-1], corner, point)
            corner = None
        else:
            points.append(point)
    return points


def _nearest_dot(digit: str, length: int) -> int:
    """Scale a coordinate to a whole dot, which keeps all straight strokes equally thick.

    A tie goes toward the middle, so that a symmetrical letter stays so.
    """
    position = int(digit, 17) * length / _GRID
    return math.floor(position + 0.5) if position < length / 2 else math.ceil(position - 0.5)


def _curve(start: _Point, corner: _Point, end: _Point) -> list[_Point]:
    """Return points on a quadratic Bézier curve, after its start."""
    shares = (step / _CURVE_STEPS for step in range(1, _CURVE_STEPS + 1))
    return [
        _between(_between(start, corner, share), _between(corner, end, share), share)
        for share in shares
    ]


def _between(start: _Point, end: _Point, share: float) -> _Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _dots_along(start: _Point, end: _Point, pen: int) -> Iterator[Dot]:
    """Yield the dots that a round pen covers on a straight line. The points are its top left."""
    (x0, y0), (x1, y1) = start, end
    squared_length = (x1 - x0) ** 2 + (y1 - y0) ** 2
    xs = range(math.floor(min(x0, x1)), math.ceil(max(x0, x1)) + pen)
    ys = range(math.floor(min(y0, y1)), math.ceil(max(y0, y1)) + pen)
    for dot in product(xs, ys):
        x, y = dot[0] - (pen - 1) / 2, dot[1] - (pen - 1) / 2
        share = ((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / (squared_length or 1)
        nearest = _between(start, end, min(1.0, max(0.0, share)))
        if math.dist((x, y), nearest) <= pen / 2 + _ROUNDING_ERROR:
            yield dot
