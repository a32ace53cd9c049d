"""Accepts connections, up to the limits, and keeps count of them."""

import asyncio
import logging
import socket
from collections import Counter
from collections.abc import Callable

from ...protocol.errors import Code
from ..limits import Limits
from . import sockets
from .connection import Connection
from .tls import Tls

# The store, the workers and the log need descriptors too, as do clients that are being refused.
_SPARE_DESCRIPTORS = 32
_MAX_REFUSALS_AT_ONCE = 64
_ACCEPTS_IN_A_TURN = 8

log = logging.getLogger(__name__)


class Listener:
    """An accept loop. The one in asyncio would not count a client that is in a TLS handshake."""

    def __init__(
        self,
        listening: socket.socket,
        new_connection: Callable[[str], Connection],
        limits: Limits,
        tls: Tls | None,
    ) -> None:
        self.connections: set[Connection] = set()
        self._new_connection = new_connection
        self._limits = limits
        self._tls = tls
        possible = sockets.raise_descriptor_limit() - _SPARE_DESCRIPTORS - _MAX_REFUSALS_AT_ONCE
        self._max_connections = max(1, min(limits.connections or possible, possible))
        self._admitted = Counter[str]()
        self._admitted_count = 0
        self._serving: set[asyncio.Task[None]] = set()
        listening.setblocking(False)
        self._accepting = asyncio.create_task(self._accept(listening))

    def stop_accepting(self) -> None:
        self._accepting.cancel()

    async def close(self, seconds: float) -> None:
        """Give the connections this long to end by themselves."""
        if self.connections:
            await asyncio.wait([each.closed for each in self.connections], timeout=seconds)
        for connection in self.connections:
            connection.abort()
        await asyncio.sleep(0)
        for task in self._serving:  # Those that are still in a handshake.
            task.cancel()
        await asyncio.gather(self._accepting, *self._serving, return_exceptions=True)

    async def _accept(self, listening: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        while True:
            for _ in range(_ACCEPTS_IN_A_TURN):
                try:
                    accepted, (host, *_) = await loop.sock_accept(listening)
                except ConnectionError:
                    continue
                except OSError as error:
                    log.warning("cannot accept a connection: %s", error.strerror)
                    await asyncio.sleep(1)
                else:
                    self._admit_or_refuse(accepted, sockets.address_of(host))
            await asyncio.sleep(0)

    def _admit_or_refuse(self, accepted: socket.socket, address: str) -> None:
        refusal = self._refusal(address)
        if not refusal:
            self._count(address, 1)
        elif len(self._serving) - self._admitted_count >= _MAX_REFUSALS_AT_ONCE:
            accepted.close()
            return
        task = asyncio.create_task(self._serve(accepted, address, refusal))
        self._serving.add(task)
        task.add_done_callback(self._serving.discard)

    def _refusal(self, address: str) -> str:
        """Return why a connection from this address must be refused, or "" if it need not be."""
        if self._admitted_count >= self._max_connections:
            return f"the server is full, at {self._max_connections:,} connections"
        if 0 < self._limits.per_address <= self._admitted[address]:
            return f"the server takes {self._limits.per_address:,} connections from one address"
        return ""

    def _count(self, address: str, change: int) -> None:
        self._admitted_count += change
        self._admitted[address] += change
        if not self._admitted[address]:
            del self._admitted[address]

    async def _serve(self, accepted: socket.socket, address: str, refusal: str) -> None:
        connection = self._new_connection(address)
        if refusal:
            connection.detach()
        try:
            sockets.tune(accepted)
            await asyncio.get_running_loop().connect_accepted_socket(
                lambda: connection,
                accepted,
                ssl=self._tls.context if self._tls else None,
                ssl_handshake_timeout=self._limits.hello_seconds if self._tls else None,
            )
            self.connections.add(connection)
            if refusal:
                log.info("%s was refused: %s", address, refusal)
                connection.dismiss(Code.SERVER_FULL, refusal)
            await asyncio.shield(connection.closed)
        except OSError as error:
            log.info(
                "%s could not connect: %s",
                address,
                getattr(error, "reason", None) or error.strerror or "it hung up",
            )
            accepted.close()
        finally:
            self.connections.discard(connection)
            if not refusal:
                self._count(address, -1)
