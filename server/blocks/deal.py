"""Makes and stores what a race is run on: a puzzle with a shortest solution.

`make_deal` and `next_move` run in a worker process, which passes its lexicon to every job.
"""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cached_property
from random import Random

from ...protocol.blocks.puzzle import Block, Puzzle
from ..dictionary.lexicon import Lexicon
from ..store.records import Fact, StoredDeal
from . import shipped, solution
from .generator import make_puzzle
from .solution import Shift


@dataclass(frozen=True)
class Deal:
    name: str
    puzzle: Puzzle
    solution: list[Shift]

    @cached_property
    def fewest_moves(self) -> int:
        return len(solution.as_moves(self.solution))

    def stored(self, setup: Fact) -> StoredDeal:
        """Return the deal in the form that the store keeps. `setup` holds the race's settings."""
        body = {
            "version": 1,
            "name": self.name,
            "height": self.puzzle.height,
            "width": self.puzzle.width,
            "blocks": self.puzzle.blocks,
            "goal": self.puzzle.goal,
            "solution": self.solution,
        }
        return StoredDeal.of(json.dumps(body).encode(), setup)

    @classmethod
    def read(cls, stored: StoredDeal) -> Deal:
        """Return the deal that `stored` wrote."""
        body = json.loads(stored.body)
        blocks = tuple(Block(*block) for block in body["blocks"])
        goal = tuple(Block(*block) for block in body["goal"])
        puzzle = Puzzle(body["height"], body["width"], blocks, goal)
        return cls(body["name"], puzzle, [Shift(*shift) for shift in body["solution"]])


def make_deal(_lexicon: Lexicon, name: str, seed: int) -> Deal:
    """Deal the shipped puzzle that has this name, or a new puzzle if the name is a grade."""
    puzzle = make_puzzle(name, Random(seed)) if name in shipped.GRADES else shipped.puzzle(name)
    return Deal(name, puzzle, solution.shortest(puzzle) or [])


def next_move(_lexicon: Lexicon, puzzle: Puzzle) -> tuple[Shift, int]:
    """Return the first move of a shortest solution, and the number of moves in that solution.

    There is always a solution, because every move that a player has made can be taken back.
    """
    moves = solution.as_moves(solution.shortest(puzzle) or [])
    return moves[0], len(moves)
