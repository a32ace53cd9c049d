"""How a round scores teams, and what it says about its lesson."""

from random import Random

import pytest

from netboggle.protocol.boggle.messages import Sharing
from netboggle.server.boggle.play.handicap import Handicap
from netboggle.server.boggle.play.scorecards import Scorecard, Scorecards

from support import BOARD1


@pytest.mark.parametrize("sharing", list(Sharing))
@pytest.mark.parametrize("seed", range(10))
def test_a_team_scores_each_of_its_words_once_unless_another_team_cancels_it(sharing, seed):
    random = Random(seed)
    teams = {f"p{number}": 1 + number % 3 for number in range(7)}
    scorecards = Scorecards(sharing)
    for player, team in teams.items():
        scorecards.add(player, Scorecard(Handicap(), shortest=1, team=team))
    finds = random.sample([(player, "a" * size) for player in teams for size in range(1, 9)], 15)
    for player, word in finds:
        scorecards.record(player, word, len(word), is_common=False)

    for team in (1, 2, 3):
        words = {word for player, word in finds if teams[player] == team}
        if sharing is Sharing.CANCELS:
            words -= {word for player, word in finds if teams[player] != team}
        score = sum(score for name, score in scorecards.scores().items() if teams[name] == team)
        assert score == sum(map(len, words))


async def test_a_teammates_word_scores_nothing_more_and_is_not_cancelled(table):
    ana, bo, cy = await table.start_with("ana", "bo", "cy", teams=2, rules="classic", board=BOARD1)
    ana.finds("friend rid")
    bo.finds("rid")
    verdict = cy.guess("friend")
    assert (verdict["valid"], verdict["points"], verdict["teammate"]) == (True, 0, "ana")
    assert cy.comes_back().last("round")["found_points"] == [0]
    ana.room.close()
    results = ana.last("results")
    assert [row["word"] for row in results["shared"]] == ["rid"]
    assert [(row["team"], row["score"]) for row in results["teams"]] == [(1, 3), (2, 0)]


@pytest.fixture
async def pupil(table):
    ana = table.join("ana", key="ana")
    await ana.sets(board="none")
    await ana.asks_slowly("lesson", name="week.txt", data=b"February - the month after January")
    await table.settle()
    return ana.does("ready")


async def test_a_lesson_word_counts_though_the_dictionary_lacks_it(pupil, table):
    assert pupil.last("round")["lesson"] == {"board": 1, "boards": 1, "count": 1, "found": []}
    verdict = pupil.guess("february")
    assert (verdict["points"], verdict["lesson"]) == (11, True)
    results = pupil.does("done").last("results")
    assert "february" in results["words"]
    assert results["planted"] == ["february"]
    assert results["lesson"] == [
        {"word": "february", "players": ["ana"], "count": 1, "meaning": "the month after January"}
    ]
    assert table.leaderboard()["leaders"] == []


async def test_hints_lead_to_a_lesson_word_with_the_teachers_meaning(pupil):
    hint = [pupil.asks("hint").last("hint") for _ in range(3)][-1]
    assert (hint["length"], hint["definition"]) == (8, "the month after January")
