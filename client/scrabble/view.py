"""What the client knows about a game of Scrabble."""

import random
import re
from typing import cast

from ...protocol.framing import Message
from ...protocol.scrabble import board
from ...protocol.scrabble.board import EMPTY_BOARD, IllegalPlayError, Play
from ...protocol.scrabble.layout import SIDE, Layout, LayoutError
from ...protocol.scrabble.messages import Placed, Results, RoundMessage
from ...protocol.scrabble.tiles import RACK_SIZE, unseen, without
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
        self.set_clock(message["seconds_left"], now)
        try:
            self.layout = Layout.from_line(message["layout"])
        except LayoutError:
            raise ClientError(_CANNOT_SHOW) from None

        player_numbers = [self.mover or 0, message["rack_of"] or 0]
        player_numbers += [turn["player"] for turn in self.turns]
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

    @property
    def results(self) -> Results:
        assert self.results_message
        return cast(Results, self.results_message)

    @property
    def is_my_turn(self) -> bool:
        return self.mover is not None and self.players[self.mover]["yours"]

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


def read_placed(placed: Placed) -> Play:
    """Return a play that the server has sent. Raise ClientError if it does not fit on a board."""
    try:
        start, is_down = board.read_position(placed["position"])
        board.new_tiles(EMPTY_BOARD, start, is_down, placed["word"])
    except IllegalPlayError:
        raise ClientError(_CANNOT_SHOW) from None
    return Play(start, is_down, placed["word"], placed["score"], "")
