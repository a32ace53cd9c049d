"""The daily board's lines to paste outlast the run in which it was played."""

import json

from support.processes import run
from support.terminal import CTRL_C, CTRL_D, ENTER


def test_the_lines_to_paste_are_those_of_the_counted_try_in_any_later_run(terminal):
    assert "Finish today's board first" in run("boggle", stdin="/brag\n/quit\n").stdout
    messages = map(json.loads, run("boggle", "--daily", "--guest", "--json").stdout.splitlines())
    [words] = [message["words"] for message in messages if message["type"] == "results"]
    word = min(words, key=len)
    run("boggle", "--daily", stdin=f"{word}\n")
    expected = ("Boggle daily 20", "1 word, 1-day streak", "letters # 1")

    said = run("boggle", stdin="/brag\n/quit\n").stdout
    assert all(part in said for part in expected)

    for flags, keys, shown in (
        ([], "/brag" + ENTER, expected),
        (["--daily"], CTRL_D, ["You found"]),
    ):
        screen = terminal("boggle", *flags)
        screen.wait_for("YOUR WORDS")
        screen.type(keys)
        screen.wait_for(*shown)
        screen.type(CTRL_C)
        to_paste = screen.wait_for_exit()[1].partition("To paste to friends:")[2]
        assert all(part in to_paste for part in expected)
