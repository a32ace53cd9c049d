"""Keeps a page on the terminal, and draws it again only when it may have changed.

A page changes for four reasons: a key, a new size, a message from the server, or the time.
prompt_toolkit asks for a drawing after the first two. For the others, the page is drawn here, and
it goes to prompt_toolkit only if it differs from the last.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from prompt_toolkit import Application
from prompt_toolkit.application import application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings, merge_key_bindings
from prompt_toolkit.key_binding.bindings.cpr import load_cpr_bindings
from prompt_toolkit.key_binding.bindings.mouse import load_mouse_bindings
from prompt_toolkit.key_binding.key_processor import KeyProcessor
from prompt_toolkit.output import Output
from prompt_toolkit.styles import default_ui_style, merge_styles

from ...protocol.framing import Message
from ..errors import ClientError
from .drawing.style import STYLE
from .drawing.text import Page, Size
from .terminal import MouseHandler, build_layout

# News of other players waits for these seconds, to share a drawing with more news, a key or a tick.
_NEWS_DELAYS = {"roster": 0.25, "chat": 0.1}
_UNHANDLED_INPUT_DELAY = 0.1
_TIMER_MARGIN_SECONDS = 0.02  # A timer can fire early by a tick of the clock, 16 ms on Windows.
_MIN_SECONDS_BETWEEN_RENDERINGS = 0.02
_ESCAPE_SECONDS = 0.05  # How long to wait for the rest of a sequence after an Esc.
# Each Application would otherwise merge, and keep, hundreds of rules of its own.
_MERGED_STYLE = merge_styles([default_ui_style(), STYLE])

# Every Application would build hundreds of bindings for Emacs and Vi, which a display never uses.
# They take longer to make than the first page does, and each SSH visitor would keep a set.
application.load_key_bindings = KeyBindings  # type: ignore[attr-defined]


class Frame(NamedTuple):
    """What the terminal is to show."""

    page: Page
    seconds_valid: float | None  # How long until time alone changes it. None means never.
    uses_mouse: bool = False


class Display:
    def __init__(
        self,
        draw: Callable[[Size, float], Frame],
        key_bindings: KeyBindings,
        input_line: Buffer,
        on_mouse: MouseHandler = lambda action, x, y: None,
        *,
        keyboard: Input | None = None,
        terminal: Output | None = None,
    ) -> None:
        """`draw` is given the terminal's size and the time.

        Without `keyboard` and `terminal`, it uses those of prompt_toolkit's current session.
        """
        self._draw_frame = draw
        self._input_line = input_line
        self._frame = Frame(Page([], []), None)
        self._typed = ""
        self._size = Size(0, 0)
        self._is_stale = True
        self._timer: asyncio.TimerHandle | None = None

        self.app: Application[None] = Application(
            layout=build_layout(lambda: self._frame.page, input_line, self.encoding, on_mouse),
            full_screen=True,
            mouse_support=Condition(lambda: self._frame.uses_mouse),
            min_redraw_interval=_MIN_SECONDS_BETWEEN_RENDERINGS,
            # By default, a key's echo waits for the event loop to be idle, and spins meanwhile.
            max_render_postpone_time=None,
            before_render=self._before_render,
            input=keyboard,
            output=terminal,
        )
        # The usual processor would also gather bindings from the layout, for every key.
        self.app.key_processor = KeyProcessor(
            merge_key_bindings([load_mouse_bindings(), load_cpr_bindings(), key_bindings])
        )
        self.app.key_processor.after_key_press += self._after_key
        self.app.ttimeoutlen = _ESCAPE_SECONDS
        self.app.timeoutlen = None  # type: ignore[assignment]  # No binding takes two keys.
        self.app.renderer.style = _MERGED_STYLE

    async def run(
        self,
        receive: Callable[[], Awaitable[Message]],
        on_message: Callable[[Message], object],
        on_error: Callable[[ClientError], None],
    ) -> None:
        """Show the page until `exit`. Pass on each message, and the error that ends them."""

        async def listen() -> None:
            with self._exiting_on_fault():
                try:
                    while True:
                        message = await receive()
                        on_message(message)
                        self._on_change(_NEWS_DELAYS.get(message["type"], 0))
                except ClientError as error:
                    on_error(error)
                    self._on_change(0)

        def start_listening() -> None:
            self.app.create_background_task(listen())

        try:
            await self.app.run_async(pre_run=start_listening, set_exception_handler=False)
        finally:
            self._cancel_timer()

    def exit(self, error: Exception | None = None) -> None:
        """Make `run` return, or raise `error`."""
        if self.app.is_done or not self.app.is_running:
            return
        if error:
            self.app.exit(exception=error)
        else:
            self.app.exit()

    @contextmanager
    def _exiting_on_fault(self) -> Iterator[None]:
        """Make `run` raise any fault. Otherwise it would only be logged, leaving a frozen page."""
        try:
            yield
        except Exception as fault:
            self.exit(fault)

    def _after_key(self, _sender: object) -> None:
        # prompt_toolkit asks for a drawing at once, but not after input that nothing handles.
        self._on_change(_UNHANDLED_INPUT_DELAY)

    def _on_change(self, delay: float) -> None:
        self._is_stale = True
        self._update_within(delay)

    def _update_within(self, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        when = loop.time() + seconds
        if self._timer is None or when < self._timer.when():
            self._cancel_timer()
            self._timer = loop.call_at(when, self._on_timer)

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _on_timer(self) -> None:
        self._timer = None
        self._is_stale = True
        self.app.create_background_task(self._update())

    async def _update(self) -> None:
        async with _update_lock(asyncio.get_running_loop()):
            # While this waited for its turn, a key may have had the page drawn, or ended the run.
            if not self._is_stale or not self.app.is_running:
                return
            shown = self._contents()
            self._draw()
            if self._contents() != shown:
                self.app.invalidate()
            await asyncio.sleep(0)  # The next display waits for the loop's next pass.

    def _contents(self) -> tuple[Page, bool, str]:
        return self._frame.page, self._frame.uses_mouse, self._typed

    def _before_render(self, _sender: object) -> None:
        if self._is_stale or self._size != self._terminal_size():
            self._draw()

    def _draw(self) -> None:
        self._is_stale = False
        self._size = self._terminal_size()
        self._typed = self._input_line.text
        with self._exiting_on_fault():
            self._frame = self._draw_frame(self._size, time.monotonic())
        self.app.output.flush()  # Drawing may have rung the bell, even if the page is the same.
        self._cancel_timer()
        if self._frame.seconds_valid is not None:
            self._update_within(self._frame.seconds_valid + _TIMER_MARGIN_SECONDS)

    def _terminal_size(self) -> Size:
        rows, columns = self.app.output.get_size()
        return Size(columns, rows)

    def encoding(self) -> str:
        return self.app.output.encoding() or "ascii"


@lru_cache(maxsize=1)
def _update_lock(loop: asyncio.AbstractEventLoop) -> asyncio.Lock:
    """Return the lock at which the displays of one event loop take turns.

    In the SSH gateway, all the clocks of a room tick at once. If they were drawn in one pass of the
    loop, a key would wait for them all.
    """
    return asyncio.Lock()
