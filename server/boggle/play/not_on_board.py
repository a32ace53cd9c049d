"""Says exactly why a word cannot be traced on a board."""

from string import ascii_lowercase

from ....protocol.boggle.board import MAX_WORD_LENGTH, WILDCARD, Board, Trace
from ....protocol.text import counted

_LONGEST_QUOTED = 30


def why_not_on_board(board: Board, word: str) -> str | None:
    """The fault in the player's terms, or None if the word can be traced."""
    letters = set(word)
    if board.is_plain and len(letters) == len(word) and letters <= board.letters:
        end = board.reach(word)
        return None if end == len(word) else _apart(board, word[:end], word[end - 1], word[end])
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
    if len(word) > MAX_WORD_LENGTH:
        return f"{_name(word)} is longer than any word"
    supply = board.letter_counts
    wildcards, lacking = supply.get(WILDCARD, 0), {}
    for letter in word:
        if letter not in supply and not wildcards:
            return f"there is no {letter.upper()} on the board"
        if (short := word.count(letter) - supply.get(letter, 0)) > 0:
            lacking[letter] = short
    if not lacking or sum(lacking.values()) <= wildcards:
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
    places = board.places
    targets = places.get(rest[0], 0) | places.get(rest[:2], 0)
    if not targets:
        for tile in places:
            if rest[0] in tile:
                return f"{_name(word)} would split the {tile.capitalize()} tile"

    last, there = trace.path[-1], rest[0] if rest[0] in places or not targets else rest[:2]
    if board.touch(board.cell_set(last), targets):
        return f"{_name(word)} needs the same {there.capitalize()} twice"
    if board.tiles[last] == WILDCARD:
        here = f"the wildcard, as the {spelled[-1].upper()} of {_name(spelled)},"
        return f"{here} does not touch {_another(spelled[-1], there)}"
    return _apart(board, spelled, board.tiles[last], there)


def _apart(board: Board, spelled: str, here: str, there: str) -> str:
    which = here.capitalize()
    if board.touch(board.places[here], board.places.get(there, 0)):
        which = f"the {which} that ends {_name(spelled)}"
    return f"{which} does not touch {_another(here, there)}"


def _another(here: str, there: str) -> str:
    return f"another {there.capitalize()}" if here == there else there.capitalize()


def _name(word: str) -> str:
    return word.upper() if len(word) <= _LONGEST_QUOTED else f"{word[:_LONGEST_QUOTED].upper()}..."
