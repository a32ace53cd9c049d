"""Tests what the scoreboard draws, as a function of the view and the terminal's size."""

import re

import pytest

from netboggle.client.joining import Joining
from netboggle.client.scoreboard import scores
from netboggle.client.scoreboard.dice import draw_dice
from netboggle.client.scoreboard.page import draw_scoreboard
from netboggle.client.scoreboard.plain_lines import Announcer
from netboggle.client.screens.drawing import font
from netboggle.client.screens.drawing.text import Size, width_of
from netboggle.protocol.boggle.board import Board

from support.classroom import BOARD, NAMES, dealt, details, results, roster, view_after

SMALL, LARGE = Size(80, 24), Size(120, 40)
JOINING = Joining("teacher-pc")
PAUSE = {"type": "paused", "round": 1, "seconds_left": 100.0}
CHAT = {"type": "chat", "name": "Ben", "text": "try friendly"}
HEADLINE = "lesson: 2 of 4 words found"


def text_of(view, size=SMALL, joining=JOINING):
    lines = draw_scoreboard(view, joining, size, 0)
    assert len(lines) == size.height
    assert max(map(width_of, lines)) <= size.width
    return "\n".join("".join(text for _, text in line) for line in lines)


def pages(count=30, teams=0):
    return {
        "waiting": view_after(details(password="(set)"), roster(count, teams, "waiting")),
        "play": view_after(dealt(), roster(count, teams, headline=HEADLINE)),
        "paused": view_after(dealt(), roster(count, teams, headline=HEADLINE), PAUSE),
        "came during a pause": view_after(PAUSE, roster(count, teams)),
        "results": view_after(dealt(), roster(count, teams), results(count, teams)),
    }


@pytest.mark.parametrize("size", [SMALL, LARGE])
@pytest.mark.parametrize("teams", [0, 2, 3, 4, 5, 6, 7, 8])
def test_every_page_shows_all_thirty_pupils_and_how_to_join(size, teams):
    for page, view in pages(teams=teams).items():
        text = text_of(view, size)
        assert [name for name in NAMES if name[:3] not in text] == [], page
        assert all(f"Team {team + 1}" in text for team in range(teams)), page
        assert "boggle-client teacher-pc" in text
        assert " more" not in text


@pytest.mark.parametrize("teams", [0, 4])
def test_pupils_who_do_not_fit_are_counted(teams):
    crowd = roster(200, teams)
    for number, player in enumerate(crowd["players"]):
        player["name"] = f"@{number}"
    text = text_of(view_after(dealt(), crowd))
    assert text.count("@") + int(re.search(r"(\d+) more", text)[1]) == 200


@pytest.mark.parametrize(("count", "teams"), [(0, 0), (1, 2), (30, 8), (70, 0)])
def test_every_page_fits_any_terminal(count, teams):
    for view in pages(count, teams).values():
        for size in (Size(1, 1), Size(30, 10), Size(31, 50), Size(150, 11), Size(55, 17)):
            text_of(view, size)


@pytest.mark.parametrize("side", [1, 4, 5, 6, 10, 100])
def test_a_board_of_any_size_fits(side):
    tiles = ["Qu", "*", "W", "."]
    board = [[tiles[(row + column) % 4] for column in range(side)] for row in range(side)]
    text = text_of(view_after(dealt(board), roster()))
    assert ("part of the board" in text) == (side == 100)


def test_the_dice_grow_with_the_terminal():
    heights = [len(draw_dice(Board(BOARD), Size(2 * height, height))) for height in (22, 36, 50)]
    assert heights == [22, 35, 49]


@pytest.mark.parametrize("height", [7, 10, 15])
def test_no_two_characters_look_alike(height):
    characters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz123456789*"
    pen = font.pen_width(height)
    glyphs = {
        font.glyph(char, font.width_of_char(char, height, 0.75), height, pen) for char in characters
    }
    assert len(glyphs) == len(characters)


def test_play_shows_the_lessons_progress_but_no_word_and_no_chat():
    view = view_after(dealt(), results(), dealt(id=2), roster(headline=HEADLINE), CHAT)
    for text in (text_of(view), "\n".join(Announcer(view, JOINING).news(0))):
        assert "2 of 4 words found" in text
        assert not re.search("friend|frost|rides", text, re.IGNORECASE)


def test_a_pause_hides_the_board():
    def shown(board, *messages):
        view = view_after(dealt(board), roster(), *messages)
        return text_of(view), Announcer(view, JOINING).news(0)

    other = [row[::-1] for row in BOARD]
    assert shown(BOARD) != shown(other)
    assert shown(BOARD, PAUSE) == shown(other, PAUSE)
    assert shown(BOARD, PAUSE, dealt()) == shown(BOARD)


def test_results_show_the_lessons_words_and_only_safe_finds():
    view = pages()["results"]
    for text in (text_of(view), "\n".join(Announcer(view, JOINING).news(0))):
        for pattern in ("TREND:? +missed", "FRIENDLY:? +Amara and Ben", "FROST:? +found by 17"):
            assert re.search(pattern, text)
        assert re.search("RIDES:? +Amara", text)
        assert "SEXIER" not in text


def test_a_long_lesson_is_shown_in_columns():
    lesson = {f"word{letter}": "" for letter in "abcdefghijklmnopqrst"}
    text = text_of(view_after(dealt(), results(lesson=lesson)))
    assert [word for word in lesson if word.upper() not in text] == []


def test_results_follow_an_accepted_word():
    amended = results(type="amended", accepted=["yeeted"])
    amended["standings"][1] |= {"score": 123, "unique": ["yeeted"]}
    text = text_of(view_after(dealt(), results(), amended))
    assert re.search("YEETED +Ben", text)
    assert re.search("Ben ·+ 123", text)


def test_a_word_that_two_teammates_found_is_listed_once():
    message = results(teams=2)
    message["standings"][2]["unique"] = ["rides"]
    text = text_of(view_after(dealt(), message))
    assert re.findall("RIDES +(.*?) *$", text, re.MULTILINE) == ["Amara and Chloé"]


def test_the_winners_are_teams_first_and_the_match_at_its_end():
    def outcome(message):
        return " ".join(scores.outcome(view_after(dealt(), message))).rstrip()

    assert outcome(results()) == "Amara wins!"
    match = {"rounds": 3, "over": False, "leaders": ["Amara"], "leading_teams": [2]}
    message = results(teams=2, match=match)
    message["teams"][1]["total"] = 500
    assert outcome(message) == "Team 1 wins! Team 2 leads the match, with 500 points."
    match["over"] = True
    assert outcome(message) == "Team 2 wins! The match is over. Last round: Team 1 wins."
    assert [group.team.name for group in scores.standings(message).groups] == ["Team 2", "Team 1"]


def test_a_winner_whom_the_font_cannot_draw_is_named_in_small_letters():
    message = results()
    message["standings"][0]["name"] = "李雷"
    assert "李雷 wins!" in text_of(view_after(dealt(), message))


def test_joining_names_the_room_and_says_whether_it_is_open():
    text = text_of(view_after(details(password="(set)"), room_name="Year 5"))
    assert 'boggle-client teacher-pc --room "Year 5"' in text
    assert "password" in text
    assert "password" not in text_of(view_after(details(password="none")))
    assert "closed to newcomers" in text_of(view_after(details(newcomers="closed")))
