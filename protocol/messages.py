"""The messages that every game shares.

A message that has only a `type`, such as `ready` or `ping`, needs no schema.
"""

from typing import Literal, NotRequired, TypedDict

from .alphabet import LanguageInfo
from .errors import Code, PasswordError, ProtocolError

VERSION = 1
DEFAULT_PORT = 2644
DEFAULT_ROOM = "main"
MAX_PASSWORD_LENGTH = 200  # A password must fit in a `hello`.
DEFAULT_GAME = "boggle"  # This is assumed when a client or a message names no game.
MAX_ID_LENGTH = 100
MAX_TEAMS = 8
PAUSED = "paused"  # The `reason` of a verdict on any move that is made during a pause.

Id = int | str


class Join(TypedDict):
    """The room that a client asks for, at first in `hello` and later in `join`."""

    room: NotRequired[str | None]
    password: NotRequired[str | None]
    watch: NotRequired[bool | None]


class Solo(TypedDict):
    """A request for a round in a private room. It is sent in `hello` or in `solo`."""

    kind: str
    of: NotRequired[Id | None]  # For a ghost race: a round's number, or a player's name.


class Hello(Join):
    type: Literal["hello"]
    version: int
    name: str
    resume: NotRequired[str | None]
    guest_secret: NotRequired[str | None]  # It gets a guest their seat back, without a token.
    games: NotRequired[list[str] | None]
    room_password: NotRequired[str | None]
    identify: NotRequired[bool | None]
    reconnects: NotRequired[bool | None]
    alphabets: NotRequired[bool | None]  # It can play in any alphabet, and not only in A to Z.
    solo: NotRequired[Solo | None]


class SshInvitation(TypedDict):
    hosts: list[str]
    port: int
    fingerprint: str


class Invitation(TypedDict):
    """How others can join the server. In each list of hosts, the likeliest comes first."""

    hosts: list[str]  # Those that `boggle-client` can use. With TLS, the certificate covers them.
    port: int
    password: bool
    tls: bool
    trust: NotRequired[str]  # The name of the file that `--trust` needs.
    ssh: NotRequired[SshInvitation]


class Welcome(TypedDict):
    type: Literal["welcome"]
    version: int
    features: list[str]
    name: str
    token: str
    room: NotRequired[str]
    game: NotRequired[str]
    watching: NotRequired[bool]
    private: NotRequired[bool]
    account: NotRequired[str | None]
    note: NotRequired[str]
    invitation: NotRequired[Invitation]


class Move(TypedDict):
    """The fields that make a move in any game safe to send twice."""

    round: NotRequired[Id | None]
    id: NotRequired[Id | None]


class Player(TypedDict):
    name: str
    status: str
    progress: int
    total: int
    awaited: NotRequired[bool]
    bot: NotRequired[str]
    handicap: NotRequired[str]
    note: NotRequired[str]
    party: NotRequired[list[str]]
    team: NotRequired[int]
    muted: NotRequired[bool]


class TeamProgress(TypedDict):
    team: int
    progress: int
    total: int


class Roster(TypedDict):
    type: Literal["roster"]
    players: list[Player]
    needed: int
    host: NotRequired[str | None]
    watchers: NotRequired[list[str]]
    playing: NotRequired[bool]
    headline: NotRequired[str]
    unlisted: NotRequired[int]
    you: NotRequired[Player]
    teams: NotRequired[list[TeamProgress]]
    muted_watchers: NotRequired[list[str]]
    banned: NotRequired[list[str]]
    needs_host: NotRequired[bool]


class Setting(TypedDict):
    """A field of the host's form. Any text may be proposed; `choices` are the usual ones."""

    key: str
    label: str
    value: str
    choices: list[str]
    help: str


class RoomDetails(TypedDict):
    type: Literal["room"]
    name: str
    game: str
    summary: str
    settings: list[Setting]
    bot_levels: list[str]
    handicaps: list[str]
    most_players: NotRequired[int | None]
    language: NotRequired[LanguageInfo]  # That of the next round. It is absent for English.


class RoomListing(TypedDict):
    name: str
    game: str
    summary: str
    players: list[str]
    player_count: int
    playing: bool
    locked: bool


