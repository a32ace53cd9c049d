"""Learns whom the SSH gateway's connections are for. They all come from loopback."""

import asyncio
import hmac
import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ...protocol.addresses import address_of
from ...protocol.gateway import PASS_BYTES, PREAMBLE_BYTES, VISITORS_HOST, Preamble
from . import sockets


@dataclass(frozen=True)
class VisitorsSocket:
    """Where the gateway connects. The machine's other users can too, so it must show a pass."""

    listening: socket.socket
    gateway_pass: bytes = field(repr=False)

    @property
    def port(self) -> int:
        port: int = self.listening.getsockname()[1]
        return port

    async def read_address(self, accepted: socket.socket) -> str:
        """Read a preamble, and return the address by which the visitor's limits are counted.

        Raises ValueError or OSError unless the preamble is whole and has the pass.
        """
        loop = asyncio.get_running_loop()
        data = b""
        while len(data) < PREAMBLE_BYTES:
            piece = await loop.sock_recv(accepted, PREAMBLE_BYTES - len(data))
            if not piece:
                break
            data += piece
        preamble = Preamble.decode(data)
        if not hmac.compare_digest(preamble.gateway_pass, self.gateway_pass):
            raise ValueError("the pass is wrong")
        return address_of(preamble.host)


@contextmanager
def listen_for_visitors() -> Iterator[VisitorsSocket]:
    with sockets.listen(VISITORS_HOST, 0) as listening:
        yield VisitorsSocket(listening, secrets.token_bytes(PASS_BYTES))
