"""Rooms in other languages: the setting, a round's words, the records, and restarts."""

import asyncio
from dataclasses import replace

import pytest

from netboggle.protocol.alphabet import Alphabet
from netboggle.protocol.boggle.board import Board
from netboggle.protocol.errors import ProtocolError
from netboggle.server.boggle.formats.round_code import write_code
from netboggle.server.boggle.rules import STANDARD
from netboggle.server.dictionary import labels
from netboggle.server.dictionary.available import AvailableLanguages
from netboggle.server.language import shipped_language
from netboggle.server.workers.vocabulary import HeldVocabulary

from support.made_up_languages import TURKISH, WELSH

SPANISH, GERMAN, FRENCH = map(shipped_language, ("es", "de", "fr"))
LANGUAGES = {
    SPANISH: ["año", "años", "mano", "maño", "maños", "mas", "mes", "pan", "soñe", "sueño"],
    GERMAN: ["mass", "schon", "schön"],
    FRENCH: ["ete", "tete"],
    TURKISH: ["ırk", "ilk", "ilke"],
    WELSH: ["chŵe", "lle", "llea"],
}
BOARD = "AÑOS/MNEU/PASL/CDIA"
SPANISH_CODE = write_code(Board(BOARD.split("/"), SPANISH.alphabet), STANDARD)


@pytest.fixture(autouse=True)
async def _with_languages(table):
    await table.open(languages=LANGUAGES)


async def in_spanish(table, name="ana", **settings):
    player = await table.join(name, key=name).sets(board=BOARD, language="es", **settings)
    assert player.all("configured"), player.inbox
    return player.does("ready")


def refusal(player):
    return player.last("error")["message"]


async def test_rooms_play_side_by_side_and_english_names_no_language(table):
    ana = await in_spanish(table)
    bo = table.join("bo", room="den").does("ready")
    assert ana.last("round")["language"] == SPANISH.alphabet.to_info()
    assert ana.last("room")["language"]["code"] == "es"
    assert ana.form()["language"] == "Spanish"
    assert ana.last("room")["summary"].startswith("Spanish, standard")
    ana.finds("año").does("done")
    bo.finds("friend").does("done")
    await table.wait()
    assert ana.last("results")["language"]["name"] == "Spanish"
    assert not any("language" in message for message in bo.inbox)


@pytest.mark.parametrize(
    ("language", "board", "typed", "word", "message"),
    [
        ("es", BOARD, "AÑO", "año", "1 point"),
        ("es", BOARD, "an\u0303o", "año", "1 point"),
        ("es", BOARD, " soñé ", "soñe", "1 point"),
        ("es", BOARD, "ano", "ano", "not in the dictionary"),
        ("es", BOARD, "ñoña", "ñoña", "ÑOÑA needs the Ñ twice"),
        ("es", BOARD, "añд", "añд", 'Spanish has no letter "д"'),
        ("Spanish", "A*O/XXX/XXX", "año", "año", "1 point"),
        ("de", "MAS/XXS/XXX", "Maß", "mass", "1 point"),
        ("de", "SCH/XNO/XXX", "schön", "schön", "there is no Ö on the board"),
        ("tr", "IRK/AAA/AAA", "IRK", "ırk", "1 point"),
        ("tr", "IRK/AAA/AAA", "irk", "irk", "there is no İ on the board"),
        ("cy", "Ll E A/A A A/A A A", "lea", "lea", "LEA would split the Ll tile"),
    ],
)
async def test_a_guess_is_judged_by_the_boards_alphabet(
    table, language, board, typed, word, message
):
    [ana] = await table.start_with("ana", board=board, language=language)
    verdict = ana.guess(typed)
    assert (verdict["word"], verdict["message"]) == (word, message)


