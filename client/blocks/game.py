"""The sliding-block race's part of the client."""

import re
from collections.abc import Iterator, Mapping
from typing import cast

from ...protocol.blocks.messages import GAME, RoundMessage
from ...protocol.blocks.puzzle import WAYS, label
from ...protocol.framing import Message
from ...protocol.history import Stats
from ...protocol.text import counted
from .. import phrases
from ..commands import DONE, Command, move_command
from ..errors import UsageError
from ..interface import ClientGame
from ..round_view import RoundView
from ..view import View
from . import wording
from .view import RaceView

_HOW = "Type a block and a way, such as A down, or A ddr for several steps."
_INITIALS = {way[0]: way for way in WAYS}
_MOVE = re.compile(rf"([a-z]) ?(?:({'|'.join(WAYS)})|([udlr]{{1,20}}))")
_DISTANCE = rf"([0-9]{{1,2}}) ({'|'.join(WAYS)})"
_AS_HINTED = re.compile(rf"(?:move )?([a-z]) {_DISTANCE}(?: and {_DISTANCE})?")
_SOLVER_LINE = re.compile(r"[\s,]+".join(["([0-9]{1,3})"] * 4))


def _tray(view: View, _: str) -> list[str]:
    current = view.round_of(RaceView)
    return wording.tray_lines(current.puzzle, current.blocks)


def _slides(current: RaceView, text: str) -> list[Message]:
    text = " ".join(text.lower().split())
    if not (parts := _MOVE.fullmatch(text) or _AS_HINTED.fullmatch(text)):
        raise UsageError(_HOW)
    names = [label(number) for number in range(len(current.blocks))]
    if (name := parts[1].upper()) not in names:
        raise UsageError(f"There is no block {name}.")
    slide = {"type": "slide", "block": names.index(name)}
    if parts.re is _MOVE:
        ways = [parts[2]] if parts[2] else [_INITIALS[initial] for initial in parts[3]]
        return [{**slide, "way": way} for way in ways]
    row, column = current.blocks[names.index(name)].place
    for cells, way in re.findall(_DISTANCE, text):
        row, column = row + int(cells) * WAYS[way][0], column + int(cells) * WAYS[way][1]
    return [{**slide, "to": [row, column]}]


class ClientBlocks(ClientGame):
    name = GAME
    how_to_play = (
        "Slide the blocks around the tray until the big one reaches the marked place.",
        "The fewest moves win. One block along any path is one move.",
    )
    how_to_type = (_HOW, "Part several moves with commas. Or type one command:")
    move_noun = progress_noun = "move"
    percent_of = "a perfect score"
    moves_build_up = True
    bare_commands = ("undo", "restart", "hint")
    commands = (
        DONE,
        Command("/hint", "the next move", lambda _: {"type": "hint"}),
        move_command("/undo", "take back a move", type="undo"),
        move_command("/restart", "take back every move", type="undo", all=True),
        Command("/board", "the tray", answer=_tray, line_mode_only=True),
    )

    def read_round(self, message: Message, now: float) -> RaceView:
        return RaceView(cast(RoundMessage, message), now)

    def moves(self, view: View, line: str) -> list[Message]:
        """It also reads what `boggle blocks solve` prints."""
        current = view.round_of(RaceView)
        if not (numbers := _SOLVER_LINE.fullmatch(line.strip())):
            return [
                step for text in line.strip(" ,\n").split(",") for step in _slides(current, text)
            ]
        row, column, *to = map(int, numbers.groups())
        places = [block.place for block in current.blocks]
        if (row, column) not in places:
            raise UsageError(f"No block has its top-left cell at {row} {column}, counting from 0.")
        return [{"type": "slide", "block": places.index((row, column)), "to": to}]

    def tell(self, view: View, message: Message, now: float) -> Iterator[str]:
        current = view.round if isinstance(view.round, RaceView) else None
        match message["type"]:
            case "round" if current:
                name = phrases.sentence(phrases.round_name(current))
                fewest = f"It can be done in {counted(current.shortest, 'move')}."
                yield f"{name}: {current.name}. {phrases.time_left(current, now)} {fewest}"
                yield from _tray(view, "")
                yield from [wording.goal(current.puzzle), _HOW][: 1 if current.watched else 2]
            case "hint":
                yield f"Hint: {message['message']}."
            case "verdict" if not message["valid"]:
                yield f"x {phrases.sentence(message['message'])}."
            case "verdict" if current:
                yield f"+ {'Solved in ' * current.is_solved}{message['message']}"
                yield from _tray(view, "")
            case "results" if current and current.outcome:
                yield from wording.summary(current, view.name)
                yield "A shortest solution:"
                moves = wording.typed_moves(current, current.results["shortest"])
                yield from phrases.comma_lines("  ", moves)

    def summary(self, view: View, shown: RoundView) -> list[str]:
        assert isinstance(shown, RaceView)
        return wording.summary(shown, view.name)

    def highlights(self, stats: Stats) -> Mapping[str, list[str]]:
        solved, perfect = stats.get("solved", 0), stats.get("perfect", 0)
        return {"Puzzles": [f"{solved:,} solved", f"{perfect:,} perfectly"]}
