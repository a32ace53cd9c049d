"""Makes and stores what a race is run on: a puzzle, with the best solution that is known.

The functions that take a lexicon run in a worker process, which passes one to every job.
"""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cached_property
from random import Random

from ...protocol.blocks.own_puzzle import OwnPuzzle
from ...protocol.blocks.puzzle import Block, Puzzle
from ..dictionary.lexicon import Lexicon
from ..errors import InputError
from ..store.records import Fact, StoredDeal
from . import shipped, solution
from .generator import make_puzzle
from .solution import Shift, Solution

# A player's own puzzle gets this long for a shortest solution, and then as long for any other.
DEAL_SECONDS = 2.5
HINT_SECONDS = 1.5


@dataclass(frozen=True)
class Deal:
    name: str
    puzzle: Puzzle
    solution: list[Shift]  # It is empty if none was found in time.
    is_shortest: bool = True  # The solution is known to be a shortest one.
    is_own: bool = False  # A player supplied the puzzle.

    @cached_property
    def moves(self) -> list[Shift]:
        return solution.as_moves(self.solution)

    @property
    def fewest_moves(self) -> int:
        """The length of the best solution that is known, or 0 if there is none."""
        return len(self.moves)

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
        if self.is_own:
            body |= {
                "version": 2,
                "letters": self.puzzle.letters,
                "shortest_known": self.is_shortest,
            }
        return StoredDeal.of(json.dumps(body).encode(), setup)

    @classmethod
    def read(cls, stored: StoredDeal) -> Deal:
        """Return the deal that `stored` wrote."""
        body = json.loads(stored.body)
        blocks = tuple(Block(*block) for block in body["blocks"])
        goal = tuple(Block(*block) for block in body["goal"])
        return cls(
            body["name"],
            Puzzle(body["height"], body["width"], blocks, goal, body.get("letters", "")),
            [Shift(*shift) for shift in body["solution"]],
            is_shortest=body.get("shortest_known", True),
            is_own="letters" in body,
        )


def make_deal(_lexicon: Lexicon, name: str, seed: int) -> Deal:
    """Deal the shipped puzzle that has this name, or a new puzzle if the name is a grade."""
    puzzle = make_puzzle(name, Random(seed)) if name in shipped.GRADES else shipped.puzzle(name)
    return Deal(name, puzzle, solution.shortest(puzzle) or [])


def deal_own(_lexicon: Lexicon, own: OwnPuzzle, seconds: float) -> Deal:
    """Deal a player's own puzzle. Raise InputError if it is shown to be impossible."""
    found = solution.best_within(own.puzzle, seconds)
    if found.obstacle:
        raise InputError(f"{own.name} is impossible: {found.obstacle}")
    return Deal(own.name, own.puzzle, found.slides, found.is_shortest, is_own=True)


def solve_from(_lexicon: Lexicon, position: Puzzle, seconds: float) -> Solution:
    """Search for the solution that a hint comes from."""
    return solution.best_within(position, seconds)
