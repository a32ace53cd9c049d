"""Today's code still does everything that each release was recorded doing."""

import json
from pathlib import Path

import pytest

from compatibility.scenarios import SCENARIOS
from compatibility.transcript import differences

RECORDINGS = sorted(Path(__file__).parent.glob("*/expected/*.json"))


def release_and_scenario(recording):
    return f"{recording.parents[1].name}-{recording.stem}"


@pytest.mark.parametrize("recording", RECORDINGS, ids=release_and_scenario)
def test_nothing_that_a_release_had_is_missing_or_changed(recording):
    release = recording.parents[1]
    seen = SCENARIOS[recording.stem](release)
    found = seen.differences_from(json.loads(recording.read_text()))
    assert not found, "\n".join(found)


def test_every_scenario_has_a_recording():
    assert {recording.stem for recording in RECORDINGS} == set(SCENARIOS)


@pytest.mark.parametrize(
    ("old", "new", "is_allowed"),
    [
        ({"score": 1}, {"score": 1, "bonus": 2}, True),
        ({"score": 1}, {"points": 1}, False),
        ({"score": 1}, {"score": 2}, False),
        ({"valid": True}, {"valid": 1}, False),
        ({"found": ["rid"]}, {"found": ["rid", "ride"]}, False),
        ({"features": ["chat"]}, {"features": ["teams", "chat"]}, True),
        ({"features": ["chat"]}, {"features": ["teams"]}, False),
        ({"token": "abc"}, {"token": "xyz"}, True),
        ({"token": "abc"}, {"token": None}, False),
        ({"token": "abc"}, {}, False),
        ({"seconds_left": 180}, {"seconds_left": 179.5}, True),
        ({"seconds_left": 180}, {"seconds_left": 0}, False),
    ],
)
def test_the_comparison_allows_additions_only(old, new, is_allowed):
    found = differences(old, new, "message", varying={"token"})
    assert (found == []) == is_allowed
