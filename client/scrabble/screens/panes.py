"""Draws what goes beside the board: the players, the latest moves, and the unseen tiles."""

from ....protocol.scrabble.messages import Contestant, Turn
from ...screens.clock import clock_face
from ...screens.text import Line, clip, plain, spread, wrapped
from ...view import View
from .. import wording
from ..view import ScrabbleView

_NAME_WIDTH = 7


def draw_players(view: View, current: ScrabbleView, width: int, now: float) -> list[Line]:
    """Draw each player's score, with the clock beside the one to move, and then the bag."""
    has_clock = current.seconds_left(now) is not None
    lines = []
    for number, player in enumerate(current.players):
        is_mover = number == current.mover
        if is_mover:
            name = [("key", "> "), ("me", player["name"])]
        else:
            name = [("key", "  "), ("", player["name"])]
        if note := _player_note(player, view):
            name += plain(f" ({note})", "faint")
        score = plain(f"{player['score']:4}", "heading")
        if is_mover and has_clock and not player["bot"]:
            score = clock_face(view, current, now) + plain(" ") + score
        lines.append(spread(name, score, width))
    bag = spread(plain("  In the bag", "faint"), plain(str(current.bag_count), "faint"), width)
    return [*lines, bag]


def _player_note(player: Contestant, view: View) -> str:
    if player["resigned"]:
        return "resigned"
    if player["bot"]:
        return player["bot"]
    return "away" if _is_away(player["name"], view) else ""


def _is_away(name: str, view: View) -> bool:
    """Return whether the person, or the one whose terminal they share, is offline or has left."""
    if not view.players:
        return False  # The roster has not come yet.
    status_by_name = {}
    for seat in view.players:
        for person in (seat["name"], *seat.get("party", ())):
            status_by_name[person] = seat["status"]
    return status_by_name.get(name, "offline") == "offline"


def draw_moves(current: ScrabbleView, width: int, height: int) -> list[Line]:
    """Draw the turns, with the latest first."""

    def draw_turn(turn: Turn) -> Line:
        name = clip(plain(current.name_of(turn["player"]), "faint"), _NAME_WIDTH)
        play = turn.get("play")
        text = f"{play['position']} {play['word']}" if play else wording.turn_text(turn)
        score = str(play["score"]) if play else ""
        return spread(name + plain(f" {text}"), plain(score), width)

    latest_turns = list(reversed(current.turns))[: max(0, height - 1)]
    return [plain("MOVES", "heading"), *map(draw_turn, latest_turns)]


def draw_unseen(current: ScrabbleView, width: int) -> list[Line]:
    tiles = current.unseen
    vowel_count = sum(1 for tile in tiles if tile in "AEIOU")
    title = plain(f"UNSEEN {len(tiles)}", "heading")
    heading = spread(title, plain(f"{vowel_count} vowels", "faint"), width)
    return [heading, *wrapped(wording.unseen_tiles(current), width)]
