"""All that touches prompt_toolkit's layout: a page of text, a line being typed, and the mouse."""

from collections.abc import Callable

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import ConditionalContainer, HSplit, Layout, VSplit, Window
from prompt_toolkit.layout.controls import BufferControl, FormattedTextControl
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from .screen import Mouse
from .style import render
from .text import Line, Page

Pointer = Callable[[Mouse, int, int], None]

_ACTIONS = {
    MouseEventType.MOUSE_DOWN: Mouse.PRESS,
    MouseEventType.MOUSE_MOVE: Mouse.DRAG,
    MouseEventType.MOUSE_UP: Mouse.RELEASE,
}


def lay_out(
    page: Callable[[], Page], typed: Buffer, ascii_only: Callable[[], bool], point: Pointer
) -> Layout:
    def text(lines: Callable[[], list[Line]], on_mouse: Pointer) -> _Text:
        return _Text(lambda: render(lines(), ascii_only=ascii_only()), on_mouse)

    def outside(action: Mouse, x: int, y: int) -> None:
        point(action, -1, -1)

    entry = Window(BufferControl(typed), height=1, style="class:heading")
    prompt = Window(text(lambda: [page().prompt or []], outside), dont_extend_width=True)
    rows = [
        Window(text(lambda: page().top, point), height=lambda: len(page().top)),
        ConditionalContainer(
            VSplit([prompt, entry], height=1), Condition(lambda: page().prompt is not None)
        ),
        Window(text(lambda: page().bottom, outside), height=lambda: len(page().bottom)),
    ]
    return Layout(HSplit(rows, window_too_small=Window()), focused_element=entry)


class _Text(FormattedTextControl):
    def __init__(self, fragments: Callable[[], StyleAndTextTuples], point: Pointer) -> None:
        super().__init__(fragments)
        self._point = point

    def mouse_handler(self, mouse_event: MouseEvent) -> object:
        action = _ACTIONS.get(mouse_event.event_type)
        # Some terminals do not say which button was released.
        if action is None or (mouse_event.button != MouseButton.LEFT and action != Mouse.RELEASE):
            return NotImplemented
        self._point(action, mouse_event.position.x, mouse_event.position.y)
        return None
