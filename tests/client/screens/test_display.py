import asyncio

import pytest
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.output import DummyOutput

from netboggle.client.screens.display import Display, Frame
from netboggle.client.screens.drawing.text import Page

from support import PATIENCE


@pytest.mark.parametrize("faulty", ["message", "drawing"])
async def test_a_fault_ends_the_display_instead_of_freezing_it(faulty):
    inbox = asyncio.Queue()
    inbox.put_nowait({"type": "round"})
    received = []

    def on_message(message):
        received.append(message)
        if faulty == "message":
            raise KeyError(faulty)

    def draw(size, now):
        if received:
            raise KeyError("drawing")
        return Frame(Page([], []), None)

    with create_pipe_input() as keyboard:
        display = Display(draw, KeyBindings(), Buffer(), keyboard=keyboard, terminal=DummyOutput())
        async with asyncio.timeout(PATIENCE):
            with pytest.raises(KeyError, match=faulty):
                await display.run(inbox.get, on_message, pytest.fail)
