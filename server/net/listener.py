"""Accepts connections, up to the limits, and keeps count of them."""

import asyncio
import logging
import socket
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any

from ...protocol.addresses import address_of
from ...protocol.errors import Code
from ..limits import Limits
from . import sockets
from .connection import Connection
from .tls import Tls
from .visitors import VisitorsSocket

# The store, the workers and the log need descriptors too, as do clients that are being refused.
_SPARE_DESCRIPTORS = 32
_MAX_REFUSALS_AT_ONCE = 64
_MAX_PREAMBLES_AT_ONCE = 16
_ACCEPTS_IN_A_TURN = 8

log = logging.getLogger(__name__)


class Listener:
    """An accept loop. The one in asyncio would not count a client that is in a TLS handshake.

    Visitors over SSH come by a second socket, and share every count with the other clients.
    """

    def __init__(
        self,
        listening: socket.socket,
        new_connection: Callable[[str, bool], Connection],
        limits: Limits,
        tls: Tls | None,
        visitors: VisitorsSocket | None,
    ) -> None:
        """`new_connection` is given the client's address, and whether it uses TLS."""
        self.connections: set[Connection] = set()
        self._new_connection = new_connection
        self._limits = limits
        self._tls = tls
        possible = sockets.raise_descriptor_limit() - _SPARE_DESCRIPTORS - _MAX_REFUSALS_AT_ONCE
        self._max_connections = max(1, min(limits.connections or possible, possible))
        self._admitted = Counter[str]()
        self._admitted_count = 0
        self._serving: set[asyncio.Task[None]] = set()
        self._preambles = asyncio.Semaphore(_MAX_PREAMBLES_AT_ONCE)
        self._is_accepting = True
        self._accepting = [asyncio.create_task(self._accept(listening, self._take_client))]
        if visitors:
            take_visitor = partial(self._take_visitor, visitors)
            self._accepting.append(
                asyncio.create_task(self._accept(visitors.listening, take_visitor))
            )

    def stop_accepting(self) -> None:
        self._is_accepting = False
        for task in self._accepting:
            task.cancel()

    async def close(self, seconds: float) -> None:
        """Give the connections this long to end by themselves."""
        if self.connections:
            await asyncio.wait([each.closed for each in self.connections], timeout=seconds)
        for connection in self.connections:
            connection.abort()
        await asyncio.sleep(0)
        for task in self._serving:  # Those that are still in a handshake or a preamble.
            task.cancel()
        await asyncio.gather(*self._accepting, *self._serving, return_exceptions=True)

    async def _accept(
        self, listening: socket.socket, take: Callable[[socket.socket, str], Awaitable[None]]
    ) -> None:
        listening.setblocking(False)
        loop = asyncio.get_running_loop()
        while True:
            for _ in range(_ACCEPTS_IN_A_TURN):
                try:
                    accepted, (host, *_) = await loop.sock_accept(listening)
                except OSError as error:
                    if sockets.is_hang_up(error):
                        continue
                    log.warning("cannot accept a connection: %s", error.strerror)
                    await asyncio.sleep(1)
                else:
                    await take(accepted, host)
            await asyncio.sleep(0)

    async def _take_client(self, accepted: socket.socket, host: str) -> None:
        self._admit_or_refuse(accepted, address_of(host), self._tls)

    async def _take_visitor(
        self, visitors: VisitorsSocket, accepted: socket.socket, _gateway_host: str
    ) -> None:
        """Start to read a preamble. If many are being read, wait, so that the rest queue up."""
        try:
            await self._preambles.acquire()
        except asyncio.CancelledError:
            accepted.close()
            raise
        self._start(self._identify_visitor(visitors, accepted))

    async def _identify_visitor(self, visitors: VisitorsSocket, accepted: socket.socket) -> None:
        address = None
        try:
            async with asyncio.timeout(self._limits.hello_seconds):
                address = await visitors.read_address(accepted)
        except (OSError, ValueError):
            log.info("a connection to the SSH gateway's port was closed, as it showed no pass")
        finally:
            self._preambles.release()
            if address and self._is_accepting:
                self._admit_or_refuse(accepted, address, tls=None)
            else:
                accepted.close()

    def _admit_or_refuse(self, accepted: socket.socket, address: str, tls: Tls | None) -> None:
        refusal = self._refusal(address)
        if not refusal:
            self._count(address, 1)
        elif len(self._serving) - self._admitted_count >= _MAX_REFUSALS_AT_ONCE:
            accepted.close()
            return
        self._start(self._serve(accepted, address, tls, refusal))

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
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

    async def _serve(
        self, accepted: socket.socket, address: str, tls: Tls | None, refusal: str
    ) -> None:
        connection = self._new_connection(address, tls is not None)
        if refusal:
            connection.detach()
        try:
            sockets.tune(accepted)
            await asyncio.get_running_loop().connect_accepted_socket(
                lambda: connection,
                accepted,
                ssl=tls.context if tls else None,
                ssl_handshake_timeout=self._limits.hello_seconds if tls else None,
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
