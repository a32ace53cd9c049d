"""Shows the scoreboard on a whole terminal."""

import time
from collections.abc import Awaitable, Callable

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import Output

from ...protocol.framing import Message
from .. import legibility
from ..joining import Joining
from ..match import finished_match
from ..screens.display import Display, Frame
from ..screens.drawing.text import Page, Size, wrapped
from ..view import View
from .match import seconds_until_turn
from .page import draw_scoreboard


class Scoreboard:
    def __init__(
        self,
        receive: Callable[[], Awaitable[Message]],
        view: View,
        joining: Joining,
        *,
        keyboard: Input | None = None,
        terminal: Output | None = None,
    ) -> None:
        """Without `keyboard` and `terminal`, it uses those of prompt_toolkit's current session."""
        self._receive = receive
        self._view = view
        self._joining = joining

        bindings = KeyBindings()
        for key in (Keys.ControlC, Keys.SIGINT):
            bindings.add(key)(lambda event: self._display.exit())
        bindings.add(Keys.Any)(lambda event: None)
        self._display: Display = Display(
            self._draw, bindings, Buffer(read_only=True), keyboard=keyboard, terminal=terminal
        )

    async def run(self) -> None:
        """Show the room until Ctrl-C. Raise ClientError if the connection ends first."""
        await self._display.run(self._receive, self._on_message, self._display.exit)

    def _on_message(self, message: Message) -> None:
        self._view.apply(message, time.monotonic())

    def _draw(self, size: Size, now: float) -> Frame:
        alphabet = self._view.alphabet
        if not legibility.can_show(alphabet, self._display.encoding()):
            return Frame(Page(wrapped(legibility.warning(alphabet), size.width), []), None)
        lines = draw_scoreboard(self._view, self._joining, size, now)
        return Frame(Page(lines, []), self._seconds_until_change(now))

    def _seconds_until_change(self, now: float) -> float | None:
        if current := self._view.round_in_play:
            return current.seconds_until_tick(now)
        if finished_match(self._view.results):
            return seconds_until_turn(self._view, now)
        return None
