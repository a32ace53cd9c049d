"""Judges guesses, and recognises a guess that a client sends again."""

from ....protocol.boggle.messages import Guess, Reason, Verdict
from ....protocol.text import counted
from ...game.typed_words import clean_word
from ...store.records import Fact
from ..deal import Deal
from ..rules import STANDARD
from .not_on_board import why_not_on_board
from .scorecards import Scorecard, Scorecards

# This is enough to recognise every guess of a pasted list that is sent again.
_MAX_REFUSALS_KEPT = 4096


def judge_guess(
    deal: Deal, scorecards: Scorecards, player: str, guess: Guess
) -> tuple[Verdict, Fact | None]:
    """Return the verdict on a guess, and the fact to record if it found a new word."""
    scorecard = scorecards[player]
    word = clean_word(guess["word"], deal.board.alphabet)
    guess_id = guess.get("id")
    reason, message = _reason_to_refuse(deal, scorecard, word)
    if reason is None:
        points = deal.rules.point_table[len(word)]
        fact = {"word": word, "points": points, "id": guess_id}
        return _acceptance(scorecards, player, guess, word, points), fact
    if guess_id is not None:
        if guess_id == scorecard.guess_ids.get(word):
            # This is the guess that found the word, sent again, so it gets the same verdict.
            return _acceptance(scorecards, player, guess, word, scorecard.found[word]), None
        if len(scorecard.refused) == 2 * _MAX_REFUSALS_KEPT:
            del scorecard.refused[:_MAX_REFUSALS_KEPT]
        scorecard.refused.append(hash((guess_id, word)))
    return refusal(guess, word, reason, message), None


def earlier_verdict(
    deal: Deal, scorecards: Scorecards, player: str, guess: Guess
) -> Verdict | None:
    """Return the verdict that this same guess already had, or None if the guess is new."""
    scorecard = scorecards[player]
    word = clean_word(guess["word"], deal.board.alphabet)
    guess_id = guess.get("id")
    if guess_id is not None and guess_id == scorecard.guess_ids.get(word):
        return _acceptance(scorecards, player, guess, word, scorecard.found[word])
    if hash((guess_id, word)) not in scorecard.refused:
        return None
    reason, message = _reason_to_refuse(deal, scorecard, word)
    return refusal(guess, word, reason, message) if reason else None


def refusal(guess: Guess, word: str, reason: Reason, message: str) -> Verdict:
    return {
        "type": "verdict",
        "word": word,
        "id": guess.get("id"),
        "valid": False,
        "points": 0,
        "message": message,
        "reason": reason,
    }


def _acceptance(
    scorecards: Scorecards, player: str, guess: Guess, word: str, points: int
) -> Verdict:
    verdict: Verdict = {
        "type": "verdict",
        "word": word,
        "id": guess.get("id"),
        "valid": True,
        "points": points,
        "message": counted(points, "point"),
    }
    if teammate := scorecards.teammate_with(player, word):
        verdict["teammate"] = teammate
        verdict["message"] = f"{teammate} has it already"
        if scorecards.team_finds:
            verdict["points"] = 0
            verdict["level_points"] = points
    return verdict


def _reason_to_refuse(deal: Deal, scorecard: Scorecard, word: str) -> tuple[Reason | None, str]:
    """Return the reason to refuse a word and its message. The reason is None for a good word."""
    if len(word) < scorecard.shortest:
        if scorecard.shortest == STANDARD.shortest:
            return Reason.TOO_SHORT, "too short"
        return Reason.TOO_SHORT, f"too short: you need {scorecard.shortest} letters"
    if word in scorecard.found:
        return Reason.REPEATED, "already found"
    if deal.has_word(word):
        return None, ""
    if message := why_not_on_board(deal.board, word):
        return Reason.NOT_ON_BOARD, message
    return Reason.NOT_A_WORD, "not in the dictionary"
