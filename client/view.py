"""Applies the server's messages to the client's state. Line mode and the screens show the result.

To follow a new type of message from the server:

1. Keep what it says in a field of `ClientState`, or of a `RoundView` if it is about one round.
2. Add a case to `View._apply_new` that sets the field.
3. Add a case to `Narrator.tell`, which describes the message in line mode.
4. Draw the field on a screen. Screens are redrawn after every message, so `FullScreen._on_message`
   needs a case only if the message changes which screen is shown, or shows a notice.
"""

from collections.abc import Mapping
from typing import cast

from ..protocol.catalogue import game_of
from ..protocol.errors import Code
from ..protocol.framing import Message
from ..protocol.history import Leaderboard, Stats
from ..protocol.messages import Chat, RoomDetails
from .errors import ClientError
from .interface import ClientGame
from .state import ClientState, Phase

# Someone who is typing when time runs out must not dismiss the results with their Enter.
LATE_ENTER_SECONDS = 1.5
BELL_AT_SECONDS = 10


class View(ClientState):
    """The client's state, together with the games that can read its rounds."""

    def __init__(self, welcome: Message, games: Mapping[str, ClientGame], bell: bool) -> None:
        super().__init__(welcome, games.keys(), bell)
        self.games = games
        self.game = self.game_of(welcome)  # The room's game. `round` may be of an earlier one.

    def game_of(self, message: Message) -> ClientGame:
        """Return the game that a message is about. Raise ClientError if it is not known."""
        name = game_of(message)
        if name not in self.games:
            raise ClientError(f"the server is playing {name[:20]}, which this client cannot show")
        return self.games[name]

    def apply(self, message: Message, now: float) -> bool:
        """Apply a message from the server, and return whether it has news for the player.

        After a reconnection the server repeats what the player has seen, and that is not news.
        """
        match message["type"]:
            case "welcome" if self.outage and message["token"] == self.token:
                self.outage = None
                return False
            case "round" if self.round and self._is_current_round(message["id"], message):
                if message.get("done"):
                    self.waiting_for_others = True
                return self.round.refresh(message, now)
            case "results" if self.results and "dealt" in message and self._is_for_round(message):
                return False
            case _:
                self._apply_new(message, now)
                return True

    def _is_current_round(self, round_id: object, message: Message) -> bool:
        if self.round is None:
            return False
        return round_id == self.round.id and game_of(message) == self.round.game

    def _is_for_round(self, results: Message) -> bool:
        """Return whether the results belong to `self.round`. If they name no round, they do."""
        if self.round is None:
            return False
        return self._is_current_round(results.get("round", self.round.id), results)

    def _apply_new(self, message: Message, now: float) -> None:
        match message["type"]:
            case "connection":
                self.outage = message
            case "welcome":
                self.game = self.game_of(message)
                self._enter_room(message)
            case "room":
                self.game = self.game_of(message)
                self.details = cast(RoomDetails, message)
            case "roster":
                self._apply_roster(message)
            case "chat":
                self._apply_chat(message)
            case "round":
                self._start_round(message, now)
            case "verdict" | "hint":
                self._apply_to_round(message)
            case "definition":
                self.definitions[message["word"]] = message["senses"]
            case "results":
                self._finish_round(message, now)
            case "adjourned":
                self.phase = Phase.WAITING
                self.round = None
                self.waiting_for_others = False
            case "rooms":
                self.rooms = message["rooms"]
            case "saves":
                self.saves = message["saves"]
            case "stats":
                self.stats = cast(Stats, message)
            case "leaderboard":
                self.leaderboard = cast(Leaderboard, message)
            case "error" if message["code"] == Code.DEAL_FAILED:
                self.waiting_for_others = False  # Nobody is ready any more.
            case "error" if message["code"] == Code.ROOM_FAULT:
                self.waiting_for_others = False
                self.phase = Phase.RESULTS if self.results else Phase.WAITING

    def _apply_roster(self, roster: Message) -> None:
        self.players = list(roster["players"])
        self.unlisted_count = roster.get("unlisted", 0)
        if "you" in roster:  # In a crowded room, the player's own row may come separately.
            self.players.append(roster["you"])
            self.unlisted_count -= 1
        self.players_needed = roster["needed"]
        self.watchers = roster.get("watchers", [])
        self.round_is_running = roster.get("playing", False)
        self.headline = roster.get("headline", "")

        host = roster.get("host")
        if self.host and host and host != self.host:
            self._apply_chat(Chat(type="chat", name=None, text=f"{host} is now the host"))
        self.host = host

        # A player who finds every word is done, without having said so.
        for player in self.players:
            if player["name"] == self.name and player["status"] == "done":
                self.waiting_for_others = True

    def _apply_chat(self, message: Message) -> None:
        self.feed.append(message)
        self.chat.append(message)

    def _start_round(self, message: Message, now: float) -> None:
        self.game = self.game_of(message)
        self.phase = Phase.PLAYING
        self.waiting_for_others = message.get("done", False)
        self.round = self.game.read_round(message, now)
        self.feed.clear()

    def _apply_to_round(self, message: Message) -> None:
        if self.round is None or game_of(message) != self.round.game:
            return
        self.round.apply(message)
        self.feed.append(message)

    def _finish_round(self, results: Message, now: float) -> None:
        # Results that are sent to a returning player include the `round` message, as "dealt".
        if "dealt" in results and not self._is_for_round(results):
            dealt = results["dealt"]
            self.round = self.game_of(dealt).read_round(dealt, now)
        self.phase = Phase.RESULTS
        self.waiting_for_others = False
        if self.round and self.round.game == game_of(results):
            self.round.finish(results)
            self.last_finished = self.round
        self.feed.clear()
