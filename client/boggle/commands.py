"""Boggle's slash commands."""

import re

from ...protocol.framing import Message
from ...protocol.history import CLOCKS, SoloKind
from ...protocol.text import counted
from ..commands import DONE, Command, solo_request
from ..errors import UsageError
from ..phrases import CLOCK_SUMMARIES, team_name
from ..state import ClientState
from . import daily, narration, wording
from .lesson_request import lesson_request
from .results_file import keep_results
from .view import MAX_LENGTH_COLUMNS, BoggleView
from .word_lists import LIST_NAMES, WordLists

# A name may have spaces, so the handicap is recognised by its form. "none" stands alone, since
# it may also be the end of a name.
_NAME_AND_HANDICAP = re.compile(
    r"(?P<name>.+?)(?P<handicap> none|(?: (?:[0-9]+\+|x[0-9.]+))+)", re.IGNORECASE
)


def _show_board(state: ClientState, _argument: str) -> list[str]:
    return narration.board_lines(state.round_of(BoggleView))


def _rotate_board(state: ClientState, _argument: str) -> list[str]:
    current = state.round_of(BoggleView)
    current.rotate()
    return narration.board_lines(current)


def _show_code(state: ClientState, _argument: str) -> list[str]:
    current = (state.past or state).round_of(BoggleView)
    return [wording.code_line(current) if current.code else "This round has no code."]


def _show_path(state: ClientState, word: str) -> list[str]:
    current = state.round_of(BoggleView)
    return [narration.path_line(current, current.letter_keys.read(word))]


def _show_words(state: ClientState, _argument: str) -> list[str]:
    current = state.round_of(BoggleView)
    return narration.word_list_lines(
        f"Your words, {counted(current.score, 'point')}", current.found, current.alphabet
    )


def _show_counts(state: ClientState, _argument: str) -> list[str]:
    current = state.round_of(BoggleView)
    counts = current.counts_by_length(MAX_LENGTH_COLUMNS)
    lines = [f"{count.length} letters: {count.found} of {count.possible}" for count in counts]
    if current.lesson:
        lines.append(narration.lesson_line(current))
    lines += narration.progress_lines(current)
    for team in state.teams:
        lines.append(f"{team_name(team['team'])}: {counted(team['progress'], 'word')}")
    return lines


def _show_list(state: ClientState, argument: str) -> list[str]:
    finished = state.last_finished_of(BoggleView)
    list_name, *rest = argument.split()
    list_name = list_name.lower()
    if list_name not in LIST_NAMES:
        return [f"After /list, type one of: {', '.join(LIST_NAMES)}."]
    text = finished.letter_keys.read(rest[0]) if rest else ""
    lists = WordLists(finished, state.name_in(finished))
    matches = [entry for entry in lists.entries(list_name) if text in entry.word]
    if not matches:
        return ["No words."]
    if list_name == "lesson":
        return narration.lesson_word_lines(lists, matches)
    if list_name == "route":
        return narration.route_lines(finished, matches)
    return narration.entry_lines(matches)


def _suggest_disputed(state: ClientState) -> list[str]:
    return [tried["word"] for tried in (state.results or {}).get("disputed", ())]


def _accept_request(state: ClientState, typed: str) -> Message:
    word = (state.round or state).letter_keys.read(typed)
    if state.past and not (state.results and word in _suggest_disputed(state)):
        raise UsageError("Nothing can be accepted in a round from the history.")
    return {"type": "accept", "word": word}


def _handicap_request(argument: str) -> Message:
    parts = _NAME_AND_HANDICAP.fullmatch(argument)
    if not parts:
        raise UsageError("After the name, type 5+ for a shortest word, x2 for a factor, or none.")
    return {"type": "handicap", "player": parts["name"], "handicap": parts["handicap"]}


def _suggest_handicaps(state: ClientState) -> list[str]:
    handicaps = state.details["handicaps"] if state.details else []
    return [f"{player['name']} {handicap}" for player in state.players for handicap in handicaps]


def _clock_command(kind: SoloKind) -> Command:
    return Command(
        f"/{kind}",
        CLOCK_SUMMARIES[kind],
        request=lambda _: solo_request(kind),
        feature="clocks",
        needs_round=False,
    )


COMMANDS = (
    DONE,
    Command("/hint", "a tile, length or meaning", request=lambda _: {"type": "hint"}),
    Command("/rotate", "turn the board", answer=_rotate_board, screen_key="c-r"),
    Command("/code", "this round's code", answer=_show_code),
    Command("/keep [FILE]", "the results, as a text file", answer=keep_results),
    Command("/board", "the board", answer=_show_board, line_mode_only=True),
    Command("/path WORD", "where a word lies on the board", answer=_show_path, line_mode_only=True),
    Command("/words", "your words", answer=_show_words, line_mode_only=True),
    Command(
        "/counts", "words found and possible, by length", answer=_show_counts, line_mode_only=True
    ),
    Command(
        "/list NAME [TEXT]",
        f"the results' words that have TEXT: {', '.join(LIST_NAMES)}",
        answer=_show_list,
        line_mode_only=True,
    ),
    Command(
        "/daily",
        "today's board, one try",
        request=lambda _: solo_request(SoloKind.DAILY),
        needs_round=False,
    ),
    Command(
        "/brag",
        "the daily's result, to paste",
        answer=daily.brag,
        fetch=ClientState.daily_result_request,
        needs_round=False,
    ),
    Command(
        "/practice",
        "the words you keep missing",
        request=lambda _: solo_request(SoloKind.PRACTICE),
        needs_round=False,
    ),
    Command(
        "/ghost [NAME|ROUND]",
        "race a past round",
        request=lambda opponent: solo_request(SoloKind.GHOST, opponent),
        needs_round=False,
    ),
    *map(_clock_command, CLOCKS),
    Command(
        "/handicap NAME HOW",
        "5+ letters, or x2 points",
        request=_handicap_request,
        suggest=_suggest_handicaps,
        for_host=True,
        needs_round=False,
    ),
    Command(
        "/accept WORD",
        "let a disputed word count",
        stateful_request=_accept_request,
        suggest=_suggest_disputed,
        feature="disputed",
        for_host=True,
        needs_round=False,
    ),
    Command(
        "/lesson FILE|WORDS|off",
        "hide these words in boards",
        stateful_request=lesson_request,
        feature="lesson",
        for_host=True,
        needs_round=False,
    ),
)
