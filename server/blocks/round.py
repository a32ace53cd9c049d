"""A race: everyone has the same puzzle, and a tray of their own."""

from collections.abc import Mapping

from ...protocol.blocks import messages
from ...protocol.blocks.messages import GAME, Reason, Slide, Undo
from ...protocol.blocks.puzzle import WAYS, Place, Puzzle, label
from ...protocol.errors import Code, ProtocolError
from ...protocol.framing import Message
from ...protocol.messages import Id, Move
from ...protocol.schema import parse
from ...protocol.text import counted
from ..game.awards import Feats
from ..game.interface import ResultsWriter, Round, seconds_left
from ..game.replies import RefusalError, acceptance, refusal, with_move_id
from ..steps import Steps
from ..store.records import Entry, Fact, Outcome, StoredDeal
from ..workers.pool import WorkerPool
from . import results, statistics
from .awards import feats_of
from .deal import Deal
from .hints import Adviser
from .racer import Racer
from .scoring import merit_of, par_of
from .tray import Tray

# Each fact is stored, so each player may make only so many.
_MAX_FACTS = 5_000
# For each player, this is more moves than can be on their way when a connection drops.
_REFUSALS_KEPT = 64


class _BlockRefusalError(RefusalError):
    """A refusal whose message is about one block, and has {} for its letter."""

    def __init__(self, reason: str, message: str, block: int) -> None:
        super().__init__(reason, message)
        self.block = block


class Race(Round):
    def __init__(self, workers: WorkerPool, deal: Deal, seconds: float, hints: bool) -> None:
        self._deal = deal
        self._seconds = seconds
        self._allows_hints = hints
        self._racers: dict[str, Racer] = {}
        self._refused: dict[str, dict[Id, RefusalError]] = {}
        self._adviser = Adviser(workers, deal)
        self._leader: str | None = None  # Who has the best solution so far.

    @property
    def seconds(self) -> float | None:
        return self._seconds or None

    def stored_deal(self) -> StoredDeal:
        return self._deal.stored({"seconds": self._seconds, "hints": self._allows_hints})

    def join(self, player: str, entry: Entry) -> None:
        self._racers[player] = self._new_racer()

    def view(self, player: str | None, round_id: int, elapsed: float) -> messages.RoundMessage:
        puzzle = self._deal.puzzle
        racer = self._racers[player] if player else self._new_racer()
        message = messages.RoundMessage(
            type="round",
            game=GAME,
            id=round_id,
            name=self._deal.name,
            height=puzzle.height,
            width=puzzle.width,
            blocks=[list(block) for block in puzzle.blocks],
            goal=[list(block) for block in puzzle.goal],
            shortest=self._deal.fewest_moves,
            standpoint=racer.standpoint(),
            seconds=self.seconds,
            seconds_left=seconds_left(self.seconds, elapsed),
            hints=self._allows_hints,
        )
        if puzzle.letters:
            message["letters"] = puzzle.letters
        if not self._deal.is_shortest:
            message["shortest_known"] = False
        return message

    def judge(self, player: str, move: Message) -> tuple[Message, Fact | None]:
        racer = self._racers[player]
        move_id = parse(Move, move).get("id")
        if move["type"] == "hint":
            return self._hint(player, move)
        if reply := self.earlier_reply(player, move):
            return reply, None
        try:
            if racer.fact_count >= _MAX_FACTS:
                raise RefusalError(Reason.NOT_ALLOWED, "that is too many slides for one race")
            if move["type"] == "undo":
                fact = _judge_undo(racer, parse(Undo, move))
            else:
                fact = _judge_slide(racer, parse(Slide, move))
        except RefusalError as refused:
            self._note_refusal(player, move_id, refused)
            return _refusal(racer, move, refused), None
        return _acceptance(racer.after(fact), move), {**fact, "id": move_id}

    def apply(self, player: str, fact: Fact) -> None:
        racer = self._racers[player]
        racer.apply(fact)
        if racer.solved_at is None:
            return
        leader = self._racers[self._leader] if self._leader else racer
        par = par_of(self._deal, (racer, leader))
        if leader is racer or merit_of(self._deal, racer, par) > merit_of(self._deal, leader, par):
            self._leader = player

    def earlier_reply(self, player: str, move: Message) -> Message | None:
        racer = self._racers[player]
        move_id = move.get("id")
        if move["type"] == "hint" or move_id is None:
            return None
        if refused := self._refused.get(player, {}).get(move_id):
            return _refusal(racer, move, refused)
        return _acceptance(racer, move) if move_id in racer.accepted_ids else None

    async def prepare(self, player: str, move: Message, client_address: str) -> None:
        if self._allows_hints:
            await self._adviser.prepare(player, self._racers[player].position, client_address)

    def progress(self, player: str) -> int:
        return len(self._racers[player].moves) if player in self._racers else 0

    def roster_note(self, player: str) -> str:
        return "solved" if player in self._racers and self.has_finished(player) else ""

    def headline(self) -> str:
        if self._leader:
            return f"best: {self._leader}, {self.progress(self._leader)}"
        # An older client does not read `shortest_known`, but it does show this.
        return "" if self._deal.is_shortest else "shortest unknown"

    def has_finished(self, player: str) -> bool:
        return self._racers[player].solved_at is not None

    def outcome(self) -> Steps[Outcome]:
        return statistics.outcome_of(self._deal, self._racers)

    def feats(self) -> Steps[Feats]:
        return feats_of(self._deal, self._racers)

    def results(self, totals: Mapping[str, int]) -> Steps[ResultsWriter]:
        return results.message_builder(self._deal, self._racers, totals)

    def _new_racer(self) -> Racer:
        return Racer(self._deal.puzzle, self._deal.puzzle)

    def _note_refusal(self, player: str, move_id: Id | None, refused: RefusalError) -> None:
        """Remember a refusal. If the move were sent again later, it might be allowed by then."""
        if move_id is not None:
            earlier = self._refused.setdefault(player, {})
            earlier[move_id] = refused.with_traceback(None)
            if len(earlier) > _REFUSALS_KEPT:
                del earlier[next(iter(earlier))]

    def _hint(self, player: str, move: Message) -> tuple[Message, Fact | None]:
        racer = self._racers[player]
        advice = self._adviser.prepared(player, racer.position)
        if advice is None:
            why = "ask again" if self._allows_hints else "hints are off in this race"
            return refusal(GAME, move, Reason.NOT_ALLOWED, why), None
        if not advice.moves:
            why = "the solver found no solution from here"
            return refusal(GAME, move, Reason.NOT_ALLOWED, why), None
        shift = advice.moves[0]
        way = _describe(racer.position.blocks[shift.block].place, (shift.row, shift.column))
        to_go = counted(len(advice.moves), "move")
        if not advice.is_shortest:
            to_go = f"at most {to_go}"
        wording = _about_block(racer.position, shift.block, f"move {{}} {way}; {to_go} to go")
        hint = with_move_id({"type": "hint", "game": GAME, "move": list(shift), **wording}, move)
        if racer.has_had_hint(shift):
            return hint, None
        return hint, {"hint": True, "move": list(shift)}


