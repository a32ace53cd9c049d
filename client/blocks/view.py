"""What the client knows about a sliding-block race.

The server sends each slide as a "shift": a block's number, and its row and column afterwards.
"""

import re
from typing import cast

from ...protocol.blocks.messages import Results, RoundMessage, ShippedPuzzle, Standpoint
from ...protocol.blocks.own_puzzle import MAX_SIDE
from ...protocol.blocks.puzzle import Block, Puzzle
from ...protocol.framing import Message
from ..errors import ClientError
from ..round_view import RoundView

_CANNOT_SHOW = "the server sent a puzzle that cannot be shown"


class RaceView(RoundView):
    def __init__(self, message: RoundMessage, now: float) -> None:
        super().__init__(message)
        self.puzzle = read_puzzle(message)
        self.puzzle_name = message["name"]
        self.fewest_moves = message["shortest"]  # It is 0 if no solution is known.
        self.is_shortest_known = message.get("shortest_known", True)
        self.allows_hints = message["hints"]
        self.feedback: Message | None = None  # The latest refusal or hint since a block moved.
        self.blocks: list[Block] = []  # Where this player's blocks are now.
        self.move_count = 0
        self.is_solved = False
        self.refresh(message, now)

    def refresh(self, message: Message, now: float) -> bool:
        self.set_clock(message["seconds_left"], now)
        self._set_position(message["standpoint"])
        return False

    def apply(self, message: Message) -> None:
        if "standpoint" in message and message.get("round", self.id) == self.id:
            self._set_position(message["standpoint"])
        if "move" in message:
            self.block_after(message["move"])  # This checks the hint before anything draws it.
        self.feedback = None
        if not message.get("valid"):
            self.feedback = {**message, "message": in_shown_letters(message)}

    def finish(self, results: Message) -> None:
        super().finish(results)
        # The solutions are checked now, so that replaying them cannot fail.
        winning = self.results["winning"] or []
        for shift in [*self.results["shortest"], *winning]:
            self.block_after(shift)

    @property
    def results(self) -> Results:
        assert self.results_message
        return cast(Results, self.results_message)

    @property
    def has_progress(self) -> bool:
        return self.move_count > 0

    @property
    def is_done_final(self) -> bool:
        return self.is_solved

    @property
    def hinted_shift(self) -> list[int] | None:
        return self.feedback.get("move") if self.feedback else None

    def number_of(self, letter: str) -> int | None:
        """Return the number of the first block with this letter, or None if there is none."""
        for number in range(len(self.blocks)):
            if self.puzzle.letter(number) == letter.upper():
                return number
        return None

    def block_after(self, shift: list[int]) -> Block:
        """Return a shift's block in its new place. Raise ClientError if the shift is senseless."""
        puzzle = self.puzzle
        match shift:
            case [number, row, column] if 0 <= number < len(puzzle.blocks):
                numbers = [row, column, *puzzle.blocks[number].shape]
                return _read_block(numbers, puzzle.height, puzzle.width)
        raise ClientError(_CANNOT_SHOW)

    def _set_position(self, position: Standpoint) -> None:
        places = position["places"]
        if len(places) != len(self.puzzle.blocks):
            raise ClientError(_CANNOT_SHOW)
        self.blocks = [self.block_after([number, *place]) for number, place in enumerate(places)]
        self.move_count = position["moves"]
        self.is_solved = position["solved"]


def in_shown_letters(reply: Message) -> str:
    """Return the text of a verdict or a hint, with the letter that the player sees on its block."""
    return str(reply.get("lettered", reply["message"]))


def read_puzzle(message: RoundMessage | ShippedPuzzle) -> Puzzle:
    """Return the puzzle in a message. Raise ClientError if it is senseless."""
    height = message["height"]
    width = message["width"]
    if not (message["blocks"] and 0 < height <= MAX_SIDE and 0 < width <= MAX_SIDE):
        raise ClientError(_CANNOT_SHOW)
    blocks = tuple(_read_block(numbers, height, width) for numbers in message["blocks"])
    goal = tuple(_read_block(numbers, height, width) for numbers in message["goal"])
    letters = str(message.get("letters", ""))
    if letters and not re.fullmatch(f"[A-Z]{{{len(blocks)}}}", letters):
        raise ClientError(_CANNOT_SHOW)
    return Puzzle(height, width, blocks, goal, letters)


def _read_block(numbers: list[int], tray_height: int, tray_width: int) -> Block:
    if len(numbers) != len(Block._fields):
        raise ClientError(_CANNOT_SHOW)
    block = Block(*numbers)
    if block.height < 1 or block.width < 1 or not block.is_inside(tray_height, tray_width):
        raise ClientError(_CANNOT_SHOW)
    return block
