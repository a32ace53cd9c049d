"""Runs the interface that suits a player's terminal, whether it is local or reached over SSH.

The screens are imported late, because prompt_toolkit takes longer to load than all the rest. They
use the keyboard and the terminal of prompt_toolkit's current session.
"""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import nullcontext
from dataclasses import dataclass
from typing import TextIO

from ..protocol.text import counted
from .catalogue import GAMES
from .errors import ClientError
from .joining import Joining
from .legibility import LegibleLines
from .line_mode.app import LineMode
from .net.client import Client
from .phrases import summary
from .scoreboard.watcher import Watcher
from .view import View

DUMB_TERMINALS = ("dumb", "unknown")  # These values of TERM cannot show a full screen.
SCOREBOARD_NAME = "scoreboard"


@dataclass(frozen=True)
class Console:
    """A player's input and output."""

    output: TextIO
    error_output: TextIO
    input_lines: Callable[[], AsyncIterator[str]]
    has_keyboard: bool  # Without one, the input is a script.
    has_screen: bool  # Whether the output can be a full screen, and the player wants one.
    as_json: bool

    @property
    def plays_full_screen(self) -> bool:
        return self.has_screen and self.has_keyboard

    async def play(self, client: Client, view: View, *, ready: bool) -> None:
        """Play until the player leaves. Raise ClientError if the server goes first."""
        if self.plays_full_screen:
            await self._play_full_screen(client, view, ready=ready)
            return
        mode = LineMode(
            client,
            view,
            as_json=self.as_json,
            scripted=not self.has_keyboard,
            output=self.output,
            error_output=self.error_output,
        )
        await mode.run(self.input_lines(), ready=ready)

    async def show_scoreboard(
        self, connect: Callable[[], Awaitable[Client]], joining: Joining, *, outlasts_server: bool
    ) -> None:
        """Show a room until Ctrl-C. If it `outlasts_server`, a full screen waits for a new one."""
        from .scoreboard.plain_lines import print_scoreboard  # A player starts without this.

        async with await connect() as client:
            view = View(client.welcome, GAMES, bell=False)
            if not self.has_screen:
                await print_scoreboard(client, view, joining, self.output)
            elif not outlasts_server:
                await self._show_full_scoreboard(client, view, joining)
            else:
                watcher = Watcher(client, connect)
                try:
                    await self._show_full_scoreboard(watcher, view, joining)
                finally:
                    await watcher.leave()

    async def _play_full_screen(self, client: Client, view: View, *, ready: bool) -> None:
        """Run the full-screen application, and leave a summary on the terminal when it ends."""
        from .screen_catalogue import SCREENS_BY_GAME
        from .screens.app import FullScreen

        screen = FullScreen(client, view, SCREENS_BY_GAME)
        try:
            await screen.run(ready=ready)
        except (EOFError, OSError):
            # A closed terminal can be noticed before its SIGHUP comes. The player's seat waits.
            await client.close()
            raise ClientError("the terminal has closed") from None
        finally:
            kept_lines = [line for shown in screen.shown_texts for line in [*shown.lines, ""]]
            legible = LegibleLines(self.output.encoding)
            for line in legible.prepare([*kept_lines, *summary(view)], view.alphabet):
                print(line, file=self.output, flush=True)
            if view.outage and client.unanswered_moves:
                unsent = counted(client.unanswered_moves, view.game.move_noun)
                print(f"{unsent} never reached the server.", file=self.output, flush=True)

    async def _show_full_scoreboard(
        self, source: Client | Watcher, view: View, joining: Joining
    ) -> None:
        from prompt_toolkit.input import create_pipe_input

        from .scoreboard.app import Scoreboard

        # Without a keyboard it reads a pipe that stays empty, since the end of input would stop it.
        with nullcontext() if self.has_keyboard else create_pipe_input() as keyboard:
            try:
                await Scoreboard(source.receive, view, joining, keyboard=keyboard).run()
            except (EOFError, OSError):
                raise ClientError("the terminal has closed") from None
