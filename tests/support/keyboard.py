"""Runs the real full-screen application for a player at the table, with no terminal."""

import asyncio
import time
from contextlib import asynccontextmanager
from unittest.mock import Mock

from prompt_toolkit.application import create_app_session
from prompt_toolkit.application.current import set_app
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from netboggle.client.catalogue import GAMES
from netboggle.client.screen_catalogue import SCREENS_BY_GAME
from netboggle.client.screens.app import FullScreen
from netboggle.client.screens.drawing.text import Size
from netboggle.client.view import View

from . import PATIENCE
from .terminal import CTRL_C

# These requests only fetch what a tab shows.
LOOKS = {"rooms", "stats", "leaderboard", "daily_result", "saves"}


class Keyboard:
    """Runs the application for a player at the table. `sent` has all that it sends."""

    def __init__(self, player, pipe):
        self.player = player
        self.view = View(player.inbox[0], GAMES, bell=False)
        self.sent = []
        self.slow_requests = []  # A test awaits these tasks before it looks for their answers.
        self._pipe = pipe
        self._read_count = 1
        client = Mock(welcome={}, send=self._send, move=self._send, receive=asyncio.Event().wait)
        client.guess = lambda word: self._send({"type": "guess", "word": word})
        client.ready = lambda: self._send({"type": "ready"})
        client.done = lambda: self._send({"type": "done"})
        self.app = FullScreen(client, self.view, SCREENS_BY_GAME)

    def _send(self, message):
        if message["type"] not in LOOKS:
            self.sent.append(message)
            fields = dict(message)
            kind = fields.pop("type")
            if kind == "review":
                asking = self.player.asks_slowly(kind, **fields)
                self.slow_requests.append(asyncio.create_task(asking))
            elif kind != "solo":
                self.player.asks(kind, **fields)

    async def settle(self):
        await self.player.table.wait(1)
        for message in self.player.inbox[self._read_count :]:
            self.app._on_message(message)
        self._read_count = len(self.player.inbox)

    async def press(self, keys):
        """Type the keys, let the room answer, and return the screen's text."""
        await self.settle()
        self.app._display.app.key_processor.feed_multiple(self._presses(keys))
        self.app._display.app.key_processor.process_keys()
        await self.settle()
        page = self.page()
        prompt = [[*page.prompt, ("", self.app._input.text)]] if page.prompt else []
        lines = page.top + prompt + page.bottom
        return "\n".join("".join(text for _, text in line) for line in lines)

    def page(self):
        return self.app._draw(Size(80, 40), time.monotonic()).page

    def _presses(self, keys):
        self._pipe.send_text(keys)
        return self._pipe.read_keys() + self._pipe.flush_keys() if keys else []


@asynccontextmanager
async def keyboard_of(player):
    with create_pipe_input() as pipe, create_app_session(pipe, DummyOutput()):
        keyboard = Keyboard(player, pipe)
        running = asyncio.create_task(keyboard.app.run(ready=False))
        await asyncio.sleep(0)
        with set_app(keyboard.app._display.app):
            yield keyboard
        pipe.send_text(CTRL_C)
        await asyncio.wait_for(running, PATIENCE)
