"""What a room tells everyone about itself."""

from ..protocol.messages import Player, RoomDetails, Roster
from .games.interface import Round
from .match import Match
from .members import Members
from .room_settings import Change, RoomSettings
from .seat import Seat, Status


def details(name: str, settings: RoomSettings) -> RoomDetails:
    game = settings.game
    return RoomDetails(
        type="room",
        name=name,
        game=game.name,
        summary=settings.summary(),
        settings=settings.form(),
        bot_levels=list(game.bot_levels),
        handicaps=list(game.handicaps),
    )


def roster(members: Members, current: Round | None, match: Match, needed: int) -> Roster:
    def describe(seat: Seat) -> Player:
        player = Player(
            name=seat.name,
            status=seat.status if seat.peer or seat.bot else "offline",
            progress=current.progress(seat.name) if current else 0,
            total=match.totals[seat.name],
        )
        if seat.bot:
            player["bot"] = seat.bot
        if seat.handicap:
            player["handicap"] = seat.handicap
        return player

    host = members.host
    return Roster(
        type="roster",
        players=[describe(seat) for seat in members if seat.status is not Status.WATCHING],
        needed=needed,
        host=host.name if host else None,
        watchers=[seat.name for seat in members if seat.status is Status.WATCHING and seat.peer],
        playing=current is not None,
        headline=current.headline() if current else "",
    )


def describe_change(change: Change, settings: RoomSettings) -> str:
    """In the form's own words, which give away no secret."""
    changed = [field for field in settings.form() if field["key"] in change.values]
    values = ", ".join(f"{field['label'].lower()}: {field['value']}" for field in changed)
    return f"{change.by.name} changed {values or 'nothing'}"