async def test_results_are_in_the_languages_order_and_near_misses_use_its_letters(table):
    [ana] = await table.start_with("ana", language="es", board="MA*/XSO/XXX")
    ana.finds("mas mano").does("done")
    results = ana.last("results")
    assert results["words"] == ["año", "años", "mano", "maño", "maños", "mas"]
    assert "your MANO with Ñ for N" in [miss["how"] for miss in results["so_close"]]
    bo = await table.join("bo", room="den").sets(language="es", board=BOARD)
    bo.does("ready").finds("mas maño mano").does("done")
    assert bo.last("results")["found"] == ["mano", "maño", "mas"]


async def test_hints_and_bots_leave_out_the_languages_sensitive_words(table, monkeypatch):
    prudish = labels.LanguageLabels(replace(TURKISH, sensitive_words=frozenset({"ırk", "ilke"})))
    monkeypatch.setitem(labels._labels_by_code, "tr", prudish)
    ana = await table.join("ana").sets(language="tr", board="İLK/ARE/AIA", hints="on")
    await ana.asks_slowly("add_bot", level="expert")
    ana.does("ready")
    hints = [ana.asks("hint").last("hint")["message"] for _ in range(4)]
    assert hints[2:] == [
        "a word starts on the İ and has 3 letters: it ends with K",
        "there is no word left to hint at",
    ]
    assert ana.does("done").last("results")["standings"][0]["unique"] == ["ilk"]


async def test_a_hidden_word_and_a_lesson_are_read_in_the_rooms_language(table):
    [ana] = await table.start_with("ana", hide="Sueño", language="es")
    assert ana.guess("sueño")["hidden"]
    await ana.does("done").asks_slowly("lesson", data="piñón\nmierda\n".encode())
    await table.settle()
    assert ana.does("ready").guess("piñón")["lesson"]
    assert [row["word"] for row in ana.does("done").last("results")["lesson"]] == ["piñon"]
    assert refusal(await ana.sets(language="de")).startswith("the lesson is in Spanish; first")
    await ana.sets(language="de", lesson="none")
    assert (ana.form()["language"], ana.form()["hide"]) == ("German", "none")


async def test_an_accepted_word_counts_only_in_its_language_even_after_a_restart(table):
    ana = await in_spanish(table)
    assert not ana.guess("mané")["valid"]
    ana.does("done").asks("accept", word="MANÉ")
    assert ana.last("amended")["found"] == ["mane"]
    await table.restart(languages=LANGUAGES)
    ana = await ana.comes_back().sets(language="fr", board="MAN/XXE/XXX")
    assert not ana.does("ready").guess("mane")["valid"]
    await ana.does("done").sets(language="es", board=BOARD)
    assert ana.does("ready").guess("mane")["valid"]


async def test_no_english_meaning_is_given_in_another_language(table):
    ana = (await in_spanish(table)).does("done")
    assert ana.asks("define", word="PAN").last("definition")["senses"] == []
    assert ana.asks("define", word="Año").last("definition")["word"] == "año"
    assert refusal(ana.asks("define", word="ñu", any_word=True)) == "ÑU is not in the word list"


async def test_chat_is_masked_by_the_rooms_language(table):
    ana, bo, cy = await in_spanish(table), table.join("bo", room="b"), table.join("cy", room="c")
    await cy.sets(language="de")
    said = [each.asks("chat", text="coño shit dick").last("chat")["text"] for each in (ana, bo, cy)]
    assert said == ["**** **** ****", "coño **** ****", "coño **** dick"]


async def test_the_hosts_blocked_words_are_masked_in_every_language(table):
    own = table.services.vocabularies.own
    own.censor = replace(own.censor, words=frozenset({"drat"}))
    ana = await table.join("ana").sets(language="de")
    assert ana.asks("chat", text="drat dick").last("chat")["text"] == "**** dick"


async def test_a_word_is_quoted_in_the_languages_own_capitals(table):
    [ana] = await table.start_with("ana", language="tr", board="İLK/ARE/AIA")
    assert refusal(ana.does("done").asks("accept", word="iki")).startswith("İKİ is not one")
    assert refusal(await ana.sets(hide="iki")).startswith("cannot hide the word:")
    await ana.asks_slowly("lesson", data="ilk\niç\n".encode())
    assert any(chat["text"].endswith("letters: İÇ") for chat in ana.all("chat"))


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("ru", "language: Russian needs the extra 'languages', which this server lacks"),
        ("русский", "language: Russian needs the extra 'languages', which this server lacks"),
        ("../languages/es.toml", "language: '../languages/es.toml' is not one of English, "),
    ],
)
async def test_a_language_that_the_server_lacks_is_refused(table, text, why):
    assert refusal(await table.join("ana").sets(language=text)).startswith(why)


