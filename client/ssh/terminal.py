"""Gives prompt_toolkit a visitor's keyboard and screen in place of this process's own."""

import asyncio
import codecs
import re
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from prompt_toolkit.application import Application, create_app_session, get_app
from prompt_toolkit.document import Document
from prompt_toolkit.input import Input, vt100_parser
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.key_binding.bindings.mouse import typical_mouse_events
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output

from .channel import Channel
from .lines import MAX_TYPED_LENGTH

_PASTE_END = "\x1b[201~"
_MAX_PASTE_LENGTH = 4 * MAX_TYPED_LENGTH
_MAX_UNDO_STEPS = 1000
_MAX_CACHED_SEQUENCES = 10_000
_REST_PER_SECOND_OF_WORK = 9  # So a flood of keys takes a tenth of the time.
_RESIZE_SECONDS = 0.05
_NUMBERED_MOUSE_EVENT = re.compile(r"\x1b\[<?[0-9]{1,3};[0-9]{1,3};[0-9]{1,3}[mM]")


@contextmanager
def visitor_terminal(channel: Channel) -> Iterator[None]:
    """Have any application that runs in this block, in this task, use the visitor's terminal."""
    screen = Vt100_Output(
        channel.output,
        channel.size,
        term=channel.terminal_type,
        default_color_depth=ColorDepth.MONOCHROME if channel.variable("NO_COLOR") else None,
        enable_cpr=False,  # A full screen need not ask where the cursor is.
    )
    keyboard = _Keyboard(channel)
    try:
        with create_app_session(keyboard, screen):
            yield
    finally:
        clear_typeahead(keyboard)  # It is kept for the whole process.


class _Keyboard(Input):
    """A visitor's keys, with a bound on all that they can make prompt_toolkit keep."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._decoder = codecs.getincrementaldecoder("utf-8")("ignore")
        self._parser = vt100_parser.Vt100Parser(self._on_key)
        self._keys: list[KeyPress] = []
        self._unfinished_length = 0  # Of a paste or an escape sequence.
        self._skipped = ""  # The latest part of a paste that is too long.
        self._undo_steps = 0
        self._resize_timer: asyncio.TimerHandle | None = None

    @contextmanager
    def attach(self, input_ready_callback: Callable[[], None]) -> Iterator[None]:
        app = get_app()
        reader = app.create_background_task(self._read(app, input_ready_callback))
        self._channel.is_raw = True
        self._channel.on_resize = lambda: self._redraw_soon(app)
        try:
            yield
        finally:
            reader.cancel()
            self._channel.is_raw = False
            self._channel.on_resize = lambda: None
            if self._resize_timer:
                self._resize_timer.cancel()

    async def _read(self, app: Application[Any], handle_keys: Callable[[], None]) -> None:
        try:
            while data := await self._channel.read():
                started = time.thread_time()
                self._parse(self._decoder.decode(data))
                handle_keys()
                self._limit_input_line(app)
                if self._channel.has_unread_input:
                    await asyncio.sleep((time.thread_time() - started) * _REST_PER_SECOND_OF_WORK)
        except Exception as fault:
            # Otherwise the visitor would be left with a screen that no key can close.
            if not app.is_done:
                app.exit(exception=fault)

    def _parse(self, text: str) -> None:
        if self._unfinished_length > _MAX_PASTE_LENGTH:
            self._skipped = self._skipped[-len(_PASTE_END) :] + text
            _, end, rest = self._skipped.partition(_PASTE_END)
            text = end + rest
        self._unfinished_length += len(text)
        self._parser.feed(text)
        # prompt_toolkit remembers every escape sequence that it has ever seen.
        if len(vt100_parser._IS_PREFIX_OF_LONGER_MATCH_CACHE) > _MAX_CACHED_SEQUENCES:
            vt100_parser._IS_PREFIX_OF_LONGER_MATCH_CACHE.clear()

    def _on_key(self, key: KeyPress) -> None:
        self._unfinished_length = 0
        self._skipped = ""
        if _can_be_handled(key):
            self._keys.append(key)
            self._undo_steps += 1

    def _limit_input_line(self, app: Application[Any]) -> None:
        """Shorten a line that is too long, and now and then forget the steps that can be undone."""
        line = app.current_buffer
        if len(line.text) > MAX_TYPED_LENGTH or self._undo_steps > _MAX_UNDO_STEPS:
            text = line.text[:MAX_TYPED_LENGTH]
            line.reset(Document(text, min(line.cursor_position, len(text))))
            self._undo_steps = 0

    def _redraw_soon(self, app: Application[Any]) -> None:
        """Draw afresh. A window that is being dragged reports many sizes, which share a drawing."""

        def redraw() -> None:
            self._resize_timer = None
            app.renderer.erase(leave_alternate_screen=False)
            app.invalidate()

        if self._resize_timer is None:
            self._resize_timer = asyncio.get_running_loop().call_later(_RESIZE_SECONDS, redraw)

    def read_keys(self) -> list[KeyPress]:
        keys = self._keys
        self._keys = []
        return keys

    def flush_keys(self) -> list[KeyPress]:
        # An Esc is a key of its own only if the rest of a sequence is not waiting to be read.
        if not self._channel.has_unread_input:
            self._parser.flush()
        return self.read_keys()

    @property
    def closed(self) -> bool:
        return False  # The channel cancels the whole visit when it closes.

    def typeahead_hash(self) -> str:
        return f"ssh-{id(self)}"

    def fileno(self) -> int:
        raise NotImplementedError("an SSH session has no file descriptor")

    # The visitor's own `ssh` sets the modes of their terminal.

    def raw_mode(self) -> AbstractContextManager[None]:
        return nullcontext()

    def cooked_mode(self) -> AbstractContextManager[None]:
        return nullcontext()

    def detach(self) -> AbstractContextManager[None]:
        return nullcontext()


def _can_be_handled(key: KeyPress) -> bool:
    """Return False for a terminal's report on which prompt_toolkit would raise an exception."""
    if key.key != Keys.Vt100MouseEvent:
        return key.key not in (Keys.CPRResponse, Keys.WindowsMouseEvent)
    if key.data.startswith("\x1b[M"):
        return ord(key.data[3]) in typical_mouse_events
    return _NUMBERED_MOUSE_EVENT.fullmatch(key.data) is not None
