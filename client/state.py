"""The facts that the client holds about the room, its players and the round.

This module knows nothing about games or commands, so both of those can read it. `View` adds the
games to it, and updates it from the server's messages.
"""

from collections import deque
from collections.abc import Iterable
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from ..protocol.alphabet import A_TO_Z, Alphabet
from ..protocol.blocks.messages import ShippedPuzzle
from ..protocol.framing import Message
from ..protocol.history import DailyResult, Leaderboard, Stats
from ..protocol.messages import (
    Invitation,
    Marks,
    Paused,
    Player,
    RoomDetails,
    RoomListing,
    Sense,
    TeamProgress,
)
from ..protocol.saves import SaveListing
from .errors import UsageError
from .files import PlayerFiles
from .letter_keys import LetterKeys, keys_of
from .round_view import RoundView

RoundViewT = TypeVar("RoundViewT", bound=RoundView)

_MAX_KEPT_MESSAGES = 200


class Phase(Enum):
    """What this player is doing. The room may be playing a round without them."""

    WAITING = auto()
    PLAYING = auto()
    RESULTS = auto()


class ShownText(NamedTuple):
    """A text that is shown because the client has no files to save it in."""

    title: str
    lines: list[str]


class LocalGame(Protocol):
    """Saves and opens a game that is played on this machine. Both methods raise UsageError."""

    def save(self, path: Path) -> None: ...

    def open(self, path: Path) -> None: ...


