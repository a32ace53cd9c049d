"""Runs a server: it restores its rooms, accepts clients, keeps time, and stops in good order."""

import asyncio
import logging
import socket
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from itertools import chain, repeat
from time import monotonic, time

from ..protocol.errors import Code
from .net import sockets
from .net.channel import LINGER_SECONDS
from .net.connection import Connection
from .net.group_commit import GroupCommit
from .net.listener import Listener
from .net.rate import Debts
from .net.tls import Tls
from .net.visitors import VisitorsSocket
from .recovery import recover
from .requests.admission import Admission
from .requests.local_invitation import LocalInvitation
from .requests.session import Services
from .requests.table import RequestTable
from .rooms.lobby import Lobby
from .rooms.room import Room
from .steps import log_if_slow
from .store import Store, server_state
from .store.server_state import Site
from .workers.vocabularies import Vocabularies

# One loop over the rooms, and one over the connections, are cheaper than a timer for each.
TICK_SECONDS = 0.1
# A round starts on the tick after its deal, and a solo player is waiting for the first one.
_FIRST_TICKS_SECONDS = [0.01] * 20
_CHECK_SECONDS = 1.0
# How long the rooms of a stopped server wait for it, before their rounds go into the history.
_KEPT_SECONDS = 30 * 24 * 3600
_KEPT_SECONDS_ON_PORT_0 = 3600

log = logging.getLogger(__name__)


class Server:
    def __init__(
        self,
        services: Services,
        listening: socket.socket,
        site: Site,
        tls: Tls | None,
        visitors: VisitorsSocket | None,
    ) -> None:
        self.port = site.port
        self.stopping = asyncio.Event()
        self.is_suspending = False
        self._lobby = services.lobby
        self._store = services.store
        self._commit = GroupCommit(
            self._lobby.journal,
            write=lambda batch: services.store.write(server_state.write, site, batch),
            on_stall=self._on_stall,
        )
        self._commit.failure.add_done_callback(lambda _: self._on_commit_failure())
        requests = RequestTable(self._lobby.settings.games)
        debts = Debts()
        self._listener = Listener(
            listening,
            lambda address, uses_tls: Connection(
                address, uses_tls, services, requests, self._commit, debts
            ),
            self._lobby.limits,
            tls,
            visitors,
        )
        self._tasks = [
            asyncio.create_task(self._tick_rooms()),
            asyncio.create_task(self._work_off_backlog()),
            asyncio.create_task(self._keep_watch()),
        ]

    def stop(self, *, suspend: bool) -> None:
        """Ask the server to stop. Suspended rounds go on after a restart.

        Otherwise rounds end now, except for those that can be saved, which go on too.
        """
        if not self.stopping.is_set():
            self.is_suspending = suspend
            self.stopping.set()

    async def close(self) -> None:
        """Store the rooms and dismiss the clients. If a commit has failed, raise its exception."""
        self._stop_taking_requests()
        self._lobby.backlog.run_to_end()
        self._lobby.journal.record_clock()
        saved_rooms = self._lobby.autosave_all()
        returning = {seat.peer for room in saved_rooms for seat in room.members}
        if not self.is_suspending:
            self._lobby.close(except_for=saved_rooms)
        await self._commit.settle()
        self._lobby.suspend()
        if not self._commit.failure.done():
            for connection in self._listener.connections:
                if self.is_suspending or connection in returning:
                    connection.dismiss(Code.SERVER_SUSPENDED, "the server was suspended")
                else:
                    connection.dismiss(Code.SERVER_STOPPING, "the host stopped the server")
        await self._listener.close(LINGER_SECONDS)
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if self._commit.failure.done():
            raise self._commit.failure.result()

    def _stop_taking_requests(self) -> None:
        self._listener.stop_accepting()
        for task in self._tasks:
            task.cancel()
        for connection in self._listener.connections:
            connection.detach()

    def _on_commit_failure(self) -> None:
        """Stop. Nothing that was acknowledged is lost, and clients keep the rest to send again."""
        self.stop(suspend=True)
        self._stop_taking_requests()
        for connection in self._listener.connections:
            connection.cut_off(Code.SERVER_SUSPENDED, "the server cannot store anything just now")

    def _on_stall(self, seconds: float) -> None:
        log.warning("the server stood still for %.1f s, and so did its clocks", seconds)
        self._lobby.refund_time(seconds)

    async def _tick_rooms(self) -> None:
        for pause in chain(_FIRST_TICKS_SECONDS, repeat(TICK_SECONDS)):
            await asyncio.sleep(pause)
            due = deque(self._lobby.rooms_due(monotonic()))
            # Ticking in turns means that no round ends during a commit, when nobody can move.
            await self._commit.take_turn("ticks", partial(self._tick_some, due))
            while due:
                await self._commit.take_turn("ticks", partial(self._tick_some, due))

    def _tick_some(self, due: deque[Room]) -> None:
        is_slice_over = self._lobby.backlog.new_slice()
        while due:
            room = due.popleft()
            now = monotonic()
            self._lobby.tick_room(room, now)
            log_if_slow(monotonic() - now, f"[{room.name}] a tick")
            if is_slice_over():
                break

    async def _work_off_backlog(self) -> None:
        backlog = self._lobby.backlog
        while True:
            await backlog.has_jobs.wait()
            await self._commit.take_turn("backlog", backlog.run_slice)

    async def _keep_watch(self) -> None:
        """Look out for sleep, for a lost database and for silent clients."""
        while True:
            clock_difference = time() - monotonic()
            await asyncio.sleep(_CHECK_SECONDS)
            now = monotonic()
            if time() - now > clock_difference + _CHECK_SECONDS:
                # The machine slept, and `monotonic` with it. Only the clients' clocks went on.
                self._lobby.resend_clocks()
            if self._store.has_lost_file():
                # An idle server would not notice. The commit rescues what it can, and then fails.
                self._lobby.journal.record_clock()
                self._commit.wake()
            for connection in self._listener.connections:
                connection.check(now)


@asynccontextmanager
async def serve(
    lobby: Lobby,
    store: Store,
    vocabularies: Vocabularies,
    host: str | None,
    port: int,
    *,
    password: str = "",
    tls: Tls | None = None,
    is_solo: bool = False,
    visitors: VisitorsSocket | None = None,
    invite: Callable[[int], LocalInvitation | None] = lambda port: None,
) -> AsyncIterator[Server]:
    """Run a server. A `host` of None means every interface, and a `port` of 0 any free port.

    `invite` is given the real port, and returns what to tell clients of how others can join.
    """
    if is_solo:
        kept_seconds = 0
    elif port == 0:
        kept_seconds = _KEPT_SECONDS_ON_PORT_0
    else:
        kept_seconds = _KEPT_SECONDS
    with sockets.listen(host, port) as listening:
        real_host, real_port, *_ = listening.getsockname()
        site = Site(real_host, real_port, kept_seconds)
        # Any rooms that are stored for a port picked by chance were another server's.
        await recover(lobby, store, site, keep_rooms=port != 0)
        certificate = tls.certificate if tls else b""
        admission = Admission(lobby, store, password, certificate, invite(real_port))
        services = Services(lobby, store, admission, vocabularies)
        server = Server(services, listening, site, tls, visitors)
        try:
            yield server
        finally:
            await server.close()
