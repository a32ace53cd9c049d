"""What the server has told this player so far. Line mode and the screens both show it."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import Protocol, TypeVar, cast

from ..protocol.catalogue import game_of
from ..protocol.errors import Code
from ..protocol.framing import Message
from ..protocol.history import Leaderboard, Stats
from ..protocol.messages import Chat, Player, RoomDetails, RoomListing
from ..protocol.saves import SaveListing
from .errors import ClientError, UsageError
from .interface import ClientGame
from .round_view import RoundView

Shown = TypeVar("Shown", bound=RoundView)

# Someone who is typing when time runs out must not dismiss the results with their Enter.
LATE_ENTER_SECONDS = 1.5
BELL_AT_SECONDS = 10
_NEWS_KEPT = 200


class Phase(Enum):
    WAITING = auto()
    PLAYING = auto()
    RESULTS = auto()


class GameFiles(Protocol):
    """Only a game that is played on this machine has these. Each raises UsageError."""

    def save(self, path: Path) -> None: ...

    def open(self, path: Path) -> None: ...


@dataclass
class View:
    games: Mapping[str, ClientGame]
    game: ClientGame  # The room's.
    name: str
    room: str = ""
    bell: bool = True
    watching: bool = False
    token: str = ""
    is_private: bool = False
    has_record: bool = False  # As a guest has not.
    outage: Message | None = None  # The latest `connection` message, until the next `welcome`.
    phase: Phase = Phase.WAITING
    # Whether this player has said `ready`, or while playing, is done.
    waiting_for_others: bool = False

    players: list[Player] = field(default_factory=list)
    unlisted: int = 0  # The further players of a crowded room.
    watchers: list[str] = field(default_factory=list)
    host: str | None = None
    players_needed: int = 1
    round_is_running: bool = False  # Perhaps without this player.
    headline: str = ""
    details: RoomDetails | None = None
    rooms: list[RoomListing] = field(default_factory=list)

    stats: Stats | None = None
    leaderboard: Leaderboard | None = None

    saves: list[SaveListing] | None = None
    files: GameFiles | None = None
    is_resumed: bool = False  # The client was started to go on with a saved game.

    round: RoundView | None = None
    last_finished: RoundView | None = None  # It outlasts a new round.
    # Verdicts, hints, chat and errors since the round or the results came, oldest first.
    news: deque[Message] = field(default_factory=lambda: deque(maxlen=_NEWS_KEPT))
    chat: deque[Message] = field(default_factory=lambda: deque(maxlen=_NEWS_KEPT))

    @classmethod
    def of(cls, welcome: Message, games: Mapping[str, ClientGame], bell: bool) -> "View":
        return cls(
            games,
            _known(games, game_of(welcome)),
            welcome["name"],
            welcome.get("room", ""),
            bell,
            welcome.get("watching", False),
            welcome["token"],
            welcome.get("private", False),
            bool(welcome.get("account")),
        )

    @property
    def results(self) -> Message | None:
        return self.round.outcome if self.round else None

    @property
    def is_host(self) -> bool:
        return self.host == self.name

    @property
    def can_move(self) -> bool:
        is_in_it = self.round is not None and not self.round.watched
        return self.phase is Phase.PLAYING and is_in_it and not self.waiting_for_others

    def round_of(self, kind: type[Shown]) -> Shown:
        if not isinstance(self.round, kind):
            raise UsageError("The round has not started.")
        return self.round

    def last_finished_of(self, kind: type[Shown]) -> Shown:
        if not isinstance(self.last_finished, kind):
            raise UsageError("No round has finished yet.")
        return self.last_finished

    def game_of(self, message: Message) -> ClientGame:
        return _known(self.games, game_of(message))

    def apply(self, message: Message, now: float) -> bool:
        """False if it only repeats, after a reconnection, what the player has been shown."""
        match message["type"]:
            case "connection":
                self.outage = message
            case "welcome" if self.outage and message["token"] == self.token:
                self.outage = None
                return False
            case "round" if self.round and (message["id"], game_of(message)) == self._showing:
                self.waiting_for_others |= message.get("done", False)
                return self.round.catch_up(message, now)
            case "results" if self.results and "dealt" in message and self._is_shown(message):
                return False
            case _:
                self._take(message, now)
        return True

    @property
    def _showing(self) -> tuple[object, str] | None:
        return (self.round.id, self.round.game) if self.round else None

    def _is_shown(self, message: Message) -> bool:
        """Whether it is about the round in view. One that names no round is taken to be."""
        return self._showing == (
            message.get("round", self.round and self.round.id),
            game_of(message),
        )

    def _take(self, message: Message, now: float) -> None:
        match message["type"]:
            case "welcome":
                self._enter_room(message)
            case "stats":
                self.stats = cast(Stats, message)
            case "leaderboard":
                self.leaderboard = cast(Leaderboard, message)
            case "roster":
                self._take_roster(message)
            case "room":
                self.details, self.game = cast(RoomDetails, message), self.game_of(message)
            case "rooms":
                self.rooms = message["rooms"]
            case "saves":
                self.saves = message["saves"]
            case "round":
                self.game = self.game_of(message)
                self.phase, self.waiting_for_others = Phase.PLAYING, message.get("done", False)
                self.round = self.game.read_round(message, now)
                self.news.clear()
            case "adjourned":
                self.phase, self.round, self.waiting_for_others = Phase.WAITING, None, False
            case "verdict" | "hint" | "definition" if self.round:
                if game_of(message) == self.round.game:
                    self.round.take(message)
                    self.news.extend([message] * (message["type"] != "definition"))
            case "chat":
                self._take_chat(message)
            case "results":
                self._take_results(message, now)
            case "error" if message["code"] == Code.DEAL_FAILED:
                self.waiting_for_others = False  # Nobody is ready any more.
            case "error" if message["code"] == Code.ROOM_FAULT:
                self.waiting_for_others = False
                self.phase = Phase.RESULTS if self.results else Phase.WAITING

    def others(self, status: str) -> list[str]:
        """The other people with this status. Nobody ever waits for a bot."""
        people = (p for p in self.players if "bot" not in p and p["name"] != self.name)
        awaited = "playing" if self.round_is_running else "waiting"
        return [
            p["name"] for p in people if (awaited if p.get("awaited") else p["status"]) == status
        ]

    def _enter_room(self, welcome: Message) -> None:
        kept = {name: getattr(self, name) for name in ("rooms", "last_finished", "files")}
        vars(self).update(vars(View.of(welcome, self.games, self.bell)), **kept)

    def _take_results(self, results: Message, now: float) -> None:
        if "dealt" in results and not self._is_shown(results):
            self.round = self.game_of(results["dealt"]).read_round(results["dealt"], now)
        self.phase, self.waiting_for_others = Phase.RESULTS, False
        if self.round and self.round.game == game_of(results):
            self.round.finish(results)
            self.last_finished = self.round
        self.news.clear()

    def _take_chat(self, message: Message) -> None:
        self.news.append(message)
        self.chat.append(message)

    def _take_roster(self, roster: Message) -> None:
        own_row = [roster["you"]] if "you" in roster else []
        self.players, self.players_needed = roster["players"] + own_row, roster["needed"]
        self.unlisted = roster.get("unlisted", 0) - len(own_row)
        if self.host and (host := roster.get("host")) and host != self.host:
            self._take_chat(Chat(type="chat", name=None, text=f"{host} is now the host"))
        self.watchers, self.host = roster.get("watchers", []), roster.get("host")
        self.round_is_running = roster.get("playing", False)
        self.headline = roster.get("headline", "")
        # Finding every word finishes a player, without their saying so.
        if any(p["name"] == self.name and p["status"] == "done" for p in self.players):
            self.waiting_for_others = True


def _known(games: Mapping[str, ClientGame], name: str) -> ClientGame:
    if name not in games:
        raise ClientError(f"the server is playing {name[:20]}, which this client cannot show")
    return games[name]
