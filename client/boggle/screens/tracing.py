"""Spelling a word with the mouse: by dragging over its tiles, or by clicking them in turn."""

from ....protocol.boggle.board import Board, Cell, Path
from ...screens.screen import Mouse


class Tracing:
    def __init__(self) -> None:
        self.path: Path = ()
        self._submit_on_release = False
        self._is_down = False

    def follow(self, action: Mouse, cell: Cell | None, board: Board) -> bool:
        """Whether the word is now complete."""
        if action is Mouse.RELEASE:
            was_down, self._is_down = self._is_down, False
            return was_down and self._submit_on_release and len(self.path) > 1
        if action is Mouse.PRESS:
            self._is_down = cell in board.tiles
            self._submit_on_release = self.path[-1:] == (cell,)
        if (
            not self._is_down
            or cell is None
            or cell not in board.tiles
            or self.path[-1:] == (cell,)
        ):
            return False

        if cell in self.path and (action is Mouse.PRESS or self.path[-2] == cell):
            self.path = self.path[: self.path.index(cell) + 1]
        elif self.path and cell not in self.path and cell in board.neighbours(self.path[-1]):
            self.path += (cell,)
        elif action is Mouse.PRESS:
            self.path = (cell,)
        self._submit_on_release |= action is Mouse.DRAG
        return False

    def text(self, board: Board) -> str:
        return "".join(board.tiles[cell] for cell in self.path)

    def spells(self, word: str, board: Board) -> bool:
        """Whether `word` is what was traced, with letters for some of its wildcards."""
        text = self.text(board)
        same_length = len(text) == len(word)
        return same_length and all(a in (b, "*") for a, b in zip(text, word, strict=True))
