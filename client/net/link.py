"""One TCP connection to a server: opening it, the greeting, and noticing that it has died."""

import asyncio
import socket
import ssl
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from ...protocol.catalogue import game_of, schema_of
from ...protocol.errors import Code, ProtocolError
from ...protocol.framing import FROM_SERVER, FrameReader, Message, encode_frame
from ...protocol.identity import Proof, statement
from ...protocol.messages import VERSION, Hello
from ...protocol.schema import parse
from ..errors import ClientError, OutageError
from .key_store import KeyStore

QUIET_SECONDS, PONG_SECONDS = 4, 6
_CONNECT_SECONDS, _WELCOME_SECONDS = 5, 10
_READ_SIZE = 256 * 1024
_PASSING_CODES = frozenset({Code.SERVER_SUSPENDED, Code.SERVER_FULL, Code.TIMED_OUT})


@dataclass(frozen=True)
class Destination:
    host: str
    port: int
    tls: ssl.SSLContext | None

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def ending(error: Message) -> ClientError:
    """What a fatal `error` message means."""
    kind = OutageError if error["code"] in _PASSING_CODES else ClientError
    return kind(error["message"], error["code"], error.get("needs"))


class Link:
    def __init__(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, destination: Destination
    ) -> None:
        self._reader, self._writer, self._destination = reader, writer, destination
        self._frames = FrameReader(FROM_SERVER)
        self._is_welcome = False
        self._pings: deque[bool] = deque()  # For each that is unanswered, whether it is our own.

    @classmethod
    async def open(
        cls, destination: Destination, hello: Hello, keys: KeyStore | None
    ) -> tuple[Self, Message]:
        """The link, and the server's `welcome`."""
        link = cls(*await _connect(destination), destination)
        try:
            async with asyncio.timeout(_WELCOME_SECONDS):
                return link, await link._greet(hello, keys)
        except TimeoutError:
            await link.close()
            raise OutageError(
                f"{destination} does not answer as a Boggle server; check the host and port"
            ) from None
        except BaseException:
            await link.close()
            raise

    def send(self, message: Message, *, is_heartbeat: bool = False) -> None:
        if not self._writer.is_closing():
            self._writer.write(encode_frame(message))
            if message.get("type") == "ping":
                self._pings.append(is_heartbeat)

    async def read(self) -> Message:
        """The next message but for heartbeats."""
        while True:
            try:
                message = self._frames.take()
                if message is None:
                    self._frames.unread += await self._read_bytes()
                elif message["type"] == "ping":
                    self.send({"type": "pong"})
                elif not (message["type"] == "pong" and self._pings and self._pings.popleft()):
                    return checked(message)
            except ProtocolError as fault:
                raise ClientError(
                    f"{self._destination} does not talk like a Boggle server ({fault}); "
                    "check the host and port"
                ) from None

    async def close(self) -> None:
        self._writer.transport.abort()
        with suppress(OSError):
            await self._writer.wait_closed()

    async def _greet(self, hello: Hello, keys: KeyStore | None) -> Message:
        self.send(hello | {"identify": keys is not None})
        server, key = "", None
        while (message := await self.read())["type"] != "welcome":
            if message["type"] == "error" and message["fatal"]:
                raise ending(message)
            if message["type"] == "challenge" and keys and not key:
                server, key = message["server"], keys.get(message["server"], hello["name"])
                tls = message.get("tls") and self._writer.get_extra_info("ssl_object")
                certificate = tls.getpeercert(binary_form=True) if tls else b""
                signature = key.sign(
                    statement(server, message["nonce"], hello["name"], certificate)
                )
                public = key.public_key().public_bytes_raw()
                self.send(Proof(type="proof", key=public, signature=signature))
        if keys and key and (granted := message.get("account")):
            keys.keep(server, granted, key)  # So that --name ana-2 works for whoever became ana-2.
        self._is_welcome = True
        return message

    async def _read_bytes(self) -> bytes:
        for patience in (QUIET_SECONDS, PONG_SECONDS) if self._is_welcome else (None,):
            try:
                async with asyncio.timeout(patience):
                    data = await self._reader.read(_READ_SIZE)
            except TimeoutError:
                self.send({"type": "ping"}, is_heartbeat=True)
                continue
            except OSError:
                break
            if data:
                return data
            break
        if self._is_welcome:
            raise OutageError("lost the connection")
        advice = "it may be full" if self._destination.tls else "if it uses TLS, add --tls"
        raise OutageError(f"{self._destination} hung up without a word; {advice}")


def checked(message: Message) -> Message:
    # The version comes first, because another version's welcome may have other fields.
    if message["type"] == "welcome" and message.get("version", VERSION) != VERSION:
        raise ClientError(
            f"the server speaks protocol version {message['version']!s:.9} and this client "
            f"version {VERSION}; upgrade the older one"
        )
    if schema := schema_of(message):
        parse(schema, message)
        if message["type"] == "results" and game_of(message.get("dealt", message)) != game_of(
            message
        ):
            raise ProtocolError(Code.BAD_MESSAGE, "in 'results', 'dealt' is of another game")
    return message


async def _connect(to: Destination) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    try:
        async with asyncio.timeout(_CONNECT_SECONDS):
            return await asyncio.open_connection(to.host, to.port, ssl=to.tls)
    except ssl.SSLCertVerificationError as error:
        why = error.verify_message.rstrip(".")
        advice = "use a name that it is for" if "mismatch" in why else "give it with --trust FILE"
        raise ClientError(
            f"the certificate of {to} is not trusted ({why}); if it is the right one, {advice}"
        ) from None
    except ssl.SSLError:
        cause = f"{to} does not use TLS; leave out --tls, or check the port"
    except (socket.gaierror, ValueError):
        cause = f"cannot find the host {to.host}; check its spelling, or use its IP address"
    except TimeoutError:
        cause = f"no answer from {to}; check the address, and the host's firewall"
    except OSError:
        cause = (
            f"cannot connect to {to}; "
            "check the address and that boggle-server is running, or play alone with: boggle"
        )
    raise OutageError(cause)
