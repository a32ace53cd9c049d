"""Scrabble in line mode: what is told as it happens, and the answers to questions."""

from collections.abc import Iterator

from ...protocol.framing import Message
from ...protocol.text import counted
from .. import phrases
from ..errors import UsageError
from ..view import View
from . import notation, wording
from .view import ScrabbleView

_LINES_TO_HIDE_A_RACK = 60


def tell(view: View, message: Message, now: float) -> Iterator[str]:
    current = view.round if isinstance(view.round, ScrabbleView) else None
    match message["type"]:
        case "round" if current:
            yield from _changes(current) if current.before else _opening(current)
            if not current.before or current.state != current.before["state"]:
                yield from _whose_turn(current, now)
        case "hint":
            yield f"Hint: {message['message']}."
        case "verdict" if not message["valid"]:
            yield f"x {phrases.sentence(message['message'])}."
        case "results" if current and current.outcome:
            yield from wording.board_lines(current.board, current.layout)
            yield from (wording.review_line(current, each) for each in current.results["review"])
            yield from wording.summary(current, view.name)
            yield "To keep the game's record: /export FILE"


def board(view: View, _: str) -> list[str]:
    current = view.round_of(ScrabbleView)
    return wording.board_lines(current.board, current.layout)


def rack(view: View, _: str) -> list[str]:
    current = view.round_of(ScrabbleView)
    current.is_rack_hidden = False
    return [_rack(current)]


def shuffle(view: View, _: str) -> list[str]:
    view.round_of(ScrabbleView).shuffle()
    return rack(view, "")


def unseen(view: View, _: str) -> list[str]:
    current = view.round_of(ScrabbleView)
    heading = f"{counted(len(current.unseen), 'tile')} unseen, {current.bag} of them in the bag:"
    return [heading, *phrases.indented(" ".join(wording.unseen_groups(current)))]


def turns(view: View, _: str) -> list[str]:
    current = view.round_of(ScrabbleView)
    return [*_deeds(current, 0), f"Scores: {wording.scores(current)}."]


def score(view: View, line: str) -> list[str]:
    current = view.round_of(ScrabbleView)
    preview = notation.preview(current, notation.read_intent(current, line))
    if preview.fault:
        raise UsageError(f"{phrases.sentence(preview.fault)}.")
    return [f"{preview.text}."]


def _opening(current: ScrabbleView) -> Iterator[str]:
    yield f"Scrabble, on the {current.layout.name} layout: {wording.scores(current)}."
    if not current.watched:
        yield notation.HOW
    yield from _deeds(current, 0)
    yield from filter(None, [wording.proposal(current)])


def _changes(current: ScrabbleView) -> Iterator[str]:
    assert current.before
    told = current.before["turns"]
    if current.is_shared and current.state != current.before["state"]:
        yield from [""] * _LINES_TO_HIDE_A_RACK
    if current.turns[: len(told)] != told:
        yield f"Taken back: {counted(max(1, len(told) - len(current.turns)), 'turn')}."
    yield from _deeds(current, len(told))
    if current.proposal:
        yield wording.proposal(current)
    elif current.state == current.before["state"]:
        yield "That was declined."


def _deeds(current: ScrabbleView, first: int) -> Iterator[str]:
    return (f"{current.name_of(t['player'])} {wording.deed(t)}." for t in current.turns[first:])


def _whose_turn(current: ScrabbleView, now: float) -> Iterator[str]:
    if current.mover is None:
        return
    name = current.name_of(current.mover)
    if not current.is_my_turn:
        yield f"It is {name}'s turn."
        return
    yield from wording.board_lines(current.board, current.layout)
    yield f"Scores: {wording.scores(current)}. {counted(current.bag, 'tile')} in the bag."
    if current.is_rack_hidden:
        yield f"It is {name}'s turn; /rack shows their tiles. {phrases.time_left(current, now)}"
    else:
        yield f"Your turn. {_rack(current)} {phrases.time_left(current, now)}"


def _rack(current: ScrabbleView) -> str:
    return f"Rack: {' '.join(current.rack)}." if current.rack else "You have no rack to see."
