"""Draws what a word means, in as many of its senses as fit."""

from wcwidth import wrap

from ...protocol.messages import Sense
from .. import phrases
from .cells import displayable
from .text import Line, Size, plain


def draw_definition(word: str, senses: list[Sense], space: Size, heading: str = "") -> list[Line]:
    """Draw whole senses while they fit. Only the first sense is ever cut short."""
    width = max(1, space.width)
    if senses:
        first, *others = [phrases.sense_line(word, sense) for sense in senses]
        text = heading + first
    else:
        text, *others = phrases.definition_lines(word, senses)
    for other in others:
        longer = f"{text}  {other}"
        if len(wrap(displayable(longer), width)) > space.height:
            break
        text = longer
    lines = wrap(displayable(text), width, max_lines=max(1, space.height), placeholder="…")
    return [plain(line) for line in lines]
