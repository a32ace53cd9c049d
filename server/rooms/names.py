"""Makes the names and lines that players type safe to show, and names distinct."""

import itertools
import secrets
import unicodedata
from collections.abc import Iterator

from ...protocol.text import printable

# Cleaning drops characters, but no honest text has this many to spare for each that is kept.
_SLACK = 20
_MOST_IN_ORDER = 100


def clean_text(text: str, longest: int) -> str:
    """Printable, on one line and short. It may be empty."""
    visible = printable(" ".join(unicodedata.normalize("NFC", text[: _SLACK * longest]).split()))
    return " ".join(visible.split())[:longest].rstrip()


def names_like(wanted: str, longest: int) -> Iterator[str]:
    """For "ana": ana, ana-2, ana-3, and after a classroom of those, numbers at random.

    So however many are taken, a free one is soon found.
    """
    name = clean_text(wanted, longest) or "player"
    at_random = (secrets.randbelow(10**6) for _ in itertools.count())
    numbers = itertools.chain(range(2, _MOST_IN_ORDER), at_random)
    suffixes = itertools.chain([""], (f"-{number}" for number in numbers))
    return (name[: longest - len(suffix)] + suffix for suffix in suffixes)
