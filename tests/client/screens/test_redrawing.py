"""Tests that a terminal is never stale, and is not written to while nothing on it changes."""

import asyncio
import io
import time
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from unittest.mock import Mock, call

import pyte
import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size as TerminalSize
from prompt_toolkit.input import DummyInput
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.output.vt100 import Vt100_Output

from netboggle.client.joining import Joining
from netboggle.client.scoreboard.app import Scoreboard
from netboggle.client.screen_catalogue import SCREENS_BY_GAME
from netboggle.client.screens.app import FullScreen
from netboggle.client.screens.drawing.text import Size

from support.classroom import dealt, roster, view_after
from support.terminal import CTRL_C, ENTER, RIGHT
from support.views import new_view

SIZE = Size(80, 24)
STEP_SECONDS = 1 / 16
F1 = "\x1bOP"
MOUSE_MOVE = "\x1b[<35;5;5M"


class Clock:
    """Stands in for the time, both the application's and the event loop's."""

    def __init__(self):
        self.now = 0.0

    async def advance(self, seconds):
        for _ in range(round(seconds / STEP_SECONDS)):
            await self.run_ready_tasks()
            self.now += STEP_SECONDS
        await self.run_ready_tasks()

    async def run_ready_tasks(self):
        for _ in range(12):
            await asyncio.sleep(0)


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(time, "monotonic", lambda: clock.now)
    monkeypatch.setattr(time, "time", lambda: 1e9 + clock.now)
    return clock


class Keyboard(DummyInput):
    """Delivers keys in the loop's next pass. On Windows, a pipe's would wait for a thread."""

    closed = False

    def __init__(self):
        self._keys = []
        self._parser = Vt100Parser(lambda key: self._keys.append(key))

    @contextmanager
    def attach(self, on_keys):
        self._on_keys = on_keys
        yield

    def send_text(self, text):
        self._parser.feed(text)
        asyncio.get_running_loop().call_soon(self._on_keys)

    def read_keys(self):
        keys, self._keys = self._keys, []
        return keys

    def flush_keys(self):
        self._parser.flush()
        return self.read_keys()


class Terminal(io.TextIOBase):
    """Emulates the terminal of one application, and counts what is done to it."""

    encoding = "utf-8"

    def __init__(self, clock, keyboard):
        self.clock, self.keyboard = clock, keyboard
        self.inbox = asyncio.Queue()
        self.client = Mock(welcome={}, receive=self.inbox.get)
        self.screen = pyte.Screen(SIZE.width, SIZE.height)
        self.screen.bell = Mock()
        self.stream = pyte.Stream(self.screen)
        self.write_count = self.drawing_count = 0

    def write(self, text):
        self.write_count += 1
        self.stream.feed(text)

    def follow(self, application):
        self.application = application
        draw = application._display._draw_frame

        def count_and_draw(size, now):
            self.drawing_count += 1
            return draw(size, now)

        application._display._draw_frame = count_and_draw

    async def wait(self, seconds=0.25):
        """Let time pass, and return the text on the terminal. It must match a new drawing."""
        await self.clock.advance(seconds)
        shown = [line.rstrip() for line in self.screen.display]
        page = self.application._draw(SIZE, self.clock.now).page
        prompt = [[*page.prompt, ("", self.application._input.text)]] if page.prompt else []
        lines = ["".join(text for _, text in line) for line in page.top + prompt + page.bottom]
        assert shown == [line.rstrip() for line in lines]
        return "\n".join(shown)

    async def work_in(self, seconds):
        """Let time pass, and return how many drawings and writes it brought."""
        self.drawing_count = self.write_count = 0
        await self.wait(seconds)
        return self.drawing_count, self.write_count

    def send(self, *messages):
        for message in messages:
            self.inbox.put_nowait(message)

    async def hear(self, player):
        self.send(*player.inbox)
        player.inbox.clear()
        return await self.wait()

    async def type(self, keys):
        self.keyboard.send_text(keys)
        return await self.wait()


