"""A room as it is stored, so that it can outlast its server. docs/database.md has the form."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from dataclasses import dataclass

from ..store.journal import Journal, StoredState
from ..store.rounds import StoredRound
from .accepted_words import AcceptedWords
from .match import Match
from .recorded_round import RecordedRound
from .seat import Seat
from .settings import RoomSettings


def new_opening_id() -> str:
    return secrets.token_hex(8)


@dataclass(frozen=True)
class Snapshot:
    name: str
    opening_id: str
    settings: RoomSettings
    players_needed: int
    match: Match
    current: RecordedRound | None
    is_current_over: bool  # Whether `current` has ended, and only waits to be scored.
    seats: list[Seat]
    departed: list[Seat]
    chosen_host: str | None  # The name of one of `seats` or `departed`.
    moderation: StoredState
    accepted: AcceptedWords

    def to_stored(self) -> StoredState:
        """Return the snapshot in values that JSON can hold. The keys are part of the format."""
        rounds = {seat.last_round for seat in self.seats + self.departed} | {self.current}
        return {
            "name": self.name,
            "opening": self.opening_id,
            "game": self.settings.game.name,
            "origin": self.settings.game.fingerprint,
            "settings": self.settings.to_stored(),
            "players_needed": self.players_needed,
            "match": self.match.to_stored(),
            "current": self.current.id if self.current else None,
            "current_over": self.is_current_over,
            "rounds": [recorded.to_stored() for recorded in rounds if recorded],
            "seats": [seat.to_stored() for seat in self.seats],
            "departed": [seat.to_stored() for seat in self.departed],
            "host": self.chosen_host,
            "moderation": self.moderation,
            "accepted": self.accepted.to_stored(),
        }

    @classmethod
    def from_stored(
        cls,
        stored: StoredState,
        *,
        server_settings: RoomSettings,
        server_clock: float,
        load_round: Callable[[int], StoredRound],
        journal: Journal,
        now: float,
    ) -> Snapshot:
        """Read what `to_stored` gave. `server_clock` is the time of the server's last commit."""
        rounds: dict[int, RecordedRound] = {}
        for state in stored["rounds"]:
            stored_round = load_round(state["id"])
            game = server_settings.games[stored_round.game]
            rounds[state["id"]] = RecordedRound.from_stored(
                game, stored_round, state, server_clock, journal
            )

        def read_seats(states: list[StoredState]) -> list[Seat]:
            return [Seat.from_stored(seat, rounds.get(seat["last_round"]), now) for seat in states]

        return cls(
            name=stored["name"],
            opening_id=stored.get("opening") or new_opening_id(),
            settings=server_settings.with_stored(stored["game"], stored["settings"]),
            players_needed=stored["players_needed"],
            match=Match.from_stored(stored["match"]),
            current=rounds.get(stored["current"]),
            is_current_over=stored.get("current_over", False),  # Versions 1 and 2 lack it.
            seats=read_seats(stored["seats"]),
            departed=read_seats(stored["departed"]),
            chosen_host=stored.get("host"),
            moderation=stored.get("moderation", {}),
            accepted=AcceptedWords.from_stored(stored.get("accepted", {})),
        )
