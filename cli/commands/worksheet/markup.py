"""The ways in which text from a file or a flag enters the page."""

import html

from ....protocol.alphabet import Alphabet
from ....protocol.text import printable


def escaped(text: str) -> str:
    return html.escape(printable(text))


def lang_attribute(alphabet: Alphabet) -> str:
    """Return the attribute for an element of words or tiles. The rest of a page is in English."""
    return "" if alphabet.is_english else f' lang="{escaped(alphabet.code)}"'
