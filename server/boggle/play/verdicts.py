"""Judges guesses, and knows one that is sent again."""

from ....protocol.boggle.messages import Guess, Reason, Sharing, Verdict
from ....protocol.text import counted, fold, printable
from ...dictionary import Match
from ...store.records import Fact
from ..deal import Deal
from ..rules import STANDARD
from .not_on_board import why_not_on_board
from .scorecards import Sheet, Sheets

# Enough for a pasted list to be sent again in full.
_MOST_REFUSALS_KEPT = 4096
_IS_WORD = (Match.WORD, Match.WORD_AND_PREFIX)


def clean_word(text: str) -> str:
    is_plain = text.isascii() and text.isalpha()
    return text.lower() if is_plain else fold(printable(text)).strip()


def judge_guess(
    deal: Deal, sheets: Sheets, player: str, guess: Guess
) -> tuple[Verdict, Fact | None]:
    sheet, word, guess_id = sheets[player], clean_word(guess["word"]), guess.get("id")
    reason, why = _fault(deal, sheet, word)
    if reason is None:
        points = deal.rules.point_table[len(word)]
        fact = {"word": word, "points": points, "id": guess_id}
        return _acceptance(sheets, player, guess, word, points), fact
    if guess_id is not None:
        if guess_id == sheet.guess_ids.get(word):
            return _acceptance(sheets, player, guess, word, sheet.found[word]), None
        if len(sheet.refused) == 2 * _MOST_REFUSALS_KEPT:
            del sheet.refused[:_MOST_REFUSALS_KEPT]
        sheet.refused.append(hash((guess_id, word)))
    return refusal(guess, word, reason, why), None


def earlier_verdict(deal: Deal, sheets: Sheets, player: str, guess: Guess) -> Verdict | None:
    sheet, word, guess_id = sheets[player], clean_word(guess["word"]), guess.get("id")
    if guess_id is not None and guess_id == sheet.guess_ids.get(word):
        return _acceptance(sheets, player, guess, word, sheet.found[word])
    if hash((guess_id, word)) not in sheet.refused:
        return None
    reason, why = _fault(deal, sheet, word)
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


def _acceptance(sheets: Sheets, player: str, guess: Guess, word: str, points: int) -> Verdict:
    verdict: Verdict = {
        "type": "verdict",
        "word": word,
        "id": guess.get("id"),
        "valid": True,
        "points": points,
        "message": counted(points, "point"),
    }
    if (
        sheets.sharing is Sharing.TEAM
        and (first := sheets.finders.get(word, [player])[0]) != player
    ):
        verdict["teammate"], verdict["message"] = first, f"{first} has it already"
    return verdict


def _fault(deal: Deal, sheet: Sheet, word: str) -> tuple[Reason | None, str]:
    if len(word) < sheet.shortest:
        usual = sheet.shortest == STANDARD.shortest
        why = "too short" if usual else f"too short: you need {sheet.shortest} letters"
        return Reason.TOO_SHORT, why
    if word in sheet.found:
        return Reason.REPEATED, "already found"
    if deal.answers.search(word) in _IS_WORD:
        return None, ""
    if fault := why_not_on_board(deal.board, word):
        return Reason.NOT_ON_BOARD, fault
    return Reason.NOT_A_WORD, "not in the dictionary"
