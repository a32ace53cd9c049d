"""Builds prompt_toolkit's layout: a page of text, a line being typed, and the mouse."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from prompt_toolkit.application import get_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.data_structures import Point
from prompt_toolkit.layout import Container, Dimension, Layout, Window
from prompt_toolkit.layout.controls import BufferControl
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.utils import get_cwidth

from .drawing.style import for_terminal, style_classes
from .drawing.text import Fragment, Line, Page, plain, split_at, to_height, width_of
from .screen import Mouse

MouseHandler = Callable[[Mouse, int, int], None]  # It is given the action, x and y.

_ACTIONS = {
    MouseEventType.MOUSE_DOWN: Mouse.PRESS,
    MouseEventType.MOUSE_MOVE: Mouse.DRAG,
    MouseEventType.MOUSE_UP: Mouse.RELEASE,
}
_shared_cell = lru_cache(maxsize=4096)(Char)
_REST_OF_WIDE_CELL = Char("")


def build_layout(
    get_page: Callable[[], Page],
    input_line: Buffer,
    get_encoding: Callable[[], str],
    on_mouse: MouseHandler,
) -> Layout:
    """Return a layout that shows the current page. Its top part is where the mouse works."""
    return Layout(_PageContainer(get_page, input_line, get_encoding, on_mouse))


class _Row(NamedTuple):
    line: Line
    cells: list[Char]


_BLANK_ROW = _Row([], [])


class _PageContainer(Container):
    """Gives prompt_toolkit the rows of a page that have changed, and places the cursor.

    A `Window` would lay out every character for each key, and the renderer would then compare every
    cell. That takes several times as long as all the rest of a redraw.
    """

    def __init__(
        self,
        get_page: Callable[[], Page],
        input_line: Buffer,
        get_encoding: Callable[[], str],
        on_mouse: MouseHandler,
    ) -> None:
        self._get_page = get_page
        self._input_line = input_line
        self._get_encoding = get_encoding
        self._on_mouse = on_mouse
        # This is never drawn. It has the focus, so that keys edit the input line.
        self._entry = Window(BufferControl(input_line))
        self._typed_x = 0  # Where the typed text starts. It is negative if that is out of sight.
        self._rows: dict[int, _Row] = {}  # What the terminal shows at each y.

    def reset(self) -> None:
        self._entry.reset()

    def get_children(self) -> list[Container]:
        return [self._entry]

    def preferred_width(self, max_available_width: int) -> Dimension:
        return Dimension()

    def preferred_height(self, width: int, max_available_height: int) -> Dimension:
        return Dimension()

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        """Fill the screen. This is the whole layout, so `write_position` starts at the corner."""
        page = self._get_page()
        prompt_row = []
        if page.prompt is not None:
            line, cursor_x = self._draw_input_line(page.prompt, write_position.width)
            prompt_row.append(line)
            screen.set_cursor_position(self._entry, Point(cursor_x, len(page.top)))
            screen.show_cursor = True
        self._write_changes(screen, [*page.top, *prompt_row, *page.bottom], write_position.height)
        # One default for all the cells is far cheaper than an entry for each.
        mouse_handlers.mouse_handlers = defaultdict(lambda: defaultdict(lambda: self._handle_mouse))
        self._input_line.load_history_if_not_yet_loaded()

    def _draw_input_line(self, prompt: Line, width: int) -> tuple[Line, int]:
        """Return the prompt and the typed text, scrolled to show the cursor, and the cursor's x."""
        prompt_width = width_of(prompt)
        # The cursor needs a cell, and a wide character under it needs one more.
        last_x = max(0, width - 2)
        cursor_offset = self._offset_of(self._input_line.cursor_position)
        typed = plain(self._input_line.text, "heading")
        scroll = max(0, prompt_width + cursor_offset - last_x)
        hidden, shown = split_at(typed, scroll)
        if width_of(hidden) < scroll:  # Half of a wide character cannot be hidden.
            hidden, shown = split_at(typed, scroll + 1)
        shown, _ = split_at(shown, max(0, width - prompt_width))
        self._typed_x = prompt_width - width_of(hidden)
        return prompt + shown, min(last_x, self._typed_x + cursor_offset)

    def _offset_of(self, position: int) -> int:
        """Return the width of the typed text before this position."""
        return width_of(plain(self._input_line.text[:position]))

    def _write_changes(self, screen: Screen, lines: list[Line], height: int) -> None:
        """Write each changed row to the new screen, and what it replaces to the last screen.

        The renderer sends the terminal the difference between the two. A row that has not changed
        is left out of both.
        """
        last_screen = get_app().renderer.last_rendered_screen
        if last_screen is None:  # The terminal is about to be cleared.
            self._rows.clear()
        else:
            last_screen.data_buffer.clear()
        screen.height = height
        for y, line in enumerate(to_height(lines, height)):
            old = self._rows.get(y, _BLANK_ROW)
            if line != old.line:
                self._rows[y] = _Row(line, self._cells_of_line(line))
                new_cells, old_cells = _without_same_end(self._rows[y].cells, old.cells)
                screen.data_buffer[y].update(enumerate(new_cells))
                if last_screen is not None:
                    last_screen.data_buffer[y].update(enumerate(old_cells))

    def _cells_of_line(self, line: Line) -> list[Char]:
        encoding = self._get_encoding()
        cells: list[Char] = []
        for fragment in line:
            cells += _cells_of(fragment, encoding)
        # The renderer is quicker to erase the end of a row than to compare its spaces.
        while cells and cells[-1].char == " " and not cells[-1].style:
            cells.pop()
        return cells

    def _handle_mouse(self, event: MouseEvent) -> object:
        """Report what the left button does. Below the page's top part, x and y are -1."""
        action = _ACTIONS.get(event.event_type)
        # Some terminals do not say which button was released.
        if action is None or (event.button != MouseButton.LEFT and action != Mouse.RELEASE):
            return NotImplemented
        page = self._get_page()
        x, y = event.position
        if y < len(page.top):
            self._on_mouse(action, x, y)
        elif y == len(page.top) and page.prompt is not None and action == Mouse.PRESS:
            positions = range(len(self._input_line.text))
            offset = x - self._typed_x
            self._input_line.cursor_position = bisect_left(positions, offset, key=self._offset_of)
        else:
            self._on_mouse(action, -1, -1)
        return None


def _without_same_end(new: list[Char], old: list[Char]) -> tuple[list[Char], list[Char]]:
    """Return the two rows without the end that they share, such as the panes beside a board.

    Both still end in the same visible cell, or the renderer would erase the rest of the row.
    """
    if len(new) != len(old):
        return new, old
    length = len(new)
    for x in reversed(range(len(new))):
        if new[x] is not old[x]:
            break
        if new[x].char != " ":
            length = x + 1
    return new[:length], old[:length]


@lru_cache(maxsize=2048)
def _cells_of(fragment: Fragment, encoding: str) -> tuple[Char, ...]:
    """Return one cell for each column that the fragment takes."""
    names, text = fragment
    style = style_classes(names)
    groups: list[str] = []  # Each is a character with its combining marks.
    for char in for_terminal(text, encoding):
        if groups and get_cwidth(char) == 0:
            groups[-1] += char
        else:
            groups.append(char)
    cells = []
    for group in groups:
        cell = _shared_cell(group, style)
        cells += [cell] + [_REST_OF_WIDE_CELL] * (cell.width - 1)
    return tuple(cells)
