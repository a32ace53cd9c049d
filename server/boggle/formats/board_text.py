"""Reads a board from text, as people and spreadsheets write it. See docs/file-formats.md."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from math import isqrt

from ....protocol.boggle.board import MAX_SIDE, Board
from ....protocol.text import counted
from ...errors import InputError
from ...language import Language, english
from .notation import LONGEST_TILE, Notation, notation_of

# The largest board, drawn as a table under a long title, is within both of these limits.
_MAX_CHARACTERS = 200_000
_MAX_LINES = 2 * MAX_SIDE  # Blank lines, comments and borders are not counted.
_LONGEST_QUOTED = 20
_EMPTY_CELL = "has an empty cell; write . for a hole"

_DELIMITER = re.compile(r"[\t,;|]")
# The look-behind keeps a long run of spaces from being searched again from each of them.
_CELL_BOUNDARY = re.compile(r"(?:(?<![ \t])[ \t]+)?[,;|][ \t]*|\t")
_QUOTATION_MARK = re.compile("[\"'\u2018\u2019\u201c\u201d]")
_HEADER = re.compile(r"([0-9]{1,6}) ([0-9]{1,6})")  # The height and the width.
_SIDE = re.compile(r"[0-9]{1,2}")  # The side of a square. A longer number is a title.
# This matches blank lines, empty spreadsheet rows, and the borders of a drawn table.
_IGNORED_LINE = re.compile(r"[\s,;|]*|(?=.*[+=:-]{2})[\s,;|+=:-]*")


@dataclass(frozen=True)
class _Line:
    """A line of the text, or the part of one between slashes."""

    label: str  # What an error message calls it, such as "line 3".
    text: str
    notation: Notation

    @cached_property
    def tokens(self) -> list[str]:
        return _DELIMITER.sub(" ", self.text).split()

    @property
    def width(self) -> int:
        """Return roughly how many tiles the line holds."""
        tokens = self.tokens
        return len(tokens[0]) if len(tokens) == 1 else len(tokens)

    @cached_property
    def letter_case(self) -> tuple[bool, bool]:
        return _letter_case("".join(self.tokens), self.notation)

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.label} {cause}")


def read_board(text: str, *, qu: bool = False, language: Language | None = None) -> Board:
    """Return the board that `text` describes. Raise InputError if it is wrong or ambiguous.

    With `qu`, every Q is read as the Qu tile. The board is in English unless `language` says.
    """
    if len(text) > _MAX_CHARACTERS:
        raise _too_large(f"it has over {_MAX_CHARACTERS:,} characters")
    language = language or english()
    lines = _meaningful_lines(text, notation_of(language))
    if len(lines) > _MAX_LINES:
        raise _too_large(f"it has over {_MAX_LINES} lines")
    while len(lines) > 1 and _is_title(lines[0], _typical_line(lines[1:])):
        del lines[0]
    header = _HEADER.fullmatch(" ".join(lines[0].tokens)) if lines else None
    side = _SIDE.fullmatch(" ".join(lines[0].tokens)) if len(lines) > 1 else None
    if header or side:
        del lines[0]
    rows = [row for line in lines for row in _split_rows(line)]
    if not rows:
        raise InputError("the board has no tiles")

    if header:
        grid = _grid_for_header(rows, height=int(header[1]), width=int(header[2]))
    elif side:
        grid = _grid_for_header(rows, height=int(side[0]), width=int(side[0]))
    elif len(rows) == 1 and "/" not in lines[0].text:
        grid = _wrap_into_square(rows[0])
    else:
        grid = _grid_from_rows(rows)
    if max(len(grid), len(grid[0])) > MAX_SIDE:
        raise InputError(f"{len(grid)}x{len(grid[0])} is too large; the limit is {MAX_SIDE} a side")
    if (qu and language.alphabet.can_spell("qu")) or (header and "qu" in language.two_letter_tiles):
        grid = [["qu" if tile in ("q", "Q") else tile for tile in row] for row in grid]
    return Board(grid, language.alphabet)


def is_blank(text: str) -> bool:
    """Return whether `text` holds nothing but space, comments and table borders."""
    return not _meaningful_lines(text, notation_of(english()))


def check_rows(texts: list[str], language: Language | None = None) -> None:
    """Raise InputError unless the rows typed so far could be the first rows of a board."""
    notation = notation_of(language or english())
    lines = [
        _Line(f"row {n}", notation.plain(text), notation) for n, text in enumerate(texts, start=1)
    ]
    _grid_from_rows([row for line in lines for row in _split_rows(line)])


def _too_large(cause: str) -> InputError:
    return InputError(f"{cause}; a board is at most {MAX_SIDE}x{MAX_SIDE} tiles")


def _meaningful_lines(text: str, notation: Notation) -> list[_Line]:
    """Return the lines that are not blank, without their comments and quotation marks."""
    raw_lines = notation.plain(text).splitlines()
    lines = []
    for number, line in enumerate(raw_lines, start=1):
        content = _QUOTATION_MARK.sub("", line.partition("#")[0])
        if not _IGNORED_LINE.fullmatch(content):
            label = f"line {number}" if len(raw_lines) > 1 else "it"
            lines.append(_Line(label, content, notation))
    return lines


def _typical_line(lines: list[_Line]) -> _Line:
    """Return a line of the commonest width, so that one odd line cannot turn rows into titles."""
    lines = lines[-MAX_SIDE:]
    widths = Counter(line.width for line in lines)
    return max(reversed(lines), key=lambda line: widths[line.width])


def _is_title(line: _Line, row: _Line) -> bool:
    """Return whether `line` is clearly not a row, even a mistyped one, of a board with `row`."""
    tokens, row_tokens, notation = line.tokens, row.tokens, line.notation
    if _are_tile_sized(tokens) or _HEADER.fullmatch(" ".join(tokens)):
        return False
    text, width = "".join(tokens), row.width
    same_case = line.letter_case == row.letter_case
    if same_case and list(map(len, tokens)) == list(map(len, row_tokens)):
        return False
    first_case = _letter_case(tokens[0], notation)
    starts_like_a_row = len(tokens[0]) == width and first_case == row.letter_case
    if starts_like_a_row and len(row_tokens) == 1 and _are_tile_sized(tokens[1:]):
        return False  # "FROO 1" is a row with a stray character, but "GAME NIGHT" is a title.
    if notation.is_prose(line.text):
        return True
    if len(tokens) > 1:
        # "FRO O" is a row with a stray space, and "F R OOY I" is one that lacks a space.
        mostly_single_letters = sum(len(token) == 1 for token in tokens) > len(tokens) / 2
        width_tolerance = 1 if same_case else 0
        return not mostly_single_letters and abs(len(text) - width) > width_tolerance
    if width in (len(text), len(notation.joined_tiles(text)), len(notation.printed_tiles(text))):
        return False
    return not same_case or (len(row_tokens) > 1 and len(text) > width)


def _are_tile_sized(tokens: list[str]) -> bool:
    return all(len(token) <= LONGEST_TILE for token in tokens)


def _letter_case(text: str, notation: Notation) -> tuple[bool, bool]:
    """Return whether the tiles' first letters are all upper case, and whether all lower case."""
    initials = "".join(tile[0] for tile in notation.printed_tiles(text))
    return initials == initials.upper(), initials == initials.lower()


