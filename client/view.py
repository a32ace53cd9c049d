"""What the server has told this player so far. Line mode and the screens both show it."""

from collections import Counter, deque
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import cast

from ..protocol.boggle.board import Board, Cell
from ..protocol.boggle.messages import Results, Round, Sense, Sharing
from ..protocol.errors import Code
from ..protocol.framing import Message
from ..protocol.history import Leaderboard, Stats
from ..protocol.messages import Chat, Player, RoomDetails, RoomListing
from .errors import ClientError

# Someone who is typing when time runs out must not dismiss the results with their Enter.
LATE_ENTER_SECONDS = 1.5
BELL_AT_SECONDS = 10
_NEWS_KEPT = 200


class Phase(Enum):
    WAITING = auto()
    PLAYING = auto()
    RESULTS = auto()


class RoundView:
    def __init__(self, message: Round, now: float) -> None:
        try:
            self.board = self._dealt = Board(message["board"])
        except ValueError as fault:
            raise ClientError(f"the server sent a board that cannot be shown: {fault}") from None
        self.id = message["id"]
        self.seconds = message.get("seconds") or message["seconds_left"]
        self.kind, self.title = message.get("kind", ""), message.get("title", "")
        self.number, self.rounds = message.get("number", 1), message.get("rounds")
        self.rules = message.get("rules", "standard")
        self.sharing = message.get("sharing", Sharing.EACH)
        self.shortest, self.factor = message.get("shortest", 3), message.get("factor", 1)
        self.watched = message.get("watching", False)
        self.allows_hints = message.get("hints", False)
        self.code = message.get("code", "")
        self.possible_by_length = message.get("possible_by_length", [])
        self.hint: Message | None = None
        self._turns = 0
        self.catch_up(message, now)

    def catch_up(self, message: Round, now: float) -> None:
        left = message["seconds_left"]
        self.deadline = None if left is None else now + left
        # Words with their points, in the order found.
        self.found = dict.fromkeys(message["found"], 0)
        self.found.update(zip(message["found"], message.get("found_points", []), strict=False))

    @property
    def score(self) -> int:
        """Before any cancelling."""
        return int(sum(self.found.values()) * self.factor + 0.5)

    def seconds_left(self, now: float) -> float | None:
        return None if self.deadline is None else max(0.0, self.deadline - now)

    def rotate(self) -> None:
        """A quarter turn clockwise, for this player alone."""
        self.board = Board(zip(*reversed(self.board.rows), strict=True))
        self._turns += 1

    def turned(self, dealt_cell: list[int]) -> Cell:
        """Where a cell that the server names is now."""
        row, column, *_ = *dealt_cell, -1, -1
        height, width = self._dealt.height, self._dealt.width
        for _turn in range(self._turns % 4):
            row, column, height, width = column, height - 1 - row, width, height
        return row, column

    def counts_by_length(self, columns: int) -> list[tuple[str, int, int]]:
        """(length, found, possible) for up to `columns` lengths. The last takes all longer ones."""
        longest = self.shortest + columns - 1
        found = Counter(min(len(word), longest) for word in self.found)
        possible: Counter[int] = Counter()
        for length, count in enumerate(self.possible_by_length):
            possible[min(length, longest)] += count
        return [
            (f"{length}+" if length == longest else str(length), found[length], possible[length])
            for length in range(self.shortest, longest + 1)
            if possible[length]
        ]


@dataclass
class View:
    name: str
    room: str = ""
    bell: bool = True
    watching: bool = False
    token: str = ""
    is_private: bool = False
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

    round: RoundView | None = None
    results: Results | None = None
    last_finished: tuple[RoundView, Results] | None = None  # It outlasts a new round.
    definitions: dict[str, list[Sense]] = field(default_factory=dict)
    # Verdicts, hints, chat and errors since the round or the results came, oldest first.
    news: deque[Message] = field(default_factory=lambda: deque(maxlen=_NEWS_KEPT))
    chat: deque[Message] = field(default_factory=lambda: deque(maxlen=_NEWS_KEPT))

    @classmethod
    def of(cls, welcome: Message, bell: bool) -> "View":
        room, watching = welcome.get("room", ""), welcome.get("watching", False)
        is_private = welcome.get("private", False)
        return cls(welcome["name"], room, bell, watching, welcome["token"], is_private)

    @property
    def is_host(self) -> bool:
        return self.host == self.name

    @property
    def can_guess(self) -> bool:
        return self.phase is Phase.PLAYING and not (self.waiting_for_others or self.watching)

    def apply(self, message: Message, now: float) -> bool:
        """False if it only repeats, after a reconnection, what the player has been shown."""
        match message["type"]:
            case "connection":
                self.outage = message
            case "welcome" if self.outage and message["token"] == self.token:
                self.outage = None
                return False
            case "round" if self.round and message["id"] == self.round.id:
                self.round.catch_up(cast(Round, message), now)
                self.waiting_for_others |= message.get("done", False)
                return False
            case "results" if self.results and "dealt" in message and self._is_shown(message):
                return False
            case _:
                self._take(message, now)
        return True

    def _is_shown(self, message: Message) -> bool:
        """Whether it is about the round in view. One that names no round is taken to be."""
        return self.round is not None and message.get("round", self.round.id) == self.round.id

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
                self.details = cast(RoomDetails, message)
            case "rooms":
                self.rooms = message["rooms"]
            case "round":
                self.phase, self.waiting_for_others = Phase.PLAYING, message.get("done", False)
                self.round, self.results = RoundView(cast(Round, message), now), None
                self.watching = self.round.watched
                self.news.clear()
            case "verdict" if self.round:
                self.news.append(message)
                if message["valid"] and self._is_shown(message):
                    points = 0 if "teammate" in message else message["points"]
                    self.round.found[message["word"]] = points
            case "hint" if self.round:
                self.news.append(message)
                self.round.hint = message
            case "chat":
                self._take_chat(message)
            case "definition":
                self.definitions[message["word"]] = message["senses"]
            case "results":
                if "dealt" in message and not self._is_shown(message):
                    self.round = RoundView(message["dealt"], now)
                self.phase, self.waiting_for_others = Phase.RESULTS, False
                self.results = cast(Results, message)
                self.last_finished = (self.round, self.results) if self.round else None
                self.news.clear()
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
        kept = View.of(welcome, self.bell)
        vars(self).update(vars(kept), rooms=self.rooms, last_finished=self.last_finished)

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
