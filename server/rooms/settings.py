"""A room's settings: its own, such as its password, and those of its game."""

from __future__ import annotations

import hmac
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ...protocol.messages import MAX_PASSWORD_LENGTH, MAX_TEAMS, Setting
from ...protocol.text import counted
from ..errors import InputError
from ..game.interface import Game
from ..setting_values import on_or_off, one_of, whole_number
from ..store.journal import StoredState

MAX_ROUNDS = 99
MIN_TEAMS = 2
# A change to one of these settings applies at once. Any other is for the next round.
IMMEDIATE_KEYS = frozenset({"password", "chat", "newcomers"})


@dataclass(frozen=True)
class RoomSettings:
    game: Game
    games: Mapping[str, Game]  # By name, every game of the server, with the server's settings.
    rounds: int | None = None  # The rounds in a match, or None for an endless match.
    players_to_start: int = 1
    bots: tuple[str, ...] = ()  # The levels of the bots that a new room starts with.
    lockable: bool = True
    # A salt and the password's digest, or empty if the room has no password.
    password_hash: str = field(default="", repr=False)
    private: bool = False  # A private room is for one player. It is unlisted and cannot be joined.
    # The address of the client that chose the game's settings, and is charged for their deals.
    client_address: str | None = None
    # The number of teams, or 0. It is kept, but not used, while the game has no teams.
    teams: int = 0
    allows_chat: bool = True
    is_closed_to_newcomers: bool = False
    # A game with a lesson that the room has left for another game, and may come back to.
    lesson_game: Game | None = None

    @property
    def has_lesson(self) -> bool:
        return self.game.has_lesson or self.lesson_game is not None

    @property
    def team_count(self) -> int:
        """The number of teams in the next round, or 0."""
        return self.teams if self.game.has_teams else 0

    def accepts(self, password: str) -> bool:
        if not self.password_hash:
            return True
        salt, _, _ = self.password_hash.partition(":")
        return hmac.compare_digest(_hash_password(password, salt), self.password_hash)

    def with_password(self, password: str) -> RoomSettings:
        """Return the settings with this password, or with none if it is empty."""
        if not password:
            return replace(self, password_hash="")
        return replace(self, password_hash=_hash_password(password, secrets.token_hex(8)))

    def with_other_game(self, game: Game) -> RoomSettings:
        """Return the settings with another of the games. A lesson waits, and is not ended."""
        lesson_game = self.game if self.game.has_lesson else self.lesson_game
        if lesson_game and lesson_game.name == game.name:
            return replace(self, game=lesson_game, lesson_game=None)
        return replace(self, game=game, lesson_game=lesson_game)

    def to_stored(self) -> StoredState:
        """Return the settings as a room's snapshot stores them. The keys are part of the format."""
        stored: dict[str, object] = {
            "game": self.game.stored_settings,
            "room": {
                "rounds": self.rounds,
                "lockable": self.lockable,
                "lock": self.password_hash,
                "private": self.private,
                "payer": self.client_address,
                "teams": self.teams,
                "chat": self.allows_chat,
                "closed": self.is_closed_to_newcomers,
            },
        }
        if self.lesson_game:
            stored["lesson_game"] = [self.lesson_game.name, self.lesson_game.stored_settings]
        return stored

    def with_stored(self, game_name: str, stored: StoredState) -> RoomSettings:
        """Return these settings, which are the server's, with a stored room's own put back."""
        own = stored["room"]
        lesson_game = None
        if "lesson_game" in stored:
            name, its_settings = stored["lesson_game"]
            waiting = self.games[name].with_stored_settings(its_settings)
            if waiting.has_lesson:  # The server may have been started without its lesson.
                lesson_game = waiting
        return replace(
            self,
            game=self.games[game_name].with_stored_settings(stored["game"]),
            bots=(),  # The room's bots are among its stored seats.
            rounds=own["rounds"],
            lockable=own["lockable"],
            password_hash=own["lock"],
            private=own["private"],
            client_address=own["payer"],
            teams=own.get("teams", 0),
            allows_chat=own.get("chat", True),
            is_closed_to_newcomers=own.get("closed", False),
            lesson_game=lesson_game,
        )

    def summary(self) -> str:
        parts = [self.game.summary()]
        if self.game.is_english_only and not all(
            each.alphabet.is_english for each in self.games.values()
        ):
            parts.append("in English")
        if self.rounds:
            parts.append(counted(self.rounds, "round"))
        if self.team_count:
            parts.append(counted(self.team_count, "team"))
        return ", ".join(parts)

    def form(self) -> list[Setting]:
        game = Setting(
            key="game",
            label="Game",
            value=self.game.name,
            choices=list(self.games),
            help="A change of game starts from the server's own settings.",
        )
        rounds = Setting(
            key="rounds",
            label="Rounds in a match",
            value=str(self.rounds or "endless"),
            choices=["endless", "1", "2", "3", "5", "10"],
            help="Totals start again after the last round.",
        )
        password = Setting(
            key="password",
            label="Password",
            value="(set)" if self.password_hash else "none",
            choices=["none"],
            help="Needed to join or watch. Only a server with TLS gets it encrypted.",
        )
        teams = Setting(
            key="teams",
            label="Teams",
            value=str(self.teams or "none"),
            choices=["none", *map(str, range(MIN_TEAMS, MAX_TEAMS + 1))],
            help="Players are shared out evenly. A word scores once for a team.",
        )
        chat = Setting(
            key="chat",
            label="Chat",
            value="on" if self.allows_chat else "off",
            choices=["on", "off"],
            help="While it is off, only the host can chat.",
        )
        newcomers = Setting(
            key="newcomers",
            label="Newcomers",
            value="closed" if self.is_closed_to_newcomers else "welcome",
            choices=["welcome", "closed"],
            help="While it is closed, nobody new can play or watch. Those here can come back.",
        )
        form = [game, *self.game.form(), rounds]
        if self.game.has_teams and not self.private:
            form.append(teams)
        if self.lockable:
            form.append(password)
        if not self.private:
            form += [chat, newcomers]
        return form

    def configured(self, changes: Mapping[str, str], client_address: str) -> RoomSettings:
        """Return the settings with a client's changes made. Raises InputError for a bad one."""
        settings = self
        remaining = dict(changes)
        if "rounds" in remaining:
            settings = replace(settings, rounds=_read_rounds(remaining.pop("rounds")))
        if "password" in remaining:
            settings = settings.with_password(self._read_password(remaining.pop("password")))
        if "chat" in remaining:
            settings = replace(settings, allows_chat=on_or_off(remaining.pop("chat")))
        if "newcomers" in remaining:
            choice = one_of(remaining.pop("newcomers"), ("welcome", "closed"))
            settings = replace(settings, is_closed_to_newcomers=choice == "closed")
        game_name = one_of(remaining.pop("game", self.game.name), self.games)
        if game_name != self.game.name:
            settings = settings.with_other_game(self.games[game_name])
            # The server's own settings are charged to nobody.
            is_usual = settings.game is self.games[game_name]
            settings = replace(settings, client_address=None if is_usual else client_address)
        if "teams" in remaining:
            settings = replace(settings, teams=settings._read_teams(remaining.pop("teams")))
        if remaining:
            game = settings.game.configured(remaining)
            settings = replace(settings, game=game, client_address=client_address)
        return settings

    def _read_teams(self, text: str) -> int:
        if text.lower() in ("", "none", "off", "0"):
            return 0
        if not self.game.has_teams:
            raise InputError(f"{self.game.name} has no teams")
        if self.private:
            raise InputError("this room is for one player, so it has no teams")
        try:
            return whole_number(text, MIN_TEAMS, MAX_TEAMS)
        except InputError as error:
            raise InputError(f"teams: {error}, or none") from None

    def _read_password(self, text: str) -> str:
        if not self.lockable:
            raise InputError("this room is open to all; make another to have a password")
        if len(text) > MAX_PASSWORD_LENGTH:
            raise InputError(f"a password has {MAX_PASSWORD_LENGTH} characters at most")
        return "" if text == "none" else text


def _read_rounds(text: str) -> int | None:
    if text.lower() in ("", "endless"):
        return None
    return whole_number(text, 0, MAX_ROUNDS) or None


def _hash_password(password: str, salt: str) -> str:
    digest = hmac.digest(salt.encode(), password.encode(), "sha256")
    return f"{salt}:{digest.hex()}"
