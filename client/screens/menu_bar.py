"""Pull-down menus in a screen's title line."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .text import Line, covered, joined, plain, spread

_OPENERS = ("f2", "f3")
_GAP = 2


@dataclass(frozen=True)
class Item:
    label: str
    key: str  # The shortcut, as it is shown.
    line: str  # What choosing it types.


class MenuBar:
    def __init__(self, menus: Mapping[str, Sequence[Item]], start: int) -> None:
        """`start` is the column at which it is drawn."""
        self._titles = [f"{key.upper()} {name}" for key, name in zip(_OPENERS, menus, strict=False)]
        self._menus, self._start = list(menus.values()), start
        self._open: int | None = None
        self._chosen = 0

    @property
    def is_open(self) -> bool:
        return self._open is not None

    def keys(self) -> set[str]:
        return {*_OPENERS, *(("up", "down", "left", "right", "enter") if self.is_open else ())}

    def close(self) -> bool:
        """Whether it was open."""
        was_open, self._open = self.is_open, None
        return was_open

    def press(self, key: str) -> Item | None:
        if key in _OPENERS:
            self._toggle(_OPENERS.index(key) % len(self._menus))
        elif self._open is not None:
            items = self._menus[self._open]
            if key == "enter":
                self.close()
                return items[self._chosen]
            if key in ("left", "right"):
                self._toggle((self._open + 1) % len(self._menus))
            else:
                self._chosen = (self._chosen + (1 if key == "down" else -1)) % len(items)
        return None

    def click(self, x: int, y: int) -> Item | None:
        for menu, title in enumerate(self._titles):
            if y == 0 and 0 <= x - self._left_of(menu) < len(title):
                self._toggle(menu)
                return None
        if (index := self._open) is None:
            return None
        self.close()
        items = self._menus[index]
        is_inside = 0 <= x - self._left_of(index) < _width_of(items) + 4
        return items[y - 2] if is_inside and 0 <= y - 2 < len(items) else None

    def titles(self) -> Line:
        def title(index: int, text: str) -> Line:
            key, _, name = text.partition(" ")
            return (
                plain(text, "chosen") if index == self._open else [("key", key), ("", f" {name}")]
            )

        return joined(map(title, range(len(self._titles)), self._titles), plain(" " * _GAP))

    def over(self, lines: list[Line]) -> list[Line]:
        """`lines` start with the title line."""
        if self._open is None:
            return lines
        items, lines = self._menus[self._open], list(lines)
        width = _width_of(items)
        box = [plain(f"╭{'─' * (width + 2)}╮")]
        for index, item in enumerate(items):
            is_chosen = index == self._chosen
            text = spread(plain(item.label, "chosen" * is_chosen), plain(item.key, "faint"), width)
            box.append([("", "│"), ("key", ">" if is_chosen else " "), *text, ("", " │")])
        box.append(plain(f"╰{'─' * (width + 2)}╯"))
        for row, patch in zip(range(1, len(lines)), box, strict=False):
            lines[row] = covered(lines[row], self._left_of(self._open), patch)
        return lines

    def _toggle(self, index: int) -> None:
        self._open, self._chosen = None if index == self._open else index, 0

    def _left_of(self, index: int) -> int:
        return self._start + sum(len(title) + _GAP for title in self._titles[:index])


def _width_of(items: Sequence[Item]) -> int:
    return max(len(item.label) + len(item.key) for item in items) + _GAP
