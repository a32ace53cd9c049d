"""Writes and reads round codes, which carry a board and its rules. See docs/file-formats.md."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from math import isqrt
from string import ascii_lowercase
from zlib import crc32

from ....protocol.alphabet import A_TO_Z, Alphabet
from ....protocol.boggle.board import HOLE, WILDCARD, Board
from ...errors import InputError
from ...language import Language, shipped_codes, shipped_language
from ...setting_values import MAX_SECONDS
from ..rules import RULES, SHORTEST_RANGE, Rules

# An English round keeps the first version, which every release can read.
_ENGLISH_VERSION = 1
_LANGUAGE_VERSION = 2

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

# This digit says that a number which does not fit in one digit comes next.
_ESCAPE = _BASE - 1
_END_OF_LANGUAGE = _BASE - 2
_CHARACTER_DIGITS = 5  # They hold any code point.
_FINGERPRINT_DIGITS = 2

_ANY_PAIR = ""  # In a list of tiles, this stands for one whose two letters come next.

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
    body += _TileNumbers(board.alphabet).write(tile for row in board.rows for tile in row)
    if board.alphabet == A_TO_Z:
        digits = [_ENGLISH_VERSION, header, *body]
    else:
        digits = [_LANGUAGE_VERSION, *_language_digits(board.alphabet), header, *body]
    # This last digit makes the checksum of the complete code zero.
    digits.append(_checksum([*digits, 0]))
    text = "".join(_SYMBOLS[digit] for digit in digits)
    groups = [text[start : start + _GROUP_LENGTH] for start in range(0, len(text), _GROUP_LENGTH)]
    return "-".join(groups)


def read_code(text: str, languages: Iterable[Language] | None = None) -> tuple[Board, Rules]:
    """Return the board and rules of a code. Raise InputError if it is mistyped or too new.

    It must be in English or in one of `languages`, which by default are the shipped ones.
    """
    symbols = "".join(text.upper().split()).translate(_CORRECTIONS)
    digits = [_SYMBOLS.find(symbol) for symbol in symbols]
    mistyped = InputError(
        f"'{text[:_LONGEST_QUOTED]}' is not a round code; check it for a typing mistake"
    )
    if len(digits) < _SHORTEST_CODE or -1 in digits or _checksum(digits) != 0:
        raise mistyped
    if digits[0] not in (_ENGLISH_VERSION, _LANGUAGE_VERSION):
        raise InputError("that round code is mistyped, or else is from a newer netboggle")
    body = iter(digits[1:-1])
    try:
        alphabet = A_TO_Z if digits[0] == _ENGLISH_VERSION else _read_language(body, languages)
        return _decode(body, alphabet)
    except (IndexError, ValueError):
        raise mistyped from None


def _decode(digits: Iterator[int], alphabet: Alphabet) -> tuple[Board, Rules]:
    """Decode the digits from the header up to the check digit.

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
    tiles = _TileNumbers(alphabet).read(digits)
    if width is None:
        width = isqrt(len(tiles))
    rows = [tiles[start : start + width] for start in range(0, len(tiles), width)]
    return Board(rows, alphabet), rules


def _language_digits(alphabet: Alphabet) -> list[int]:
    digits = []
    for character in alphabet.code:
        if character in ascii_lowercase:
            digits.append(ascii_lowercase.index(character))
        else:
            digits += [_ESCAPE, *_to_digits(ord(character), _CHARACTER_DIGITS)]
    return [*digits, _END_OF_LANGUAGE, *_to_digits(_fingerprint(alphabet), _FINGERPRINT_DIGITS)]


def _read_language(digits: Iterator[int], languages: Iterable[Language] | None) -> Alphabet:
    """Return the alphabet that the digits name. Raise InputError if no language here has it."""
    code = ""
    while (digit := _read_number(digits, 1)) != _END_OF_LANGUAGE:
        if digit == _ESCAPE:
            code += chr(_read_number(digits, _CHARACTER_DIGITS))
        else:
            code += ascii_lowercase[digit]
    fingerprint = _read_number(digits, _FINGERPRINT_DIGITS)
    if not code or not code.isprintable():
        raise ValueError("no language has such a code")

    shipped = [shipped_language(code)] if code in shipped_codes() else []
    named = [each for each in (shipped if languages is None else languages) if each.code == code]
    for language in named:
        if _fingerprint(language.alphabet) == fingerprint:
            return language.alphabet
    if named:
        raise InputError(f"that round's {named[0].name} has other letters than the one here")
    if shipped:
        raise InputError(f"that round is in {shipped[0].name}, which is not available here")
    raise InputError(
        f"that round is in the language '{code[:_LONGEST_QUOTED]}'; "
        "start the game with --language and that language's file"
    )


def _fingerprint(alphabet: Alphabet) -> int:
    """Return a number that tells apart two people's files that use the same language code."""
    checksum = crc32("".join(sorted(alphabet.letters)).encode())
    return checksum % int(_BASE**_FINGERPRINT_DIGITS)


class _TileNumbers:
    """Numbers an alphabet's tiles. Most take one digit each, however many letters there are."""

    def __init__(self, alphabet: Alphabet) -> None:
        # The order is that of the code points, so that a file can change its own order.
        self._letters = sorted(alphabet.letters)
        own_pairs = ["qu"] if alphabet == A_TO_Z else []
        self._tiles = [*self._letters, *own_pairs, WILDCARD, HOLE, _ANY_PAIR]
        self._numbers = {tile: number for number, tile in enumerate(self._tiles)}
        self._digits_after_escape = 1
        while _ESCAPE + _BASE**self._digits_after_escape < len(self._tiles):
            self._digits_after_escape += 1

    def write(self, tiles: Iterable[str]) -> list[int]:
        digits = []
        for tile in tiles:
            for part in (tile,) if tile in self._numbers else (_ANY_PAIR, *tile):
                number = self._numbers[part]
                if number < _ESCAPE:
                    digits.append(number)
                else:
                    digits += [_ESCAPE, *_to_digits(number - _ESCAPE, self._digits_after_escape)]
        return digits

    def read(self, digits: Iterator[int]) -> list[str]:
        """Return the tiles. Raise IndexError or ValueError if the digits are not all tiles."""
        numbers = (
            digit if digit < _ESCAPE else _ESCAPE + _read_number(digits, self._digits_after_escape)
            for digit in digits
        )
        tiles = []
        for number in numbers:
            tile = self._tiles[number]
            if tile == _ANY_PAIR:
                first, second = islice(numbers, 2)
                tile = self._letters[first] + self._letters[second]
            tiles.append(tile)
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
