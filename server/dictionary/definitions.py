"""Looks up what words mean in definitions.zip. Nothing is read until a word is asked for.

Each member of the archive holds the words that start with the same two letters. A word has a line
for each sense, the everyday one first, with tabs between the fields:

    rose    noun    any of many shrubs of the genus Rosa that bear roses
    rose    verb    =rise
    vlog    noun    a blog made of videos    model-written
    rice    verb    sieve so that it becomes the consistency of rice    forms-only

The second line says that the word is a form of the verb RISE, and shares its definition. The last
sense is too rare to show for RICE, but it is the only one that RICED has.
"""

from functools import cache, lru_cache
from io import BytesIO
from zipfile import ZipFile

from ...protocol.messages import Sense
from ..textfile import SHIPPED

FILE = SHIPPED / "definitions.zip"
FORM_OF = "="
MODEL_WRITTEN = "model-written"
FORMS_ONLY = "forms-only"
MAX_SENSES = 3


def member_name(word: str) -> str:
    """Return the name of the archive member that holds `word`."""
    return f"{word[:2]}.tsv"


def define(word: str) -> list[Sense]:
    """Return a word's senses, the likeliest first. An inflected form gets its base word's."""
    senses = []
    for sense in _listed_senses(word, for_form=False):
        if sense["text"].startswith(FORM_OF):
            senses += _own_senses(sense["text"].removeprefix(FORM_OF), sense["part"])
        else:
            senses.append(sense)
    return senses[:MAX_SENSES]


def _own_senses(word: str, part: str) -> list[Sense]:
    """Return a word's senses as one part of speech, without those that it has as a form."""
    senses = [sense for sense in _listed_senses(word, for_form=True) if sense["part"] == part]
    return [sense for sense in senses if not sense["text"].startswith(FORM_OF)]


def _listed_senses(word: str, *, for_form: bool) -> list[Sense]:
    text = _member(member_name(word))
    start = f"\n{word}\t"
    senses = []
    index = text.find(start)
    while index >= 0 and text.startswith(start, index):
        end = text.index("\n", index + 1)
        _, part, meaning, *marks = text[index + 1 : end].split("\t")
        sense = Sense(base=word, part=part, text=meaning)
        if MODEL_WRITTEN in marks:
            sense["model_written"] = True
        if for_form or FORMS_ONLY not in marks:
            senses.append(sense)
        index = end
    return senses


@lru_cache(maxsize=16)
def _member(name: str) -> str:
    """Return one member of the archive, with a line end before its first line too."""
    if name not in _archive().namelist():
        return ""
    return "\n" + _archive().read(name).decode()


@cache
def _archive() -> ZipFile:
    return ZipFile(BytesIO(FILE.read_bytes()))
