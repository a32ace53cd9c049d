"""How a room goes through a lesson."""

import json
from functools import partial

import pytest

from netboggle.server.boggle.lesson import packing
from netboggle.server.boggle.lesson.words import Lesson
from netboggle.server.boggle.settings import Settings
from netboggle.server.errors import InputError

from support import BOARD1
from support import table as table_module
from support.processes import assert_refused, run, run_without_kernel

# No two of these fit on one 3x3 board, and all of them fit on one 6x6.
LESSON = ["february", "midnight", "clockwork", "puzzles"]


@pytest.fixture(autouse=True)
def _little_effort(monkeypatch):
    monkeypatch.setattr(packing, "_MAX_EFFORT", 20_000)


@pytest.fixture
def with_server_lesson(monkeypatch):
    """Gives the table's next server a lesson on 3x3 boards, as its flags would."""

    def set_lesson(words=LESSON):
        def settings(**_):
            lesson = Lesson(dict.fromkeys(words, ""))
            return Settings(lesson=lesson).changed({"size": "3x3"})

        monkeypatch.setattr(table_module, "Settings", settings)

    return set_lesson


async def sends(player, text, **fields):
    await player.asks_slowly("lesson", data=text and text.encode(), **fields)
    await player.table.wait()
    return player


async def teacher(table, **settings):
    ana = await table.join("ana").sets(board="none", size="3x3", **settings)
    return await sends(ana, "\n".join(LESSON))


async def play(player):
    """Play a round. Return its place in the lesson, such as "1/4", and its lesson words."""
    await player.table.wait()
    player.does("ready")
    lesson = player.last("round").get("lesson")
    player.does("done")
    words = [row["word"] for row in player.last("results").get("lesson", [])]
    return lesson and f"{lesson['board']}/{lesson['boards']}", words


async def play_through(player, rounds):
    played = [await play(player) for _ in range(rounds)]
    return [place for place, _ in played], sorted(word for _, words in played for word in words)


async def test_each_word_is_dealt_and_then_all_come_again_on_fresh_boards(table):
    ana = await teacher(table)
    for _ in range(2):
        assert await play_through(ana, 4) == (["1/4", "2/4", "3/4", "4/4"], sorted(LESSON))
    assert len({str(each["board"]) for each in ana.all("round")}) > 4


async def test_no_board_is_skipped_for_a_change_a_refusal_or_a_failed_deal(table):
    ana = await teacher(table)
    _, first = await play(ana)
    await ana.sets(time=30)
    await ana.sets(hints="off", rounds=9)
    await ana.sets(size="1x1")
    assert "no word of the lesson fits" in ana.last("error")["message"]
    ana.does("ready")
    table.worker.failure = InputError("the solver has stopped")
    await table.wait()
    table.worker.failure = None
    second = [row["word"] for row in ana.does("done").last("results")["lesson"]]
    assert ana.does("ready").last("error")["code"] == "deal_failed"
    places, rest = await play_through(ana, 2)
    assert (places, sorted(first + second + rest)) == (["3/4", "4/4"], sorted(LESSON))


async def test_a_change_of_size_plans_again_only_the_words_that_are_left(table):
    ana = await teacher(table)
    _, first = await play(ana)
    await ana.sets(size="6x6")
    place, rest = await play(ana)
    assert (place, sorted({*first, *rest})) == ("2/2", sorted(LESSON))
    assert (await play(ana))[0] == "1/1"


async def test_words_that_a_larger_board_lets_in_come_before_the_lesson_starts_again(table):
    ana = await teacher(table, shortest=9)
    assert ana.form()["lesson"] == "1 word (3 left out)"
    assert await play(ana) == ("1/1", ["clockwork"])
    await ana.sets(shortest=3)
    assert (await play_through(ana, 3))[0] == ["2/4", "3/4", "4/4"]


async def test_a_hosts_lesson_and_its_place_survive_a_restart(table):
    ana = await teacher(table)
    _, first = await play(ana)
    await table.restart()
    ana = ana.comes_back()
    places, rest = await play_through(ana, 3)
    assert (places, sorted(first + rest)) == (["2/4", "3/4", "4/4"], sorted(LESSON))


async def test_each_room_has_its_own_place_in_the_servers_lesson(table, with_server_lesson):
    with_server_lesson()
    await table.open()
    ana, bo = table.join("ana"), table.join("bo", room="den")
    await play_through(ana, 2)
    assert (await play(bo))[0] == "1/4"
    await table.restart()
    ana, bo = ana.comes_back(), bo.comes_back()
    assert [(await play(ana))[0], (await play(bo))[0]] == ["3/4", "2/4"]

    with_server_lesson(["february", "midnight"])
    await table.restart()
    assert (await play(ana.comes_back()))[0] == "1/2"


async def test_an_ended_lesson_stays_ended(table, with_server_lesson):
    with_server_lesson()
    await table.open()
    ana = await sends(table.join("ana"), None)
    assert ana.all("configured")
    await table.restart()
    ana = ana.comes_back()
    assert await play(ana) == (None, [])
    assert (ana.form()["lesson"], ana.form()["hints"]) == ("none", "off")


async def test_a_given_board_is_part_of_the_lesson_only_if_it_holds_a_word(table):
    ana = await teacher(table)
    await ana.sets(board=BOARD1)
    assert await play(ana) == (None, [])
    await ana.sets(board="FEB/AUR/RYS")
    assert await play(ana) == ("1/4", ["february"])
    assert await play_through(ana, 3) == (["2/4", "3/4", "4/4"], sorted(LESSON[1:]))


