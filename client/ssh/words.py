"""Reads the words that a visitor types after the host. They are never run as a command."""

import shlex
from dataclasses import dataclass

from ...protocol.history import CLOCKS, SoloKind
from ...protocol.messages import MAX_PASSWORD_LENGTH, Solo
from ...protocol.text import printable
from ..errors import ClientError

MAX_NAME_LENGTH = 100  # The server shortens a name further. This only keeps a `hello` small.
_MAX_COMMAND_LENGTH = 1000
_MAX_QUOTED_LENGTH = 20
# Each word is given with what follows it. They are the flags of `boggle-client`, except for those
# that name a file or a host.
_WORDS = {
    "room": "NAME",
    "watch": "",
    "scoreboard": "",
    "plain": "",
    "json": "",
    "name": "NAME",
    "guest": "",
    "no-bell": "",
    "daily": "",
    "practice": "",
    "ghost": "[NAME]",
    "clock": "KIND",
    "password": "TEXT",
    "room-password": "TEXT",
    "help": "",
}
_SOLO_WORDS = ("daily", "practice", "ghost", "clock")
WORD_LIST = ", ".join(f"{word} {value}".rstrip() for word, value in _WORDS.items())


@dataclass(frozen=True)
class Choices:
    name: str
    room: str | None
    solo: Solo | None
    password: str | None
    room_password: str | None
    watch: bool
    scoreboard: bool
    plain: bool
    json: bool
    guest: bool
    bell: bool
    help: bool


def read_words(command: str, user_name: str) -> Choices:
    """Return what the words ask for. Raise ClientError if they are wrong."""
    given = _values_by_word(_split(command))
    _check_combination(given)
    return Choices(
        name=(given.get("name") or user_name)[:MAX_NAME_LENGTH],
        room=given.get("room", "")[:MAX_NAME_LENGTH] or None,
        solo=_solo(given),
        password=checked_password(given.get("password", "")) or None,
        room_password=checked_password(given.get("room-password", "")) or None,
        watch="watch" in given or "scoreboard" in given,
        scoreboard="scoreboard" in given,
        plain="plain" in given,
        json="json" in given,
        guest="guest" in given or "scoreboard" in given,
        bell="no-bell" not in given,
        help="help" in given,
    )


def checked_password(password: str) -> str:
    if len(password) > MAX_PASSWORD_LENGTH:
        raise ClientError(f"the password is over {MAX_PASSWORD_LENGTH} characters")
    return password


def _split(command: str) -> list[str]:
    if len(command) > _MAX_COMMAND_LENGTH:
        raise ClientError(f"the words after the host are over {_MAX_COMMAND_LENGTH:,} characters")
    try:
        return shlex.split(command)
    except ValueError:
        return command.split()  # A lone quote is part of a name, as in: room ana's


def _values_by_word(typed: list[str]) -> dict[str, str]:
    given = {}
    while typed:
        text = typed.pop(0)
        word = _word_in(text)
        value = text.partition("=")[2]
        if word not in _WORDS or (value and not _WORDS[word]):
            raise ClientError(
                f"'{text[:_MAX_QUOTED_LENGTH]}' means nothing here; "
                f"after the host you can type: {WORD_LIST}"
            )
        is_optional = _WORDS[word].startswith("[")
        if _WORDS[word] and not value:
            if typed and not (is_optional and _word_in(typed[0]) in _WORDS):
                value = typed.pop(0)
            elif not is_optional:
                raise ClientError(f"something is missing; type: {word} {_WORDS[word]}")
        given[word] = value
    return given


def _word_in(text: str) -> str:
    """Return "room" for room, ROOM, --room or --room=art."""
    return text.partition("=")[0].removeprefix("--").lower()


def _check_combination(given: dict[str, str]) -> None:
    exclusive_groups = [
        ("plain", "json"),
        ("scoreboard", "json"),
        ("scoreboard", "name"),
        *((*_SOLO_WORDS, word) for word in ("room", "watch", "scoreboard")),
    ]
    for group in exclusive_groups:
        clashing = [word for word in group if word in given]
        if len(clashing) > 1:
            raise ClientError(f"'{clashing[0]}' and '{clashing[1]}' do not go together")


def _solo(given: dict[str, str]) -> Solo | None:
    if "clock" in given:
        kind = given["clock"].lower()
        if kind not in CLOCKS:
            raise ClientError(f"after 'clock', type one of: {', '.join(CLOCKS)}")
        return Solo(kind=kind)
    if given.get("ghost"):
        return Solo(kind=SoloKind.GHOST, of=printable(given["ghost"][:MAX_NAME_LENGTH]))
    return next((Solo(kind=word) for word in _SOLO_WORDS if word in given), None)
