"""Tests levels, moments and the first sight of the results, on the screens and in line mode."""

import re
from unittest.mock import Mock

import pytest

from netboggle.client.boggle.results_file import results_text
from netboggle.client.boggle.screens.play import BogglePlayScreen
from netboggle.client.boggle.screens.results import BoggleResultsScreen
from netboggle.client.line_mode.narrator import Narrator
from netboggle.client.net import link
from netboggle.client.screens.drawing.text import Size, tab_bar
from netboggle.client.shared_commands import available_commands

from support import BOARD1
from support.views import new_view, text_of

POINTS = {"aal": 1, "friend": 3, "friendly": 11, "rid": 1, "steroidal": 11, "trend": 2}
LEVELS = [
    {"name": name, "points": points}
    for name, points in zip("ABCDEFG", (0, 1, 4, 10, 20, 25, 29), strict=True)
]
ROUND = {
    "type": "round",
    "id": 1,
    "board": [list(row) for row in BOARD1.split("/")],
    "seconds_left": 60,
    "found": [],
    "possible_by_length": [0, 0, 0, 2, 0, 1, 1, 0, 1, 1],
    "levels": LEVELS,
    "level_points": 0,
}


def verdict(word, **fields):
    points = {"points": POINTS[word], "message": f"{POINTS[word]} points"}
    return {"type": "verdict", "id": None, "word": word, "valid": True} | points | fields


def results(found, player_count=1, **fields):
    score = sum(POINTS[word] for word in found)
    row = {"rank": 1, "score": score, "total": score, "found_count": len(found), "best_word": None}
    names = ["me", "bo", "cy", "di"][:player_count]
    return {
        "type": "results",
        "words": list(POINTS),
        "word_points": list(POINTS.values()),
        "common": ["friend", "friendly", "rid", "trend"],
        "found": found,
        "found_count": len(found),
        "possible_count": len(POINTS),
        "percent": round(100 * len(found) / len(POINTS), 1),
        "score": score,
        "standings": [row | {"name": name} for name in names],
        "levels": LEVELS,
        "level_points": score,
    } | fields


def tell(view, *messages):
    """Apply the messages, and return what line mode says about the last."""
    for message in messages:
        view.apply(link.checked(message), 0)
    return "\n".join(Narrator(view).tell(messages[-1], 0))


def play_text(view, **how):
    return text_of(BogglePlayScreen(view, Mock(), view.round), **how)


def results_screen(view):
    return BoggleResultsScreen(view, Mock(), view.round)


def open_tab(screen, title):
    for _ in range(12):
        if f"[{title}" in (text := text_of(screen)):
            return text
        screen.press("tab", "")
    raise AssertionError(f"there is no {title} tab")


@pytest.fixture
def view():
    return new_view("me")


@pytest.mark.parametrize(
    ("found", "fields", "chosen", "is_missed"),
    [
        (["rid"], {}, "FRIENDLY", True),
        (["friendly"], {}, "FRIEND", True),
        (["friend", "friendly", "rid", "trend"], {}, "FRIENDLY", False),
        (["rid", "trend"], {"common": []}, "TREND", False),
    ],
)
def test_the_first_word_is_the_best_common_one_missed(view, found, fields, chosen, is_missed):
    said = tell(view, ROUND, results(found, **fields))
    text = text_of(results_screen(view))
    assert f"\n{chosen} · " in text
    assert ("best common word missed" in text) == is_missed
    assert (f"Best common word missed: {chosen}, " in said) == is_missed


@pytest.mark.parametrize("player_count", [1, 4])
def test_the_first_results_screen_has_everything_at_80x24(view, player_count):
    tell(view, ROUND)
    view.best_to_beat = 11
    tell(view, results(["friendly", "rid"], player_count, hidden=["trend"]))
    text = text_of(results_screen(view))
    assert text.splitlines()[1] == " D  ●●●●○○○ level 4 of 7 · 8 more points for E"
    assert "You found 2 of 6 words (33.3%) for 12 points." in text
    assert re.search(r"Your words 2 ─+ *\n.* friendly rid", text)
    assert all(word in text for word in POINTS)
    assert all(name in text for name in ["> me", "bo", "cy", "di"][:player_count])
    assert len(re.findall(r"[│┃║]  [A-Z]  [│┃║]", text)) == 16
    assert all(
        moment in text
        for moment in ("New personal best! It was 11.", "FRIENDLY: 8 letters!", "word TREND.")
    )


