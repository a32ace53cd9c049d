"""A player's place in a room. It outlasts a dropped connection and a restart of the server.

A seat's status changes only through the methods of `Seat`, and only its room calls them:

                get_ready            start_playing           finish
      WAITING ------------> READY -----------------> PLAYING -------> DONE
         ^                    |                         |              |
         +--------------------+-------------------------+--------------+
                              wait_for_next_round

`enter` starts a seat again, as WAITING or as WATCHING. A latecomer goes straight from WAITING to
PLAYING. A bot is always willing to play, so it waits as READY.
"""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol

from ...protocol.alphabet import A_TO_Z, Alphabet
from ...protocol.errors import Code
from ...protocol.framing import Message, encode_frame
from ...protocol.messages import Invitation
from ..store.accounts import Account
from ..store.journal import StoredState
from ..store.records import Entry
from .recorded_round import RecordedRound


def new_token() -> str:
    return secrets.token_urlsafe()


class Peer(Protocol):
    """The connection of the client that sits in a seat."""

    def send_frame(self, frame: bytes) -> None: ...

    def charge(self, seconds: float) -> None:
        """Count the request in hand as this much of the client's rate."""

    async def take_over_debt(self, account: Account | None) -> None:
        """Go on from the rate that the client's earlier connections used, resting if need be."""

    def close_gracefully(self) -> None:
        """Close the connection once everything that was sent has gone out."""

    def dismiss(self, code: Code, message: str) -> None:
        """Send a fatal error, and close the connection."""

    async def is_alive(self) -> bool:
        """Return whether the client answers a ping."""


@dataclass(frozen=True, slots=True)
class Visitor:
    """A client that has been admitted to the server."""

    peer: Peer
    address: str
    name: str  # The name that it asked for, which it may not get.
    account: Account | None  # None for a guest.
    games: Sequence[str]  # The games that it can show.
    reconnects: bool  # Whether it comes back by itself after a drop.
    # The token that it tried to resume with, or a new one. A room knows it again by this.
    token: str = field(default_factory=new_token)
    invitation: Invitation | None = None  # What it may be told of how others can join.
    handles_any_alphabet: bool = False
    guest_secret: str = ""  # A guest who can keep no token shows this on every visit.

    def can_play_in(self, alphabet: Alphabet) -> bool:
        """Older clients drop all accents to trace a word, so they would call good words wrong."""
        return self.handles_any_alphabet or alphabet.letter_set <= A_TO_Z.letter_set

    @property
    def seat_name(self) -> str:
        """The name that a room tries to give it."""
        return self.account.name if self.account else self.name


class Status(StrEnum):
    WAITING = "waiting"
    READY = "ready"
    PLAYING = "playing"
    DONE = "done"
    WATCHING = "watching"


