"""Reads a board from text, as people and spreadsheets write it. See docs/file-formats.md."""

import re
from collections import Counter
from dataclasses import dataclass
from math import isqrt

from ....protocol.boggle.board import MAX_SIDE, Board
from ....protocol.text import counted, strip_accents
from ...errors import InputError

_TILE = re.compile(r"[A-Za-z]{1,2}|[*.]")
_STRAY = re.compile(r"[^A-Za-z*.]")
_PRINTED_TILE = re.compile(r"Qu|An|Er|He|In|Th|.")
_QU_JOINED = re.compile(r"qu|.", re.IGNORECASE)
_DELIMITER = re.compile(r"[\t,;|]")
_HEADER = re.compile(r"([0-9]{1,6}) ([0-9]{1,6})")
_PROSE = re.compile(r"[A-Z][a-z]{2,} +\S|[A-Za-z]{3} +[0-9]")  # "Best board", "DAY 1"
# Blank lines, empty spreadsheet rows, and the rules of a drawn table.
_NOTHING = re.compile(r"[\s,;|]*|[\s,;|+=:-]*[+=:-]{2}[\s,;|+=:-]*")


@dataclass(frozen=True)
class _Line:
    """A line of the text, or the part of one between slashes."""

    place: str
    text: str

    @property
    def tokens(self) -> list[str]:
        return _DELIMITER.sub(" ", self.text).split()

    @property
    def width(self) -> int:
        """Roughly how many tiles it holds."""
        return len(self.tokens) if len(self.tokens) > 1 else len("".join(self.tokens))

    def refuse(self, cause: str) -> InputError:
        return InputError(f"{self.place} {cause}")


def read_board(text: str, *, qu: bool = False) -> Board:
    """With `qu`, every Q is the Qu tile. Raises InputError rather than guess."""
    lines = _meaningful_lines(text)
    while len(lines) > 1 and _is_title(lines[0], _typical(lines[1:])):
        del lines[0]
    header = _HEADER.fullmatch(" ".join(lines[0].tokens)) if lines else None
    if header:
        del lines[0]
    rows = [row for line in lines for row in _split_rows(line)]
    if not rows:
        raise InputError("the board has no tiles")

    if header:
        grid = _fit_to_header(rows, height=int(header[1]), width=int(header[2]))
    elif len(rows) == 1 and "/" not in lines[0].text:
        grid = _fold_into_square(rows[0])
    else:
        grid = _line_up(rows)
    if max(len(grid), len(grid[0])) > MAX_SIDE:
        raise InputError(f"{len(grid)}x{len(grid[0])} is too large; the limit is {MAX_SIDE} a side")
    if qu or header:
        grid = [["qu" if tile in ("q", "Q") else tile for tile in row] for row in grid]
    return Board(grid)


def is_blank(text: str) -> bool:
    return not _meaningful_lines(text)


def check_rows(texts: list[str]) -> None:
    """Raise InputError unless these, as typed so far, could be the first rows of a board."""
    lines = [_Line(f"row {n}", strip_accents(text)) for n, text in enumerate(texts, start=1)]
    _line_up([row for line in lines for row in _split_rows(line)])


def _meaningful_lines(text: str) -> list[_Line]:
    lines, written = [], strip_accents(text).splitlines()
    for number, line in enumerate(written, start=1):
        content = re.sub("[\"'\u2018\u2019\u201c\u201d]", "", line.partition("#")[0])
        if not _NOTHING.fullmatch(content):
            lines.append(_Line(f"line {number}" if len(written) > 1 else "it", content))
    return lines


def _typical(lines: list[_Line]) -> _Line:
    """A line of the commonest width, so that one odd line cannot turn the rows into titles."""
    lines = lines[-MAX_SIDE:]
    widths = Counter(line.width for line in lines)
    return max(reversed(lines), key=lambda line: widths[line.width])


def _is_title(line: _Line, row: _Line) -> bool:
    """Whether `line` is plainly no row, not even a mistyped one, of a board that has `row`."""
    tokens, row_tokens = line.tokens, row.tokens
    if all(len(token) <= 2 for token in tokens) or _HEADER.fullmatch(" ".join(tokens)):
        return False
    text, row_text, width = "".join(tokens), "".join(row_tokens), row.width
    same_case = _letter_case(text) == _letter_case(row_text)
    if same_case and list(map(len, tokens)) == list(map(len, row_tokens)):
        return False
    like_a_row = len(tokens[0]) == width and _letter_case(tokens[0]) == _letter_case(row_text)
    if like_a_row and len(row_tokens) == 1 and all(len(token) <= 2 for token in tokens[1:]):
        return False  # "FROO 1" is a row with something astray, but "GAME NIGHT" is words.
    if _PROSE.search(line.text):
        return True
    if len(tokens) > 1:
        # "FRO O" is a row with a stray space, and "F R OOY I" one that lacks a space.
        mostly_tiles = sum(len(token) == 1 for token in tokens) > len(tokens) / 2
        return not mostly_tiles and abs(len(text) - width) > same_case
    if width in (len(text), len(text) - text.lower().count("qu"), len(_printed_tiles(text))):
        return False
    return not same_case or (len(row_tokens) > 1 and len(text) > width)