def test_line_mode_and_the_summary_give_the_level(view):
    said = tell(view, ROUND, results(["friend"]))
    summary = "\n".join(view.game.summary(view, view.round))
    for text in (said, summary):
        assert "You reached B, level 2 of 7: 1 more point for C." in text
        assert "You found 1 of 6 words (16.7%) for 3 points." in text


def test_a_word_raises_the_level_once_even_if_its_verdict_comes_again(view):
    assert "A, level 1 of 7: 1 more point for B." in tell(view, ROUND)
    assert tell(view, verdict("friend")).endswith("\nLevel up: B! 1 more point for C.")
    tell(view, ROUND | {"found": ["friend"], "level_points": 3}, verdict("friend"))
    assert all(part in play_text(view) for part in ("●●○○○○○", "1 pt to C", "Level up: B!"))
    tell(view, verdict("trend", points=0, level_points=2))
    assert "5 pts to D" in play_text(view)


@pytest.mark.parametrize("side", [4, 5, 6])
@pytest.mark.parametrize("size", [Size(78, 24), Size(118, 40), Size(20, 5)])
def test_the_level_costs_the_board_nothing(side, size):
    def tile_lines(**fields):
        view = new_view("me")
        tell(view, ROUND | {"board": [["Z"] * side] * side} | fields)
        return [re.findall(r"╭[─┬]+╮|Z", line) for line in play_text(view, size=size).splitlines()]

    assert tile_lines(hidden_count=1) == tile_lines(levels=[])


def test_a_watcher_has_no_level(view):
    assert "level" not in tell(view, ROUND | {"watching": True})
    assert "○" not in play_text(view)
    assert "level" not in tell(view, results([]))
    assert not re.search("○|Your words", text_of(results_screen(view)))


def test_the_hidden_word_is_announced_and_cheered(view):
    assert "A hidden word to find." in tell(view, ROUND | {"hidden_count": 1})
    assert "A hidden word to find" in play_text(view)
    assert "The hidden word! 9 letters, none longer!" in tell(
        view, verdict("steroidal", hidden=True)
    )
    assert all(part in play_text(view) for part in ("The hidden word!", "steroidal★"))
    cheer = "You found the hidden word STEROIDAL!"
    assert cheer in tell(view, results(["steroidal"], hidden=["steroidal"]))
    assert cheer in text_of(results_screen(view))


@pytest.mark.parametrize(("sharing", "cheered"), [("each", ["trend"]), ("cancels", [])])
def test_a_best_is_cheered_once_and_only_if_it_cannot_be_lost(view, sharing, cheered):
    tell(view, ROUND | {"sharing": sharing})
    view.best_to_beat = 4
    words = ["friend", "rid", "trend", "aal"]
    assert [word for word in words if "personal best" in tell(view, verdict(word))] == cheered
    assert ("personal best" in play_text(view)) == bool(cheered)
    assert "personal best" not in tell(view, results(words, score=4))


def test_the_route_names_each_stop_once(view):
    route = [
        {"cell": [0, 0], "words": ["friendly", "friend"]},
        {"cell": [0, 1], "words": ["rid"]},
    ]
    tell(view, ROUND, results([], route=route))
    text = open_tab(results_screen(view), "Route")
    assert re.findall(r"(?i)stop.*\S", text) == ["Stop 1 of 2: 2 words from F"]
    assert re.search(r"2  rid", text)
    assert available_commands(view)["/list"].answer(view, "route") == [
        "Stop 1, from row 1 column 1:",
        "  friendly friend",
        "Stop 2, from row 1 column 2:",
        "  rid",
    ]


def test_notes_line_up_after_a_long_word(view):
    tried = [{"word": word, "players": ["bo"]} for word in ("fro", "unfriendlinesses")]
    tell(view, ROUND, results([], disputed=tried))
    lines = open_tab(results_screen(view), "Disputed").splitlines()
    first, second = [line for line in lines if "tried by bo" in line and "·" not in line]
    assert "unfriendlinesses" in second
    assert first.index("tried by") == second.index("tried by")


def test_word_hunts_points_leave_room_for_the_word(view):
    tell(view, ROUND, verdict("friendly", points=2200))
    assert "friendly 2200" in play_text(view)


