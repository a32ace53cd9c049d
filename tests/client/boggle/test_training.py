"""Tests the score to beat, the charts and the daily's lines, against a real room."""

from unittest.mock import Mock

import pytest

from netboggle.client import phrases, reports
from netboggle.client.boggle import daily
from netboggle.client.boggle.results_file import results_text
from netboggle.client.boggle.screens.play import BogglePlayScreen
from netboggle.client.errors import UsageError
from netboggle.client.net import link
from netboggle.client.screen_catalogue import SCREENS_BY_GAME
from netboggle.client.screens.drawing.text import Size
from netboggle.client.screens.room.screen import RoomScreen, RoomTab
from netboggle.protocol.text import counted

from support import BOARD1, ON_BOARD1
from support.views import new_view, text_of, view_of


def interactive_view(player):
    """Return the view of a client that has asked what it has to beat."""
    player.table.commit()
    view = view_of(player)
    view.features = player.last("welcome")["features"]
    request = view.take_best_request()
    assert view.take_best_request() is None
    view.apply(link.checked(player.asks("best", round=request["round"]).last("best")), 0)
    return view


def tab_of(view, tab):
    screen = RoomScreen(view, Mock(), SCREENS_BY_GAME)
    screen.tab = tab
    return screen


async def test_the_score_to_beat_belongs_to_one_round_and_needs_a_server_that_knows_it(table):
    ana = table.join("ana", key="a").does("ready").finds("friend").does("done")
    (await ana.sets(board=BOARD1)).does("ready").finds("friendly").does("done")
    assert interactive_view(ana).best_to_beat == 3
    assert interactive_view(ana.comes_back()).best_to_beat == 3

    ana = ana.comes_back()
    interactive_view(ana)
    (await ana.sets(board=BOARD1)).does("ready")
    view = view_of(ana)
    view.features = []
    assert (view.best_to_beat, view.take_best_request()) == (None, None)
    assert interactive_view(ana).best_to_beat == 11


async def test_each_kind_of_round_has_its_own_chart(table):
    ana = table.join("ana", key="a").does("ready").finds("friend rid")
    await table.wait(30)
    (await ana.does("done").sets(board=BOARD1, rules="wordhunt")).does("ready").does("done")
    (await ana.plays("ghost", 1)).does("done")
    view = view_of(ana)
    view.apply(link.checked(ana.stats()), 0)

    report = reports.stats_report(view.stats, view.game)
    assert "standard: 1 round, 22.2% of the words, 4.0 words a minute" in report
    assert "     4  standard, 4x4, 3:00" in report
    assert sum(line.startswith("  0% │") for line in report) == 3

    screen = tab_of(view, RoomTab.STATS)
    for key, name in (("right", "wordhunt 2/3"), ("left", "ghost 1/3"), ("left", "standard 3/3")):
        assert key in screen.wanted_keys()
        screen.press(key, "")
        assert f"← {name} →" in text_of(screen)
    assert "PERSONAL BESTS" in text_of(screen)
    text_of(screen, size=Size(20, 5))


async def test_the_lines_to_paste_give_nothing_away_and_outlast_later_rounds(table):
    words = (await table.join("cy").plays("daily")).does("done").last("results")["words"]
    ana = table.join("ana", key="a")
    table.day = "2029-12-31"
    (await ana.plays("daily")).does("done")
    table.day = "2030-01-01"
    await ana.plays("daily")
    with pytest.raises(UsageError, match="Finish today's board first"):
        daily.brag(view_of(ana), "")

    word = min(words, key=len)
    results = ana.finds(word).does("done").last("results")
    points = counted(results["score"], "point")
    expected = [
        "Boggle daily 2030-01-01",
        f"{results['level']}, {points}, 1 word, 2-day streak",
        f"{str(len(word)) if len(word) < 6 else '6+':2} letters # 1",
    ]
    view = interactive_view(ana)
    assert daily.brag(view, "") == expected
    assert "\n".join(expected) in text_of(tab_of(view, RoomTab.DAILY))
    text_of(tab_of(view, RoomTab.DAILY), size=Size(20, 5))

    (await ana.plays("daily")).does("done")
    assert phrases.summary(view_of(ana))[-3:] == expected


