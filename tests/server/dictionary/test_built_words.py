"""The word lists that are built for languages other than English, and their cache."""

import subprocess
import sys
import threading
from dataclasses import replace
from importlib import metadata

import pytest

from netboggle.server.dictionary import BACKENDS, labels
from netboggle.server.dictionary.built import cache, has_sources, selection, sources
from netboggle.server.dictionary.built.selection import BuiltWords, Evidence
from netboggle.server.dictionary.censor import Censor
from netboggle.server.dictionary.glossary import Glossary
from netboggle.server.dictionary.meaning import Meaning
from netboggle.server.dictionary.wordlist import SENSITIVE_WORDS, read_word_list
from netboggle.server.errors import InputError
from netboggle.server.language import WordSources, shipped_codes, shipped_language
from netboggle.server.word_patterns import WordPatterns, spelled_out

from support.processes import run

SPANISH = shipped_language("es")
OTHER_CODES = [code for code in shipped_codes() if code != "en"]


def plain(code="es", **sources):
    """Return a shipped language without its corrections."""
    return replace(shipped_language(code), sources=WordSources(vowels="aeiouäöü", **sources))


def select(language, families, frequencies, listed="", in_english=None):
    """Each family is its forms in one text, with the lemma first."""
    lemmas = {form: forms.split()[0] for forms in families for form in forms.split()}
    evidence = Evidence(lemmas, listed.split(), frequencies, in_english or {})
    return BuiltWords(*map(str.split, selection.select(language, evidence, lambda percent: None)))


def test_patterns():
    patterns = WordPatterns([*spelled_out("cat(,s)"), "dog*", "*fish", "*owl*"])
    words = ["cat", "cats", "catch", "dog", "dogs", "hotdog", "catfish", "fishy", "howls", "bird"]
    assert [w for w in words if w in patterns] == ["cat", "cats", "dog", "dogs", "catfish", "howls"]
    assert "cat" not in WordPatterns([])


def test_forms_count_but_not_names_abbreviations_or_foreign_words():
    families = ["año años", "canción canciones", "Madrid", "ONU onu", "mhz", "the", "a", "ex-rey"]
    seen = dict.fromkeys(["año", "canción", "madrid", "onu", "mhz", "the", "a", "ex-rey"], 10)
    words = select(plain(), families, seen, in_english={"the": 50_000})
    assert words.ordinary == ["año", "cancion", "canciones"]  # Nothing vouches for the short AÑOS.
    assert words.common == ["año", "cancion"]


def test_unseen_forms_count_unless_they_are_long_or_their_family_is_unseen():
    families = ["cantar canta cante cantaríamos cantábamos", "zurriar zurria"]
    words = select(plain(), families, {"cantar": 9, "canta": 9, "cantábamos": 1})
    assert words.ordinary == ["canta", "cantabamos", "cantar", "cante"]


def test_a_german_noun_is_told_from_a_name():
    families = ["Hund Hunde", "Wut", "Anna Annas", "Berlin Berlins", "toll", "Volk Volks", "Spiel"]
    families += ["Tollwut", "Volkswut", "Spielwut"]
    seen = {form.lower(): 10 for family in families for form in family.split()}
    words = select(plain("de", capitalises_nouns=True), families, seen).ordinary
    assert {"hund", "hunde", "wut", "tollwut"} <= set(words)
    assert not {"anna", "annas", "berlin", "berlins"} & set(words)


def test_a_rare_word_is_not_common_for_being_a_name_too(monkeypatch):
    monkeypatch.setattr(selection, "COMMON_WORDS", 2)
    seen = {"james": 20, "jamar": 0.01, "gato": 5, "gatos": 2}
    words = select(plain(), ["jamar jama james", "gato gatos"], seen, in_english={"james": 90})
    assert "james" in words.ordinary
    assert words.common == ["gato", "gatos"]


def test_the_languages_file_and_a_system_list_fill_gaps():
    language = plain(
        "it",
        added=frozenset({"re"}),
        word_shapes=frozenset({"*ita"}),
        omitted=frozenset({"pax"}),
        not_common=frozenset({"roma"}),
    )
    seen = {"qualità": 50, "quallità": 0.01, "milano": 50, "sempre": 50, "pax": 5, "roma": 50}
    words = select(language, ["pax", "roma"], seen, listed="sempre Milano dell'arte")
    assert words.ordinary == ["qualita", "re", "roma", "sempre"]
    assert words.common == ["qualita", "re", "sempre"]


