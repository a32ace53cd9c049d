"""Bytes to messages and back. A frame is a 4-byte big-endian length, then one msgpack map."""

import struct
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import msgpack

from .errors import Code, ProtocolError

Message = Mapping[str, Any]

_LENGTH = struct.Struct(">I")
_MAX_MAP_FIELDS = 256


@dataclass(frozen=True)
class FrameLimits:
    size: int
    # Size alone is no guard: msgpack allocates an array as soon as it reads the header.
    array_length: int


BEFORE_HELLO = FrameLimits(size=4 * 1024, array_length=256)
FROM_CLIENT = FrameLimits(size=64 * 1024, array_length=1024)
FROM_SERVER = FrameLimits(size=64 * 1024 * 1024, array_length=4 * 1024 * 1024)


def encode_frame(message: Message) -> bytes:
    payload = msgpack.packb(message)
    return _LENGTH.pack(len(payload)) + payload


class FrameReader:
    """Collects bytes, in pieces of any size, into messages."""

    def __init__(self, limits: FrameLimits) -> None:
        self.limits = limits
        self._buffer = bytearray()

    def feed(self, data: bytes) -> None:
        self._buffer += data

    def __iter__(self) -> Iterator[Message]:
        """Take each whole message fed so far. After a ProtocolError the stream is unusable."""
        while len(self._buffer) >= _LENGTH.size:
            (length,) = _LENGTH.unpack_from(self._buffer)
            if length > self.limits.size:
                raise ProtocolError(
                    Code.FRAME_TOO_LARGE,
                    f"a frame of {length:,} bytes is over the limit of {self.limits.size:,}",
                )
            end = _LENGTH.size + length
            if len(self._buffer) < end:
                return
            payload = self._buffer[_LENGTH.size : end]
            del self._buffer[:end]
            yield self._decode(payload)

    def _decode(self, payload: bytearray) -> Message:
        try:
            message = msgpack.unpackb(
                payload, max_array_len=self.limits.array_length, max_map_len=_MAX_MAP_FIELDS
            )
        except (ValueError, msgpack.UnpackException):
            raise ProtocolError(
                Code.BAD_FRAME, "a frame must hold one valid msgpack value, within the limits"
            ) from None
        if not isinstance(message, dict) or not isinstance(message.get("type"), str):
            raise ProtocolError(Code.BAD_FRAME, "a frame must hold a map with a string 'type'")
        return message