class ClientState:
    """What the server has told this player so far."""

    def __init__(self, welcome: Message, game_names: Iterable[str], bell: bool) -> None:
        # These fields are kept when the player goes to another room.
        self.game_names = list(game_names)  # The games that this client can show.
        self.features: list[str] = welcome.get("features", [])  # What the server can do.
        self.is_bell_on = bell
        self.rooms: list[RoomListing] = []
        self.last_finished: RoundView | None = None  # Kept when a new round starts, too.
        self.daily_round: RoundView | None = None  # The latest try at a daily board that counts.
        self.daily_streak: int | None = None  # The days in a row, with that one.
        # The counted try as the server has it. It may be from before this client was started.
        self.daily_result: DailyResult | None = None
        # The words that the server has defined. One spelling can be a word in two languages.
        self.definitions: dict[tuple[Alphabet, str], list[Sense]] = {}
        self.files: PlayerFiles | None = None  # None unless this is the player's own machine.
        self.text_to_show: ShownText | None = None  # The interface takes it from here.
        self.is_past = False  # This state is another's `past`.
        self.local_game: LocalGame | None = None  # None unless the server is in this process.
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
        self.room_alphabet = A_TO_Z  # That of the next round, and of the player's records.
        self.invitation: Invitation | None = welcome.get("invitation")

        # The roster.
        self.players: list[Player] = []
        self.unlisted_count = 0  # The players of a crowded room who are not in `players`.
        self.watchers: list[str] = []
        self.host: str | None = None
        self.announced_host: str | None = None  # The room has said that they were given the role.
        self.players_needed = 1
        self.needs_host = False  # Whether no round starts without the host, even one who watches.
        self.round_is_running = False  # Perhaps without this player.
        self.headline = ""
        self.teams: list[TeamProgress] = []  # Empty unless the room plays in teams.
        self.muted_watchers: list[str] = []
        self.banned: list[str] = []

        # The round.
        self.phase = Phase.WAITING
        self.round: RoundView | None = None
        self.name_in_round: str = self.name  # The results keep it, even after a `rename`.
        # Someone who comes during a pause has this, but has not been sent the round.
        self.pause: Paused | None = None
        self.results_came_at = 0.0
        self.is_match_shown = False  # The player has gone on from the last round's results.
        self.waiting_for_others = False  # The player is ready or, during a round, done.
        self.is_resumed = False  # The client was started to continue a saved game.
        # The best score in earlier rounds like this one, or None if none is known.
        self.best_to_beat: int | None = None
        self._needs_best = False
        self._needs_daily_result = False

        # The player's records.
        self.stats: Stats | None = None
        self.leaderboard: Leaderboard | None = None
        self.saves: list[SaveListing] | None = None
        self.puzzles: list[ShippedPuzzle] | None = None
        # A round that has been opened from the history has a state of its own, so that showing it
        # changes nothing here.
        self.past: ClientState | None = None
        self.is_opening_past = False  # One has been asked for, and is still wanted.
        self.marks: Marks | None = None
        self.marks_file = ""  # Where the marks that have been asked for are to go.

        # Recent messages, oldest first. The feed holds the verdicts, hints and chat that have
        # arrived since the round started or ended.
        self.feed: deque[Message] = deque(maxlen=_MAX_KEPT_MESSAGES)
        self.chat: deque[Message] = deque(maxlen=_MAX_KEPT_MESSAGES)

    @property
    def results(self) -> Message | None:
        return self.round.results_message if self.round else None

    @property
    def alphabet(self) -> Alphabet:
        """Return the alphabet of the round that is open or was played last, or else the room's."""
        if self.past and not self.can_move:
            return self.past.alphabet
        return self.round.alphabet if self.round else self.room_alphabet

    @property
    def letter_keys(self) -> LetterKeys:
        return keys_of(self.alphabet)

    def keys_for_lookup(self, typed: str) -> LetterKeys:
        """Return the keys of the language in which the server will look up a typed word."""
        for finished in (self.past.round if self.past else None, self.last_finished):
            if finished and finished.results_message:
                words = finished.results_message.get("words", ())
                if finished.letter_keys.read(typed) in words:
                    return finished.letter_keys
        return keys_of(self.room_alphabet)

    @property
    def is_host(self) -> bool:
        return self.host == self.name

    @property
    def is_paused(self) -> bool:
        return self.pause is not None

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

    @property
    def can_pause(self) -> bool:
        """Return whether the player may pause the round or, if it is paused, go on with it."""
        if "pause" not in self.features or not self.is_host:
            return False
        current = self.round_in_play
        return self.is_paused or (current is not None and current.can_pause)

    @property
    def can_go_back_in(self) -> bool:
        """Return whether the player has said that they are done, and may take that back."""
        current = self.round_in_play
        if "keep_playing" not in self.features or current is None or current.is_watching:
            return False
        return self.waiting_for_others and not current.is_done_final

    def take_requests(self) -> list[Message]:
        """Return the requests about the player's record that this round has yet to send."""
        requests = [self.take_best_request()]
        if self._needs_daily_result and not self.outage:
            self._needs_daily_result = False
            requests.append(self.daily_result_request())
        return [request for request in requests if request]

    def daily_result_request(self) -> Message | None:
        """Return the request for `daily_result`, or None if the server can have none."""
        if "daily_result" not in self.features or not self.has_account:
            return None
        return {"type": "daily_result"}

    def take_best_request(self) -> Message | None:
        """Return the request for `best_to_beat`, if it has yet to be sent for this round."""
        current = self.round
        if current is None or current.is_watching or not self._needs_best or self.outage:
            return None
        if "bests" not in self.features or not self.has_account:
            return None
        self._needs_best = False
        return {"type": "best", "round": current.id}

    def require_files(self) -> PlayerFiles:
        """Return the player's files. Raise UsageError if the client runs on another's machine."""
        if self.files is None:
            raise UsageError("The game is not running on your machine, so it cannot use files.")
        return self.files

    def round_of(self, round_class: type[RoundViewT]) -> RoundViewT:
        """Return the latest round. Raise UsageError if it is paused, or of another class.

        A round that is open from the history comes first, unless the player has moves to make.
        """
        if self.past and isinstance(self.past.round, round_class) and not self.can_move:
            return self.past.round
        if self.is_paused:
            raise UsageError("The round is paused.")
        if not isinstance(self.round, round_class):
            raise UsageError("The round has not started.")
        return self.round

    def last_finished_of(self, round_class: type[RoundViewT]) -> RoundViewT:
        """Return the open past round or the latest finished one, whichever is of the given class.

        Raise UsageError if neither is.
        """
        if self.past and isinstance(self.past.round, round_class):
            return self.past.round
        if not isinstance(self.last_finished, round_class):
            raise UsageError("No round has finished yet.")
        return self.last_finished

    def name_in(self, round_view: RoundView) -> str:
        """Return the name that the player has in a round."""
        if self.past and self.past.round is round_view:
            return self.past.name_in_round
        return self.name_in_round

    def ask_for_past(self, number: int) -> Message:
        """Return the request for a round in the history, and note that it is wanted."""
        self.is_opening_past = True
        return {"type": "review", "number": number}

    def close_past(self) -> None:
        self.past = None
        self.is_opening_past = False

    def take_text_to_show(self) -> ShownText | None:
        text = self.text_to_show
        self.text_to_show = None
        return text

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
