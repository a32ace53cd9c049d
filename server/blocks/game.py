"""Sliding blocks as a room sees it. It deals races, on a shipped, a new or a host's puzzle."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, replace

from ...protocol.blocks.messages import GAME, Reason
from ...protocol.blocks.own_puzzle import OwnPuzzle
from ...protocol.blocks.puzzle import PuzzleError
from ...protocol.framing import Message
from ..errors import InputError
from ..game.form import Field, Form, hints_field, show_time, time_field
from ..game.form_game import FormGame
from ..game.interface import Round
from ..game.replies import refusal
from ..setting_values import suggest
from ..store.player_record import PlayerRecord
from ..store.records import StoredDeal
from . import shipped
from .deal import DEAL_SECONDS, Deal, make_deal
from .own_deal import OwnDeal
from .round import Race
from .statistics import list_puzzles, marks_of, player_statistics

RACE_SECONDS = 300


@dataclass(frozen=True)
class Settings:
    puzzle: str | OwnDeal = shipped.CHOICES[0]  # A name is that of a grade or a shipped puzzle.
    seconds: float = RACE_SECONDS  # 0 is untimed.
    hints: bool = False


def _show_puzzle(settings: Settings) -> str:
    puzzle = settings.puzzle
    return puzzle if isinstance(puzzle, str) else puzzle.own.name


def _show_puzzle_exactly(settings: Settings) -> str:
    puzzle = settings.puzzle
    return puzzle if isinstance(puzzle, str) else puzzle.own.to_line()


def _change_puzzle(settings: Settings, text: str) -> Settings:
    """Read a name, or a puzzle on one line. A client's text never names a file."""
    if text in (_show_puzzle(settings), _show_puzzle_exactly(settings)):
        return settings  # An own puzzle keeps its solution.
    try:
        own = OwnPuzzle.from_line(text)
    except PuzzleError as error:
        raise InputError(str(error)) from None
    if own:
        return replace(settings, puzzle=OwnDeal(own))
    if text.lower() not in shipped.CHOICES:
        advice = suggest(text, shipped.CHOICES) or "; /puzzle FILE sends a file of your own"
        raise InputError(f"'{text[:40]}' is not one of {shipped.CHOICES_IN_SHORT}{advice}")
    return replace(settings, puzzle=text.lower())


class Blocks(FormGame[Settings]):
    name = GAME
    fields = Form[Settings](
        puzzle=Field(
            label="Puzzle",
            choices=" ".join(shipped.CHOICES),
            help="A grade deals a fresh one each round. The numbered ones lead up to Klotski.",
            show=_show_puzzle,
            change=_change_puzzle,
            show_exactly=_show_puzzle_exactly,
        ),
        time=time_field("Time", "2:00 5:00 10:00 20:00", "For the whole race."),
        hints=hints_field("The next move of a shortest solution. The results count them."),
    )
    move_types = frozenset({"slide", "undo", "hint"})
    slow_move_types = frozenset({"hint"})
    statistics = staticmethod(player_statistics)
    marks = staticmethod(marks_of)

    def summary(self) -> str:
        return f"{_show_puzzle(self.settings)}, {show_time(self.settings.seconds)}"

    def deal(self, client_address: str | None) -> asyncio.Future[Round]:
        return asyncio.create_task(self._deal(client_address))

    @property
    def slow_deal_notice(self) -> str:
        puzzle = self.settings.puzzle
        if isinstance(puzzle, str) or puzzle.is_searched:
            return ""
        return f"solving {puzzle.own.name}, which can take {2 * DEAL_SECONDS:g} seconds"

    @property
    def shown_name(self) -> str:
        puzzle = self.settings.puzzle
        return "" if isinstance(puzzle, str) else puzzle.own.name

    def restore_round(self, deal: StoredDeal) -> Round:
        return Race(
            self.resources.workers, Deal.read(deal), deal.setup["seconds"], deal.setup["hints"]
        )

    def for_next_round(self) -> Blocks:
        """Return the game with the next shipped puzzle. After the last come new expert ones."""
        puzzle = self.settings.puzzle
        if isinstance(puzzle, OwnDeal) or puzzle in shipped.GRADES:
            return self
        sequence = (*shipped.NAMES, "expert")
        return self.configured({"puzzle": sequence[sequence.index(puzzle) + 1]})

    def list_puzzles(self, record: PlayerRecord | None) -> Message:
        return list_puzzles(record)

    def refuse(self, move: Message, why: str) -> Message:
        return refusal(GAME, move, Reason.ROUND_OVER, why)

    async def _deal(self, client_address: str | None) -> Round:
        workers = self.resources.workers
        settings = self.settings
        if isinstance(settings.puzzle, OwnDeal):
            deal = await settings.puzzle.get(workers, client_address)
        else:
            seed = self.resources.random.getrandbits(64)
            deal = await workers.run_short(client_address, make_deal, settings.puzzle, seed)
        return Race(workers, deal, settings.seconds, settings.hints)
