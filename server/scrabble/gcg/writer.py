"""Writes a finished game as GCG, in lines that Macondo and Quackle accept.

Macondo refuses a file with a pragma that it does not know. So what GCG has no line for goes in
a #description or a #note. docs/scrabble-files.md says what each program makes of an export.
"""

import re
from collections.abc import Iterator

from ....protocol.scrabble.board import EMPTY, Play
from ....protocol.scrabble.messages import CHALLENGE_BONUS, Kind, Ruling
from .. import layouts
from ..rules import Position
from ..table import Table
from ..timeline import Turn


def record_of(table: Table) -> str:
    """Return the text of the game's GCG file."""
    return "".join(f"{line}\n" for line in _lines(table))


def _lines(table: Table) -> Iterator[str]:
    nicks = _nicks([player.name for player in table.players])
    yield "#character-encoding UTF-8"
    for number, (nick, player) in enumerate(zip(nicks, table.players, strict=True), start=1):
        yield f"#player{number} {nick} {player.name}"
    if table.layout.squares != layouts.shipped().squares:
        # This is imported late, so that a server starts without loading the reader.
        from .reader import LAYOUT_LABEL

        yield f"#description {LAYOUT_LABEL} {table.layout}"
    yield from _turn_lines(table.timeline.turns, nicks)
    if table.position.is_played_out:
        yield from _adjustment_lines(table.position, nicks)
    yield from _time_penalty_lines(table, nicks)


def _time_penalty_lines(table: Table, nicks: list[str]) -> Iterator[str]:
    for player, penalty in enumerate(table.time_penalties):
        if penalty:
            rack, total = table.position.racks[player], table.final_scores[player]
            yield f">{nicks[player]}: {rack} (time) -{penalty} {total}"


def _turn_lines(turns: list[Turn], nicks: list[str]) -> Iterator[str]:
    next_player = 0
    for turn in turns:
        nick = nicks[turn.player]
        before = turn.before
        if turn.kind is Kind.RESIGN:
            yield f"#note {nick} resigned"
            continue
        # Quackle ignores the nick and gives each line to the next player in order. So a player
        # who has resigned must go on passing.
        while next_player != turn.player:
            rack, total = before.racks[next_player], before.scores[next_player]
            yield f">{nicks[next_player]}: {rack} - +0 {total}"
            next_player = (next_player + 1) % len(nicks)
        yield from _move_lines(turn, nick)
        next_player = (turn.player + 1) % len(nicks)


def _move_lines(turn: Turn, nick: str) -> Iterator[str]:
    """Yield the line for a move, and one for what a challenge did to it."""
    rack, total = turn.before.rack, turn.before.scores[turn.player]
    play = turn.challenge.play if turn.challenge and turn.ruling is Ruling.WITHDRAWN else turn.play
    if play is None:
        yield f">{nick}: {rack} -{turn.swapped} +0 {total}"  # A pass is a swap of no tiles.
        return
    text = _play_text(play, turn.before.board)
    yield f">{nick}: {rack} {text} +{play.score} {total + play.score}"
    if turn.ruling is Ruling.WITHDRAWN:
        yield f">{nick}: {rack} -- -{play.score} {total}"
    elif turn.ruling is Ruling.BONUS:
        rack, total = turn.after.racks[turn.player], turn.after.scores[turn.player]
        yield f">{nick}: {rack} (challenge) +{CHALLENGE_BONUS} {total}"


def _adjustment_lines(end: Position, nicks: list[str]) -> Iterator[str]:
    """Yield the lines for the tiles left on the racks, starting with the player who went out."""
    players = [each for each in range(len(nicks)) if each in end.active or each == end.went_out]
    for player in sorted(players, key=lambda player: player != end.went_out):
        rack = end.racks[player]
        adjustment = end.adjustments[player]
        total = end.final_scores[player]
        if player == end.went_out:
            left = "".join(sorted("".join(end.racks[other] for other in end.active)))
            yield f">{nicks[player]}: ({left}) +{adjustment} {total}"
        elif len(nicks) > 2:
            # Quackle would take a line that starts with the rack for a play. Macondo needs the
            # rack, but cannot read a game of more than two players anyway.
            yield f">{nicks[player]}: ({rack}) -{-adjustment} {total}"
        elif end.went_out is None:
            # When one of two players goes out, the other loses nothing and gets no line.
            yield f">{nicks[player]}: {rack} ({rack}) -{-adjustment} {total}"


def _play_text(play: Play, board: str) -> str:
    """Return a play as GCG writes it, with a dot for each tile that was on the board."""
    tiles = play.new_on(board)
    word = "".join(tiles.get(square, EMPTY) for square in play.squares)
    return f"{play.position} {word}"


def _nicks(names: list[str]) -> list[str]:
    """Return a nick for each name. Each is a single word, and no two are the same."""
    nicks: list[str] = []
    for name in names:
        nick = re.sub(r"[\s:]", "_", name)
        while nick in nicks:
            nick += "_"
        nicks.append(nick)
    return nicks
