"""Scrabble's awards in a match."""

from collections import Counter

from ...protocol.scrabble.tiles import RACK_SIZE
from ..dictionary.labels import is_sensitive
from ..game.awards import Award, Feat, Feats, Rule
from .table import Table

_BEST_PLAY = Award("Best play", Rule.HIGHEST, "point")
_MOST_BINGOS = Award("Most bingos", Rule.MOST, "bingo")


def feats_of(table: Table) -> Feats:
    """Return each player's feats. A phony earns nothing, nor does a play that followed a hint."""
    best_plays: dict[str, Feat] = {}
    bingos = Counter[str]()
    for turn in table.timeline.turns:
        play = turn.valid_play
        if play is None or (turn.before.board, turn.before.rack) in table.hinted_positions:
            continue
        name = table.players[turn.player].name
        if play.score > best_plays.get(name, Feat(0)).amount:
            word = "" if is_sensitive(play.word.lower()) else play.word.upper()
            best_plays[name] = Feat(play.score, word)
        if len(play.used) == RACK_SIZE:
            bingos[name] += 1
    bingo_counts = {name: Feat(count) for name, count in bingos.items()}
    return {_BEST_PLAY: best_plays, _MOST_BINGOS: bingo_counts}
