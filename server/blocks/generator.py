"""Makes puzzles like Klotski. Each starts partway along a shortest solution, so it is solvable."""

from dataclasses import replace
from random import Random

from ...protocol.blocks.puzzle import WAYS, Block, Puzzle
from .. import kernel
from . import shipped, solution
from .tray import Hop, Tray

_HEIGHT = 5
_WIDTH = 4
_GOAL = Block(row=3, column=1, height=2, width=2)
_EMPTY_CELLS = 2
_DOMINO_SHAPES = ((1, 2), (2, 1))
_DOMINO_COUNTS = (3, 4, 5, 5, 5)  # One of these is drawn, so five is the most likely.
# A search in Python takes seconds, so without the kernel a shipped puzzle is scrambled instead.
_RANDOM_PUZZLES_TRIED = 400 if kernel.AVAILABLE else 0
_SCRAMBLING_STEPS = 300


def make_puzzle(grade: str, random: Random) -> Puzzle:
    """Return a new puzzle whose shortest solution has as many moves as the grade asks for."""
    lengths = shipped.GRADES[grade]
    for _ in range(_RANDOM_PUZZLES_TRIED):
        if puzzle := shortened_to(lengths, random_puzzle(random), random):
            return puzzle
    while True:
        number = random.randrange(shipped.IN_EACH_GRADE) + 1
        scrambled = _scrambled(shipped.puzzle(f"{grade}-{number}"), random)
        if puzzle := shortened_to(lengths, scrambled, random):
            return puzzle


def random_puzzle(random: Random) -> Puzzle:
    """Return a tray that is filled at random. It may have no solution."""
    empty = {(row, column) for row in range(_HEIGHT) for column in range(_WIDTH)}
    dominoes = random.choices(_DOMINO_SHAPES, k=random.choice(_DOMINO_COUNTS))
    large_shapes = [_GOAL.shape, *dominoes]
    blocks = []
    while len(empty) > _EMPTY_CELLS:
        shape = large_shapes.pop(0) if large_shapes else (1, 1)
        candidates = (Block(*place, *shape) for place in sorted(empty))
        fitting = [block for block in candidates if empty.issuperset(block.cells())]
        if fitting:
            block = random.choice(fitting)
            blocks.append(block)
            empty.difference_update(block.cells())
    return Puzzle(_HEIGHT, _WIDTH, tuple(blocks), (_GOAL,))


def shortened_to(lengths: range, puzzle: Puzzle, random: Random) -> Puzzle | None:
    """Make the first moves of a shortest solution, until the number that remain is in `lengths`.

    Return the puzzle as it then stands, or None if it is too short or impossible.
    """
    moves = solution.as_moves(solution.shortest(puzzle) or [])
    if len(moves) < lengths.start:
        return None
    length = len(moves) if len(moves) in lengths else random.choice(lengths)
    shortened = solution.after(puzzle, moves[: len(moves) - length])
    return replace(shortened, blocks=tuple(sorted(shortened.blocks)))


def _scrambled(puzzle: Puzzle, random: Random) -> Puzzle:
    tray = Tray(puzzle)
    for _ in range(_SCRAMBLING_STEPS):
        tray.move(*random.choice(_legal_steps(tray)))
    blocks = [Block(*tray.grid.place(corner), *shape) for corner, shape in tray.shapes.items()]
    return replace(puzzle, blocks=tuple(blocks))


def _legal_steps(tray: Tray) -> list[Hop]:
    steps = []
    for start in sorted(tray.shapes):
        for direction in WAYS.values():
            end = start + tray.grid.cell(*direction)
            if end >= 0 and tray.route(start, end):
                steps.append((start, end))
    return steps
