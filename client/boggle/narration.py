"""Describes a round of Boggle in line mode."""

import unicodedata
from collections.abc import Collection, Iterator
from itertools import groupby
from typing import cast

from ...protocol.alphabet import Alphabet
from ...protocol.boggle.board import WILDCARD, Cell
from ...protocol.boggle.messages import Results, Verdict
from ...protocol.framing import Message
from ...protocol.text import counted, listing
from .. import phrases
from ..state import ClientState
from . import daily, levels, moments, wording
from .view import BoggleView
from .word_lists import Entry, WordLists

# The score comes first, for those who listen. A list longer than this scrolls it off the screen,
# so it is then repeated, for those who read.
_SCREENFUL_OF_WORDS = 150
_MAX_NEAR_MISSES = 5
_MAX_DISPUTED = 10
_MAX_TEAMMATES_NAMED = 8


def narrate(state: ClientState, message: Message, now: float) -> Iterator[str]:
    current = state.round if isinstance(state.round, BoggleView) else None
    alphabet = current.alphabet if current else state.room_alphabet
    match message["type"]:
        case "round" if current:
            yield from _opening_lines(state, current, now)
        case "hint" if current and "cell" in message:
            cell = current.rotated_cell(message["cell"])
            yield f"Hint ({_cell_name(cell)}): {message['message']}"
        case "hint":
            yield f"Hint: {message['message']}"
        case "verdict" if message["valid"]:
            note = _clock_note(current, message)
            yield f"+ {alphabet.upper(message['word'])}: {message['message']}{note}"
            if current and message.get("lesson"):
                yield wording.lesson_cheer(current, message["word"])
            if current:
                yield from _cheer_lines(state, current, message["word"])
        case "verdict":
            refusal = wording.refusal(cast(Verdict, message), alphabet)
            yield f"x {refusal}{_clock_note(current, message)}"
        case "results" if current and current.results_message:
            yield from _results_lines(state, current)
            if current is state.daily_round:
                yield from ("To paste to friends:", *daily.lines_to_paste(state))
        case "amended" if current and current.results_before_amendment:
            yield from _amendment_lines(
                current, current.results_before_amendment, state.name_in_round
            )


def board_lines(current: BoggleView) -> list[str]:
    return ["  " + " ".join(map(_padded, row)).rstrip() for row in current.board.labels()]


def _padded(label: str) -> str:
    """Return a tile's label in two columns, which one wide letter fills by itself."""
    return label if unicodedata.east_asian_width(label[0]) == "W" else label.ljust(2)


def path_line(current: BoggleView, word: str) -> str:
    """Say which tiles spell the word, in order."""
    alphabet = current.alphabet
    trace = current.board.trace(word)
    if trace.length < len(word):
        return f"{alphabet.upper(word)} has no path on this board."
    tiles = current.board.spell(word, trace.path)
    steps = [
        f"{number} {alphabet.capitalize(tile)} {_cell_name(cell)}"
        for number, (tile, cell) in enumerate(zip(tiles, trace.path, strict=True), start=1)
    ]
    return f"{alphabet.upper(word)}: {'; '.join(steps)}."


def word_list_lines(title: str, words: Collection[str], alphabet: Alphabet) -> list[str]:
    return [f"{title} ({len(words):,}):", *phrases.indented(" ".join(alphabet.sorted(words)))]


def entry_lines(entries: list[Entry]) -> list[str]:
    """List the entries. Consecutive words that have the same note share a line."""
    lines = []
    for note, group in groupby(entries, key=lambda entry: entry.note):
        words = " ".join(entry.word for entry in group)
        lines += phrases.indented(f"{words} ({note})" if note else words)
    return lines


def route_lines(finished: BoggleView, entries: list[Entry]) -> list[str]:
    """List the route's words under a heading for each stop."""
    lines = []
    for (stop, start), group in groupby(entries, key=lambda entry: (entry.stop, entry.start)):
        lines.append(f"Stop {stop}, from {_cell_name(finished.rotated_cell(start))}:")
        lines += phrases.indented(" ".join(entry.word for entry in group))
    return lines


def progress_lines(current: BoggleView) -> list[str]:
    """Say what the next level needs, and whether there is a hidden word."""
    lines = [f"You are at {levels.sentence(current.level)}"] if current.level else []
    if not current.is_watching and (hidden := moments.hidden_progress(current)):
        lines.append(f"{hidden}.")
    if practice := moments.practice_progress(current):
        lines.append(f"You have {practice}.")
    return lines


def lesson_line(current: BoggleView) -> str:
    """Say how many of the lesson's words the board holds, and which the player has found."""
    lesson = current.lesson
    assert lesson
    which = f", board {lesson['board']} of {lesson['boards']}" if lesson["boards"] > 1 else ""
    if not current.lesson_found:
        return f"Lesson{which}: {counted(lesson['count'], 'word')} to find."
    words = " ".join(current.lesson_found)
    return f"Lesson{which}: {wording.lesson_tally(current)} ({words})."


def lesson_word_lines(lists: WordLists, entries: list[Entry]) -> list[str]:
    """List lesson words, each with all who found it and the teacher's meaning."""
    lines = []
    for entry in entries:
        finders = f"found by {entry.all_names}" if entry.all_names else entry.note
        meaning = lists.lesson[entry.word]["meaning"]
        text = f"{entry.word} ({finders})"
        lines += phrases.indented(f"{text}: {meaning}" if meaning else text)
    return lines