@pytest.mark.parametrize(("name", "spanish"), [("Welsh", "Spanish"), ("spanish", "es")])
def test_each_choice_in_the_form_names_its_own_language(name, spanish):
    alphabet = Alphabet.from_info({**WELSH.alphabet.to_info(), "name": name})
    languages = AvailableLanguages(replace(WELSH, alphabet=alphabet))
    languages.codes = ["cy", "en", "es"]
    labels = list(languages.labels.values())
    assert labels == [name, "English", spanish]
    assert [languages.named(label).code for label in labels] == languages.codes


async def test_a_host_plays_and_chats_on_while_a_language_loads(table, monkeypatch):
    def chat_must_wait():
        return table.requests.must_wait(ana.session, ana.session.last_change, {"type": "chat"})

    [ana] = await table.start_with("ana")
    monkeypatch.setattr(HeldVocabulary, "workers", lambda self: asyncio.Event().wait())
    ana.asks("configure", settings={"language": "es"})
    assert chat_must_wait()
    monkeypatch.setattr(HeldVocabulary, "is_loaded", False)
    assert not chat_must_wait()
    # A script's next line may depend on the change, once there is no clock to lose by.
    ana.does("done")
    assert chat_must_wait()


async def test_a_server_with_only_english_shows_no_such_setting(table):
    await table.open()
    ana = table.join("ana")
    await table.wait()
    assert "language" not in ana.form()
    assert "Spanish, which is not available here" in refusal(await ana.sets(code=SPANISH_CODE))


async def test_a_round_code_brings_its_language_for_one_round(table):
    ana = await table.join("ana").sets(code=SPANISH_CODE)
    await table.restart(languages=LANGUAGES)
    ana = ana.comes_back()
    await table.wait()
    assert ana.does("ready").finds("año").last("round")["code"] == SPANISH_CODE
    await table.wait()
    assert "language" not in ana.does("done", "ready").last("round")


async def test_records_and_solo_rounds_are_kept_apart_by_language(table):
    ana = (await in_spanish(table)).finds("sueño").does("done")
    stats = ana.stats()
    assert (stats["game"], stats["language"]["code"], stats["rounds"]) == ("boggle", "es", 1)
    assert stats["history"][0]["summary"] == "standard, 4x4, 3:00, Spanish"
    assert [best["score"] for best in stats["bests"]] == [2]
    assert len(ana.asks("leaderboard").last("leaderboard")["leaders"]) == 1

    for kind in ("practice", "ghost", "sprint", "daily"):
        await ana.asks_slowly("solo", kind=kind)
        await table.settle()
        assert (ana.last("round")["kind"], ana.last("round")["language"]["code"]) == (kind, "es")
        ana.does("done")
        table.commit()
    assert ana.asks("leaderboard").last("leaderboard")["streak"] == 1
    assert (await ana.asks_slowly("daily_result")).last("daily_result")["streak"] == 1

    ana.moves(room="den")
    stats, leaderboard = ana.stats(), ana.asks("leaderboard").last("leaderboard")
    assert (stats["rounds"], stats["bests"], stats["most_missed"]) == (0, [], [])
    assert (leaderboard["leaders"], leaderboard["daily"], leaderboard["streak"]) == ([], [], 0)
    assert "has not scored" in refusal(await ana.asks_slowly("solo", kind="ghost"))
    await ana.asks_slowly("solo", kind="daily")
    await table.settle()
    assert "not counted" not in ana.last("round")["title"]


