"""The wording that line mode and the screens share, whatever the game."""

import textwrap
import time
from collections.abc import Mapping, Sequence
from typing import Any

from ..protocol.alphabet import A_TO_Z, Alphabet
from ..protocol.framing import Message
from ..protocol.history import SoloKind
from ..protocol.messages import DEFAULT_ROOM, Paused, Player, RoomListing, Sense, TeamProgress
from ..protocol.saves import SaveListing
from ..protocol.text import clock, counted, listing
from .match import FinishedMatch, award_text, finished_match, score_text
from .round_view import RoundView
from .state import Phase
from .view import View

LINE_WIDTH = 79  # The width at which line mode wraps text.
_MAX_COUNTED_PLAYERS = 10_000  # So that an absurd count from a server cannot fill the memory.

# A solo clock's summary fits beside its command in the help.
CLOCK_SUMMARIES = {
    SoloKind.SPRINT: "words add time",
    SoloKind.STRIKEOUT: "three wrong guesses",
    SoloKind.ALLOTMENT: "30 guesses",
}
CLOCK_EXPLANATIONS = {
    SoloKind.SPRINT: "You start with 30 seconds. Each word adds time, and long words add most.",
    SoloKind.STRIKEOUT: "A guess that is not a word or not on the board is a strike. Three end it.",
    SoloKind.ALLOTMENT: "You have 30 guesses, and each one counts, so look for long words.",
}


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
    if current.number_in_history:
        return f"round #{current.number_in_history}, {current.title or when(current.ended_at)}"
    if current.title:
        return current.title
    if current.rounds_in_match:
        return f"round {current.number}/{current.rounds_in_match}"
    return f"round {current.number}"


def round_heading(round_view: RoundView) -> str:
    if round_view.number_in_history:
        return sentence(round_name(round_view))
    return sentence(round_view.title or f"round {round_view.number}")


def time_left(current: RoundView, now: float) -> str:
    seconds = current.seconds_left(now)
    if clocks := current.players_clocks(now):
        this_turn = "" if seconds is None else f"{clock(seconds)} left for this turn. "
        return f"{this_turn}Clocks: {clocks}."
    if seconds is None:
        return f"{current.countdown or 'No time limit'}."
    return f"{clock(seconds)} left."


def time_warning(current: RoundView, seconds: int, now: float) -> str:
    """Return the warning to give when `seconds` remain on the clock that will run out first."""
    is_game_clock = current.seconds_to_move(now) != current.seconds_left(now)
    return f"{seconds} seconds left{' before overtime' if is_game_clock else ''}."


def paused_line(pause: Paused) -> str:
    seconds = pause["seconds_left"]
    return "Paused." if seconds is None else f"Paused, with {clock(seconds)} left."


def who_ends_pause(view: View) -> str:
    if view.host:
        return f"The round goes on when the host, {view.host}, ends the pause."
    return "The round goes on when a host is back, and ends the pause."


def save_line(save: SaveListing) -> str:
    return f"{when(save['saved'])}  {save['summary']}"


def who_wins(winners: list[str], my_name: str, suffix: str = "") -> str:
    """Return "you win!", "ana wins" or "ana and bo tie", with `suffix` after the verb."""
    if len(winners) > 1:
        return f"{listing(winners)} tie{suffix}"
    if winners == [my_name]:
        return f"you win{suffix}!"
    return f"{listing(winners)} wins{suffix}"


def team_name(number: int) -> str:
    return f"Team {number}"


def by_team(
    players: Sequence[Player], teams: Sequence[TeamProgress]
) -> list[tuple[TeamProgress | None, list[Player]]]:
    """Return each team with its players. Any players who have no team come first, under None."""
    numbers = {team["team"] for team in teams}
    without_team = [player for player in players if player.get("team") not in numbers]
    groups: list[tuple[TeamProgress | None, list[Player]]] = []
    if without_team:
        groups.append((None, without_team))
    for team in teams:
        groups.append((team, [player for player in players if player.get("team") == team["team"]]))
    return groups


def is_match_over(results: Message) -> bool:
    match = results.get("match")
    return bool(match and match["over"])


def who_wins_match(results: Message, my_name: str) -> str:
    """Return who wins the match, or "" if these results do not end one."""
    if not is_match_over(results):
        return ""
    return who_wins(results["match"]["leaders"], my_name, " the match")


def match_lines(view: View) -> list[str]:
    """Return the whole of the match that has just ended, or no lines if none has."""
    match = finished_match(view.results)
    if match is None:
        return []
    outcome = f"{match.outcome()} {match.own_result(view)}".strip()
    return ["Match results:", outcome, *scores_and_awards(match)]


def scores_and_awards(match: FinishedMatch) -> list[str]:
    """Return everyone's total and their score in each round, and then the awards."""
    lines = []
    for row in [match.together] if match.together else [*match.teams, *match.players]:
        is_rival = row in match.rivals
        place = f"{row['rank']}. " if is_rival and match.winners else ""
        team = "" if is_rival or "team" not in row else f" ({team_name(row['team'])})"
        line = f"{place}{row['name']}{team}: {counted(row['total'], 'point')}"
        if match.round_count > 1:
            lines += comma_lines(f"{line}; by round: ", list(map(score_text, row["scores"])))
        else:
            lines.append(line)
    if match.unlisted_count and not match.together:
        lines.append(f"And {match.unlisted_count:,} more.")
    return lines + award_lines(match)


def award_lines(match: FinishedMatch) -> list[str]:
    return [f"{award['title']}: {award_text(award)}." for award in match.awards]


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
    if player.get("muted"):
        notes.append("muted")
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
    if view.is_watcher and view.is_host and view.needs_host:
        return "Watching. The next round begins when you start it."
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
    if not_ready:
        return f"Ready. Waiting for {listing(not_ready)}."
    if view.needs_host and not view.is_host:
        return f"Ready. Waiting for {view.host} to start."
    return "Ready."


def summary(view: View) -> list[str]:
    """Return how the player did, as lines to leave in the terminal after the screen closes."""
    finished = view.last_finished
    lines = view.games[finished.game].summary(view, finished) if finished else []
    if finished and (match := finished_match(finished.results_message)):
        lines = [*lines, f"{match.outcome()} {match.own_result(view)}".strip(), *award_lines(match)]
    if not lines or (view.round and view.round.has_progress):
        lines = lines + unfinished_summary(view)
    game = view.games[finished.game] if finished else view.game
    if to_paste := game.daily_lines(view):
        lines = [*lines, "", "To paste to friends:", *to_paste]
    return lines


def unfinished_summary(view: View) -> list[str]:
    """Return how the player was doing in the round that they are leaving, if there is one."""
    current = view.round_in_play
    return view.games[current.game].summary(view, current) if current else []


def in_language(message: Mapping[str, Any]) -> str:
    """Return " in Spanish" for a message about Spanish rounds, and "" for English ones."""
    return f" in {message['language']['name']}" if "language" in message else ""


def sense_line(word: str, sense: Sense, alphabet: Alphabet = A_TO_Z) -> str:
    """Return one sense of a word, after its base word and its part of speech."""
    labels = [] if sense["base"] == word else [alphabet.upper(sense["base"])]
    if sense["part"]:
        labels.append(sense["part"])
    return f"({', '.join(labels)}) {sense['text']}" if labels else sense["text"]


def definition_lines(word: str, senses: list[Sense], alphabet: Alphabet = A_TO_Z) -> list[str]:
    if not senses:
        return [f"{alphabet.upper(word)} has no definition here."]
    return [f"{alphabet.upper(word)} {sense_line(word, sense, alphabet)}" for sense in senses]
