"""Finds the tiles that no word uses, on any of its paths."""

from collections.abc import Iterator, Mapping

from ....protocol.boggle.board import WILDCARD, Board, Cell, Path


def unused_tiles(board: Board, found: Mapping[str, Path]) -> list[Cell]:
    """The answer does not depend on which path `found` gives for each word."""
    used = {cell for path in found.values() for cell in path}
    contexts = _Contexts(board, found)
    return [cell for cell in board.tiles if cell not in used and not contexts.any_through(cell)]


class _Contexts:
    """The board's words, cut open at each place where a tile could stand."""

    def __init__(self, board: Board, found: Mapping[str, Path]) -> None:
        self._board = board
        self._words = sorted(found, key=len)
        self._by_tile: dict[str, list[tuple[str, str]]] = {}

    def any_through(self, cell: Cell) -> bool:
        tile = self._board.tiles[cell]
        if tile not in self._by_tile:
            self._by_tile[tile] = list(self._cuts(tile))
        near = {
            letter for other in self._board.neighbours(cell) for letter in self._board.tiles[other]
        }
        for before, after in self._by_tile[tile]:
            if WILDCARD in near or near.issuperset(before[:1] + after[:1]):
                for start in self._paths(before, (cell,), backward=True):
                    if any(self._paths(after, start[::-1], backward=False)):
                        return True
        return False

    def _cuts(self, tile: str) -> Iterator[tuple[str, str]]:
        """The letters before the tile, reversed, and those after it."""
        for word in self._words:
            if tile == WILDCARD or tile in word:
                for index in range(len(word)):
                    if tile == WILDCARD or word.startswith(tile, index):
                        yield word[:index][::-1], word[index + len(tile) :]

    def _paths(self, text: str, path: Path, *, backward: bool) -> Iterator[Path]:
        """Each way to go on from the end of `path` and spell `text`."""
        if not text:
            yield path
            return
        for cell in self._board.neighbours(path[-1]):
            tile = self._board.tiles[cell]
            fits = tile == WILDCARD or text.startswith(tile[::-1] if backward else tile)
            if fits and cell not in path:
                yield from self._paths(text[len(tile) :], (*path, cell), backward=backward)
