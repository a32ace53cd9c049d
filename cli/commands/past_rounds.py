"""Describes a finished round of any game, for `boggle stats --round`."""

from collections.abc import Iterator

from ...client.blocks.wording import performance, tray_lines
from ...client.phrases import indented, when
from ...protocol.blocks.puzzle import Puzzle
from ...protocol.framing import Message
from ...protocol.text import counted
from ...server.blocks import statistics as blocks
from ...server.boggle import past_round as boggle
from ...server.language import shipped_codes
from ...server.scrabble import statistics as scrabble
from ...server.store.history import FinishedRound


def describe(past: FinishedRound) -> tuple[Message, list[str]]:
    """Return the round as facts for JSON, and as lines of text."""
    read_facts, to_lines = _BY_GAME[past.stored.game]
    shared = {"number": past.number, "ended": past.ended_at, "summary": past.summary}
    facts = {**shared, "game": past.stored.game, **read_facts(past)}
    return facts, [f"Round {past.number}, {when(past.ended_at)}: {past.summary}", *to_lines(facts)]


def _boggle_lines(facts: Message) -> Iterator[str]:
    yield from ("  " + " ".join(f"{tile:2}" for tile in row).rstrip() for row in facts["board"])
    for player in facts["players"]:
        words = [find["word"] for find in player["found"]]
        score = counted(player["score"], "point")
        yield f"{player['name']}: {score}, {counted(len(words), 'word')}"
        yield from indented(" ".join(words))
    yield f"All possible words ({len(facts['words']):,}):"
    yield from indented(" ".join(facts["words"]))
    command = f"boggle --ghost {facts['number']}"
    if "language" in facts and facts["language"]["code"] not in shipped_codes():
        command += " --language FILE"
    yield f"To race it: {command}"


def _scrabble_lines(facts: Message) -> Iterator[str]:
    yield from (f"{row['name']}: {counted(row['score'], 'point')}" for row in facts["players"])
    yield from ["", *facts["gcg"].splitlines()]


def _blocks_lines(facts: Message) -> Iterator[str]:
    empty_tray = Puzzle(facts["height"], facts["width"], (), (), facts["letters"])
    yield from tray_lines(empty_tray, facts["blocks"])
    yield from (f"{row['name']}: {performance(row)}" for row in facts["players"])


_BY_GAME = {
    "boggle": (boggle.describe_round, _boggle_lines),
    "scrabble": (scrabble.describe_round, _scrabble_lines),
    "blocks": (blocks.describe_round, _blocks_lines),
}