def test_a_name_that_passes_for_a_word_is_omitted_with_all_of_its_forms():
    families = ["форд форда фордом", "артём артёма", "аак ааком", "форт форта", "фриц фрицы"]
    seen = {form: 5 for family in families for form in family.split()}
    words = select(shipped_language("ru"), families, seen)
    assert {form.replace("ё", "е") for form in seen} & set(words.ordinary) == {"форт", "форта"}
    assert words.crude == []  # Not even --allow-crude brings back a slur.


@pytest.fixture
def builds(monkeypatch):
    """Stand in for the libraries, and list the builds that read them."""
    builds = []
    forms = ["año", "años", "gato", "gatos", "mierda", "mierdas", "sudaca", "sexo"]
    forms += ["zaguán", "zaguanes"]
    seen = dict.fromkeys(forms[:-1], 40.0)

    def read_lemmas(code):
        builds.append(code)
        return {form: form.replace("zaguanes", "zaguán") for form in forms}

    monkeypatch.setattr(sources, "read_lemmas", read_lemmas)
    monkeypatch.setattr(sources, "read_frequencies", lambda code: seen if code == "es" else {})
    return builds


SMALL = plain(simplemma="es", wordfreq="es")
USUAL = ["año", "años", "gato", "gatos", "sexo", "zaguan", "zaguanes"]


def written(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def test_the_word_flags_work_as_for_english(builds, tmp_path):
    usual = read_word_list(language=SMALL)
    assert usual.words == USUAL
    lexicon = usual.lexicon(BACKENDS["simple"])
    assert lexicon.common_among(["año", "sexo", "zaguanes"]) == ["año"]

    crude = read_word_list(language=SMALL, allow_crude=True)
    assert crude.words == sorted([*USUAL, "mierda", "mierdas"])
    assert crude.common == usual.common
    strict = read_word_list(language=SMALL, allow_crude=True, blocked=[SENSITIVE_WORDS])
    assert strict.words == [word for word in USUAL if word != "sexo"]

    own, block = written(tmp_path / "own", "Ñandú\n"), written(tmp_path / "block", "AÑO\n")
    changed = read_word_list(language=SMALL, added=[own], blocked=[block])
    assert set(changed.words) ^ set(USUAL) == {"año", "ñandu"}
    assert set(changed.common.split()) ^ set(usual.common.split()) == {"año"}
    assert builds == ["es"]


def test_a_hosts_list_replaces_everything(builds, tmp_path):
    word_list = read_word_list(written(tmp_path / "own", "pan\nmierda\ndick\n"), language=SMALL)
    assert word_list.words == ["dick", "mierda", "pan"]
    assert word_list.lexicon(BACKENDS["simple"]).common_words == ["dick", "pan"]
    assert builds == []


def test_a_language_can_name_its_own_lists(tmp_path):
    file = written(tmp_path / "all", "año\nmierda\nzaguán\n")
    language = plain(file=file, common_file=written(tmp_path / "common", "año\nmierda\nsol\n"))
    word_list = read_word_list(language=language)
    assert (word_list.words, word_list.common) == (["año", "zaguan"], "año")
    assert "mierda" in read_word_list(language=language, allow_crude=True).words


def test_progress_is_reported_only_for_a_build(builds):
    steps = []
    read_word_list(language=SMALL, progress=steps.append)
    assert (steps[0], steps[-1]) == (0, 100)
    assert steps == sorted(set(steps))
    read_word_list(language=SMALL, progress=pytest.fail)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-9],
        lambda data: data[:40] + bytes([data[40] ^ 1]) + data[41:],
        lambda data: b"gato\n",
    ],
    ids=["empty", "cut", "flipped", "other"],
)
def test_a_damaged_cache_is_built_again(builds, tmp_path, damage):
    read_word_list(language=SMALL)
    [file] = tmp_path.rglob("es.gz")
    file.write_bytes(damage(file.read_bytes()))
    assert read_word_list(language=SMALL).words == read_word_list(language=SMALL).words == USUAL
    assert len(builds) == 2


def test_a_stale_cache_is_built_again(builds, tmp_path, monkeypatch):
    system_list = tmp_path / "spanish"
    language = plain(simplemma="es", wordfreq="es", system_lists=(system_list,))
    read_word_list(language=language)
    written(system_list, "perro\n")
    assert "perro" in read_word_list(language=language).words
    written(system_list, "caballo\n")
    assert "caballo" in read_word_list(language=language).words
    language = replace(language, crude_words=frozenset({"gato*"}))
    assert "gatos" not in read_word_list(language=language).words
    monkeypatch.setattr(metadata, "version", lambda name: "99")
    read_word_list(language=language)
    assert len(builds) == 5


