"""A finished round of any game, as `boggle stats --round` tells it."""

from collections.abc import Callable, Iterable, Iterator

from ...client.blocks.wording import performance, tray_lines
from ...client.phrases import indented, when
from ...protocol.blocks.puzzle import Puzzle
from ...protocol.framing import Message
from ...protocol.text import counted
from ...server.blocks import statistics as blocks
from ...server.boggle import statistics as boggle
from ...server.scrabble import statistics as scrabble
from ...server.store.history import FinishedRound


def retell(past: FinishedRound) -> tuple[Message, list[str]]:
    """As JSON, and as text."""
    read, tell = _TELLERS[past.stored.game]
    shared = {"number": past.number, "ended": past.ended_at, "summary": past.summary}
    facts = {**shared, "game": past.stored.game, **read(past)}
    return facts, [f"Round {past.number}, {when(past.ended_at)}: {past.summary}", *tell(facts)]


def _boggle(facts: Message) -> Iterator[str]:
    yield from ("  " + " ".join(f"{tile:2}" for tile in row).rstrip() for row in facts["board"])
    for player in facts["players"]:
        words = [find["word"] for find in player["found"]]
        score = counted(player["score"], "point")
        yield f"{player['name']}: {score}, {counted(len(words), 'word')}"
        yield from indented(" ".join(words))
    yield f"All possible words ({len(facts['words']):,}):"
    yield from indented(" ".join(facts["words"]))
    yield f"To race it: boggle --ghost {facts['number']}"


def _scrabble(facts: Message) -> Iterator[str]:
    yield from (f"{row['name']}: {counted(row['score'], 'point')}" for row in facts["players"])
    yield from ["", *facts["gcg"].splitlines()]


def _blocks(facts: Message) -> Iterator[str]:
    yield from tray_lines(Puzzle(facts["height"], facts["width"], (), ()), facts["blocks"])
    yield from (f"{row['name']}: {performance(row)}" for row in facts["players"])


_TELLERS: dict[
    str, tuple[Callable[[FinishedRound], Message], Callable[[Message], Iterable[str]]]
] = {
    "boggle": (boggle.retell, _boggle),
    "scrabble": (scrabble.retell, _scrabble),
    "blocks": (blocks.retell, _blocks),
}