@dataclass(eq=False, slots=True)
class Seat:
    name: str
    token: str = field(default_factory=new_token)  # A client resumes the seat with this.
    owner: int | None = None  # The account whose key can take the seat back.
    guest_secret: str = ""  # With no owner, a guest who shows this can take the seat back.
    # Whether its rounds go on the owner's record. Those of a second seat in the room do not.
    counts_for_owner: bool = False
    bot: str = ""  # The bot's level, or empty for a person.
    handicap: str = ""
    team: int = 0  # Its team in the next round, from 1, or 0 if it has none.
    party: Sequence[str] = ()  # The names of the other people who share its terminal.
    own_name: str = ""  # The name that it came with, if the host has given it another.
    next_name: str = ""  # A name from the host, which it takes once its round is over.
    # Someone who has only ever watched is not the host, unless the role is handed to them.
    can_host: bool = False
    ready_at: float = 0.0

    visitor: Visitor | None = None
    peer: Peer | None = None
    address: str = ""
    games: Sequence[str] = ()
    reconnects: bool = False
    # Whether the person is connected, or dropped so recently that the others should wait.
    is_present: bool = False
    dropped_at: float = 0.0

    last_round: RecordedRound | None = None  # The latest round whose results they were given.
    name_in_last_round: str = ""
    is_on_results: bool = False  # Whether they have been in no round since that one.

    _status: Status = field(default=Status.WAITING, init=False)

    def __post_init__(self) -> None:
        self.wait_for_next_round()

    @property
    def status(self) -> Status:
        return self._status

    @property
    def account(self) -> int | None:
        """The account whose record this seat's rounds go on."""
        return self.owner if self.counts_for_owner else None

    def shares_key_with(self, other: Seat) -> bool:
        return self.owner is not None and self.owner == other.owner

    def name_in(self, recorded: RecordedRound) -> str:
        """Return the name by which a round knows this seat. It may have been renamed since."""
        return self.name_in_last_round if recorded is self.last_round else self.name

    def enter(self, *, watch: bool) -> None:
        self.is_on_results = False
        if watch:
            self._status = Status.WATCHING
        else:
            self._status = Status.WAITING
            self.can_host = True

    def get_ready(self, now: float) -> None:
        self._status = Status.READY
        self.ready_at = now

    def start_playing(self) -> None:
        self._status = Status.PLAYING

    def finish(self) -> None:
        self._status = Status.DONE

    def wait_for_next_round(self) -> None:
        self._status = Status.READY if self.bot else Status.WAITING

    def connect(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self.peer = visitor.peer
        self.address = visitor.address
        self.games = visitor.games
        self.reconnects = visitor.reconnects
        self.is_present = True

    def disconnect(self, now: float, *, is_expected_back: bool) -> None:
        self.visitor = None
        self.peer = None
        self.is_present = is_expected_back
        self.dropped_at = now

    def stop_being_awaited(self) -> None:
        self.is_present = False

    def restart_hold(self, now: float) -> None:
        """Count the time for which the seat is held from now, as if it had just dropped."""
        self.dropped_at = now

    def extend_hold(self, seconds: float) -> None:
        self.dropped_at += seconds

    def send(self, message: Message) -> None:
        """Send a message, unless nobody is connected."""
        if self.peer:
            self.peer.send_frame(encode_frame(message))

    def entry(self, team: int = 0) -> Entry:
        """Return the terms on which this seat joins a round."""
        entry = Entry(handicap=self.handicap, bot=self.bot, account=self.account)
        if team:
            entry["team"] = team
        return entry

    def to_stored(self) -> StoredState:
        """Return the seat as a room's snapshot stores it. The keys are part of the format."""
        return {
            "name": self.name,
            "token": self.token,
            "owner": self.owner,
            "guest_secret": self.guest_secret,
            "address": self.address,
            "counts": self.counts_for_owner,
            "status": self._status,
            "bot": self.bot,
            "handicap": self.handicap,
            "has_played": self.can_host,
            "is_present": self.is_present,
            "is_on_results": self.is_on_results,
            "last_round": self.last_round.id if self.last_round else None,
            "party": self.party,
            "team": self.team,
            "own_name": self.own_name,
            "next_name": self.next_name,
            "name_in_last_round": self.name_in_last_round,
        }

    @classmethod
    def from_stored(cls, stored: StoredState, last_round: RecordedRound | None, now: float) -> Seat:
        seat = cls(
            name=stored["name"],
            token=stored["token"],
            owner=stored["owner"],
            guest_secret=stored.get("guest_secret", ""),
            address=stored.get("address", ""),
            counts_for_owner=stored["counts"],
            bot=stored["bot"],
            handicap=stored["handicap"],
            party=stored.get("party", ()),  # Version 1 of the database has no parties.
            team=stored.get("team", 0),
            own_name=stored.get("own_name", ""),
            next_name=stored.get("next_name", ""),
            name_in_last_round=stored.get("name_in_last_round", stored["name"]),
            can_host=stored["has_played"],
            ready_at=now,
            is_present=stored["is_present"],
            dropped_at=now,
            last_round=last_round,
            is_on_results=stored["is_on_results"],
        )
        seat._status = Status(stored["status"])
        return seat