@asynccontextmanager
async def terminal_of(clock, view, *, is_scoreboard=False, note=""):
    with closing(Keyboard()) as keyboard:
        terminal = Terminal(clock, keyboard)
        terminal.client.welcome["note"] = note
        output = Vt100_Output(terminal, lambda: TerminalSize(SIZE.height, SIZE.width))
        with create_app_session(keyboard, output):
            if is_scoreboard:
                terminal.follow(Scoreboard(terminal.inbox.get, view, Joining("here")))
                running = asyncio.create_task(terminal.application.run())
            else:
                terminal.follow(FullScreen(terminal.client, view, SCREENS_BY_GAME))
                running = asyncio.create_task(terminal.application.run(ready=False))
        try:
            await terminal.wait()
            yield terminal
        finally:
            keyboard.send_text(CTRL_C)
            await running


def my_round(seconds):
    return dealt(watching=False, seconds=seconds, seconds_left=seconds)


@pytest.mark.parametrize("is_scoreboard", [False, True])
async def test_a_waiting_screen_is_left_alone(clock, is_scoreboard):
    async with terminal_of(clock, new_view(), is_scoreboard=is_scoreboard) as terminal:
        assert await terminal.work_in(3) == (0, 0)
        terminal.send(roster(2), roster(3), roster(4))
        assert await terminal.work_in(1) == (1, 1)
        terminal.send(roster(4))
        assert await terminal.work_in(1) == (1, 0)


@pytest.mark.parametrize("is_scoreboard", [False, True])
async def test_a_clock_is_drawn_once_a_second_until_it_stops(clock, is_scoreboard):
    async with terminal_of(clock, new_view(), is_scoreboard=is_scoreboard) as terminal:
        terminal.send(my_round(6))
        await terminal.wait()
        for _ in range(2):
            assert await terminal.work_in(0.625) == (0, 0)
            assert await terminal.work_in(0.375) == (1, 1)
        terminal.send({"type": "paused", "round": 1, "seconds_left": 3, "name": "ana"})
        await terminal.wait()
        assert await terminal.work_in(3) == (0, 0)
        terminal.send(my_round(3))
        assert await terminal.work_in(3.25) == (4, 4)
        assert await terminal.work_in(3) == (0, 0)


async def test_the_bell_rings_on_time_behind_the_help(clock):
    async with terminal_of(clock, new_view()) as terminal:
        terminal.send(my_round(12))
        await terminal.wait()
        assert "COMMANDS" in await terminal.type(F1)
        await clock.advance(1.25)
        assert terminal.screen.bell.call_count == 0
        await clock.advance(0.5)
        assert terminal.screen.bell.call_count == 1


async def test_verdicts_cheers_and_notices_show_at_once(clock, table):
    ana, bo = table.start("ana", "bo")
    async with terminal_of(clock, new_view("ana")) as terminal:
        await terminal.hear(ana)
        assert "> friendly" in await terminal.type("friendly")
        await terminal.type(ENTER)
        terminal.send(ana.guess("friendly"))
        assert "8 letters, none longer!" in await terminal.wait(0)
        terminal.send({"type": "error", "code": "no", "message": "not now", "fatal": False})
        assert "Not now" in await terminal.wait(STEP_SECONDS)
        assert "Not now" not in await terminal.type("r")
        bo.asks("chat", text="hello")
        assert "<bo> hello" in await terminal.hear(ana)


async def test_input_that_nothing_handles_still_clears_the_note(clock):
    async with terminal_of(clock, new_view(), note="Mind the step.") as terminal:
        assert "Mind the step." in await terminal.wait()
        assert "Mind the step." not in await terminal.type(MOUSE_MOVE)


