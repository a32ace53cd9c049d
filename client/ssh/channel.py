"""One SSH session: the bytes to and from a visitor, and what they have said of their terminal."""

import asyncio
import io
from collections.abc import Callable, Coroutine
from typing import Any, TextIO, cast

import asyncssh
from prompt_toolkit.data_structures import Size

MAX_COLUMNS = 320
MAX_ROWS = 120
LOCALE_VARIABLES = ("LC_ALL", "LC_CTYPE", "LANG")  # The first that is set counts.
_DEFAULT_SIZE = Size(rows=24, columns=80)
_READ_BYTES = 256
_MAX_BYTES_A_SECOND = 32 * 1024
_BUSY_SECONDS = 0.05
_CTRL_C = b"\x03"


class Channel(asyncssh.SSHServerSession[bytes]):
    """Runs `serve` as a task, once the visitor asks for a session. A subsystem is refused.

    The task is cancelled if the visitor presses Ctrl-C outside a full screen, or if they are
    dropped. `is_dropped` tells the two apart.
    """

    _channel: asyncssh.SSHServerChannel[bytes]

    def __init__(self, serve: Callable[["Channel"], Coroutine[Any, Any, None]]) -> None:
        self._serve = serve
        self.task: asyncio.Task[None] | None = None
        self.is_dropped = False
        self.is_raw = False  # Whether Ctrl-C is a key like any other.
        self.on_resize: Callable[[], None] = lambda: None
        self.is_busy: Callable[[], bool] = lambda: False  # Input waits while this is true.
        self.output = cast(TextIO, _TextStream(self, None))
        self.error_output = cast(TextIO, _TextStream(self, asyncssh.EXTENDED_DATA_STDERR))
        self._unread = bytearray()
        self._has_input_ended = False
        self._input_arrived = asyncio.Event()
        self._pause_before_read = 0.0

    # What the visitor has sent with the request.

    @property
    def command(self) -> str:
        return self._channel.get_command() or ""

    @property
    def terminal_type(self) -> str | None:
        """Return the visitor's TERM, or None if they have asked for no terminal."""
        return self._channel.get_terminal_type()

    @property
    def has_terminal(self) -> bool:
        return self.terminal_type is not None

    def size(self) -> Size:
        columns, rows, _, _ = self._channel.get_terminal_size()
        return Size(
            rows=min(rows or _DEFAULT_SIZE.rows, MAX_ROWS),
            columns=min(columns or _DEFAULT_SIZE.columns, MAX_COLUMNS),
        )

    def variable(self, name: str) -> str:
        return self._channel.get_environment().get(name, "")

    @property
    def encoding(self) -> str:
        """Return UTF-8 or, if the visitor's locale names any other encoding, ASCII."""
        locale = next(filter(None, map(self.variable, LOCALE_VARIABLES)), "")
        codeset = locale.partition(".")[2].lower()
        return "ascii" if codeset and not codeset.startswith("utf") else "utf-8"

    # Input and output.

    @property
    def has_unread_input(self) -> bool:
        return bool(self._unread)

    @property
    def unsent_bytes(self) -> int:
        return self._channel.get_write_buffer_size() if self.task else 0

    async def read(self) -> bytes:
        """Return a few bytes, or none at the end. The pace leaves time for other visitors."""
        await asyncio.sleep(self._pause_before_read)
        while self.is_busy():  # noqa: ASYNC110
            await asyncio.sleep(_BUSY_SECONDS)
        while not self._unread and not self._has_input_ended:
            self._input_arrived.clear()
            await self._input_arrived.wait()
        data = bytes(self._unread[:_READ_BYTES])
        del self._unread[:_READ_BYTES]
        self._pause_before_read = len(data) / _MAX_BYTES_A_SECOND
        if len(self._unread) < _READ_BYTES:
            self._channel.resume_reading()
        return data

    def write(self, text: str, stream: int | None = None) -> None:
        if self.has_terminal:
            text = text.replace("\n", "\r\n")
        if not self._channel.is_closing():
            self._channel.write(text.encode(self.encoding, "replace"), stream)

    def exit(self, code: int) -> None:
        self._channel.exit(code)

    def drop(self) -> None:
        """End the visit although the visitor has not chosen to leave."""
        if not self.is_dropped:
            self.is_dropped = True
            self._cancel_task()

    def _cancel_task(self) -> None:
        # A second cancellation would cut short the clean-up after the first.
        if self.task and not self.task.cancelling():
            self.task.cancel()

    # asyncssh calls the rest.

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def shell_requested(self) -> bool:
        return True  # This is `ssh host` with no words. It starts the game.

    def exec_requested(self, command: str) -> bool:
        return True  # The command is only read as words.

    def session_started(self) -> None:
        self.task = asyncio.create_task(self._serve(self))

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self.has_terminal and not self.is_raw and _CTRL_C in data:
            # The task takes its first step before this, so that it is there to say goodbye.
            asyncio.get_running_loop().call_soon(self._cancel_task)
            return
        self._unread += data
        self._input_arrived.set()
        if len(self._unread) >= _READ_BYTES:
            self._channel.pause_reading()

    def eof_received(self) -> bool:
        self._has_input_ended = True
        self._input_arrived.set()
        return True  # The output stays open.

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self.on_resize()

    def connection_lost(self, exc: Exception | None) -> None:
        self.drop()


class _TextStream(io.TextIOBase):
    """A channel's standard output or standard error, as a file."""

    def __init__(self, channel: Channel, stream: int | None) -> None:
        self._channel = channel
        self._stream = stream

    @property
    def encoding(self) -> str:  # type: ignore[override]
        return self._channel.encoding

    def write(self, text: str) -> int:
        self._channel.write(text, self._stream)
        return len(text)