async def test_a_room_loses_nothing_while_its_language_is_gone(table):
    ana = await table.join("ana", key="a").sets(language="cy", board="Ll E A/A A A/A A A")
    ana.does("ready").finds("lle")
    await ana.sets(board="Ch Ŵ E/A A A/A A A", time="60")
    await ana.asks_slowly("lesson", data="chŵe".encode())
    await table.settle()

    await table.restart()
    ana = ana.comes_back()
    await table.wait()
    assert ana.last("round")["found"] == ["lle"]
    assert (ana.form()["language"], ana.form()["lesson"]) == ("Welsh", "1 word")
    assert ana.does("done").stats()["rounds"] == 1
    assert (await ana.asks_slowly("review", number=1)).last("review")["found"] == ["lle"]
    why = "this server no longer has Welsh; the host can set another language"
    assert refusal(ana.does("ready")) == why

    await table.restart(languages=LANGUAGES)
    ana = ana.comes_back()
    await table.settle()
    assert ana.does("ready").last("round")["board"][0] == ["Ch", "Ŵ", "E"]

    await table.restart()
    ana = await ana.comes_back().does("done").sets(language="en")
    assert (ana.last("room")["summary"], ana.all("error")) == ("standard, 4x4, 1:00", [])


@pytest.mark.parametrize(
    ("before", "settings", "after", "language", "goes_on"),
    [
        (None, {"time": "60"}, SPANISH, "es", False),
        (SPANISH, {"time": "60"}, None, "en", False),
        (SPANISH, {"time": "60"}, FRENCH, "fr", False),
        (SPANISH, {"time": "60"}, SPANISH, "es", True),
        (SPANISH, {"language": "en"}, SPANISH, "en", True),
        (None, {"language": "fr"}, SPANISH, "fr", True),
        (None, {"hide": "friend"}, SPANISH, "en", True),
        (SPANISH, {"hide": "año"}, None, "es", True),
    ],
)
async def test_a_room_follows_the_servers_language_unless_it_chose_one_or_has_words_in_one(
    table, before, settings, after, language, goes_on
):
    await table.open(languages=LANGUAGES, own=before, board=None)
    await table.start_with("ana", **settings)
    await table.restart(languages=LANGUAGES, own=after, board=None)
    room = table.join("bo").room
    assert (room.game.alphabet.code, bool(room.current)) == (language, goes_on)


async def test_an_old_client_is_kept_only_from_letters_that_it_cannot_handle(table):
    ana, old = table.join("ana"), table.join("old", alphabets=False)
    await ana.sets(language="fr")
    assert ana.form()["language"] == "French"
    for change in ({"language": "es"}, {"code": SPANISH_CODE}):
        assert refusal(await ana.sets(**change)).startswith("old's client is too old for Spanish")
        assert ana.form()["language"] == "French"

    old.does("drop")
    await ana.sets(language="es")
    with pytest.raises(ProtocolError, match="in Spanish, whose letters your client cannot handle"):
        table.join("old", resume=old.seat.token, alphabets=False)
    await ana.does("ready").sets(language="en")
    with pytest.raises(ProtocolError, match="in Spanish"):
        table.join("late", alphabets=False, watch=True)
    ana.does("done")
    assert table.join("late", alphabets=False).last("welcome")


async def test_an_old_client_cannot_review_or_race_a_round_in_such_letters(table):
    (await in_spanish(table)).finds("año").does("done", "leave")
    table.commit()
    old = table.join("ana", key="ana", room="den", alphabets=False)
    assert "was in Spanish" in refusal(await old.asks_slowly("review", number=1))
    assert "cannot handle" in refusal(await old.asks_slowly("solo", kind="ghost", of=1))


async def test_scrabble_stays_in_english_and_says_so(table):
    await table.open(languages=LANGUAGES, own=SPANISH)
    ana = await table.join("ana").sets(game="scrabble")
    assert ana.last("chat")["text"] == "scrabble is played in English only"
    assert ana.last("room")["summary"].endswith(", in English")
    assert "language" not in ana.last("room")
    assert refusal(await ana.sets(language="es")) == "scrabble is played in English only"
    assert ana.room.game.resources.has_word("friend")
