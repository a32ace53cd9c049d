"""Tests the mouse and the command line, without a terminal."""

from unittest.mock import Mock

import pytest

from netboggle.client.boggle.screens.play import BogglePlayScreen
from netboggle.client.errors import UsageError
from netboggle.client.screen_catalogue import SCREENS_BY_GAME
from netboggle.client.screens.command_line import CommandCompleter, read_command
from netboggle.client.screens.drawing.text import Size
from netboggle.client.screens.room.screen import RoomScreen, RoomTab
from netboggle.client.screens.screen import Mouse

from support.views import new_view


def request_for(line):
    command, argument = read_command(new_view(), line)
    return command.make_request(new_view(), argument)


class MousePlayer:
    """Plays with the mouse. At 80x24, tiles are 7 by 3 and the board starts on line 3."""

    def __init__(self, rows=("FROO", "YIES", "L*NT", "AERE")):
        self.view = new_view("me")
        self.client = Mock()
        self.typed = ""
        self.view.apply(
            {"type": "round", "id": 1, "board": rows, "seconds_left": None, "found": []}, 0
        )
        self.screen = BogglePlayScreen(self.view, self.client, self.view.round)

    def point(self, action, x, y):
        self.screen.draw(Size(78, 24), self.typed, 0)
        self.typed = self.screen.point(action, x, y, self.typed)

    def drag(self, *cells):
        """Press on the first cell, move through every character to each other, and release."""
        (x, y), *stops = [(7 * column + 3, 3 * row + 4) for row, column in cells]
        self.point(Mouse.PRESS, x, y)
        for to_x, to_y in stops:
            for step in range(1, 8):
                self.point(
                    Mouse.DRAG, round(x + (to_x - x) * step / 7), round(y + (to_y - y) * step / 7)
                )
            x, y = to_x, to_y
        self.point(Mouse.RELEASE, x, y)

    @property
    def guesses(self):
        return [call.args[0] for call in self.client.guess.call_args_list]


def test_a_drag_passes_between_tiles_on_a_diagonal_and_can_back_up():
    player = MousePlayer()
    player.drag((0, 0), (1, 1), (0, 1), (1, 2), (2, 2), (1, 2), (1, 3))
    assert (player.guesses, player.typed) == (["fires"], "")


def test_clicks_spell_too_and_a_second_click_on_the_last_tile_guesses():
    player = MousePlayer()
    for cell in [(3, 3), (0, 1), (0, 2), (1, 2)]:
        player.drag(cell)
    assert (player.guesses, player.typed) == ([], "roe")
    player.drag((1, 2))
    assert player.guesses == ["roe"]


def test_a_wildcard_waits_for_its_letter():
    player = MousePlayer()
    player.drag((0, 1), (1, 1), (2, 1), (1, 2))
    assert (player.guesses, player.typed, player.screen.wants_letter(player.typed)) == (
        [],
        "ri*e",
        True,
    )


def test_the_mouse_follows_a_turned_board():
    player = MousePlayer(["CAT", "XYZ"])
    player.screen.press("c-r", "")
    player.drag((0, 1), (1, 1), (2, 1))
    assert player.guesses == ["cat"]
    assert player.view.round.rotated_cell([0, 2]) == (2, 1)


@pytest.mark.parametrize(
    ("line", "request_sent"),
    [
        ("/say good game", {"type": "chat", "text": "good game"}),
        ('/join den "a\\b', {"type": "join", "room": "den", "password": '"a\\b', "watch": False}),
        ("/ done now", {"type": "chat", "text": "done now"}),
        (
            "/JOIN 'Class 4' a b",
            {"type": "join", "room": "Class 4", "password": "a b", "watch": False},
        ),
        ("/watch ana's", {"type": "join", "room": "ana's", "password": "", "watch": True}),
        ("/handicap Mrs X 5+ x2", {"type": "handicap", "player": "Mrs X", "handicap": " 5+ x2"}),
        ("/handicap Mr None x2", {"type": "handicap", "player": "Mr None", "handicap": " x2"}),
        ("/handicap Mr None none", {"type": "handicap", "player": "Mr None", "handicap": " none"}),
        ("/set board AB/CD", {"type": "configure", "settings": {"board": "AB/CD"}}),
    ],
)
def test_commands(line, request_sent):
    assert request_for(line) == request_sent


@pytest.mark.parametrize(
    "line", ["/joim den secret", "/password x", "/join \u200b \u200b", "/set time", "/remove"]
)
def test_a_mistyped_command_is_not_sent_as_chat(line):
    with pytest.raises(UsageError):
        request_for(line)


@pytest.mark.parametrize(
    ("line", "reason"),
    [("/bot", "Blocks has no bots."), ("/rotate", "Blocks has no /rotate command.")],
)
def test_another_games_command_is_explained(line, reason):
    view = new_view(game="blocks", details={"bot_levels": []})
    with pytest.raises(UsageError, match=reason):
        read_command(view, line)
    assert CommandCompleter(view).draw_guide(line) == [("faint", reason)]


def test_completion():
    setting = {"key": "rules", "choices": ["classic", "coop"]}
    view = new_view(
        "me", host="me", details={"settings": [setting], "bot_levels": [], "handicaps": []}
    )
    complete = CommandCompleter(view).complete
    assert [complete(text) for text in ("/rem", "/set r", "/set rules ")] == [
        "/remove ",
        "/set rules ",
        "/set rules c",
    ]
    assert complete(complete("/set rules c")) == "/set rules coop"
    view.host = "another"
    assert complete("/rem") == "/rem"


@pytest.mark.parametrize("rooms_left", [["den"], ["attic"]])
def test_a_password_goes_only_to_the_room_that_it_was_typed_for(rooms_left):
    def listing(names):
        fields = {"game": "", "summary": "", "players": [], "player_count": 0, "playing": False}
        return [{"name": name, "locked": True, **fields} for name in names]

    view, client = new_view("me", rooms=listing(["attic", "den"])), Mock()
    screen = RoomScreen(view, client, SCREENS_BY_GAME)
    screen.tab = RoomTab.ROOMS
    screen.press("down", "")
    screen.press("enter", "")
    view.rooms = listing(rooms_left)
    screen.press("enter", "sesame")
    assert [call.args[0]["room"] for call in client.send.call_args_list] == ["den"]
