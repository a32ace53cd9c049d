"""The facts that the client holds about the room, its players and the round.

This module knows nothing about games or commands, so both of those can read it. `View` adds the
games to it, and updates it from the server's messages.
"""

from collections import deque
from collections.abc import Iterable
from enum import Enum, auto
from pathlib import Path
from typing import Protocol, TypeVar

from ..protocol.framing import Message
from ..protocol.history import Leaderboard, Stats
from ..protocol.messages import Player, RoomDetails, RoomListing, Sense
from ..protocol.saves import SaveListing
from .errors import UsageError
from .round_view import RoundView

RoundViewT = TypeVar("RoundViewT", bound=RoundView)

_MAX_KEPT_MESSAGES = 200


class Phase(Enum):
    """What this player is doing. The room may be playing a round without them."""

    WAITING = auto()
    PLAYING = auto()
    RESULTS = auto()


class GameFiles(Protocol):
    """Saves and opens a game that is played on this machine. Both methods raise UsageError."""

    def save(self, path: Path) -> None: ...

    def open(self, path: Path) -> None: ...


class ClientState:
    """What the server has told this player so far."""

    def __init__(self, welcome: Message, game_names: Iterable[str], bell: bool) -> None:
        # These fields are kept when the player goes to another room.
        self.game_names = list(game_names)  # The games that this client can show.
        self.is_bell_on = bell
        self.rooms: list[RoomListing] = []
        self.last_finished: RoundView | None = None  # Kept when a new round starts, too.
        self.definitions: dict[str, list[Sense]] = {}  # The words that the server has defined.
        self.files: GameFiles | None = None  # None unless the server is in this process.
        self._enter_room(welcome)

    def _enter_room(self, welcome: Message) -> None:
        """Set every field that starts again in a new room."""
        # The player's seat.
        self.name: str = welcome["name"]
        self.token: str = welcome["token"]
        self.has_account = bool(welcome.get("account"))  # False for a guest.
        self.is_watcher: bool = welcome.get("watching", False)
        self.outage: Message | None = None  # The latest `connection` message, until a `welcome`.

        # The room.
        self.room_name: str = welcome.get("room", "")
        self.is_private: bool = welcome.get("private", False)
        self.details: RoomDetails | None = None

        # The roster.
        self.players: list[Player] = []
        self.unlisted_count = 0  # The players of a crowded room who are not in `players`.
        self.watchers: list[str] = []
        self.host: str | None = None
        self.players_needed = 1
        self.round_is_running = False  # Perhaps without this player.
        self.headline = ""

        # The round.
        self.phase = Phase.WAITING
        self.round: RoundView | None = None
        self.waiting_for_others = False  # The player is ready or, during a round, done.
        self.is_resumed = False  # The client was started to continue a saved game.

        # The player's records.
        self.stats: Stats | None = None
        self.leaderboard: Leaderboard | None = None
        self.saves: list[SaveListing] | None = None

        # Recent messages, oldest first. The feed holds the verdicts, hints and chat that have
        # arrived since the round started or ended.
        self.feed: deque[Message] = deque(maxlen=_MAX_KEPT_MESSAGES)
        self.chat: deque[Message] = deque(maxlen=_MAX_KEPT_MESSAGES)

    @property
    def results(self) -> Message | None:
        return self.round.results_message if self.round else None

    @property
    def is_host(self) -> bool:
        return self.host == self.name

    @property
    def has_company(self) -> bool:
        """Return whether anyone else is in the room, as a player, a bot or a watcher."""
        return len(self.players) + len(self.watchers) > 1

    @property
    def round_in_play(self) -> RoundView | None:
        """Return the round that is being played or watched, or None between rounds."""
        return self.round if self.phase is Phase.PLAYING else None

    @property
    def can_move(self) -> bool:
        """Return whether the player is in a round and is not done. It may not be their turn."""
        current = self.round_in_play
        return current is not None and not current.is_watching and not self.waiting_for_others

    def round_of(self, round_class: type[RoundViewT]) -> RoundViewT:
        """Return the latest round. Raise UsageError unless it is of the given class."""
        if not isinstance(self.round, round_class):
            raise UsageError("The round has not started.")
        return self.round

    def last_finished_of(self, round_class: type[RoundViewT]) -> RoundViewT:
        """Return the latest finished round. Raise UsageError unless it is of the given class."""
        if not isinstance(self.last_finished, round_class):
            raise UsageError("No round has finished yet.")
        return self.last_finished

    def others_with_status(self, status: str) -> list[str]:
        """Return the names of the other people with this status. Nobody waits for a bot."""
        return [
            player["name"]
            for player in self.players
            if "bot" not in player
            and player["name"] != self.name
            and self._effective_status(player) == status
        ]

    def _effective_status(self, player: Player) -> str:
        """Return the player's status. One who is away, but still awaited, counts as present."""
        if not player.get("awaited"):
            return player["status"]
        return "playing" if self.round_is_running else "waiting"
