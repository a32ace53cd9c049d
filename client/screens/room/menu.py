"""A list of rows, one of them chosen, each with its own actions.

Only Enter, Ctrl-X and Ctrl-R act on a row. Left and Right just show another value, which Enter
applies. A row that needs text, or a second thought, answers the key with a `Question`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..drawing.text import Line, Size, fit, plain, to_height, width_of

KEYS = {"up", "down", "pageup", "pagedown", "home", "end", "left", "right", "c-x", "c-r"}
_LABEL_PADDING = 3  # The marker before a label, and a space after it.
_MIN_HEIGHT_FOR_COUNTS = 4


@dataclass(frozen=True)
class Field:
    """Asks for a line of text."""

    prompt: str
    on_text: Callable[[str], None]


@dataclass(frozen=True)
class Confirmation:
    """Asks for a second Enter before something that cannot be taken back."""

    text: str
    verb: str
    on_yes: Callable[[], None]


Question = Field | Confirmation


@dataclass(frozen=True)
class MenuRow:
    label: str
    value: str = ""
    help: str = ""  # Shown below the menu while this row is chosen.
    note: str = ""  # Shown after the value.
    extra: str = ""  # Shown in place of a note, but only if all of it fits.
    choices: Sequence[str] = ()  # The values that Left and Right step through.
    # These two handle Enter, and are given the value that is shown. If the arrows have changed
    # that, `on_change` comes first.
    on_change: Callable[[str], None] | None = None
    on_enter: Callable[[str], Question | None] | None = None
    enter_label: str = ""  # What `on_enter` does. If this is empty, it does not apply just now.
    on_remove: Callable[[], Question] | None = None
    on_race: Callable[[], None] | None = None
    is_heading: bool = False  # It cannot be chosen.
    key: str = ""  # Tells the row from others that may have the same label.

    @property
    def identity(self) -> tuple[str, str]:
        return self.key, self.label


class Menu:
    """Keeps track of the chosen row. The rows are built again whenever they are needed."""

    def __init__(self, build_rows: Callable[[], list[MenuRow]]) -> None:
        self._build_rows = build_rows
        self._index = 0
        self._identity: tuple[str, str] | None = None  # By this the chosen row is found again.
        self._new_value: str | None = None  # What the arrows have reached in the chosen row.
        self._first_shown = 0
        self._page_height = 1

    def chosen_row(self) -> MenuRow:
        return self._rows()[self._index]

    def _rows(self) -> list[MenuRow]:
        """Build the rows. The choice stays with its row when other rows come and go."""
        rows = self._build_rows() or [MenuRow("")]
        identities = [row.identity for row in rows]
        if self._identity in identities:
            self._index = identities.index(self._identity)
        else:
            self._choose(rows, min(self._index, len(rows) - 1), step=1)
        return rows

    def _choose(self, rows: list[MenuRow], index: int, step: int) -> None:
        """Choose the row at `index` or, if that is a heading, the next in this direction."""
        for _ in rows:
            index %= len(rows)
            if not rows[index].is_heading:
                break
            index += step
        self._index = index % len(rows)
        self._identity = rows[self._index].identity
        self._new_value = None

    def _shown_value(self, row: MenuRow) -> str:
        if self._new_value is not None and self._new_value in row.choices:
            return self._new_value
        return row.value

    def _has_change(self, row: MenuRow) -> bool:
        return row.on_change is not None and self._shown_value(row) != row.value

    def forget_change(self) -> bool:
        """Show the chosen row's own value again, and return whether it had a change to apply."""
        had_change = self._has_change(self.chosen_row())
        self._new_value = None
        return had_change

    def enter_label(self) -> str:
        """Return what Enter would do to the chosen row, or "" if nothing."""
        row = self.chosen_row()
        return "apply" if self._has_change(row) else row.enter_label

    def press(self, key: str) -> Question | None:
        """Handle Enter or one of `KEYS`, and return the question that the row asks, if any."""
        rows = self._rows()
        row = rows[self._index]
        last = len(rows) - 1
        match key:
            case "enter":
                return self._enter(row)
            case "c-x" if row.on_remove:
                return row.on_remove()
            case "c-r" if row.on_race:
                row.on_race()
            case "left" | "right" if row.choices:
                self._step_value(row, 1 if key == "right" else -1)
            case "up" | "down":
                step = 1 if key == "down" else -1
                self._choose(rows, self._index + step, step)
            case "pageup":
                self._choose(rows, max(0, self._index - self._page_height), step=1)
            case "pagedown":
                self._choose(rows, min(last, self._index + self._page_height), step=-1)
            case "home":
                self._choose(rows, 0, step=1)
            case "end":
                self._choose(rows, last, step=-1)
        return None

    def _enter(self, row: MenuRow) -> Question | None:
        value = self._shown_value(row)
        if row.on_change and value != row.value:
            self._new_value = None
            row.on_change(value)
        elif row.on_enter and row.enter_label:
            return row.on_enter(value)
        return None

    def _step_value(self, row: MenuRow, step: int) -> None:
        """Show the next or the previous choice. After an unusual value, show the first."""
        value = self._shown_value(row)
        index = row.choices.index(value) + step if value in row.choices else 0
        self._new_value = row.choices[index % len(row.choices)]

    def draw(self, space: Size) -> list[Line]:
        """Draw the rows that fit. If some do not, the last line counts them."""
        rows = self._rows()
        has_counts = len(rows) > space.height >= _MIN_HEIGHT_FOR_COUNTS
        height = max(1, space.height - 1 if has_counts else space.height)
        self._scroll(rows, height)
        first = self._first_shown
        label_width = min(_widest([row.label for row in rows]) + _LABEL_PADDING, space.width // 2)
        lines = [
            self._draw_row(row, label_width, space.width, is_chosen=index == self._index)
            for index, row in enumerate(rows[first : first + height], start=first)
        ]
        if not has_counts:
            return lines
        counts = [("↑", first), ("↓", len(rows) - first - height)]
        text = "   ".join(f"{arrow} {count} more" for arrow, count in counts if count)
        return [*to_height(lines, height), plain(f"  {text}", "faint")]

    def _scroll(self, rows: list[MenuRow], height: int) -> None:
        """Scroll no further than it takes to show the chosen row, and any heading above it."""
        top = self._index
        if top > 0 and rows[top - 1].is_heading:
            top -= 1
        first = min(self._first_shown, top, max(0, len(rows) - height))
        self._first_shown = max(first, self._index - height + 1)
        self._page_height = height

    def _draw_row(self, row: MenuRow, label_width: int, width: int, *, is_chosen: bool) -> Line:
        if row.is_heading:
            return [("heading", row.label), ("faint", f"  {row.note}")]
        label = [("key", "> "), ("chosen", row.label)] if is_chosen else plain(f"  {row.label}")
        text = self._shown_value(row) if is_chosen else row.value
        if text:
            before, after = ("← ", " →") if is_chosen and row.choices else ("  ", "  ")
            value = [("key", before), ("heading" if is_chosen else "", text), ("key", after)]
        else:
            value = plain(" ")
        if is_chosen and self._has_change(row):
            note = plain(" Enter applies it", "mark")
        else:
            note = plain(f" {row.note}", "faint")
        start = fit(label, label_width) + value
        if row.extra and width_of(start + plain(row.extra)) <= width:
            note = plain(row.extra, "faint")
        line = start + note
        while line and not line[-1][1].strip():
            line.pop()  # Spaces that run over the edge would be drawn as an ellipsis.
        return line


def _widest(texts: list[str]) -> int:
    return max(width_of(plain(text)) for text in texts)
