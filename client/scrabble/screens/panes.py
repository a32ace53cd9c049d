"""What stands beside the board: the players, the latest moves, and the unseen tiles."""

from ....protocol.scrabble.messages import Turn
from ...screens.clock import clock_face
from ...screens.text import Line, clip, plain, spread, wrapped
from ...view import View
from .. import wording
from ..view import ScrabbleView

_NAME_WIDTH = 7


def players(view: View, current: ScrabbleView, width: int, now: float) -> list[Line]:
    left = current.seconds_left(now)
    seats = {name: p for p in view.players for name in (p["name"], *p.get("party", ()))}
    lines = []
    for index, player in enumerate(current.players):
        is_mover, seat = index == current.mover, seats.get(player["name"])
        is_away = view.players and (seat is None or seat["status"] == "offline")
        note = "resigned" if player["resigned"] else player["bot"] or ("away" if is_away else "")
        name = [("key", "> " if is_mover else "  "), ("me" * is_mover, player["name"])]
        time: Line = []
        if is_mover and left is not None and not player["bot"]:
            time = clock_face(view, current, now) + plain(" ")
        score = time + plain(f"{player['score']:4}", "heading")
        lines.append(spread(name + plain(f" ({note})" * bool(note), "faint"), score, width))
    return [*lines, spread(plain("  In the bag", "faint"), plain(str(current.bag), "faint"), width)]


def moves(current: ScrabbleView, width: int, height: int) -> list[Line]:
    """The latest first."""

    def row(turn: Turn) -> Line:
        name = clip(plain(current.name_of(turn["player"]), "faint"), _NAME_WIDTH)
        play = turn.get("play")
        text = f"{play['position']} {play['word']}" if play else wording.deed(turn)
        return spread([*name, ("", f" {text}")], plain(str(play["score"]) if play else ""), width)

    latest = current.turns[::-1][: max(0, height - 1)]
    return [plain("MOVES", "heading"), *map(row, latest)]


def unseen(current: ScrabbleView, width: int) -> list[Line]:
    tiles = current.unseen
    vowels = plain(f"{sum(map(tiles.count, 'AEIOU'))} vowels", "faint")
    heading = spread(plain(f"UNSEEN {len(tiles)}", "heading"), vowels, width)
    return [heading, *wrapped(" ".join(wording.unseen_groups(current)), width)]
