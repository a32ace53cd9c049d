"""Writes and reads round codes, which carry a board and its rules. See docs/file-formats.md."""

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

# This is Douglas Crockford's base 32. It reads O, I and L as the digits that they resemble.
_SYMBOLS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_BASE = len(_SYMBOLS)
_DASHES = "-\u2010\u2011\u2013\u2014"
_CORRECTIONS = str.maketrans("OIL", "011", _DASHES)
_GROUP_LENGTH = 5
_SHORTEST_CODE = 4  # The version, the header, one tile and the check digit.
_LONGEST_QUOTED = 40

# The header digit is the index of the rule set plus these flags.
_HAS_WIDTH = 8
_HAS_CHANGES = 16
_WIDTH_DIGITS = 2
_TIME_DIGITS = 4  # The time is in tenths of a second.

_TILES = (*ascii_lowercase, "qu", WILDCARD, HOLE)
_TWO_LETTER_TILE = len(_TILES)  # The two digits after this one are the tile's letters.

_CHECK_MODULUS = 0b100101  # x^5 + x^2 + 1


def write_code(board: Board, rules: Rules) -> str:
    header = list(RULES).index(rules.name)
    body: list[int] = []
    if board.height != board.width:
        header |= _HAS_WIDTH
        body += _to_digits(board.width, _WIDTH_DIGITS)
    if rules != RULES[rules.name]:
        header |= _HAS_CHANGES
        tenths = max(1, round(10 * rules.seconds)) if rules.seconds else 0
        body += [rules.shortest, *_to_digits(tenths, _TIME_DIGITS)]
    for row in board.rows:
        for tile in row:
            body += _tile_digits(tile)
    digits = [VERSION, header, *body]
    # This last digit makes the checksum of the complete code zero.
    digits.append(_checksum([*digits, 0]))
    text = "".join(_SYMBOLS[digit] for digit in digits)
    groups = [text[start : start + _GROUP_LENGTH] for start in range(0, len(text), _GROUP_LENGTH)]
    return "-".join(groups)


def read_code(text: str) -> tuple[Board, Rules]:
    """Return the board and rules of a code. Raise InputError if it is mistyped or too new."""
    symbols = "".join(text.upper().split()).translate(_CORRECTIONS)
    digits = [_SYMBOLS.find(symbol) for symbol in symbols]
    mistyped = InputError(
        f"'{text[:_LONGEST_QUOTED]}' is not a round code; check it for a typing mistake"
    )
    if len(digits) < _SHORTEST_CODE or -1 in digits or _checksum(digits) != 0:
        raise mistyped
    if digits[0] != VERSION:
        raise InputError("that round code is mistyped, or else is from a newer netboggle")
    try:
        return _decode(iter(digits[1:-1]))
    except (IndexError, ValueError):
        raise mistyped from None


def _decode(digits: Iterator[int]) -> tuple[Board, Rules]:
    """Decode the digits between the version and the check digit.

    Raise IndexError or ValueError if they describe no round.
    """
    header = _read_number(digits, 1)
    rules = list(RULES.values())[header & ~(_HAS_WIDTH | _HAS_CHANGES)]
    width = _read_number(digits, _WIDTH_DIGITS) if header & _HAS_WIDTH else None
    if header & _HAS_CHANGES:
        shortest = _read_number(digits, 1)
        seconds = _read_number(digits, _TIME_DIGITS) / 10
        if not SHORTEST_RANGE[0] <= shortest <= SHORTEST_RANGE[1] or seconds > MAX_SECONDS:
            raise ValueError("no round has such rules")
        rules = replace(rules, shortest=shortest, seconds=seconds or None)
    tiles = _read_tiles(digits)
    if width is None:
        width = isqrt(len(tiles))
    board = Board(tiles[start : start + width] for start in range(0, len(tiles), width))
    return board, rules


def _tile_digits(tile: str) -> list[int]:
    if tile in _TILES:
        return [_TILES.index(tile)]
    return [_TWO_LETTER_TILE, *map(_TILES.index, tile)]


def _read_tiles(digits: Iterator[int]) -> list[str]:
    tiles = []
    for digit in digits:
        if digit == _TWO_LETTER_TILE:
            first = ascii_lowercase[_read_number(digits, 1)]
            second = ascii_lowercase[_read_number(digits, 1)]
            tiles.append(first + second)
        else:
            tiles.append(_TILES[digit])
    return tiles


def _to_digits(number: int, count: int) -> list[int]:
    """Return `number` as `count` digits, the most significant first."""
    return [number // _BASE**power % _BASE for power in reversed(range(count))]


def _read_number(digits: Iterator[int], count: int) -> int:
    """Read a number of `count` digits. Raise ValueError if fewer are left."""
    taken = list(islice(digits, count))
    if len(taken) < count:
        raise ValueError("the code ends too soon")
    number = 0
    for digit in taken:
        number = number * _BASE + digit
    return number


def _checksum(digits: Iterable[int]) -> int:
    """Evaluate the digits as a polynomial over GF(32).

    One wrong digit, or two that are swapped, changes the result.
    """
    value = 0
    for digit in digits:
        value <<= 1
        if value >= _BASE:
            value ^= _CHECK_MODULUS
        value ^= digit
    return value