def test_every_tab_shows_at_80_columns_with_teams_and_disputed_words(view):
    finished = results(
        ["rid"],
        4,
        disputed=[{"word": "fro", "players": ["bo"]}],
        so_close=[{"word": "trend", "yours": "tend", "how": "add R", "would_win": False}],
        teams=[{"team": team, "rank": 1, "score": 2, "total": 2} for team in (1, 2)],
    )
    for index, row in enumerate(finished["standings"]):
        row["team"] = 1 + index % 2
    tell(view, ROUND, finished)
    text = text_of(results_screen(view), size=Size(78, 24))
    [bar] = [line for line in text.splitlines() if "Missed" in line]
    assert all(title in bar for title in ("All", "So close", "Disputed", "Teams", "Players"))


@pytest.mark.parametrize(
    ("chosen", "width", "expected"),
    [
        (0, 28, "[All] Mine  Missed  Players "),
        (0, 27, "[All] Mine Missed Players"),
        (0, 24, "[All] Mine Missed …"),
        (2, 14, "… [Missed] …"),
        (3, 20, "… Missed [Players]"),
        (2, 9, "[Missed]"),
    ],
)
def test_a_tab_is_shown_whole_or_not_at_all(chosen, width, expected):
    line = tab_bar(["All", "Mine", "Missed", "Players"], chosen, width)
    assert "".join(text for _, text in line) == expected


def test_a_hidden_word_that_a_handicap_forbids_is_not_missed(view):
    said = tell(view, ROUND | {"shortest": 5}, results([], hidden=["rid", "trend"]))
    assert "You missed the hidden word TREND." in said


def test_a_daily_from_the_history_does_not_offer_lines_to_paste(view):
    dealt = ROUND | {"kind": "daily", "title": "daily 2030-01-31"}
    review = {"type": "review", "number": 1, "ended": 0, "name": "me", "bots": {}, "dealt": dealt}
    view.ask_for_past(1)
    view.apply(results(["rid"]) | review, 0)
    assert "/brag" not in text_of(results_screen(view.past))


def test_the_kept_results_leave_the_winners_name_as_it_is(view):
    finished = results(["rid"], 2)
    finished["standings"][0]["rank"] = 2
    finished["standings"][1]["name"] = "yousef"
    tell(view, ROUND, finished)
    assert "Result: yousef wins" in results_text(view.round, "me")


def test_the_best_to_beat_shows_until_it_is_beaten(view):
    tell(view, ROUND)
    view.best_to_beat = 4
    tell(view, verdict("friend"))
    assert "Best to beat: 4" in play_text(view)
    tell(view, verdict("trend"))
    assert "Best to beat" not in play_text(view)
    for found, is_shown in ((["friend"], True), (["friend", "trend"], False)):
        assert ("Best to beat: 4" in tell(view, results(found))) == is_shown
        assert ("Best to beat: 4" in text_of(results_screen(view))) == is_shown


@pytest.mark.parametrize("player_count", [1, 3])
@pytest.mark.parametrize("size", [Size(78, 24), Size(98, 32), Size(118, 40)])
def test_a_cheer_leaves_the_standings_their_heading(view, player_count, size):
    tell(view, ROUND, results(["friendly"], player_count))
    text = text_of(results_screen(view), size=size)
    assert "FRIENDLY: 8 letters!" in text
    assert re.search("Player +Round +Total +Words +Unique", text)


@pytest.mark.parametrize(
    ("ended_at", "ending"), [(29.9, "time ran out after 0:30"), (18, "you finished with 0:12 left")]
)
def test_a_sprint_says_whether_its_time_ran_out(view, ended_at, ending):
    tell(view, ROUND | {"kind": "sprint", "seconds": 30, "seconds_left": 30})
    view.apply(results([]), ended_at)
    assert ending in text_of(results_screen(view))


def test_the_kept_results_of_a_clock_say_that_the_code_drops_it(view):
    tell(view, ROUND | {"kind": "allotment", "code": "ABC"}, results([]))
    assert "with the usual clock, not the allotment." in results_text(view.round, "me")


@pytest.mark.parametrize("number", [1, 2])
def test_a_row_with_no_heading_has_a_total_only_from_the_second_round(view, number):
    tell(view, ROUND | {"number": number}, results(["friendly"]))
    text = text_of(results_screen(view), size=Size(78, 18))
    assert re.search("> me.* 11 pts", text)
    assert ("in all" in text) == (number == 2)
