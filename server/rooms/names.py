"""Makes the text that players type safe to show, and their names distinct."""

import secrets
import unicodedata
from collections.abc import Iterator, Mapping

from ...protocol.text import printable
from ..look_alikes import BLANKS, looks_of

# The account that owns each of some names, or a name that looks like it. A room cannot query the
# store, so whoever asks it for a new seat first looks up the `usual_names` that it might give.
NameOwners = Mapping[str, int]

# Cleaning drops characters, but no honest text has this many for each one that is kept.
_MAX_CHARACTERS_READ_PER_KEPT = 20
_MAX_NUMBER_IN_ORDER = 99


def clean_text(text: str, max_length: int) -> str:
    """Return the text printable, on one line and cut to length. The result may be empty."""
    start = text[: _MAX_CHARACTERS_READ_PER_KEPT * max_length]
    one_line = " ".join(unicodedata.normalize("NFC", start).split())
    # Dropping a character can leave two spaces side by side.
    visible = " ".join(printable(one_line).split())
    return visible[:max_length].rstrip()


def usual_names(wanted: str, max_length: int) -> Iterator[str]:
    """Yield the names to offer someone who wants this one: ana, ana-2, ana-3, up to ana-99."""
    name = clean_name(wanted, max_length)
    yield name
    for number in range(2, _MAX_NUMBER_IN_ORDER + 1):
        yield _numbered(name, number, max_length)


def names_like(wanted: str, max_length: int) -> Iterator[str]:
    """Yield the usual names, and then randomly numbered ones without end.

    Random numbers find a free name quickly, however many are taken.
    """
    yield from usual_names(wanted, max_length)
    name = clean_name(wanted, max_length)
    while True:
        yield _numbered(name, secrets.randbelow(10**6), max_length)


def clean_name(wanted: str, max_length: int) -> str:
    """Return the name without anything that could mislead. It is never empty."""
    name = clean_text(BLANKS.sub(" ", wanted), max_length)
    looks = looks_of(name)
    if any("(host" in look.replace(" ", "") for look in looks):
        # Clients put this mark after the host's name.
        name = clean_text("".join(char for char in name if not _is_bracket(char)), max_length)
    return "player" if "" in looks else name


def _is_bracket(char: str) -> bool:
    return any("(" in look or ")" in look for look in looks_of(char))


def _numbered(name: str, number: int, max_length: int) -> str:
    suffix = f"-{number}"
    return name[: max_length - len(suffix)] + suffix
