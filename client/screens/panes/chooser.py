"""A long list laid out in columns, one page at a time, with one item chosen."""

import math
from collections.abc import Callable

from ..drawing.text import Line, Size, in_columns

KEYS = {"up", "down", "left", "right", "pageup", "pagedown", "home", "end"}


class Chooser:
    """Keeps the index of the chosen item. The keys follow the layout of the latest `draw`."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.index = 0
        self._column_height = 1
        self._page_size = 1

    def press(self, key: str) -> None:
        steps = {
            "up": -1,
            "down": 1,
            "left": -self._column_height,
            "right": self._column_height,
            "pageup": -self._page_size,
            "pagedown": self._page_size,
            "home": -self.count,
            "end": self.count,
        }
        self.index = max(0, min(self.count - 1, self.index + steps[key]))

    def draw(self, space: Size, item_width: int, draw_item: Callable[[int], Line]) -> list[Line]:
        """Draw the page that has the chosen item. `draw_item` is given an item's index."""
        item_width = max(1, min(item_width, space.width))
        self._column_height = max(1, space.height)
        self._page_size = self._column_height * max(1, space.width // item_width)
        first = self.index - self.index % self._page_size
        end = min(self.count, first + self._page_size)
        items = [draw_item(index) for index in range(first, end)]
        return in_columns(items, self._column_height, item_width)

    def page_label(self) -> str:
        """Return a label such as "page 2/5", or "" if there is only one page."""
        page_count = math.ceil(self.count / self._page_size)
        if page_count <= 1:
            return ""
        return f"page {self.index // self._page_size + 1}/{page_count}"
