"""A race: everyone has the same puzzle, and a tray of their own."""

from collections.abc import Callable, Mapping

from ...protocol.blocks import messages
from ...protocol.blocks.messages import GAME, Hint, Reason, Slide, Undo
from ...protocol.blocks.puzzle import WAYS, Place, Puzzle, label
from ...protocol.errors import Code, ProtocolError
from ...protocol.framing import Message
from ...protocol.messages import Id, Move
from ...protocol.schema import parse
from ...protocol.text import counted
from ..game.interface import Round
from ..game.replies import RefusalError, acceptance, refusal
from ..store.records import Entry, Fact, Outcome, StoredDeal
from ..workers.pool import WorkerPool
from . import results, statistics
from .deal import Deal, next_move
from .racer import Racer
from .solution import Shift
from .tray import Tray

_MOST_FACTS = 5_000  # For each player, since each is stored.
_REFUSALS_KEPT = 64  # For each player: more than can be on their way when a connection drops.


class Race(Round):
    def __init__(self, workers: WorkerPool, deal: Deal, seconds: float, hints: bool) -> None:
        self._workers, self._deal = workers, deal
        self._seconds, self._allows_hints = seconds, hints
        self._racers: dict[str, Racer] = {}
        self._refused: dict[str, dict[Id, RefusalError]] = {}
        self._advice: dict[str, tuple[Puzzle, Shift, int]] = {}
        self._leader: str | None = None

    @property
    def seconds(self) -> float | None:
        return self._seconds or None

    def dealt(self) -> StoredDeal:
        return self._deal.stored({"seconds": self._seconds, "hints": self._allows_hints})

    def join(self, player: str, entry: Entry) -> None:
        self._racers[player] = self._new_racer()

    def view(self, player: str | None, round_id: int, elapsed: float) -> messages.RoundMessage:
        puzzle, seconds = self._deal.puzzle, self.seconds
        return messages.RoundMessage(
            type="round",
            game=GAME,
            id=round_id,
            name=self._deal.name,
            height=puzzle.height,
            width=puzzle.width,
            blocks=list(map(list, puzzle.blocks)),
            goal=list(map(list, puzzle.goal)),
            shortest=self._deal.fewest_moves,
            standpoint=(self._racers[player] if player else self._new_racer()).standpoint(),
            seconds=seconds,
            seconds_left=self.seconds_left(elapsed),
            hints=self._allows_hints,
        )

    def judge(self, player: str, move: Message) -> tuple[Message, Fact | None]:
        racer, move_id = self._racers[player], parse(Move, move).get("id")
        if move["type"] == "hint":
            return self._hint(player, move)
        if reply := self.earlier_reply(player, move):
            return reply, None
        try:
            if racer.fact_count >= _MOST_FACTS:
                raise RefusalError(Reason.NOT_ALLOWED, "that is too many slides for one race")
            fact = (
                _undo(racer, parse(Undo, move)) if move["type"] == "undo" else _slide(racer, move)
            )
        except RefusalError as refused:
            self._note_refusal(player, move_id, refused)
            return _refusal(racer, move, refused), None
        return _acceptance(racer.after(fact), move), {**fact, "id": move_id}

    def apply(self, player: str, fact: Fact) -> None:
        racer = self._racers[player]
        racer.apply(fact)
        if racer.solved_at is not None and not (
            self._leader and len(self._racers[self._leader].moves) <= len(racer.moves)
        ):
            self._leader = player

    def earlier_reply(self, player: str, move: Message) -> Message | None:
        racer, move_id = self._racers[player], move.get("id")
        if move["type"] == "hint" or move_id is None:
            return None
        if refused := self._refused.get(player, {}).get(move_id):
            return _refusal(racer, move, refused)
        return _acceptance(racer, move) if move_id in racer.accepted else None

    async def prepare(self, player: str, move: Message) -> None:
        standing = self._racers[player].standing
        if self._allows_hints and self._advice.get(player, [None])[0] != standing:
            shift, count = await self._workers.run_short(self.client_address, next_move, standing)
            self._advice[player] = standing, shift, count

    def progress(self, player: str) -> int:
        return len(self._racers[player].moves) if player in self._racers else 0

    def note_on(self, player: str) -> str:
        return "solved" if player in self._racers and self.has_finished(player) else ""

    def headline(self) -> str:
        return f"best: {self._leader}, {self.progress(self._leader)}" if self._leader else ""

    def has_finished(self, player: str) -> bool:
        return self._racers[player].solved_at is not None

    def outcome(self) -> Outcome:
        return statistics.outcome_of(self._deal, self._racers)

    def results(self, totals: Mapping[str, int]) -> Callable[[str | None], Message]:
        return results.writer(self._deal, self._racers, totals)

    def _new_racer(self) -> Racer:
        return Racer(self._deal.puzzle, self._deal.puzzle)

    def _note_refusal(self, player: str, move_id: Id | None, refused: RefusalError) -> None:
        """Sent again after the moves that followed it, it might be allowed."""
        if move_id is not None:
            earlier = self._refused.setdefault(player, {})
            earlier[move_id] = refused.with_traceback(None)
            if len(earlier) > _REFUSALS_KEPT:
                del earlier[next(iter(earlier))]

    def _hint(self, player: str, move: Message) -> tuple[Message, Fact | None]:
        racer, advice = self._racers[player], self._advice.get(player)
        if not (advice and advice[0] == racer.standing):
            why = "ask again" if self._allows_hints else "hints are off in this race"
            return refusal(GAME, move, Reason.NOT_ALLOWED, why), None
        _, shift, count = advice
        way = _describe(racer.standing.blocks[shift.block].place, (shift.row, shift.column))
        text = f"move {label(shift.block)} {way}; {counted(count, 'move')} to go"
        hint = Hint(type="hint", game=GAME, message=text, move=list(shift))
        return hint, None if racer.standing in racer.hinted else {"hint": True}


