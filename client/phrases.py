"""The wording that line mode and the screens share, and the splitting of typed text."""

import re
from collections.abc import Collection

from ..protocol.boggle.messages import Results, Sense, Sharing, Standing, Verdict
from ..protocol.framing import Message
from ..protocol.messages import DEFAULT_ROOM, Player, RoomListing
from ..protocol.text import counted
from .view import Phase, RoundView, View

# Longer than any word, and far shorter than a frame.
_MAX_GUESS_LENGTH = 200
# What a list puts around its words: numbers, bullets, quotes and full stops.
_DECORATION = "0123456789.:!?()[]\"'\u2018\u2019\u201c\u201d\u2022-"


def split_guesses(text: str) -> list[str]:
    parts = [part for part in re.split(r"[\s,;]+", text) if part]
    words = [word for part in parts if (word := part.strip(_DECORATION))]
    return [word[:_MAX_GUESS_LENGTH] for word in words or parts]


def listing(names: list[str], most: int = 3) -> str:
    """For example "ana, bo and cy", or "ana, bo and 5 others"."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} others"]
    return " and ".join([", ".join(names[:-1]), names[-1]] if len(names) > 1 else names)


def refusal(verdict: Verdict) -> str:
    word, message = verdict["word"].upper(), verdict["message"]
    return message if message.startswith(f"{word} ") else f"{word}: {message}"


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


def outage(report: Message, waiting: int) -> str:
    """`waiting` is how many guesses have had no verdict."""
    kept = f" {counted(waiting, 'word')} will be sent." if waiting else ""
    return f"{sentence(report['message'])}. Reconnecting, try {report['attempt']}.{kept}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def rules_line(current: RoundView) -> str:
    """What a player needs to know of the rules, unless they are the usual ones."""
    notes: dict[str, str] = {Sharing.CANCELS: "shared words cancel", Sharing.TEAM: "one team"}
    if note := notes.get(current.sharing):
        return f"{current.rules}: {note}"
    return "" if current.rules == "standard" else current.rules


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
    return notes + ([player["handicap"]] if "handicap" in player else [])


def sense_line(word: str, sense: Sense) -> str:
    base = "" if sense["base"] == word else f"{sense['base'].upper()}, "
    return f"({base}{sense['part']}) {sense['text']}"


def tally(finished: RoundView, results: Results) -> str:
    if not results["possible_count"]:
        return "This board had no words"
    if finished.watched:
        return f"This board had {counted(results['possible_count'], 'word')}"
    team = finished.sharing == Sharing.TEAM
    return (
        f"You found {results['found_count']:,} of {counted(results['possible_count'], 'word')} "
        f"({percent(results['percent'])}){'; the team scored' if team else ' for'} "
        f"{counted(results['score'], 'point')}"
    )


def common_tally(finished: RoundView, results: Results) -> str:
    if finished.watched or not results.get("common"):
        return ""
    share = percent(results.get("common_percent", 0))
    return f"{share} of the {len(results['common']):,} common words"


def winner(finished: RoundView, results: Results, me: str) -> str | None:
    """Who won, if there was anyone to beat. At the end of a match, that is who won the match."""
    rows, match = results.get("standings", []), results.get("match")
    match_is_over = match and match["over"]
    if len(rows) < 2 or finished.sharing == Sharing.TEAM:
        return "the match is over" if match_is_over else None
    if match and match_is_over:
        best, what = match["leaders"], " the match"
    elif any(standing["score"] for standing in rows):
        best, what = [standing["name"] for standing in rows if standing["rank"] == 1], ""
    else:
        return "nobody scored"
    if len(best) > 1:
        return f"{listing(best)} tie{what}"
    return f"you win{what}!" if best == [me] else f"{listing(best)} wins{what}"


def standings(results: Results) -> list[Standing]:
    """By the round's score, or when a match is over, by the total."""
    rows, match = results.get("standings", []), results.get("match")
    if "you" in results:  # Of a crowd, only the best are sent.
        rows = [*rows, results["you"]]
    if not (match and match["over"]) or results.get("player_count", 0) > len(rows):
        return rows
    ranks: dict[int, int] = {}
    by_total = enumerate(sorted(rows, key=lambda row: -row["total"]), start=1)
    return [row | {"rank": ranks.setdefault(row["total"], place)} for place, row in by_total]


def standing_notes(standing: Standing) -> list[str]:
    hints, handicap = standing.get("hints"), standing.get("handicap")
    return [*([handicap] if handicap else []), *([counted(hints, "hint")] if hints else [])]


def standing_line(standing: Standing) -> str:
    best = f", best {standing['best_word'].upper()}" if standing["best_word"] else ""
    notes = "".join(f" ({note})" for note in standing_notes(standing))
    return (
        f"{standing['rank']}. {standing['name']}{notes}: {counted(standing['score'], 'point')}, "
        f"{counted(standing['found_count'], 'word')}{best}; {standing['total']:,} in total"
    )


def holdup(view: View) -> str:
    """Whom a player who is ready, or done, is waiting for."""
    if view.watching:
        return "Watching." if view.phase is Phase.PLAYING else "Watching. No round is being played."
    if view.phase is Phase.PLAYING:
        others = view.others("playing")
        return f"Done. Waiting for {listing(others)}." if others else "Done."
    missing = view.players_needed - 1 - len(view.others("waiting")) - len(view.others("ready"))
    if view.players and missing > 0:
        return f"Ready. Waiting for {counted(missing, 'more player')} to join."
    others = view.others("waiting")
    return f"Ready. Waiting for {listing(others)}." if others else "Ready."


def summary(view: View) -> list[str]:
    """How the player did, to stay in the terminal after the screen has gone."""
    lines = []
    if view.last_finished:
        finished, results = view.last_finished
        lines += [f"{_heading(finished)}. {tally(finished, results)}."]
        lines += _your_words(results["found"])
        lines += map(standing_line, standings(results))
        lines += [code_line(finished)] * bool(finished.code)
    if view.phase is Phase.PLAYING and view.round and (view.round.found or not lines):
        lines += unfinished(view.round)
    return lines


def code_line(current: RoundView) -> str:
    return f"To play this round again: boggle --code {current.code}"


def unfinished(current: RoundView) -> list[str]:
    if current.watched:
        return []
    so_far = f"{counted(len(current.found), 'word')} for {counted(current.score, 'point')}"
    return [f"{_heading(current)}, unfinished: you found {so_far}.", *_your_words(current.found)]


def _heading(current: RoundView) -> str:
    return sentence(current.title or f"round {current.number}")


def _your_words(words: Collection[str]) -> list[str]:
    return [f"Your words: {' '.join(sorted(words))}"] if words else []
