"""Puts a room's round aside, and takes a saved one up again."""

from dataclasses import replace

from ...protocol.errors import Code, ProtocolError
from ...protocol.framing import Message, encode_frame
from ...protocol.saves import AUTOSAVE, Pick, Save
from ...protocol.schema import parse
from ...protocol.text import listing, name_key
from ..errors import InputError
from ..game.interface import Game
from ..rooms import referee, seating
from ..rooms.names import clean_text
from ..rooms.recorded_round import RecordedRound
from ..rooms.room import Room
from ..rooms.seat import Seat, Status
from ..rooms.settings import Dealer
from ..store import saves
from ..store.journal import Journal
from ..store.records import Entry, SavedRound

_LONGEST_NAME = 40


def save(room: Room, seat: Seat, message: Message, now: float) -> None:
    current, name = unfinished(room, seat), clean_text(parse(Save, message)["name"], _LONGEST_NAME)
    if not name or name_key(name) == AUTOSAVE:
        raise InputError("give the save a name of your own")
    account, deal_id = account_of(seat), current.round.dealt().deal_id
    if not room.services.store.now(saves.has_space, account, deal_id, name):
        raise InputError(f"you have {saves.MOST_NAMED} saved games; /forget one first")
    current.save(name)
    room.announce(f"{seat.name} saved the game as '{name}'")


def load(room: Room, seat: Seat, message: Message, now: float) -> None:
    """Between games it is the host's choice. In one, all of its people must ask."""
    current, request = room.current, room.load_request
    if current and seat.status is not Status.PLAYING:
        raise InputError("that has to wait until this round is over")
    if not current and (host := room.members.host) is not seat:
        raise ProtocolError(Code.NOT_HOST, f"only the host, {host and host.name}, can do that")
    if request and not message.get("save"):
        saved = request[0]
    elif not message.get("save"):
        raise InputError("name the saved game; Ctrl-L or /saves lists them")
    else:
        saved = room.services.store.now(saves.load, account_of(seat), parse(Pick, message)["save"])
    agreed = {seat.name} | (request[1] if request and request[0] == saved else set())
    if awaited := [name for name in _with_a_say(room) if name not in agreed]:
        room.load_request = saved, agreed
        room.announce(
            f"{seat.name} wants to load a saved game. To agree, {listing(awaited)}: /load"
        )
    else:
        take_up(room, saved, now)
        room.announce(f"{seat.name} loaded a saved game")


def take_up(room: Room, saved: SavedRound, now: float) -> None:
    """Its people must all be here. Any game in play is put aside, and its bots give way."""
    game, entries = room.settings.games.get(saved.game), entries_of(saved)
    if game is None:
        raise InputError(f"this server has no {saved.game}")
    if room.dealer.has_changes or (room.current and not room.current.round.adjournment()):
        raise InputError("that has to wait until this round is over")
    seating.check_game(room, game)
    deal_id, own = saved.dealt.deal_id, room.current and room.current.round.dealt().deal_id
    if deal_id in room.services.live_deals and deal_id != own:
        raise InputError("that game is being played in another room")
    is_out = _rehearsal(game, saved).round.has_withdrawn
    entries = {name: entry for name, entry in entries.items() if entry["bot"] or not is_out(name)}
    players = [_seat_of(room, name, entry) for name, entry in entries.items()]

    if room.current:
        referee.end(room, room.current)
    if game.name != room.game.name:
        room.dealer.close()
        room.dealer = Dealer(replace(room.settings, game=game, client_address=None))
        seating.adapt_to_game(room)
        room.bulletins.owe_details(*room.members)
        room.bulletins.send_details()
    for bot in list(room.members.bots):
        room.members.remove(bot)
    for seat, entry in zip(players, entries.values(), strict=True):
        seat.status, seat.party = Status.READY, entry.get("party", ())
        if seat.bot:
            room.members.add(seat)
    referee.start(room, RecordedRound.take_up(game, saved, room.services.journal, now), now)


def check(room: Room, saved: SavedRound) -> None:
    """For a round from a file, which anyone may have written, checksum and all."""
    try:
        game = room.settings.games[saved.game]
        trial = _rehearsal(game, saved)
        [person] = (name for name, entry in trial.entrants.items() if not entry["bot"])
        encode_frame(trial.view(person, 0.0))
        is_sound = bool(trial.round.adjournment())
    except Exception:
        is_sound = False
    if not is_sound:
        raise InputError("that saved game is damaged: its moves cannot be played again")


def entries_of(saved: SavedRound) -> dict[str, Entry]:
    return {event["player"]: event["joins"] for event in saved.events if "joins" in event}


def unfinished(room: Room, seat: Seat) -> RecordedRound:
    if not (room.current and room.current.round.adjournment() and seat.status is Status.PLAYING):
        raise InputError("you are in no game that can be saved")
    return room.current


def account_of(seat: Seat) -> int:
    if not (seat.owner and seat.counts):
        raise InputError("saved games are kept under a player's key, and you play as a guest")
    return seat.owner


def _rehearsal(game: Game, saved: SavedRound) -> RecordedRound:
    return RecordedRound.take_up(game, saved, Journal(), 0.0)


def _with_a_say(room: Room) -> list[str]:
    current = room.current
    if not (current and current.round.adjournment() and current.has_moves_of_its_own):
        return []
    people = (seat for seat in room.members if seat.status is Status.PLAYING and not seat.bot)
    return [seat.name for seat in people if not current.round.has_withdrawn(seat.name)]


def _seat_of(room: Room, name: str, entry: Entry) -> Seat:
    seat = room.members.named(name)
    if entry["bot"]:
        if seat and not seat.bot:
            raise InputError(f"that game has a bot called {name}, and so is somebody here")
        return Seat(name, bot=entry["bot"])
    is_theirs = seat and seat.name == name and entry["account"] in (None, seat.owner)
    if not (seat and seat.peer and is_theirs):
        raise InputError(f"that game needs {name}, who is not in this room")
    return seat