def _judge_slide(racer: Racer, slide: Slide) -> Fact:
    puzzle = racer.position
    way = slide.get("way")
    to = slide.get("to") or []
    has_way = way in WAYS
    has_target = len(to) == 2
    if has_way == has_target:
        raise ProtocolError(Code.BAD_MESSAGE, "a 'slide' has a 'way', or a row and column in 'to'")
    if not 0 <= slide["block"] < len(puzzle.blocks):
        raise RefusalError(Reason.NOT_ALLOWED, "there is no such block")
    block = puzzle.blocks[slide["block"]]
    if way in WAYS:
        to = [start + step for start, step in zip(block.place, WAYS[way], strict=True)]
    moved = block.at(*to)
    if moved == block:
        raise _BlockRefusalError(Reason.NOT_ALLOWED, "{} is there already", slide["block"])
    tray = Tray(puzzle)
    is_inside = moved.is_inside(puzzle.height, puzzle.width)
    if not (is_inside and tray.route(tray.grid.cell(*block.place), tray.grid.cell(*to))):
        where = way if has_way else "there"
        raise _BlockRefusalError(Reason.BLOCKED, f"{{}} cannot go {where}", slide["block"])
    return {"shift": [slide["block"], *to]}


def _judge_undo(racer: Racer, undo: Undo) -> Fact:
    if not racer.moves:
        raise RefusalError(Reason.NOT_ALLOWED, "you have nothing to undo")
    return {"keep": 0 if undo.get("all") else len(racer.moves) - 1}


def _acceptance(racer: Racer, move: Message) -> Message:
    return acceptance(GAME, move, counted(len(racer.moves), "move"), standpoint=racer.standpoint())


def _refusal(racer: Racer, move: Message, refused: RefusalError) -> Message:
    verdict = refusal(GAME, move, refused.reason, str(refused), standpoint=racer.standpoint())
    if isinstance(refused, _BlockRefusalError):
        return {**verdict, **_about_block(racer.position, refused.block, str(refused))}
    return verdict


def _about_block(puzzle: Puzzle, number: int, template: str) -> dict[str, str]:
    """Word a reply. `message` has the usual letter, which is what an older client shows."""
    fields = {"message": template.format(label(number))}
    if puzzle.letter(number) != label(number):
        fields["lettered"] = template.format(puzzle.letter(number))
    return fields


def _describe(start: Place, end: Place) -> str:
    """Return a move in words, such as "2 down" or "1 up and 1 left"."""
    rows = end[0] - start[0]
    columns = end[1] - start[1]
    distances = {way: rows * down + columns * right for way, (down, right) in WAYS.items()}
    return " and ".join(f"{cells} {way}" for way, cells in distances.items() if cells > 0)
