"""Who gets in: the passwords, the proof of a name, and the way back to a seat."""

import asyncio
import hmac
import logging
import secrets
import time
from collections.abc import Callable
from datetime import date
from typing import TypeVar

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from ...protocol.errors import Code, PasswordError, ProtocolError
from ...protocol.history import SoloKind
from ...protocol.identity import Challenge, Proof, statement
from ...protocol.messages import DEFAULT_GAME, Hello, Join, Solo
from ...protocol.text import name_key
from ..rate_limiter import RateLimiter
from ..rooms.lobby import Lobby
from ..rooms.names import names_like
from ..rooms.seat import Peer, Status, Visitor
from ..rooms.seat_index import Place
from ..store import accounts

WRONG_PASSWORD_SECONDS = 0.5

Result = TypeVar("Result")

log = logging.getLogger(__name__)


class Admission:
    def __init__(self, lobby: Lobby, password: str, certificate: bytes) -> None:
        """Either may be empty."""
        self._lobby, self._services = lobby, lobby.services
        self._password, self._certificate = password, certificate
        self._wrong_tries = RateLimiter(1, per_seconds=WRONG_PASSWORD_SECONDS)
        self._new_names = RateLimiter(self._services.limits.names, per_seconds=3600)

    def challenge(self) -> Challenge:
        server, tls = self._services.store.server_id, bool(self._certificate)
        return Challenge(type="challenge", server=server, nonce=secrets.token_hex(16), tls=tls)

    def proven_key(self, hello: Hello, challenge: Challenge, proof: Proof) -> bytes | None:
        if (key := proof.get("key")) is None:
            return None
        signed = statement(
            challenge["server"], challenge["nonce"], hello["name"], self._certificate
        )
        try:
            Ed25519PublicKey.from_public_bytes(key).verify(proof.get("signature") or b"", signed)
        except (InvalidSignature, ValueError):
            raise ProtocolError(Code.BAD_PROOF, "the signature does not match the key") from None
        return key

    async def admit(
        self, peer: Peer, address: str, hello: Hello, key: bytes | None
    ) -> tuple[Visitor, Place]:
        """Give back the seat that the token or the key is for, or else a new one."""
        password = hello.get("password") or ""
        if self._password:
            await self._slowly(address, password, lambda: self._check_password(password))
        account = await self._account(address, hello["name"], key) if key else None
        games, reconnects = hello.get("games") or [DEFAULT_GAME], bool(hello.get("reconnects"))
        visitor = Visitor(peer, address, hello["name"], account, games, reconnects)

        if place := self._services.directory.with_token(hello.get("resume") or ""):
            return visitor, self._lobby.resume(visitor, place, time.monotonic(), by_key=False)
        if account and (place := await self._vacant_seat(account.id, hello)):
            return visitor, self._lobby.resume(visitor, place, time.monotonic(), by_key=True)
        if solo := hello.get("solo"):
            return visitor, await self.play_alone(visitor, solo, None)
        return visitor, await self._first_room(visitor, hello)

    async def join(self, visitor: Visitor, request: Join, leaving: Place | None) -> Place:
        return await self._slowly(
            visitor.address,
            request.get("password") or "",
            lambda: self._lobby.join(visitor, request, time.monotonic(), leaving),
        )

    async def play_alone(self, visitor: Visitor, request: Solo, leaving: Place | None) -> Place:
        if visitor.account and self._is_on_daily(visitor.account.id, request):
            raise ProtocolError(Code.REFUSED, "you are in a daily round already; finish that one")
        store, day = self._services.store, date.today().isoformat()
        usual = self._lobby.settings.games[DEFAULT_GAME]
        game = await usual.solo(request, visitor.account, visitor.address, store, day)
        name = request["kind"].lower()
        return self._lobby.play_alone(visitor, name, game, time.monotonic(), leaving)

    async def _account(self, address: str, name: str, key: bytes) -> accounts.Account | None:
        """Names are kept for ever, so an address that has claimed too many gets a guest's place."""
        store, now = self._services.store, time.monotonic()
        if not store.now(accounts.holding, key):
            if self._new_names.wait(address, now):
                log.info("%s has claimed too many names, and joins as a guest", address)
                return None
            self._new_names.spend(address, 1, now)
        return await store.write(accounts.claim, names_like(name, self._services.limits.name), key)

    async def _first_room(self, visitor: Visitor, hello: Hello) -> Place:
        """On a server with no password of its own, `password` may be the room's."""
        request = Join(room=hello.get("room"), watch=hello.get("watch"))
        if self._password or hello.get("room_password") is not None:
            return await self.join(
                visitor, request | {"password": hello.get("room_password")}, None
            )
        try:
            return await self.join(visitor, request | {"password": hello.get("password")}, None)
        except PasswordError as refusal:
            refusal.needs = "password"
            raise

    def _is_on_daily(self, account: int, request: Solo) -> bool:
        """Or a look at the board could be followed by a try that ends first, and so counts."""
        owned = self._services.directory.owned_by(account)
        return request["kind"].lower() == SoloKind.DAILY and any(
            _is_playing(place, request) for place in owned
        )

    def _check_password(self, given: str) -> None:
        if not hmac.compare_digest(given.encode(), self._password.encode(errors="replace")):
            raise PasswordError("the server", given, needs="password")

    async def _slowly(self, address: str, password: str, attempt: Callable[[], Result]) -> Result:
        """After a wrong password, its address waits before any is looked at, right or wrong.

        Were only the refusal delayed, a guesser could take silence for an answer and hang up.
        """
        tries = self._wrong_tries
        while password and (wait := tries.until_full(address, time.monotonic())):  # noqa: ASYNC110
            await asyncio.sleep(wait)
        try:
            return attempt()
        except PasswordError:
            if password:
                tries.spend(address, 1, time.monotonic())
                await asyncio.sleep(WRONG_PASSWORD_SECONDS)
            raise

    async def _vacant_seat(self, account: int, hello: Hello) -> Place | None:
        """One of the account's, where `hello` wants to be, in which nobody answers a ping."""

        def suits(place: Place) -> bool:
            room, seat = place
            if solo := hello.get("solo"):
                return _is_playing(place, solo)
            is_there = not hello.get("room") or room.key == name_key(self._lobby.room_name(hello))
            can_show = room.game.name in (hello.get("games") or [DEFAULT_GAME])
            is_watching = seat.status is Status.WATCHING
            return is_there and can_show and is_watching == bool(hello.get("watch"))

        def owned() -> list[Place]:
            return list(filter(suits, self._services.directory.owned_by(account)))

        peers = [seat.peer for _, seat in owned()]
        silent: list[Peer | None] = [None]
        if peers and all(peers):
            probed = list(filter(None, peers))
            answers = await asyncio.gather(*(peer.is_alive() for peer in probed))
            silent += [peer for peer, answer in zip(probed, answers, strict=True) if not answer]
        return next((place for place in owned() if place[1].peer in silent), None)


def _is_playing(place: Place, solo: Solo) -> bool:
    room, seat = place
    is_of_kind = room.settings.private and room.name == solo["kind"].lower()
    return is_of_kind and room.match.started <= 1 and seat.status is Status.PLAYING
