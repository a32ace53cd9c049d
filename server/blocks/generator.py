"""Makes puzzles like Klotski. Each is cut from a shortest solution, so it can always be solved."""

from dataclasses import replace
from random import Random

from ...protocol.blocks.puzzle import WAYS, Block, Puzzle
from .. import kernel
from . import shipped, solution
from .tray import Tray

_HEIGHT, _WIDTH = 5, 4
_GOAL = Block(3, 1, 2, 2)
_HOLES = 2
_DOMINOES = (3, 4, 5, 5, 5)
# A search in Python takes seconds, so there it only scrambles a shipped puzzle.
_TRIES = 400 if kernel.AVAILABLE else 0
_SCRAMBLING_STEPS = 300


def make_puzzle(grade: str, random: Random) -> Puzzle:
    lengths = shipped.GRADES[grade]
    for _ in range(_TRIES):
        if puzzle := cut_to(lengths, packed_at_random(random), random):
            return puzzle
    while True:
        model = shipped.puzzle(f"{grade}-{random.randrange(shipped.IN_EACH_GRADE) + 1}")
        if puzzle := cut_to(lengths, _scrambled(model, random), random):
            return puzzle


def packed_at_random(random: Random) -> Puzzle:
    """It may be impossible."""
    empty = {(row, column) for row in range(_HEIGHT) for column in range(_WIDTH)}
    shapes = [_GOAL.shape, *random.choices([(1, 2), (2, 1)], k=random.choice(_DOMINOES))]
    blocks = []
    while len(empty) > _HOLES:
        shape = shapes.pop(0) if shapes else (1, 1)
        fitting = (Block(*place, *shape) for place in sorted(empty))
        if places := [block for block in fitting if empty.issuperset(block.cells())]:
            blocks.append(random.choice(places))
            empty.difference_update(blocks[-1].cells())
    return Puzzle(_HEIGHT, _WIDTH, tuple(blocks), (_GOAL,))


def cut_to(lengths: range, puzzle: Puzzle, random: Random) -> Puzzle | None:
    """If it takes too many moves, the first of them are made."""
    moves = solution.as_moves(solution.shortest(puzzle) or [])
    if len(moves) < lengths.start:
        return None
    length = len(moves) if len(moves) in lengths else random.choice(lengths)
    cut = solution.after(puzzle, moves[: len(moves) - length])
    return replace(cut, blocks=tuple(sorted(cut.blocks)))


def _scrambled(puzzle: Puzzle, random: Random) -> Puzzle:
    tray = Tray(puzzle)
    for _ in range(_SCRAMBLING_STEPS):
        corners = sorted(tray.shapes)
        steps = [(c, c + tray.grid.cell(*way)) for c in corners for way in WAYS.values()]
        tray.move(*random.choice([step for step in steps if step[1] >= 0 and tray.route(*step)]))
    blocks = [Block(*tray.grid.place(corner), *shape) for corner, shape in tray.shapes.items()]
    return replace(puzzle, blocks=tuple(blocks))
