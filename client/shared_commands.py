"""The slash commands that every game has. `Command` explains the fields of the tables."""

import re
import time

from ..protocol.framing import Message
from . import phrases
from .commands import Command
from .errors import UsageError
from .state import ClientState, Phase
from .view import View


def available_commands(view: View) -> dict[str, Command]:
    """Return the shared commands and the game's own, by name, in the order of the help."""
    commands = list(_FIRST_COMMANDS)
    # The results of one game may still be showing in a room that has changed to another.
    if view.round:
        commands += view.games[view.round.game].commands
    commands += view.game.commands
    commands += _LAST_COMMANDS

    by_name = {command.name: command for command in commands}
    if view.details and not view.details["bot_levels"]:
        del by_name["/bot"]
    return by_name


def why_unavailable(view: View, name: str) -> str:
    """Return why the room's game lacks a command that another game has, or "" for other names."""
    if name in available_commands(view):
        return ""
    game = phrases.sentence(view.game.name)
    if name == "/bot":
        return f"{game} has no bots."
    if any(command.name == name for other in view.games.values() for command in other.commands):
        return f"{game} has no {name} command."
    return ""


def _join_request(argument: str, *, watch: bool) -> Message:
    """Read a room's name, which may be in quotes, and a password, which is taken as typed."""
    quoted = re.fullmatch(r"""(["'])(?P<room>.*?)\1(?: (?P<password>.*))?""", argument)
    if quoted:
        room = quoted["room"]
        password = quoted["password"] or ""
    else:
        room, _, password = argument.partition(" ")
    return {"type": "join", "room": room, "password": password, "watch": watch}


def _configure_request(argument: str) -> Message:
    key, _, value = argument.partition(" ")
    if not value:
        raise UsageError(f"Type a value after /set {key}. /settings shows them all.")
    return {"type": "configure", "settings": {key.lower(): value}}


def _show_time(state: ClientState, _argument: str) -> list[str]:
    if state.round is None:
        raise UsageError("The round has not started.")
    if state.phase is not Phase.PLAYING:
        return ["The round is over."]
    return [phrases.time_left(state.round, time.monotonic())]


def _toggle_bell(state: ClientState, _argument: str) -> list[str]:
    state.is_bell_on = not state.is_bell_on
    return ["The bell is on." if state.is_bell_on else "The bell is off."]


def _suggest_rooms(state: ClientState) -> list[str]:
    names = [room["name"] for room in state.rooms]
    return [f'"{name}"' if " " in name else name for name in names]


def _suggest_settings(state: ClientState) -> list[str]:
    if not state.details:
        return []
    suggestions = []
    for setting in state.details["settings"]:
        choices = setting["choices"] or [""]
        suggestions += [f"{setting['key']} {choice}" for choice in choices]
    return suggestions


def _suggest_bot_levels(state: ClientState) -> list[str]:
    return state.details["bot_levels"] if state.details else []


def _suggest_other_people(state: ClientState) -> list[str]:
    names = [player["name"] for player in state.players] + state.watchers
    return [name for name in names if name != state.name]


# The help lists these commands first, then the game's own, and then the rest.
_FIRST_COMMANDS = (
    Command(
        "/say TEXT",
        "chat",
        request=lambda text: {"type": "chat", "text": text},
        needs_round=False,
    ),
    Command("/ready", "start, or play again"),
)
_LAST_COMMANDS = (
    Command(
        "/define WORD",
        "what a word means",
        request=lambda word: {"type": "define", "word": word, "any_word": True},
    ),
    Command("/bell", "ten-second bell off or on", answer=_toggle_bell),
    Command("/time", "the time left", answer=_show_time, line_mode_only=True),
    Command("/players", "who is here"),
    Command("/settings", "this room's settings", needs_round=False),
    Command("/rooms", "list the rooms", request=lambda _: {"type": "rooms"}, needs_round=False),
    Command(
        "/join ROOM [PASSWORD]",
        "go to a room, or make one",
        request=lambda argument: _join_request(argument, watch=False),
        suggest=_suggest_rooms,
        needs_round=False,
    ),
    Command(
        "/watch ROOM [PASSWORD]",
        "look on",
        request=lambda argument: _join_request(argument, watch=True),
        suggest=_suggest_rooms,
        needs_round=False,
    ),
    Command("/stats", "your record", request=lambda _: {"type": "stats"}, needs_round=False),
    Command(
        "/leaders",
        "the leaderboard",
        request=lambda _: {"type": "leaderboard"},
        needs_round=False,
    ),
    Command(
        "/game NAME",
        "play another game here",
        request=lambda name: _configure_request(f"game {name}"),
        suggest=lambda state: state.game_names,
        for_host=True,
        needs_round=False,
    ),
    Command(
        "/set KEY VALUE",
        "change a setting",
        request=_configure_request,
        suggest=_suggest_settings,
        for_host=True,
        needs_round=False,
    ),
    Command(
        "/start",
        "start without waiting",
        request=lambda _: {"type": "start"},
        for_host=True,
        needs_round=False,
    ),
    Command(
        "/bot [LEVEL]",
        "add a bot",
        request=lambda level: {"type": "add_bot", "level": level},
        suggest=_suggest_bot_levels,
        for_host=True,
        needs_round=False,
    ),
    Command(
        "/remove NAME",
        "remove a player or a bot",
        request=lambda name: {"type": "remove", "player": name},
        suggest=_suggest_other_people,
        for_host=True,
        needs_round=False,
    ),
    Command("/help", "the commands", needs_round=False),
    Command("/quit", "leave", needs_round=False),
)
