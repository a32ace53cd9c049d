"""Turns messages into frames and back.

A frame is a 4-byte big-endian length, followed by one msgpack map.
"""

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
    """The limits on a frame that is received."""

    size: int
    # A limit on size is not enough, because msgpack allocates an array when it reads the header.
    array_length: int
    nesting: int | None = None  # The message itself is the first level.


FROM_SERVER = FrameLimits(size=64 * 1024 * 1024, array_length=4 * 1024 * 1024)


class Packed:
    """A field's value that is encoded once, however many clients it is sent to."""

    def __init__(self, value: object) -> None:
        self.data: bytes = msgpack.packb(value)


class ListPacker:
    """Encodes a long list a part at a time."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []
        self._length = 0

    def extend(self, items: list[Any]) -> None:
        header = _packer.pack_array_header(len(items))
        self._parts.append(_packer.pack(items)[len(header) :])
        self._length += len(items)

    def packed(self) -> Packed:
        whole = Packed([])
        whole.data = b"".join([_packer.pack_array_header(self._length), *self._parts])
        return whole


def encode_frame(message: Message) -> bytes:
    try:
        payload = _packer.pack(message)
    except TypeError:  # Packed values are rare, so trying is faster than looking for one first.
        parts = _parts_of(message)
        return b"".join([_LENGTH.pack(sum(map(len, parts))), *parts])
    return _LENGTH.pack(len(payload)) + payload


def _parts_of(fields: Message) -> list[bytes]:
    """Encode a map one field at a time, taking the values that are already packed as they are."""
    parts = [_packer.pack_map_header(len(fields))]
    for key, value in fields.items():
        parts.append(_packer.pack(key))
        if type(value) is dict:
            parts += _parts_of(value)
        else:
            parts.append(value.data if type(value) is Packed else _packer.pack(value))
    return parts


class FrameReader:
    """Decodes messages from the bytes that are added to `unread`, in pieces of any size."""

    def __init__(self, limits: FrameLimits) -> None:
        self.limits = limits
        self.unread = bytearray()
        self.at_eof = False  # The owner sets this when no more bytes will come.

    def take(self) -> Message | None:
        """Remove and return the next message, or return None if it has not fully arrived.

        Raise ProtocolError for a bad frame. The stream cannot be used after that.
        """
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
        # Each level takes at least one byte, so a short frame such as a guess needs no check.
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
    """Return whether a container of these values is nested more than `levels` deep."""
    while not _CONTAINERS.isdisjoint(map(type, values)):
        levels -= 1
        if levels == 0:
            return True
        children: list[Any] = []
        for value in values:
            if type(value) is dict:
                children += value.values()
            elif type(value) is list:
                children += value
        values = children
    return False
