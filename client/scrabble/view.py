"""A game of Scrabble, as far as this player has been told of it."""

import random
import re
from typing import cast

from ...protocol.framing import Message
from ...protocol.scrabble import board
from ...protocol.scrabble.board import EMPTY_BOARD, IllegalPlayError, Play
from ...protocol.scrabble.layout import SIDE, Layout, LayoutError
from ...protocol.scrabble.messages import Placed, Results, RoundMessage, Turn
from ...protocol.scrabble.tiles import RACK_SIZE, unseen, without
from ..errors import ClientError
from ..round_view import RoundView


class ScrabbleView(RoundView):
    def __init__(self, message: RoundMessage, now: float) -> None:
        super().__init__(message)
        self.rack = ""  # In the order that the player has shuffled it into.
        self.is_rack_hidden = False
        self.remark: Message | None = None  # The latest refusal or hint of this turn.
        self.before: RoundMessage | None = None  # How it stood when it was last told of.
        self._read(message, now)
        self._take_up_rack()

    @property
    def results(self) -> Results:
        assert self.outcome
        return cast(Results, self.outcome)

    @property
    def is_my_turn(self) -> bool:
        return self.mover is not None and self.players[self.mover]["yours"]

    @property
    def awaits_me(self) -> bool:
        return self.is_my_turn

    def is_ready_for(self, command: str) -> bool:
        return self.is_my_turn or (command in ("/yes", "/no") and self.awaits_my_answer)

    @property
    def awaits_my_answer(self) -> bool:
        awaited = self.proposal["awaited"] if self.proposal else []
        return any(player["yours"] and player["name"] in awaited for player in self.players)

    @property
    def is_under_way(self) -> bool:
        return bool(self.turns)

    @property
    def is_shared(self) -> bool:
        """Whether several people play at this terminal."""
        return sum(player["yours"] for player in self.players) > 1

    @property
    def shown_rack(self) -> str:
        return "" if self.is_rack_hidden else self.rack

    @property
    def unseen(self) -> str:
        return unseen(self.board, self.shown_rack)

    @property
    def hinted(self) -> Play | None:
        return read_placed(self.remark["play"]) if self.remark and "play" in self.remark else None

    def name_of(self, player: int) -> str:
        return self.players[player]["name"]

    def board_before(self, turn: int) -> str:
        squares = EMPTY_BOARD
        for play in filter(None, self.plays[:turn]):
            squares = play.on(squares)
        return squares

    def catch_up(self, message: Message, now: float) -> bool:
        before = self.latest
        self._read(cast(RoundMessage, message), now)
        if self.state != before["state"]:
            self.remark = None
        if message["rack_of"] != before["rack_of"]:
            self.rack = ""
            self._take_up_rack()
        kept = without(self.rack, without(self.rack, message["rack"]))
        self.rack = kept + without(message["rack"], kept)
        is_news = (self.state, self.proposal) != (before["state"], before["proposal"])
        self.before = before if is_news else self.before
        return is_news

    def finish(self, results: Message) -> None:
        super().finish(results)
        for reviewed in self.results["review"]:
            if not 0 <= reviewed["turn"] < len(self.turns):
                raise _unshowable()
            if reviewed["best"]:
                read_placed(reviewed["best"])

    def take(self, message: Message) -> None:
        if "play" in message:
            read_placed(message["play"])
            self.is_rack_hidden = False
        self.remark = None if message.get("valid") else message

    def shuffle(self) -> None:
        self.rack = "".join(random.sample(self.rack, len(self.rack)))

    def _take_up_rack(self) -> None:
        self.rack, self.is_rack_hidden = self.latest["rack"], self.is_shared

    def _read(self, message: RoundMessage, now: float) -> None:
        self.latest, self.board = message, "".join(message["board"])
        self.state, self.proposal = message["state"], message["proposal"]
        self.players, self.mover, self.bag = message["players"], message["mover"], message["bag"]
        self.turns: list[Turn] = message["turns"]
        self.plays = [read_placed(turn["play"]) if "play" in turn else None for turn in self.turns]
        self.set_clock(message["seconds_left"], now)
        try:
            self.layout = Layout.from_line(message["layout"])
        except LayoutError:
            raise _unshowable() from None
        named = {self.mover or 0, message["rack_of"] or 0, *(t["player"] for t in self.turns)}
        if not (
            re.fullmatch(f"[A-Za-z.]{{{SIDE**2}}}", self.board)
            and re.fullmatch(f"[A-Z?]{{0,{RACK_SIZE}}}", message["rack"])
            and named <= set(range(len(self.players)))
        ):
            raise _unshowable()


def read_placed(placed: Placed) -> Play:
    try:
        start, down = board.read_position(placed["position"])
        board.new_tiles(EMPTY_BOARD, start, down, placed["word"])
    except IllegalPlayError:
        raise _unshowable() from None
    return Play(start, down, placed["word"], placed["score"], "")


def _unshowable() -> ClientError:
    return ClientError("the server sent a game of Scrabble that cannot be shown")
