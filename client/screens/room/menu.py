"""A list of rows, one of them chosen, each with its own actions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..text import Line, Size, fit, plain, width_of

KEYS = {"up", "down", "left", "right", "c-x"}
_LABEL_PADDING = 3  # The marker before a label, and a space after it.


@dataclass(frozen=True)
class MenuRow:
    label: str
    value: str = ""
    help: str = ""  # Shown below the menu while this row is chosen.
    note: str = ""  # Shown after the value.
    choices: Sequence[str] = ()  # The values that Left and Right step through.
    on_choose: Callable[[str], None] | None = None  # It is given the new choice.
    on_enter: Callable[[str], None] | None = None  # It is given what was typed.
    enter_label: str = ""  # What Enter does with nothing typed. If empty, Enter needs some text.
    on_remove: Callable[[], None] | None = None

    @property
    def has_choices(self) -> bool:
        return self.on_choose is not None and len(self.choices) > 0

    def step_choice(self, step: int) -> None:
        """Choose the next or the previous value. After an unusual value, choose the first."""
        if self.on_choose is None or not self.choices:
            return
        index = self.choices.index(self.value) + step if self.value in self.choices else 0
        self.on_choose(self.choices[index % len(self.choices)])


class Menu:
    """Keeps track of the chosen row. The rows are built again whenever they are needed."""

    def __init__(self, build_rows: Callable[[], list[MenuRow]]) -> None:
        self._build_rows = build_rows
        self._index = 0
        self._label = ""  # The chosen row's label, by which it is found if it has moved.

    def chosen_row(self) -> MenuRow:
        """Return the chosen row. The choice stays with its row when other rows come and go."""
        rows = self._build_rows() or [MenuRow("")]
        labels = [row.label for row in rows]
        if self._label in labels:
            self._index = labels.index(self._label)
        else:
            self._index = min(self._index, len(rows) - 1)
        self._label = labels[self._index]
        return rows[self._index]

    def press(self, key: str) -> None:
        row = self.chosen_row()
        if key in ("up", "down"):
            step = 1 if key == "down" else -1
            self._index = (self._index + step) % max(1, len(self._build_rows()))
            self._label = ""
        elif key in ("left", "right"):
            row.step_choice(1 if key == "right" else -1)
        elif key == "c-x" and row.on_remove:
            row.on_remove()

    def draw(self, space: Size) -> list[Line]:
        rows = self._build_rows()
        chosen = self.chosen_row()
        height = max(1, space.height)
        first = max(0, self._index - height + 1)
        widest_label = max((width_of(plain(row.label)) for row in rows), default=0)
        label_width = min(widest_label + _LABEL_PADDING, space.width // 2)
        return [
            _draw_row(row, label_width, is_chosen=row.label == chosen.label)
            for row in rows[first : first + height]
        ]


def _draw_row(row: MenuRow, label_width: int, *, is_chosen: bool) -> Line:
    label = [("key", "> "), ("chosen", row.label)] if is_chosen else plain(f"  {row.label}")
    if row.value:
        before, after = ("← ", " →") if is_chosen and row.has_choices else ("  ", "  ")
        value = [("key", before), ("heading" if is_chosen else "", row.value), ("key", after)]
    else:
        value = plain("  ")
    return fit(label, label_width) + value + plain(f" {row.note}", "faint")
