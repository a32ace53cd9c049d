"""Draws what a word means, in as many of its senses as fit."""

from ....protocol.alphabet import A_TO_Z, Alphabet
from ....protocol.messages import Sense
from ... import phrases
from ..drawing.text import Line, Size, wrapped


def draw_definition(
    word: str, senses: list[Sense], space: Size, heading: str = "", alphabet: Alphabet = A_TO_Z
) -> list[Line]:
    """Draw whole senses while they fit. Only the first sense is ever cut short."""
    if senses:
        first, *others = [phrases.sense_line(word, sense, alphabet) for sense in senses]
        text = heading + first
    else:
        text, *others = phrases.definition_lines(word, senses, alphabet)
    for other in others:
        longer = f"{text}  {other}"
        if len(wrapped(longer, space.width)) > space.height:
            break
        text = longer
    return wrapped(text, space.width, max_lines=max(1, space.height))
