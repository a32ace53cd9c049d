"""Builds definitions.zip from Debian's `wordnet-base` package and the files in definitions/.

With --check it writes nothing, and fails if the file in the checkout differs from a fresh build.
"""

import argparse
import re
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import wordnet
from build_dictionary import read_edits
from word_forms import BaseFinder

from netboggle.server.dictionary.definitions import (
    FILE,
    FORM_OF,
    FORMS_ONLY,
    MODEL_WRITTEN,
    member_name,
)

PROJECT = Path(__file__).resolve().parent.parent
WRITTEN = PROJECT / "scripts" / "definitions"
NO_SENSE = "-"  # In a written line, this only takes away WordNet's sense.
RARE = "~"  # A written sense that starts with this counts as one that is never seen.
PARTS = (
    *wordnet.PARTS,
    *("pronoun", "determiner", "preposition", "conjunction", "interjection"),
)

# A sense whose definition matches this is not for children. It errs on the side of leaving out.
UNSUITABLE = re.compile(
    r"""\b(
        (hetero|homo|bi|trans)?sex(es|y|ual\w*)? | intercourse | copulat\w* | coit\w* | genital\w*
        | penis | penile | phall\w* | vagin\w* | vulva | clitor\w* | testicles? | scrotum | semen
        | erotic\w* | orgasm\w* | masturbat\w* | porn\w* | aphrodisiac | lust | lustful\w* | lewd\w*
        | lascivious\w* | lecher\w* | promiscu\w* | seduc\w* | fornicat\w* | adulter(y|ous|er|ess)
        | incest\w* | sodom\w* | rap(e|ed|es|ing|ist) | prostitut\w* | whore\w* | harlot\w*
        | slut\w* | brothels? | pimps? | unchaste | striptease\w* | condoms? | lovemaking
        | fellatio | carnal | sensual\w* | libidin\w* | amorous\w* | fondle | virginity | hymen
        | concubines? | sad(ism|omasochis\w*) | masochism | erectile\ dysfunction | smutty | nudity
        | voluptuous | curvaceous | large\ bosom | full-bosomed | mating\ by | same\ bed
        | love\ affair | effeminate | mental\ retardation | now\ considered\ offensive
        | pejorative\ terms?
        | (obscene|vulgar|offensive|derogatory|disparaging)\ (\w+\ )?(term|name|word|slang)s?
        | slur\) | street\ names? | negro\w*
    )(?!\w)""",
    re.VERBOSE | re.IGNORECASE,
)
# A long definition loses its later clauses, since the results show two lines of it.
PREFERRED_LENGTH = 80
# A word's own sense leads unless its base word is this much commoner. So ROSE is first a flower,
# but ARE is a form of BE before it is a unit of area.
OWN_SENSE_WEIGHT = 20


@dataclass(frozen=True)
class Entry:
    part: str
    text: str  # A definition, or FORM_OF and a base word.
    uses: int  # The entries of a word are listed from the most used to the least.
    is_written: bool = False
    is_forms_only: bool = False

    @property
    def is_form(self) -> bool:
        return self.text.startswith(FORM_OF)

    def line(self, word: str) -> str:
        fields = [word, self.part, self.text]
        if self.is_written:
            fields.append(MODEL_WRITTEN)
        if self.is_forms_only:
            fields.append(FORMS_ONLY)
        return "\t".join(fields) + "\n"


def shortened(text: str) -> str:
    kept, *clauses = text.split("; ")
    for clause in clauses:
        is_inside_brackets = kept.count("(") > kept.count(")")
        if len(kept) + len(clause) > PREFERRED_LENGTH and not is_inside_brackets:
            break
        kept += f"; {clause}"
    return kept


def read_wordnet_senses(uses: Counter[tuple[str, str]]) -> dict[str, list[Entry]]:
    """Return each word's commonest suitable sense for each part of speech."""
    # What WordNet has left for these words is a euphemism, or treats a slur as a neutral name.
    left_out = read_edits("crude") | read_edits("slurs")
    entries = defaultdict(list)
    for part in wordnet.PARTS:
        for word, glosses in wordnet.read_glosses(part).items():
            suitable = [
                gloss
                for gloss in glosses
                if gloss.text and not gloss.is_offensive and not UNSUITABLE.search(gloss.text)
            ]
            if suitable and word not in left_out:
                # If the commonest sense was left out, the count of uses was mostly for that one.
                count = uses[word, part] if suitable[0] is glosses[0] else 0
                entries[word].append(Entry(part, shortened(suitable[0].text), count))
    return entries


def read_written_lines() -> dict[str, list[tuple[str, str]]]:
    """Return the part of speech and the text of each written line, by word."""
    lines = defaultdict(list)
    for path in sorted(WRITTEN.glob("*.tsv")):
        for number, line in enumerate(path.read_text(encoding="ascii").splitlines(), start=1):
            if line.startswith("#"):
                continue
            fields = line.split("\t")
            if len(fields) != 3 or fields[1] not in PARTS:
                sys.exit(f"{path.name}, line {number}: write WORD, PART and TEXT, with tabs")
            word, part, text = fields
            lines[word].append((part, text))
    return lines