def test_an_unwritable_cache_costs_only_time(builds, tmp_path):
    read_word_list(language=SMALL)
    [file] = tmp_path.rglob("es.gz")
    file.unlink()
    file.mkdir()
    assert read_word_list(language=SMALL).words == USUAL
    assert list(file.parent.iterdir()) == [file]
    file.rmdir()
    file.parent.rmdir()
    file.parent.touch()
    assert read_word_list(language=SMALL).words == USUAL


def test_two_builders_leave_a_whole_cache():
    versions = [BuiltWords(word * 20_000, word, "") for word in ("uno\n", "dos\n")]
    seen = []

    def build(words):
        for _ in range(20):
            cache.write("es", "key", words)
            seen.append(cache.read("es", "key"))

    threads = [threading.Thread(target=build, args=[words]) for words in versions]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    # Windows may refuse to open a file while it is being replaced, which counts as no cache.
    allowed = {*versions, None} if sys.platform == "win32" else set(versions)
    assert len(seen) == 40
    assert set(seen) <= allowed
    assert cache.read("es", "key") in versions


def test_without_the_extra(monkeypatch, tmp_path):
    def version(name):
        raise metadata.PackageNotFoundError(name)

    monkeypatch.setattr(metadata, "version", version)
    language = plain(simplemma="es", system_lists=(tmp_path / "spanish",))
    assert not has_sources(language)
    with pytest.raises(InputError, match=r"^Spanish needs .*pip install .*\[languages\]"):
        read_word_list(language=language)

    (tmp_path / "spanish").write_bytes("año\nMadrid\nmierda\nsol\n".encode("cp1252"))
    assert has_sources(language)
    word_list = read_word_list(language=language)
    assert word_list.lexicon(BACKENDS["simple"]).common_words == word_list.words == ["año", "sol"]
    assert "[languages]" in word_list.notes[0]


@pytest.mark.parametrize(
    ("code", "text", "masked"),
    [
        ("es", "¡Coño! un cono negro con MIERDAS", "¡****! un cono negro con *******"),
        ("es", "con\u0303o, shit", "****, ****"),
        ("fr", "con, trop tard", "***, trop tard"),
        ("de", "Scheiße, der Barsch ist dick", "*******, der Barsch ist dick"),
        ("it", "che cazzo, bimbo", "che *****, bimbo"),
        ("pt", "merda de massas", "***** de massas"),
        ("nl", "kut douche", "*** douche"),
        ("ru", "Блядь, рубля нет, хлеба нет", "*****, рубля нет, хлеба нет"),
    ],
)
def test_chat_is_masked_by_language(code, text, masked):
    alphabet = shipped_language(code).alphabet
    assert Censor(alphabet=alphabet, objects_to_rude_words=True).mask(text) == masked
    assert Censor(alphabet=alphabet).mask(text) == text


@pytest.mark.parametrize("code", OTHER_CODES)
def test_no_added_word_is_omitted_or_crude(code):
    language = shipped_language(code)
    omitted = WordPatterns(language.sources.omitted)
    is_crude = labels.LanguageLabels(language).is_crude
    assert [word for word in language.sources.added if word in omitted or is_crude(word)] == []


def test_english_definitions_are_not_shown_for_another_language():
    meanings = {"sol": Meaning("sun"), "cat": Meaning("a made-up word")}
    glossary = Glossary(meanings, alphabet=SPANISH.alphabet)
    assert glossary.senses("pan") == glossary.senses("cats") == []
    assert [sense["text"] for sense in glossary.senses("sol")] == ["sun"]


def test_italian_is_built_from_the_real_libraries_once():
    pytest.importorskip("simplemma")
    asked = ["città", "gatti", "parlavano", "milano", "cmq", "cazzo"]
    first = run("boggle", "define", "--language", "it", *asked)
    assert first.stderr == "Building the Italian word list for its first use...\n"
    refused = ["not in the word list" in line for line in first.stdout.splitlines()]
    assert refused == [False] * 3 + [True] * 3

    program = "import sys; from netboggle.cli.boggle import main; main(); print(*sys.modules)"
    line = [sys.executable, "-c", program, "define", "--language", "it", "gatti"]
    second = subprocess.run(line, capture_output=True, encoding="utf-8", check=True)
    assert second.stderr == ""
    assert not {"simplemma", "wordfreq"} & set(second.stdout.split())