def _split_rows(line: _Line) -> list[_Line]:
    """Return the rows that are written on one line."""
    if "/" in line.text:
        parts = line.text.rstrip(" \t,;").removesuffix("/").split("/")
    elif len(line.tokens) > 1 and min(map(len, line.tokens)) > LONGEST_TILE:
        parts = line.tokens  # These are too long to be tiles: "FROO YIES LDNT AERE" is four rows.
    else:
        return [line]
    if len(parts) > _MAX_LINES:
        raise _too_large(f"{line.label} has over {_MAX_LINES} rows")
    if len(parts) == 1:
        return [_Line(line.label, parts[0], line.notation)]
    where = f" of {line.label}" if line.label.startswith("line") else ""
    return [_Line(f"row {n}{where}", part, line.notation) for n, part in enumerate(parts, start=1)]


def _readings(row: _Line) -> dict[int, list[str]]:
    """Return the row's tiles for each width that it could have, the most literal reading first."""
    tokens, notation = row.tokens, row.notation
    if not tokens:
        raise row.error("is empty")
    if fault := notation.fault_in("".join(tokens)):
        raise row.error(f"has {fault}")
    if len(tokens) > 1:
        for token in dict.fromkeys(tokens):
            if not notation.is_tile(token):
                quoted = token[:_LONGEST_QUOTED]
                raise row.error(f'has "{quoted}", but a tile is one or two letters, * or .')
        return {len(tokens): tokens}
    literal = notation.printed_tiles(tokens[0])
    if len(literal) < len(tokens[0]):
        return {len(literal): literal}
    joined = notation.joined_tiles(tokens[0])
    return {len(literal): literal, len(joined): joined}