def _clock_note(current: BoggleView | None, verdict: Message) -> str:
    effect = current.clock.spoken_effect(verdict) if current and current.clock else ""
    return f" ({effect})" if effect else ""


def _opening_lines(state: ClientState, current: BoggleView, now: float) -> Iterator[str]:
    name = phrases.sentence(phrases.round_name(current))
    yield f"{name}. {phrases.time_left(current, now)}"
    if rules := wording.rules_line(current):
        yield f"Rules: {rules}."
    if current.clock:
        yield current.clock.explanation
    if current.team:
        yield _team_line(state, current.team)
    if current.lesson:
        yield lesson_line(current)
    yield from progress_lines(current)
    yield from board_lines(current)
    if not current.is_watching:
        words = f"{wording.language_name(current)} words".lstrip()
        yield f"Find {words} of {current.min_length} letters or more, then type /done."
        # A screen reader would otherwise read out a whole alphabet while the clock runs.
        board = current.board
        letters = None if board.letter_counts[WILDCARD] else board.letters
        if advice := current.letter_keys.advice(letters):
            yield advice


def _cheer_lines(state: ClientState, current: BoggleView, word: str) -> Iterator[str]:
    cheers = moments.cheers_for_word(state, current, word)
    if level_cheer := moments.level_cheer(current, word):
        cheers.append(level_cheer)
        if current.level and current.level.next_name:
            cheers.append(f"{levels.next_step(current.level)}.")
    if cheers:
        yield " ".join(cheers)


def _team_line(state: ClientState, team: int) -> str:
    teammates = [
        player["name"]
        for player in state.players
        if player.get("team") == team and player["name"] != state.name
    ]
    company = f", with {listing(teammates, _MAX_TEAMMATES_NAMED)}" if teammates else ""
    return f"You are in {phrases.team_name(team)}{company}. A word scores once for a team."


def _results_lines(state: ClientState, finished: BoggleView) -> Iterator[str]:
    my_name = state.name_in_round
    results = finished.results
    alphabet = finished.alphabet
    lists = WordLists(finished, my_name)
    winner = wording.winner(finished, results, my_name)
    tally = wording.tally(finished)

    yield f"The round is over: {winner.rstrip('!')}." if winner else "The round is over."
    if state.is_past:
        yield from board_lines(finished)
    yield from wording.achievement_lines(state, finished)
    if not finished.is_watching:
        yield from word_list_lines("Your words", results["found"], alphabet)
    yield f"{tally}."
    if common_tally := wording.common_tally(finished):
        yield f"That is {common_tally}."
    if word := lists.best_missed:
        points = f", {counted(lists.points[word], 'point')}" if word in lists.points else ""
        yield f"Best common word missed: {alphabet.upper(word)}{points}."
    yield from wording.standing_lines(results)
    if lesson := wording.lesson_result(finished):
        yield f"Lesson: {lesson}."
        yield from lesson_word_lines(lists, lists.entries("lesson"))

    if hinted := results.get("hinted"):
        yield from word_list_lines("Hinted", hinted, alphabet)
    cancelled = [entry for entry in lists.entries("shared") if lists.is_cancelled(entry.word)]
    yield from entry_lines(cancelled)
    if practice_words := lists.entries("practice"):
        yield "The words to practise:"
        yield from entry_lines(practice_words)
    if near_misses := lists.entries("close"):
        yield "So close:"
        yield from entry_lines(near_misses[:_MAX_NEAR_MISSES])
    yield from word_list_lines("All possible words", results["words"], alphabet)

    if len(results["words"]) > _SCREENFUL_OF_WORDS:
        yield from wording.achievement_lines(state, finished)
        yield f"{tally}."
    yield from _disputed_lines(state, lists)
    yield "To keep all this as a text file: /keep"
    yield f"For more: /define WORD, or /list {'|'.join(lists.names())}"
    if finished.code:
        yield wording.code_line(finished)


def _disputed_lines(state: ClientState, lists: WordLists) -> Iterator[str]:
    if lists.accepted:
        yield from word_list_lines("Accepted by the host", lists.accepted, lists.alphabet)
    entries = [entry for entry in lists.entries("disputed") if lists.is_in_dispute(entry.word)]
    if not entries:
        return
    yield f"Disputed, since the dictionary lacks them ({len(entries):,}):"
    yield from entry_lines(entries[:_MAX_DISPUTED])
    if len(entries) > _MAX_DISPUTED:
        yield "  For the rest: /list disputed"
    if state.is_host:
        yield "To let one count: /accept WORD"
    elif not state.is_past:
        yield f"{wording.the_host(state)} can accept them."


def _amendment_lines(finished: BoggleView, before: Results, my_name: str) -> Iterator[str]:
    """Say only what has changed since the results before these."""
    results = finished.results
    lists = WordLists(finished, my_name)
    for word in finished.alphabet.sorted(lists.accepted.difference(before.get("accepted", ()))):
        yield f"{finished.alphabet.upper(word)} now counts ({lists.who_found(word)})."
    if (results["found_count"], results["score"]) != (before["found_count"], before["score"]):
        yield f"{wording.tally(finished)}."
    old_lines = set(wording.standing_lines(before))
    yield from (line for line in wording.standing_lines(results) if line not in old_lines)
    winner = wording.winner(finished, results, my_name)
    if winner != wording.winner(finished, before, my_name):
        yield f"Now {winner.rstrip('!')}."


def _cell_name(cell: Cell) -> str:
    row, column = cell
    return f"row {row + 1} column {column + 1}"
