"""Writes the whole results of a round as a text file, laid out to be read in Notepad."""

import math
import textwrap
from collections.abc import Iterable, Iterator

from ...protocol.text import clock, counted, printable
from .. import phrases
from ..keeping import Document, choose_name, save_or_show, stem_for
from ..match import finished_match
from ..state import ClientState
from . import levels, narration, wording
from .view import BoggleView
from .word_lists import WordLists

_WIDTH = 76
_COLUMN_GAP = "   "
# Each word's marks, in the order in which they are written.
_MARKS = {
    "*": "you found it",
    "+": "another player found it",
    "x": "cancelled",
    "c": "common",
    "h": "hinted",
    "L": "lesson word",
    "H": "hidden word",
    "A": "accepted by the host",
}


def keep_results(state: ClientState, typed_name: str) -> list[str]:
    """Keep the results of the round that is open from the history, or else of the last one."""
    finished = state.last_finished_of(BoggleView)
    name = choose_name(state, typed_name, stem_for(finished), ".txt")
    text = results_text(finished, state.name_in(finished))
    # Older versions of Notepad need the byte-order mark to tell that a file is UTF-8.
    document = Document("The results", text, "utf-8-sig")
    # The player may not know which folder is the current one.
    where = state.files.path(name).absolute() if state.files and not typed_name else name
    return save_or_show(state, document, name, f"The results are in {where}.")


def results_text(finished: BoggleView, my_name: str) -> str:
    lists = WordLists(finished, my_name)
    results = finished.results
    found = finished.alphabet.upper(" ".join(results["found"]))
    sections = {
        "BOGGLE RESULTS": _fact_lines(finished, my_name),
        "THE BOARD": narration.board_lines(finished),
        "HOW YOU DID": _statistics_lines(finished),
        f"YOUR WORDS ({len(results['found']):,})": _wrapped(found),
        "STANDINGS": _standing_lines(finished, my_name),
        "THE MATCH": _match_lines(finished),
        "LESSON": narration.lesson_word_lines(lists, lists.entries("lesson")),
        "DISPUTED WORDS": narration.entry_lines(lists.entries("disputed")),
        f"ALL WORDS ({len(results['words']):,})": _word_table(finished, lists),
    }
    lines = []
    for heading, section in sections.items():
        if body := list(section):
            lines += [heading, "-" * len(heading), *body, ""]
    return "".join(f"{printable(line).rstrip()}\r\n" for line in lines[:-1])


def _fact_lines(finished: BoggleView, my_name: str) -> Iterator[str]:
    board = finished.board
    limit = finished.time_limit
    rules = [
        wording.rules_line(finished) or finished.rules,
        f"{board.height}x{board.width}",
        f"{finished.min_length} letters or more",
        clock(limit) if limit else "untimed",
    ]
    facts = {
        "Date": phrases.when(finished.ended_at),
        "Player": "" if finished.is_watching else my_name,
        "Round": phrases.round_name(finished),
        "Language": wording.language_name(finished),
        "Rules": ", ".join(rules),
        "Play again": f"boggle --code {finished.code}" if finished.code else "",
    }
    for label, value in facts.items():
        if value:
            yield f"  {label + ':':12}{value}"
    if finished.code and finished.clock:
        yield f"  {'':12}That is this board with the usual clock, not the {finished.clock.kind}."


def _statistics_lines(finished: BoggleView) -> Iterator[str]:
    if finished.level:
        yield from _wrapped(levels.sentence(finished.level))
    yield from _wrapped(f"{wording.tally(finished)}.")
    if common_tally := wording.common_tally(finished):
        yield f"  That is {common_tally}."
    if lesson := wording.lesson_result(finished):
        yield f"  Lesson: {lesson}."
    if not finished.is_watching:
        for count in finished.counts_by_length(max_columns=16):
            yield f"  {count.length:>4} letters: {count.found:,} of {count.possible:,}"


def _standing_lines(finished: BoggleView, my_name: str) -> Iterator[str]:
    results = finished.results
    if winner := wording.winner(finished, results, my_name):
        yield f"  Result: {winner}"
    for line in wording.standing_lines(results):
        yield f"  {line}"
    if (unlisted := results.get("player_count", 0) - len(wording.standings(results))) > 0:
        yield f"  and {counted(unlisted, 'more player')}"


def _match_lines(finished: BoggleView) -> Iterator[str]:
    if match := finished_match(finished.results_message):
        for line in [match.outcome(), *phrases.scores_and_awards(match)]:
            yield from _wrapped(line)


def _word_table(finished: BoggleView, lists: WordLists) -> Iterator[str]:
    """List every word with its points and marks. The list runs down each column in turn."""
    results = finished.results
    words = lists.words
    if not words:
        return
    shared = {word["word"] for word in results.get("shared", ())}
    unique = {word for row in wording.standings(results) for word in row.get("unique", ())}
    found_by_others = shared | (unique - lists.found)
    marked = {
        "*": lists.found,
        "+": found_by_others,
        "x": set(filter(lists.is_cancelled, shared)),
        "c": lists.common,
        "h": lists.hinted,
        "L": set(lists.lesson),
        "H": set(results.get("hidden", ())),
        "A": lists.accepted,
    }
    # A no-break space keeps each mark on the line of its meaning.
    key = ", ".join(
        f"{mark} {_MARKS[mark]}".replace(" ", "\xa0") for mark in _MARKS if marked[mark]
    )
    for line in _wrapped(f"After each word are its points{'; ' if key else ''}{key}."):
        yield line.replace("\xa0", " ")
    yield ""

    word_width = max(map(len, words))
    points_width = len(str(max(lists.points.values(), default=0)))
    cells = []
    for word in words:
        points = lists.points.get(word, "")
        marks = "".join(mark for mark in _MARKS if word in marked[mark])
        cells.append(f"{lists.alphabet.upper(word):{word_width}} {points:>{points_width}} {marks}")
    yield from _in_columns(cells)


def _in_columns(cells: list[str]) -> Iterator[str]:
    width = max(map(len, cells))
    column_count = max(1, (_WIDTH + len(_COLUMN_GAP) - 2) // (width + len(_COLUMN_GAP)))
    row_count = math.ceil(len(cells) / column_count)
    for row in range(row_count):
        yield "  " + _COLUMN_GAP.join(cell.ljust(width) for cell in cells[row::row_count])


def _wrapped(text: str) -> Iterable[str]:
    return textwrap.wrap(text, _WIDTH, initial_indent="  ", subsequent_indent="  ")
