"""Draws every screen at many sizes without a terminal."""

from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from netboggle.client import phrases
from netboggle.client.boggle import wording
from netboggle.client.boggle.screens.play import BogglePlayScreen
from netboggle.client.boggle.screens.results import BoggleResultsScreen
from netboggle.client.screen_catalogue import SCREENS_BY_GAME
from netboggle.client.screens.drawing.style import render
from netboggle.client.screens.drawing.text import Size, clip, plain, width_of
from netboggle.client.screens.help import HelpScreen
from netboggle.client.screens.room.screen import RoomScreen
from netboggle.client.shared_commands import available_commands
from netboggle.server.boggle.game import Boggle, BoggleResources
from netboggle.server.boggle.settings import Settings
from netboggle.server.rooms import messages as room_messages
from netboggle.server.rooms.settings import RoomSettings

from support import BOARD1, ON_BOARD1
from support.views import new_view

BOARDS = [BOARD1.split("/"), [["Qu"]], ["AB*.E"] * 5, ["ABCDEF"] * 6, ["RIDE" * 25] * 100]


def record_messages(names, words):
    """Yield a `stats` message and a `leaderboard` message."""
    figures = {"rank": 1, "rounds": 9, "wins": 2, "mean_percent": 7.5, "score": 3, "percent": 7.5}
    rows = [{"name": name, "losses": 1, "draws": 0, **figures} for name in names]
    past = {
        "ended": 1e9,
        "summary": "standard",
        "best": "",
        "place": 1,
        "player_count": 2,
        **figures,
    }
    history = [{"number": number, **past} for number in range(3 * len(words))]
    missed = [{"word": word, "times": 2} for word in words]
    lists = {"history": history, "head_to_head": rows, "best_words": words, "most_missed": missed}
    yield {"type": "stats", "game": "boggle", **rows[0], **lists}
    yield {"type": "leaderboard", "leaders": rows, "day": "2030-01-01", "daily": rows}


def screens(board, player_count, words):
    """Yield each tab of the room, the help, the play screen, and each tab of the results."""
    names = [f"{'小明' * 9}{number}" for number in range(player_count - 1)] + ["me"]
    view, client = new_view("me"), Mock()
    players = [{"name": name, "status": "playing", "progress": 3, "total": 0} for name in names]
    view.apply({"type": "roster", "players": players, "needed": 1, "host": "me"}, 0)
    view.apply(
        room_messages.details(
            "main", RoomSettings(Boggle(BoggleResources(None, Settings(), None)), {})
        ),
        0,
    )
    room = RoomScreen(view, client, SCREENS_BY_GAME)
    for message in record_messages(names, words):
        view.apply(message, 0)
    for _ in range(8):
        yield room
        view.apply({"type": "chat", "name": names[0], "text": "well " * 40}, 0)
        room.press("tab", "")
    yield HelpScreen(view, client, SCREENS_BY_GAME["boggle"])
    dealt = {"board": board, "seconds_left": 60, "found": words, "possible_by_length": [9] * 12}
    view.apply({"type": "round", "id": 1, **dealt}, 0)
    yield BogglePlayScreen(view, client, view.round)
    figures = {"rank": 1, "score": 0, "total": 0, "found_count": 0, "best_word": None}
    results = {"words": words, "found": words[:1], "found_count": 1, "possible_count": len(words)}
    results |= {"percent": 5, "score": 1, "standings": [{"name": n, **figures} for n in names]}
    results["so_close"] = [{"word": word, "how": "near", "would_win": True} for word in words]
    results["route"] = [{"cell": [0, 0], "words": words}]
    view.apply({"type": "results", **results}, 0)
    screen = BoggleResultsScreen(view, client, view.round)
    for _ in range(9):
        yield screen
        screen.press("end", "")
        screen.press("tab", "")


