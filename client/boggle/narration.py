"""Boggle in line mode: what is told as it happens, and the answers to questions."""

from collections.abc import Collection, Iterator
from itertools import groupby
from typing import cast

from ...protocol.boggle.messages import Verdict
from ...protocol.framing import Message
from ...protocol.text import counted, fold
from .. import phrases
from ..phrases import indented
from ..view import View
from . import wording
from .view import BoggleView
from .word_lists import LIST_NAMES, Entry, WordLists

_LENGTHS_COUNTED = 6
# The score comes first, for the ear. After a list this long it comes again, for the eye.
_SCREENFUL_OF_WORDS = 150
_NEAR_MISSES_TOLD = 5


def tell(view: View, message: Message, now: float) -> Iterator[str]:
    current = view.round if isinstance(view.round, BoggleView) else None
    match message["type"]:
        case "round" if current:
            name = phrases.sentence(phrases.round_name(current))
            yield f"{name}. {phrases.time_left(current, now)}"
            if rules := wording.rules_line(current):
                yield f"Rules: {rules}."
            yield from _board(current)
            if not current.watched:
                yield f"Find words of {current.shortest} letters or more, then type /done."
        case "hint":
            where = _place(current.turned(message["cell"])) if current and "cell" in message else ""
            yield f"Hint{where and f' ({where})'}: {message['message']}"
        case "definition":
            word = message["word"]
            senses = [wording.sense_line(word, sense) for sense in message["senses"]]
            yield from (f"{word.upper()} {line}" for line in senses or ["has no definition here."])
        case "verdict" if message["valid"]:
            yield f"+ {message['word'].upper()}: {message['message']}"
        case "verdict":
            yield f"x {wording.refusal(cast(Verdict, message))}"
        case "results" if current and current.outcome:
            yield from _results(current, view.name)


def board(view: View, _: str) -> list[str]:
    return _board(view.round_of(BoggleView))


def rotate(view: View, _: str) -> list[str]:
    view.round_of(BoggleView).rotate()
    return board(view, "")


def code(view: View, _: str) -> list[str]:
    return [wording.code_line(view.round_of(BoggleView))]


def path(view: View, word: str) -> list[str]:
    return [_path(view.round_of(BoggleView), fold(word))]


def words(view: View, _: str) -> list[str]:
    current = view.round_of(BoggleView)
    return _word_list(f"Your words, {counted(current.score, 'point')}", current.found)


def counts(view: View, _: str) -> list[str]:
    rows = view.round_of(BoggleView).counts_by_length(_LENGTHS_COUNTED)
    return [f"{length} letters: {found} of {possible}" for length, found, possible in rows]


def word_list(view: View, argument: str) -> list[str]:
    finished, (name, text, *_) = view.last_finished_of(BoggleView), [*argument.lower().split(), ""]
    if name not in LIST_NAMES:
        return [f"After /list, type one of: {', '.join(LIST_NAMES)}."]
    entries = WordLists(finished, finished.results, view.name).entries(name)
    return _entries([entry for entry in entries if fold(text) in entry.word]) or ["No words."]


def _results(finished: BoggleView, me: str) -> Iterator[str]:
    results = finished.results
    lists = WordLists(finished, results, me)
    won, tally = (
        wording.winner(finished, results, me),
        wording.tally(finished, results),
    )
    yield f"The round is over: {won.rstrip('!')}." if won else "The round is over."
    if not finished.watched:
        yield from _word_list("Your words", results["found"])
    yield f"{tally}."
    if common := wording.common_tally(finished, results):
        yield f"That is {common}."
    yield from map(wording.standing_line, wording.standings(results))
    if hinted := results.get("hinted"):
        yield from _word_list("Hinted", hinted)
    yield from _entries([e for e in lists.entries("shared") if lists.is_cancelled(e.word)])
    if practised := lists.entries("practice"):
        yield from ["The words to practise:", *_entries(practised)]
    if close := lists.entries("close")[:_NEAR_MISSES_TOLD]:
        yield from ["So close:", *_entries(close)]
    yield from _word_list("All possible words", results["words"])
    if len(results["words"]) > _SCREENFUL_OF_WORDS:
        yield f"{tally}."
    yield f"For more: /define WORD, or /list {'|'.join(lists.names())}"
    if finished.code:
        yield wording.code_line(finished)


def _entries(entries: list[Entry]) -> list[str]:
    """Words in a row that have the same note share a line."""
    return [
        line
        for note, group in groupby(entries, key=lambda entry: entry.note)
        for line in indented(" ".join(entry.word for entry in group) + (note and f" ({note})"))
    ]


def _place(cell: tuple[int, int]) -> str:
    return f"row {cell[0] + 1} column {cell[1] + 1}"


def _board(current: BoggleView) -> list[str]:
    return ["  " + " ".join(f"{tile:2}" for tile in row).rstrip() for row in current.board.labels()]


def _path(current: BoggleView, word: str) -> str:
    trace = current.board.trace(word)
    if trace.length < len(word):
        return f"{word.upper()} has no path on this board."
    letters = current.board.spell(word, trace.path)
    steps = (
        f"{number} {tile.capitalize()} {_place(cell)}"
        for number, (tile, cell) in enumerate(zip(letters, trace.path, strict=True), 1)
    )
    return f"{word.upper()}: {'; '.join(steps)}."


def _word_list(title: str, words: Collection[str]) -> list[str]:
    return [f"{title} ({len(words):,}):", *indented(" ".join(sorted(words)))]
