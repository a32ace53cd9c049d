"""Line mode's plain text: whole sentences in reading order, with no colour and no redrawing."""

import textwrap
from collections.abc import Collection, Iterator
from itertools import groupby
from typing import cast

from ..protocol.boggle.messages import Results, Verdict
from ..protocol.framing import Message
from ..protocol.messages import Player
from ..protocol.text import clock, counted, fold
from . import phrases, reports
from .commands import COMMANDS
from .view import Phase, RoundView, View
from .word_lists import LIST_NAMES, Entry, WordLists

_WIDTH = 79
_LENGTHS_COUNTED = 6
# The score comes first, for the ear. After a list this long it comes again, for the eye.
_SCREENFUL_OF_WORDS = 150
_NEAR_MISSES_TOLD = 5


class Narrator:
    def __init__(self, view: View) -> None:
        self._view = view
        self._statuses: dict[str, str] | None = None
        self._host: str | None = None
        self._left_out = self._has_greeted = False

    def tell(self, message: Message, now: float) -> Iterator[str]:
        """Describe a message that the view has already taken in."""
        match message["type"]:
            case "welcome":
                self._statuses = None
                name, is_first = phrases.room_name(self._view), not self._has_greeted
                where, self._has_greeted = f" You are in {name}." if name else "", True
                if is_first or not self._view.is_private:
                    yield f"Welcome, {self._view.name}.{where} Type /help for the commands."
                yield from filter(None, [message.get("note")])
            case "stats" if self._view.stats:
                yield from reports.stats_report(self._view.stats)
            case "leaderboard" if self._view.leaderboard:
                yield from reports.leaderboard_report(self._view.leaderboard)
            case "roster":
                yield from self._roster_changes()
                left_out = self._view.round_is_running and self._view.phase is not Phase.PLAYING
                if left_out and not self._left_out:
                    yield "A round has started without you. Type /ready to join it."
                self._left_out = left_out
            case "rooms":
                yield from (
                    f"{room['name']}: {phrases.room_line(room)}" for room in message["rooms"]
                )
            case "chat":
                yield phrases.chat_line(message)
            case "round" if current := self._view.round:
                yield f"{phrases.sentence(phrases.round_name(current))}. {_time(current, now)}"
                if rules := phrases.rules_line(current):
                    yield f"Rules: {rules}."
                yield from _board(current)
                if not current.watched:
                    yield f"Find words of {current.shortest} letters or more, then type /done."
            case "hint":
                where = (
                    _place(self._view.round.turned(message["cell"]))
                    if self._view.round and "cell" in message
                    else ""
                )
                yield f"Hint{where and f' ({where})'}: {message['message']}"
            case "definition":
                word = message["word"]
                senses = [phrases.sense_line(word, sense) for sense in message["senses"]]
                yield from (
                    f"{word.upper()} {line}" for line in senses or ["has no definition here."]
                )
            case "verdict" if message["valid"]:
                yield f"+ {message['word'].upper()}: {message['message']}"
            case "verdict":
                yield f"x {phrases.refusal(cast(Verdict, message))}"
            case "results" if self._view.last_finished:
                yield from self._results(*self._view.last_finished)
            case "error" if not message["fatal"]:
                yield f"The server says: {message['message']}"

    def answer(self, command: str, argument: str, now: float) -> list[str]:
        """Answer a command that only asks a question."""
        current = self._view.round
        match command:
            case "/help":
                return _help()
            case "/players":
                watchers = [f"{name}: watching" for name in self._view.watchers]
                return [*map(self._player, self._view.players), *watchers]
            case "/settings":
                settings = self._view.details["settings"] if self._view.details else []
                return [
                    f"{s['key']}: {s['value']}. {s['help']} ({', '.join(s['choices'])})"
                    for s in settings
                ]
            case "/list":
                return self._list(*argument.lower().split()[:2])
            case _ if command in COMMANDS and not current:
                return ["The round has not started."]
            case "/code" if current:
                return [phrases.code_line(current)]
            case "/board" if current:
                return _board(current)
            case "/path" if current:
                return [_path(current, fold(argument))]
            case "/words" if current:
                return _word_list(f"Your words, {counted(current.score, 'point')}", current.found)
            case "/counts" if current:
                counts = current.counts_by_length(_LENGTHS_COUNTED)
                return [f"{length} letters: {found} of {of}" for length, found, of in counts]
            case "/time" if current:
                playing = self._view.phase is Phase.PLAYING
                return [_time(current, now) if playing else "The round is over."]
        return [f"There is no command {command}. Type /help for the list."]

    def _roster_changes(self) -> Iterator[str]:
        """Comings and goings only: every word that anyone finds would drown a screen reader."""
        before = self._statuses
        others = [player for player in self._view.players if player["name"] != self._view.name]
        after = {
            player["name"]: "bot" if "bot" in player else player["status"] for player in others
        }
        self._statuses = after
        host, self._host = self._host, self._view.host
        if self._view.unlisted:  # Those who are listed come and go without joining or leaving.
            self._statuses = None
            return
        if before is None:
            if after:
                yield f"Also here: {', '.join(after)}."
            return
        if self._view.is_host and host != self._host:
            yield "You are now the host."
        yield from (f"{name} left." for name in before if name not in after)
        for name, status in after.items():
            if name not in before:
                yield f"{name} joined."
            elif before[name] == "offline" != status:
                yield f"{name} is back."
            elif status != before[name] and status in ("ready", "done", "offline"):
                yield f"{name} is {status}."

    def _player(self, player: Player) -> str:
        playing = self._view.phase is Phase.PLAYING
        progress = f", {counted(player['progress'], 'word')}" if playing else ""
        notes = "".join(f" ({note})" for note in phrases.player_notes(player, self._view))
        return (
            f"{player['name']}{notes}: {player['status']}{progress}; {player['total']:,} in total"
        )

    def _results(self, finished: RoundView, results: Results) -> Iterator[str]:
        lists = WordLists(finished, results, self._view.name)
        won, tally = (
            phrases.winner(finished, results, self._view.name),
            phrases.tally(finished, results),
        )
        yield f"The round is over: {won.rstrip('!')}." if won else "The round is over."
        if not finished.watched:
            yield from _word_list("Your words", results["found"])
        yield f"{tally}."
        if common := phrases.common_tally(finished, results):
            yield f"That is {common}."
        yield from map(phrases.standing_line, phrases.standings(results))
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
            yield phrases.code_line(finished)

    def _list(self, name: str = "", text: str = "") -> list[str]:
        if not self._view.last_finished:
            return ["No round has finished yet."]
        if name not in LIST_NAMES:
            return [f"After /list, type one of: {', '.join(LIST_NAMES)}."]
        lists = WordLists(*self._view.last_finished, self._view.name)
        return _entries([e for e in lists.entries(name) if fold(text) in e.word]) or ["No words."]


