"""Reads a finished round from the store alone, since the dictionary may have changed."""

from ...protocol.alphabet import with_language
from ...protocol.framing import Message
from ..store.history import FinishedRound
from ..store.records import PlayerMarks, is_move
from ..store.rounds import StoredRound
from .deal import Deal, read_record
from .lesson.part import LessonPart
from .play.results import percent
from .play.state import RoundState, hidden_in
from .solo_spec import SoloSpec


def marks_of(stored: StoredRound) -> dict[str, PlayerMarks]:
    """Return each player's marks, by name."""
    state = _final_state(stored)
    alphabet = state.deal.board.alphabet
    lesson_words = alphabet.sorted(_lesson_words(stored))
    marks = {}
    for player, scorecard in state.scorecards.items():
        possible = state.deal.goal(scorecard.shortest).count
        wanted = [word for word in lesson_words if len(word) >= scorecard.shortest]
        marks[player] = PlayerMarks(
            team=scorecard.team or None,
            found=alphabet.sorted(scorecard.found),
            possible=possible,
            percent=percent(len(scorecard.found), possible),
            lesson_found=[word for word in wanted if word in scorecard.found],
            lesson_missed=[word for word in wanted if word not in scorecard.found],
            language=alphabet.code,
        )
    return marks


def describe_round(past: FinishedRound) -> Message:
    """Return a past round in full: its board, its words, and who found what, and when."""
    state = _final_state(past.stored)
    ranking = sorted(past.standings, key=lambda row: -row["score"])
    players = {row["name"]: {**row, "found": []} for row in ranking}
    for event in past.stored.events:
        word = event.get("word") or event.get("tried")
        if word and word in (found := state.scorecards[event["player"]].found):
            find = {"word": word, "points": found[word], "at": event["at"]}
            players[event["player"]]["found"].append(find)
    goal = state.deal.goal(state.deal.rules.shortest)
    described = {
        "board": state.deal.board.labels(),
        "players": list(players.values()),
        "words": [word for batch in goal.batches() for word in batch],
    }
    return with_language(described, state.deal.board.alphabet)


def _final_state(stored: StoredRound) -> RoundState:
    deal = Deal(*read_record(stored.deal.body), backend=None)
    setup = stored.deal.setup
    state = RoundState(deal, SoloSpec.in_setup(setup), _lesson_words(stored), hidden_in(setup))
    for event in stored.events:
        if "joins" in event:
            state.join(event["player"], event["joins"])
        elif is_move(event):
            state.apply(event["player"], event)
    return state


def _lesson_words(stored: StoredRound) -> list[str]:
    lesson = LessonPart.in_setup(stored.deal.setup)
    return list(lesson.words) if lesson else []
