"""Spells a word with the mouse, by dragging over its tiles or by clicking them in turn."""

from ....protocol.boggle.board import WILDCARD, Board, Cell, Path
from ...screens.screen import Mouse


class MouseTrace:
    """The path that the mouse has made. The end of a drag, or a second click, completes it."""

    def __init__(self) -> None:
        self.path: Path = ()
        self._is_button_down = False
        self._completes_on_release = False

    def follow(self, action: Mouse, cell: Cell | None, board: Board) -> bool:
        """Apply what the mouse did at `cell`, and return whether the word is now complete."""
        if action is Mouse.RELEASE:
            was_down = self._is_button_down
            self._is_button_down = False
            return was_down and self._completes_on_release and len(self.path) > 1

        is_last_cell = bool(self.path) and self.path[-1] == cell
        if action is Mouse.PRESS:
            self._is_button_down = cell in board.tiles
            self._completes_on_release = is_last_cell
        if self._is_button_down and cell is not None and cell in board.tiles and not is_last_cell:
            self._move_to(cell, board, is_click=action is Mouse.PRESS)
            if action is Mouse.DRAG:
                self._completes_on_release = True
        return False

    def _move_to(self, cell: Cell, board: Board, *, is_click: bool) -> None:
        if cell in self.path:
            # A click goes back to any tile of the path, and a drag only to the previous one.
            if is_click or cell == self.path[-2]:
                self.path = self.path[: self.path.index(cell) + 1]
        elif self.path and cell in board.neighbours(self.path[-1]):
            self.path += (cell,)
        elif is_click:
            self.path = (cell,)

    def clear(self) -> None:
        self.path = ()

    def text(self, board: Board) -> str:
        return "".join(board.tiles[cell] for cell in self.path)

    def spells(self, word: str, board: Board) -> bool:
        """Return whether `word` is what was traced, perhaps with letters for its wildcards."""
        text = self.text(board)
        if len(text) != len(word):
            return False
        return all(traced in (typed, WILDCARD) for traced, typed in zip(text, word, strict=True))
