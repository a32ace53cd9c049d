"""Pull-down menus in a screen's title line."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..drawing.text import Line, joined, overlaid, plain, spread

_OPENING_KEYS = ("f2", "f3")  # One for each menu.
_KEYS_WHILE_OPEN = ("up", "down", "left", "right", "enter")
_GAP = 2
_FRAME_WIDTH = 4  # A border and a margin on each side.
_FIRST_ITEM_Y = 2  # The title line and the top border come first.


@dataclass(frozen=True)
class MenuItem:
    label: str
    shortcut: str  # The key, as it is shown.
    typed: str  # What choosing the item puts in the input line.


@dataclass(frozen=True)
class _PullDown:
    key: str
    name: str
    items: Sequence[MenuItem]

    @property
    def title(self) -> str:
        return f"{self.key.upper()} {self.name}"

    @property
    def item_width(self) -> int:
        return max(len(item.label) + len(item.shortcut) for item in self.items) + _GAP


class MenuBar:
    """A row of menus, of which at most one is open. `left` is the column at which it starts."""

    def __init__(self, items_by_name: Mapping[str, Sequence[MenuItem]], left: int) -> None:
        self._menus = [
            _PullDown(key, name, items)
            for key, (name, items) in zip(_OPENING_KEYS, items_by_name.items(), strict=False)
        ]
        self._left = left
        self._open_index: int | None = None
        self._item_index = 0

    @property
    def is_open(self) -> bool:
        return self._open_index is not None

    def wanted_keys(self) -> set[str]:
        keys = set(_OPENING_KEYS)
        if self.is_open:
            keys.update(_KEYS_WHILE_OPEN)
        return keys

    def close(self) -> bool:
        """Close the open menu, and return whether there was one."""
        was_open = self.is_open
        self._open_index = None
        return was_open

    def press(self, key: str) -> MenuItem | None:
        """Handle one of `wanted_keys()`, and return the item that it chose, if any."""
        if key in _OPENING_KEYS:
            self._toggle(_OPENING_KEYS.index(key) % len(self._menus))
            return None
        if self._open_index is None:
            return None
        items = self._menus[self._open_index].items
        if key == "enter":
            self.close()
            return items[self._item_index]
        if key in ("left", "right"):  # There are at most two menus, so both keys do the same.
            self._toggle((self._open_index + 1) % len(self._menus))
        else:
            step = 1 if key == "down" else -1
            self._item_index = (self._item_index + step) % len(items)
        return None

    def click(self, x: int, y: int) -> MenuItem | None:
        """Handle a click anywhere on the screen, and return the item that it chose, if any."""
        for index, menu in enumerate(self._menus):
            if y == 0 and 0 <= x - self._left_of(index) < len(menu.title):
                self._toggle(index)
                return None
        if self._open_index is None:
            return None
        menu = self._menus[self._open_index]
        column = x - self._left_of(self._open_index)
        row = y - _FIRST_ITEM_Y
        self.close()
        if 0 <= column < menu.item_width + _FRAME_WIDTH and 0 <= row < len(menu.items):
            return menu.items[row]
        return None

    def draw_titles(self) -> Line:
        titles = []
        for index, menu in enumerate(self._menus):
            if index == self._open_index:
                titles.append(plain(menu.title, "chosen"))
            else:
                titles.append([("key", menu.key.upper()), ("", f" {menu.name}")])
        return joined(titles, plain(" " * _GAP))

    def draw_over(self, lines: list[Line]) -> list[Line]:
        """Return `lines`, which start with the title line, with the open menu drawn over them."""
        if self._open_index is None:
            return lines
        box = self._draw_box(self._menus[self._open_index])
        left = self._left_of(self._open_index)
        lines = list(lines)
        for y, box_line in zip(range(1, len(lines)), box, strict=False):
            lines[y] = overlaid(lines[y], left, box_line)
        return lines

    def _draw_box(self, menu: _PullDown) -> list[Line]:
        rule = "─" * (menu.item_width + 2)
        box = [plain(f"╭{rule}╮")]
        for index, item in enumerate(menu.items):
            is_chosen = index == self._item_index
            label = plain(item.label, "chosen" if is_chosen else "")
            text = spread(label, plain(item.shortcut, "faint"), menu.item_width)
            box.append([("", "│"), ("key", ">" if is_chosen else " "), *text, ("", " │")])
        box.append(plain(f"╰{rule}╯"))
        return box

    def _toggle(self, index: int) -> None:
        self._open_index = None if index == self._open_index else index
        self._item_index = 0

    def _left_of(self, index: int) -> int:
        return self._left + sum(len(menu.title) + _GAP for menu in self._menus[:index])
