"""The slash commands that every game has. `Command` explains the fields of the tables."""

import time

from ..protocol.framing import Message
from . import host_commands, phrases
from .commands import DONE, Command, split_quoted
from .errors import UsageError
from .state import ClientState, Phase
from .view import View

_MAX_DIGITS = 18  # A longer number would not fit in a message.


def available_commands(view: View) -> dict[str, Command]:
    """Return the shared commands and the game's own, by name, in the order of the help."""
    commands = list(_FIRST_COMMANDS)
    # The results of one game may still be showing in a room that has changed to another.
    if view.round:
        commands += view.games[view.round.game].commands
    if view.past:
        commands += view.past.game.commands
    commands += view.game.commands
    commands += _LAST_COMMANDS

    by_name = {}
    for command in commands:
        by_name[command.name] = command
        if command is DONE:
            by_name[_BACK.name] = _BACK
    return {name: command for name, command in by_name.items() if not _obstacle(view, command)}


def why_unavailable(view: View, name: str) -> str:
    """Return why a command that works elsewhere does not work here, or "" for other names."""
    if name in available_commands(view):
        return ""
    all_commands = [*_LAST_COMMANDS, _BACK]
    for game in view.games.values():
        all_commands += game.commands
    for command in all_commands:
        if command.name == name:
            not_in_game = f"{phrases.sentence(view.game.name)} has no {name} command."
            return _obstacle(view, command) or not_in_game
    return ""


def _obstacle(view: View, command: Command) -> str:
    """Return why the server, the room or the round rules a command out, or "" if none does."""
    if command.feature and command.feature not in view.features:
        return f"This server is too old for {command.name}."
    game = phrases.sentence(view.game.name)
    if command.name == "/bot" and view.details and not view.details["bot_levels"]:
        return f"{game} has no bots."
    if command.name == "/pause" and view.round_in_play and not view.round_in_play.can_pause:
        return "The daily board cannot be paused."
    return ""


def _join_request(argument: str, *, watch: bool) -> Message:
    """Read a room's name, which may be in quotes, and a password, which is taken as typed."""
    room, password = split_quoted(argument)
    return {"type": "join", "room": room, "password": password, "watch": watch}


def _show_time(state: ClientState, _argument: str) -> list[str]:
    if state.pause:
        return [phrases.paused_line(state.pause)]
    if state.round is None:
        raise UsageError("The round has not started.")
    if state.phase is not Phase.PLAYING:
        return ["The round is over."]
    return [phrases.time_left(state.round, time.monotonic())]


def _back_request(state: ClientState, _argument: str) -> Message:
    if state.can_move:
        raise UsageError("You are in the round already.")
    if not state.can_go_back_in:
        raise UsageError("There is no round that you can go back into.")
    return {"type": "keep_playing"}


def _define_request(state: ClientState, word: str) -> Message:
    keys = state.keys_for_lookup(word)
    return {"type": "define", "word": keys.convert(word), "any_word": True}


def _past_round_request(state: ClientState, argument: str) -> Message:
    number = argument.removeprefix("#")
    if not (number.isascii() and number.isdecimal() and len(number) <= _MAX_DIGITS):
        raise UsageError("After /round, type a round's number. /stats and History list them.")
    return state.ask_for_past(int(number))


def _suggest_past_rounds(state: ClientState) -> list[str]:
    return [str(past["number"]) for past in state.stats["history"]] if state.stats else []


def _toggle_bell(state: ClientState, _argument: str) -> list[str]:
    state.is_bell_on = not state.is_bell_on
    return ["The bell is on." if state.is_bell_on else "The bell is off."]


def _suggest_rooms(state: ClientState) -> list[str]:
    names = [room["name"] for room in state.rooms]
    return [f'"{name}"' if " " in name else name for name in names]


# A game that has /done has this too.
_BACK = Command(
    "/back",
    "go back in after /done",
    stateful_request=_back_request,
    feature="keep_playing",
    works_in_pause=True,
)
# The help lists these commands first, then the game's own, and then the rest.
_FIRST_COMMANDS = (
    Command(
        "/say TEXT",
        "chat",
        request=lambda text: {"type": "chat", "text": text},
        needs_round=False,
    ),
    Command("/ready", "start, or play again", works_in_pause=True),
)
_LAST_COMMANDS = (
    Command(
        "/define WORD",
        "what a word means",
        stateful_request=_define_request,
    ),
    Command("/bell", "ten-second bell off or on", answer=_toggle_bell, works_in_pause=True),
    Command("/time", "the time left", answer=_show_time, line_mode_only=True, works_in_pause=True),
    Command("/players", "who is here", works_in_pause=True),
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
        "/round NUMBER",
        "a past round's results",
        stateful_request=_past_round_request,
        suggest=_suggest_past_rounds,
        feature="review",
    ),
    Command(
        "/leaders",
        "the leaderboard",
        request=lambda _: {"type": "leaderboard"},
        needs_round=False,
    ),
    *host_commands.COMMANDS,
    Command("/help", "the commands", needs_round=False),
    Command("/quit", "leave", needs_round=False),
)
