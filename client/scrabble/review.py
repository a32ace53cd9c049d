"""Words the review of a finished game, for line mode and the results screen."""

from enum import StrEnum

from ...protocol.scrabble.messages import Rated, Reviewed, Turn
from ...protocol.text import listing
from . import wording
from .view import ScrabbleView

WORTH_EXPLAINED = "Worth is a move's score plus the value of the tiles that it keeps."
_COSTLY_TURNS_NAMED = 3
_MIN_COST_NAMED = 1  # The values of the tiles are not exact enough to name a smaller cost.


class Ranking(StrEnum):
    """What makes a move the best."""

    WORTH = "worth"
    SCORE = "score"


def usual_ranking(review: list[Reviewed]) -> Ranking:
    """Return WORTH, unless the review is from a version that did not find it."""
    has_worth = review and all("by_worth" in reviewed for reviewed in review)
    return Ranking.WORTH if has_worth else Ranking.SCORE


def was_best(reviewed: Reviewed) -> bool:
    """Return whether the move made had most worth. A phony never has, even if it cost nothing."""
    by_worth = reviewed["by_worth"]
    return by_worth["made"] == by_worth["best"] and "phonies" not in reviewed


def was_top_score(turn: Turn, reviewed: Reviewed) -> bool:
    """Return whether no play scored more than the move made. A phony never counts."""
    score = turn["play"]["score"] if "play" in turn else 0
    best = reviewed["best"]
    return (best is None or score >= best["score"]) and "phonies" not in reviewed


def costliest(review: list[Reviewed]) -> list[int]:
    """Return the indexes in the review of the few turns that cost most, the worst first."""
    costs = {
        index: reviewed["by_worth"]["cost"]
        for index, reviewed in enumerate(review)
        if "by_worth" in reviewed and reviewed["by_worth"]["cost"] >= _MIN_COST_NAMED
    }
    return sorted(costs, key=lambda index: -costs[index])[:_COSTLY_TURNS_NAMED]


def costliest_line(finished: ScrabbleView) -> str:
    """Name the turns that cost most. The review must have worth."""
    review = finished.results["review"]
    named = []
    for index in costliest(review):
        reviewed = review[index]
        name = name_of_move_made(finished.turns[reviewed["turn"]], reviewed)
        named.append(f"{index + 1} ({name}, {reviewed['by_worth']['cost']:.1f})")
    if not named:
        return "No turn cost as much as a point of worth."
    return f"{'Turns' if len(named) > 1 else 'Turn'} {listing(named)} cost most."


def name_of_move_made(turn: Turn, reviewed: Reviewed) -> str:
    """Return a name such as "CAT" or "swap UV". A phony has a star, as club players write it."""
    if "withdrawn" in turn:
        return f"{turn['withdrawn']['word']}* off"
    if "play" in turn:
        return turn["play"]["word"] + ("*" if "phonies" in reviewed else "")
    if turn.get("forfeited"):
        return "lost turn"
    if "swapped" in turn and "by_worth" in reviewed:
        return short_name(reviewed["by_worth"]["made"])
    return turn["kind"]


def short_name(move: Rated) -> str:
    if "play" in move:
        return move["play"]["word"]
    return f"swap {move['swap']}" if "swap" in move else "pass"


def full_name(move: Rated) -> str:
    if "play" in move:
        return f"{move['play']['position']} {move['play']['word']}"
    return short_name(move)


def chance_text(move: Rated) -> str:
    return f"{move['chance']:.0%}" if "chance" in move else ""


def review_lines(finished: ScrabbleView, ranking: Ranking) -> list[str]:
    """Return a numbered line for each of the player's turns. By worth, the costliest follow."""
    review = finished.results["review"]
    describe = worth_line if ranking is Ranking.WORTH else score_line
    lines = [
        f"Turn {number}: {describe(finished, reviewed)}"
        for number, reviewed in enumerate(review, start=1)
    ]
    if ranking is Ranking.WORTH:
        return [WORTH_EXPLAINED, *lines, costliest_line(finished)]
    return lines


def score_line(finished: ScrabbleView, reviewed: Reviewed) -> str:
    """Compare one of the player's turns with the highest-scoring play that they had."""
    turn = finished.turns[reviewed["turn"]]
    best = reviewed["best"]
    if best is None:
        comparison = "There was no play"
    elif "phonies" in reviewed:
        comparison = f"The top valid score was {wording.play_text(best)}"
    elif "play" in turn and was_top_score(turn, reviewed):
        comparison = "That was the top score"
    else:
        comparison = f"The top score was {wording.play_text(best)}"
    return f"{_what_was_done(finished, reviewed)}. {comparison}."


def worth_line(finished: ScrabbleView, reviewed: Reviewed) -> str:
    """Compare one of the player's turns with the move of most worth."""
    by_worth = reviewed["by_worth"]
    best = by_worth["best"]
    if was_best(reviewed):
        comparison = "That was the best"
    elif "play" in best:
        comparison = f"The best was {wording.play_text(best['play'])}, {_keeping(best)}"
    else:
        comparison = f"The best was to {short_name(best)}, {_keeping(best)}"
    done = f"{_what_was_done(finished, reviewed)}, {_keeping(by_worth['made'])}"
    return f"{done}. {comparison}.{_chances(reviewed)}"


def challenge_note(turn: Turn, reviewed: Reviewed) -> str:
    """Explain a phony or a wrong challenge, or return "" if the turn had neither."""
    if turn.get("forfeited"):
        return "The turn was lost to a wrong challenge."
    if phonies := reviewed.get("phonies"):
        fate = "The play was challenged off" if "withdrawn" in turn else "Nobody challenged"
        return f"* {wording.not_words(phonies)}. {fate}."
    return ""


def _what_was_done(finished: ScrabbleView, reviewed: Reviewed) -> str:
    turn = finished.turns[reviewed["turn"]]
    who = finished.name_of(turn["player"]) if finished.is_terminal_shared else "you"
    hinted = " (hinted)" if reviewed["hinted"] else ""
    phonies = reviewed.get("phonies")
    why = f" ({wording.not_words(phonies)})" if phonies else ""
    did = "lost the turn to a wrong challenge" if turn.get("forfeited") else wording.turn_text(turn)
    return f"With {reviewed['rack']}, {who} {did}{why}{hinted}"


def _keeping(move: Rated) -> str:
    return f"keeping {move['kept'] or 'nothing'} (worth {move['worth']:.1f})"


def _chances(reviewed: Reviewed) -> str:
    by_worth = reviewed["by_worth"]
    after_made, after_best = chance_text(by_worth["made"]), chance_text(by_worth["best"])
    if not after_made:
        return ""
    if after_best and not was_best(reviewed):
        return f" Chance of winning: {after_made}, or {after_best} after the best."
    return f" Chance of winning: {after_made}."