def with_written(from_wordnet: list[Entry], lines: list[tuple[str, str]]) -> list[Entry]:
    """Return a word's entries. Written ones come first, and replace those of the same part."""
    most_uses = max((entry.uses for entry in from_wordnet), default=0)
    entries = []
    for index, (part, text) in enumerate(lines):
        if text.startswith(RARE):
            entries.append(Entry(part, text.removeprefix(RARE), uses=0, is_written=True))
        elif text != NO_SENSE:
            is_definition = not text.startswith(FORM_OF)
            entries.append(Entry(part, text, most_uses + len(lines) - index, is_definition))
    written_parts = {part for part, _ in lines}
    return entries + [entry for entry in from_wordnet if entry.part not in written_parts]


def with_rare_senses_hidden(entries: list[Entry]) -> list[Entry]:
    """Return a word's entries. Beside a sense in use, one never seen is kept only for its forms."""
    if not any(entry.uses and not entry.is_form for entry in entries):
        return entries
    return [entry if entry.uses else replace(entry, is_forms_only=True) for entry in entries]


def inflected_forms(
    words: set[str], common: set[str], senses: dict[str, list[Entry]]
) -> dict[str, list[Entry]]:
    """Return the entries that lead from each inflected form among `words` to its base word."""
    forms = defaultdict(list)
    for part in wordnet.PARTS:
        base_uses: dict[str, int] = {}
        for word in words & senses.keys():
            for entry in senses[word]:
                if entry.part == part and not entry.is_form:
                    base_uses.setdefault(word, entry.uses)
        finder = BaseFinder(part, words, base_uses)
        common_finder = BaseFinder(part, words, common & base_uses.keys())
        for word in words:
            # A common word is likelier a form of another: LENSES is from LENS, not from LENSE.
            common_bases = common_finder.bases_of(word) if word in common else []
            for base in common_bases or finder.bases_of(word):
                forms[word].append(Entry(part, FORM_OF + base, base_uses[base]))
    return forms


def likely_forms(forms: list[Entry], common: set[str], *, is_known: bool) -> list[Entry]:
    """Return those of a word's forms that are worth showing.

    An obscure base gives way to a common word, so LURES is not from LUR, nor TRIGGER from TRIG. A
    sense that is never seen gives way to one in use, so DRIES is only a verb. `is_known` means
    that the word is common and has a sense of its own.
    """
    of_common_words = [form for form in forms if form.text.removeprefix(FORM_OF) in common]
    if of_common_words or is_known:
        forms = of_common_words
    return [form for form in forms if form.uses] or forms


def prominence(entry: Entry) -> int:
    return entry.uses if entry.is_form else entry.uses * OWN_SENSE_WEIGHT


def build_entries() -> dict[str, list[Entry]]:
    """Return the entries of every word that has any, in the order in which they are shown."""
    words = set((PROJECT / "dictionary.txt").read_text(encoding="ascii").split())
    common = set((PROJECT / "common-words.txt").read_text(encoding="ascii").split())
    senses = read_wordnet_senses(wordnet.read_uses())
    written = read_written_lines()
    for word, lines in written.items():
        senses[word] = with_written(senses[word], lines)
    forms = inflected_forms(words, common, senses)

    entries = {}
    for word in sorted(senses.keys() | forms.keys()):
        own = with_rare_senses_hidden(senses[word])
        if word in written:
            # The rules for endings are not applied, so a written line can correct a false stem.
            entries[word] = sorted(own, key=lambda entry: -entry.uses)
        else:
            as_form = likely_forms(forms[word], common, is_known=word in common and bool(own))
            entries[word] = sorted(own + as_form, key=prominence, reverse=True)
    return entries


def build_members() -> dict[str, str]:
    lines = defaultdict(list)
    for word, entries in build_entries().items():
        lines[member_name(word)] += [entry.line(word) for entry in entries]
    members = {name: "".join(member_lines) for name, member_lines in lines.items()}
    return {"NOTICE": wordnet.notice(), **members}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    if not wordnet.FOLDER.is_dir():
        sys.exit("WordNet is missing; run: apt-get install wordnet-base")

    members = build_members()
    with ZipFile(FILE, "r" if check else "w") as archive:
        if not check:
            for name, text in members.items():
                archive.writestr(ZipInfo(name), text, ZIP_DEFLATED, compresslevel=9)
        elif {name: archive.read(name).decode() for name in archive.namelist()} != members:
            sys.exit(f"{FILE.name} differs from a fresh build; run: make dictionary")
    print(f"{FILE.name} has {FILE.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
