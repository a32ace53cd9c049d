"""A running server: it picks up where it left off, keeps time, and stops in good order."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import monotonic

from ..protocol.errors import Code
from .net import sockets
from .net.channel import LINGER_SECONDS
from .net.connection import Connection
from .net.group_commit import GroupCommit
from .net.listener import Listener
from .net.tls import Tls
from .recovery import recover
from .requests.admission import Admission
from .rooms.lobby import Lobby
from .store import journal
from .store.journal import Site

# One sweep is cheaper than a timer for each thing that can expire.
TICK_SECONDS = 0.1
_CHECK_SECONDS = 1.0
_TURN_SECONDS = 0.001
# How long the rooms of a stopped server wait for it, before their rounds go into the history.
_KEPT_SECONDS, _KEPT_SECONDS_ON_PORT_0 = 30 * 24 * 3600, 3600


class Server:
    def __init__(
        self, lobby: Lobby, listening: socket.socket, site: Site, password: str, tls: Tls | None
    ) -> None:
        self.port: int = listening.getsockname()[1]
        self.stopping = asyncio.Event()
        self.suspends = False
        self._lobby = lobby
        services, door = lobby.services, Admission(lobby, password, tls.certificate if tls else b"")
        self._commit = commit = GroupCommit(
            services.journal,
            lambda batch: services.store.write(journal.write, site, batch),
            lobby.give_back,
        )
        self._listener = Listener(
            listening,
            lambda address: Connection(address, lobby, door, commit),
            services.limits,
            tls,
        )
        self._sweeps = [asyncio.create_task(sweep()) for sweep in (self._keep_time, self._check)]
        commit.failure.add_done_callback(lambda _: self._give_up())

    def stop(self, *, suspend: bool) -> None:
        """Suspended rounds go on after a restart. Others end now, unless they can be put aside."""
        if not self.stopping.is_set():
            self.suspends = suspend
            self.stopping.set()

    async def close(self) -> None:
        """Raises whatever kept the store from being written."""
        self._halt()
        commit = self._commit
        self._lobby.services.journal.note_time()
        lasting = self._lobby.put_aside()
        to_return = {seat.peer for room in lasting for seat in room.members}
        if not self.suspends:
            self._lobby.close(sparing=set(lasting))
        await commit.settle()
        self._lobby.suspend()
        for connection in () if commit.failure.done() else self._listener.connections:
            if self.suspends or connection in to_return:
                connection.dismiss(Code.SERVER_SUSPENDED, "the server was suspended")
            else:
                connection.dismiss(Code.SERVER_STOPPING, "the host stopped the server")
        await self._listener.close(LINGER_SECONDS)
        await asyncio.gather(*self._sweeps, return_exceptions=True)
        if commit.failure.done():
            raise commit.failure.result()

    def _halt(self) -> None:
        self._listener.stop_accepting()
        for sweep in self._sweeps:
            sweep.cancel()
        for connection in self._listener.connections:
            connection.detach()

    def _give_up(self) -> None:
        """Nothing that was acknowledged is lost, and clients keep the rest to send again."""
        self._halt()
        for connection in self._listener.connections:
            connection.cut_off(Code.SERVER_SUSPENDED, "the server cannot store anything just now")
        self.stop(suspend=True)

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(TICK_SECONDS)
            await self._commit.next_turn()  # No round ends while its players cannot move.
            turn_began = monotonic()
            for room in self._lobby.due(turn_began):
                now = monotonic()
                self._lobby.tend(room, now)
                if now - turn_began > _TURN_SECONDS:
                    await self._commit.next_turn()
                    turn_began = monotonic()
            self._commit.wake()

    async def _check(self) -> None:
        while True:
            await asyncio.sleep(_CHECK_SECONDS)
            now = monotonic()
            for connection in self._listener.connections:
                connection.check(now)


@asynccontextmanager
async def serve(
    lobby: Lobby,
    host: str | None,
    port: int,
    *,
    password: str = "",
    tls: Tls | None = None,
    is_solo: bool = False,
) -> AsyncIterator[Server]:
    """A `host` of None means every interface, and a `port` of 0 any that is free."""
    with sockets.listen(host, port) as listening:
        kept = 0 if is_solo else _KEPT_SECONDS if port else _KEPT_SECONDS_ON_PORT_0
        real_host, real_port, *_ = listening.getsockname()
        site = Site(real_host, real_port, kept)
        # Rooms that are found on a port picked by chance are not ours.
        await recover(lobby, site, go_on=port != 0)
        server = Server(lobby, listening, site, password, tls)
        try:
            yield server
        finally:
            await server.close()
