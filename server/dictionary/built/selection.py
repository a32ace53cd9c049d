"""Decides which of the sources' entries are words, and which of those are common.

The sources hold names, abbreviations and foreign words too. No entry is marked as one, so the rules
go by its case, by its *family* (the forms that share its lemma), and by how often it is written.
Frequencies are in occurrences for each million words.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ....protocol.alphabet import Alphabet
from ...language import Language
from ...word_patterns import WordPatterns
from ..labels import LanguageLabels

COMMON_WORDS = 43_000  # English has about as many.
LONGEST_UNSEEN = 9  # Boards seldom hold a longer word, and such forms are most of a large list.
_SHORTEST = 3  # Nearly every pair of letters is some abbreviation, so a language lists its own.
_LONGEST = 25
_SHORT = 4  # Words of up to this length fill the boards, and most junk is as short.
_SHORTEST_BY_SHAPE = 6  # A shorter spelling may have a shape by chance, as Anita has -ita.
_EVERYDAY = 30.0  # A word as frequent as this needs no other support.
_KNOWN = 0.3  # A spelling as frequent as this is seldom a slip of the keyboard.
_FAMILY_RATIO = 30  # A form that outdoes the rest of its family by more is something else too.
_INFLATION = {3: 10, 4: 3}  # Slips, initials and names swell the frequencies of short words.
_NAME_RATIO = 3  # A name is at most this much more frequent in one language than in English.
_ENGLISH_RATIO = 5  # What is this much more frequent in English is mostly quoted from it.
_FAMILIES_PER_REPORT = 10_000
_MIN_COMPOUNDS = 3
_SHORTEST_COMPOUND_START = 4


class Evidence(NamedTuple):
    """What the sources say. Any part may be empty."""

    lemmas: dict[str, str]  # By form.
    listed: list[str]  # The entries of the system's lists.
    frequencies: dict[str, float]  # By casefolded spelling.
    in_english: dict[str, float]  # The same for English text.


class BuiltWords(NamedTuple):
    """Each list has a word on each line: folded, sorted, each once."""

    ordinary: str  # All the words that are not crude.
    common: str  # It is empty if no frequencies are known.
    crude: str


def select(language: Language, evidence: Evidence, progress: Callable[[int], None]) -> BuiltWords:
    sources = language.sources
    judge = _Judge(language, evidence)
    scores: dict[str, float] = {}
    for word, score in judge.words(progress):
        scores[word] = max(score, scores.get(word, 0))

    omitted = WordPatterns(sources.omitted)
    scores = {word: score for word, score in scores.items() if word not in omitted}
    scores.update(dict.fromkeys(filter(language.alphabet.can_spell, sources.added), _EVERYDAY))

    labels = LanguageLabels(language)
    sensitive = set(filter(labels.is_sensitive, scores))
    crude = set(filter(labels.is_crude, sensitive))
    not_common = WordPatterns(sources.not_common)
    seen = [w for w in scores if scores[w] and w not in sensitive and w not in not_common]
    seen.sort(key=lambda word: (-scores[word], word))
    return BuiltWords(
        ordinary="\n".join(sorted(word for word in scores if word not in crude)),
        common="\n".join(sorted(seen[:COMMON_WORDS])) if evidence.frequencies else "",
        crude="\n".join(sorted(word for word in crude if not labels.is_slur(word))),
    )


class _Folds(dict[int, str]):
    """A table for `str.translate`, which folds a million words far sooner than `Alphabet.fold`."""

    def __init__(self, alphabet: Alphabet) -> None:
        self._alphabet = alphabet

    def __missing__(self, character: int) -> str:
        self[character] = self._alphabet.fold(chr(character))
        return self[character]


class _Judge:
    def __init__(self, language: Language, evidence: Evidence) -> None:
        self._language = language
        self._evidence = evidence
        self._vowels = frozenset(language.sources.vowels)
        self._folds = _Folds(language.alphabet)
        self._families: dict[str, list[str]] = defaultdict(list)
        for form, lemma in evidence.lemmas.items():
            self._families[lemma].append(form)
        self._compound_ends = self._count_compound_ends()

    def words(self, progress: Callable[[int], None]) -> Iterator[tuple[str, float]]:
        """Yield each word, folded, with its frequency as that word. A word may come again."""
        omitted = WordPatterns(self._language.sources.omitted_families)
        for done, (lemma, forms) in enumerate(self._families.items(), 1):
            if done % _FAMILIES_PER_REPORT == 0:
                progress(100 * done // len(self._families))
            is_omitted = lemma.translate(self._folds) in omitted
            if not is_omitted and self._is_ordinary_lemma(lemma, forms):
                yield from self._words_of_family(lemma, forms)
        yield from self._listed_words()
        yield from self._words_by_shape()

    def _words_of_family(self, lemma: str, forms: list[str]) -> Iterator[tuple[str, float]]:
        # A name or an abbreviation can be filed under a word, but it keeps its capitals.
        has_case = str.islower if lemma.islower() else str.istitle
        frequencies = {form: self._frequency(form) for form in forms if has_case(form)}
        total = sum(frequencies.values())
        forms_seen = sum(map(bool, frequencies.values()))
        if self._evidence.frequencies and not forms_seen:
            return
        for form, frequency in frequencies.items():
            # The one form that was seen may be a name, which vouches for nothing.
            is_doubtful = forms_seen == 1 and not frequency and len(form) <= _SHORT
            if not is_doubtful and (word := self._playable(form, frequency)):
                yield word, self._score(form, frequency, total - frequency, len(forms))

    def _listed_words(self) -> Iterator[tuple[str, float]]:
        lemmas = self._evidence.lemmas
        for entry in self._evidence.listed:
            was_judged = entry in lemmas and lemmas[entry].islower() == entry.islower()
            if was_judged or not self._has_case_of_a_word(entry):
                continue
            if lemmas and not self._is_ordinary_lemma(entry, [entry]):
                continue
            frequency = self._frequency(entry)
            if word := self._playable(entry, frequency):
                yield word, self._score(entry, frequency, 0, 1)

    def _score(self, form: str, frequency: float, rest_of_family: float, forms: int) -> float:
        """Return a form's frequency, less what it is likely to owe to being something else too."""
        if not frequency or frequency >= _EVERYDAY:
            return frequency
        if self._is_mostly_english(form):
            return 0
        if forms > 2 and self._may_be_a_name(form):
            frequency = min(frequency, _FAMILY_RATIO * rest_of_family)
        if rest_of_family < frequency / _FAMILY_RATIO or self._may_be_a_name(form):
            frequency /= _INFLATION.get(len(form), 1)
        return frequency

    def _words_by_shape(self) -> Iterator[tuple[str, float]]:
        shapes = WordPatterns(self._language.sources.word_shapes)
        for spelling, frequency in self._evidence.frequencies.items():
            if frequency < _KNOWN or len(spelling) < _SHORTEST_BY_SHAPE:
                continue
            word = self._playable(spelling, frequency)
            if not word or word not in shapes or self._is_known_name(spelling):
                continue
            if not self._is_mostly_english(spelling):
                yield word, frequency

    def _playable(self, form: str, frequency: float) -> str:
        """Return the form folded, or "" if it is not worth its place in the list."""
        if len(form) > LONGEST_UNSEEN and self._evidence.frequencies and not frequency:
            return ""
        word = form.translate(self._folds)
        fits = _SHORTEST <= len(word) <= _LONGEST and self._language.alphabet.can_spell(word)
        has_vowel = not self._vowels or not self._vowels.isdisjoint(word)
        return word if fits and has_vowel else ""

    def _is_ordinary_lemma(self, lemma: str, forms: list[str]) -> bool:
        if not self._has_case_of_a_word(lemma):
            return False
        if not lemma.islower():
            return self._is_noun(lemma, forms)
        if len(forms) == 1 and len(lemma) <= _SHORT and self._evidence.frequencies:
            return self._frequency(lemma) >= _KNOWN and not self._is_mostly_english(lemma)
        return True

    def _has_case_of_a_word(self, form: str) -> bool:
        return form.islower() or (self._language.sources.capitalises_nouns and form.istitle())

    def _is_noun(self, lemma: str, forms: list[str]) -> bool:
        """Tell a noun from a name, which takes no ending but -s and ends no compound."""
        small = lemma.lower()
        if self._compound_ends[small] >= _MIN_COMPOUNDS:
            return True
        inflected = {form.lower() for form in forms} - {small, small + "s", small + "'"}
        if len(lemma) <= _SHORT:
            return any(self._frequency(form) for form in inflected)
        return bool(inflected) or self._compound_end(small) is not None

    def _count_compound_ends(self) -> Counter[str | None]:
        if not self._language.sources.capitalises_nouns:
            return Counter()
        return Counter(self._compound_end(lemma) for lemma in self._families if lemma.istitle())

    def _compound_end(self, word: str) -> str | None:
        """Return the noun that a compound ends in, in lower case."""
        lemmas = self._evidence.lemmas
        for at in range(_SHORTEST_COMPOUND_START, len(word) - _SHORTEST + 1):
            start, end = word[:at], word[at:]
            if end.capitalize() in self._families and (
                start.capitalize() in lemmas
                or start.lower() in lemmas
                or start.removesuffix("s").capitalize() in lemmas
            ):
                return end
        return None

    def _frequency(self, form: str) -> float:
        spelling = form.casefold()
        for character, letters in self._language.alphabet.folds.items():
            if character in spelling and spelling not in self._evidence.frequencies:
                spelling = spelling.replace(character, letters)
        return self._evidence.frequencies.get(spelling, 0)

    def _may_be_a_name(self, form: str) -> bool:
        """Return whether a form is a known name, or is found in English text about as often."""
        return self._is_known_name(form) or (
            self._evidence.in_english.get(form.lower(), 0) > self._frequency(form) / _NAME_RATIO
        )

    def _is_known_name(self, form: str) -> bool:
        capital_shows_name = not self._language.sources.capitalises_nouns
        return capital_shows_name and form.capitalize() in self._families

    def _is_mostly_english(self, form: str) -> bool:
        """Return whether quoted English could account for a form's frequency."""
        frequency = self._frequency(form)
        in_english = self._evidence.in_english.get(form.lower(), 0)
        return frequency < _EVERYDAY and in_english > _ENGLISH_RATIO * frequency
