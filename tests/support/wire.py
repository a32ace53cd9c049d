"""A client written from docs/protocol.md, with none of netboggle's code."""

import socket
import time

import msgpack

from . import PATIENCE


def frame(value):
    payload = msgpack.packb(value)
    return len(payload).to_bytes(4, "big") + payload


class Wire:
    def __init__(self, connection):
        connection.settimeout(PATIENCE)
        self.socket = connection
        self._stream = connection.makefile("rb")
        self.bytes_a_second = None  # To stand for a slow network.

    @classmethod
    def connect(cls, port):
        return cls(socket.create_connection(("127.0.0.1", port)))

    def send(self, kind, /, **fields):
        self.socket.sendall(frame({"type": kind, **fields}))

    def read(self):
        """The next message, or None at the end of the stream."""
        length = self._stream.read(4)
        return msgpack.unpackb(self._take(int.from_bytes(length, "big"))) if length else None

    def _take(self, count):
        if not self.bytes_a_second:
            return self._stream.read(count)
        pieces = []
        for start in range(0, count, 16_384):
            pieces.append(self._stream.read(min(16_384, count - start)))
            time.sleep(len(pieces[-1]) / self.bytes_a_second)
        return b"".join(pieces)

    def expect(self, kind):
        """Return the next message, which must be of this kind. Broadcasts and pings are skipped."""
        while (message := self.read()) and message["type"] in {"roster", "room", "ping"} - {kind}:
            if message["type"] == "ping":
                self.send("pong")
        assert message, f"the connection closed before {kind}"
        assert message["type"] == kind, message
        return message

    def hello(self, name="ana", **fields):
        self.send("hello", version=1, name=name, **fields)
        return self.expect("welcome")

    def play(self, name="ana", **fields):
        """Say hello and start a round. Returns the seat's token, and the round."""
        token = self.hello(name, **fields)["token"]
        self.send("ready")
        return token, self.expect("round")

    def guess(self, word, **fields):
        self.send("guess", word=word, **fields)
        return self.expect("verdict")

    def close(self):
        self._stream.close()
        self.socket.close()
