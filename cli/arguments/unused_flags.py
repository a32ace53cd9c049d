"""Finds the flags that a round of one's own, such as the daily board, makes no use of."""

from ...protocol.history import CLOCKS, SoloKind
from ...protocol.text import listing

_NEVER_USED = ("--bots", "--rounds", "--hide", "--lesson")
_GIVEN_BOARD = ("-b", "--board", "--code")
_RULES = ("--rules", "--size", "--shortest", "--time")
_ROLLING = (
    "--difficulty",
    "--wildcards",
    "--min-words",
    "--max-words",
    "--long-word",
    "--use-every-tile",
)


def unused_flags_note(kind: str, arguments: list[str]) -> str:
    """Return a line that names the flags in `arguments` which the round ignores, or ""."""
    unused = {*_NEVER_USED, "--no-hints" if kind == SoloKind.PRACTICE else "--hints"}
    if kind in CLOCKS:
        unused.add("--time")
    else:
        unused.update(_GIVEN_BOARD, _ROLLING)
    if kind in (SoloKind.DAILY, SoloKind.GHOST):
        unused.update(_RULES)

    named = [flag for flag in dict.fromkeys(map(_flag_in, arguments)) if flag in unused]
    if not named:
        return ""
    chosen = f"--clock {kind}" if kind in CLOCKS else f"--{kind}"
    return f"The round of {chosen} ignores {listing(named, len(named))}."


def _flag_in(argument: str) -> str:
    """Return an argument without the value that may be joined to it, as in --time=60 or -bFILE."""
    return argument.partition("=")[0] if argument.startswith("--") else argument[:2]
