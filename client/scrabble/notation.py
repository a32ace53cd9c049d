"""Reads a move as a person types it, and works out which of its letters are blanks.

In a word, as on the board, a small letter is a blank and a capital is an ordinary tile.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from ...protocol.framing import Message
from ...protocol.scrabble import board
from ...protocol.scrabble.board import CENTRE, EMPTY, EMPTY_BOARD, IllegalPlayError, Play, Tiles
from ...protocol.scrabble.layout import SIDE
from ...protocol.scrabble.tiles import BLANK, RACK_SIZE, as_rack, shortage, without
from ...protocol.text import listing, printable, strip_accents
from ..errors import UsageError
from .view import ScrabbleView

HOW_TO_MOVE = "Type 8H WORD for across, H8 WORD for down, SWAP ABC or PASS."
_HOW_TO_PLACE = "Type PLACE WORD ROW COLUMN H or V, such as PLACE CAT 8 H V."
_MAX_LINE_LENGTH = 100
_WORD = r"(?P<word>[A-Z.?()]+)"
_BLANKS = r"(?: BLANKS? (?P<blanks>[A-Z][A-Z ]*))?"
# These are compiled when they are first used, since that would slow the start of every game.
_PLAY_PATTERNS = [
    rf"(?:PLACE )?(?P<position>\d+[A-Z]|[A-Z]\d+) {_WORD}",  # 8H CAT
    rf"PLACE {_WORD} (?P<row>\d+) ?(?P<column>[A-Z]) (?P<direction>[HV])",  # PLACE CAT 8 H V
    rf"PLACE {_WORD} (?P<column>[A-Z]) ?(?P<row>\d+) (?P<direction>[HV])",  # PLACE CAT H 8 V
    rf"PLACE {_WORD} (?P<direction>[HV])",  # PLACE CAT V
]


@dataclass(frozen=True)
class TypedPlay:
    """A play as it was typed, before it is compared with the board and the rack."""

    position: str
    word: str  # A small letter is certainly a blank.
    blanks: str = ""  # Letters that are to be blanks, wherever that scores best.


@dataclass(frozen=True)
class _Placement:
    tiles: Tiles  # The new tiles, by square.
    play: Play
    words: list[str]  # The main word, and then those that cross it.


@dataclass(frozen=True)
class Preview:
    tiles: Tiles
    text: str = ""  # What the play scores.
    error: str = ""  # Why it cannot be played, if it cannot.


def read_move(current: ScrabbleView, line: str) -> Message:
    """Return the move in a typed line. Raise UsageError if the line cannot be read.

    A move that can be read but is illegal is returned, because the server is the judge of that.
    """
    verb, _, rest = _normalise(line).upper().partition(" ")
    if verb == "PASS" and not rest:
        return {"type": "pass", "state": current.state}
    if verb in ("SWAP", "EXCHANGE"):
        if not rest:
            raise UsageError("Type the tiles after SWAP, such as SWAP ABC. A blank is ?")
        return {"type": "swap", "tiles": rest.replace(" ", ""), "state": current.state}
    return play_message(current, read_play(current, line))


def play_message(current: ScrabbleView, typed: TypedPlay) -> Message:
    """Return the `play` message, with its blanks chosen. An illegal play is sent as typed."""
    play: Play | TypedPlay
    try:
        play = _best_placement(current, typed).play
    except IllegalPlayError:
        play = typed
    return {"type": "play", "position": play.position, "word": play.word, "state": current.state}


def read_play(current: ScrabbleView, line: str) -> TypedPlay:
    """Return the play in a typed line. Raise UsageError if the line cannot be read."""
    fields = _match_play(_normalise(line))
    word = re.sub("[()]", "", fields["word"])
    if "position" not in fields or not _case_marks_blanks(word, current.rack):
        word = word.upper()
    word = _apply_blank_marks(word)

    is_down = fields.get("direction", "").upper() == "V"
    if "position" in fields:
        position = fields["position"]
    elif "row" not in fields:
        position = _centred_position(current, word, is_down)
    elif is_down:
        position = fields["column"] + fields["row"]
    else:
        position = fields["row"] + fields["column"]
    return TypedPlay(position.upper(), word, fields["blanks"].upper().replace(" ", ""))


def read_play_at_cursor(current: ScrabbleView, start: int, is_down: bool, typed: str) -> TypedPlay:
    """Return the play of letters typed at a square.

    A tile that is in the way is stepped over, whether or not its letter is typed.
    """
    letters = _apply_blank_marks(_normalise(typed).upper()).rstrip(BLANK)
    word = ""
    for square in board.squares_from(start, is_down):
        if not letters:
            break
        tile = current.board[square].upper()
        if tile in (EMPTY, letters[0].upper()):
            word += letters[0]
            letters = letters[1:]
        else:
            word += tile
    return TypedPlay(board.position_name(start, is_down), word + letters)


def write_play(current: ScrabbleView, play: Play) -> str:
    """Return a line that `read_play` reads as this play."""
    new_tiles = play.new_on(current.board)
    word = ""
    for square, letter in zip(play.squares, play.word.upper(), strict=True):
        if square in new_tiles and new_tiles[square].islower():
            word += BLANK
        word += letter
    return f"{play.position} {word}"


def preview(current: ScrabbleView, typed: TypedPlay) -> Preview:
    """Return what a play would score. The client has no dictionary, so no word is checked."""
    try:
        placement = _best_placement(current, typed)
    except IllegalPlayError as error:
        return Preview({}, error=str(error))
    try:
        board.check_placing(current.board, placement.tiles)
    except IllegalPlayError as error:
        return Preview(placement.tiles, error=str(error))

    play = placement.play
    text = f"{play.position} {play.word} scores {play.score}"
    if cross_words := placement.words[1:]:
        text += f", with {listing(cross_words, RACK_SIZE)}"
    return Preview(placement.tiles, text, shortage(current.rack, play.used))


def _match_play(line: str) -> dict[str, str]:
    """Return the named parts of the first pattern that fits. Raise UsageError if none does."""
    for pattern in _PLAY_PATTERNS:
        if match := re.fullmatch(pattern + _BLANKS, line, re.IGNORECASE | re.ASCII):
            return match.groupdict(default="")
    raise UsageError(_HOW_TO_PLACE if line.upper().startswith("PLACE") else HOW_TO_MOVE)


def _case_marks_blanks(word: str, rack: str) -> bool:
    """Return whether the word's small letters are blanks, as they are in a game record.

    They are not if the word could be someone's usual way of typing, such as "cat" or "Cat".
    """
    small_count = sum(1 for letter in word if letter.islower())
    has_later_capital = any(letter.isupper() for letter in word[1:])
    return has_later_capital and small_count <= rack.count(BLANK)


def _apply_blank_marks(word: str) -> str:
    """Make a blank of each letter that follows a question mark, so that "CA?T" becomes "CAt"."""
    return re.sub(r"\?+([A-Za-z])", lambda match: match[1].lower(), word)


def _best_placement(current: ScrabbleView, typed: TypedPlay) -> _Placement:
    """Place the word, with blanks where they score best. Raise IllegalPlayError or UsageError."""
    start, is_down = board.read_position(typed.position)
    tiles = board.new_tiles(current.board, start, is_down, typed.word)
    placements = []
    for choice in _blank_choices(tiles, current.rack, typed.blanks):
        play, words = board.make_play(current.board, current.layout, choice, is_down)
        placements.append(_Placement(choice, play, words))
    return max(placements, key=lambda placement: placement.play.score)


def _blank_choices(tiles: Tiles, rack: str, requested: str) -> Iterator[Tiles]:
    """Yield each way to use blanks for the `requested` letters, and for those the rack lacks."""
    letters = "".join(tile for tile in tiles.values() if tile.isupper())
    marked_blanks = "".join(tile for tile in tiles.values() if tile.islower())
    requested = without(requested, marked_blanks.upper())
    if not_in_play := without(requested, letters):
        raise UsageError(f"That play lays no {not_in_play[0]} for a blank to be.")

    lacking = without(without(letters, requested), rack)
    spare_blank_count = rack.count(BLANK) - (len(tiles) - len(letters)) - len(requested)
    blank_letters = as_rack(requested + lacking[: max(0, spare_blank_count)])
    for squares in combinations(tiles, len(blank_letters)):
        if "".join(sorted(tiles[square] for square in squares)) == blank_letters:
            yield {
                square: tile.lower() if square in squares else tile
                for square, tile in tiles.items()
            }


def _centred_position(current: ScrabbleView, word: str, is_down: bool) -> str:
    if current.board != EMPTY_BOARD:
        raise UsageError(f"Only the first word is centred for you. {_HOW_TO_PLACE}")
    step = SIDE if is_down else 1
    letters_before_centre = min(len(word), SIDE) // 2
    return board.position_name(CENTRE - letters_before_centre * step, is_down)


def _normalise(line: str) -> str:
    """Return the line without accents, commas, extra spaces or control characters."""
    line = strip_accents(line[:_MAX_LINE_LENGTH]).replace(",", " ")
    return printable(" ".join(line.split()))
