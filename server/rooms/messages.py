"""Builds the messages that a room sends."""

from ...protocol.alphabet import with_language
from ...protocol.framing import Message
from ...protocol.messages import (
    PAUSED,
    VERSION,
    Move,
    Player,
    RoomDetails,
    TeamProgress,
    Welcome,
)
from ...protocol.schema import parse
from ...protocol.text import name_key
from ..game.interface import Game
from .dealer import Change
from .match import Match
from .names import usual_names
from .recorded_round import RecordedRound
from .seat import Seat, Status, Visitor
from .settings import IMMEDIATE_KEYS, RoomSettings

FEATURES = [
    "resume",
    "rooms",
    "roster",
    "lobby",
    "settings",
    "chat",
    "bots",
    "watch",
    "identity",
    "history",
    "solo",
    "games",
    "share",
    "saves",
    "any_word",
    "pause",
    "end",
    "keep_playing",
    "moderation",
    "teams",
    "disputed",
    "lesson",
    "export",
    "review",
    "worth",
    "clocks",
    "bests",
    "daily_result",
    "puzzles",
    "invitation",
    "languages",
    "game_clock",
    "challenges",
]


def welcome(
    room_name: str, settings: RoomSettings, visitor: Visitor, seat: Seat, max_name_length: int
) -> Welcome:
    wanted_name = next(usual_names(visitor.name, max_name_length))
    message = Welcome(
        type="welcome",
        version=VERSION,
        features=FEATURES,
        name=seat.name,
        token=seat.token,
        room=room_name,
        game=settings.game.name,
        watching=seat.status is Status.WATCHING,
        private=settings.private,
        account=visitor.account.name if visitor.account else None,
        note=_explain_name(wanted_name, visitor, seat),
    )
    if visitor.invitation and not settings.private:
        message["invitation"] = visitor.invitation
    return message


def details(room_name: str, settings: RoomSettings) -> RoomDetails:
    game = settings.game
    message = RoomDetails(
        type="room",
        name=room_name,
        game=game.name,
        summary=settings.summary(),
        settings=settings.form(),
        bot_levels=list(game.bots.levels) if game.bots else [],
        handicaps=list(game.handicaps.usual) if game.handicaps else [],
        most_players=game.seating.max_players,
    )
    return with_language(message, game.alphabet)


def players_view(current: RecordedRound, seat: Seat, match: Match, now: float) -> Message:
    """Return the round as one of its players sees it, with whether they have finished."""
    view = current.view(seat.name, match, now)
    return view if current.is_paused else {**view, "done": seat.status is Status.DONE}


def roster_row(seat: Seat, current: RecordedRound | None, match: Match) -> Player:
    row: Player = {
        "name": seat.name,
        "status": seat.status if seat.peer or seat.bot else "offline",
        "progress": current.round.progress(seat.name) if current else 0,
        "total": match.totals.get(seat.name, 0),
    }
    if seat.is_present and not seat.peer:
        row["awaited"] = current is None or seat.status is Status.PLAYING
    if seat.bot:
        row["bot"] = seat.bot
    if seat.handicap:
        row["handicap"] = seat.handicap
    if current and (note := current.round.roster_note(seat.name)):
        row["note"] = note
    if seat.party:
        row["party"] = list(seat.party)
    if current and current.team_of(seat.name):
        row["team"] = current.team_of(seat.name)
    elif 0 < seat.team <= match.team_count:
        row["team"] = seat.team
    return row


def team_rows(current: RecordedRound | None, match: Match) -> list[TeamProgress]:
    return [
        TeamProgress(
            team=team,
            progress=current.round.team_progress(team) if current else 0,
            total=match.team_totals[team],
        )
        for team in range(1, match.team_count + 1)
    ]


def reply_outside_round(
    game: Game,
    current: RecordedRound | None,
    last: RecordedRound | None,
    match: Match,
    seat: Seat,
    move: Message,
) -> Message:
    """Return the reply to a move from someone who cannot move in the round that it is for."""
    round_id = parse(Move, move).get("round")
    # The move may have been made in time, and be sent again because its reply was lost.
    for known in (current, last):
        if known and round_id in (None, known.id):
            name = seat.name_in(known)
            reply = known.round.earlier_reply(name, move) if name in known.entrants else None
            if reply:
                return reply
            break
    if current and round_id in (None, current.id):
        if current.is_paused:
            return {**game.refuse(move, "the round is paused"), "reason": PAUSED}
        if seat.status is Status.DONE:
            return game.refuse(move, "you have finished this round")
        return game.refuse(move, "you are not playing in this round")
    if match.rounds_started or round_id is not None:
        return game.refuse(move, "the round is over")
    return game.refuse(move, "the round has not started")


def describe_change(change: Change, settings: RoomSettings, *, is_mid_round: bool) -> str:
    """Return the announcement of a change. It quotes the form, which never shows a secret."""
    at_once: list[str] = []
    later: list[str] = []
    for field in settings.form():
        if field["key"] in change.values:
            has_to_wait = is_mid_round and field["key"] not in IMMEDIATE_KEYS
            (later if has_to_wait else at_once).append(
                f"{field['label'].lower()}: {field['value']}"
            )
    parts = []
    if at_once:
        parts.append(", ".join(at_once))
    if later:
        parts.append(f"{', '.join(later)}, for the next round")
    return f"{change.by.name} changed {'; '.join(parts) or 'nothing'}"


def _explain_name(wanted: str, visitor: Visitor, seat: Seat) -> str:
    """Return why the visitor did not get the name that they wanted, or "" if they did."""
    if seat.own_name and seat.own_name != seat.name:
        return f"The host has named you {seat.name} in this room."
    account = visitor.account
    if account and name_key(account.name) == name_key(visitor.name):
        wanted = account.name  # It may be an old name that would not be given out now.
    if account and name_key(account.name) != name_key(wanted):
        return f"The name {wanted} belongs to another key here, so you are {account.name}."
    if seat.owner and not seat.counts_for_owner:
        return f"{wanted} is here already, so you are a second player, with no record."
    if name_key(seat.name) != name_key(wanted):
        return f"The name {wanted} is taken, so you are {seat.name}."
    return ""
