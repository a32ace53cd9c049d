"""The scoreboard's connection, which can outlast a server that is stopped and started again."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from ...protocol.errors import Code
from ...protocol.framing import Message
from ..errors import ClientError, OutageError
from ..net.client import Client

_RETRY_SECONDS = 1


class Watcher:
    """`Client` comes back after an outage, but gives up when the host stops the server."""

    def __init__(self, client: Client, join_again: Callable[[], Awaitable[Client]]) -> None:
        self._client = client
        self._join_again = join_again
        self._has_server_stopped = False

    async def receive(self) -> Message:
        """Return the next message. Raise ClientError if the server turns the scoreboard away."""
        while self._has_server_stopped:
            await asyncio.sleep(_RETRY_SECONDS)
            with suppress(OutageError):
                self._client = await self._join_again()
                self._has_server_stopped = False
                return self._client.welcome
        try:
            return await self._client.receive()
        except ClientError as error:
            if error.code != Code.SERVER_STOPPING:
                raise
            self._has_server_stopped = True
            await self._client.close()
            return {"type": "connection", "up": False, "message": str(error), "attempt": 1}

    async def leave(self) -> None:
        await self._client.leave()
