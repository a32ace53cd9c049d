"""Says exactly why a word cannot be traced on a board."""

from string import ascii_lowercase

from ....protocol.boggle.board import WILDCARD, Board, Trace
from ....protocol.text import counted

_LONGEST_QUOTED = 30


def why_not_on_board(board: Board, word: str) -> str | None:
    """The fault in the player's terms, or None if the word can be traced."""
    if shortage := _shortage(board, word):
        return shortage
    trace = board.trace(word)
    if trace.length == len(word):
        return None
    if trace.gave_up:
        return "not one of this board's words"
    return _dead_end(board, word, trace)


def _shortage(board: Board, word: str) -> str | None:
    if stray := word.lstrip(ascii_lowercase):
        return f'there is no "{stray[0]}" on the board'
    supply = board.letter_counts
    wildcards = supply.get(WILDCARD, 0)
    if not wildcards:
        for letter in word:
            if letter not in supply:
                return f"there is no {letter.upper()} on the board"
    lacking = {
        letter: short
        for letter in dict.fromkeys(word)
        if (short := word.count(letter) - supply.get(letter, 0)) > 0
    }
    if sum(lacking.values()) <= wildcards:
        return None
    if wildcards:
        stand_ins = "".join([letter * count for letter, count in lacking.items()])
        which = f" (as {_name(stand_ins)})" if len(stand_ins) < len(word) else ""
        return (
            f"{_name(word)} needs {counted(len(stand_ins), 'wildcard')}{which}, "
            f"and the board has {wildcards}"
        )
    letter = min(lacking, key=supply.__getitem__)
    times = "twice" if word.count(letter) == 2 else f"{word.count(letter)} times"
    if supply[letter] == 1:
        return f"{_name(word)} needs the {letter.upper()} {times}"
    return f"{_name(word)} needs {letter.upper()} {times}, and the board has {supply[letter]}"


def _dead_end(board: Board, word: str, trace: Trace) -> str:
    spelled, rest = word[: trace.length], word[trace.length :]
    targets = [cell for cell, tile in board.tiles.items() if rest.startswith(tile)]
    if not targets:
        for tile in board.tiles.values():
            if rest[0] in tile:
                return f"{_name(word)} would split the {tile.capitalize()} tile"

    last = trace.path[-1]
    here = list(board.spell(word, trace.path))[-1].capitalize()
    there = (board.tiles[targets[0]] if targets else rest[0]).capitalize()
    if any(cell in targets for cell in board.neighbours(last)):
        return f"{_name(word)} needs the same {there} twice"
    if here == there:
        there = f"another {there}"
    if board.tiles[last] == WILDCARD:
        return f"the wildcard, as the {here} of {_name(spelled)}, does not touch {there}"
    twins = [cell for cell, tile in board.tiles.items() if tile == board.tiles[last]]
    if not set(targets).isdisjoint(near for twin in twins for near in board.neighbours(twin)):
        return f"the {here} that ends {_name(spelled)} does not touch {there}"
    return f"{here} does not touch {there}"


def _name(word: str) -> str:
    return word.upper() if len(word) <= _LONGEST_QUOTED else f"{word[:_LONGEST_QUOTED].upper()}..."
