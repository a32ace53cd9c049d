"""Applies the server's messages to the client's state. Line mode and the screens show the result.

To follow a new type of message from the server:

1. Keep what it says in a field of `ClientState`, or of a `RoundView` if it is about one round.
2. Add a case to `View._apply_new` that sets the field.
3. Add a case to `Narrator.tell`, which describes the message in line mode.
4. Draw the field on a screen. The page is drawn again after any message, so
   `FullScreen._on_message` needs a case only if the message changes which screen is shown, or
   shows a notice.
"""

from collections.abc import Mapping
from typing import cast

from ..protocol.alphabet import Alphabet
from ..protocol.catalogue import game_of
from ..protocol.errors import Code
from ..protocol.framing import Message
from ..protocol.history import DailyResult, Leaderboard, Review, SoloKind, Stats
from ..protocol.messages import Chat, Marks, Paused, Player, RoomDetails
from .errors import ClientError
from .interface import ClientGame
from .state import ClientState, Phase

# Someone who is typing when time runs out must not dismiss the results with their Enter.
LATE_ENTER_SECONDS = 1.5
BELL_AT_SECONDS = 10
# These messages close a round that is open from the history, if they are news.
_CLOSES_PAST = ("round", "results", "adjourned", "connection")


class View(ClientState):
    """The client's state, together with the games that can read its rounds."""

    past: "View | None"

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
                self.invitation = message.get("invitation")  # The server may have restarted.
                self._needs_best = True  # The request or its answer may have been lost.
                self._rename(message["name"])
                return False
            case "welcome" if self.is_renaming(message):
                self._rename(message["name"])
                return False  # The room announces it in the chat.
            case "round" if self.round and self._is_current_round(message["id"], message):
                self.pause = None
                self.waiting_for_others = message.get("done", self.waiting_for_others)
                return self.round.refresh(message, now)
            case "results" if self.results and "dealt" in message and self._is_for_round(message):
                return False
            case "amended":
                return self._amend_results(message)
            case "paused":
                return self._pause(cast(Paused, message), now)
            case "review":
                return self._open_past(cast(Review, message), now)
            case _:
                if message["type"] in _CLOSES_PAST:
                    self.close_past()
                self._apply_new(message, now)
                return True

    def is_renaming(self, welcome: Message) -> bool:
        """Return whether a `welcome` gives this seat another name, rather than giving a seat."""
        is_same_seat = welcome["token"] == self.token and welcome.get("room", "") == self.room_name
        return bool(is_same_seat and welcome["name"] != self.name)

    def _rename(self, name: str) -> None:
        if self.is_host:
            self.host = name
        self.name = name

    def _amend_results(self, amended: Message) -> bool:
        """Replace the results of a finished round. Return whether the player has that round."""
        if not self.round or not self.results or not self._is_for_round(amended):
            return False
        self.round.finish(amended)
        return True

    def _pause(self, paused: Paused, now: float) -> bool:
        """Stop the clock. Return whether the pause is news, which it is not after an outage."""
        is_news = not self.is_paused
        self.pause = paused
        self.close_past()
        if self.round_in_play and self.round_in_play.id == paused["round"]:
            self.round_in_play.stop_clock(paused["seconds_left"], now)
        return is_news

    def _open_past(self, review: Review, now: float) -> bool:
        """Give a past round a state of its own. Return False if it is no longer wanted."""
        if not self.is_opening_past:
            return False
        results: Message = {**review, "type": "results"}
        past = View(
            {"name": review["name"], "token": "", "game": game_of(review)}, self.games, bell=False
        )
        past.is_past = True
        past.files = self.files
        past.definitions = self.definitions
        past._finish_round(results, now)
        past.feed = self.feed  # The room's chat goes on.
        for row in [*results.get("standings", ()), {"name": review["name"]}]:
            player = Player(name=row["name"], status="waiting", progress=0, total=0)
            if row["name"] in review["bots"]:
                player["bot"] = review["bots"][row["name"]]
            past.players.append(player)

        assert past.round
        past.round.ended_at = review["ended"]
        past.round.number_in_history = review["number"]
        self.past = past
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
                self._set_room_alphabet(Alphabet.from_info(message.get("language")))
            case "roster":
                self._apply_roster(message)
            case "chat":
                self._apply_chat(message)
            case "round":
                self._start_round(message, now)
            case "verdict" | "hint":
                self._apply_to_round(message)
            case "definition":
                alphabet = self.keys_for_lookup(message["word"]).alphabet
                self.definitions[alphabet, message["word"]] = message["senses"]
            case "results":
                self._finish_round(message, now)
            case "adjourned":
                self.phase = Phase.WAITING
                self.round = None
                self.pause = None
                self.waiting_for_others = False
            case "rooms":
                self.rooms = message["rooms"]
            case "saves":
                self.saves = message["saves"]
            case "puzzles":
                self.puzzles = message["puzzles"]
            case "marks":
                self.marks = cast(Marks, message)
            case "stats":
                self.stats = cast(Stats, message)
            case "best" if self.round and self.round.id == message["round"]:
                self.best_to_beat = message["score"]
                if self.round is self.daily_round:
                    self.daily_streak = message.get("streak")
            case "daily_result":
                self.daily_result = cast(DailyResult, message)
            case "leaderboard":
                self.leaderboard = cast(Leaderboard, message)
            case "error" if message["code"] == Code.DEAL_FAILED:
                self.waiting_for_others = False  # Nobody is ready any more.
            case "error" if message["code"] == Code.ROOM_FAULT:
                self.pause = None
                self.waiting_for_others = False
                self.phase = Phase.RESULTS if self.results else Phase.WAITING

    def _set_room_alphabet(self, alphabet: Alphabet) -> None:
        if alphabet != self.room_alphabet:
            self.room_alphabet = alphabet
            self.stats = None  # Each language has its own records.
            self.leaderboard = None

    def _apply_roster(self, roster: Message) -> None:
        self.players = list(roster["players"])
        self.unlisted_count = roster.get("unlisted", 0)
        if "you" in roster:  # In a crowded room, the player's own row may come separately.
            self.players.append(roster["you"])
            self.unlisted_count -= 1
        self.players_needed = roster["needed"]
        self.needs_host = roster.get("needs_host", False)
        self.watchers = roster.get("watchers", [])
        self.round_is_running = roster.get("playing", False)
        self.headline = roster.get("headline", "")
        self.teams = roster.get("teams", [])
        self.muted_watchers = roster.get("muted_watchers", [])
        self.banned = roster.get("banned", [])

        host = roster.get("host")
        if host not in (self.host, self.announced_host):
            self.announced_host = None
            if self.host and host:
                self._apply_chat(Chat(type="chat", name=None, text=f"{host} is now the host"))
        self.host = host

        # A player who finds every word is done, without having said so.
        for player in self.players:
            if player["name"] == self.name and player["status"] == "done":
                self.waiting_for_others = True

    def _apply_chat(self, message: Message) -> None:
        self.feed.append(message)
        self.chat.append(message)
        if "host" in message:
            self.announced_host = message["host"]

    def _start_round(self, message: Message, now: float) -> None:
        self.game = self.game_of(message)
        self.phase = Phase.PLAYING
        self.waiting_for_others = message.get("done", False)
        self._read_round(message, now)
        self.name_in_round = self.name
        self.pause = None
        self.feed.clear()

    def _read_round(self, message: Message, now: float) -> None:
        game = self.game_of(message)
        self.round = game.read_round(message, now)
        self.best_to_beat = None
        self._needs_best = game.has_solo_rounds
        if message.get("kind") == SoloKind.DAILY and not self.is_past:
            first = self.daily_round
            # The title of a second try is that of the first, with a remark after it.
            is_second_try = (
                first
                and first.results_message
                and first.alphabet == self.round.alphabet
                and self.round.title.startswith(first.title)
            )
            if not is_second_try:
                self.daily_round, self.daily_streak = self.round, None
                # An earlier run of the client may have had the try that counts.
                self.daily_result = None
                self._needs_daily_result = True

    def _apply_to_round(self, message: Message) -> None:
        if self.round is None or game_of(message) != self.round.game:
            return
        self.round.apply(message)
        self.feed.append(message)

    def _finish_round(self, results: Message, now: float) -> None:
        # Results that are sent to a returning player include the `round` message, as "dealt".
        if "dealt" in results and not self._is_for_round(results):
            self._read_round(results["dealt"], now)
        self.phase = Phase.RESULTS
        self.results_came_at = now
        self.pause = None
        self.waiting_for_others = False
        if self.round and self.round.game == game_of(results):
            if "dealt" not in results:  # Otherwise the player did not see it end.
                self.round.seconds_left_at_end = self.round.seconds_left(now)
            self.round.finish(results)
            self.last_finished = self.round
        self.feed.clear()