@pytest.mark.parametrize("game", ["boggle", "scrabble", "blocks"])
async def test_each_game_keeps_up_with_its_round(clock, table, game):
    await table.open(game=game)
    ana, bo = await table.start_with("ana", "bo", time=60)
    await table.settle()
    async with terminal_of(clock, new_view("ana", game)) as terminal:
        assert "1:00" in await terminal.hear(ana)
        assert "0:59" in await terminal.wait(1)
        assert await terminal.work_in(2) == (2, 2)
        if game == "scrabble":
            ana.asks("resign")
        else:
            ana.does("done")
            bo.does("done")
        await table.settle()
        assert "0:5" not in await terminal.hear(ana)
        if game == "blocks":
            await clock.advance(0.125)  # From now on, each look falls between two steps.
            assert len({await terminal.wait(0.25) for _ in range(12)}) > 4  # The replay runs.
            await terminal.type(RIGHT)
        assert await terminal.work_in(2) == (0, 0)


async def test_changed_rows_add_up_to_a_whole_drawing(clock):
    """This compares the colours too."""

    def cells():
        rows = [terminal.screen.buffer[y] for y in range(SIZE.height)]
        return [[row[x] for x in range(SIZE.width) if row[x].data != " "] for row in rows]

    async with terminal_of(clock, new_view()) as terminal:
        terminal.send(my_round(60.125), roster(30))  # Each look falls between two ticks.
        await terminal.wait()
        for keys in ("fri", "x", "\x7f\x7f", F1, F1, "/he", "\x15", "lend"):
            terminal.send(roster(len(keys) * 7))
            await terminal.type(keys)
        patched = cells()
        app = terminal.application._display.app
        app.renderer.erase(leave_alternate_screen=False)
        app.invalidate()
        await terminal.wait(STEP_SECONDS)
        assert cells() == patched


@pytest.mark.parametrize("start", ["/ ", "/ a"])
async def test_a_long_line_scrolls_to_the_cursor_and_a_click_moves_it(clock, start):
    async with terminal_of(clock, new_view()) as terminal:
        screen = terminal.screen

        async def line_after(keys):
            terminal.keyboard.send_text(keys)
            await clock.advance(0.25)
            return "".join(screen.buffer[screen.cursor.y][x].data for x in range(80)).strip()

        terminal.send(my_round(60))
        await terminal.wait()
        assert await line_after(start + "明" * 50 + "xyz") == "> " + "明" * 36 + "xyz"
        assert screen.cursor.x == 78
        click = f"\x1b[<0;77;{screen.cursor.y + 1}M"
        assert (await line_after(click + "-")).endswith("明x-yz")
        assert (await line_after("\x01")).startswith(f"> {start}明明")
        assert screen.cursor.x == 3


async def test_the_list_of_rooms_is_asked_for_again(clock):
    async with terminal_of(clock, new_view()) as terminal:
        await terminal.type("/rooms" + ENTER)
        terminal.client.send.reset_mock()
        await clock.advance(4.5)
        assert terminal.client.send.call_args_list == [call({"type": "rooms"})] * 2


async def test_the_scoreboard_shows_a_match_and_its_last_round_by_turns(clock, table):
    players = await table.start_with("ana", "bo", rounds=2)
    for action in ("done", "ready", "done"):
        for player in players:
            player.does(action)
        await table.settle()
    view = view_after(*players[0].inbox)
    async with terminal_of(clock, view, is_scoreboard=True) as terminal:
        last_round = await terminal.wait()
        assert await terminal.work_in(10) == (1, 1)
        assert await terminal.wait() != last_round
        assert await terminal.wait(20) == last_round


async def test_a_key_does_not_wait_for_the_other_displays(clock):
    async with AsyncExitStack() as stack:
        terminals = [
            await stack.enter_async_context(terminal_of(clock, new_view())) for _ in range(12)
        ]
        *others, typist = terminals
        for terminal in others:
            terminal.write_count = 0
            terminal.send(my_round(60))
        await asyncio.sleep(0)
        await asyncio.sleep(0)
        typist.keyboard.send_text("a")
        for _ in range(4):
            await asyncio.sleep(0)
        assert "> a" in "".join(typist.screen.display)
        assert 1 <= sum(terminal.write_count for terminal in others) <= 4
        await typist.wait()
        assert all(["YOUR WORDS" in await terminal.wait(0) for terminal in others])
