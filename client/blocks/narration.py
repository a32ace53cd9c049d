"""Describes a sliding-block race in line mode."""

from collections.abc import Iterator

from ...protocol.framing import Message
from .. import phrases
from ..state import ClientState
from . import notation, wording
from .view import RaceView, in_shown_letters, read_puzzle


def narrate(state: ClientState, message: Message, now: float) -> Iterator[str]:
    current = state.round if isinstance(state.round, RaceView) else None
    match message["type"]:
        case "round" if current:
            yield from _opening_lines(current, now)
        case "hint":
            yield f"Hint: {in_shown_letters(message)}."
        case "verdict" if not message["valid"]:
            yield f"x {phrases.sentence(in_shown_letters(message))}."
        case "verdict" if current:
            prefix = "Solved in " if current.is_solved else ""
            yield f"+ {prefix}{message['message']}"
            yield from wording.tray_lines(current.puzzle, current.blocks)
        case "results" if current and current.results_message:
            yield from wording.summary(current, state.name_in_round)
            if moves := notation.write_moves(current.puzzle, current.results["shortest"]):
                yield "A shortest solution:" if current.is_shortest_known else "One solution:"
                yield from phrases.comma_lines("  ", moves)
        case "puzzles":
            yield from _puzzle_list(state)


def _puzzle_list(state: ClientState) -> Iterator[str]:
    for listing in state.puzzles or []:
        puzzle = read_puzzle(listing)
        yield wording.listing_line(listing)
        yield from wording.tray_lines(puzzle, puzzle.blocks)
    if state.is_host:
        yield "To choose the next race's puzzle: /puzzle NAME, or /puzzle FILE for your own."


def _opening_lines(current: RaceView, now: float) -> Iterator[str]:
    name = phrases.sentence(phrases.round_name(current))
    fewest = wording.fewest_line(current, with_unit=True)
    yield f"{name}: {current.puzzle_name}. {phrases.time_left(current, now)} {fewest}"
    yield from wording.tray_lines(current.puzzle, current.blocks)
    yield from wording.goal_lines(current.puzzle)
    if not current.is_watching:
        yield notation.HOW_TO_MOVE
