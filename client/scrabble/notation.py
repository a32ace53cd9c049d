"""Reads a move as a person types it, and works out which of its letters are blanks."""

import re
from collections.abc import Iterator
from contextlib import suppress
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

HOW = "Type 8H WORD for across, H8 WORD for down, SWAP ABC or PASS."
_HOW_TO_PLACE = "Type PLACE WORD ROW COLUMN H or V, such as PLACE CAT 8 H V."
_LONGEST_LINE = 100
_WORD = r"(?P<word>[A-Z.?()]+)"
_BLANKS = r"(?: BLANKS? (?P<blanks>[A-Z][A-Z ]*))?"
_FORMS = [
    re.compile(form + _BLANKS, re.IGNORECASE | re.ASCII)
    for form in (
        rf"(?:PLACE )?(?P<position>\d+[A-Z]|[A-Z]\d+) {_WORD}",
        rf"PLACE {_WORD} (?P<row>\d+) ?(?P<column>[A-Z]) (?P<way>[HV])",
        rf"PLACE {_WORD} (?P<column>[A-Z]) ?(?P<row>\d+) (?P<way>[HV])",
        rf"PLACE {_WORD} (?P<way>[HV])",
    )
]


@dataclass(frozen=True)
class Intent:
    position: str
    word: str  # A small letter is a blank for certain.
    blanks: str = ""  # Letters that are to be blanks, wherever that scores best.


@dataclass(frozen=True)
class Laid:
    tiles: Tiles
    play: Play
    words: list[str]


@dataclass(frozen=True)
class Preview:
    tiles: Tiles
    text: str
    fault: str = ""


def read_move(current: ScrabbleView, line: str) -> Message:
    """Only what cannot be read is a UsageError. It is for the server to refuse a move."""
    verb, _, rest = _tidy(line).upper().partition(" ")
    if verb == "PASS" and not rest:
        return {"type": "pass", "state": current.state}
    if verb in ("SWAP", "EXCHANGE"):
        if not rest:
            raise UsageError("Type the tiles after SWAP, such as SWAP ABC. A blank is ?")
        return {"type": "swap", "tiles": rest.replace(" ", ""), "state": current.state}
    return play_move(current, read_intent(current, line))


def play_move(current: ScrabbleView, intent: Intent) -> Message:
    position, word = intent.position, intent.word
    with suppress(IllegalPlayError):
        play = lay(current, intent).play
        position, word = play.position, play.word
    return {"type": "play", "position": position, "word": word, "state": current.state}


def read_intent(current: ScrabbleView, line: str) -> Intent:
    line = _tidy(line)
    parts = next(filter(None, (form.fullmatch(line) for form in _FORMS)), None)
    if parts is None:
        raise UsageError(_HOW_TO_PLACE if line.upper().startswith("PLACE") else HOW)
    fields = {name: (text or "").upper() for name, text in parts.groupdict().items()}
    word, down = re.sub("[()]", "", parts["word"]), fields.get("way") == "V"
    small = sum(map(str.islower, word))
    # As in a game record, but only if it cannot be someone's way of typing.
    marks_blanks = "position" in fields and small <= current.rack.count(BLANK)
    word = mark_blanks(word if marks_blanks and word[1:] != word[1:].lower() else word.upper())
    if "row" in fields:
        square = fields["row"], fields["column"]
        position = "".join(square[::-1] if down else square)
    else:
        position = fields.get("position") or _centred(current, word, down)
    return Intent(position, word, fields["blanks"].replace(" ", ""))


def written(current: ScrabbleView, play: Play) -> str:
    """As `read_intent` reads it."""
    blanks = {square for square, tile in play.new_on(current.board).items() if tile.islower()}
    letters = zip(play.squares, play.word.upper(), strict=True)
    return f"{play.position} {''.join(BLANK * (at in blanks) + letter for at, letter in letters)}"


def mark_blanks(word: str) -> str:
    """A ? makes a blank of the letter after it."""
    return re.sub(r"\?+([A-Za-z])", lambda blank: blank[1].lower(), word)


def from_cursor(current: ScrabbleView, start: int, down: bool, typed: str) -> Intent:
    """A tile in the way is stepped over, whether or not its letter is typed."""
    letters, word = mark_blanks(_tidy(typed).upper()).rstrip(BLANK), ""
    for square in board.squares_from(start, down):
        there = current.board[square].upper()
        if letters and there in (EMPTY, letters[0].upper()):
            word, letters = word + letters[0], letters[1:]
        elif letters:
            word += there
    return Intent(board.position_name(start, down), word + letters)


def lay(current: ScrabbleView, intent: Intent) -> Laid:
    """Blanks make up for letters that the rack lacks. Raises IllegalPlayError or UsageError."""
    start, down = board.read_position(intent.position)
    tiles = board.new_tiles(current.board, start, down, intent.word)
    choices = [
        Laid(choice, *board.make_play(current.board, current.layout, choice, down))
        for choice in _with_blanks(tiles, current.rack, intent.blanks)
    ]
    return max(choices, key=lambda laid: laid.play.score)


def preview(current: ScrabbleView, intent: Intent) -> Preview:
    """What a play would score, if its words are words."""
    try:
        laid = lay(current, intent)
    except IllegalPlayError as fault:
        return Preview({}, "", str(fault))
    try:
        board.check_placing(current.board, laid.tiles)
    except IllegalPlayError as fault:
        return Preview(laid.tiles, "", str(fault))
    others = f", with {listing(laid.words[1:], RACK_SIZE)}" * (len(laid.words) > 1)
    text = f"{laid.play.position} {laid.play.word} scores {laid.play.score}{others}"
    return Preview(laid.tiles, text, shortage(current.rack, laid.play.used))


def _with_blanks(tiles: Tiles, rack: str, wanted: str) -> Iterator[Tiles]:
    letters = "".join(filter(str.isupper, tiles.values()))
    wanted = without(wanted, "".join(filter(str.islower, tiles.values())).upper())
    if stray := without(wanted, letters):
        raise UsageError(f"That play lays no {stray[0]} for a blank to be.")
    lacking = without(without(letters, wanted), rack)
    spare = rack.count(BLANK) - (len(tiles) - len(letters)) - len(wanted)
    blanks = as_rack(wanted + lacking[: max(0, spare)])
    for squares in combinations(tiles, len(blanks)):
        if "".join(sorted(tiles[square] for square in squares)) == blanks:
            yield {at: tile.lower() if at in squares else tile for at, tile in tiles.items()}


def _centred(current: ScrabbleView, word: str, down: bool) -> str:
    if current.board != EMPTY_BOARD:
        raise UsageError(f"Only the first word is centred for you. {_HOW_TO_PLACE}")
    return board.position_name(CENTRE - min(len(word), SIDE) // 2 * (SIDE if down else 1), down)


def _tidy(line: str) -> str:
    line = strip_accents(line[:_LONGEST_LINE]).replace(",", " ")
    return printable(" ".join(line.split()))
