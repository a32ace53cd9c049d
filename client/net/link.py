"""One TCP connection to a server: opening it, the greeting, and noticing that it has died."""

import asyncio
import socket
import ssl
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from ...protocol.catalogue import game_of, schema_of
from ...protocol.errors import Code, ProtocolError
from ...protocol.framing import FROM_SERVER, FrameReader, Message, encode_frame
from ...protocol.identity import Proof, bytes_to_sign
from ...protocol.invitation import with_port
from ...protocol.messages import VERSION, Hello
from ...protocol.schema import parse
from ..errors import ClientError, OutageError
from .key_store import Keys

QUIET_SECONDS = 4  # After this much silence, the link sends a ping.
PONG_SECONDS = 6  # After this much more, the link is taken to be dead.
_CONNECT_SECONDS = 5
_WELCOME_SECONDS = 10
_READ_SIZE = 256 * 1024
_TEMPORARY_CODES = frozenset({Code.SERVER_SUSPENDED, Code.SERVER_FULL, Code.TIMED_OUT})


@dataclass(frozen=True)
class Destination:
    host: str
    port: int
    tls: ssl.SSLContext | None
    preamble: bytes = field(default=b"", repr=False)  # It is sent before the first frame.

    def __str__(self) -> str:
        return with_port(self.host, self.port)


def exception_for(error: Message) -> ClientError:
    """Return the exception that a fatal `error` message stands for."""
    exception_class = OutageError if error["code"] in _TEMPORARY_CODES else ClientError
    return exception_class(error["message"], error["code"], error.get("needs"))


class Link:
    """One connection. It answers the server's pings, and sends its own when the server is quiet."""

    def __init__(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, destination: Destination
    ) -> None:
        self._reader = reader
        self._writer = writer
        self._destination = destination
        self._frames = FrameReader(FROM_SERVER)
        self._is_welcomed = False
        # For each unanswered ping, True if it is this link's heartbeat and not the caller's ping.
        self._unanswered_pings: deque[bool] = deque()

    @classmethod
    async def open(
        cls, destination: Destination, hello: Hello, keys: Keys | None
    ) -> tuple[Self, Message]:
        """Connect and say hello. Return the link and the server's `welcome`."""
        reader, writer = await _connect(destination)
        writer.write(destination.preamble)
        link = cls(reader, writer, destination)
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

    @property
    def unsent_bytes(self) -> int:
        return self._writer.transport.get_write_buffer_size()

    def send(self, message: Message, *, is_heartbeat: bool = False) -> None:
        if not self._writer.is_closing():
            self._writer.write(encode_frame(message))
            if message.get("type") == "ping":
                self._unanswered_pings.append(is_heartbeat)

    async def read(self) -> Message:
        """Return the next message that is not a heartbeat. Raise ClientError if the link ends."""
        while True:
            try:
                message = self._frames.take()
                if message is None:
                    self._frames.unread += await self._read_bytes()
                elif message["type"] == "ping":
                    self.send({"type": "pong"})
                elif message["type"] == "pong" and self._unanswered_pings:
                    answers_heartbeat = self._unanswered_pings.popleft()
                    if not answers_heartbeat:
                        return checked(message)
                else:
                    return checked(message)
            except ProtocolError as error:
                raise ClientError(
                    f"{self._destination} does not talk like a Boggle server ({error}); "
                    "check the host and port"
                ) from None

    async def close(self) -> None:
        self._writer.transport.abort()
        # All waits share one future. If this one cancelled it, a later `close` would raise too.
        await asyncio.shield(self._wait_closed())

    async def _wait_closed(self) -> None:
        with suppress(OSError):
            await self._writer.wait_closed()

    async def _greet(self, hello: Hello, keys: Keys | None) -> Message:
        """Send `hello`, answer the server's challenge if there is one, and return the `welcome`."""
        self.send(hello | {"identify": keys is not None})
        server_id = ""
        key = None
        while (message := await self.read())["type"] != "welcome":
            if message["type"] == "error" and message["fatal"]:
                raise exception_for(message)
            if message["type"] == "challenge" and keys and not key:
                server_id = message["server"]
                key = keys.get(server_id, hello["name"])
                self._send_proof(message, hello["name"], key)

        account = message.get("account")
        if keys and key and account:
            # The server may have named the player ana-2, and then --name ana-2 must find this key.
            keys.add(server_id, account, key)
        self._is_welcomed = True
        return message

    def _send_proof(self, challenge: Message, name: str, key: Ed25519PrivateKey) -> None:
        certificate = b""
        tls = self._writer.get_extra_info("ssl_object")
        if tls and challenge.get("tls"):
            certificate = tls.getpeercert(binary_form=True)
        signature = key.sign(
            bytes_to_sign(challenge["server"], challenge["nonce"], name, certificate)
        )
        public_key = key.public_key().public_bytes_raw()
        self.send(Proof(type="proof", key=public_key, signature=signature))

    async def _read_bytes(self) -> bytes:
        """Return the next bytes. Raise OutageError if the server hangs up, or ignores a ping."""
        # Before the welcome, `open` sets the time limit.
        timeouts = (QUIET_SECONDS, PONG_SECONDS) if self._is_welcomed else (None,)
        for timeout in timeouts:
            try:
                async with asyncio.timeout(timeout):
                    data = await self._reader.read(_READ_SIZE)
            except TimeoutError:
                self.send({"type": "ping"}, is_heartbeat=True)
                continue
            except OSError:
                break
            if not data:
                break
            return data

        if self._is_welcomed:
            raise OutageError("lost the connection")
        advice = "it may be full" if self._destination.tls else "if it uses TLS, add --tls"
        raise OutageError(f"{self._destination} hung up without a word; {advice}")


