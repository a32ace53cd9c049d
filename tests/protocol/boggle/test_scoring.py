from netboggle.protocol.boggle.scoring import handicapped_score

from support.views import new_view


def test_every_factor_rounds_as_whole_numbers_do():
    for hundredths in range(10, 1001):
        for points in range(0, 300, 5):
            exact = (points * hundredths + 50) // 100
            assert handicapped_score([(points, hundredths / 100)]) == exact


def test_a_team_is_rounded_once():
    assert handicapped_score([(1, 0.5), (1, 0.5), (3, 1)]) == 4
    assert handicapped_score([]) == 0


def test_the_client_uses_it():
    view = new_view()
    dealt = {"board": ["AB"], "seconds_left": None, "found": ["ab"], "found_points": [45]}
    view.apply({"type": "round", "id": 1, "factor": 0.7, **dealt}, 0)
    assert view.round.score == 32
