"""Builds the messages that each player is sent. Only this module decides who sees which rack."""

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


def play_view(play: Play) -> Placed:
    """Return a play in the form that messages use."""
    return Placed(position=play.position, word=play.word, score=play.score)


def round_view(
    table: Table, seat: str | None, round_id: int, clock: tuple[float, float] | None, hints: bool
) -> messages.RoundMessage:
    """Return the game as a seat sees it, or as a spectator does if `seat` is None.

    `clock` is the length of a turn and the time left in this one, or None in an untimed game.
    """
    position = table.position
    rack_of = _whose_rack_is_shown(table, seat)
    seconds, seconds_left = clock or (None, None)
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
        seconds=seconds,
        seconds_left=None if seconds_left is None or table.is_over else round(seconds_left, 3),
        turns=[_turn_view(turn) for turn in table.timeline.turns],
        hints=hints,
        proposal=_proposal_view(table.proposal) if table.proposal else None,
    )


def results(
    table: Table, seat: str | None, outcome: Outcome, totals: Mapping[str, int]
) -> messages.Results:
    """Return the results of a finished game, with a review of the turns taken at this seat."""
    return messages.Results(
        type="results",
        game=GAME,
        ending=_describe_ending(table),
        standings=_standings(table, outcome, totals),
        review=_review(table, seat),
        gcg=gcg_writer.record_of(table),
    )


def _standings(table: Table, outcome: Outcome, totals: Mapping[str, int]) -> list[Standing]:
    position = table.position
    ranks = places(outcome.players)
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
    return sorted(standings, key=lambda row: row["rank"])


def _review(table: Table, seat: str | None) -> list[Reviewed]:
    """Return the best play that there was for each turn taken at this seat."""
    turns_with_best = zip(table.timeline.turns, table.best_plays or (), strict=False)
    return [
        Reviewed(
            turn=index,
            rack=turn.before.rack,
            best=play_view(best) if best else None,
            hinted=(turn.before.board, turn.before.rack) in table.hinted_positions,
        )
        for index, (turn, best) in enumerate(turns_with_best)
        if turn.kind is not Kind.RESIGN and table.players[turn.player].seat == seat
    ]


def _whose_rack_is_shown(table: Table, seat: str | None) -> int | None:
    """Return the player whose rack a seat may see. A shared seat sees only the mover's rack."""
    players = table.players_at(seat)
    if len(players) == 1:
        return players[0]
    mover = table.position.mover
    return mover if mover in players and not table.is_over else None


def _proposal_view(proposal: Proposal) -> messages.Proposal:
    return messages.Proposal(
        kind=proposal.change["kind"], by=proposal.by, awaited=list(proposal.awaited)
    )


def _turn_view(turn: Turn) -> messages.Turn:
    """Return what everyone may know of a turn. Of a swap, that is only the number of tiles."""
    view = messages.Turn(player=turn.player, kind=turn.kind)
    if turn.play:
        view["play"] = play_view(turn.play)
    if turn.swapped:
        view["swapped"] = len(turn.swapped)
    return view


def _describe_ending(table: Table) -> str:
    position = table.position
    if position.went_out is not None:
        return f"{table.players[position.went_out].name} went out"
    if position.is_played_out:
        return "six turns in a row scored nothing"
    return f"{listing([table.players[index].name for index in position.resigned])} resigned"
