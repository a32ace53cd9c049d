"""Finds the tiles that no word uses, on any of its paths."""

from collections.abc import Mapping
from functools import cache

from ....protocol.boggle.board import WILDCARD, Board, Cell, Path, splits_around


def unused_tiles(board: Board, found: Mapping[str, Path]) -> list[Cell]:
    """The answer does not depend on which path `found` gives for each word."""
    words = sorted(found, key=len)

    @cache
    def contexts(tile: str) -> list[tuple[str, str]]:
        return [cut for word in words for cut in splits_around(word, tile)]

    def is_used(cell: Cell) -> bool:
        near = {letter for other in board.neighbours(cell) for letter in board.tiles[other]}
        return any(
            any(board.paths_through(cell, before, after))
            for before, after in contexts(board.tiles[cell])
            if WILDCARD in near or near.issuperset(before[-1:] + after[:1])
        )

    on_a_path = {cell for path in found.values() for cell in path}
    return [cell for cell in board.tiles if cell not in on_a_path and not is_used(cell)]
