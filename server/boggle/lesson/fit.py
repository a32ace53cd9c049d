"""Tells which of a lesson's words a board has room for, and why the others are left out."""

from dataclasses import replace

from ....protocol.text import counted
from ...errors import InputError
from ..generation.constraints import BoardConstraints
from ..generation.dice import Shape
from ..rules import Rules
from .words import LeftOut, Lesson, describe, left_out_notes


def faces_on(word: str, shape: Shape, wildcard_count: int) -> list[str]:
    """Return the faces that spell a word.

    No wildcard stands for a two-letter tile. If they leave too few tiles, each letter has its own.
    """
    faces = shape.faces_of(word)
    pair_count = len(word) - len(faces)
    if pair_count > shape.size - wildcard_count:
        return replace(shape, has_qu=False).faces_of(word)
    return faces


def fitting_words(lesson: Lesson, constraints: BoardConstraints, rules: Rules) -> list[str]:
    return [word for word in lesson.words if not _why_unfit(word, constraints, rules)]


def check_fit(
    lesson: Lesson, constraints: BoardConstraints, rules: Rules, *, name_words: bool = True
) -> list[str]:
    """Return notes that name the words that cannot fit. Raise InputError if no word can.

    Pass False for `name_words` if a pupil may see the error.
    """
    shape = constraints.shape
    if constraints.wildcards > shape.size:
        raise InputError(
            f"cannot place {constraints.wildcards} wildcards: "
            f"a {shape.name} board has {counted(shape.size, 'tile')}"
        )
    unfit: LeftOut = {}
    for word in lesson.words:
        if why := _why_unfit(word, constraints, rules):
            unfit.setdefault(why, []).append(shape.language.alphabet.upper(word))
    if sum(map(len, unfit.values())) == len(lesson.words):
        if name_words:
            cause = "; ".join(describe(unfit, most=3))
        else:
            cause = f"each is {' or '.join(sorted(unfit))}"
        raise InputError(f"no word of the lesson fits ({cause})")
    return left_out_notes(unfit)


def _why_unfit(word: str, constraints: BoardConstraints, rules: Rules) -> str:
    """Return why no board can hold the word, or "" if one can."""
    shape = constraints.shape
    if len(word) < rules.shortest:
        return f"shorter than {rules.shortest} letters"
    if len(word) > shape.size and len(faces_on(word, shape, constraints.wildcards)) > shape.size:
        return f"too long for a {shape.name} board"
    return ""
