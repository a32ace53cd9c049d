"""A sliding-block race, as far as this player has been told of it."""

from typing import cast

from ...protocol.blocks.messages import Results, RoundMessage, Standpoint
from ...protocol.blocks.puzzle import Block, Puzzle
from ...protocol.framing import Message
from ..errors import ClientError
from ..round_view import RoundView

_LONGEST_SIDE = 26  # Of a race's tray, so that drawing it is quick.


class RaceView(RoundView):
    def __init__(self, message: RoundMessage, now: float) -> None:
        super().__init__(message)
        height, width = message["height"], message["width"]
        if not (message["blocks"] and 0 < height <= _LONGEST_SIDE and 0 < width <= _LONGEST_SIDE):
            raise _unshowable()
        blocks, goal = (
            tuple(_block(each, height, width) for each in message[part])
            for part in ("blocks", "goal")
        )
        self.puzzle = Puzzle(height, width, blocks, goal)
        self.name, self.shortest = message["name"], message["shortest"]
        self.allows_hints = message["hints"]
        self.remark: Message | None = None  # The latest refusal or hint since a block moved.
        self.catch_up(message, now)

    @property
    def results(self) -> Results:
        assert self.outcome
        return cast(Results, self.outcome)

    @property
    def is_under_way(self) -> bool:
        return self.moves > 0

    def catch_up(self, message: Message, now: float) -> bool:
        self.set_clock(message["seconds_left"], now)
        self._stand_at(message["standpoint"])
        return False

    def take(self, message: Message) -> None:
        if "standpoint" in message and message.get("round", self.id) == self.id:
            self._stand_at(message["standpoint"])
        if "move" in message:
            self.moved(message["move"])
        self.remark = None if message.get("valid") else message

    def finish(self, results: Message) -> None:
        super().finish(results)
        for shift in (*self.results["shortest"], *(self.results["winning"] or ())):
            self.moved(shift)

    def moved(self, shift: list[int]) -> Block:
        """The block that a shift names, in its new place."""
        puzzle = self.puzzle
        if len(shift) != 3 or not 0 <= shift[0] < len(puzzle.blocks):
            raise _unshowable()
        return _block([*shift[1:], *puzzle.blocks[shift[0]].shape], puzzle.height, puzzle.width)

    def _stand_at(self, standpoint: Standpoint) -> None:
        places = standpoint["places"]
        if len(places) != len(self.puzzle.blocks):
            raise _unshowable()
        self.blocks = [self.moved([number, *place]) for number, place in enumerate(places)]
        self.moves, self.is_solved = standpoint["moves"], standpoint["solved"]


def _block(numbers: list[int], height: int, width: int) -> Block:
    if len(numbers) != 4 or min(numbers[2:]) < 1 or not Block(*numbers).is_inside(height, width):
        raise _unshowable()
    return Block(*numbers)


def _unshowable() -> ClientError:
    return ClientError("the server sent a puzzle that cannot be shown")