def _wrap_into_square(line: _Line) -> list[list[str]]:
    readings = _readings(line)
    for count, tiles in readings.items():
        if isqrt(count) ** 2 == count:
            return _wrap(line, tiles, width=isqrt(count))
    raise line.error(
        f"has {max(readings)} tiles, which make no square; check them, or end each row with /"
    )


def _grid_for_header(rows: list[_Line], height: int, width: int) -> list[list[str]]:
    if len(rows) == 1:
        tiles = _readings(rows[0]).get(height * width)
        if tiles:
            return _wrap(rows[0], tiles, width)
    grid = _grid_from_rows(rows, width)
    if len(grid) != height:
        raise InputError(f"the header says {counted(height, 'row')}, but there are {len(grid)}")
    return grid


def _wrap(line: _Line, tiles: list[str], width: int) -> list[list[str]]:
    """Cut the tiles of a single line into rows of `width`."""
    # An empty cell may separate two rows. Anywhere else it is a missing tile.
    if any(tiles_before % width for tiles_before in _empty_cells(line)):
        raise line.error(_EMPTY_CELL)
    return [tiles[start : start + width] for start in range(0, len(tiles), width)]


def _grid_from_rows(rows: list[_Line], width: int | None = None) -> list[list[str]]:
    """Return the tiles of each row, all read at one width. A header may supply that `width`."""
    readings = [_readings(row) for row in rows]
    if width is None:
        # Take the width that most rows can have. Ties go to the literal reading of the first row.
        width_counts = Counter(option for widths in readings for option in widths)
        [(width, _)] = width_counts.most_common(1)
        example = next(row for row, widths in zip(rows, readings, strict=True) if width in widths)
        expected = f"{example.label} has {width}"
    else:
        expected = f"the header says {width}"
    margin = _empty_cells(rows[-1])
    for row, widths in zip(rows, readings, strict=True):
        if _empty_cells(row) != margin:
            emptier = max(row, rows[-1], key=lambda line: len(_empty_cells(line)))
            raise emptier.error(_EMPTY_CELL)
        if width not in widths:
            hint = "; if it is a title, put # before it" if row.label == "line 1" else ""
            raise row.error(f"has {counted(max(widths), 'tile')}, but {expected}{hint}")
    return [widths[width] for widths in readings]


def _empty_cells(line: _Line) -> list[int]:
    """Return the number of tiles before each empty cell, except for those at the line's end."""
    positions = []
    tile_count = 0
    for cell in _CELL_BOUNDARY.split(line.text):
        if not cell.strip():
            positions.append(tile_count)
        tile_count += len(cell.split())
    return [position for position in positions if position < tile_count]
