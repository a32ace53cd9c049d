"""Finds the tiles that no word uses, on any of its paths."""

from collections.abc import Mapping
from functools import cache

from ....protocol.boggle.board import WILDCARD, Board, Cell, Path, splits_around


def unused_tiles(board: Board, found: Mapping[str, Path]) -> list[Cell]:
    """Return the cells that lie on no path of any word in `found`.

    The answer does not depend on which path `found` gives for each word.
    """
    words = sorted(found, key=len)

    @cache
    def contexts(tile: str) -> list[tuple[str, str]]:
        """Return the letters before and after each place in a word where `tile` could stand."""
        return [split for word in words for split in splits_around(word, tile)]

    def is_used(cell: Cell) -> bool:
        nearby = {letter for other in board.neighbours(cell) for letter in board.tiles[other]}
        for before, after in contexts(board.tiles[cell]):
            # Checking the two adjacent letters first saves most of the searches.
            may_fit = WILDCARD in nearby or nearby.issuperset(before[-1:] + after[:1])
            if may_fit and any(board.paths_through(cell, before, after)):
                return True
        return False

    on_a_path = {cell for path in found.values() for cell in path}
    return [cell for cell in board.tiles if cell not in on_a_path and not is_used(cell)]