class Rooms(TypedDict):
    type: Literal["rooms"]
    rooms: list[RoomListing]


class Configure(TypedDict):
    settings: dict[str, str | int | float | bool | None]


class AddBot(TypedDict):
    level: NotRequired[str | None]


class Remove(TypedDict):
    player: str
    ban: NotRequired[bool | None]


class AboutPlayer(TypedDict):
    """A request, such as `host` or `unban`, that only names a player."""

    player: str


class Mute(TypedDict):
    player: str
    muted: bool


class Rename(TypedDict):
    player: str
    name: str


class SetTeam(TypedDict):
    player: str
    team: int


class Pause(TypedDict):
    paused: bool


class Paused(TypedDict):
    """The round is paused. The next `round`, `results` or `adjourned` ends the pause."""

    type: Literal["paused"]
    round: Id
    seconds_left: float | None


class Accept(TypedDict):
    word: str


class Marks(TypedDict):
    """The answer to `export`."""

    type: Literal["marks"]
    csv: str
    rounds: int


class SetHandicap(TypedDict):
    player: str
    handicap: str


class Share(TypedDict):
    names: list[str]


class Say(TypedDict):
    text: str


class Chat(TypedDict):
    type: Literal["chat"]
    name: str | None  # None means that the message is from the room itself.
    text: str
    host: NotRequired[str]  # The new host, if the room is announcing a hand-over.


class Verdict(TypedDict):
    """The answer to a move, to which each game adds fields of its own."""

    type: Literal["verdict"]
    id: Id | None
    valid: bool
    message: str
    reason: NotRequired[str]


class Standing(TypedDict):
    """A row of the results, to which each game adds fields of its own."""

    rank: int
    name: str
    score: int
    total: int
    team: NotRequired[int]


class TeamStanding(TypedDict):
    """A row of the `teams` that a room adds to `results`."""

    team: int
    rank: int
    score: int
    total: int


class Hint(TypedDict):
    """The answer to `hint`, to which each game adds fields of its own."""

    type: Literal["hint"]
    message: str
    id: NotRequired[Id]  # That of the request, if it had one.


class Define(TypedDict):
    word: str
    any_word: NotRequired[bool]  # The word need not be one that the last results listed.


class Sense(TypedDict):
    base: str  # The word that is defined, which for an inflected form is its base word.
    part: str  # The part of speech. It is empty if the host's word list gave none.
    text: str
    model_written: NotRequired[bool]


class Definition(TypedDict):
    type: Literal["definition"]
    word: str
    senses: list[Sense]


class MatchRow(TypedDict):
    """How a player or a team did in a whole match."""

    name: str
    rank: int
    total: int
    scores: list[int | None]  # One for each round. None is a round that was missed or is not known.
    team: NotRequired[int]


class AwardWinner(TypedDict):
    name: str
    example: str  # The word that won it, or empty.


class MatchAward(TypedDict):
    title: str
    figure: str  # For people, such as "8 letters".
    winners: list[AwardWinner]  # Only the first few, if many share it.
    count: int


class MatchSummary(TypedDict):
    players: list[MatchRow]  # The best first. In a crowd, only the leaders.
    player_count: int
    awards: list[MatchAward]
    teams: NotRequired[list[MatchRow]]
    together: NotRequired[MatchRow]  # If the players all shared one score.


class MatchState(TypedDict):
    """The state of a match, which a room adds to any game's `results`."""

    rounds: int | None
    over: bool
    leaders: list[str]
    leading_teams: NotRequired[list[int]]
    summary: NotRequired[MatchSummary]  # Only when the match is over.


class Error(TypedDict):
    type: Literal["error"]
    code: str
    message: str
    fatal: bool
    needs: NotRequired[str]


def announcement(text: str) -> Chat:
    """Return a line of chat from the server itself."""
    return Chat(type="chat", name=None, text=text)


def error(code: Code, message: str, *, fatal: bool) -> Error:
    return Error(type="error", code=code, message=message, fatal=fatal)


def error_for(fault: ProtocolError, *, fatal: bool) -> Error:
    """Return the `error` message that reports the exception to the peer."""
    message = error(fault.code, str(fault), fatal=fatal)
    if isinstance(fault, PasswordError):
        message["needs"] = fault.needs
    return message
