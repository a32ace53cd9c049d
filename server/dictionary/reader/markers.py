"""Takes off the numbers and bullets that stand before the words of a list."""

import re

from .majority import at_least_half

_MARKER = re.compile(
    r"""
    (?:
        \(?[0-9][0-9.,]{0,20}%?(?:\s?[.):\u2013-]\s*|\s+)   # 1. 1) (1) 1: 1 - or a count
      | \(?(?:[^\W\d_]|[ivx]{2,5})[.)]\s+                   # a. b) (iv)
      | (?:[-*]\s)?\[[ xX]?\]\s*                            # [ ] or - [x]
      | [-*+>\u00b7\u2013\u2014\u2022\u2023\u2043]\s*       # dashes and bullets
      | [\u2190-\u27bf\uf000-\uf0ff]\ufe0f?\s*              # arrows, boxes, and Word's symbols
    )
    (?=[^\W\d]|["'*`\u2018\u201c])
    """,
    re.VERBOSE,
)


def has_marker(text: str) -> bool:
    return _MARKER.match(text) is not None


def without_markers(texts: list[str]) -> list[str]:
    """Return `texts` without their markers, if enough have one. A stray `-ing` keeps its dash."""
    if not at_least_half(texts, has_marker):
        return texts
    return [text[marker.end() :] if (marker := _MARKER.match(text)) else text for text in texts]
