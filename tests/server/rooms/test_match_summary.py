"""The end of a match: what the room keeps and sends, and how a client shows it."""

from unittest.mock import Mock

import pytest

from netboggle.client import phrases
from netboggle.client.joining import Joining
from netboggle.client.line_mode.narrator import Narrator
from netboggle.client.scoreboard.page import draw_scoreboard
from netboggle.client.screen_catalogue import SCREENS_BY_GAME
from netboggle.client.screens.drawing.text import Size
from netboggle.client.screens.match import MatchScreen
from netboggle.server.blocks import shipped, solution
from netboggle.server.boggle.play import awards
from netboggle.server.game.awards import Award, Feat, Rule
from netboggle.server.rooms.match import Match
from netboggle.server.rooms.scorebook import MAX_LISTED, Scorebook

from support import BOARD1
from support.views import text_of, view_of


async def begin(table, *names, **settings):
    players = [table.join(name, key=name) for name in names]
    await players[0].sets(**settings)
    return players


async def play(players, *guesses):
    """Play a round on the usual board, with a text of guesses for each player."""
    await players[0].sets(board=BOARD1)
    for player in players:
        player.does("ready")
    for player, words in zip(players, guesses, strict=True):
        for word in words.split():
            player.guess(word)
    for player in players:
        player.does("done")


def lines_for(player):
    return phrases.match_lines(view_of(player))[1:]


async def test_a_newcomer_inherits_nothing_from_a_guest_who_had_the_name(table):
    [ana] = await begin(table, "ana", rounds=2)
    sam = table.join("sam")
    await play([ana, sam], "rid", "friendly")
    sam.does("leave")
    await play([ana, table.join("sam")], "deal", "rid")
    summary = ana.last("results")["match"]["summary"]
    assert {row["name"]: row["scores"] for row in summary["players"]}["sam"] == [None, 1]
    assert "friendly" not in str(summary["awards"]).lower()


async def test_a_match_ends_with_its_rounds_and_awards_even_after_restarts(table):
    ana, bo = await begin(table, "ana", "bo", rounds=2)
    await play([ana, bo], "rid", "deal lend frost")
    assert "summary" not in ana.last("results")["match"]
    await table.restart()
    ana, bo = ana.comes_back(), bo.comes_back()
    await play([ana, bo], "friendly", "rid")
    expected = [
        "ana wins the match with 12 points, by 7. You came 2nd, with 5 points.",
        "1. ana: 12 points; by round: 1, 11",
        "2. bo: 5 points; by round: 4, 1",
        "Longest word: ana (FRIENDLY), 8 letters.",
        "Most unique words: bo, 4 words.",
        "Best comeback: ana, from 2nd to 1st.",
    ]
    view = view_of(bo)
    assert list(Narrator(view).tell(bo.last("results"), 0))[-6:] == expected
    assert phrases.summary(view)[-4:] == [expected[0], *expected[3:]]
    await table.restart()
    assert lines_for(bo.comes_back()) == expected


async def test_it_follows_renames_and_an_accepted_word(table):
    ana, bo = await begin(table, "ana", "bo", rounds=2)
    await play([ana, bo], "deal", "rid")
    ana.asks("rename", player="bo", name="Bob")
    await play([ana, bo], "lend", "fried")
    ana.asks("rename", player="Bob", name="Rob")
    assert lines_for(bo.comes_back())[2] == "2. Rob: 1 point; by round: 1, 0"
    ana.asks("accept", word="fried")
    assert lines_for(ana) == [
        "Rob wins the match with 3 points, by 1. You came 2nd, with 2 points.",
        "1. Rob: 3 points; by round: 1, 2",
        "2. ana: 2 points; by round: 1, 1",
        "Longest word: Rob (FRIED), 5 letters.",
    ]


async def test_a_leaver_is_forgotten_and_a_latecomer_makes_no_comeback(table):
    [ana] = await begin(table, "ana", rounds=2)
    guest = table.join("bo")
    await play([ana, guest], "rid", "friendly")
    guest.does("leave")
    await play([ana, table.join("cy")], "", "frost")
    assert lines_for(ana)[1:] == [
        "1. cy: 2 points; by round: -, 2",
        "2. ana: 1 point; by round: 1, 0",
        "Longest word: cy (FROST), 5 letters.",
    ]


@pytest.mark.parametrize(
    ("settings", "guesses", "expected"),
    [
        ({}, ["", ""], "The match is over, and nobody scored.|ana: 0 points|bo: 0 points"),
        ({}, ["rid"], "ana scored 1 point in a match of 1 round.|ana: 1 point"),
        (
            {},
            ["deal", "lend"],
            "ana and bo tie the match with 1 point each.|1. ana: 1 point|1. bo: 1 point|"
            "Longest word: ana (DEAL) and bo (LEND), 4 letters.",
        ),
        (
            {"rules": "coop"},
            ["rid", "rid"],
            "Everyone together scored 1 point in a match of 1 round.|Together: 1 point",
        ),
        (
            {"teams": 2},
            ["", "rid"],
            "Team 2 wins the match with 1 point, by 1. Your team came 2nd.|1. Team 2: 1 point|"
            "2. Team 1: 0 points|bo (Team 2): 1 point|ana (Team 1): 0 points|"
            "Most unique words: bo, 1 word.",
        ),
    ],
)
async def test_each_kind_of_ending(table, settings, guesses, expected):
    players = await begin(table, *["ana", "bo"][: len(guesses)], rounds=1, **settings)
    await play(players, *guesses)
    assert lines_for(players[0]) == expected.split("|")
    screen = MatchScreen(view_of(players[0]), Mock())
    assert expected.split(".")[0] in text_of(screen)
    assert "Enter" in text_of(screen, size=Size(20, 5))


