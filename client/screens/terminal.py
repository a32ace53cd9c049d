"""Builds prompt_toolkit's layout: a page of text, a line being typed, and the mouse."""

from bisect import bisect_left
from collections.abc import Callable

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import ConditionalContainer, HSplit, Layout, VSplit, Window
from prompt_toolkit.layout.controls import BufferControl, FormattedTextControl
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from .screen import Mouse
from .style import for_terminal, render
from .text import Line, Page

MouseHandler = Callable[[Mouse, int, int], None]  # It is given the action, x and y.

_ACTIONS = {
    MouseEventType.MOUSE_DOWN: Mouse.PRESS,
    MouseEventType.MOUSE_MOVE: Mouse.DRAG,
    MouseEventType.MOUSE_UP: Mouse.RELEASE,
}


def build_layout(
    get_page: Callable[[], Page],
    input_line: Buffer,
    get_encoding: Callable[[], str],
    on_mouse: MouseHandler,
) -> Layout:
    """Return a layout that shows the current page. Its top part is where the mouse works."""

    def text_control(get_lines: Callable[[], list[Line]], handler: MouseHandler) -> _MouseText:
        return _MouseText(lambda: render(get_lines(), get_encoding()), handler)

    def on_mouse_outside(action: Mouse, x: int, y: int) -> None:
        on_mouse(action, -1, -1)

    top = Window(text_control(lambda: get_page().top, on_mouse), height=lambda: len(get_page().top))
    prompt = Window(
        text_control(lambda: [get_page().prompt or []], on_mouse_outside), dont_extend_width=True
    )
    entry_control = BufferControl(
        input_line,
        input_processors=[_TypedText(get_encoding)],
        include_default_input_processors=False,
    )
    # A long line scrolls only as far as the cursor needs, so it comes back when it is shortened.
    entry = Window(
        entry_control, height=1, style="class:heading", get_horizontal_scroll=lambda window: 0
    )
    # A wide character that starts in the entry's last cell needs one more.
    spare_cell = Window(width=1)
    prompt_row = ConditionalContainer(
        VSplit([prompt, entry, spare_cell], height=1),
        Condition(lambda: get_page().prompt is not None),
    )
    bottom = Window(
        text_control(lambda: get_page().bottom, on_mouse_outside),
        height=lambda: len(get_page().bottom),
    )
    rows = HSplit([top, prompt_row, bottom], window_too_small=Window())
    return Layout(rows, focused_element=entry)


class _TypedText(Processor):
    """Draws the input line as all other text is drawn, without changing what was typed."""

    def __init__(self, get_encoding: Callable[[], str]) -> None:
        self._get_encoding = get_encoding

    def apply_transformation(self, transformation_input: TransformationInput) -> Transformation:
        typed = transformation_input.document.text
        encoding = self._get_encoding()

        def to_shown(position: int) -> int:
            return len(for_terminal(typed[:position], encoding))

        def to_typed(position: int) -> int:
            return bisect_left(range(len(typed)), position, key=to_shown)

        return Transformation([("", for_terminal(typed, encoding))], to_shown, to_typed)


class _MouseText(FormattedTextControl):
    """Text that reports what the left mouse button does over it."""

    def __init__(
        self, get_fragments: Callable[[], StyleAndTextTuples], on_mouse: MouseHandler
    ) -> None:
        super().__init__(get_fragments)
        self._on_mouse = on_mouse

    def mouse_handler(self, mouse_event: MouseEvent) -> object:
        action = _ACTIONS.get(mouse_event.event_type)
        # Some terminals do not say which button was released.
        if action is None or (mouse_event.button != MouseButton.LEFT and action != Mouse.RELEASE):
            return NotImplemented
        self._on_mouse(action, mouse_event.position.x, mouse_event.position.y)
        return None