def checked(message: Message) -> Message:
    """Return a message from the server, after checking it against its schema.

    Raise ProtocolError if it does not fit, and ClientError if the server has another version.
    """
    # The version comes first, because another version's welcome may have other fields.
    if message["type"] == "welcome" and message.get("version", VERSION) != VERSION:
        raise ClientError(
            f"the server speaks protocol version {message['version']!s:.9} and this client "
            f"version {VERSION}; upgrade the older one"
        )
    schema = schema_of(message)
    if not schema:
        return message
    parse(schema, message)
    if message["type"] == "review":
        results_schema = schema_of({**message, "type": "results"})
        if not results_schema or "dealt" not in message:
            raise ProtocolError(Code.BAD_MESSAGE, "'review' has no round that can be shown")
        parse(results_schema, message)
    has_round = message["type"] in ("results", "review") and "dealt" in message
    if has_round and game_of(message["dealt"]) != game_of(message):
        raise ProtocolError(Code.BAD_MESSAGE, f"in '{message['type']}', 'dealt' is of another game")
    return message


async def _connect(destination: Destination) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
    """Open the socket. On failure, raise an error that tells the player what to check."""
    try:
        async with asyncio.timeout(_CONNECT_SECONDS):
            return await asyncio.open_connection(
                destination.host, destination.port, ssl=destination.tls
            )
    except ssl.SSLCertVerificationError as error:
        cause = error.verify_message.rstrip(".")
        advice = "use a name that it is for" if "mismatch" in cause else "give it with --trust FILE"
        raise ClientError(
            f"the certificate of {destination} is not trusted ({cause}); "
            f"if it is the right one, {advice}"
        ) from None
    except ssl.SSLError:
        cause = f"{destination} does not use TLS; leave out --tls, or check the port"
    except (socket.gaierror, ValueError):
        cause = (
            f"cannot find the host {destination.host}; check its spelling, or use its IP address"
        )
    except TimeoutError:
        cause = f"no answer from {destination}; check the address, and the host's firewall"
    except OSError:
        cause = (
            f"cannot connect to {destination}; "
            "check the address and that boggle-server is running, or play alone with: boggle"
        )
    raise OutageError(cause)