async def test_no_award_names_a_sensitive_word(table, monkeypatch):
    monkeypatch.setattr(awards, "is_sensitive", lambda word, _: word == "friendly")
    players = await begin(table, "ana", rounds=1)
    await play(players, "friendly frost")
    assert lines_for(players[0])[-1] == "Longest word: ana (FROST), 5 letters."


async def test_a_race_has_its_own_awards(table):
    ana, bo = await begin(table, "ana", "bo", game="blocks", puzzle="easy-1", rounds=1)
    await table.settle()
    ana.does("ready"), bo.does("ready")
    await table.wait(4.5)
    for block, *to in solution.shortest(shipped.puzzle("easy-1")):
        ana.tries("slide", block=block, to=to)
    bo.does("done")
    assert lines_for(ana)[-2:] == [
        "Quickest solve: ana, 5 seconds.",
        "Most perfect solves: ana, 1 puzzle.",
    ]


async def test_scrabble_has_its_own_awards(deal, table):
    ana, bo = await deal(ana="CATEEEE", bo="JKQVWXZ", settings={"rounds": 1})
    ana.lays("8H", "CAT")
    bo.tries("resign")
    await table.settle()
    assert lines_for(bo)[-1] == "Best play: ana (CAT), 10 points."


async def test_enter_leads_from_the_results_to_the_match_and_then_to_a_new_one(table):
    players = await begin(table, "ana", "bo", rounds=1)
    await play(players, "friend", "rid")
    view, client = view_of(players[0]), Mock()
    results = SCREENS_BY_GAME["boggle"].results(view, client, view.round)
    assert "Enter match results" in text_of(results)
    results.press("enter", "")
    assert view.is_match_shown
    client.ready.assert_not_called()

    screen = MatchScreen(view, client)
    assert "Enter new match   Esc back" in text_of(screen)
    screen.press("enter", "")
    client.ready.assert_called_once()
    assert screen.escape()
    assert not view.is_match_shown


def long_match(player_count, rounds, round_count):
    """Return a match, and its last standing. Each player scores their own number in each round."""
    match = Match("classic", rounds)
    scores = {f"player{number}": number for number in range(player_count)}
    feats = {Award("Most", Rule.MOST, "word"): {name: Feat(1) for name in scores}}
    for _ in range(round_count):
        match.rounds_started += 1
        standing = match.add_round(scores, {}, scores, feats, is_cooperative=False)
    return match, standing


def test_a_crowd_keeps_only_its_leaders_rounds_and_an_endless_match_keeps_nothing():
    match, standing = long_match(2000, 3, 3)
    summary = standing["match"]["summary"]
    assert len(match.scorebook.scores) == len(summary["players"]) == MAX_LISTED
    assert (summary["player_count"], summary["players"][0]["scores"]) == (2000, [1999] * 3)
    assert long_match(5, None, 3)[0].scorebook == Scorebook()


def test_a_match_from_an_older_snapshot_has_its_totals_and_no_comeback():
    stored = {"rules_name": "classic", "rounds": 2, "started": 2, "totals": {"ana": 5, "bo": 1}}
    scores = {"ana": 0, "bo": 2}
    standing = Match.from_stored(stored).add_round(scores, {}, scores, {}, is_cooperative=False)
    summary = standing["match"]["summary"]
    rows = [(row["total"], row["scores"]) for row in summary["players"]]
    assert (rows, summary["awards"]) == ([(5, [None, 0]), (3, [None, 2])], [])


async def test_thirty_players_and_99_rounds_can_all_be_seen(table):
    players = await begin(table, "player0", rounds=1)
    await play(players, "")
    view = view_of(players[0])
    view.results["match"] = long_match(30, 99, 99)[1]["match"]
    screen = MatchScreen(view, Mock())
    pages = []
    for key in ["pagedown"] * 5 + ["right"] * 10:
        pages.append(text_of(screen))
        screen.press(key, "")
    assert all(">  30 player0" in page for page in pages)
    seen = set(" ".join(pages).split())
    assert seen >= {f"player{number}" for number in range(30)}
    assert seen >= {f"R{number}" for number in range(1, 100)}

    def projected(now):
        lines = draw_scoreboard(view, Joining("here"), Size(80, 24), now)
        return " ".join("".join(text for _, text in line) for line in lines)

    assert "match results" not in projected(0)
    assert "player29 wins the match" in projected(15)
    assert set(projected(15).split()) >= {f"player{number}" for number in range(30)}
