"""Starts the SSH gateway's process, starts it again if it dies, and stops it."""

import asyncio
import hmac
import importlib.util
import logging
import os
import subprocess
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from time import monotonic

from ...protocol.gateway import Failure, GatewaySettings, Listening, decode_reply
from ...server.errors import InputError
from ...server.limits import Limits
from ...server.net.sockets import Binding
from ...server.net.visitors import VisitorsSocket
from ...server.store import Store
from ..arguments import passwords
from ..common.shell import quoted_for_shell

COMMAND = (sys.executable, "-P", "-m", "netboggle.cli.ssh_gateway")
HOST_KEY_NAME = "ssh_host_key"

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Timing:
    """All of these are in seconds."""

    to_start: float = 30
    to_stop: float = 10  # Meanwhile the gateway sends its visitors their last screens.
    first_pause: float = 0.25  # The pause before a restart doubles while the gateway keeps failing.
    longest_pause: float = 30
    steady: float = 60  # A gateway that has run for this long was not failing.


def require_asyncssh() -> None:
    """Raise InputError, which says what to install, if the gateway's library is missing."""
    if importlib.util.find_spec("asyncssh") is not None:
        return
    # The project is not on PyPI, so the extra is named by the path of a checkout.
    package = Path(__file__).resolve().parents[2]
    advice = "--ssh-port needs asyncssh, which comes with the extra ssh"
    if (package / "pyproject.toml").is_file():
        raise InputError(f"{advice}: pip install -e {quoted_for_shell(f'{package}[ssh]')}")
    raise InputError(f"{advice}; in netboggle's folder: pip install {quoted_for_shell('.[ssh]')}")


def gateway_settings(
    binding: Binding, port: int, store: Store, visitors: VisitorsSocket, limits: Limits
) -> GatewaySettings:
    return GatewaySettings(
        host=str(binding.address),
        port=port,
        host_key_path=str(store.path.parent.absolute() / HOST_KEY_NAME),
        visitors_port=visitors.port,
        gateway_pass=visitors.gateway_pass,
        # Visitors' keys come from this, so a change to it would take their names from them.
        secret=hmac.digest(store.daily_secret.encode(), b"ssh gateway", "sha256"),
        limits=limits.for_gateway,
    )


class GatewayProcess:
    def __init__(
        self,
        settings: GatewaySettings,
        command: Sequence[str] = COMMAND,
        timing: Timing | None = None,
        sleep: Callable[[float], Awaitable[None]] = asyncio.sleep,
    ) -> None:
        self._settings = settings
        self._command = command
        self._timing = timing or Timing()
        self._sleep = sleep
        self._process: asyncio.subprocess.Process | None = None

    @asynccontextmanager
    async def running(self) -> AsyncIterator[Listening]:
        """Keep a gateway running during the block. Raise InputError if the first cannot start."""
        try:
            listening = await self._start()
            self._settings = replace(self._settings, port=listening.port)
            restarting = asyncio.create_task(self._restart_whenever_it_ends())
            try:
                yield listening
            finally:
                restarting.cancel()
                await asyncio.wait([restarting])
        finally:
            await self._stop()

    async def _start(self) -> Listening:
        environment = dict(os.environ)
        environment.pop(passwords.VARIABLE, None)  # Each visitor must give it for themselves.
        self._process = process = await asyncio.create_subprocess_exec(
            *self._command,
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env=environment,
            # Ctrl-C must reach only the server, which has results to deliver through the gateway.
            # Each system ignores one of these.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert process.stdin
        assert process.stdout
        process.stdin.write(self._settings.encode())
        try:
            async with asyncio.timeout(self._timing.to_start):
                reply = decode_reply(await process.stdout.readline())
        except TimeoutError:
            reply = Failure(f"the SSH gateway did not start within {self._timing.to_start:g} s")
        except ValueError:
            reply = Failure("the SSH gateway failed as it started")
        if isinstance(reply, Failure):
            raise InputError(reply.error)
        return reply

    async def _restart_whenever_it_ends(self) -> None:
        pause = self._timing.first_pause
        while True:
            assert self._process
            started = monotonic()
            code = await self._process.wait()
            if monotonic() - started >= self._timing.steady:
                pause = self._timing.first_pause
            problem = f"the SSH gateway ended with code {code}"
            while problem:
                log.warning("%s; trying again in %g s", problem, pause)
                await self._stop()
                await self._sleep(pause)
                pause = min(2 * pause, self._timing.longest_pause)
                problem = await self._try_to_start()

    async def _try_to_start(self) -> str:
        """Return why the gateway could not start, or "" if it has."""
        try:
            listening = await self._start()
        except (InputError, OSError) as error:
            return f"cannot take ssh: {error}"
        log.info("the SSH gateway is back, with the host key %s", listening.fingerprint)
        return ""

    async def _stop(self) -> None:
        """Close the gateway's stdin, which asks it to end. Kill it if it does not."""
        process = self._process
        if process is None:
            return
        assert process.stdin
        process.stdin.close()
        try:
            await asyncio.wait_for(process.wait(), self._timing.to_stop)
        except TimeoutError:
            log.warning("the SSH gateway did not stop, and was killed")
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
