"""Makes a board of a layout, and makes it rich in ordinary words.

It climbs by rolling free tiles again and by moving the lesson's words, until the board has as many
common words as an easy one. A crowded layout may not get that far.
"""

from ....protocol.boggle.board import Board
from ...dictionary.lexicon import Lexicon
from ..generation.constraints import Difficulty
from ..generation.dice import StableRandom
from ..generation.difficulty import MAX_TILES_WITH_DIFFICULTY, common_count, common_range
from ..generation.roll import Roll
from ..rules import Rules
from .layout import Layout

_MAX_TILES_SCORED = 2_400  # This is 150 boards of 4x4.
_SHARE_OF_ROLLS = 0.5  # The other changes move words.
_MAX_MOVED = 2


def fill(lexicon: Lexicon, layout: Layout, rules: Rules, random: StableRandom) -> Board:
    shape = layout.grid.shape
    roll = Roll.of(shape, layout.planted(), random)
    if shape.size > MAX_TILES_WITH_DIFFICULTY:
        return shape.board(roll.faces)
    wanted, _ = common_range(lexicon, shape, layout.grid.wildcard_count, rules, Difficulty.EASY)
    count = common_count(lexicon, shape.text(roll.faces), rules)
    for _ in range(_MAX_TILES_SCORED // shape.size):
        if count >= wanted:
            break
        new_layout, new_roll = _changed(layout, roll, random)
        if new_roll.faces == roll.faces:
            continue
        new_count = common_count(lexicon, shape.text(new_roll.faces), rules)
        if new_count >= count:
            layout, roll, count = new_layout, new_roll, new_count
    return shape.board(roll.faces)


def _changed(layout: Layout, roll: Roll, random: StableRandom) -> tuple[Layout, Roll]:
    """Return the layout and its roll with one free tile changed, or a word or two moved."""
    if roll.free_places and random.fraction() < _SHARE_OF_ROLLS:
        return layout, roll.changed([random.pick(roll.free_places)], random)
    words = random.shuffled(layout.paths)[: 1 + random.pick(range(_MAX_MOVED))]
    moved = layout.without(words)
    for word in words:
        with_word = moved.with_word(word, random)
        if with_word is None:
            return layout, roll
        moved = with_word
    planted = moved.planted()
    faces = [planted.get(place, face) for place, face in enumerate(roll.faces)]
    free_places = [place for place in range(len(faces)) if place not in planted]
    # The tiles that a word has left are rolled, or its rare letters would spread over the board.
    for place in free_places:
        if place not in roll.free_places:
            faces[place] = random.pick(roll.dice[place])
    return moved, Roll(roll.dice, faces, free_places)
