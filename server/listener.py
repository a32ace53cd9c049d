"""Accepts connections, keeps the rooms' time, and shuts down in good order."""

import asyncio
import errno
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from ..protocol.errors import Code
from .connection import Connection
from .errors import InputError
from .lobby import Lobby

# One sweep over all rooms is cheaper than a timer for each thing that can expire.
TICK_SECONDS = 0.1
_BACKLOG = 1024

log = logging.getLogger(__name__)


@asynccontextmanager
async def serve(lobby: Lobby, host: str | None, port: int) -> AsyncIterator[int]:
    """Serve `lobby`, and yield the real port. Leaving ends all rounds and delivers their results.

    A `host` of None means every interface.
    """
    loop = asyncio.get_running_loop()
    connections: set[Connection] = set()
    listening = _listen(host, port)
    server = await loop.create_server(
        lambda: Connection(lobby, connections), sock=listening, backlog=_BACKLOG
    )

    ticker = asyncio.create_task(_keep_time(lobby))
    try:
        yield listening.getsockname()[1]
    finally:
        ticker.cancel()
        server.close()
        lobby.close()
        # Not Server.wait_closed(), whose meaning differs between Python versions.
        while connections:
            for connection in connections:
                connection.dismiss(Code.SERVER_STOPPING, "the host stopped the server")
            await asyncio.wait([connection.closed for connection in connections])


async def _keep_time(lobby: Lobby) -> None:
    loop = asyncio.get_running_loop()
    while True:
        await asyncio.sleep(TICK_SECONDS)
        try:
            lobby.tick(loop.time())
        except Exception:  # A fault of ours must not stop every clock for good.
            log.exception("a sweep of the rooms failed")


def _listen(host: str | None, port: int) -> socket.socket:
    """One socket, so that port 0 gives IPv4 and IPv6 the same port."""
    try:
        if host is None and socket.has_dualstack_ipv6():
            return socket.create_server(("", port), family=socket.AF_INET6, dualstack_ipv6=True)
        choices = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
        family, _, _, _, address = min(choices, key=lambda choice: choice[0] != socket.AF_INET)
        return socket.create_server(address, family=family)
    except (socket.gaierror, UnicodeError):
        cause = f"{host} is not a known host name; check --host"
    except OSError as failure:
        cause = {
            errno.EADDRINUSE: f"port {port} is in use; stop that server or give another --port",
            errno.EACCES: f"port {port} needs privileges; give a --port above 1023",
            errno.EADDRNOTAVAIL: f"{host} is not an address of this machine; check --host",
        }.get(failure.errno or 0, f"cannot listen on port {port}: {failure.strerror}")
    raise InputError(cause)
