"""A short text that carries a round's board and rules. See docs/file-formats.md."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from math import isqrt
from string import ascii_lowercase

from ....protocol.boggle.board import HOLE, WILDCARD, Board
from ...errors import InputError
from ...setting_values import MAX_SECONDS
from ..rules import RULES, SHORTEST_RANGE, Rules

VERSION = 1

# Douglas Crockford's base 32, which reads its look-alikes as the digits they resemble.
_SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011", "-\u2010\u2011\u2013\u2014")
_BASE, _GROUP = len(_SYMBOLS), 5
_TILES = (*ascii_lowercase, "qu", WILDCARD, HOLE)
_PAIR = len(_TILES)  # Two letters follow, which are one tile.
# Flags that share a symbol with the rules' number.
_HAS_WIDTH, _HAS_CHANGES = 8, 16


def write_code(board: Board, rules: Rules) -> str:
    header, digits = list(RULES).index(rules.name), list[int]()
    if board.height != board.width:
        header |= _HAS_WIDTH
        digits += _digits(board.width, 2)
    if rules != RULES[rules.name]:
        header |= _HAS_CHANGES
        tenths = max(1, round(10 * rules.seconds)) if rules.seconds else 0
        digits += [rules.shortest, *_digits(tenths, 4)]
    for tile in (tile for row in board.rows for tile in row):
        digits += [_TILES.index(tile)] if tile in _TILES else [_PAIR, *map(_TILES.index, tile)]
    digits = [VERSION, header, *digits]
    text = "".join(_SYMBOLS[digit] for digit in [*digits, _check([*digits, 0])])
    return "-".join(text[start : start + _GROUP] for start in range(0, len(text), _GROUP))


def read_code(text: str) -> tuple[Board, Rules]:
    symbols = "".join(text.upper().split()).translate(_LOOK_ALIKES)
    digits = [_SYMBOLS.find(symbol) for symbol in symbols]
    mistyped = InputError(f"'{text[:40]}' is not a round code; check it for a typing mistake")
    if len(digits) < 4 or -1 in digits or _check(digits):
        raise mistyped
    if digits[0] != VERSION:
        raise InputError("that round code is mistyped, or else is from a newer netboggle")
    try:
        return _decode(iter(digits[1:-1]))
    except (IndexError, ValueError):
        raise mistyped from None


def _decode(digits: Iterator[int]) -> tuple[Board, Rules]:
    header = _number(digits, 1)
    rules = list(RULES.values())[header % _HAS_WIDTH]
    width = _number(digits, 2) if header & _HAS_WIDTH else None
    if header & _HAS_CHANGES:
        shortest, seconds = _number(digits, 1), _number(digits, 4) / 10
        if not SHORTEST_RANGE[0] <= shortest <= SHORTEST_RANGE[1] or seconds > MAX_SECONDS:
            raise ValueError("no round has such rules")
        rules = replace(rules, shortest=shortest, seconds=seconds or None)
    tiles = [
        "".join(ascii_lowercase[_number(digits, 1)] for _ in range(2))
        if digit == _PAIR
        else _TILES[digit]
        for digit in digits
    ]
    width = isqrt(len(tiles)) if width is None else width
    board = Board(tiles[start : start + width] for start in range(0, len(tiles), width))
    return board, rules


def _digits(number: int, count: int) -> list[int]:
    return [number // _BASE**place % _BASE for place in reversed(range(count))]


def _number(digits: Iterator[int], count: int) -> int:
    places = zip(reversed(range(count)), islice(digits, count), strict=True)
    return int(sum(digit * _BASE**place for place, digit in places))


def _check(digits: Iterable[int]) -> int:
    """The digits as a polynomial over GF(32). One wrong digit, or two swapped, changes it."""
    value = 0
    for digit in digits:
        value = (value << 1 ^ (0b100101 if value & 16 else 0)) ^ digit
    return value
