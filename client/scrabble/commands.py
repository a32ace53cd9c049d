"""Scrabble's slash commands."""

from ...protocol.framing import Message
from ...protocol.text import counted
from .. import phrases
from ..commands import Command, move_command
from ..errors import UsageError
from ..state import ClientState
from . import files, narration, notation, review, wording
from .view import ScrabbleView


def _show_board(state: ClientState, _argument: str) -> list[str]:
    current = state.round_of(ScrabbleView)
    return wording.board_lines(current.board, current.layout)


def _show_rack(state: ClientState, _argument: str) -> list[str]:
    current = state.round_of(ScrabbleView)
    current.is_rack_hidden = False
    return [narration.rack_line(current)]


def _shuffle_rack(state: ClientState, argument: str) -> list[str]:
    state.round_of(ScrabbleView).shuffle()
    return _show_rack(state, argument)


def _show_unseen(state: ClientState, _argument: str) -> list[str]:
    current = state.round_of(ScrabbleView)
    unseen = counted(len(current.unseen), "tile")
    heading = f"{unseen} unseen, {current.bag_count} of them in the bag:"
    return [heading, *phrases.indented(wording.unseen_tiles(current))]


def _show_turns(state: ClientState, _argument: str) -> list[str]:
    current = state.round_of(ScrabbleView)
    return [*narration.turn_lines(current), f"Scores: {wording.scores(current)}."]


def _show_score(state: ClientState, line: str) -> list[str]:
    current = state.round_of(ScrabbleView)
    preview = notation.preview(current, notation.read_play(current, line))
    if preview.error:
        raise UsageError(f"{phrases.sentence(preview.error)}.")
    return [f"{preview.text}."]


def _challenge_request(state: ClientState, _argument: str) -> Message:
    return {"type": "challenge", "state": state.round_of(ScrabbleView).state}


def _show_review(state: ClientState, argument: str) -> list[str]:
    finished = state.last_finished_of(ScrabbleView)
    turns = finished.results["review"]
    usual = review.usual_ranking(turns)
    try:
        ranking = review.Ranking(argument.lower() or usual)
    except ValueError:
        raise UsageError("Type: /review worth, or /review score") from None
    if not turns:
        raise UsageError("You took no turn in that game.")
    if ranking is review.Ranking.WORTH and usual is not review.Ranking.WORTH:
        raise UsageError("That game was reviewed by an older version, by score only.")
    return review.review_lines(finished, ranking)


def _share_request(names: str) -> Message:
    separator = "," if "," in names else " "
    return {"type": "share", "names": names.split(separator)}


def _suggest_saves(state: ClientState) -> list[str]:
    return [save["name"] for save in state.saves or ()]


COMMANDS = (
    Command("/hint", "the highest-scoring play", request=lambda _: {"type": "hint"}),
    Command("/shuffle", "shuffle your rack", answer=_shuffle_rack, screen_key="c-r"),
    Command("/unseen", "the tiles still to come", answer=_show_unseen, screen_key="c-t"),
    Command("/board", "the board", answer=_show_board, line_mode_only=True),
    Command("/rack", "your tiles", answer=_show_rack, line_mode_only=True),
    Command("/turns", "the game so far", answer=_show_turns, line_mode_only=True),
    Command("/score PLAY", "what it would score", answer=_show_score, line_mode_only=True),
    Command(
        "/challenge",
        "check the last play",
        stateful_request=_challenge_request,
        is_move=True,
        feature="challenges",
    ),
    Command(
        "/review [worth|score]",
        "your last game's turns",
        answer=_show_review,
        line_mode_only=True,
    ),
    move_command("/undo", "back to your last turn", {"type": "undo"}),
    move_command("/redo", "forward again", {"type": "redo"}),
    move_command("/yes", "agree to an undo or redo", {"type": "agree", "yes": True}),
    move_command("/no", "decline it", {"type": "agree", "yes": False}),
    move_command("/resign", "give up this game", {"type": "resign"}),
    Command(
        "/save NAME", "save on the server", request=lambda name: {"type": "save", "name": name}
    ),
    Command("/saves", "your saved games", request=lambda _: {"type": "saves"}, needs_round=False),
    Command(
        "/forget SAVE",
        "delete a saved game",
        request=lambda save: {"type": "forget", "save": save},
        suggest=_suggest_saves,
        needs_round=False,
    ),
    Command("/savefile FILE", "save a local game", answer=files.save_game),
    Command("/open FILE", "go on with one", answer=files.open_game),
    Command("/export [FILE]", "a finished game, as GCG", answer=files.export_record),
    Command("/share [NAMES]", "others at this terminal", request=_share_request, needs_round=False),
    Command(
        "/load [SAVE]",
        "go on with one, or agree to",
        request=lambda save: {"type": "load", "save": save},
        suggest=_suggest_saves,
        needs_round=False,
    ),
    Command(
        "/layout FILE",
        "your own premium squares",
        stateful_request=files.layout_request,
        for_host=True,
        needs_round=False,
    ),
)