def _slide(racer: Racer, move: Message) -> Fact:
    slide, puzzle = parse(Slide, move), racer.standing
    way, to = slide.get("way"), slide.get("to")
    if (way in WAYS) == (to is not None and len(to) == 2):
        raise ProtocolError(Code.BAD_MESSAGE, "a 'slide' has a 'way', or a row and column in 'to'")
    if not 0 <= slide["block"] < len(puzzle.blocks):
        raise RefusalError(Reason.NOT_ALLOWED, "there is no such block")
    block, tray = puzzle.blocks[slide["block"]], Tray(puzzle)
    if way in WAYS:
        to = [start + step for start, step in zip(block.place, WAYS[way], strict=True)]
    assert to
    moved, name = block.at(*to), label(slide["block"])
    if moved == block:
        raise RefusalError(Reason.NOT_ALLOWED, f"{name} is there already")
    is_inside = moved.is_inside(puzzle.height, puzzle.width)
    if not (is_inside and tray.route(tray.grid.cell(*block.place), tray.grid.cell(*to))):
        raise RefusalError(Reason.BLOCKED, f"{name} cannot go {way if way in WAYS else 'there'}")
    return {"shift": [slide["block"], *to]}


def _undo(racer: Racer, undo: Undo) -> Fact:
    if not racer.moves:
        raise RefusalError(Reason.NOT_ALLOWED, "you have nothing to undo")
    return {"keep": 0 if undo.get("all") else len(racer.moves) - 1}


def _acceptance(racer: Racer, move: Message) -> Message:
    return acceptance(GAME, move, counted(len(racer.moves), "move"), standpoint=racer.standpoint())


def _refusal(racer: Racer, move: Message, refused: RefusalError) -> Message:
    return refusal(GAME, move, refused.reason, str(refused), standpoint=racer.standpoint())


def _describe(start: Place, end: Place) -> str:
    """Such as "2 down", or "1 up and 1 left"."""
    rows, columns = end[0] - start[0], end[1] - start[1]
    distances = {way: rows * down + columns * right for way, (down, right) in WAYS.items()}
    return " and ".join(f"{cells} {way}" for way, cells in distances.items() if cells > 0)