def _letter_case(run: str) -> tuple[bool, bool]:
    initials = "".join(tile[0] for tile in _printed_tiles(run))
    return initials == initials.upper(), initials == initials.lower()


def _split_rows(line: _Line) -> list[_Line]:
    if "/" in line.text:
        parts = line.text.rstrip(" \t,;").removesuffix("/").split("/")
    elif len(line.tokens) > 1 and min(map(len, line.tokens)) > 2:
        parts = line.tokens  # Too long to be tiles, so "FROO YIES LDNT AERE" is four rows.
    else:
        return [line]
    if len(parts) == 1:
        return [_Line(line.place, parts[0])]
    where = f" of {line.place}" if line.place.startswith("line") else ""
    return [_Line(f"row {n}{where}", part) for n, part in enumerate(parts, start=1)]


def _readings(row: _Line) -> dict[int, list[str]]:
    """The row's tiles for each width that it could have, the plain reading first."""
    tokens = row.tokens
    if not tokens:
        raise row.refuse("is empty")
    if stray := _STRAY.search("".join(tokens)):
        raise row.refuse(f"has {stray[0]!r}, but a tile is a letter from A to Z, * or .")
    if len(tokens) > 1:
        for token in tokens:
            if not _TILE.fullmatch(token):
                raise row.refuse(f'has "{token[:20]}", but a tile is one or two letters, * or .')
        return {len(tokens): tokens}
    plain = _printed_tiles(tokens[0])
    if len(plain) < len(tokens[0]):
        return {len(plain): plain}
    joined = _QU_JOINED.findall(tokens[0])
    return {len(plain): plain, len(joined): joined}


def _printed_tiles(run: str) -> list[str]:
    """Each letter is a tile, except for Qu and its kind where they stand among capitals."""
    tiles = _PRINTED_TILE.findall(run)
    return list(run) if any(tile.islower() for tile in tiles) else tiles


def _fold_into_square(line: _Line) -> list[list[str]]:
    readings = _readings(line)
    for count, tiles in readings.items():
        if isqrt(count) ** 2 == count:
            return _fold(line, tiles, width=isqrt(count))
    raise line.refuse(
        f"has {max(readings)} tiles, which make no square; check them, or end each row with /"
    )


def _fit_to_header(rows: list[_Line], height: int, width: int) -> list[list[str]]:
    if len(rows) == 1 and (tiles := _readings(rows[0]).get(height * width)):
        return _fold(rows[0], tiles, width)
    grid = _line_up(rows, width)
    if len(grid) != height:
        raise InputError(f"the header says {counted(height, 'row')}, but there are {len(grid)}")
    return grid


def _fold(line: _Line, tiles: list[str], width: int) -> list[list[str]]:
    # One line may set its rows apart with a gap, but a gap anywhere else is a missing tile.
    if any(before % width for before in _gaps(line)):
        raise line.refuse("has an empty cell; write . for a hole")
    return [tiles[start : start + width] for start in range(0, len(tiles), width)]


def _line_up(rows: list[_Line], width: int | None = None) -> list[list[str]]:
    readings = [_readings(row) for row in rows]
    standard = f"the header says {width}"
    if width is None:
        # The width that most rows can have. Ties go to the plain reading of the first row.
        [(width, _)] = Counter(w for widths in readings for w in widths).most_common(1)
        model = next(row for row, widths in zip(rows, readings, strict=True) if width in widths)
        standard = f"{model.place} has {width}"
    for row, widths in zip(rows, readings, strict=True):
        if _gaps(row) != _gaps(rows[-1]):
            gappy = max(row, rows[-1], key=lambda line: len(_gaps(line)))
            raise gappy.refuse("has an empty cell; write . for a hole")
        if width not in widths:
            hint = "; if it is a title, put # before it" if row.place == "line 1" else ""
            raise row.refuse(f"has {counted(max(widths), 'tile')}, but {standard}{hint}")
    return [widths[width] for widths in readings]


def _gaps(line: _Line) -> list[int]:
    """For each empty cell that has a tile somewhere after it, how many tiles come before it."""
    gaps, tiles = [], 0
    for cell in re.split(r"[ \t]*[,;|][ \t]*|\t", line.text):
        if not cell.strip():
            gaps.append(tiles)
        tiles += len(cell.split())
    return [before for before in gaps if before < tiles]
