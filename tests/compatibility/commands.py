"""Scenarios that run the installed commands."""

import json
import re
import shutil
from pathlib import Path

from compatibility.conversations import COMMON_WORDS, IDS_AND_TIMES
from compatibility.players import serving
from compatibility.transcript import Transcript

from support import BOARD1
from support.processes import run

COMMANDS = [
    "boggle",
    "boggle solve",
    "boggle score",
    "boggle generate",
    "boggle route",
    "boggle stats",
    "boggle release",
    "boggle scrabble",
    "boggle scrabble replay",
    "boggle scrabble moves",
    "boggle scrabble match",
    "boggle blocks",
    "boggle blocks solve",
    "boggle blocks check",
    "boggle-server",
    "boggle-client",
]

# Bo's score is wrong on purpose, so that `replay` has a mismatch to report.
GAME_RECORD = """\
#player1 ana Ana
#player2 bo Bo
>ana: DEFINRS 8D FRIEND +28 28
>bo: ADELOST I5 LEN. +99 99
"""


def flags(release):
    seen = Transcript()
    for line in COMMANDS:
        result = run(*line.split(), "--help")
        if "--help-all" in result.stdout:
            result = run(*line.split(), "--help-all")
        assert result.returncode == 0, result.stderr
        seen.add(line, flags_in_help(result.stdout))
    return seen


def flags_in_help(text):
    """For each flag in a help text, tell whether it takes a value, and which ones are listed."""
    found = {}
    # Argparse indents a flag by two spaces, and puts two more before its description.
    for usage in re.findall(r"^  (-\S+(?: \S+)*)", text, re.MULTILINE):
        words = [word.rstrip(",") for word in usage.split()]
        placeholder = words[-1]
        if placeholder.startswith("-"):
            details = {"value": "none"}
        elif placeholder.startswith("["):
            details = {"value": "optional"}
        else:
            details = {"value": "required"}
            if placeholder.islower():
                details["choices"] = re.findall(r"[\w-]+", placeholder)
        for word in words:
            if word.startswith("-"):
                found[word] = details
    return found


def tools(release):
    """The output and exit codes of the commands that do not play a game."""
    seen = Transcript()
    shutil.copy(release / "words.txt", "words.txt")
    Path("game.gcg").write_text(GAME_RECORD)
    Path("tray").write_text("1 3\n0 0 0 0\n")
    Path("full-tray").write_text("1 3\n0 0 0 0\n0 1 0 2\n")
    Path("goal").write_text("0 2 0 2\n")

    def add(line, stdin=""):
        result = run("boggle", *line.split(), stdin=stdin)
        output = json.loads(result.stdout) if "--json" in line else result.stdout
        label = f"{line} < {stdin!r}" if stdin else line
        seen.add(label, {"exit code": result.returncode, "output": output})

    add(f"solve {BOARD1} --json --words words.txt")
    add(f"route {BOARD1} --json --words words.txt")
    add("score --rules wordhunt --words words.txt", stdin=f"{BOARD1}\nFRO/YIE/LDN\n")
    add("generate --seed 7 --count 2 --size 3x5 --words words.txt")
    add("solve no-such-board.txt")
    add("scrabble replay game.gcg --json")
    add("scrabble moves game.gcg --turn 1 --top 3 --json --words words.txt")
    add("scrabble match greedy greedy --games 2 --seed 1 --json --words words.txt")
    add("blocks solve tray goal --shortest steps")
    add("blocks solve full-tray goal")
    add("blocks check tray goal", stdin="0 0 0 2\n")
    add("blocks check full-tray goal", stdin="0 0 0 1\n")
    return seen


def json_mode(release):
    """The JSON that the commands print while they play."""
    seen = Transcript(IDS_AND_TIMES | COMMON_WORDS | {"id"})
    usual = ["--name", "ana", "--json"]
    [code, *_] = json.loads((release / "round-codes.json").read_text())
    arguments = ["--code", code, "--words", release / "words.txt", *usual]
    seen.add("boggle", play("boggle", *arguments, stdin="friend zebra\n"))
    messages = play("boggle", "blocks", "--puzzle", "easy-1", *usual, stdin="I up\nundo\n")
    seen.add("boggle blocks", messages[:-1])
    seen.add("boggle blocks results", messages[-1], varying=["shortest"])
    with serving(release) as server:
        messages = play("boggle-client", server.process.address, *usual, stdin="trend to\n")
        seen.add("boggle-client", messages)
    return seen


def play(*arguments, stdin):
    """Return the messages about the round, in order. The others come at no fixed moment."""
    result = run(*arguments, stdin=stdin)
    assert result.returncode == 0, result.stderr
    messages = [json.loads(line) for line in result.stdout.splitlines()]
    return [each for each in messages if each["type"] in ("welcome", "round", "verdict", "results")]


def make_saved_game(release):
    """Two people at one terminal take two turns, and undo the second."""
    arguments = ["scrabble", "--players", "ana,bo", "--layout", "corner-star", "--json"]
    arguments += ["--words", release / "words.txt"]
    # The racks are random, so a first run only saves the deal and shows Ana's tiles.
    messages = play("boggle", *arguments, stdin="/savefile deal.json\n")
    letters = messages[1]["rack"].replace("?", "")
    moves = f"8H {letters[:2]}\npass\nundo\n/savefile game.json\n"
    arguments = ["scrabble", "--open", "deal.json", "--name", "ana", "--json"]
    play("boggle", *arguments, "--words", release / "words.txt", stdin=moves)
    shutil.copy("game.json", release / "saved-game.json")


def saved_game(release):
    """The file opens, and the game can be finished. A file that is written now has its keys."""
    seen = Transcript(IDS_AND_TIMES | {"id"})
    arguments = ["--open", release / "saved-game.json", "--words", release / "words.txt"]
    arguments += ["--name", "ana", "--json"]
    moves = "/savefile again.json\nredo\n/done\n"
    seen.add("messages", play("boggle", "scrabble", *arguments, stdin=moves))
    written = json.loads(Path("again.json").read_text())
    seen.add("file", written, varying=["sha256"])
    seen.add("round in the file", written["round"], varying=["at", "loaded"])
    return seen
