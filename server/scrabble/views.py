"""What each player is told. It is the one place where racks are picked out to be sent."""

from collections.abc import Mapping

from ...protocol.scrabble import messages
from ...protocol.scrabble.board import Play, squares_from
from ...protocol.scrabble.layout import SIDE
from ...protocol.scrabble.messages import GAME, Contestant, Kind, Placed, Reviewed, Standing
from ...protocol.text import listing
from ..store.records import Outcome, places
from . import gcg_writer
from .table import Proposal, Table
from .timeline import Turn


def placed(play: Play) -> Placed:
    return Placed(position=play.position, word=play.word, score=play.score)


def round_view(
    table: Table, seat: str | None, round_id: int, clock: tuple[float, float] | None, hints: bool
) -> messages.RoundMessage:
    """`clock` is a turn's length, and what is left of this one."""
    position, rack_of = table.position, _whose_rack(table, seat)
    return messages.RoundMessage(
        type="round",
        game=GAME,
        id=round_id,
        state=table.state,
        layout=str(table.layout),
        board=[position.board[start : start + SIDE] for start in squares_from(0, down=True)],
        players=[
            Contestant(
                name=player.name,
                score=position.scores[index],
                tiles=len(position.racks[index]),
                bot=player.bot,
                yours=player.seat == seat,
                resigned=index in position.resigned,
            )
            for index, player in enumerate(table.players)
        ],
        mover=None if table.is_over else position.mover,
        rack="" if rack_of is None else position.racks[rack_of],
        rack_of=rack_of,
        bag=len(position.bag),
        seconds=clock[0] if clock else None,
        seconds_left=round(clock[1], 3) if clock and not table.is_over else None,
        turns=list(map(_told, table.timeline.turns)),
        hints=hints,
        proposal=_asked(table.proposal) if table.proposal else None,
    )


def results(
    table: Table, seat: str | None, outcome: Outcome, totals: Mapping[str, int]
) -> messages.Results:
    position, ranks = table.position, places(outcome.players)
    standings = [
        Standing(
            rank=ranks[player.name],
            name=player.name,
            score=outcome.players[player.name].score,
            total=totals[player.name],
            left=position.racks[index] if position.is_played_out else "",
            adjustment=position.adjustments[index],
            resigned=index in position.resigned,
            percent=outcome.players[player.name].percent,
        )
        for index, player in enumerate(table.players)
    ]
    review = [
        Reviewed(
            turn=index,
            rack=turn.before.rack,
            best=best and placed(best),
            hinted=(turn.before.board, turn.before.rack) in table.hinted,
        )
        for index, (turn, best) in enumerate(
            zip(table.timeline.turns, table.best_plays or (), strict=False)
        )
        if turn.kind is not Kind.RESIGN and table.players[turn.player].seat == seat
    ]
    return messages.Results(
        type="results",
        game=GAME,
        ending=_ending(table),
        standings=sorted(standings, key=lambda row: row["rank"]),
        review=review,
        gcg=gcg_writer.record_of(table),
    )


def _whose_rack(table: Table, seat: str | None) -> int | None:
    """Of several who share a terminal, only the one who is to move."""
    theirs = table.players_at(seat)
    if len(theirs) == 1:
        return theirs[0]
    return table.position.mover if table.position.mover in theirs and not table.is_over else None


def _asked(proposal: Proposal) -> messages.Proposal:
    kind, awaited = proposal.change["kind"], list(proposal.awaited)
    return messages.Proposal(kind=kind, by=proposal.by, awaited=awaited)


def _told(turn: Turn) -> messages.Turn:
    told = messages.Turn(player=turn.player, kind=turn.kind)
    if turn.play:
        told["play"] = placed(turn.play)
    if turn.swapped:
        told["swapped"] = len(turn.swapped)
    return told


def _ending(table: Table) -> str:
    position = table.position
    if position.went_out is not None:
        return f"{table.players[position.went_out].name} went out"
    if position.is_played_out:
        return "six turns in a row scored nothing"
    return f"{listing([table.players[index].name for index in position.resigned])} resigned"
