"""Says exactly why a word cannot be traced on a board."""

from ....protocol.boggle.board import MAX_WORD_LENGTH, WILDCARD, Board, Trace
from ....protocol.text import counted

_LONGEST_QUOTED = 30


def why_not_on_board(board: Board, word: str) -> str | None:
    """Return the reason to show a player, or None if the word can be traced."""
    letters = set(word)
    if board.is_plain and len(letters) == len(word) and letters <= board.letters:
        # With no repeated letter a path cannot cross itself, so no search is needed.
        reached = board.reach(word)
        if reached == len(word):
            return None
        return _explain_not_touching(board, word[:reached], word[reached - 1], word[reached])
    if shortage := _explain_shortage(board, word):
        return shortage
    trace = board.trace(word)
    if trace.length == len(word):
        return None
    if trace.gave_up:
        return "not one of this board's words"
    return _explain_dead_end(board, word, trace)


def _explain_shortage(board: Board, word: str) -> str | None:
    """Return why the board has too few letters for the word, or None if it has enough."""
    if from_first_non_letter := word.lstrip(board.alphabet.letters):
        symbol = from_first_non_letter[0]
        if symbol == WILDCARD and WILDCARD in board.places:
            return f"type the letter that the {WILDCARD} stands for"
        if symbol.isalpha() and not board.alphabet.is_english:
            return f'{board.alphabet.name} has no letter "{symbol}"'
        return f'there is no "{symbol}" on the board'
    if len(word) > MAX_WORD_LENGTH:
        return f"{_quoted(board, word)} is longer than any word"
    supply = board.letter_counts
    wildcards = supply.get(WILDCARD, 0)
    missing = {}
    for letter in word:
        if letter not in supply and not wildcards:
            return f"there is no {board.alphabet.upper(letter)} on the board"
        shortfall = word.count(letter) - supply.get(letter, 0)
        if shortfall > 0:
            missing[letter] = shortfall
    if not missing or sum(missing.values()) <= wildcards:
        return None
    if wildcards:
        missing_letters = "".join([letter * count for letter, count in missing.items()])
        which = (
            f" (as {_quoted(board, missing_letters)})" if len(missing_letters) < len(word) else ""
        )
        return (
            f"{_quoted(board, word)} needs {counted(len(missing_letters), 'wildcard')}{which}, "
            f"and the board has {wildcards}"
        )
    letter = min(missing, key=supply.__getitem__)
    times = "twice" if word.count(letter) == 2 else f"{word.count(letter)} times"
    capital = board.alphabet.upper(letter)
    if supply[letter] == 1:
        return f"{_quoted(board, word)} needs the {capital} {times}"
    return f"{_quoted(board, word)} needs {capital} {times}, and the board has {supply[letter]}"


def _explain_dead_end(board: Board, word: str, trace: Trace) -> str:
    """Return why the longest path that starts the word cannot go on."""
    spelled, rest = word[: trace.length], word[trace.length :]
    places = board.places
    next_cells = places.get(rest[0], 0) | places.get(rest[:2], 0)
    if not next_cells:
        for tile in places:
            if rest[0] in tile:
                return (
                    f"{_quoted(board, word)} would split the {board.alphabet.capitalize(tile)} tile"
                )

    needs_two_letter_tile = next_cells and rest[0] not in places
    next_tile = rest[:2] if needs_two_letter_tile else rest[0]
    last_cell = trace.path[-1]
    if board.touch(board.cell_set(last_cell), next_cells):
        return f"{_quoted(board, word)} needs the same {board.alphabet.capitalize(next_tile)} twice"
    if board.tiles[last_cell] == WILDCARD:
        letter = board.alphabet.upper(spelled[-1])
        subject = f"the wildcard, as the {letter} of {_quoted(board, spelled)},"
        return f"{subject} does not touch {_next_tile_name(board, spelled[-1], next_tile)}"
    return _explain_not_touching(board, spelled, board.tiles[last_cell], next_tile)


def _explain_not_touching(board: Board, spelled: str, tile: str, next_tile: str) -> str:
    """Return that `tile`, which ends the letters `spelled`, does not touch `next_tile`."""
    subject = board.alphabet.capitalize(tile)
    if board.touch(board.places[tile], board.places.get(next_tile, 0)):
        # Such tiles do touch elsewhere on the board, so say which one is meant.
        subject = f"the {subject} that ends {_quoted(board, spelled)}"
    return f"{subject} does not touch {_next_tile_name(board, tile, next_tile)}"


def _next_tile_name(board: Board, tile: str, next_tile: str) -> str:
    name = board.alphabet.capitalize(next_tile)
    return f"another {name}" if next_tile == tile else name


def _quoted(board: Board, word: str) -> str:
    start = board.alphabet.upper(word[:_LONGEST_QUOTED])
    return start if len(word) <= _LONGEST_QUOTED else f"{start}..."
