"""Writes a finished game as GCG. docs/file-formats.md has the lines that are our own."""

import re
from collections.abc import Iterator

from ...protocol.scrabble.board import EMPTY
from ...protocol.scrabble.messages import Kind
from . import layouts
from .rules import Position
from .table import Table
from .timeline import Turn


def record_of(table: Table) -> str:
    return "".join(f"{line}\n" for line in _lines(table))


def _lines(table: Table) -> Iterator[str]:
    nicks, end = _nicks([player.name for player in table.players]), table.position
    yield "#character-encoding UTF-8"
    for number, (nick, player) in enumerate(zip(nicks, table.players, strict=True), start=1):
        yield f"#player{number} {nick} {player.name}"
    if table.layout.squares != layouts.shipped().squares:
        yield f"#netboggle-layout {table.layout}"
    for turn in table.timeline.turns:
        nick, total = nicks[turn.player], turn.after.scores[turn.player]
        if turn.kind is Kind.RESIGN:
            yield f"#netboggle-resigned {nick}"
        else:
            yield f">{nick}: {turn.before.rack} {_action(turn)} +{turn.score} {total}"
    if end.is_played_out:
        yield from _adjustments(end, nicks)


def _adjustments(end: Position, nicks: list[str]) -> Iterator[str]:
    for player in sorted(end.active, key=lambda player: player != end.went_out):
        rack, gain, total = end.racks[player], end.adjustments[player], end.final_scores[player]
        if player == end.went_out:
            left = "".join(sorted("".join(end.racks[other] for other in end.active)))
            yield f">{nicks[player]}: ({left}) +{gain} {total}"
        elif end.went_out is None or len(nicks) > 2:
            yield f">{nicks[player]}: {rack} ({rack}) -{-gain} {total}"


def _action(turn: Turn) -> str:
    if turn.play is None:
        return f"-{turn.swapped}"
    tiles = turn.play.new_on(turn.before.board)
    word = "".join(tiles.get(square, EMPTY) for square in turn.play.squares)
    return f"{turn.play.position} {word}"


def _nicks(names: list[str]) -> list[str]:
    """One word each, and no two alike."""
    nicks: list[str] = []
    for name in names:
        nick = re.sub(r"[\s:]", "_", name)
        while nick in nicks:
            nick += "_"
        nicks.append(nick)
    return nicks
