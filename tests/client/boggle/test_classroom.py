"""Tests teams and lessons on the screens and in line mode, for a class of 30 in 8 teams."""

from unittest.mock import Mock

import pytest

from netboggle.client import phrases
from netboggle.client.boggle.screens.play import BogglePlayScreen
from netboggle.client.boggle.screens.results import BoggleResultsScreen
from netboggle.client.line_mode.narrator import Narrator
from netboggle.client.net import link
from netboggle.client.screens.drawing.text import Size

from support import BOARD1, ON_BOARD1
from support.views import new_view, text_of

PUPILS = [f"Pupil {number}" for number in range(29)] + ["me"]
TEAM_OF = {name: index % 8 + 1 for index, name in enumerate(PUPILS)}
ROSTER = {
    "type": "roster",
    "needed": 1,
    "headline": "lesson words found: 1 of 2",
    "players": [
        {"name": name, "status": "playing", "progress": 1, "total": 0, "team": team}
        for name, team in TEAM_OF.items()
    ],
    "teams": [{"team": team, "progress": team, "total": 0} for team in range(1, 9)],
}
ROUND = {
    "type": "round",
    "id": 1,
    "board": [list(row) for row in BOARD1.split("/")],
    "seconds_left": 60,
    "found": [],
    "sharing": "cancels",
    "team": 6,
    "lesson": {"board": 1, "boards": 3, "count": 2, "found": []},
}
RESULTS = {
    "type": "results",
    "words": ON_BOARD1,
    "found": ["friend", "rid"],
    "found_count": 2,
    "possible_count": 9,
    "percent": 22.2,
    "score": 1,
    "standings": [
        {"name": name, "rank": 1, "score": 1, "total": 5, "found_count": 1, "best_word": None}
        | {"team": team, "unique": ["rid"] if team == 6 else []}
        for name, team in TEAM_OF.items()
    ],
    "teams": [{"team": n, "rank": n, "score": 9 - n, "total": 10 + n} for n in range(1, 9)],
    "shared": [{"word": "friend", "players": PUPILS[5:13], "count": 25}],
    "planted": ["friend", "frost"],
    "lesson": [
        {"word": "friend", "players": PUPILS[5:], "count": 25, "meaning": "a pal"},
        {"word": "frost", "players": [], "count": 0, "meaning": "thin ice"},
    ],
    "disputed": [{"word": "fro", "players": PUPILS[:8], "count": 12}],
}


def verdict(word, **fields):
    fields = {"valid": True, "points": 3, "message": "3 points"} | fields
    return {"type": "verdict", "id": None, "word": word, **fields}


def tell(view, *messages):
    """Apply the messages, and return what line mode says about the last."""
    for message in messages:
        view.apply(link.checked(message), 0)
    return list(Narrator(view).tell(messages[-1], 0))


@pytest.fixture
def view():
    pupil = new_view("me")
    tell(pupil, ROSTER, ROUND)
    return pupil


def test_the_play_screen_shows_every_team_and_my_teammates(view):
    text = text_of(BogglePlayScreen(view, Mock(), view.round))
    assert all(f"Team {team}" in text for team in range(1, 9))
    assert all(
        part in text
        for part in ("me · Team 6", "> Team 6", "Pupil 13", "lesson words found: 1 of 2")
    )


def test_a_teammates_word_scores_nothing_even_after_a_reconnection(view):
    tell(view, verdict("friend"), verdict("rid", teammate="Pupil 5"))
    assert view.round.score == 3
    tell(view, ROUND | {"found": ["friend", "rid"], "found_points": [3, 0]})
    assert view.round.score == 3


def test_each_lesson_word_is_celebrated_and_so_is_the_last(view):
    screen = BogglePlayScreen(view, Mock(), view.round)
    assert "LESSON 0 of 2 words found" in text_of(screen)
    assert tell(view, verdict("rid")) == ["+ RID: 3 points"]
    assert tell(view, verdict("friend", lesson=True))[-1] == "A lesson word! That is 1 of 2."
    assert "you have them all" in tell(view, verdict("frost", lesson=True))[-1]
    text = text_of(screen)
    assert all(part in text for part in ("found, well done", "That is 1 of 2", "friend*"))


