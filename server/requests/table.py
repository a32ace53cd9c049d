"""What a seated client can ask of its room."""

from collections.abc import Callable
from math import ceil

from ...protocol.errors import Code, ProtocolError
from ...protocol.framing import Message
from ...protocol.messages import AddBot, Chat, Configure, Move, Remove, Say, SetHandicap, Share
from ...protocol.schema import parse
from ...protocol.text import counted, printable
from ..errors import InputError
from ..rooms import moves, seating
from ..rooms.names import clean_text
from ..rooms.room import Room
from ..rooms.seat import Seat, Status
from ..rooms.settings import Change
from ..setting_values import one_of
from ..store import StoreError
from . import saved_games as saving

PATIENCE_WITH_HOST_SECONDS = 30

Handler = Callable[[Room, Seat, Message, float], None]


def handle(room: Room, seat: Seat, message: Message, now: float) -> None:
    """Raises ProtocolError for a request that is unknown, malformed or refused."""
    try:
        if message["type"] in room.game.move_types:
            moves.play(room, seat, message, now)
        else:
            _grant(room, seat, message, now)
    except ProtocolError:
        raise
    except Exception as fault:
        room.fail(fault)
        if message["type"] in room.game.move_types:
            seat.send(room.game.refuse(message, "the round is over"))


def _grant(room: Room, seat: Seat, message: Message, now: float) -> None:
    kind = message["type"]
    if kind in _FOR_THE_HOST and seat is not (host := room.members.host):
        who = f", {host.name}," if host else ""
        raise ProtocolError(Code.NOT_HOST, f"only the host{who} can do that")
    handler = _ask if kind in room.game.question_types else (_FOR_ANYONE | _FOR_THE_HOST).get(kind)
    if handler is None:
        for game in room.settings.games.values():
            if kind in game.move_types:  # It may have been sent just as the game was changed.
                seat.send(game.refuse(message, f"this room is playing {room.game.name}"))
                return
        raise ProtocolError(Code.UNKNOWN_TYPE, f"there is no message '{printable(kind[:40])}'")
    try:
        handler(room, seat, message, now)
    except StoreError as fault:  # Its message names the host's files.
        room.log("could not read the store: %s", fault)
        raise ProtocolError(
            Code.REFUSED, "the server could not do that; its log says why"
        ) from None
    except InputError as refusal:
        code = Code.BAD_SETTING if kind == "configure" else Code.REFUSED
        raise ProtocolError(code, printable(str(refusal))) from None


def _ask(room: Room, seat: Seat, message: Message, now: float) -> None:
    if seat.last_round is None:
        raise InputError("that has to wait until a round is over")
    seat.send(seat.last_round.round.answer(message))


def _done(room: Room, seat: Seat, message: Message, now: float) -> None:
    if room.current and parse(Move, message).get("round") in (None, room.current.id):
        room.done(seat, now)


def _chat(room: Room, seat: Seat, message: Message, now: float) -> None:
    if text := clean_text(parse(Say, message)["text"], room.services.limits.chat):
        room.members.tell_all(Chat(type="chat", name=seat.name, text=text))


def _start(room: Room, seat: Seat, message: Message, now: float) -> None:
    """The host may at any time. Others may when the host is the one who keeps them waiting."""
    host = room.members.host
    if seat is not host:
        if not (host and host.status is Status.WAITING and seat.status is Status.READY):
            raise ProtocolError(Code.NOT_HOST, "only the host can start without the others")
        if (wait := seat.ready_at + PATIENCE_WITH_HOST_SECONDS - now) > 0:
            when = counted(ceil(wait), "second")
            raise ProtocolError(Code.NOT_HOST, f"you can start without the host in {when}")
    ready = [each for each in room.members if each.peer and each.status is Status.READY]
    if not room.current and len({seat, *ready}) < seating.people_needed(room, {seat, *ready}):
        raise InputError(f"{room.game.name} needs another player; wait for one, or add a bot")
    room.start_now(seat, now)


def _share(room: Room, seat: Seat, message: Message, now: float) -> None:
    if (sizes := room.game.table_sizes) is None:
        raise InputError(f"{room.game.name} cannot be played by several people at one terminal")
    names = parse(Share, message)["names"]
    if len(names) >= max(sizes):
        raise InputError(f"{room.game.name} has {max(sizes)} players at most")
    seat.party = [name for each in names if (name := clean_text(each, room.services.limits.name))]
    later = ", from the next game" if room.current else ""
    room.announce(f"{seat.name} shares a terminal with {', '.join(seat.party) or 'nobody'}{later}")
    room.changed(now)


def _configure(room: Room, seat: Seat, message: Message, now: float) -> None:
    values = parse(Configure, message)["settings"].items()
    texts = {key: "" if value is None else str(value).strip() for key, value in values}
    room.configure(Change(seat, texts))


def _add_bot(room: Room, seat: Seat, message: Message, now: float) -> None:
    if not (levels := room.game.bot_levels):
        raise InputError(f"{room.game.name} has no bots")
    level = one_of(parse(AddBot, message).get("level") or room.game.usual_bot_level, levels)
    bot = seating.add_bot(room, level)
    room.note_change()
    later = ", for the next round" if room.current else ""
    room.announce(f"{seat.name} added {bot.name} ({level} bot){later}")


def _remove(room: Room, seat: Seat, message: Message, now: float) -> None:
    unwanted = _find(room, parse(Remove, message)["player"])
    if unwanted is seat:
        raise InputError("you cannot remove yourself; leave instead")
    if unwanted.bot and unwanted.status is Status.PLAYING and room.game.table_sizes:
        raise InputError(f"{unwanted.name} cannot be removed until this game is over")
    peer = unwanted.peer
    room.leave(unwanted, now, may_return=False)
    room.announce(f"{seat.name} removed {unwanted.name}")
    if peer:
        peer.dismiss(Code.REMOVED, f"the host, {seat.name}, removed you from the room")


def _set_handicap(room: Room, seat: Seat, message: Message, now: float) -> None:
    request = parse(SetHandicap, message)
    player = _find(room, request["player"])
    player.handicap = room.game.read_handicap(request["handicap"])
    later = ", from the next round" if room.current else ""
    room.announce(f"{seat.name} set {player.name}'s handicap to {player.handicap or 'none'}{later}")
    room.changed(now)


def _find(room: Room, name: str) -> Seat:
    name = clean_text(name, 2 * room.services.limits.name)  # A ghost's is the longest.
    if seat := room.members.named(name):
        return seat
    raise InputError(f"nobody here is called '{name}'")


_FOR_ANYONE: dict[str, Handler] = {
    "ready": lambda room, seat, _, now: room.ready(seat, now),
    "done": _done,
    "chat": _chat,
    "start": _start,
    "share": _share,
    "save": saving.save,
    "load": saving.load,
}
_FOR_THE_HOST: dict[str, Handler] = {
    "configure": _configure,
    "add_bot": _add_bot,
    "remove": _remove,
    "handicap": _set_handicap,
}
