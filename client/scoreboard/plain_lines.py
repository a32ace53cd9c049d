"""The scoreboard as plain lines, for a pipe or a screen reader. Like the screen, it has no chat."""

import time
from collections.abc import Iterator
from typing import TextIO

from ...protocol.errors import Code
from ...protocol.text import clock
from .. import phrases
from ..boggle.narration import board_lines
from ..boggle.view import BoggleView
from ..errors import ClientError
from ..joining import Joining
from ..legibility import LegibleLines
from ..net.client import Client
from ..view import View
from . import scores, words
from .status import is_in_round, progress_notes, seconds_left

_SECONDS_BETWEEN_COUNTS = 15  # Every change would flood a screen reader.
_MAX_BEST_FINDS = 5


async def print_scoreboard(client: Client, view: View, joining: Joining, output: TextIO) -> None:
    """Print until the host stops the server. Raise ClientError if the connection ends otherwise."""
    announcer = Announcer(view, joining)
    legible = LegibleLines(output.encoding)
    try:
        while True:
            message = await client.receive()
            now = time.monotonic()
            view.apply(message, now)
            for line in legible.prepare(announcer.news(now), view.alphabet):
                print(line, file=output, flush=True)
    except ClientError as error:
        if error.code != Code.SERVER_STOPPING:
            raise
        print("The host stopped the server.", file=output, flush=True)


class Announcer:
    """Words the view, topic by topic, and says a topic again only when it has changed."""

    def __init__(self, view: View, joining: Joining) -> None:
        self._view = view
        self._joining = joining
        self._said: dict[str, list[str]] = {}
        self._names: list[str] = []
        self._counts_due_at = 0.0

    def news(self, now: float) -> list[str]:
        view = self._view
        lines = self._if_changed("connection", ["Reconnecting."] if view.outage else [])
        if view.details:  # Until the details come, it is not known whether there is a password.
            lines += self._if_changed("joining", self._joining.lines(self._view))
        lines += self._comings_and_goings()

        if round_lines := self._if_changed("round", list(_round_lines(view))):
            seconds = seconds_left(view, now)
            lines += round_lines if seconds is None else [*round_lines, f"{clock(seconds)} left."]
            self._counts_due_at = now + _SECONDS_BETWEEN_COUNTS
        lines += self._if_changed("notes", progress_notes(view) if view.round_in_play else [])
        if view.round_in_play and now >= self._counts_due_at:
            counts = self._if_changed("counts", _score_lines(scores.progress(view)))
            if counts:
                self._counts_due_at = now + _SECONDS_BETWEEN_COUNTS
            lines += counts
        return lines + self._if_changed("results", list(_results_lines(view)))

    def _if_changed(self, topic: str, lines: list[str]) -> list[str]:
        if lines == self._said.get(topic):
            return []
        self._said[topic] = lines
        return list(lines)

    def _comings_and_goings(self) -> list[str]:
        if self._view.unlisted_count:
            return []  # In a crowd, players enter and leave the list without leaving the room.
        before = self._names
        self._names = [player["name"] for player in self._view.players]
        lines = [f"{name} left." for name in before if name not in self._names]
        return lines + [f"{name} is here." for name in self._names if name not in before]


def _round_lines(view: View) -> Iterator[str]:
    current = view.round_in_play
    if view.is_paused:
        yield "Paused."
    elif current:
        language = "" if current.alphabet.is_english else f" in {current.alphabet.name}"
        yield f"{phrases.round_heading(current)} of {current.game.capitalize()}{language} is on."
        if isinstance(current, BoggleView):
            yield from board_lines(current)


def _results_lines(view: View) -> Iterator[str]:
    if is_in_round(view) or not view.results:
        return
    yield " ".join(scores.outcome(view)).rstrip()
    if isinstance(view.round, BoggleView):
        if lesson := words.lesson_words(view.round):
            yield f"{words.lesson_title(lesson)}."
            yield from (f"  {word.word}: {word.who}" for word in lesson)
        if finds := words.best_finds(view.round)[:_MAX_BEST_FINDS]:
            yield "Best finds:"
            yield from (f"  {word.word}: {word.who}" for word in finds)
    yield from _score_lines(scores.standings(view.results))
    yield from phrases.match_lines(view)


def _score_lines(table: scores.Scores) -> list[str]:
    lines = [f"{table.title}:"]
    for group in table.groups:
        prefix = f"  {group.team.name} has {group.team.figure}: " if group.team else "  "
        lines += phrases.comma_lines(prefix, [f"{row.name} {row.figure}" for row in group.players])
    if table.unlisted_count:
        lines.append(f"  and {table.unlisted_count:,} more")
    return lines
