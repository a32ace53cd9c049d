"""Draws what goes beside the board: the players, the latest moves, and the unseen tiles."""

from ....protocol.scrabble.messages import CHALLENGE_BONUS, Contestant, Ruling, Turn
from ...screens.drawing.text import Line, clip, plain, spread, wrapped
from ...screens.panes.clock import clock_face
from ...view import BELL_AT_SECONDS, View
from .. import wording
from ..view import ScrabbleView, signed_clock

_NAME_WIDTH = 7


def draw_players(view: View, current: ScrabbleView, width: int, now: float) -> list[Line]:
    """Draw each player's score, with their clock or else the turn's, and then the bag."""
    mover_is_bot = current.mover is not None and current.players[current.mover]["bot"]
    is_turn_timed = current.seconds_left(now) is not None and not mover_is_bot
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
        if current.has_game_clock:
            score = draw_game_clock(current, number, now) + plain(" ") + score
        elif is_mover and is_turn_timed:
            score = clock_face(view, current, now) + plain(" ") + score
        lines.append(spread(name, score, width))
    bag = spread(plain("  In the bag", "faint"), plain(str(current.bag_count), "faint"), width)
    if current.has_game_clock and current.seconds_left(now) is not None:
        # The line stays during a bot's turn, so that the pane does not jump.
        face = clock_face(view, current, now) if is_turn_timed else []
        lines.append(spread(plain("  This turn", "faint"), face + plain(" " * 5), width))
    return [*lines, bag]


def draw_game_clock(current: ScrabbleView, player: int, now: float) -> Line:
    seconds = current.clock_of(player, now)
    if seconds <= BELL_AT_SECONDS:
        style = "urgent"
    elif player == current.mover:
        style = "heading clock"
    else:
        style = "faint"
    return plain(signed_clock(seconds), style)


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
    with_bonus = {each["turn"] for each in current.challenges if each["ruling"] == Ruling.BONUS}

    def draw_turn(index: int, turn: Turn) -> Line:
        name = clip(plain(current.name_of(turn["player"]), "faint"), _NAME_WIDTH)
        if play := turn.get("withdrawn"):
            text = f" {play['position']} {play['word']}"
            return spread(name + plain(text, "faint"), plain("off", "bad"), width)
        play = turn.get("play")
        text = f"{play['position']} {play['word']}" if play else wording.turn_text(turn)
        score = str(play["score"]) if play else ""
        if index in with_bonus:
            score += f"+{CHALLENGE_BONUS}"
        return spread(name + plain(f" {text}"), plain(score), width)

    latest_turns = list(enumerate(current.turns))[::-1][: max(0, height - 1)]
    return [plain("MOVES", "heading"), *(draw_turn(index, turn) for index, turn in latest_turns)]


def draw_unseen(current: ScrabbleView, width: int) -> list[Line]:
    tiles = current.unseen
    vowel_count = sum(1 for tile in tiles if tile in "AEIOU")
    title = plain(f"UNSEEN {len(tiles)}", "heading")
    heading = spread(title, plain(f"{vowel_count} vowels", "faint"), width)
    return [heading, *wrapped(wording.unseen_tiles(current), width)]
