"""Judges guesses, and knows one that is sent again."""

from ....protocol.boggle.messages import Guess, Reason, Sharing, Verdict
from ....protocol.text import counted, fold, printable
from ...dictionary import SearchResult
from ...store.records import Fact
from ..deal import Deal
from ..rules import STANDARD
from .not_on_board import why_not_on_board
from .scorecards import Scorecard, Scorecards

# Enough for a pasted list to be sent again in full.
_MOST_REFUSALS_KEPT = 4096
_IS_WORD = (SearchResult.WORD, SearchResult.WORD_AND_PREFIX)


def clean_word(text: str) -> str:
    is_plain = text.isascii() and text.isalpha()
    return text.lower() if is_plain else fold(printable(text)).strip()


def judge_guess(
    deal: Deal, scorecards: Scorecards, player: str, guess: Guess
) -> tuple[Verdict, Fact | None]:
    scorecard, word, guess_id = scorecards[player], clean_word(guess["word"]), guess.get("id")
    reason, why = _fault(deal, scorecard, word)
    if reason is None:
        points = deal.rules.point_table[len(word)]
        fact = {"word": word, "points": points, "id": guess_id}
        return _acceptance(scorecards, player, guess, word, points), fact
    if guess_id is not None:
        if guess_id == scorecard.guess_ids.get(word):
            return _acceptance(scorecards, player, guess, word, scorecard.found[word]), None
        if len(scorecard.refused) == 2 * _MOST_REFUSALS_KEPT:
            del scorecard.refused[:_MOST_REFUSALS_KEPT]
        scorecard.refused.append(hash((guess_id, word)))
    return refusal(guess, word, reason, why), None


def earlier_verdict(
    deal: Deal, scorecards: Scorecards, player: str, guess: Guess
) -> Verdict | None:
    scorecard, word, guess_id = scorecards[player], clean_word(guess["word"]), guess.get("id")
    if guess_id is not None and guess_id == scorecard.guess_ids.get(word):
        return _acceptance(scorecards, player, guess, word, scorecard.found[word])
    if hash((guess_id, word)) not in scorecard.refused:
        return None
    reason, why = _fault(deal, scorecard, word)
    return refusal(guess, word, reason, why) if reason else None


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
    if (
        scorecards.sharing is Sharing.TEAM
        and (first := scorecards.finders.get(word, [player])[0]) != player
    ):
        verdict["teammate"], verdict["message"] = first, f"{first} has it already"
    return verdict


def _fault(deal: Deal, scorecard: Scorecard, word: str) -> tuple[Reason | None, str]:
    if len(word) < scorecard.shortest:
        usual = scorecard.shortest == STANDARD.shortest
        why = "too short" if usual else f"too short: you need {scorecard.shortest} letters"
        return Reason.TOO_SHORT, why
    if word in scorecard.found:
        return Reason.REPEATED, "already found"
    if deal.answers.search(word) in _IS_WORD:
        return None, ""
    if fault := why_not_on_board(deal.board, word):
        return Reason.NOT_ON_BOARD, fault
    return Reason.NOT_A_WORD, "not in the dictionary"
