"""Works out what was meant by a flag or a subcommand that a command does not have."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from importlib import import_module
from itertools import pairwise

from ...protocol.history import CLOCKS

# The module in `cli` that holds each program's `build_parser`.
_PROGRAMS = {"boggle": "boggle", "boggle-server": "server", "boggle-client": "client"}
_ADVICE = {
    ("boggle-client", "--host"): "give the server as HOST:PORT",
    ("boggle-client", "--port"): "give the server as HOST:PORT",
    ("boggle-client", "--language"): "a room's host chooses it, with /set language CODE",
}
# A word processor turns two hyphens into a dash.
_DASHES = "-\N{EN DASH}\N{EM DASH}"
_FLAG = re.compile(rf"[{_DASHES}]+[A-Za-z][\w-]*")
# Two swapped letters in a word of four score 0.75.
_LEAST_SIMILARITY = 0.7
_MAX_SUGGESTIONS = 3
_MAX_SHOWN = 40


def explain_unknown_flag(
    command: str, flags: Collection[str], flags_with_values: Collection[str], arguments: list[str]
) -> str | None:
    """Return a message about the first flag in `arguments` that `command` lacks, if any."""
    for previous, argument in pairwise(["", *arguments]):
        if argument == "--":
            break
        if previous in flags_with_values and not argument.startswith("--"):
            continue
        typed = argument.partition("=")[0]
        if typed in flags or not _FLAG.fullmatch(typed):
            continue
        # -dsimple is -d with its value, but -daily is --daily with a hyphen missing.
        if typed[:2] in flags_with_values and f"-{typed}" not in flags:
            continue
        return _explain(command, flags, typed[:_MAX_SHOWN])
    return None


def suggest_command(
    command: str, flags: Collection[str], subcommands: Collection[str], word: str
) -> str:
    """Return "; did you mean ...?" for a word that `command` has no use for, or else ""."""
    word = word[:_MAX_SHOWN].lower()
    if f"--{word}" in flags:
        return _did_you_mean([f"--{word}"])
    if word in CLOCKS and "--clock" in flags:
        return _did_you_mean([f"--clock {word}"])
    if command == "boggle" and f"boggle-{word}" in _PROGRAMS:
        return _did_you_mean([f"boggle-{word}"])
    return _did_you_mean(_similar(word, subcommands))


def _explain(command: str, flags: Collection[str], typed: str) -> str:
    name = typed.lstrip(_DASHES).lower()
    flag = f"--{name}" if len(name) > 1 else f"-{name}"
    unknown = f"{typed} is not a flag"
    if flag in flags:
        return unknown + _did_you_mean([flag])
    if "--clock" in flags and (clocks := get_close_matches(name, CLOCKS, 1, _LEAST_SIMILARITY)):
        return unknown + _did_you_mean([f"--clock {clocks[0]}"])
    if (command, flag) in _ADVICE:
        return f"{unknown}; {_ADVICE[command, flag]}"
    long_names = [each.removeprefix("--") for each in flags if each.startswith("--")]
    similar = [f"--{each}" for each in _similar(name, long_names)]
    # `boggle --host` is meant for the server, however like --ghost it is. A subcommand is not
    # mistaken for a program, so `boggle stats --rounds` is a slip for --round.
    if command in _PROGRAMS or not similar:
        owners = _programs_with(flag)
        if owners:
            return f"{flag} is a flag of {' and '.join(owners)}, not of {command}"
    return unknown + _did_you_mean(similar)


def _programs_with(flag: str) -> list[str]:
    """Return the programs that have `flag`. Their own parsers are asked, so no list goes stale."""
    return [
        program
        for program, module in _PROGRAMS.items()
        if flag in import_module(f"..{module}", __package__).build_parser().flags()
    ]


def _similar(word: str, names: Collection[str]) -> list[str]:
    """Return the shortest few of the names that begin with `word`, or else the one most like it."""
    completions = sorted((name for name in names if word and name.startswith(word)), key=len)
    return completions[:_MAX_SUGGESTIONS] or get_close_matches(word, names, 1, _LEAST_SIMILARITY)


def _did_you_mean(names: list[str]) -> str:
    return f"; did you mean {' or '.join(names)}?" if names else ""
