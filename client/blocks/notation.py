"""Reads and writes moves as a person types them."""

import re

from ...protocol.blocks.puzzle import WAYS, Puzzle
from ...protocol.framing import Message
from ..errors import UsageError
from .view import RaceView

HOW_TO_MOVE = "Type a block and a way, such as A down, or A ddr for several steps."

_WAYS_BY_INITIAL = {way[0]: way for way in WAYS}
_WAY = "|".join(WAYS)
_DISTANCE = rf"([0-9]{{1,2}}) ({_WAY})"
# "a down", or "a ddr".
_STEPS = re.compile(rf"(?P<block>[a-z]) ?(?:(?P<way>{_WAY})|(?P<initials>[udlr]{{1,100}}))")
# "move a 2 down and 1 right", as a hint says it.
_DISTANCES = re.compile(rf"(?:move )?(?P<block>[a-z]) {_DISTANCE}(?: and {_DISTANCE})?")
# "0 1 2 1", as `boggle blocks solve` prints it: a row and column before, and the same after.
_SOLVER_LINE = re.compile(r"[\s,]+".join(["([0-9]{1,3})"] * 4))


def read_moves(current: RaceView, line: str) -> list[Message]:
    """Return the `slide` messages for a typed line. Raise UsageError if it cannot be read."""
    if numbers := _SOLVER_LINE.fullmatch(line.strip()):
        return [_read_solver_move(current, numbers)]
    slides = []
    for text in line.strip(" ,\n").split(","):
        slides += _read_move(current, text)
    return slides


def write_moves(puzzle: Puzzle, shifts: list[list[int]]) -> list[str]:
    """Return a solution as moves that could be typed, such as "A dr"."""
    places = [block.place for block in puzzle.blocks]
    moves: list[str] = []
    last_number = None
    for number, row, column in shifts:
        old_row, old_column = places[number]
        initials = _initials(row - old_row, column - old_column)
        if number == last_number:
            moves[-1] += initials
        else:
            moves.append(f"{puzzle.letter(number)} {initials}")
        places[number] = (row, column)
        last_number = number
    return moves


def _initials(rows_down: int, columns_right: int) -> str:
    vertical = "d" if rows_down > 0 else "u"
    horizontal = "r" if columns_right > 0 else "l"
    return vertical * abs(rows_down) + horizontal * abs(columns_right)


def _read_solver_move(current: RaceView, numbers: re.Match[str]) -> Message:
    row, column, to_row, to_column = map(int, numbers.groups())
    places = [block.place for block in current.blocks]
    if (row, column) not in places:
        raise UsageError(f"No block has its top-left cell at {row} {column}, counting from 0.")
    return {"type": "slide", "block": places.index((row, column)), "to": [to_row, to_column]}


def _read_move(current: RaceView, text: str) -> list[Message]:
    text = " ".join(text.lower().split())
    if match := _STEPS.fullmatch(text):
        number = _block_number(current, match["block"])
        if match["way"]:
            ways = [match["way"]]
        else:
            ways = [_WAYS_BY_INITIAL[initial] for initial in match["initials"]]
        return [{"type": "slide", "block": number, "way": way} for way in ways]

    if match := _DISTANCES.fullmatch(text):
        number = _block_number(current, match["block"])
        row, column = current.blocks[number].place
        for distance, way in re.findall(_DISTANCE, text):
            down, right = WAYS[way]
            row += int(distance) * down
            column += int(distance) * right
        return [{"type": "slide", "block": number, "to": [row, column]}]

    raise UsageError(HOW_TO_MOVE)


def _block_number(current: RaceView, letter: str) -> int:
    number = current.number_of(letter)
    if number is None:
        raise UsageError(f"There is no block {letter.upper()}.")
    return number