async def test_solo_rounds_have_no_lesson(table, with_server_lesson):
    with_server_lesson(["friend", "february"])
    await table.open()
    ana = table.join("ana", key="ana")
    await ana.sets(board=BOARD1)
    ana.does("ready").finds("friend frost").does("done")
    await ana.plays("ghost")
    assert await play(ana) == (None, [])
    assert not ana.last("round")["hints"]
    assert (await play(ana))[0] == "1/2"


@pytest.mark.parametrize(("settings", "hints"), [({}, True), ({"hints": "off"}, False)])
async def test_hints_are_on_in_a_lesson_unless_turned_off(table, settings, hints):
    ana = await teacher(table, **settings)
    await table.restart()
    ana = ana.comes_back()
    await play(ana)
    assert ana.last("round")["hints"] is hints


async def test_only_the_sender_is_told_any_word(table):
    ana, bo = table.join("ana"), table.join("bo")
    await ana.sets(board="none", size="3x3")
    await sends(ana, "february\nstrawberry\nshit\nice cream\nmidnight", name="february.txt")
    notes = " ".join(chat["text"] for chat in ana.all("chat"))
    assert [word in notes for word in ("STRAWBERRY", "SHIT", "ice cream")] == [True] * 3
    assert "ana changed lesson: 2 words (1 left out)" in notes
    assert (await sends(bo, "owl")).last("error")["code"] == "not_host"

    # A pupil who becomes the host cannot learn the words from a refusal.
    ana.asks("leave").does("drop")
    await bo.sets(shortest=12)
    assert bo.last("error")["message"].endswith("(each is shorter than 12 letters)")
    await bo.sets(shortest=3)
    bo.does("ready")
    heard = json.dumps(bo.inbox, default=str).lower()
    assert [word for word in ("february", "strawberry", "midnight") if word in heard] == []


async def test_a_sender_is_told_how_to_choose_a_column_without_a_flag(table):
    ana = await sends(table.join("ana"), "cat,chat\ndog,chien")
    assert ana.last("error")["message"].endswith('put the heading "Word" above the right column')
    assert (await sends(ana, "Word,French\ncat,chat\ndog,chien")).form()["lesson"] == "2 words"


async def test_a_sent_meaning_is_masked_like_chat(table):
    ana = await table.join("ana").sets(board="none")
    await play(await sends(ana, "word,meaning\nmanure,shit for the fields"))
    assert ana.last("results")["lesson"][0]["meaning"] == "**** for the fields"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"lesson": '{"owl": ""}'}, "send the words with /lesson"),
        ({"hide": "frost"}, "only its own words"),
        ({"difficulty": "hard"}, "as easy as"),
        ({"wildcards": 10}, "cannot place 10 wildcards"),
    ],
)
async def test_settings_that_a_lesson_refuses(table, change, cause):
    ana = await teacher(table)
    assert cause in (await ana.sets(**change)).last("error")["message"]


async def test_other_games_have_no_lessons(table):
    ana = await table.join("ana").sets(game="blocks")
    assert (await sends(ana, "owl")).last("error")["message"] == "blocks has no lessons"


def test_a_server_deals_its_lesson_and_then_a_hosts(start_server, connect, words, tmp_path):
    path = tmp_path / "week.txt"
    path.write_text("February - the second month\nan - one\n")
    server = start_server("--lesson", path, defaults=("--words", words))
    wire = connect(server)
    _, dealt = wire.play()
    assert (dealt["lesson"]["count"], dealt["hints"]) == (1, True)
    assert wire.guess("february")["lesson"]
    wire.send("done")
    assert wire.expect("results")["lesson"][0]["meaning"] == "the second month"

    wire.send("lesson", name="next.txt", data="Zürich".encode("utf-16"))
    wire.expect("chat")
    wire.expect("configured")
    wire.send("ready")
    wire.expect("round")
    assert wire.guess("zurich")["lesson"]
    assert "shorter than 3 letters: AN" in server.stop()


def test_a_lesson_alone_without_the_kernel(words, tmp_path):
    path = tmp_path / "week.txt"
    path.write_text("february")
    flags = ("--lesson", path, "--words", words, "--hide", "frost", "--guest", "--json")
    result = run_without_kernel(*flags, stdin="february\n")
    messages = map(json.loads, result.stdout.splitlines())
    assert [each["lesson"] for each in messages if each["type"] == "verdict"] == [True]
    assert result.stderr.endswith("but no other condition\n")


def test_notes_and_refusals_at_the_start(words, tmp_path):
    path = tmp_path / "week.txt"
    path.write_text("february")
    boggle = partial(run, "boggle", "--words", words, "--guest", stdin="/quit")
    assert_refused(boggle("--lesson", path, "--size", "2x2"), "too long for a 2x2 board: FEBRUARY")
    assert "use --lesson in place of --words" in boggle().stderr


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_lesson_waits_while_the_room_plays_other_games(table, restarts):
    ana = await teacher(table, time="60")
    places, words = await play_through(ana, 1)
    ana.asks("handicap", player="ana", handicap="x2")
    for game in ("blocks", "scrabble"):
        await ana.sets(game=game)
        assert ana.form()["game"] == game
    if restarts:
        await table.restart()
        ana = ana.comes_back()
    await ana.sets(game="boggle")
    later_places, later_words = await play_through(ana, 3)
    assert places + later_places == ["1/4", "2/4", "3/4", "4/4"]
    assert sorted(words + later_words) == sorted(LESSON)
    assert (ana.last("round")["seconds"], ana.seat.handicap) == (60, "x2")
