"""In a lesson, no pupil takes charge because the teacher is away for a moment."""

import pytest

from netboggle.client import phrases
from netboggle.client.line_mode.narrator import Narrator

from support.views import new_view, view_of


@pytest.fixture
async def teacher(table):
    lee = table.join("lee", key="l")
    await lee.asks_slowly("lesson", data=b"friend")
    await table.wait()
    return lee


async def host_seen_by(player):
    await player.table.wait(1)
    return player.last("roster")["host"]


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_teacher_who_leaves_is_the_host_again_on_returning(table, teacher, restarts):
    pupil = table.join("bo")
    teacher.does("leave")
    if restarts:
        await table.restart()
        pupil = pupil.comes_back()
    assert await host_seen_by(pupil) == "bo"
    table.join("lee", key="l")
    assert await host_seen_by(pupil) == "lee"


async def test_pupils_who_come_and_go_do_not_make_the_room_forget_the_teacher(table, teacher):
    pupil = table.join("bo")
    await teacher.sets(teams="2")  # A team is something to keep for those who leave.
    teacher.does("leave")
    for number in range(60):
        table.join(f"pupil {number}", key=str(number)).does("leave")
    table.join("lee", key="l")
    assert await host_seen_by(pupil) == "lee"


async def test_the_role_is_kept_for_five_minutes(table, teacher):
    pupil = table.join("bo")
    teacher.does("leave")
    await table.wait(301)
    assert (await pupil.sets(time="60")).all("configured")
    table.join("lee", key="l")
    assert await host_seen_by(pupil) == "bo"


async def test_a_teacher_who_was_alone_can_return_under_another_name(table, teacher):
    table.join("scoreboard", watch=True)
    teacher.does("leave")
    assert (await table.join("Ms Lee", key="m").sets(time="60")).all("configured")


async def test_without_a_lesson_a_host_who_leaves_gives_the_role_up(table):
    ana, bo = table.join("ana", key="a"), table.join("bo")
    ana.does("leave")
    table.join("ana", key="a")
    assert await host_seen_by(bo) == "bo"


@pytest.mark.parametrize("going", ["leave", "drop"])
async def test_a_stand_in_can_only_start_and_pause(table, teacher, going):
    pupil, _ = table.join("bo"), table.join("cy")
    teacher.asks("remove", player=table.join("di").seat.name, ban=True)
    await teacher.sets(chat="off")
    teacher.does(going)
    for kind, fields in {
        "configure": {"settings": {"game": "blocks"}},
        "export": {},
        "unban": {"player": "di"},
        "remove": {"player": "cy"},
        "lesson": {"data": None},
    }.items():
        pupil.inbox.clear()
        assert "lee's lesson" in pupil.asks(kind, **fields).last("error")["message"]
    assert "chat off" in pupil.asks("chat", text="hello").last("error")["message"]

    assert pupil.asks("start").all("round")
    assert pupil.asks("pause", paused=True).all("paused")


async def test_no_pupil_starts_a_round_while_the_teacher_is_not_ready(table, teacher):
    pupil = table.join("bo").does("ready")
    await table.wait(60)
    assert "only the host" in pupil.asks("start").last("error")["message"]
    assert not pupil.all("round")


async def test_the_teacher_is_still_in_charge_during_another_game(table, teacher):
    pupil = table.join("bo")
    await teacher.sets(game="blocks")
    teacher.does("leave")
    table.join("lee", key="l")
    assert await host_seen_by(pupil) == "lee"


async def test_a_round_waits_for_a_teacher_who_only_watches(table, teacher):
    teacher.moves(watch=True)
    pupil = table.join("bo").does("ready")
    await table.wait(1)
    assert not pupil.all("round")
    assert phrases.waiting_line(view_of(pupil)) == "Ready. Waiting for lee to start."
    assert "when you start it" in phrases.waiting_line(view_of(teacher))
    teacher.asks("start")
    assert pupil.all("round")


async def test_a_watching_teachers_slip_starts_no_round(table, teacher):
    teacher.moves(watch=True)
    pupil = table.join("bo").does("ready")
    teacher.does("leave")
    await table.wait(1)
    assert table.join("lee", key="l").last("welcome")["watching"]
    await table.wait(1)
    assert not pupil.all("round")


async def test_a_lesson_is_kept_while_the_whole_class_is_away(table, teacher):
    pupil = table.join("bo")
    teacher.does("leave"), pupil.does("drop")
    back = table.join("lee", key="l")
    await table.wait()
    assert back.form()["lesson"] == "1 word"


async def test_line_mode_tells_the_teacher_once_that_the_class_is_waiting(table, teacher):
    pupil = table.join("bo")
    await table.wait(1)
    pupil.does("ready")
    await table.wait(1)
    table.join("scoreboard", watch=True)
    await table.wait(1)
    view = new_view("lee")
    narrator, said = Narrator(view), []
    for roster in teacher.all("roster"):
        view.apply(roster, 0)
        said += narrator.tell(roster, 0)
    assert said.count("Everyone else is ready. Type /start to begin.") == 1
