"""The screen that shows a text which could not be saved as a file."""

from ...protocol.text import printable
from ..net.client import Client
from ..state import ShownText
from ..view import View
from .drawing.text import Line, Page, Size, key_hints, plain, spread, to_height, width_of, wrapped
from .screen import Screen

_KEYS = {"up", "down", "pageup", "pagedown", "home", "end"}


class TextScreen(Screen):
    """It leaves the mouse to the terminal, so that the text can be selected."""

    def __init__(self, view: View, client: Client, shown: ShownText) -> None:
        super().__init__(view, client)
        self._shown = shown
        self._first_line = 0
        self._page_height = 1

    def wanted_keys(self) -> set[str]:
        return _KEYS

    def press(self, key: str, typed: str) -> str:
        count = len(self._shown.lines)
        steps = {
            "up": -1,
            "down": 1,
            "pageup": -self._page_height,
            "pagedown": self._page_height,
            "home": -count,
            "end": count,
        }
        self._first_line = max(0, min(self._first_line + steps[key], count - 1))
        return typed

    def takes_text(self) -> bool:
        return False

    def draw(self, size: Size, typed: str, now: float) -> Page:
        lines = self._shown.lines
        space = Size(size.width, max(1, size.height - 2))
        self._first_line = min(self._first_line, _start_of_last_page(lines, space))
        rows: list[Line] = []
        end = self._first_line
        while end < len(lines) and len(rows) < space.height:
            rows += _rows_of(lines[end], size.width)
            end += 1
        # A line that is cut off at the bottom starts the next page.
        whole_lines = end - self._first_line - (1 if len(rows) > space.height else 0)
        self._page_height = max(1, whole_lines)

        place = plain(f"lines {self._first_line + 1:,}-{end:,} of {len(lines):,}", "faint")
        title = spread(plain(self._shown.title, "brand"), place, size.width)
        hints = [("Esc", "back"), ("↑↓ PgUp PgDn", "scroll")]
        hints.append(("Ctrl-C", "leave, with this text in your terminal"))
        return Page(to_height([title, *rows], size.height - 1), [key_hints(hints, size.width)])


def _start_of_last_page(lines: list[str], space: Size) -> int:
    row_count = 0
    for index in reversed(range(len(lines))):
        row_count += len(_rows_of(lines[index], space.width))
        if row_count > space.height:
            return min(index + 1, len(lines) - 1)
    return 0


def _rows_of(text: str, width: int) -> list[Line]:
    line = plain(printable(text))
    return [line] if width_of(line) <= width else wrapped(printable(text), width)
