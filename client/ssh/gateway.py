"""Listens for SSH connections, lets anyone in, and holds each connection to the limits.

asyncssh refuses every kind of forwarding unless a method of `SSHServer` allows it.
`_Connection` defines none of those, and the only thing that it opens is a `Channel`.
"""

import asyncio
import logging
import socket
import time
from functools import partial
from pathlib import Path

import asyncssh

from ...protocol.addresses import IPV6_PREFIX, address_of
from ...protocol.gateway import VISITORS_HOST, GatewaySettings, Listening, Preamble
from ..net.key_store import KeyStore
from ..net.link import Destination
from .channel import LOCALE_VARIABLES, Channel
from .host_key import load_host_key
from .probes import Probes
from .visit import Visitor, serve
from .visitor_keys import VisitorKeys

MAX_UNSENT_BYTES = 4 * 1024 * 1024
_RENAMED_FOLDER = "ssh-names"  # It is beside the host key.
_WINDOW_BYTES = 16 * 1024  # A visitor can send this much that has not been read.
_MAX_AUTH_TRIES = 20
_KEEPALIVE_SECONDS = 10
_KEEPALIVES = 4  # A connection is dead once this many have had no answer.
_PROBE_KEEPALIVE_SECONDS = 0.4
_PROBE_SECONDS = 2.5
_CHECK_SECONDS = 1
_FAREWELL_SECONDS = 2
_STOP_SECONDS = 5  # A whole class has its screens closed in turn.

log = logging.getLogger(__name__)


class Gateway:
    def __init__(self, settings: GatewaySettings) -> None:
        """Raise ClientError if the host key cannot be had."""
        self._settings = settings
        self._host_key = load_host_key(Path(settings.host_key_path))
        self._visitors = _Visitors(settings)
        self._acceptor: asyncssh.SSHAcceptor | None = None
        self._checker: asyncio.Task[None] | None = None

    async def start(self, listener: socket.socket) -> Listening:
        limits = self._settings.limits
        self._acceptor = await asyncssh.listen(
            sock=listener,
            backlog=socket.SOMAXCONN,
            server_factory=partial(_Connection, self._visitors),
            server_host_keys=[self._host_key],
            server_version="netboggle",
            max_startups=limits.handshakes or None,
            per_source_max_startups=limits.handshakes_per_address or None,
            per_source_net_block_size=(32, IPV6_PREFIX),
            login_timeout=limits.handshake_seconds,
            max_auth_tries=_MAX_AUTH_TRIES,
            max_sessions=1,
            keepalive_interval=_KEEPALIVE_SECONDS,
            keepalive_count_max=_KEEPALIVES,
            window=_WINDOW_BYTES,
            accept_env=[*LOCALE_VARIABLES, "NO_COLOR"],
            agent_forwarding=False,
            x11_forwarding=False,
            compression_algs=["none"],  # A small packet could otherwise unpack to a huge one.
            gss_host=None,  # Otherwise asyncssh would look up this machine's name.
            x509_trusted_certs=None,
            line_editor=False,
            encoding=None,
        )
        self._checker = asyncio.create_task(self._keep_checking())
        return Listening(listener.getsockname()[1], self._host_key.get_fingerprint())

    async def stop(self) -> None:
        """Restore each visitor's terminal and hang up. Their seats are kept."""
        assert self._acceptor
        assert self._checker
        self._acceptor.close()
        self._checker.cancel()
        await asyncio.gather(*(each.close() for each in self._visitors.connections))

    async def _keep_checking(self) -> None:
        while True:
            await asyncio.sleep(_CHECK_SECONDS)
            for connection in list(self._visitors.connections):
                connection.check(time.monotonic())


class _Visitors:
    """The connections that have authenticated, and what they share."""

    def __init__(self, settings: GatewaySettings) -> None:
        self.settings = settings
        self.probes = Probes()
        self.renamed = KeyStore(Path(settings.host_key_path).with_name(_RENAMED_FOLDER))
        self.connections: dict[_Connection, str] = {}  # Each is given with its network.

    def why_full(self, network: str) -> str | None:
        limits = self.settings.limits
        if 0 < limits.visitors <= len(self.connections):
            return "the server has too many SSH visitors; try again later"
        if 0 < limits.visitors_per_address <= list(self.connections.values()).count(network):
            return "there are too many SSH visitors from your address; try again later"
        return None


