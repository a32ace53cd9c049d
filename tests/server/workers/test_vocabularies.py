"""Loading a language beside the server's own, and the bounds on its workers."""

import asyncio
import os
from contextlib import AsyncExitStack, aclosing
from dataclasses import replace

import pytest

from netboggle.protocol.boggle.board import Board
from netboggle.server.boggle.deal import solve_board
from netboggle.server.boggle.rules import STANDARD
from netboggle.server.dictionary import available
from netboggle.server.dictionary.built import has_sources, sources
from netboggle.server.dictionary.simple import SimpleDictionary
from netboggle.server.dictionary.usual_words import UsualWords
from netboggle.server.errors import InputError
from netboggle.server.language import WordSources, english, shipped_codes, shipped_language
from netboggle.server.limits import Limits
from netboggle.server.workers.process import DictionaryWorker
from netboggle.server.workers.slots import WorkerSlots
from netboggle.server.workers.vocabularies import Vocabularies

from support import PATIENCE
from support.made_up_languages import WELSH
from support.table import ListedLanguages, word_list_of

CAT = (solve_board, Board(["cat"]), STANDARD)


@pytest.fixture
def welsh(tmp_path):
    (tmp_path / "welsh").write_text("lle\nchŵe\nheno\n", encoding="utf-8")
    listed = WordSources(system_lists=(tmp_path / "welsh",))
    return replace(WELSH, sources=listed, sensitive_words=frozenset({"heno"}))


@pytest.fixture
async def vocabularies(welsh):
    languages = ListedLanguages([english(), welsh])
    limits = Limits(answers=100)
    made = Vocabularies(
        word_list_of(["cat"]), languages, SimpleDictionary, limits, blocks_sensitive=True
    )
    async with aclosing(made):
        yield made


async def test_a_build_holds_up_no_other_language_and_limits_cover_both(vocabularies, welsh):
    other = vocabularies.of(welsh.alphabet)
    async with vocabularies._loader._build_lock:
        loading = asyncio.create_task(other.workers())
        assert list((await vocabularies.own.pool.run(None, *CAT)).words) == ["cat"]
        assert not loading.done()
        assert not other.is_loaded
        assert not UsualWords(welsh).is_built()
    workers = await loading
    assert other.is_loaded
    assert UsualWords(welsh).is_built()
    assert [await other.has_word(word) for word in ("chŵe", "heno", "ŵŵ")] == [True, False, False]
    assert await other.digest() == word_list_of(["chŵe", "lle"]).digest

    vocabularies.own.pool.count_against("eve", board := Board(["cat"]), 100)
    with pytest.raises(InputError, match="too many huge boards"):
        await workers.run("eve", *CAT)
    del board


async def test_a_list_is_built_only_once_where_it_cannot_be_cached(
    vocabularies, welsh, tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "welsh" / "not-a-folder"))
    workers = await vocabularies.of(welsh.alphabet).workers()
    (tmp_path / "welsh").unlink()
    board = Board([["ll", "e"]], welsh.alphabet)
    assert list((await workers.run("eve", solve_board, board, STANDARD)).words) == ["lle"]


async def test_a_failure_is_one_line_and_is_tried_again(vocabularies, welsh, tmp_path, caplog):
    (tmp_path / "welsh").write_text("123\n")
    other = vocabularies.of(welsh.alphabet)
    with pytest.raises(InputError, match=r"^Welsh could not be loaded; the server's log says why$"):
        await other.workers()
    assert "have no word that its letters spell" in caplog.text
    (tmp_path / "welsh").write_text("lle\n")
    assert await other.has_word("lle")


async def test_a_worker_waits_for_a_slot_and_is_let_go_when_idle():
    async def use(worker):
        async with slots.running(worker):
            assert list((await worker.run(*CAT)).words) == ["cat"]
            return worker._process

    slots = WorkerSlots(1, idle_seconds=0.05)
    async with AsyncExitStack() as stack, asyncio.timeout(PATIENCE):
        first, second = workers = [
            DictionaryWorker(SimpleDictionary, word_list_of(["cat"])) for _ in range(2)
        ]
        for worker in workers:
            stack.push_async_callback(worker.aclose)
        async with slots.running(first):
            waiting = asyncio.create_task(use(second))
            first_process = await use(first)
            assert second._process is None
        second_process = await waiting
        assert first_process.returncode is not None
        await second_process.wait()
        assert await use(second) is not second_process


@pytest.mark.parametrize("has_extra", [True, False])
@pytest.mark.parametrize("system_list", ["/usr/share/dict/ngerman", "none"])
def test_the_quick_list_of_languages_agrees_with_the_full_check(
    monkeypatch, has_extra, system_list
):
    monkeypatch.setattr(available, "find_spec", lambda name: has_extra)
    monkeypatch.setattr(sources.metadata, "version", str if has_extra else _not_installed)
    monkeypatch.setattr(os.path, "isfile", lambda path: str(path).replace("\\", "/") == system_list)
    monkeypatch.setattr(os, "access", lambda path, mode: True)
    expected = [
        code for code in shipped_codes() if code == "en" or has_sources(shipped_language(code))
    ]
    assert sorted(available.AvailableLanguages().codes) == expected


def _not_installed(name):
    raise sources.metadata.PackageNotFoundError(name)


def test_a_real_server_keeps_its_word_flags_to_its_own_language(start_server, connect, tmp_path):
    (tmp_path / "es.txt").write_text("año\ncat\n", encoding="utf-8")
    flags = ("--language", "es", "--words", "es.txt", "-b", "AÑO/CAT/DOG")
    server = start_server(defaults=flags)
    old, ana = connect(server), connect(server)
    old.send("hello", version=1, name="old")
    assert old.expect("error")["code"] == "unsupported_game"

    ana.play(alphabets=True)
    assert [ana.guess(word)["valid"] for word in ("año", "dog")] == [True, False]
    ana.send("configure", settings={"language": "en", "board": "DOG/XXX/XXX"})
    assert ana.expect("chat")["text"].endswith("language: English, for the next round")
    ana.expect("configured")
    ana.send("done")
    ana.expect("results")
    ana.send("ready")
    assert "language" not in ana.expect("round")
    assert ana.guess("dog")["valid"]
