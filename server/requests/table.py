"""The table of requests: for each type of message, its handler, its cost and who may send it.

A handler refuses a request by raising InputError or ProtocolError. One that must wait, for the
store or a worker, is an `async` function. Only the client that asked then waits for it. To change
its room after waiting, it returns a `LastStep`. That runs in the client's next turn, where its
sender is checked again and its time is charged.
"""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from ...protocol.errors import Code, ProtocolError
from ...protocol.framing import Message
from ...protocol.text import printable
from ..errors import InputError, in_one_line
from ..game.interface import Game
from ..rooms.dealer import Change
from ..rooms.seat import Status
from ..store import StoreError
from . import (
    definitions,
    history,
    hosting,
    lesson,
    marks,
    moderating,
    navigation,
    playing,
    review,
    saved_games,
    senders,
)
from .session import LastStep, Session, Unfinished

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Request:
    handler: Callable[[Session, Message, float], Unfinished | None]
    cost: float = 0.0  # In seconds of the client's rate, on top of what any message costs.
    sender: Callable[[Session, float], None] | None = None  # None lets anyone send it.
    is_move: bool = False


# A request costs more if it reaches a whole room, and more again if it reaches the disk.
_ROOM = 0.05
_DISK = 0.25

_REQUESTS = {
    "hello": Request(navigation.greet_again),
    "proof": Request(navigation.greet_again),
    "ping": Request(navigation.ping),
    "pong": Request(navigation.pong),
    "rooms": Request(navigation.list_rooms, _ROOM),
    "join": Request(navigation.join, _ROOM),
    "solo": Request(navigation.play_alone, _DISK),
    "leave": Request(navigation.leave),
    "ready": Request(playing.ready, _ROOM),
    "start": Request(playing.start, _ROOM, senders.host_or_kept_waiting),
    "done": Request(playing.done),
    "keep_playing": Request(playing.keep_playing, _ROOM),
    "chat": Request(playing.chat, _ROOM, senders.free_to_chat),
    "share": Request(playing.share_seat, _ROOM, senders.not_muted),
    "define": Request(definitions.define),
    "configure": Request(hosting.configure, _ROOM, senders.host),
    "pause": Request(hosting.pause, _ROOM, senders.host_or_stand_in),
    "end": Request(hosting.end_round, _ROOM, senders.host),
    "add_bot": Request(hosting.add_bot, _ROOM, senders.host),
    "host": Request(moderating.hand_over, _ROOM, senders.host),
    "mute": Request(moderating.mute, _ROOM, senders.host),
    "remove": Request(moderating.remove, _ROOM, senders.host),
    "unban": Request(moderating.unban, _ROOM, senders.host),
    "rename": Request(moderating.rename, _ROOM, senders.host),
    "handicap": Request(hosting.set_handicap, _ROOM, senders.host),
    "team": Request(hosting.set_team, _ROOM, senders.host),
    "accept": Request(hosting.accept, _DISK, senders.host),
    "lesson": Request(lesson.set_lesson, _DISK, senders.host),
    "export": Request(marks.export, _DISK, senders.host),
    "best": Request(history.best, _ROOM),
    "stats": Request(history.stats, _DISK),
    "puzzles": Request(history.puzzles, _DISK),
    "leaderboard": Request(history.leaderboard, _DISK),
    "review": Request(review.review, _DISK),
    "daily_result": Request(review.daily_result, _DISK),
    "save": Request(saved_games.save, _DISK),
    "saves": Request(saved_games.list_saves, _DISK),
    "load": Request(saved_games.load, _DISK, senders.player_or_host),
    "forget": Request(saved_games.forget, _DISK),
}


class RequestTable:
    """The requests above, together with the moves that each game declares."""

    def __init__(self, games: Mapping[str, Game]) -> None:
        self._by_game = {name: _requests_in(game, games) for name, game in games.items()}

    def must_wait(self, session: Session, change: Change, message: Message) -> bool:
        """Return whether the client's change of settings must be answered before this message.

        A move in a running round never waits, because the clock does not. While a language loads,
        nothing that its player sends waits, since their next moves would be held up behind it.
        """
        if change.decided.is_set() or message["type"] == "pong":
            return False
        if session.seat.status is not Status.PLAYING:
            return True
        request = self._by_game[session.room.game.name].get(message["type"])
        is_move = request is not None and request.is_move
        return not (is_move or session.room.is_loading_words)

    def handle(self, session: Session, message: Message, now: float) -> Unfinished | None:
        """Handle a request, or return a coroutine that will. Pass exceptions to `refusal_for`."""
        request = self._by_game[session.room.game.name].get(message["type"])
        if request is None:
            name = printable(message["type"][:40])
            raise ProtocolError(Code.UNKNOWN_TYPE, f"there is no message '{name}'")
        if request.cost:
            session.visitor.peer.charge(request.cost)
        if request.sender:
            request.sender(session, now)
        return request.handler(session, message, now)

    def finish(self, session: Session, message: Message, step: LastStep, now: float) -> None:
        """Run the last step of a request. The room may have changed while its handler waited."""
        request = self._by_game[session.room.game.name].get(message["type"])
        if request and request.sender:
            request.sender(session, now)
        step(now)


def refusal_for(fault: BaseException) -> ProtocolError:
    """Return what to tell a client whose request raised this exception. A bug is also logged."""
    if isinstance(fault, ProtocolError):
        return fault
    # A StoreError names the server's files, so it is for the log alone.
    if isinstance(fault, InputError) and not isinstance(fault, StoreError):
        return ProtocolError(Code.REFUSED, printable(str(fault)))
    log.error("a request failed: %s", in_one_line(fault))
    return ProtocolError(Code.REFUSED, "the server could not do that; its log says why")


def _requests_in(game: Game, all_games: Mapping[str, Game]) -> dict[str, Request]:
    """Return the table for a room that is playing this game."""
    table = dict(_REQUESTS)
    for message_type in game.move_types:
        is_slow = message_type in game.slow_move_types
        table[message_type] = Request(playing.slow_move if is_slow else playing.move, is_move=True)
    for other in all_games.values():
        for message_type in other.move_types:
            table.setdefault(message_type, Request(partial(playing.move_of_other_game, other)))
    return table
