"""Scrabble's wording that line mode and the screens share."""

from collections import Counter
from string import ascii_uppercase

from ...protocol.scrabble.board import COLUMNS, EMPTY
from ...protocol.scrabble.layout import PREMIUMS, SIDE, Layout
from ...protocol.scrabble.messages import (
    CHALLENGE_BONUS,
    Challenge,
    ChallengeRule,
    Kind,
    Placed,
    Ruling,
    Standing,
    Turn,
)
from ...protocol.scrabble.tiles import BLANK, RACK_SIZE
from ...protocol.text import counted, listing
from .. import phrases
from .view import ScrabbleView

# The labels are in small letters, such as "tw", so that a capital on the board is always a tile.
PREMIUM_LABELS = {mark: name.lower() for name, mark in PREMIUMS.items()}
_TURN_TEXTS: dict[str, str] = {
    Kind.PASS: "passed",
    Kind.TIMEOUT: "ran out of time",
    Kind.RESIGN: "resigned",
}
# These say what a wrong challenge costs.
CHALLENGE_RISKS: dict[str, str] = {
    ChallengeRule.DOUBLE: "loses your turn",
    ChallengeRule.FIVE: f"gives away {CHALLENGE_BONUS} points",
}


def board_lines(board: str, layout: Layout) -> list[str]:
    def label(square: int) -> str:
        if board[square] != EMPTY:
            return board[square]
        return PREMIUM_LABELS.get(layout.squares[square], EMPTY)

    lines = ["  " + "".join(f"{column:>3}" for column in COLUMNS)]
    for row in range(SIDE):
        squares = range(row * SIDE, (row + 1) * SIDE)
        lines.append(f"{row + 1:2}" + "".join(f"{label(square):>3}" for square in squares))
    return lines


def turn_text(turn: Turn) -> str:
    """Return what a player did, such as "swapped 3 tiles"."""
    if "play" in turn:
        return f"played {play_text(turn['play'])}"
    if "swapped" in turn:
        return f"swapped {counted(turn['swapped'], 'tile')}"
    if "withdrawn" in turn:
        return f"had {turn['withdrawn']['position']} {turn['withdrawn']['word']} challenged off"
    if turn.get("forfeited"):
        return "lost a challenge"
    return _TURN_TEXTS.get(turn["kind"], turn["kind"])


def not_words(phonies: list[str]) -> str:
    verb = "is not a word" if len(phonies) == 1 else "are not words"
    return f"{listing(phonies, RACK_SIZE + 1)} {verb}"


def challenge_line(current: ScrabbleView, challenge: Challenge) -> str:
    challenger = current.name_of(challenge["player"])
    word, phonies = challenge["word"], challenge["phonies"]
    match challenge["ruling"]:
        case Ruling.WITHDRAWN if phonies == [word.upper()]:
            result = "It is not a word, and comes off"
        case Ruling.WITHDRAWN:
            result = f"{not_words(phonies)}, so it comes off"
        case Ruling.LOST_TURN:
            result = f"It is valid, which cost {challenger} a turn"
        case Ruling.BONUS:
            player = current.name_of(current.turns[challenge["turn"]]["player"])
            result = f"It is valid, so {player} gains {CHALLENGE_BONUS} points"
        case _:
            result = "It is valid"
    return f"{challenger} challenged {word}. {result}."


def went_out_line(current: ScrabbleView) -> str:
    """Say that the game waits for its last play to be challenged or accepted."""
    assert current.went_out is not None
    assert current.mover is not None
    news = f"{current.name_of(current.went_out)} went out."
    if current.is_my_turn and not current.is_terminal_shared:
        return f"{news} Type CHALLENGE, or PASS to end the game."
    return f"{news} {current.name_of(current.mover)} may CHALLENGE, or PASS to end the game."


def play_text(play: Placed) -> str:
    return f"{play['position']} {play['word']} for {play['score']}"


def scores(current: ScrabbleView) -> str:
    return ", ".join(f"{player['name']} {player['score']}" for player in current.players)


def unseen_tiles(current: ScrabbleView) -> str:
    """Return the unseen tiles in groups, such as "AAA B DD ??"."""
    counts = Counter(current.unseen)
    return " ".join(tile * counts[tile] for tile in ascii_uppercase + BLANK if counts[tile])


def proposal_line(current: ScrabbleView) -> str:
    """Describe the undo or redo that has been proposed. There must be one."""
    proposal = current.proposal
    assert proposal
    if current.awaits_my_answer:
        action = "take back their last turn" if proposal["kind"] == "undo" else "redo"
        return f"{proposal['by']} asks to {action}, off the leaderboard. Type YES or NO."
    return f"Waiting for {listing(proposal['awaited'])} to agree to the {proposal['kind']}."


def winner(finished: ScrabbleView, my_name: str) -> str:
    """Return who won the game or, at its end, the match."""
    if finished.is_terminal_shared:
        my_name = ""  # "You win!" would not say which of the people at the terminal has won.
    results = finished.results
    if phrases.is_match_over(results):
        return phrases.who_wins_match(results, my_name)
    winners = [row["name"] for row in results["standings"] if row["rank"] == 1]
    return phrases.who_wins(winners, my_name)


def standing_line(row: Standing) -> str:
    notes = []
    if row["resigned"]:
        notes.append("resigned")
    if row["adjustment"]:
        notes.append(f"{row['adjustment']:+} for the tiles left")
    if penalty := row.get("time_penalty"):
        notes.append(f"-{penalty} for time")
    if phonies := row.get("phonies"):
        notes.append(f"got away with {listing(phonies)}")
    if row["left"]:
        notes.append(f"held {row['left']}")
    notes.append(f"{phrases.percent(row['percent'])} of the best plays' points")
    return f"{row['rank']}. {row['name']}: {counted(row['score'], 'point')} ({'; '.join(notes)})"


def summary(round_view: ScrabbleView, my_name: str) -> list[str]:
    if round_view.results_message is None:
        return [f"Unfinished: {scores(round_view)}."]
    results = round_view.results
    who_won = winner(round_view, my_name).rstrip("!")
    lines = [f"The game is over: {results['ending']}, and {who_won}."]
    return lines + [standing_line(row) for row in results["standings"]]
