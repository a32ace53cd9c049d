"""Defines the flags that say who is playing, and how."""

import argparse
import getpass

from ...protocol.history import CLOCKS, SoloKind
from ...protocol.messages import Solo
from ...protocol.text import printable

_MAX_SENT_NAME = 100


def add_player_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", type=clip_name, help="your name (default: your login name)")
    parser.add_argument("--guest", action="store_true", help="use no key, and keep no record")
    parser.add_argument(
        "--no-bell", dest="bell", action="store_false", help="no ten-second warning"
    )
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--plain", action="store_true", help="line mode, for screen readers")
    mode.add_argument("--json", action="store_true", help="line mode, a JSON line for each message")
    parser.set_defaults(solo=None)


def add_solo_flags(parser: argparse.ArgumentParser) -> None:
    solo = parser.add_mutually_exclusive_group()
    for kind, help_text in (
        (SoloKind.DAILY, "play today's board"),
        (SoloKind.PRACTICE, "play a board of the words that you keep missing"),
    ):
        solo.add_argument(
            f"--{kind}", dest="solo", action="store_const", const=Solo(kind=kind), help=help_text
        )
    solo.add_argument(
        "--ghost",
        dest="solo",
        nargs="?",
        type=lambda text: Solo(kind=SoloKind.GHOST, of=printable(clip_name(text))),
        const=Solo(kind=SoloKind.GHOST),
        metavar="NAME|ROUND",
        help="race the replay of a past round (default: your latest)",
    )
    solo.add_argument(
        "--clock",
        action=_ChooseClock,
        dest="solo",
        type=str.lower,
        choices=[kind.value for kind in CLOCKS],
        help="play until time runs out, which words add to; until three wrong guesses; "
        "or for 30 guesses",
    )


class _ChooseClock(argparse.Action):
    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: object,
        option_string: str | None = None,
    ) -> None:
        namespace.solo = Solo(kind=str(values))


def clip_name(text: str) -> str:
    """Return the name, cut short enough to fit in a `hello` message."""
    return text[:_MAX_SENT_NAME]


def login_name() -> str:
    try:
        return getpass.getuser()
    except (ImportError, KeyError, OSError):  # Which one depends on the system and on Python.
        return "player"
