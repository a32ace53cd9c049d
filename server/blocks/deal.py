"""What a race is run on: a puzzle with its shortest solution. Its jobs run in a worker."""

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
    def read(cls, dealt: StoredDeal) -> Deal:
        body = json.loads(dealt.deal)
        blocks, goal = (tuple(map(Block._make, body[part])) for part in ("blocks", "goal"))
        puzzle = Puzzle(body["height"], body["width"], blocks, goal)
        return cls(body["name"], puzzle, list(map(Shift._make, body["solution"])))


def make_deal(_: Lexicon, name: str, seed: int) -> Deal:
    """`name` is a shipped puzzle's, or a grade."""
    puzzle = make_puzzle(name, Random(seed)) if name in shipped.GRADES else shipped.puzzle(name)
    return Deal(name, puzzle, solution.shortest(puzzle) or [])


def next_move(_: Lexicon, puzzle: Puzzle) -> tuple[Shift, int]:
    """The first of the fewest moves, and how many they are. Every move can be taken back."""
    moves = solution.as_moves(solution.shortest(puzzle) or [])
    return moves[0], len(moves)
