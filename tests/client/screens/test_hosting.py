"""Tests pausing, the forms and the host's actions, with the real application and a real room."""

from pathlib import Path
from unittest.mock import Mock

import pytest

from netboggle.client import marks
from netboggle.client.errors import UsageError
from netboggle.client.files import PlayerFiles
from netboggle.client.screen_catalogue import SCREENS_BY_GAME
from netboggle.client.screens.command_line import read_command
from netboggle.client.screens.drawing.text import Size
from netboggle.client.screens.pause import PauseScreen
from netboggle.client.screens.room.screen import RoomScreen, RoomTab

from support.keyboard import keyboard_of
from support.terminal import CTRL_D, CTRL_S, CTRL_X, DOWN, END, ENTER, RIGHT, TAB, UP
from support.views import new_view, text_of

CTRL_P = "\x10"
CTRL_Z = "\x1a"
F2 = "\x1bOQ"
ALL_FEATURES = ["pause", "moderation", "teams", "export", "keep_playing"]


def request_for(view, line):
    command, argument = read_command(view, line)
    return command.make_request(view, argument)


def host_view(*names, **fields):
    players = [{"name": name, "status": "waiting", "progress": 0, "total": 0} for name in names]
    return new_view(host="me", features=ALL_FEATURES, players=players, **fields)


# Pausing.


async def test_a_pause_hides_the_board_and_keeps_a_half_typed_word(table):
    ana, _ = table.start("ana", "bo")
    async with keyboard_of(ana) as keyboard:
        assert "Ctrl-P pause" in await keyboard.press("fri")
        text = await keyboard.press(CTRL_P)
        assert "PAUSED" in text
        assert "│" not in text
        assert "fri" not in text
        assert "<ana> tea/coffee?" in await keyboard.press("tea/coffee?" + ENTER)
        assert "> / back in a" in await keyboard.press("back in a" + CTRL_P)
        assert "> fri" in await keyboard.press(" minute" + ENTER)
        assert "✓ FRIEND" in await keyboard.press("end" + ENTER)


async def test_a_word_that_a_pause_cuts_off_is_not_sent_as_chat(table):
    ana, bo = table.start("ana", "bo")
    async with keyboard_of(bo) as keyboard:
        assert "Ctrl-P" not in await keyboard.press("fri")
        ana.asks("pause", paused=True)
        text = await keyboard.press("end" + ENTER)
        assert "when the host, ana, ends the pause" in text
        assert "To chat, stop typing for a moment first." in text
        ana.asks("pause", paused=False)
        assert "> fri" in await keyboard.press("")
        assert keyboard.sent == []


async def test_a_pause_hides_the_rack(deal):
    ana, _ = await deal(ana="QZJXKVW", bo="")
    async with keyboard_of(ana) as keyboard:
        assert " Z " in await keyboard.press("")
        assert " Z " not in await keyboard.press(CTRL_P)
        assert "The round is paused." in await keyboard.press("/unseen" + ENTER)
        assert " Z " in await keyboard.press(CTRL_P)


def test_the_daily_board_offers_no_pause():
    view = host_view("me")
    dealt = {"board": ["AB"], "seconds_left": 9, "found": [], "kind": "daily"}
    view.apply({"type": "round", "id": 1, **dealt}, 0)
    assert "Ctrl-P" not in text_of(SCREENS_BY_GAME["boggle"].play(view, Mock(), view.round))
    with pytest.raises(UsageError, match="daily board cannot be paused"):
        request_for(view, "/pause")


@pytest.mark.parametrize("size", [Size(20, 5), Size(40, 12), Size(78, 24)])
def test_a_newcomer_sees_the_stopped_clock(size):
    view = new_view()
    view.apply({"type": "paused", "round": 1, "seconds_left": 65}, 0)
    assert "1:05 left" in text_of(PauseScreen(view, Mock()), size=size)


async def test_going_back_in(table):
    ana, _ = table.start("ana", "bo")
    async with keyboard_of(ana) as keyboard:
        assert "Ctrl-Z go back in" in await keyboard.press(CTRL_D)
        await keyboard.press(CTRL_Z)
        assert "✓ RID" in await keyboard.press("rid" + ENTER)


# Typed words and forms.


@pytest.mark.parametrize("command", ["players", "settings", "rooms", "stats", "leaders", "help"])
async def test_a_word_typed_on_a_tab_in_mid_round_is_a_guess(table, command):
    ana, _ = table.start("ana", "bo")
    async with keyboard_of(ana) as keyboard:
        assert "✓ RID" in await keyboard.press(f"/{command}{ENTER}rid{ENTER}")
        assert keyboard.sent == [{"type": "guess", "word": "rid"}]