def test_the_lesson_and_the_clock_go_on_after_a_pause(view):
    tell(view, {"type": "paused", "round": 1, "seconds_left": 40})
    assert view.round.seconds_left(1000) == 40
    lesson = ROUND["lesson"] | {"found": ["frost"]}
    view.apply(ROUND | {"seconds_left": 40, "found": ["frost"], "lesson": lesson}, 1000)
    assert (view.round.seconds_left(1010), view.round.lesson_found) == (30, ["frost"])


def test_the_results_show_the_lesson_and_then_the_whole_class(view):
    tell(view, RESULTS)
    screen = BoggleResultsScreen(view, Mock(), view.round)
    text = text_of(screen)
    assert "Team 1 wins" in text
    assert "Lesson: you found 1 of 2; the class missed 1 · 1 disputed word" in text
    assert all(part in text for part in ("[Lesson", "nobody found it", "thin ice", "> Team 6"))
    assert "Practice" not in text
    screen.press("down", "")
    assert all(part in text_of(screen) for part in ("you, Pupil 5 and 23 others", "28", "a pal"))
    screen.client.send.assert_not_called()

    screen.press("tab", "")
    text = text_of(screen)
    assert all(f"{name} 1" in text for name in PUPILS)
    screen.press("tab", "")
    # Only another team's finding cancels a word.
    assert all(part in text_of(screen) for part in ("✗friend*", "✓rid ", " frost*"))


def test_line_mode_gives_teams_then_their_players_and_the_lesson(view):
    assert "You are in Team 6, with Pupil 5, Pupil 13 and Pupil 21." in tell(view, ROUND)[2]
    lines = tell(view, RESULTS)
    assert lines[0] == "The round is over: Team 1 wins."
    first = lines.index("1. Team 1: 8 points; 11 in total")
    assert lines[first + 1].startswith("  Pupil 0: 1 point")
    assert "  frost (nobody found it): thin ice" in lines
    assert "1. Team 1: 8 points; 11 in total" in phrases.summary(view)


@pytest.mark.parametrize(
    ("leaders", "winner"), [([6], "your Team 6 wins the match!"), ([7, 8], "Teams 7 and 8 tie")]
)
def test_a_finished_match_ranks_the_teams_by_their_totals(view, leaders, winner):
    match = {"rounds": 1, "over": True, "leaders": ["me"], "leading_teams": leaders}
    tell(view, RESULTS | {"match": match})
    text = text_of(BoggleResultsScreen(view, Mock(), view.round))
    assert winner in text
    assert " 1   Team 8" in text


@pytest.mark.parametrize("size", [(20, 5), (30, 10), (48, 16), (60, 19), (78, 24), (130, 45)])
def test_every_screen_fills_any_size(view, size):
    tell(view, verdict("friend", lesson=True))
    text_of(BogglePlayScreen(view, Mock(), view.round), size=Size(*size))
    tell(view, RESULTS)
    screen = BoggleResultsScreen(view, Mock(), view.round)
    for _ in range(11):
        for key in ("end", "tab"):
            screen.press(key, "")
            text_of(screen, size=Size(*size))


def test_chat_does_not_push_a_hint_off_the_screen(view):
    screen = BogglePlayScreen(view, Mock(), view.round)
    tell(view, {"type": "hint", "grade": 1, "cell": [0, 0], "message": "it starts here"})
    for number in range(5):
        tell(view, {"type": "chat", "name": "Pupil 1", "text": f"line {number}"})
    assert all(part in text_of(screen) for part in ("it starts here", "line 4"))


def test_the_score_is_whole_beside_a_lessons_headline(view):
    for word in ON_BOARD1:
        tell(view, verdict(word, points=12))
    assert "WORDS 9 · 108 pts" in text_of(BogglePlayScreen(view, Mock(), view.round))
