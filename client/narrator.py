"""Line mode's plain text: whole sentences in reading order, with no colour and no redrawing."""

import textwrap
from collections.abc import Collection, Iterator
from typing import cast

from ..protocol.boggle.messages import Verdict
from ..protocol.framing import Message
from ..protocol.messages import Player
from ..protocol.text import counted, fold
from . import phrases
from .view import Phase, RoundView, View

_WIDTH = 79
_LENGTHS_COUNTED = 6
# The score comes first, for the ear. After a list this long it comes again, for the eye.
_SCREENFUL_OF_WORDS = 150

HELP = """\
Type words, any number on a line, or one command:
/ready      start, or play again (in a terminal, so does an empty line)
/done       finish this round (so does Ctrl-D, which also leaves)
/board      the board
/path WORD  where a word lies on the board
/words      your words
/counts     words found and possible, by length
/players    who is here
/time       the time left
/quit       leave"""


class Narrator:
    def __init__(self, view: View) -> None:
        self._view = view
        self._statuses: dict[str, str] | None = None

    def tell(self, message: Message, now: float) -> Iterator[str]:
        """Describe a message that the view has already taken in."""
        match message["type"]:
            case "welcome":
                yield f"Welcome, {self._view.name}. Type /help for the commands."
            case "roster":
                yield from self._roster_changes()
            case "round" if current := self._view.round:
                yield f"Round {current.number}. {_time(current, now)}"
                yield from _board(current)
                yield f"Find words of {current.shortest} letters or more, then type /done."
            case "verdict" if message["valid"]:
                yield f"+ {message['word'].upper()}: {message['message']}"
            case "verdict":
                yield f"x {phrases.refusal(cast(Verdict, message))}"
            case "results":
                yield from self._results()
            case "error" if not message["fatal"]:
                yield f"The server says: {message['message']}"

    def answer(self, command: str, argument: str, now: float) -> list[str]:
        """Answer a command that only asks a question."""
        current = self._view.round
        match command:
            case "/help":
                return HELP.splitlines()
            case "/players":
                return [self._player(player) for player in self._view.players]
            case "/board" | "/path" | "/words" | "/counts" | "/time" if not current:
                return ["The round has not started."]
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
        after = {p["name"]: p["status"] for p in self._view.players if p["name"] != self._view.name}
        self._statuses = after
        if before is None:
            if after:
                yield f"Also here: {', '.join(after)}."
            return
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
        return f"{player['name']}: {player['status']}{progress}; {player['total']:,} in total"

    def _results(self) -> Iterator[str]:
        if results := self._view.results:
            won = phrases.winner(results, self._view.name)
            yield f"The round is over: {won.rstrip('!')}." if won else "The round is over."
            yield from _word_list("Your words", results["found"])
            yield f"{phrases.tally(results)}."
            yield from map(phrases.standing_line, results.get("standings", []))
            yield from _word_list("All possible words", results["words"])
            if len(results["words"]) > _SCREENFUL_OF_WORDS:
                yield f"{phrases.tally(results)}."


def _time(current: RoundView, now: float) -> str:
    left = current.seconds_left(now)
    return "No time limit." if left is None else f"{phrases.clock(left)} left."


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
        f"{number} {tile.capitalize()} row {row + 1} column {column + 1}"
        for number, (tile, (row, column)) in enumerate(zip(letters, trace.path, strict=True), 1)
    )
    return f"{word.upper()}: {'; '.join(steps)}."


def _word_list(title: str, words: Collection[str]) -> list[str]:
    text = " ".join(sorted(words))
    lines = textwrap.wrap(
        text, _WIDTH, initial_indent="  ", subsequent_indent="  ", break_long_words=False
    )
    return [f"{title} ({len(words):,}):", *lines]
