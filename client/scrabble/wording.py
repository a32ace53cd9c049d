"""The wording that line mode and the screens share."""

from collections import Counter

from ...protocol.scrabble.board import COLUMNS, EMPTY
from ...protocol.scrabble.layout import PREMIUMS, SIDE, Layout
from ...protocol.scrabble.messages import Kind, Placed, Reviewed, Standing, Turn
from ...protocol.scrabble.tiles import KINDS
from ...protocol.text import counted, listing
from ..phrases import match_winner, percent, verdict_on
from .view import ScrabbleView

# Small, so that a capital on the board is always a tile.
PREMIUM_MARKS = {mark: name.lower() for name, mark in PREMIUMS.items()}
_DEEDS: dict[str, str] = {
    Kind.PASS: "passed",
    Kind.TIMEOUT: "ran out of time",
    Kind.RESIGN: "resigned",
}


def board_lines(board: str, layout: Layout) -> list[str]:
    def cell(square: int) -> str:
        mark = PREMIUM_MARKS.get(layout.squares[square], EMPTY)
        return f"{mark if board[square] == EMPTY else board[square]:>3}"

    rows = (map(cell, range(row * SIDE, (row + 1) * SIDE)) for row in range(SIDE))
    heading = "  " + "".join(f"{column:>3}" for column in COLUMNS)
    return [heading, *(f"{number:2}{''.join(row)}" for number, row in enumerate(rows, start=1))]


def play_text(play: Placed) -> str:
    return f"{play['position']} {play['word']} for {play['score']}"


def deed(turn: Turn) -> str:
    if "play" in turn:
        return f"played {play_text(turn['play'])}"
    if "swapped" in turn:
        return f"swapped {counted(turn['swapped'], 'tile')}"
    return _DEEDS.get(turn["kind"], turn["kind"])


def scores(current: ScrabbleView) -> str:
    return ", ".join(f"{player['name']} {player['score']}" for player in current.players)


def unseen_groups(current: ScrabbleView) -> list[str]:
    counts = Counter(current.unseen)
    return [tile * counts[tile] for tile in KINDS[1:] + KINDS[0] if counts[tile]]


def proposal(current: ScrabbleView) -> str:
    if not (asked := current.proposal):
        return ""
    if current.awaits_my_answer:
        what = "take back their last turn" if asked["kind"] == "undo" else "redo"
        return f"{asked['by']} asks to {what}, off the leaderboard. Type YES or NO."
    return f"Waiting for {listing(asked['awaited'])} to agree to the {asked['kind']}."


def winner(finished: ScrabbleView, me: str) -> str:
    results, me = finished.results, "" if finished.is_shared else me
    winners = [row["name"] for row in results["standings"] if row["rank"] == 1]
    return match_winner(results, me) or verdict_on(winners, me)


def standing_line(row: Standing) -> str:
    notes = ["resigned"] * row["resigned"]
    notes += [f"{row['adjustment']:+} for the tiles left"] * bool(row["adjustment"])
    notes += [f"held {row['left']}"] * bool(row["left"])
    notes += [f"{percent(row['percent'])} of the best plays' points"]
    return f"{row['rank']}. {row['name']}: {counted(row['score'], 'point')} ({'; '.join(notes)})"


def review_line(finished: ScrabbleView, reviewed: Reviewed) -> str:
    turn, best = finished.turns[reviewed["turn"]], reviewed["best"]
    who = finished.name_of(turn["player"]) if finished.is_shared else "you"
    if best is None:
        verdict = "There was no play"
    elif "play" in turn and turn["play"]["score"] >= best["score"]:
        verdict = "That was the best"
    else:
        verdict = f"The best was {play_text(best)}"
    return (
        f"With {reviewed['rack']}, {who} {deed(turn)}{' (hinted)' * reviewed['hinted']}. {verdict}."
    )


def summary(shown: ScrabbleView, me: str) -> list[str]:
    if shown.outcome is None:
        return [f"Unfinished: {scores(shown)}."]
    ending = f"The game is over: {shown.results['ending']}, and {winner(shown, me).rstrip('!')}."
    return [ending, *map(standing_line, shown.results["standings"])]
