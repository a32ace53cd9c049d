"""The wording that line mode and the screens share, whatever the game."""

import textwrap
import time
from typing import Any

from ..protocol.framing import Message
from ..protocol.messages import DEFAULT_ROOM, Player, RoomListing, Sense
from ..protocol.saves import SaveListing
from ..protocol.text import clock, counted, listing
from .round_view import RoundView
from .state import Phase
from .view import View

LINE_WIDTH = 79  # The width at which line mode wraps text.
_MAX_COUNTED_PLAYERS = 10_000  # So that an absurd count from a server cannot fill the memory.


def sentence(text: str) -> str:
    """Return `text` with a capital first letter."""
    return text[:1].upper() + text[1:]


def percent(value: float) -> str:
    """Format a percentage to a tenth, without rounding it up to 100% or down to 0%."""
    if value in (0, 100):
        return f"{value:.0f}%"
    if value < 0.05:
        return "<0.1%"
    return f"{min(value, 99.9):.1f}%"


def when(seconds: float) -> str:
    """Format a time, given in seconds since 1970, as a local date and time."""
    try:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))
    except (OverflowError, OSError, ValueError):
        return "?"


def indented(text: str) -> list[str]:
    """Wrap `text` into indented lines."""
    return textwrap.wrap(
        text, LINE_WIDTH, initial_indent="  ", subsequent_indent="  ", break_long_words=False
    )


def comma_lines(prefix: str, items: list[str]) -> list[str]:
    """Wrap a list with commas into lines, without splitting any item."""
    # The spaces inside an item are hidden from textwrap, so that it does not break there.
    text = prefix + ", ".join(item.replace(" ", "\0") for item in items)
    lines = textwrap.wrap(text, LINE_WIDTH, subsequent_indent="  ")
    return [line.replace("\0", " ") for line in lines]


def chat_line(message: Message) -> str:
    if message["name"]:
        return f"<{message['name']}> {message['text']}"
    return f"* {message['text']}"  # The room itself is speaking.


def round_name(current: RoundView) -> str:
    """Return the round's title, or else a name such as "round 2/5"."""
    if current.title:
        return current.title
    if current.rounds_in_match:
        return f"round {current.number}/{current.rounds_in_match}"
    return f"round {current.number}"


def round_heading(round_view: RoundView) -> str:
    return sentence(round_view.title or f"round {round_view.number}")


def time_left(current: RoundView, now: float) -> str:
    seconds = current.seconds_left(now)
    return "No time limit." if seconds is None else f"{clock(seconds)} left."


def save_line(save: SaveListing) -> str:
    return f"{when(save['saved'])}  {save['summary']}"


def who_wins(winners: list[str], my_name: str, suffix: str = "") -> str:
    """Return "you win!", "ana wins" or "ana and bo tie", with `suffix` after the verb."""
    if len(winners) > 1:
        return f"{listing(winners)} tie{suffix}"
    if winners == [my_name]:
        return f"you win{suffix}!"
    return f"{listing(winners)} wins{suffix}"


def is_match_over(results: Message) -> bool:
    match = results.get("match")
    return bool(match and match["over"])


def who_wins_match(results: Message, my_name: str) -> str:
    """Return who wins the match, or "" if these results do not end one."""
    if not is_match_over(results):
        return ""
    return who_wins(results["match"]["leaders"], my_name, " the match")


def all_standings(results: Message) -> list[Any]:
    """Return the rows of the results. In a crowd, those are the best rows and the player's own."""
    rows = list(results.get("standings", ()))
    if "you" in results:
        rows.append(results["you"])
    return rows


def outage_line(report: Message, unanswered_moves: int, move_noun: str) -> str:
    """Describe a `connection` message, and say how many moves are waiting to be sent."""
    line = f"{sentence(report['message'])}. Reconnecting, try {report['attempt']}."
    if unanswered_moves:
        line += f" {counted(unanswered_moves, move_noun)} will be sent."
    return line


def room_name(view: View) -> str:
    """Return the room's name, or "" if it is the default room or a private one."""
    if view.is_private or view.room_name.casefold() == DEFAULT_ROOM:
        return ""
    return view.room_name


def room_line(room: RoomListing) -> str:
    parts = []
    if room["locked"]:
        parts.append("locked")
    if room["playing"]:
        parts.append("playing")
    # Only the first players are named. Empty names make `listing` count the others.
    unnamed_count = min(room["player_count"], _MAX_COUNTED_PLAYERS) - len(room["players"])
    if room["players"]:
        parts.append(listing(room["players"] + [""] * unnamed_count))
    else:
        parts.append(counted(room["player_count"], "player") if unnamed_count else "no players")
    parts.append(f"{room['game']}: {room['summary']}")
    return "; ".join(parts)


def is_shown_as_bot(player: Player) -> bool:
    """Return whether the player is a bot other than a ghost, which replays a person's round."""
    return "bot" in player and player["bot"] != "ghost"


def player_notes(player: Player, view: View) -> list[str]:
    """Return the notes that follow a player's name, such as "host"."""
    notes = []
    if is_shown_as_bot(player):
        notes.append(f"{player['bot']} bot")
    if player["name"] == view.host and len(view.players) > 1:
        notes.append("host")
    if player.get("party"):
        notes.append(f"with {listing(player['party'])}")
    if "handicap" in player:
        notes.append(player["handicap"])
    return notes


def waiting_line(view: View) -> str:
    """Return what a player who is ready, done or watching is waiting for."""
    if view.phase is Phase.PLAYING:
        return _waiting_in_round(view)
    return _waiting_for_round(view)


def _waiting_in_round(view: View) -> str:
    if view.is_watcher or (view.round and view.round.is_watching):
        return "Watching."
    still_playing = view.others_with_status("playing")
    return f"Done. Waiting for {listing(still_playing)}." if still_playing else "Done."


def _waiting_for_round(view: View) -> str:
    if view.is_watcher:
        return "Watching. No round is being played."
    not_ready = view.others_with_status("waiting")
    present_count = 1 + len(not_ready) + len(view.others_with_status("ready"))
    missing_count = view.players_needed - present_count
    if view.players and missing_count > 0:
        line = f"Ready. Waiting for {counted(missing_count, 'more player')} to join."
        if view.is_host and view.game.takes_turns:
            line += " Or add a bot: /bot"
        return line
    return f"Ready. Waiting for {listing(not_ready)}." if not_ready else "Ready."


def summary(view: View) -> list[str]:
    """Return how the player did, as lines to leave in the terminal after the screen closes."""
    finished = view.last_finished
    lines = view.games[finished.game].summary(view, finished) if finished else []
    if not lines or (view.round and view.round.has_progress):
        return lines + unfinished_summary(view)
    return lines


def unfinished_summary(view: View) -> list[str]:
    """Return how the player was doing in the round that they are leaving, if there is one."""
    current = view.round_in_play
    return view.games[current.game].summary(view, current) if current else []


def sense_line(word: str, sense: Sense) -> str:
    """Return one sense of a word, after its base word and its part of speech."""
    labels = [] if sense["base"] == word else [sense["base"].upper()]
    if sense["part"]:
        labels.append(sense["part"])
    return f"({', '.join(labels)}) {sense['text']}" if labels else sense["text"]


def definition_lines(word: str, senses: list[Sense]) -> list[str]:
    if not senses:
        return [f"{word.upper()} has no definition here."]
    return [f"{word.upper()} {sense_line(word, sense)}" for sense in senses]
