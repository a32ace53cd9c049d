"""The wording that line mode and the screens share, whatever the game."""

import textwrap
import time
from typing import Any

from ..protocol.framing import Message
from ..protocol.messages import DEFAULT_ROOM, Player, RoomListing
from ..protocol.saves import SaveListing
from ..protocol.text import clock, counted, listing
from .round_view import RoundView
from .view import Phase, View

WIDTH = 79  # Of line mode's text.


def percent(value: float) -> str:
    """To a tenth, but never rounded up to everything or down to nothing."""
    if value in (0, 100):
        return f"{value:.0f}%"
    return "<0.1%" if value < 0.05 else f"{min(value, 99.9):.1f}%"


def chat_line(message: Message) -> str:
    return f"<{message['name']}> {message['text']}" if message["name"] else f"* {message['text']}"


def round_name(current: RoundView) -> str:
    of = f"/{current.rounds}" if current.rounds else ""
    return current.title or f"round {current.number}{of}"


def heading(shown: RoundView) -> str:
    return sentence(shown.title or f"round {shown.number}")


def time_left(current: RoundView, now: float) -> str:
    left = current.seconds_left(now)
    return "No time limit." if left is None else f"{clock(left)} left."


def when(seconds: float) -> str:
    try:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))
    except (OverflowError, OSError, ValueError):
        return "?"


def save_line(save: SaveListing) -> str:
    return f"{when(save['saved'])}  {save['summary']}"


def indented(text: str) -> list[str]:
    return textwrap.wrap(
        text, WIDTH, initial_indent="  ", subsequent_indent="  ", break_long_words=False
    )


def comma_lines(start: str, items: list[str]) -> list[str]:
    """No item is split between lines."""
    text = start + ", ".join(item.replace(" ", "\0") for item in items)
    return [line.replace("\0", " ") for line in textwrap.wrap(text, WIDTH, subsequent_indent="  ")]


def verdict_on(winners: list[str], me: str, what: str = "") -> str:
    if len(winners) > 1:
        return f"{listing(winners)} tie{what}"
    return f"you win{what}!" if winners == [me] else f"{listing(winners)} wins{what}"


def match_winner(results: Message, me: str) -> str:
    """Empty unless these results end a match."""
    match = results.get("match")
    return verdict_on(match["leaders"], me, " the match") if match and match["over"] else ""


def all_standings(results: Message) -> list[Any]:
    """Of a crowd, only the best are sent, and the player's own row."""
    return [*results.get("standings", ()), *([results["you"]] if "you" in results else ())]


def outage(report: Message, waiting: int, noun: str) -> str:
    """`waiting` is how many moves have had no verdict."""
    kept = f" {counted(waiting, noun)} will be sent." if waiting else ""
    return f"{sentence(report['message'])}. Reconnecting, try {report['attempt']}.{kept}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def room_name(view: View) -> str:
    """Empty where it would say nothing."""
    return "" if view.is_private or view.room.casefold() == DEFAULT_ROOM else view.room


def room_line(room: RoomListing) -> str:
    names = room["players"] + [""] * (min(room["player_count"], 10**4) - len(room["players"]))
    states = ["locked"] * room["locked"] + ["playing"] * room["playing"]
    return "; ".join(
        [*states, listing(names) or "no players", f"{room['game']}: {room['summary']}"]
    )


def player_notes(player: Player, view: View) -> list[str]:
    notes = [f"{player['bot']} bot"] if player.get("bot", "ghost") != "ghost" else []
    notes += ["host"] * (player["name"] == view.host and len(view.players) > 1)
    notes += [f"with {listing(player['party'])}"] if player.get("party") else []
    return notes + ([player["handicap"]] if "handicap" in player else [])


def holdup(view: View) -> str:
    """Whom a player who is ready, or done, is waiting for."""
    if view.watching or (view.phase is Phase.PLAYING and view.round and view.round.watched):
        return "Watching." if view.phase is Phase.PLAYING else "Watching. No round is being played."
    if view.phase is Phase.PLAYING:
        others = view.others("playing")
        return f"Done. Waiting for {listing(others)}." if others else "Done."
    missing = view.players_needed - 1 - len(view.others("waiting")) - len(view.others("ready"))
    if view.players and missing > 0:
        or_else = " Or add a bot: /bot" * (view.is_host and view.game.takes_turns)
        return f"Ready. Waiting for {counted(missing, 'more player')} to join.{or_else}"
    others = view.others("waiting")
    return f"Ready. Waiting for {listing(others)}." if others else "Ready."


def summary(view: View) -> list[str]:
    """How the player did, to stay in the terminal after the screen has gone."""
    finished = view.last_finished
    lines = view.games[finished.game].summary(view, finished) if finished else []
    return lines + so_far(view) if not lines or (view.round and view.round.is_under_way) else lines


def so_far(view: View) -> list[str]:
    """Of a round that is being left unfinished."""
    current = view.round if view.phase is Phase.PLAYING else None
    return view.games[current.game].summary(view, current) if current else []
