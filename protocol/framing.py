"""Bytes to messages and back. A frame is a 4-byte big-endian length, then one msgpack map."""

import struct
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

import msgpack

from .errors import Code, ProtocolError

Message = Mapping[str, Any]

_LENGTH = struct.Struct(">I")
_MAX_MAP_FIELDS = 256
_CONTAINERS = frozenset({list, dict})
_packer = msgpack.Packer()


@dataclass(frozen=True)
class FrameLimits:
    size: int
    # Size alone is no guard: msgpack allocates an array as soon as it reads the header.
    array_length: int
    nesting: int | None = None  # The message itself is the first level.


FROM_SERVER = FrameLimits(size=64 * 1024 * 1024, array_length=4 * 1024 * 1024)


class Packed:
    """The value of a message's field, encoded once for all who are to be sent it."""

    def __init__(self, value: object) -> None:
        self.data: bytes = msgpack.packb(value)


def encode_frame(message: Message) -> bytes:
    try:
        payload = _packer.pack(message)
    except TypeError:  # Nearly every message has no Packed value, so none is looked for first.
        return _encode_in_parts(message)
    return _LENGTH.pack(len(payload)) + payload


def _encode_in_parts(message: Message) -> bytes:
    parts = [_packer.pack_map_header(len(message))]
    for key, value in message.items():
        parts += _packer.pack(key), value.data if type(value) is Packed else _packer.pack(value)
    return b"".join([_LENGTH.pack(sum(map(len, parts))), *parts])


class FrameReader:
    """Makes messages of the bytes that are added to `unread`, in pieces of any size."""

    def __init__(self, limits: FrameLimits) -> None:
        self.limits = limits
        self.unread = bytearray()

    def take(self) -> Message | None:
        """The next whole message, if there is one. After a ProtocolError the stream is unusable."""
        buffer, limits = self.unread, self.limits
        if len(buffer) < _LENGTH.size:
            return None
        (length,) = _LENGTH.unpack_from(buffer)
        if length > limits.size:
            raise ProtocolError(
                Code.FRAME_TOO_LARGE,
                f"a frame of {length:,} bytes is over the limit of {limits.size:,}",
            )
        end = _LENGTH.size + length
        if len(buffer) < end:
            return None
        payload = buffer[_LENGTH.size : end]
        del buffer[:end]
        try:
            message = msgpack.unpackb(
                payload, max_array_len=limits.array_length, max_map_len=_MAX_MAP_FIELDS
            )
        except (ValueError, msgpack.UnpackException):
            raise ProtocolError(
                Code.BAD_FRAME, "a frame must hold one valid msgpack value, within the limits"
            ) from None
        if type(message) is not dict or type(message.get("type")) is not str:
            raise ProtocolError(Code.BAD_FRAME, "a frame must hold a map with a string 'type'")
        # Each level takes a byte, so a guess is too short to need looking into.
        if (
            limits.nesting
            and length > limits.nesting
            and _is_deeper(message.values(), limits.nesting)
        ):
            raise ProtocolError(
                Code.BAD_FRAME, f"a message may be nested {limits.nesting} deep at most"
            )
        return message


def _is_deeper(values: Collection[Any], levels: int) -> bool:
    while not _CONTAINERS.isdisjoint(map(type, values)):
        levels -= 1
        if not levels:
            return True
        containers = (value for value in values if type(value) in _CONTAINERS)
        values = [
            item for each in containers for item in (each.values() if type(each) is dict else each)
        ]
    return False
