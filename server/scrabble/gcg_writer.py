"""Writes a finished game as GCG. docs/file-formats.md describes the lines that we add to it."""

import re
from collections.abc import Iterator

from ...protocol.scrabble.board import EMPTY
from ...protocol.scrabble.messages import Kind
from . import layouts
from .rules import Position
from .table import Table
from .timeline import Turn


def record_of(table: Table) -> str:
    """Return the text of the game's GCG file."""
    return "".join(f"{line}\n" for line in _lines(table))


def _lines(table: Table) -> Iterator[str]:
    nicks = _nicks([player.name for player in table.players])
    yield "#character-encoding UTF-8"
    for number, (nick, player) in enumerate(zip(nicks, table.players, strict=True), start=1):
        yield f"#player{number} {nick} {player.name}"
    if table.layout.squares != layouts.shipped().squares:
        yield f"#netboggle-layout {table.layout}"
    for turn in table.timeline.turns:
        nick = nicks[turn.player]
        total = turn.after.scores[turn.player]
        if turn.kind is Kind.RESIGN:
            yield f"#netboggle-resigned {nick}"
        else:
            yield f">{nick}: {turn.before.rack} {_action(turn)} +{turn.score} {total}"
    if table.position.is_played_out:
        yield from _adjustment_lines(table.position, nicks)


def _adjustment_lines(end: Position, nicks: list[str]) -> Iterator[str]:
    """Yield the lines for the tiles left on the racks, starting with the player who went out."""
    for player in sorted(end.active, key=lambda player: player != end.went_out):
        rack = end.racks[player]
        adjustment = end.adjustments[player]
        total = end.final_scores[player]
        if player == end.went_out:
            left = "".join(sorted("".join(end.racks[other] for other in end.active)))
            yield f">{nicks[player]}: ({left}) +{adjustment} {total}"
        elif end.went_out is None or len(nicks) > 2:
            # When one of two players goes out, the other loses nothing and gets no line.
            yield f">{nicks[player]}: {rack} ({rack}) -{-adjustment} {total}"


def _action(turn: Turn) -> str:
    """Return a play, a swap or a pass as GCG writes it. A pass is a swap of no tiles."""
    if turn.play is None:
        return f"-{turn.swapped}"
    tiles = turn.play.new_on(turn.before.board)
    word = "".join(tiles.get(square, EMPTY) for square in turn.play.squares)
    return f"{turn.play.position} {word}"


def _nicks(names: list[str]) -> list[str]:
    """Return a nick for each name. Each is a single word, and no two are the same."""
    nicks: list[str] = []
    for name in names:
        nick = re.sub(r"[\s:]", "_", name)
        while nick in nicks:
            nick += "_"
        nicks.append(nick)
    return nicks
