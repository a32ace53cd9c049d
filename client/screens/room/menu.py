"""A list of rows, one of them chosen, each with its own actions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..text import Line, Size, fit, plain, width_of

KEYS = {"up", "down", "left", "right", "c-x"}


@dataclass(frozen=True)
class Row:
    label: str
    value: str = ""
    help: str = ""
    note: str = ""
    choices: Sequence[str] = ()
    choose: Callable[[str], None] | None = None  # Left and Right step through the choices.
    enter: Callable[[str], None] | None = None  # It is given what was typed.
    enter_does: str = ""  # With nothing typed. If this is empty, Enter needs some text.
    remove: Callable[[], None] | None = None


class Menu:
    def __init__(self, rows: Callable[[], list[Row]]) -> None:
        self._rows = rows
        self._index, self._label = 0, ""

    @property
    def row(self) -> Row:
        """The choice stays with its row when others come and go."""
        rows = self._rows() or [Row("")]
        labels = [row.label for row in rows]
        self._index = (
            labels.index(self._label) if self._label in labels else min(self._index, len(rows) - 1)
        )
        self._label = labels[self._index]
        return rows[self._index]

    def press(self, key: str) -> None:
        row = self.row
        if key in ("up", "down"):
            self._index = (self._index + (1 if key == "down" else -1)) % max(1, len(self._rows()))
            self._label = ""
        elif key == "c-x" and row.remove:
            row.remove()
        elif key in ("left", "right") and row.choose and row.choices:
            step = 1 if key == "right" else -1
            at = row.choices.index(row.value) + step if row.value in row.choices else 0
            row.choose(row.choices[at % len(row.choices)])

    def draw(self, room: Size) -> list[Line]:
        rows, height, chosen = self._rows(), max(1, room.height), self.row
        first = max(0, self._index - height + 1)
        label_width = min(
            max((width_of(plain(row.label)) for row in rows), default=0) + 3, room.width // 2
        )
        return [
            _draw_row(row, label_width, chosen=row.label == chosen.label)
            for row in rows[first : first + height]
        ]


def _draw_row(row: Row, label_width: int, *, chosen: bool) -> Line:
    label = [("key", "> "), ("chosen", row.label)] if chosen else plain(f"  {row.label}")
    arrows = ("← ", " →") if chosen and row.choose and row.choices else ("  ", "  ")
    value = [("key", arrows[0]), ("heading" if chosen else "", row.value), ("key", arrows[1])]
    return (
        fit(label, label_width)
        + (value if row.value else plain("  "))
        + plain(f" {row.note}", "faint")
    )