async def test_words_work_no_row_of_any_tab(table):
    ana = table.join("ana")
    table.join("bo")
    ana.asks("rooms")
    async with keyboard_of(ana) as keyboard:
        await keyboard.press((TAB + f"sesame{ENTER}{DOWN}" * 3) * 7)
        assert {message["type"] for message in keyboard.sent} == {"chat"}
        assert len(keyboard.sent) == 3 * 5  # On Settings and Rooms, it might be a password.


async def test_a_word_closes_a_pull_down_menu(deal):
    ana, _ = await deal(ana="CATEEEE", bo="")
    async with keyboard_of(ana) as keyboard:
        await keyboard.press(f"{F2}{UP}8H CAT{ENTER}")
        assert [message["type"] for message in keyboard.sent] == ["play"]


async def test_a_choice_is_applied_only_by_enter(table):
    ana = table.join("ana")
    table.join("bo")
    async with keyboard_of(ana) as keyboard:
        assert "Enter applies it" in await keyboard.press(TAB + DOWN + RIGHT)
        assert "Enter applies it" not in await keyboard.press(DOWN + UP)
        await keyboard.press(TAB + END + RIGHT + RIGHT)
        assert keyboard.sent == []
        await keyboard.press(ENTER)
        assert [message["type"] for message in keyboard.sent] == ["handicap"]


@pytest.mark.parametrize(("word", "chat"), [("help", []), ("help me", ["help me"])])
async def test_help_alone_in_the_waiting_room(table, word, chat):
    async with keyboard_of(table.join("ana")) as keyboard:
        assert ("COMMANDS" in await keyboard.press(word + ENTER)) == (not chat)
        assert [message["text"] for message in keyboard.sent] == chat


@pytest.mark.parametrize("word", ["quit", " Exit "])
def test_quit_alone_in_the_waiting_room(word):
    assert RoomScreen(new_view(), Mock(), SCREENS_BY_GAME).press("enter", word) == "/quit\n"


async def test_a_sentence_on_the_results_is_chat(deal):
    ana, bo = await deal(ana="CATEEEE", bo="")
    async with keyboard_of(bo) as keyboard:
        ana.asks("resign")
        assert "you win!" in await keyboard.press("")
        assert "Chat: best of 2/3?" in await keyboard.press("best of 2/3?")
        await keyboard.press(TAB + ENTER)
        assert keyboard.sent == [{"type": "chat", "text": "best of 2/3?"}]


# The host's actions.


async def test_the_players_tab_asks_before_a_ban_and_can_lift_it(table):
    ana = table.join("ana")
    table.join("bo", key="bo")
    async with keyboard_of(ana) as keyboard:
        assert "Remove bo from the room?" in await keyboard.press(TAB * 2 + END + CTRL_X)
        await keyboard.press("no" + ENTER)
        assert "keep them out?" in await keyboard.press(ENTER + END + ENTER)
        assert [message["type"] for message in keyboard.sent] == ["chat"]
        assert "Banned" in await keyboard.press(ENTER)
        assert "Banned" not in await keyboard.press(END + ENTER)


async def test_the_players_tab_renames_mutes_and_hands_over(table):
    ana = table.join("ana")
    table.join("bo")
    async with keyboard_of(ana) as keyboard:
        await keyboard.press(TAB * 2 + END + ENTER + DOWN + ENTER + "Bo Peep" + ENTER)
        assert "muted" in await keyboard.press(ENTER + DOWN * 2 + ENTER)
        assert "Only the host, Bo Peep," in await keyboard.press(ENTER + DOWN * 3 + ENTER * 2)


async def test_the_players_tab_offers_a_watcher_either_mute_or_unmute(table):
    ana = table.join("ana")
    table.join("bo", watch=True)
    async with keyboard_of(ana) as keyboard:
        actions = await keyboard.press(TAB * 2 + END + ENTER)
        assert ("Mute" in actions, "Unmute" in actions) == (True, False)
        listed = await keyboard.press(DOWN + ENTER)
        assert [" ".join(row.split()) for row in listed.splitlines() if "> bo" in row] == [
            "> bo muted"
        ]
        actions = await keyboard.press(ENTER)
        assert ("Mute" in actions, "Unmute" in actions) == (False, True)
        await keyboard.press(DOWN + ENTER)
        assert [message["muted"] for message in keyboard.sent] == [True, False]
        assert keyboard.view.muted_watchers == []


