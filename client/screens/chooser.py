"""A long list laid out in columns, one page at a time, with one item chosen."""

from collections.abc import Callable

from .text import Line, Size, beside

KEYS = {"up", "down", "left", "right", "pageup", "pagedown", "home", "end"}


class Chooser:
    def __init__(self, count: int) -> None:
        self.count = count
        self.index = 0
        self._rows = self._page = 1

    def press(self, key: str) -> None:
        steps = {"down": 1, "right": self._rows, "pagedown": self._page, "end": self.count}
        steps |= {"up": -1, "left": -self._rows, "pageup": -self._page, "home": -self.count}
        self.index = max(0, min(self.count - 1, self.index + steps[key]))

    def draw(self, room: Size, item_width: int, draw_item: Callable[[int], Line]) -> list[Line]:
        item_width = max(1, min(item_width, room.width))
        self._rows = max(1, room.height)
        self._page = self._rows * max(1, room.width // item_width)
        first = self.index - self.index % self._page
        items = [draw_item(index) for index in range(first, min(self.count, first + self._page))]
        starts = range(0, len(items), self._rows)
        return beside(*((items[start : start + self._rows], item_width) for start in starts))

    def page_label(self) -> str:
        """Where the last `draw` stood, if there is more than one page."""
        pages = -(-self.count // self._page)
        return f"page {self.index // self._page + 1}/{pages}" if pages > 1 else ""
