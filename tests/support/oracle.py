"""A solver that shares nothing with the real one, and random boards to compare them on."""

from itertools import pairwise

from hypothesis import strategies as st


def oracle(rows, words, start=None):
    return {word for word, path in walks(rows, words) if start in (None, path[0])}


def walks(rows, words):
    """Every path of every word."""
    prefixes = {word[:end] for word in words for end in range(len(word) + 1)}
    tiles = {
        (r, c): tile for r, row in enumerate(rows) for c, tile in enumerate(row) if tile != "."
    }
    alphabet = sorted(set("".join(words)))
    neighbours = {cell: {other for other in tiles if touches(cell, other)} for cell in tiles}

    def walk(text, path):
        yield text, path
        for cell in neighbours[path[-1]].difference(path) if path else tiles:
            for letters in alphabet if tiles[cell] == "*" else [tiles[cell]]:
                if text + letters in prefixes:
                    yield from walk(text + letters, [*path, cell])

    words = set(words)
    return ((text, path) for text, path in walk("", []) if text in words)


def touches(one, other):
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) == 1


def spells(rows, path, word):
    """Whether `path` is a legal way to trace `word`."""
    pattern = "".join(rows[row][column] for row, column in path)
    return (
        len(set(path)) == len(path)
        and all(touches(*step) for step in pairwise(path))
        and len(pattern) == len(word)
        and all(tile in (letter, "*") for tile, letter in zip(pattern, word, strict=True))
    )


def grids(tiles, most=3):
    rows = st.integers(1, most).map(
        lambda n: st.lists(st.sampled_from(tiles), min_size=n, max_size=n)
    )
    return rows.flatmap(lambda row: st.lists(row, min_size=1, max_size=most))


# So few letters that random words are often on random boards.
small_boards = grids(["a", "a", "b", "u", "q", "qu", "ab", "*", "."])
small_words = st.lists(
    st.sampled_from(["a", "a", "b", "u", "q", "qu"]), min_size=1, max_size=8
).map("".join)
