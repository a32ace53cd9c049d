"""The commands that start with a slash, in line mode and on the screens alike."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ..protocol.framing import Message
from ..protocol.history import SoloKind
from ..protocol.messages import Id
from ..protocol.text import printable
from .view import View
from .word_lists import LIST_NAMES

# Far inside a frame, yet enough for the largest board.
_MAX_ARGUMENT_LENGTH = 15_000


class UsageError(Exception):
    """A command was given wrongly. The message says how to give it."""


@dataclass(frozen=True)
class Command:
    usage: str  # Its name, then what it takes. Square brackets are optional.
    help: str
    # What to ask of the server. A command with none is carried out by the client.
    request: Callable[[str], Message] | None = None
    arguments: Callable[[View], Iterable[str]] = lambda view: ()
    for_host: bool = False
    line_mode_only: bool = False

    @property
    def name(self) -> str:
        return self.usage.split()[0]


def parse(line: str) -> tuple[str, str]:
    """The command's name and the rest. A slash and a space begin a line of chat."""
    name, _, argument = " ".join(printable(line.replace("\t", " ")).split()).partition(" ")
    return "/say" if name == "/" else name.lower(), argument[:_MAX_ARGUMENT_LENGTH]


def request_for(command: Command, argument: str) -> Message | None:
    if not argument and re.match(r"\S+ [A-Z]", command.usage):
        raise UsageError(f"Type: {command.usage}")
    return command.request(argument) if command.request else None


def completions(view: View, typed: str, commands: Iterable[Command]) -> list[str]:
    """The lines that `typed` could become, as far as the end of the word being typed."""
    lines = []
    for command in commands:
        if command.for_host and not view.is_host:
            continue
        if " " not in typed:
            lines.append(command.name + " " * (" " in command.usage))
        elif typed.lower().startswith(f"{command.name} "):
            lines += [f"{command.name} {argument}" for argument in command.arguments(view)]
    fitting = (line for line in lines if line.lower().startswith(typed.lower()))
    word_ends = ((line, line.find(" ", len(typed)) + 1) for line in fitting)
    return list(dict.fromkeys(line[:end] if end else line for line, end in word_ends))


def solo(kind: SoloKind, of: Id | None = None) -> Message:
    return {"type": "solo", "kind": kind, "of": of}


def _join(argument: str, *, watch: bool) -> Message:
    """Only the room's name can be quoted. The rest is the password, just as it was typed."""
    quoted = re.fullmatch(r"""(["'])(.*?)\1(?: (.*))?""", argument)
    room, password = (quoted[2], quoted[3] or "") if quoted else argument.partition(" ")[::2]
    return {"type": "join", "room": room, "password": password, "watch": watch}


def _configure(argument: str) -> Message:
    key, _, value = argument.partition(" ")
    if not value:
        raise UsageError(f"Type a value after /set {key}. /settings shows them all.")
    return {"type": "configure", "settings": {key.lower(): value}}


def _handicap(argument: str) -> Message:
    """A name may have spaces, so the handicap is known by its looks."""
    parts = re.fullmatch(r"(?i)(.+?)((?: (?:[0-9]+\+|x[0-9.]+|none))+)", argument)
    if not parts:
        raise UsageError("After the name, type 5+ for a shortest word, x2 for a factor, or none.")
    return {"type": "handicap", "player": parts[1], "handicap": parts[2]}


def _room_names(view: View) -> list[str]:
    return [f'"{name}"' if " " in name else name for name in (room["name"] for room in view.rooms)]


def _setting_values(view: View) -> list[str]:
    settings = view.details["settings"] if view.details else []
    return [f"{each['key']} {choice}" for each in settings for choice in each["choices"] or [""]]


def _handicaps(view: View) -> list[str]:
    usual = view.details["handicaps"] if view.details else []
    return [f"{player['name']} {handicap}" for player in view.players for handicap in usual]


def _others(view: View) -> list[str]:
    names = [player["name"] for player in view.players] + view.watchers
    return [name for name in names if name != view.name]


_ALL = (
    Command("/say TEXT", "chat", lambda text: {"type": "chat", "text": text}),
    Command("/ready", "start, or play again"),
    Command("/done", "finish this round"),
    Command("/hint", "a tile, length or meaning", lambda _: {"type": "hint"}),
    Command("/rotate", "turn the board"),
    Command("/bell", "ten-second bell off or on"),
    Command("/code", "this round's code"),
    Command("/board", "the board", line_mode_only=True),
    Command("/path WORD", "where a word lies on the board", line_mode_only=True),
    Command("/words", "your words", line_mode_only=True),
    Command("/counts", "words found and possible, by length", line_mode_only=True),
    Command("/time", "the time left", line_mode_only=True),
    Command(
        "/list NAME [TEXT]",
        f"the results' words that have TEXT: {', '.join(LIST_NAMES)}",
        line_mode_only=True,
    ),
    Command(
        "/define WORD",
        "what a word of the last round means",
        lambda word: {"type": "define", "word": word},
        line_mode_only=True,
    ),
    Command("/players", "who is here"),
    Command("/settings", "this room's settings"),
    Command("/rooms", "list the rooms", lambda _: {"type": "rooms"}),
    Command(
        "/join ROOM [PASSWORD]",
        "go to a room, or make one",
        lambda argument: _join(argument, watch=False),
        _room_names,
    ),
    Command(
        "/watch ROOM [PASSWORD]",
        "look on",
        lambda argument: _join(argument, watch=True),
        _room_names,
    ),
    Command("/stats", "your record", lambda _: {"type": "stats"}),
    Command("/leaders", "the leaderboard", lambda _: {"type": "leaderboard"}),
    Command("/daily", "today's board, one try", lambda _: solo(SoloKind.DAILY)),
    Command("/practice", "the words you keep missing", lambda _: solo(SoloKind.PRACTICE)),
    Command("/ghost [NAME|ROUND]", "race a past round", lambda of: solo(SoloKind.GHOST, of)),
    Command("/set KEY VALUE", "change a setting", _configure, _setting_values, for_host=True),
    Command("/start", "start without waiting", lambda _: {"type": "start"}, for_host=True),
    Command(
        "/bot [LEVEL]",
        "add a bot",
        lambda level: {"type": "add_bot", "level": level},
        lambda view: view.details["bot_levels"] if view.details else [],
        for_host=True,
    ),
    Command("/handicap NAME HOW", "5+ letters, or x2 points", _handicap, _handicaps, for_host=True),
    Command(
        "/remove NAME",
        "remove a player or a bot",
        lambda name: {"type": "remove", "player": name},
        _others,
        for_host=True,
    ),
    Command("/help", "the commands"),
    Command("/quit", "leave"),
)
COMMANDS = {command.name: command for command in _ALL}
# Those that have nothing to do with the round, so that a script need not wait for one.
ROOM_COMMANDS = frozenset(
    {"/say", "/settings", "/rooms", "/join", "/watch", "/help", "/quit"}
    | {"/stats", "/leaders", "/daily", "/practice", "/ghost"}
    | {command.name for command in _ALL if command.for_host}
)