async def test_the_kept_results_of_a_match_have_each_round_and_the_awards(table):
    ana, bo = table.join("ana"), table.join("bo")
    await ana.sets(rounds="2")
    for words in ("friendly", "rid"):
        await ana.sets(board=BOARD1)
        ana.does("ready"), bo.does("ready")
        ana.finds(words).does("done"), bo.does("done")
        text = results_text(view_of(ana).round, "ana")
        assert ("THE MATCH" in text) == (words == "rid")
    assert "1. ana: 12 points; by round: 11, 1" in text
    assert "ana (FRIENDLY), 8 letters" in text


def view_with_stats(**fields):
    past = {"number": 1234, "ended": 0, "score": 12345, "percent": 45.6, "best": "", "place": 1}
    past |= {"player_count": 2, "summary": "strikeout, 4x4, untimed", "words_per_minute": 12.5}
    stats = {"type": "stats", "game": "boggle", "name": "me", "rounds": 1, "wins": 0}
    stats |= {"mean_percent": 1, "history": [past], "head_to_head": []}
    return new_view(stats=stats | fields, features=["clocks", "review"])


def test_the_daily_tab_has_each_clocks_best():
    view = view_with_stats(bests=[{"rules": "sprint", "size": "4x4", "score": 14}])
    text = text_of(tab_of(view, RoomTab.DAILY))
    assert "words add time; your best is 14 (4x4)" in text
    assert text.count("your best") == 1


async def test_a_practice_word_is_counted_and_ends_its_hint(table):
    ana = table.join("ana", key="a").does("ready")
    ana.finds("friendly friend frost trend rides ride rid").does("done")
    (await ana.plays("practice")).finds("deal").asks("hint")
    view = view_of(ana)
    text = text_of(BogglePlayScreen(view, Mock(), view.round))
    assert all(part in text for part in ("A practice word! 1 of 2.", "deal★", "1 of 2 practice"))
    assert view.round.hinted_cell
    assert view_of(ana.finds("lend")).round.hinted_cell is None


async def test_a_hint_stays_until_its_own_word_is_found(table):
    [ana] = await table.start_with("ana", hints="on")
    ana.asks("hint")
    is_shown = [view_of(ana.finds(word)).round.hint is not None for word in ON_BOARD1]
    [hinted] = ana.last("results")["hinted"]
    assert is_shown.index(False) == list(ON_BOARD1).index(hinted)


def test_history_and_bests_are_whole_at_80_columns_and_the_highest_best_is_first():
    best = {"rules": "standard", "size": "4x4", "seconds": None}
    bests = [best | {"score": 5, "wildcards": 1, "shortest": 4}, best | {"score": 77}]
    view = view_with_stats(bests=bests, best_words=["counterattacking"])
    stats = text_of(tab_of(view, RoomTab.STATS))
    assert "…" not in stats
    assert stats.index("77  standard") < stats.index("5  standard") < stats.index("wildcard")

    history = tab_of(view, RoomTab.HISTORY)
    [row] = [line for line in text_of(history).splitlines() if "#1234" in line]
    assert row.endswith("untimed")
    assert len(row) <= 78
    assert "12.5 words a minute" in text_of(history)
    assert "untimed  12.5 wpm" in text_of(history, size=Size(118, 40))


async def test_a_sprint_from_the_history_does_not_guess_how_it_ended(table):
    ana = await table.join("ana", key="a").plays("sprint")
    await table.wait(31)
    table.commit()
    view = view_of(ana)
    view.ask_for_past(1)
    view.apply(link.checked((await ana.asks_slowly("review", number=1)).last("review")), 0)
    assert "the time allowed came to 0:30" in results_text(view.past.round, "ana")
