"""The commands that start with a slash, in line mode and on the screens alike."""

import re
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from ..protocol.framing import Message
from ..protocol.history import SoloKind
from ..protocol.messages import Id
from ..protocol.text import printable
from . import phrases
from .errors import UsageError
from .round_view import RoundView
from .view import Phase, View

# Far inside a frame, yet enough for the largest board.
_MAX_ARGUMENT_LENGTH = 15_000


@dataclass(frozen=True)
class Command:
    """It asks something of the server, or has an answer of its own, or else is built in."""

    usage: str  # Its name, then what it takes. Square brackets are optional.
    help: str
    request: Callable[[str], Message] | None = None
    arguments: Callable[[View], Iterable[str]] = lambda view: ()
    answer: Callable[[View, str], Iterable[str]] | None = None
    key: str = ""  # What a screen takes it for, in place of the answer.
    is_move: bool = False
    for_host: bool = False
    line_mode_only: bool = False
    needs_round: bool = True  # Whether a script has to wait for one.

    @property
    def name(self) -> str:
        return self.usage.split()[0]


def move_command(usage: str, meaning: str, **move: object) -> Command:
    return Command(usage, meaning, lambda _: move, is_move=True)


def available(view: View) -> dict[str, Command]:
    """By name. The results of one game may still be showing in a room that has changed game."""
    games = [view.game, *([view.games[view.round.game]] if view.round else [])]
    every = (_FIRST, *(game.commands for game in games[::-1]), _LAST)
    commands = {command.name: command for group in every for command in group}
    if view.details and not view.details["bot_levels"]:
        del commands["/bot"]
    return commands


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


def _room_names(view: View) -> list[str]:
    return [f'"{name}"' if " " in name else name for name in (room["name"] for room in view.rooms)]


def _setting_values(view: View) -> list[str]:
    settings = view.details["settings"] if view.details else []
    return [f"{each['key']} {choice}" for each in settings for choice in each["choices"] or [""]]


def _others(view: View) -> list[str]:
    names = [player["name"] for player in view.players] + view.watchers
    return [name for name in names if name != view.name]


def _time(view: View, _: str) -> list[str]:
    current = view.round_of(RoundView)  # type: ignore[type-abstract]
    is_playing = view.phase is Phase.PLAYING
    return [phrases.time_left(current, time.monotonic()) if is_playing else "The round is over."]


def _bell(view: View, _: str) -> list[str]:
    view.bell = not view.bell
    return [f"The bell is {'on' if view.bell else 'off'}."]


def _anywhere(*commands: Command) -> tuple[Command, ...]:
    return tuple(replace(command, needs_round=False) for command in commands)


DONE = Command("/done", "finish this round", key="c-d")
_FIRST = (
    Command("/say TEXT", "chat", lambda text: {"type": "chat", "text": text}, needs_round=False),
    Command("/ready", "start, or play again"),
)
_LAST = (
    Command("/bell", "ten-second bell off or on", answer=_bell),
    Command("/time", "the time left", answer=_time, line_mode_only=True),
    Command("/players", "who is here"),
    *_anywhere(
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
        Command(
            "/game NAME",
            "play another game here",
            lambda name: _configure(f"game {name}"),
            lambda view: view.games,
            for_host=True,
        ),
        Command("/set KEY VALUE", "change a setting", _configure, _setting_values, for_host=True),
        Command("/start", "start without waiting", lambda _: {"type": "start"}, for_host=True),
        Command(
            "/bot [LEVEL]",
            "add a bot",
            lambda level: {"type": "add_bot", "level": level},
            lambda view: view.details["bot_levels"] if view.details else [],
            for_host=True,
        ),
        Command(
            "/remove NAME",
            "remove a player or a bot",
            lambda name: {"type": "remove", "player": name},
            _others,
            for_host=True,
        ),
        Command("/help", "the commands"),
        Command("/quit", "leave"),
    ),
)