def first_of_each_kind(all_screens, size):
    """Return the text of the first room screen, play screen and results screen."""
    pages = {}
    for screen in all_screens:
        pages.setdefault(type(screen), text_of(screen.draw(size, "", 0)))
    return [pages[kind] for kind in (RoomScreen, BogglePlayScreen, BoggleResultsScreen)]


def text_of(page):
    return "".join(text for _, text in render(page.top + page.bottom, "utf-8"))


@settings(max_examples=80)
@given(
    size=st.builds(Size, st.integers(1, 130), st.integers(1, 45)),
    board=st.sampled_from(BOARDS),
    player_count=st.sampled_from([1, 2, 40]),
    words=st.sampled_from([[], ON_BOARD1, ["ab" * length for length in range(2, 50)]]),
)
def test_every_screen_draws_at_any_size_and_fills_it_from_20x5(size, board, player_count, words):
    for screen in screens(board, player_count, words):
        page = screen.draw(size, "rid", 0)
        if size.width >= 20 and size.height >= 5:
            prompt_height = 1 if page.prompt else 0
            assert len(page.top) + prompt_height + len(page.bottom) == size.height


@pytest.mark.parametrize("size", [Size(30, 8), Size(78, 24), Size(130, 45)], ids=str)
@pytest.mark.parametrize("board", [BOARDS[0], BOARDS[-1]], ids=["small", "scrolling"])
def test_the_first_drawing_is_complete(size, board):
    """Nothing draws a page again to correct it."""
    for screen in screens(board, 40, [f"word{number}" for number in range(200)]):
        assert screen.draw(size, "", 0) == screen.draw(size, "", 0)


def test_a_round_with_no_code_offers_none():
    *_, results = screens(BOARDS[0], 2, ON_BOARD1)
    assert "code" not in text_of(results.draw(Size(78, 24), "", 0))
    answer = available_commands(results.view)["/code"].answer
    assert answer(results.view, "") == ["This round has no code."]


def test_a_player_sees_themselves_in_a_crowd():
    waiting, playing, results = first_of_each_kind(screens(BOARDS[0], 40, ON_BOARD1), Size(78, 24))
    assert ["> me" in text for text in (waiting, playing, results)] == [True] * 3
    assert "and 30 more" in playing


@pytest.mark.parametrize("board", [["ABCDEF"] * 6, [".BCD.", "ABCDE", "AB.DE", "ABCDE", ".BCD."]])
def test_the_largest_boards_fit_80x24_in_their_boxes(board):
    _, playing, results = first_of_each_kind(screens(board, 4, []), Size(78, 24))
    for text in (playing, results):
        assert text.count("│  C  │") == sum("C" in row for row in board)


@pytest.mark.parametrize(("size", "edge"), [((78, 24), 5), ((100, 30), 9), ((140, 44), 14)])
def test_tiles_grow_with_the_terminal(size, edge):
    _, playing, _ = first_of_each_kind(screens(BOARDS[0], 2, []), Size(*size))
    assert playing.count(f"╭{'─' * edge}╮") == 16


@pytest.mark.parametrize("width", range(8))
def test_clipping_counts_terminal_cells(width):
    assert width - 1 <= width_of(clip(plain("小明") + plain("e\u0301小明"), width)) <= width


def test_control_characters_never_reach_the_screen():
    assert render([plain("a\x1b\x07\x9b\u202e\nb")], "utf-8") == [("", "ab")]


def test_a_percentage_is_never_rounded_to_all_or_nothing():
    shown = [phrases.percent(value) for value in (0, 0.01, 4.21, 99.97, 100)]
    assert shown == ["0%", "<0.1%", "4.2%", "99.9%", "100%"]


def test_a_finished_match_is_ranked_by_its_totals():
    rows = [
        {"name": name, "rank": 1, "total": total}
        for name, total in zip("abc", (2, 9, 9), strict=True)
    ]
    ranked = wording.standings({"standings": rows, "match": {"over": True}})
    assert [(row["name"], row["rank"]) for row in ranked] == [("b", 1), ("c", 1), ("a", 3)]