class _Connection(asyncssh.SSHServer):
    """One visitor's connection. Any key is accepted, and someone who has none is a guest.

    The method `none` is refused, because a client that can use it never shows its key.
    """

    _connection: asyncssh.SSHServerConnection

    def __init__(self, visitors: _Visitors) -> None:
        self._visitors = visitors
        self._address = ""
        self._offered_key: bytes | None = None
        self._proved_key: bytes | None = None
        self._channel: Channel | None = None
        self._last_used = 0.0

    def check(self, now: float) -> None:
        """Hang up on a visitor who does not read, or who has had no session for too long."""
        channel = self._channel
        if channel and channel.task and not channel.task.done():
            self._last_used = now
        if self._unsent_bytes() > MAX_UNSENT_BYTES:
            log.info("%s does not read its SSH output, and is dropped", self._address)
            self._connection.abort()
        elif now - self._last_used > self._visitors.settings.limits.handshake_seconds:
            self._connection.disconnect(asyncssh.DISC_BY_APPLICATION, "there is only a game here")

    async def close(self) -> None:
        # A visit that the server has dismissed ends by itself, once it has shown the results.
        if self._channel and not await self._wait_for_end(_FAREWELL_SECONDS):
            self._channel.drop()
            # The visitor's `ssh` hangs up once it has shown the last of the output.
            await self._wait_for_end(_STOP_SECONDS)
        self._connection.close()

    def _unsent_bytes(self) -> int:
        """Return how much output is waiting. asyncssh has no limit on it.

        It waits for the channel's window, for the end of a key exchange, or for the socket. Only
        the first has a public name, so pyproject.toml pins asyncssh's version.
        """
        transport = self._connection._transport
        deferred = self._connection._deferred_packets
        return (
            (self._channel.unsent_bytes if self._channel else 0)
            + sum(len(part) for _, parts in deferred for part in parts)
            + (transport.get_write_buffer_size() if transport else 0)
        )

    async def _probe(self) -> None:
        """Find out quickly whether this connection is dead and, if so, let its visit end."""
        self._connection.set_keepalive(_PROBE_KEEPALIVE_SECONDS, _KEEPALIVES)
        if not await self._wait_for_end(_PROBE_SECONDS):
            self._connection.set_keepalive(_KEEPALIVE_SECONDS, _KEEPALIVES)

    async def _wait_for_end(self, seconds: float) -> bool:
        """Return whether the connection closes, and its visit ends, within this time."""
        try:
            async with asyncio.timeout(seconds):
                await self._connection.wait_closed()
                if self._channel and self._channel.task:
                    await asyncio.wait([self._channel.task])
        except TimeoutError:
            return False
        return True

    # asyncssh calls the rest.

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self._address = conn.get_extra_info("peername")[0]

    def connection_lost(self, exc: Exception | None) -> None:
        self._visitors.connections.pop(self, None)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._offered_key = key.public_data
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self._offered_key = None
        return True  # There are no questions.

    def auth_completed(self) -> None:
        self._proved_key = self._offered_key  # It is the latest attempt that has succeeded.
        network = address_of(self._address)
        if reason := self._visitors.why_full(network):
            self._connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, reason)
            return
        self._visitors.connections[self] = network
        self._last_used = time.monotonic()

    def session_requested(self) -> Channel:
        visitors = self._visitors
        settings = visitors.settings
        key = self._proved_key
        preamble = Preamble(settings.gateway_pass, self._address).encode()
        visitor = Visitor(
            user_name=self._connection.get_extra_info("username"),
            address=self._address,
            ssh_key=key,
            keys=VisitorKeys(settings.secret, key, visitors.renamed) if key else None,
            server=Destination(VISITORS_HOST, settings.visitors_port, tls=None, preamble=preamble),
            probe=self._probe,
            secret=settings.secret,
        )
        self._channel = Channel(partial(serve, visitor, visitors.probes))
        return self._channel
