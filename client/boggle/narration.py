"""Describes a round of Boggle in line mode."""

from collections.abc import Collection, Iterator
from itertools import groupby
from typing import cast

from ...protocol.boggle.board import Cell
from ...protocol.boggle.messages import Verdict
from ...protocol.framing import Message
from .. import phrases
from ..state import ClientState
from . import wording
from .view import BoggleView
from .word_lists import Entry, WordLists

# The score comes first, for those who listen. A list longer than this scrolls it off the screen,
# so it is then repeated, for those who read.
_SCREENFUL_OF_WORDS = 150
_MAX_NEAR_MISSES = 5


def narrate(state: ClientState, message: Message, now: float) -> Iterator[str]:
    current = state.round if isinstance(state.round, BoggleView) else None
    match message["type"]:
        case "round" if current:
            yield from _opening_lines(current, now)
        case "hint" if current and "cell" in message:
            cell = current.rotated_cell(message["cell"])
            yield f"Hint ({_cell_name(cell)}): {message['message']}"
        case "hint":
            yield f"Hint: {message['message']}"
        case "verdict" if message["valid"]:
            yield f"+ {message['word'].upper()}: {message['message']}"
        case "verdict":
            yield f"x {wording.refusal(cast(Verdict, message))}"
        case "results" if current and current.results_message:
            yield from _results_lines(current, state.name)


def board_lines(current: BoggleView) -> list[str]:
    return ["  " + " ".join(f"{tile:2}" for tile in row).rstrip() for row in current.board.labels()]


def path_line(current: BoggleView, word: str) -> str:
    """Say which tiles spell the word, in order."""
    trace = current.board.trace(word)
    if trace.length < len(word):
        return f"{word.upper()} has no path on this board."
    tiles = current.board.spell(word, trace.path)
    steps = [
        f"{number} {tile.capitalize()} {_cell_name(cell)}"
        for number, (tile, cell) in enumerate(zip(tiles, trace.path, strict=True), start=1)
    ]
    return f"{word.upper()}: {'; '.join(steps)}."


def word_list_lines(title: str, words: Collection[str]) -> list[str]:
    return [f"{title} ({len(words):,}):", *phrases.indented(" ".join(sorted(words)))]


def entry_lines(entries: list[Entry]) -> list[str]:
    """List the entries. Consecutive words that have the same note share a line."""
    lines = []
    for note, group in groupby(entries, key=lambda entry: entry.note):
        words = " ".join(entry.word for entry in group)
        lines += phrases.indented(f"{words} ({note})" if note else words)
    return lines


def _opening_lines(current: BoggleView, now: float) -> Iterator[str]:
    name = phrases.sentence(phrases.round_name(current))
    yield f"{name}. {phrases.time_left(current, now)}"
    if rules := wording.rules_line(current):
        yield f"Rules: {rules}."
    yield from board_lines(current)
    if not current.is_watching:
        yield f"Find words of {current.min_length} letters or more, then type /done."


def _results_lines(finished: BoggleView, my_name: str) -> Iterator[str]:
    results = finished.results
    lists = WordLists(finished, my_name)
    winner = wording.winner(finished, my_name)
    tally = wording.tally(finished)

    yield f"The round is over: {winner.rstrip('!')}." if winner else "The round is over."
    if not finished.is_watching:
        yield from word_list_lines("Your words", results["found"])
    yield f"{tally}."
    if common_tally := wording.common_tally(finished):
        yield f"That is {common_tally}."
    for standing in wording.standings(results):
        yield wording.standing_line(standing)

    if hinted := results.get("hinted"):
        yield from word_list_lines("Hinted", hinted)
    cancelled = [entry for entry in lists.entries("shared") if lists.is_cancelled(entry.word)]
    yield from entry_lines(cancelled)
    if practice_words := lists.entries("practice"):
        yield "The words to practise:"
        yield from entry_lines(practice_words)
    if near_misses := lists.entries("close"):
        yield "So close:"
        yield from entry_lines(near_misses[:_MAX_NEAR_MISSES])
    yield from word_list_lines("All possible words", results["words"])

    if len(results["words"]) > _SCREENFUL_OF_WORDS:
        yield f"{tally}."
    yield f"For more: /define WORD, or /list {'|'.join(lists.names())}"
    if finished.code:
        yield wording.code_line(finished)


def _cell_name(cell: Cell) -> str:
    row, column = cell
    return f"row {row + 1} column {column + 1}"
