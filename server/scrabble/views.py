"""Builds the messages that each player is sent. Only this module decides who sees which rack."""

from collections.abc import Mapping

from ...protocol.scrabble import messages
from ...protocol.scrabble.board import EMPTY, squares_from
from ...protocol.scrabble.layout import SIDE
from ...protocol.scrabble.messages import GAME, Contestant, Kind, Reviewed, Ruling, Standing
from ...protocol.text import listing
from ..store.records import Outcome, places
from .gcg.writer import record_of
from .strategy import bots
from .table import Proposal, Table
from .timeline import Turn


def round_view(
    table: Table, seat: str | None, round_id: int, clock: tuple[float, float] | None, elapsed: float
) -> messages.RoundMessage:
    """Return the game as a seat sees it, or as a spectator does if `seat` is None.

    `clock` is the length of a turn and the time left in this one, or None in an untimed game.
    """
    position = table.position
    rack_of = _whose_rack_is_shown(table, seat)
    seconds, seconds_left = clock or (None, None)
    message = messages.RoundMessage(
        type="round",
        game=GAME,
        id=round_id,
        state=table.state,
        layout=str(table.layout),
        board=[position.board[start : start + SIDE] for start in squares_from(0, down=True)],
        players=_contestants(table, seat, elapsed),
        mover=None if table.is_over else position.mover,
        rack="" if rack_of is None else position.racks[rack_of],
        rack_of=rack_of,
        bag=len(position.bag),
        seconds=seconds,
        seconds_left=None if seconds_left is None or table.is_over else round(seconds_left, 3),
        turns=[_turn_view(turn) for turn in table.timeline.turns],
        hints=table.settings.hints,
        proposal=_proposal_view(table.proposal) if table.proposal else None,
        challenge_rule=table.settings.challenge_rule,
        can_challenge=table.turn_to_challenge is not None and not table.is_over,
        challenges=_challenges(table),
    )
    if note := bots.note_about([player.bot for player in table.players]):
        message["note"] = note
    return message


def _contestants(table: Table, seat: str | None, elapsed: float) -> list[Contestant]:
    position = table.position
    contestants = [
        Contestant(
            name=player.name,
            score=position.scores[index],
            tiles=len(position.racks[index]),
            bot=player.bot,
            yours=player.seat == seat,
            resigned=index in position.resigned,
        )
        for index, player in enumerate(table.players)
    ]
    if allowed := table.settings.game_seconds:
        for contestant, used in zip(contestants, table.seconds_used(elapsed), strict=True):
            contestant["clock"] = round(allowed - used, 3)
    return contestants


def _challenges(table: Table) -> list[messages.Challenge]:
    return [
        messages.Challenge(
            turn=index,
            player=turn.challenge.by,
            word=turn.challenge.play.word,
            ruling=turn.challenge.ruling,
            phonies=list(turn.phonies),
        )
        for index, turn in enumerate(table.timeline.turns)
        if turn.challenge
    ]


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
        gcg=record_of(table),
    )


def words_shown(table: Table) -> set[str]:
    """Return the words on the board, and those that were played or that the review names."""
    board = table.position.board
    rows = [board[start : start + SIDE] for start in squares_from(0, down=True)]
    columns = [board[start::SIDE] for start in range(SIDE)]
    words = [run for line in rows + columns for run in line.split(EMPTY) if len(run) > 1]
    words += [turn.play.word for turn in table.timeline.turns if turn.play]
    words += [play.word for play in table.best_plays or () if play]
    best_moves = (by_worth["best"] for by_worth in table.worth_by_turn.values())
    words += [move["play"]["word"] for move in best_moves if "play" in move]
    return {word.lower() for word in words}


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
            time_penalty=table.time_penalties[index],
            phonies=_phonies_that_stood(table, index),
        )
        for index, player in enumerate(table.players)
    ]
    return sorted(standings, key=lambda row: row["rank"])


def _phonies_that_stood(table: Table, player: int) -> list[str]:
    plays = (turn for turn in table.timeline.turns if turn.player == player and turn.play)
    return [word for turn in plays for word in turn.phonies]


def _review(table: Table, seat: str | None) -> list[Reviewed]:
    """Return the best play that there was for each turn taken at this seat."""
    turns_with_best = zip(table.timeline.turns, table.best_plays or (), strict=False)
    review = [
        Reviewed(
            turn=index,
            rack=turn.before.rack,
            best=best.to_message() if best else None,
            hinted=(turn.before.board, turn.before.rack) in table.hinted_positions,
        )
        for index, (turn, best) in enumerate(turns_with_best)
        if turn.kind is not Kind.RESIGN and table.players[turn.player].seat == seat
    ]
    for reviewed in review:
        if by_worth := table.worth_by_turn.get(reviewed["turn"]):
            reviewed["by_worth"] = by_worth
        if phonies := table.timeline.turns[reviewed["turn"]].phonies:
            reviewed["phonies"] = list(phonies)
    return review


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
        view["play"] = turn.play.to_message()
    if turn.swapped:
        view["swapped"] = len(turn.swapped)
    if turn.challenge and turn.ruling is Ruling.WITHDRAWN:
        view["withdrawn"] = turn.challenge.play.to_message()
    if turn.ruling is Ruling.LOST_TURN:
        view["forfeited"] = True
    return view


def _describe_ending(table: Table) -> str:
    position = table.position
    if position.went_out is not None:
        # The results follow such a challenge at once, so nothing else would show its ruling.
        last_turn = table.timeline.latest_move
        ruling = " (challenged, and valid)" if last_turn and last_turn.challenge else ""
        return f"{table.players[position.went_out].name} went out{ruling}"
    if position.is_played_out:
        return "six turns in a row scored nothing"
    return f"{listing([table.players[index].name for index in position.resigned])} resigned"
