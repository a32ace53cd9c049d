"""Tests the whole application's keys, with a pipe in place of a terminal."""

import asyncio
from unittest.mock import Mock

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.key_binding.defaults import load_key_bindings
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import DummyOutput

from netboggle.client.screen_catalogue import SCREENS_BY_GAME
from netboggle.client.screens.app import FullScreen

from support import PATIENCE
from support.terminal import CTRL_C, ENTER, RIGHT
from support.views import new_view, view_of

LEFT = "\x1b[D"
HOME = "\x1b[H"
DELETE = "\x1b[3~"
BACKSPACE = "\x7f"


async def press(keys, view=None, messages=()):
    """Give the application messages and then keys. Return its client, and its count of bells."""
    unread = list(messages)

    async def receive():
        if unread:
            return unread.pop(0)
        keyboard.send_text(keys + CTRL_C)
        return await asyncio.Future()

    client = Mock(welcome={}, receive=receive)
    output = DummyOutput()
    output.bell = Mock()
    with create_pipe_input() as keyboard, create_app_session(keyboard, output):
        screen = FullScreen(client, view or new_view(), SCREENS_BY_GAME)
        await asyncio.wait_for(screen.run(ready=False), PATIENCE)
    return client, output.bell.call_count


def chat_of(client):
    sent = [call.args[0] for call in client.send.call_args_list]
    return [message["text"] for message in sent if message["type"] == "chat"]


async def test_no_key_rings_the_bell_or_swallows_the_next():
    sequences = {key: sequence for sequence, key in ANSI_SEQUENCES.items()}
    del sequences[Keys.ControlC], sequences[Keys.BracketedPaste]
    presses = list(sequences.values())
    for binding in load_key_bindings().bindings:
        *prefix, _ = binding.keys
        if prefix and all(key in sequences for key in prefix):
            presses.append("".join(sequences[key] for key in prefix))
    presses = list(dict.fromkeys(presses))
    # If a key swallowed the slash after it, the line would be no command.
    client, bell_count = await press("".join(f"{key}/say {key!r}{ENTER}" for key in presses))
    assert (chat_of(client), bell_count) == ([repr(key) for key in presses], 0)


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        (f"{BACKSPACE}{DELETE}\x17ab{BACKSPACE}c", "ac"),
        (f"ac{LEFT}b{HOME}{DELETE}{RIGHT}{RIGHT}d", "bcd"),
        ("one two \x17three", "one three"),
        (f"one two{LEFT}\x0b", "one tw"),
        ("a\x1dbc\x11d\x00e", "abcde"),
        (f"a\x1b[1;2D{BACKSPACE}bc\x1b[1;2Dd", "bcd"),
        (f"a👍🏽{BACKSPACE}🇯🇵{LEFT}b{DELETE}❤\ufe0f", "ab❤\ufe0f"),
        ("小\u3000明", "小\u3000明"),
    ],
)
async def test_editing(keys, said):
    client, bell_count = await press(keys + "\n")
    assert (chat_of(client), bell_count) == ([said], 0)


@pytest.mark.parametrize("player", [0, 1])
@pytest.mark.parametrize("typed", ["8H", "8H" + ENTER, "8H CAT" + ENTER])
async def test_what_is_left_of_a_move_does_not_swallow_a_command(deal, player, typed):
    players = await deal(ana="CATEEEE", bo="CATSOII")
    dealt = players[player].last("round")
    view = new_view(game="scrabble")
    client, _ = await press(f"{typed}/say hi{ENTER}", view, [dealt])
    assert chat_of(client) == ["hi"]


async def test_an_unreadable_move_leaves_the_line_empty(deal):
    ana, _ = await deal(ana="CATEEEE", bo="")
    view = view_of(ana)
    screen = SCREENS_BY_GAME["scrabble"].play(view, Mock(), view.round)
    assert screen.press("enter", "8H") == ""
    assert not view.round.feedback["valid"]


async def test_chat_in_the_room_may_hold_a_slash():
    client, _ = await press("and/or" + ENTER)
    assert chat_of(client) == ["and/or"]
