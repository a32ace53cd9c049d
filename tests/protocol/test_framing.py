"""Tests the encoding of frames, and the limits on reading them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from netboggle.protocol.errors import ProtocolError
from netboggle.protocol.framing import FrameReader, Packed, encode_frame
from netboggle.server.limits import Limits

from support.wire import frame

FROM_CLIENT = Limits().frames
MESSAGES = [{"type": "ready"}, {"type": "guess", "word": "café", "id": 2**63}]


def read(data):
    reader = FrameReader(FROM_CLIENT)
    reader.unread += data
    return list(iter(reader.take, None))


def framed(payload):
    return len(payload).to_bytes(4, "big") + payload


def test_a_frame_is_a_length_and_a_map():
    assert encode_frame({"type": "ping"}) == b"\0\0\0\x0b\x81\xa4type\xa4ping"


@pytest.mark.parametrize("size", [1, 3, 1000])
def test_pieces_of_any_size_give_the_same_messages(size):
    data = b"".join(map(frame, MESSAGES))
    reader = FrameReader(FROM_CLIENT)
    received = []
    for start in range(0, len(data), size):
        reader.unread += data[start : start + size]
        received += iter(reader.take, None)
    assert received == MESSAGES


def test_a_length_is_refused_before_its_payload_arrives():
    assert read((64 * 1024).to_bytes(4, "big")) == []
    with pytest.raises(ProtocolError, match="65,537 bytes"):
        read((64 * 1024 + 1).to_bytes(4, "big"))


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(framed(b""), id="empty"),
        pytest.param(framed(b"\xc1"), id="reserved byte"),
        pytest.param(framed(b"\x81\xa4type\xa1a\x00"), id="trailing byte"),
        pytest.param(framed(b"\x81\xa4type\xa1\xff"), id="bad UTF-8"),
        pytest.param(framed(b"\x91" * 4000), id="deep nesting"),
        pytest.param(framed(b"\xdc\xff\xff" * 1000), id="huge arrays"),
        pytest.param(framed(b"\x81\x90\x00"), id="list as key"),
        pytest.param(frame(["type"]), id="not a map"),
        pytest.param(frame({"word": "cat"}), id="no type"),
        pytest.param(frame({"type": 1}), id="number as type"),
    ],
)
def test_malformed_frames_are_the_peers_fault(data):
    with pytest.raises(ProtocolError) as raised:
        read(data)
    assert raised.value.code == "bad_frame"


@given(st.binary(max_size=40))
def test_any_payload_gives_a_message_or_a_protocol_error(tail):
    try:
        [message] = read(framed(b"\x82\xa4type\xa1x" + tail))
    except ProtocolError:
        return
    assert isinstance(message["type"], str)


@pytest.mark.parametrize("wrap", [lambda value: [1, value], lambda value: {"a": value}])
def test_nesting_is_limited(wrap):
    value = 0
    for _ in range(63):
        value = wrap(value)
    assert read(frame({"type": "x", "value": value}))
    with pytest.raises(ProtocolError, match="64 deep"):
        read(frame({"type": "x", "value": wrap(value)}))


def test_a_packed_value_changes_nothing_on_the_wire():
    words = ["café", "rid"]
    assert encode_frame({"type": "x", "a": Packed(words), "b": 1}) == frame(
        {"type": "x", "a": words, "b": 1}
    )
