"""What the client knows about a game of Scrabble."""

import random
import re
from typing import cast

from ...protocol.framing import Message
from ...protocol.scrabble import board
from ...protocol.scrabble.board import EMPTY_BOARD, IllegalPlayError, Play
from ...protocol.scrabble.layout import SIDE, Layout, LayoutError
from ...protocol.scrabble.messages import Challenge, ChallengeRule, Placed, Results, RoundMessage
from ...protocol.scrabble.tiles import RACK_SIZE, unseen, without
from ...protocol.text import clock
from ..errors import ClientError
from ..round_view import RoundView

_CANNOT_SHOW = "the server sent a game of Scrabble that cannot be shown"
_BOARD_PATTERN = re.compile(f"[A-Za-z.]{{{SIDE * SIDE}}}")
_RACK_PATTERN = re.compile(f"[A-Z?]{{0,{RACK_SIZE}}}")


class ScrabbleView(RoundView):
    """The server sends the whole game again, in a `round` message, after every change."""

    def __init__(self, message: RoundMessage, now: float) -> None:
        super().__init__(message)
        self._read(message, now)
        self._reset_rack()
        self.feedback: Message | None = None  # The latest refusal or hint of this turn.
        # The `round` message from before the latest change, so that line mode can say what it was.
        self.previous_message: RoundMessage | None = None

    def _read(self, message: RoundMessage, now: float) -> None:
        """Set the fields that every `round` message gives. Raise ClientError if it is senseless."""
        self._message = message
        self.state = message["state"]  # A number that changes whenever the position does.
        self.board = "".join(message["board"])
        self.bag_count = message["bag"]
        self.players = message["players"]
        self.mover = message["mover"]  # An index into `players`, or None once the game is over.
        self.proposal = message["proposal"]
        self.turns = message["turns"]
        self.plays = [read_placed(turn["play"]) if "play" in turn else None for turn in self.turns]
        self.challenge_rule = message.get("challenge_rule", ChallengeRule.OFF)
        self.challenges = message.get("challenges", [])
        self.note = message.get("note", "")
        self.set_clock(message["seconds_left"], now)
        self._clocks_read_at = now
        self._paused_at: float | None = None
        try:
            self.layout = Layout.from_line(message["layout"])
        except LayoutError:
            raise ClientError(_CANNOT_SHOW) from None

        player_numbers = [self.mover or 0, message["rack_of"] or 0]
        player_numbers += [turn["player"] for turn in self.turns]
        player_numbers += [challenge["player"] for challenge in self.challenges]
        if not all(0 <= challenge["turn"] < len(self.turns) for challenge in self.challenges):
            raise ClientError(_CANNOT_SHOW)
        if not all(0 <= number < len(self.players) for number in player_numbers):
            raise ClientError(_CANNOT_SHOW)
        if not _BOARD_PATTERN.fullmatch(self.board) or not _RACK_PATTERN.fullmatch(message["rack"]):
            raise ClientError(_CANNOT_SHOW)

    def _reset_rack(self) -> None:
        """Show another player's rack. At a shared terminal, it is hidden until they ask for it."""
        self.rack = self._message["rack"]  # Its order changes when the player shuffles it.
        self.is_rack_hidden = self.is_terminal_shared

    def refresh(self, message: Message, now: float) -> bool:
        previous = self._message
        self._read(cast(RoundMessage, message), now)
        if message["rack_of"] != previous["rack_of"]:
            self._reset_rack()
        # The tiles that stay keep the player's order, and the new ones go at the end.
        gone_tiles = without(self.rack, message["rack"])
        kept_tiles = without(self.rack, gone_tiles)
        self.rack = kept_tiles + without(message["rack"], kept_tiles)

        is_new_state = self.state != previous["state"]
        if is_new_state:
            self.feedback = None
        is_news = is_new_state or self.proposal != previous["proposal"]
        if is_news:
            self.previous_message = previous
        return is_news

    def apply(self, message: Message) -> None:
        if "play" in message:
            read_placed(message["play"])  # This checks the hint before anything draws it.
            self.is_rack_hidden = False
        self.feedback = None if message.get("valid") else message

    def finish(self, results: Message) -> None:
        super().finish(results)
        # The review is checked now, so that drawing it cannot fail.
        for reviewed in self.results["review"]:
            if not 0 <= reviewed["turn"] < len(self.turns):
                raise ClientError(_CANNOT_SHOW)
            if reviewed["best"]:
                read_placed(reviewed["best"])
            if "by_worth" in reviewed and "play" in reviewed["by_worth"]["best"]:
                read_placed(reviewed["by_worth"]["best"]["play"])

    @property
    def results(self) -> Results:
        assert self.results_message
        return cast(Results, self.results_message)

    @property
    def is_my_turn(self) -> bool:
        return self.mover is not None and self.players[self.mover]["yours"]

    @property
    def can_challenge(self) -> bool:
        return self.is_my_turn and self._message.get("can_challenge", False)

    @property
    def went_out(self) -> int | None:
        """Return who has played their last tile. Until the game is over, that can be challenged."""
        return next((n for n, player in enumerate(self.players) if not player["tiles"]), None)

    @property
    def recent_challenge(self) -> Challenge | None:
        """Return the latest challenge, until every player has had a turn since."""
        if self.challenges and self.challenges[-1]["turn"] >= len(self.turns) - len(self.players):
            return self.challenges[-1]
        return None

    @property
    def has_game_clock(self) -> bool:
        return all("clock" in player for player in self.players)

    @property
    def _running_clock(self) -> int | None:
        """Return the player whose clock for the game runs, unless there is a pause."""
        return self.mover if self.has_game_clock and self.went_out is None else None

    def clock_of(self, player: int, now: float) -> float:
        """Return a player's seconds left, or minus their overtime. It needs `has_game_clock`."""
        seconds = self.players[player]["clock"]
        if player != self._running_clock:
            return seconds
        until = now if self._paused_at is None else self._paused_at
        return seconds - (until - self._clocks_read_at)

    def players_clocks(self, now: float) -> str:
        if not self.has_game_clock:
            return ""
        return ", ".join(
            f"{player['name']} {signed_clock(self.clock_of(number, now))}"
            for number, player in enumerate(self.players)
        )

    def seconds_to_move(self, now: float) -> float | None:
        for_turn = self.seconds_left(now)
        if self._running_clock is None:
            return for_turn
        for_game = self.clock_of(self._running_clock, now)
        if for_game <= 0:
            return for_turn
        return for_game if for_turn is None else min(for_turn, for_game)

    def seconds_until_tick(self, now: float) -> float | None:
        for_turn = super().seconds_until_tick(now)
        if self._running_clock is None or self._paused_at is not None:
            return for_turn
        for_game = self.clock_of(self._running_clock, now) % 1 or 1
        return for_game if for_turn is None else min(for_turn, for_game)

    def stop_clock(self, seconds_left: float | None, now: float) -> None:
        super().stop_clock(seconds_left, now)
        if self._paused_at is None:
            self._paused_at = now

    def is_ready_for(self, command_name: str) -> bool:
        return self.is_my_turn or (command_name in ("/yes", "/no") and self.awaits_my_answer)

    @property
    def awaits_my_answer(self) -> bool:
        """Return whether someone at this terminal is asked to agree to an undo or a redo."""
        awaited = self.proposal["awaited"] if self.proposal else []
        return any(player["yours"] and player["name"] in awaited for player in self.players)

    @property
    def has_progress(self) -> bool:
        return bool(self.turns)

    @property
    def is_done_final(self) -> bool:
        return True  # A player is done only by resigning.

    @property
    def allows_hints(self) -> bool:
        return self._message["hints"]

    @property
    def is_terminal_shared(self) -> bool:
        """Return whether several people play at this terminal."""
        return sum(1 for player in self.players if player["yours"]) > 1

    @property
    def visible_rack(self) -> str:
        return "" if self.is_rack_hidden else self.rack

    @property
    def unseen(self) -> str:
        """Return the tiles that are neither on the board nor on the visible rack."""
        return unseen(self.board, self.visible_rack)

    @property
    def hinted_play(self) -> Play | None:
        if self.feedback and "play" in self.feedback:
            return read_placed(self.feedback["play"])
        return None

    def name_of(self, player: int) -> str:
        return self.players[player]["name"]

    def board_before(self, turn: int) -> str:
        squares = EMPTY_BOARD
        for play in self.plays[:turn]:
            if play:
                squares = play.on(squares)
        return squares

    def shuffle(self) -> None:
        self.rack = "".join(random.sample(self.rack, len(self.rack)))


def signed_clock(seconds: float) -> str:
    """Return the time on a player's clock, such as "24:10", or "-0:35" in overtime."""
    return clock(seconds) if seconds >= 0 else f"-{clock(-seconds)}"


def read_placed(placed: Placed) -> Play:
    """Return a play that the server has sent. Raise ClientError if it does not fit on a board."""
    try:
        start, is_down = board.read_position(placed["position"])
        board.new_tiles(EMPTY_BOARD, start, is_down, placed["word"])
    except IllegalPlayError:
        raise ClientError(_CANNOT_SHOW) from None
    return Play(start, is_down, placed["word"], placed["score"], "")
