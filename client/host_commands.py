"""The slash commands with which a host runs a room, whatever the game."""

import re
from collections.abc import Callable, Iterable

from ..protocol.framing import Message
from ..protocol.messages import MAX_TEAMS
from ..protocol.text import name_key
from . import marks
from .commands import Command, split_quoted
from .errors import UsageError
from .state import ClientState

_MAX_WORDS_IN_NAME = 50


def _configure_request(argument: str) -> Message:
    key, _, value = argument.partition(" ")
    if not value:
        raise UsageError(f"Type a value after /set {key}. /settings shows them all.")
    return {"type": "configure", "settings": {key.lower(): value}}


def _pause_request(state: ClientState, _argument: str) -> Message:
    return {"type": "pause", "paused": not state.is_paused}


def _rename_request(state: ClientState, argument: str) -> Message:
    name, new_name = _split_after_name(state, argument)
    if not new_name:
        raise UsageError(f"Type the new name after /rename {name}.")
    return {"type": "rename", "player": name, "name": _unquoted(new_name)}


def _team_request(state: ClientState, argument: str) -> Message:
    parts = re.fullmatch(r"(?P<name>.+) (?P<team>[0-9]{1,3})", argument)
    if not parts:
        raise UsageError(f"After the name, type the team's number, from 1 to {MAX_TEAMS}.")
    name = _whole_name(state, parts["name"])
    return {"type": "team", "player": name, "team": int(parts["team"])}


def _split_after_name(state: ClientState, argument: str) -> tuple[str, str]:
    """Return the name that `argument` starts with, and the rest.

    That is the longest name of anyone here. Otherwise it is what is in quotes, or the first word.
    """
    known = {name_key(name) for name in _everyone(state)}
    words = argument.split(" ")
    for count in reversed(range(1, min(len(words), _MAX_WORDS_IN_NAME) + 1)):
        name = " ".join(words[:count])
        if name_key(name) in known:
            return name, " ".join(words[count:])
    return split_quoted(argument)


def _whole_name(state: ClientState, typed: str) -> str:
    """Return a name without the quotes around it, unless they are part of someone's name."""
    known = {name_key(name) for name in _everyone(state) + state.banned}
    return typed if name_key(typed) in known else _unquoted(typed)


def _unquoted(text: str) -> str:
    quoted = re.fullmatch(r"""(["'])(.+)\1""", text)
    return quoted[2] if quoted else text


def _everyone(state: ClientState) -> list[str]:
    return [player["name"] for player in state.players] + state.watchers


def _suggest_others(state: ClientState) -> list[str]:
    return [name for name in _everyone(state) if name != state.name]


def _suggest_other_people(state: ClientState) -> list[str]:
    bots = {player["name"] for player in state.players if "bot" in player}
    return [name for name in _suggest_others(state) if name not in bots]


def _suggest_muted(state: ClientState) -> list[str]:
    muted_players = [player["name"] for player in state.players if player.get("muted")]
    return muted_players + state.muted_watchers


def _suggest_teams(state: ClientState) -> list[str]:
    return [f"{player['name']} {team['team']}" for player in state.players for team in state.teams]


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


def _player_command(
    usage: str,
    help_text: str,
    request: Message,
    suggest: Callable[[ClientState], Iterable[str]] = _suggest_other_people,
    feature: str = "moderation",
) -> Command:
    """Return a command whose whole argument is the `player` of a request."""
    return Command(
        usage,
        help_text,
        stateful_request=lambda state, name: {**request, "player": _whole_name(state, name)},
        suggest=suggest,
        feature=feature,
        for_host=True,
        needs_round=False,
    )


COMMANDS = (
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
        "/pause",
        "stop the clock, or go on",
        stateful_request=_pause_request,
        feature="pause",
        for_host=True,
        works_in_pause=True,
    ),
    Command(
        "/end",
        "end the round for everyone",
        request=lambda _: {"type": "end"},
        feature="end",
        for_host=True,
        works_in_pause=True,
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
        "/team NAME NUMBER",
        "put a player in a team",
        stateful_request=_team_request,
        suggest=_suggest_teams,
        feature="teams",
        for_host=True,
        needs_round=False,
    ),
    Command(
        "/rename NAME NEW",
        "give someone a new name",
        stateful_request=_rename_request,
        suggest=lambda state: [f"{name} " for name in _everyone(state)],
        feature="moderation",
        for_host=True,
        needs_round=False,
    ),
    _player_command("/mute NAME", "stop someone's chat", {"type": "mute", "muted": True}),
    _player_command(
        "/unmute NAME", "let them chat again", {"type": "mute", "muted": False}, _suggest_muted
    ),
    _player_command(
        "/remove NAME", "remove a player or a bot", {"type": "remove"}, _suggest_others, feature=""
    ),
    _player_command("/ban NAME", "remove, and keep out", {"type": "remove", "ban": True}),
    _player_command(
        "/unban NAME", "let them come back", {"type": "unban"}, lambda state: state.banned
    ),
    _player_command("/host NAME", "hand over the role", {"type": "host"}),
    Command(
        "/marks [FILE]",
        "save the marks, as CSV",
        stateful_request=marks.request,
        feature="export",
        for_host=True,
        needs_round=False,
    ),
)
