"""Describes a game of Scrabble in line mode."""

from collections.abc import Iterator

from ...protocol.framing import Message
from ...protocol.scrabble.messages import Kind, RoundMessage, Turn
from ...protocol.text import counted
from .. import phrases
from ..state import ClientState
from . import notation, review, wording
from .view import ScrabbleView

# At a shared terminal, this many blank lines scroll the last player's rack out of sight.
_LINES_TO_HIDE_A_RACK = 60


def narrate(state: ClientState, message: Message, now: float) -> Iterator[str]:
    current = state.round if isinstance(state.round, ScrabbleView) else None
    match message["type"]:
        case "round" if current and current.previous_message:
            yield from _change_lines(current, current.previous_message, now)
        case "round" if current:
            yield from _opening_lines(current, now)
        case "hint":
            yield f"Hint: {message['message']}."
        case "verdict" if not message["valid"]:
            yield f"x {phrases.sentence(message['message'])}."
        case "results" if current and current.results_message:
            yield from wording.board_lines(current.board, current.layout)
            ranking = review.usual_ranking(current.results["review"])
            yield from review.review_lines(current, ranking)
            yield from wording.summary(current, state.name_in_round)
            if ranking is review.Ranking.WORTH:
                yield "For each turn's top score: /review score. For a meaning: /define WORD"
            yield "To keep the game's record: /export FILE"


def rack_line(current: ScrabbleView) -> str:
    return f"Rack: {' '.join(current.rack)}." if current.rack else "You have no rack to see."


def turn_lines(current: ScrabbleView, first_turn: int = 0) -> Iterator[str]:
    challenges = {challenge["turn"]: challenge for challenge in current.challenges}
    for index, turn in enumerate(current.turns[first_turn:], start=first_turn):
        if not turn.get("forfeited"):
            yield f"{current.name_of(turn['player'])} {wording.turn_text(_as_made(turn))}."
        if index in challenges:
            yield wording.challenge_line(current, challenges[index])


def _as_made(turn: Turn) -> Turn:
    """Return a turn as it was before any challenge took its play off."""
    if "withdrawn" in turn:
        return Turn(player=turn["player"], kind=Kind.PLAY, play=turn["withdrawn"])
    return turn


def _opening_lines(current: ScrabbleView, now: float) -> Iterator[str]:
    yield f"Scrabble, on the {current.layout.name} layout: {wording.scores(current)}."
    if current.note:
        yield current.note
    if not current.is_watching:
        yield notation.HOW_TO_MOVE
        if risk := wording.CHALLENGE_RISKS.get(current.challenge_rule):
            yield f"A non-word stands unless you type CHALLENGE. A wrong challenge {risk}."
    yield from turn_lines(current)
    if current.proposal:
        yield wording.proposal_line(current)
    yield from _whose_turn_lines(current, now)


def _change_lines(current: ScrabbleView, previous: RoundMessage, now: float) -> Iterator[str]:
    """Say what has happened since the `previous` message."""
    is_new_state = current.state != previous["state"]
    if is_new_state and current.is_terminal_shared:
        yield from [""] * _LINES_TO_HIDE_A_RACK

    old_turns = previous["turns"]
    if list(map(_as_made, current.turns[: len(old_turns)])) != list(map(_as_made, old_turns)):
        undone_count = max(1, len(old_turns) - len(current.turns))
        yield f"Taken back: {counted(undone_count, 'turn')}."
    for challenge in current.challenges:
        # `turn_lines` tells of those that come with a new turn.
        if challenge["turn"] < len(old_turns) and challenge not in previous.get("challenges", ()):
            yield wording.challenge_line(current, challenge)
    yield from turn_lines(current, first_turn=len(old_turns))

    if current.proposal:
        yield wording.proposal_line(current)
    elif not is_new_state:
        yield "That was declined."
    if is_new_state:
        yield from _whose_turn_lines(current, now)


def _whose_turn_lines(current: ScrabbleView, now: float) -> Iterator[str]:
    if current.mover is None:
        return
    name = current.name_of(current.mover)
    if not current.is_my_turn:
        has_gone_out = current.went_out is not None
        yield wording.went_out_line(current) if has_gone_out else f"It is {name}'s turn."
        return
    yield from wording.board_lines(current.board, current.layout)
    yield f"Scores: {wording.scores(current)}. {counted(current.bag_count, 'tile')} in the bag."
    time_left = phrases.time_left(current, now)
    if current.went_out is not None:
        yield f"{wording.went_out_line(current)} {time_left}"
    elif current.is_rack_hidden:
        yield f"It is {name}'s turn; /rack shows their tiles. {time_left}"
    else:
        yield f"Your turn. {rack_line(current)} {time_left}"
