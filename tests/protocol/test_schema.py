"""Tests the checking of messages against their schemas."""

import pytest

from netboggle.protocol.boggle.messages import Guess, RoundMessage
from netboggle.protocol.errors import ProtocolError
from netboggle.protocol.messages import Hello, Roster
from netboggle.protocol.schema import parse

HELLO = {"type": "hello", "version": 1, "name": "ana"}
ROUND = {"type": "round", "id": 1, "board": [["A"]], "seconds_left": 3, "found": []}


@pytest.mark.parametrize(
    ("schema", "message"),
    [
        (Hello, HELLO | {"room": None, "colour": "blue"}),
        (Guess, {"type": "guess", "word": "cat", "id": "a1", "round": 7}),
        (RoundMessage, ROUND),
        (RoundMessage, ROUND | {"seconds_left": None}),
    ],
)
def test_optional_and_unknown_fields_pass(schema, message):
    assert parse(schema, message) is message


@pytest.mark.parametrize(
    ("schema", "message", "fault"),
    [
        (Hello, {"type": "hello", "version": 1}, "'name' is missing"),
        (Hello, HELLO | {"name": b"ana"}, "'name' has the wrong type"),
        (Hello, HELLO | {"version": True}, "'version' has the wrong type"),
        (Hello, HELLO | {"games": ["boggle", 2]}, "'games' has the wrong type"),
        (Guess, {"type": "guess", "word": "cat", "id": [1]}, "'id' has the wrong type"),
        (RoundMessage, ROUND | {"seconds_left": float("nan")}, "'seconds_left' has the wrong type"),
        (Roster, {"type": "roster", "needed": 1, "players": [{}]}, "'players' has the wrong type"),
    ],
)
def test_a_bad_field_is_named(schema, message, fault):
    with pytest.raises(ProtocolError, match=fault):
        parse(schema, message)