def _help() -> list[str]:
    width = max(len(command.usage) for command in COMMANDS.values())
    return [
        "Type words, any number on a line, or one command:",
        *(f"{c.usage:{width}} {'host: ' * c.for_host}{c.help}" for c in COMMANDS.values()),
    ]


def _entries(entries: list[Entry]) -> list[str]:
    """Words in a row that have the same note share a line."""
    return [
        line
        for note, group in groupby(entries, key=lambda entry: entry.note)
        for line in _wrapped(" ".join(entry.word for entry in group) + (note and f" ({note})"))
    ]


def _place(cell: tuple[int, int]) -> str:
    return f"row {cell[0] + 1} column {cell[1] + 1}"


def _time(current: RoundView, now: float) -> str:
    left = current.seconds_left(now)
    return "No time limit." if left is None else f"{clock(left)} left."


def _board(current: RoundView) -> list[str]:
    return ["  " + " ".join(f"{tile:2}" for tile in row).rstrip() for row in current.board.labels()]


def _path(current: RoundView, word: str) -> str:
    if not word:
        return "Type a word after /path."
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
    return [f"{title} ({len(words):,}):", *_wrapped(" ".join(sorted(words)))]


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(
        text, _WIDTH, initial_indent="  ", subsequent_indent="  ", break_long_words=False
    )
