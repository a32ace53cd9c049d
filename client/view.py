"""What the server has told this player so far. Line mode and the screens both show it."""

from collections import Counter, deque
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import cast

from ..protocol.boggle.board import Board, Cell
from ..protocol.boggle.messages import Results, Round, Sense, Sharing
from ..protocol.errors import Code
from ..protocol.framing import Message
from ..protocol.messages import Chat, Player, RoomDetails, RoomListing
from .connection import ClientError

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
        left = message["seconds_left"]
        self.deadline = None if left is None else now + left
        self.seconds = message.get("seconds") or left
        self.number, self.rounds = message.get("number", 1), message.get("rounds")
        self.rules = message.get("rules", "standard")
        self.sharing = message.get("sharing", Sharing.EACH)
        self.shortest, self.factor = message.get("shortest", 3), message.get("factor", 1)
        self.watched = message.get("watching", False)
        self.allows_hints = message.get("hints", False)
        self.code = message.get("code", "")
        self.possible_by_length = message.get("possible_by_length", [])
        # Words with their points, in the order found.
        self.found = dict.fromkeys(message["found"], 0)
        self.found.update(zip(message["found"], message.get("found_points", []), strict=False))
        self.hint: Message | None = None
        self._turns = 0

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
    phase: Phase = Phase.WAITING
    # Whether this player has said `ready`, or while playing, is done.
    waiting_for_others: bool = False

    players: list[Player] = field(default_factory=list)
    watchers: list[str] = field(default_factory=list)
    host: str | None = None
    players_needed: int = 1
    round_is_running: bool = False  # Perhaps without this player.
    headline: str = ""
    details: RoomDetails | None = None
    rooms: list[RoomListing] = field(default_factory=list)

    round: RoundView | None = None
    results: Results | None = None
    last_finished: tuple[RoundView, Results] | None = None  # It outlasts a new round.
    definitions: dict[str, list[Sense]] = field(default_factory=dict)
    # Verdicts, hints, chat and errors since the round or the results came, oldest first.
    news: deque[Message] = field(default_factory=lambda: deque(maxlen=_NEWS_KEPT))
    chat: deque[Message] = field(default_factory=lambda: deque(maxlen=_NEWS_KEPT))

    @property
    def is_host(self) -> bool:
        return self.host == self.name

    @property
    def can_guess(self) -> bool:
        return self.phase is Phase.PLAYING and not (self.waiting_for_others or self.watching)

    def apply(self, message: Message, now: float) -> None:
        match message["type"]:
            case "welcome":
                self._enter_room(message)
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
                if message["valid"]:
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
                self.phase, self.waiting_for_others = Phase.RESULTS, False
                self.results = cast(Results, message)
                self.last_finished = (self.round, self.results) if self.round else None
                self.news.clear()
            case "error" if message["code"] == Code.DEAL_FAILED:
                self.waiting_for_others = False  # Nobody is ready any more.

    def others(self, status: str) -> list[str]:
        """The other people with this status. Nobody ever waits for a bot."""
        people = (player for player in self.players if "bot" not in player)
        return [p["name"] for p in people if p["status"] == status and p["name"] != self.name]

    def _enter_room(self, welcome: Message) -> None:
        kept = View(
            welcome["name"],
            welcome.get("room", ""),
            self.bell,
            welcome.get("watching", False),
            rooms=self.rooms,
        )
        vars(self).update(vars(kept), last_finished=self.last_finished)

    def _take_chat(self, message: Message) -> None:
        self.news.append(message)
        self.chat.append(message)

    def _take_roster(self, roster: Message) -> None:
        self.players, self.players_needed = roster["players"], roster["needed"]
        if self.host and (host := roster.get("host")) and host != self.host:
            self._take_chat(Chat(type="chat", name=None, text=f"{host} is now the host"))
        self.watchers, self.host = roster.get("watchers", []), roster.get("host")
        self.round_is_running = roster.get("playing", False)
        self.headline = roster.get("headline", "")
        self.watching = self.name in self.watchers
        # Finding every word finishes a player, without their saying so.
        if any(p["name"] == self.name and p["status"] == "done" for p in self.players):
            self.waiting_for_others = True
