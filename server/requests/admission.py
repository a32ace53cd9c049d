"""Decides who gets in, and where: it checks passwords, gives out names, and finds old seats."""

import asyncio
import hmac
import logging
from collections.abc import Callable, Iterable
from datetime import date
from time import monotonic
from typing import TypeVar

from ...protocol.errors import Code, PasswordError, ProtocolError
from ...protocol.history import SoloKind
from ...protocol.messages import DEFAULT_GAME, Hello, Join, Solo
from ...protocol.text import name_key
from ..errors import InputError
from ..rate_limiter import RateLimiter
from ..rooms.lobby import Lobby, Place, check_can_play_in, private_room_key
from ..rooms.members import BOT_NAMES
from ..rooms.names import NameOwners, names_like, usual_names
from ..rooms.seat import Peer, Status, Visitor, new_token
from ..store import Store, accounts, dailies
from ..store.accounts import Account
from ..store.game_history import GameHistory
from .greeting import Greeting
from .local_invitation import LocalInvitation

WRONG_PASSWORD_SECONDS = 0.5
_MAX_TOKEN_LENGTH = 100

Result = TypeVar("Result")

log = logging.getLogger(__name__)


class Admission:
    def __init__(
        self,
        lobby: Lobby,
        store: Store,
        password: str,
        certificate: bytes,
        invitation: LocalInvitation | None = None,
    ) -> None:
        """`password` and `certificate` are empty if the server has none."""
        self._lobby = lobby
        self._store = store
        self._password = password
        self._certificate = certificate
        self._invitation = invitation
        self._wrong_passwords = RateLimiter(1, per_seconds=WRONG_PASSWORD_SECONDS)
        self._new_names = RateLimiter(lobby.limits.names, per_seconds=3600)
        # With one look-up at a time, a crowd that arrives together is seated one by one, and the
        # event loop serves the others in between.
        self._name_look_up = asyncio.Lock()

    def new_greeting(self, deadline: float, *, uses_tls: bool) -> Greeting:
        """Even on a server with a certificate, the SSH gateway's connections do not use TLS."""
        return Greeting(self._store.server_id, self._certificate if uses_tls else b"", deadline)

    async def admit(
        self, peer: Peer, address: str, hello: Hello, key: bytes | None
    ) -> tuple[Visitor, Place]:
        """Give a client back the seat that its token, key or secret is for, or else a new one."""
        password = hello.get("password") or ""
        if self._password:
            await self._throttle_passwords(
                address, password, lambda: self._check_password(password)
            )
        token = (hello.get("resume") or new_token())[:_MAX_TOKEN_LENGTH]
        # A seat that is held can be resumed, even if its names would no longer be allowed.
        if self._lobby.place_with_token(token) is None:
            self._lobby.check_player_name(hello["name"])
            self._lobby.check_room_name(hello)
        account = await self._claim_account(address, hello["name"], key) if key else None
        await peer.take_over_debt(account)
        games = hello.get("games") or [DEFAULT_GAME]
        reconnects = bool(hello.get("reconnects"))
        invitation = self._invitation.for_client(address) if self._invitation else None
        visitor = Visitor(
            peer,
            address,
            hello["name"],
            account,
            games,
            reconnects,
            token,
            invitation,
            handles_any_alphabet=bool(hello.get("alphabets")),
            guest_secret="" if account else (hello.get("guest_secret") or "")[:_MAX_TOKEN_LENGTH],
        )

        if place := self._lobby.place_with_token(token):
            self._lobby.resume(visitor, place, monotonic(), by_key=False)
        elif place := await self._vacant_place(visitor, hello):
            self._lobby.resume(visitor, place, monotonic(), by_key=account is not None)
        elif solo := hello.get("solo"):
            place = await self.play_alone(visitor, solo, leaving=None)
        else:
            place = await self._join_first_room(visitor, hello)
        return visitor, place

    async def join(self, visitor: Visitor, request: Join, leaving: Place | None) -> Place:
        starting_bots = BOT_NAMES[: len(self._lobby.settings.bots)]
        owners = await self.name_owners([visitor.seat_name, *starting_bots])
        if wrapping_up := self._lobby.wrapping_up(request):
            await wrapping_up.result()
        return await self._throttle_passwords(
            visitor.address,
            request.get("password") or "",
            lambda: self._lobby.join(visitor, request, owners, monotonic(), leaving),
        )

    async def play_alone(self, visitor: Visitor, request: Solo, leaving: Place | None) -> Place:
        kind = request["kind"].lower()
        if kind == SoloKind.DAILY and visitor.account:
            # Otherwise one could study the board in one terminal, and be scored in another.
            places = self._lobby.places_owned_by(visitor.account.id)
            if any(_is_playing_solo(place, kind) for place in places):
                raise ProtocolError(
                    Code.REFUSED, "you are in a daily round already; finish that one"
                )
        usual = self._lobby.settings.games[DEFAULT_GAME]
        if usual.solo is None:
            raise InputError(f"{usual.name} has no rounds for one player")
        alphabet = usual.alphabet
        if leaving and leaving.room.game.has_languages:
            alphabet = leaving.room.game.alphabet
        # This comes before a try at the daily board is claimed.
        check_can_play_in(visitor, [alphabet])
        solo = usual.solo.in_language(alphabet)
        owners = await self.name_owners([visitor.seat_name])
        history = GameHistory(self._store, usual.name, alphabet)
        day = date.today().isoformat()
        game = await solo.game_for(
            request, visitor.account, visitor.address, history, day, is_arriving=leaving is None
        )
        room_key = private_room_key()
        if kind == SoloKind.DAILY and visitor.account:
            claim = (visitor.account.id, await solo.daily_name(day), room_key)
            if not await self._store.write(dailies.claim_try, *claim):
                raise InputError("you have today's daily board open elsewhere; finish it there")
        return self._lobby.play_alone(visitor, room_key, kind, game, owners, monotonic(), leaving)

    async def name_owners(self, wanted_names: Iterable[str]) -> NameOwners:
        """Look up who owns the names that a room might give to those who want these."""
        max_length = self._lobby.limits.name
        names = (name for wanted in wanted_names for name in usual_names(wanted, max_length))
        async with self._name_look_up:
            return await self._store.look_up(accounts.owners, names)

    async def _claim_account(self, address: str, name: str, key: bytes) -> Account | None:
        """Return the key's account, which may be new.

        Names are kept for ever, so an address that has claimed too many gets None, and is a guest.
        """
        if not await self._store.look_up(accounts.with_key, key):
            self._lobby.check_player_name(name)
            if self._new_names.seconds_until_allowed(address, monotonic()):
                log.info("%s has claimed too many names, and joins as a guest", address)
                return None
            self._new_names.spend(address, 1, monotonic())
        names = names_like(name, self._lobby.limits.name)
        return await self._store.write(accounts.claim, names, key)

    async def _join_first_room(self, visitor: Visitor, hello: Hello) -> Place:
        request = Join(room=hello.get("room"), watch=hello.get("watch"))
        if self._password or hello.get("room_password") is not None:
            request["password"] = hello.get("room_password")
            return await self.join(visitor, request, leaving=None)
        # The server has no password of its own, so the client's may be meant for the room.
        request["password"] = hello.get("password")
        try:
            return await self.join(visitor, request, leaving=None)
        except PasswordError as refusal:
            refusal.needs = "password"
            raise

    def _check_password(self, given: str) -> None:
        if not hmac.compare_digest(given.encode(), self._password.encode(errors="replace")):
            raise PasswordError("the server", given, needs="password")

    async def _throttle_passwords(
        self, address: str, password: str, attempt: Callable[[], Result]
    ) -> Result:
        """Make an attempt that checks a password, once any wrong one from this address is old.

        Right passwords wait too. If only refusals were delayed, a guesser could take a short
        silence for a refusal, and hang up to try again.
        """
        while password:
            wait = self._wrong_passwords.seconds_until_full(address, monotonic())
            if not wait:
                break
            await asyncio.sleep(wait)
        try:
            return attempt()
        except PasswordError:
            if password:
                self._wrong_passwords.spend(address, 1, monotonic())
                await asyncio.sleep(WRONG_PASSWORD_SECONDS)
            raise

    async def _vacant_place(self, visitor: Visitor, hello: Hello) -> Place | None:
        """Return a seat of the visitor's that suits the hello, where nobody answers a ping."""

        def suitable_places() -> list[Place]:
            owned = self._lobby.places_of(visitor)
            return [place for place in owned if self._suits(place, visitor, hello)]

        places = suitable_places()
        peers = [place.seat.peer for place in places if place.seat.peer]
        silent = []
        if peers and len(peers) == len(places):
            answers = await asyncio.gather(*(peer.is_alive() for peer in peers))
            silent = [peer for peer, is_alive in zip(peers, answers, strict=True) if not is_alive]
        # The seats may have changed during the pings.
        for place in suitable_places():
            if place.seat.peer is None or place.seat.peer in silent:
                return place
        return None

    def _suits(self, place: Place, visitor: Visitor, hello: Hello) -> bool:
        """Return whether this place is where the hello asks to be."""
        if solo := hello.get("solo"):
            return _is_playing_solo(place, solo["kind"].lower())
        if hello.get("room") and place.room.key != name_key(self._lobby.room_name(hello)):
            return False
        if not all(map(visitor.can_play_in, place.room.alphabets)):
            return False
        if place.room.game.name not in visitor.games:
            return False
        if place.seat.status is not Status.WATCHING:
            return not hello.get("watch")
        # A teacher joins as a player, to be the host, and may then only watch.
        return place.room.is_teacher(place.seat) or bool(hello.get("watch"))


def _is_playing_solo(place: Place, kind: str) -> bool:
    """Return whether the seat is in a solo round of this kind: the first in a private room."""
    room, seat = place
    is_of_kind = room.settings.private and room.name == kind
    return is_of_kind and room.match.rounds_started <= 1 and seat.status is Status.PLAYING