@pytest.mark.parametrize("team_count", [2, 4, 8])
def test_thirty_pupils_in_teams_fit_80x24(team_count):
    view = host_view(*(f"pupil{number:02}" for number in range(30)), "me")
    view.teams = [{"team": team + 1, "progress": 0, "total": 0} for team in range(team_count)]
    for number, player in enumerate(view.players):
        player["team"] = number % team_count + 1
    screen = RoomScreen(view, Mock(), SCREENS_BY_GAME)
    home = text_of(screen)
    assert home.count("Team ") == team_count
    assert "> me" in home

    screen.tab = RoomTab.PLAYERS
    assert "more" in text_of(screen)
    for player in sorted(view.players, key=lambda player: (player["team"], player["name"])):
        assert f"> {player['name']} " in text_of(screen)
        screen.press("down", "")


@pytest.mark.parametrize(
    ("line", "request_sent"),
    [
        (
            "/rename mary ann Annie Lee",
            {"type": "rename", "player": "mary ann", "name": "Annie Lee"},
        ),
        ("/rename Mary Mo", {"type": "rename", "player": "Mary", "name": "Mo"}),
        ('/rename "Mary" "Ann Lee"', {"type": "rename", "player": "Mary", "name": "Ann Lee"}),
        ("/team Class 4 2", {"type": "team", "player": "Class 4", "team": 2}),
        ("/mute 'Mary Ann'", {"type": "mute", "player": "Mary Ann", "muted": True}),
        ("/unmute 'q'", {"type": "mute", "player": "'q'", "muted": False}),
        ("/ban Mary Ann", {"type": "remove", "player": "Mary Ann", "ban": True}),
        ("/unban Mary Ann", {"type": "unban", "player": "Mary Ann"}),
        ("/host Mary Ann", {"type": "host", "player": "Mary Ann"}),
    ],
)
def test_names_may_have_spaces(line, request_sent):
    assert request_for(host_view("Mary", "Mary Ann", "'q'"), line) == request_sent


@pytest.mark.parametrize("line", ["/rename Mary Ann", "/rename Mary", "/team Mary", "/team Mary x"])
def test_a_missing_part_is_asked_for(line):
    with pytest.raises(UsageError, match=r"[Tt]ype the"):
        request_for(host_view("Mary", "Mary Ann"), line)


@pytest.mark.parametrize("line", ["/pause", "/ban bo", "/marks", "/back", "/team bo 1"])
def test_an_old_server_is_sent_nothing_new(line):
    with pytest.raises(UsageError, match="too old"):
        request_for(new_view(), line)


def test_a_new_name_changes_nothing_else():
    view = new_view(host="me", waiting_for_others=True)
    assert not view.apply({"type": "welcome", "name": "you", "token": ""}, 0)
    assert (view.name, view.is_host, view.waiting_for_others) == ("you", True, True)


# Files.


def receive_marks(view):
    view.apply({"type": "marks", "csv": "player\r\nZoë\r\n", "rounds": 1}, 0)
    return marks.save(view)


def test_marks_never_replace_a_file():
    view = host_view(files=PlayerFiles())
    for _ in range(2):
        request_for(view, "/marks")
        receive_marks(view)
    assert receive_marks(view) == []  # Nobody asked for these.
    written = [path.read_bytes() for path in Path().glob("marks-*.csv")]
    assert written == ["player\r\nZoë\r\n".encode("utf-8-sig")] * 2

    request_for(view, "/marks class 4.csv")
    Path("class 4.csv").write_text("mine")
    with pytest.raises(UsageError, match="exists already"):
        receive_marks(view)
    with pytest.raises(UsageError, match="exists already"):
        request_for(view, "/marks class 4.csv")
    assert Path("class 4.csv").read_text() == "mine"


def test_a_client_on_anothers_machine_touches_no_file():
    view = host_view(game="scrabble")
    Path("secret").write_text('<board name="Secret"/>')
    assert request_for(view, "/layout secret")["settings"] == {"layout": "secret"}
    request_for(view, "/marks secret")
    assert receive_marks(view) == []
    assert view.take_text_to_show() == ("The marks of 1 round", ["player", "Zoë"])
    assert Path("secret").read_text() == '<board name="Secret"/>'


def test_a_teacher_who_only_watches_starts_each_round(start_server, terminal, connect, tmp_path):
    (tmp_path / "week.txt").write_text("friend")
    server = start_server("--lesson", "week.txt")
    teacher = terminal("boggle-client", server.address, "--name", "lee")
    teacher.wait_for("Press Enter")
    teacher.type("/watch main" + ENTER)
    teacher.wait_for("when you start it")
    pupil = connect(server)
    pupil.hello("zoe")
    pupil.send("ready")
    teacher.wait_for("✓ ready", "Ctrl-S start now")
    teacher.type(CTRL_S)
    pupil.expect("round")
    pupil.send("done")
    pupil.expect("results")
    teacher.wait_for("Ctrl-S next round")
    pupil.send("ready")
    pupil.send("ping")
    pupil.expect("pong")
    teacher.type(CTRL_S)
    assert pupil.expect("round")["number"] == 2
