"""Describes a sliding-block race in line mode."""

from collections.abc import Iterator

from ...protocol.framing import Message
from ...protocol.text import counted
from .. import phrases
from ..state import ClientState
from . import notation, wording
from .view import RaceView


def narrate(state: ClientState, message: Message, now: float) -> Iterator[str]:
    current = state.round if isinstance(state.round, RaceView) else None
    match message["type"]:
        case "round" if current:
            yield from _opening_lines(current, now)
        case "hint":
            yield f"Hint: {message['message']}."
        case "verdict" if not message["valid"]:
            yield f"x {phrases.sentence(message['message'])}."
        case "verdict" if current:
            prefix = "Solved in " if current.is_solved else ""
            yield f"+ {prefix}{message['message']}"
            yield from wording.tray_lines(current.puzzle, current.blocks)
        case "results" if current and current.results_message:
            yield from wording.summary(current, state.name)
            yield "A shortest solution:"
            moves = notation.write_moves(current.puzzle, current.results["shortest"])
            yield from phrases.comma_lines("  ", moves)


def _opening_lines(current: RaceView, now: float) -> Iterator[str]:
    name = phrases.sentence(phrases.round_name(current))
    fewest = f"It can be done in {counted(current.fewest_moves, 'move')}."
    yield f"{name}: {current.puzzle_name}. {phrases.time_left(current, now)} {fewest}"
    yield from wording.tray_lines(current.puzzle, current.blocks)
    yield wording.goal_line(current.puzzle)
    if not current.is_watching:
        yield notation.HOW_TO_MOVE
