"""What a slash command is, and how a typed one is parsed and completed.

To add a command, add a `Command` to a table: `shared_commands.py` if every game has it, or the
`commands.py` in a game's folder. Line mode, the screens, the help and Tab all read those tables.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ..protocol.framing import Message
from ..protocol.history import SoloKind
from ..protocol.messages import Id
from ..protocol.text import printable
from .errors import UsageError
from .state import ClientState

# This is far less than a frame can hold, yet enough for the largest board.
_MAX_ARGUMENT_LENGTH = 15_000


@dataclass(frozen=True)
class Command:
    """A slash command. There are three kinds:

    - One with a `request` sends a message to the server. If the message depends on what the client
      knows, the command has a `stateful_request` instead.
    - One with an `answer` runs in the client, and returns lines to show.
    - One with neither is built into each interface: see `LineMode._run_built_in` and
      `FullScreen._run_built_in`.

    These functions are given the text after the name, and may raise UsageError.
    """

    usage: str  # The name, and then the arguments. Optional ones are in square brackets.
    help: str
    request: Callable[[str], Message] | None = None
    stateful_request: Callable[[ClientState, str], Message] | None = None
    answer: Callable[[ClientState, str], Iterable[str]] | None = None
    # What line mode asks the server before `answer`. On the screens, the command's tab does that.
    fetch: Callable[[ClientState], Message | None] | None = None
    suggest: Callable[[ClientState], Iterable[str]] | None = None  # The arguments that Tab offers.
    screen_key: str = ""  # A key that the screens press, in place of showing the answer.
    is_move: bool = False  # The request gets a verdict.
    feature: str = ""  # What the server must name in `welcome.features`.
    for_host: bool = False
    line_mode_only: bool = False
    needs_round: bool = True  # A script waits for a round before it runs the command.
    works_in_pause: bool = False  # If a round is paused, a script need not wait for it to go on.

    @property
    def name(self) -> str:
        return self.usage.split()[0]

    @property
    def takes_argument(self) -> bool:
        return " " in self.usage

    @property
    def needs_argument(self) -> bool:
        return re.match(r"\S+ [A-Z]", self.usage) is not None

    def make_request(self, state: ClientState, argument: str) -> Message | None:
        """Return the message to send, if any. Raise UsageError for a missing or bad argument."""
        if self.needs_argument and not argument:
            raise UsageError(f"Type: {self.usage}")
        if self.stateful_request:
            return self.stateful_request(state, argument)
        return self.request(argument) if self.request else None


# A game in which each player finishes separately lists this among its commands.
DONE = Command("/done", "finish this round", screen_key="c-d")


def move_command(usage: str, help_text: str, move: Message) -> Command:
    """Return a command that always sends the same move."""
    return Command(usage, help_text, request=lambda _: move, is_move=True)


def solo_request(kind: SoloKind, opponent: Id | None = None) -> Message:
    """Return the request for a solo round. A ghost's `opponent` is a name or a round's number."""
    return {"type": "solo", "kind": kind, "of": opponent}


def parse(line: str) -> tuple[str, str]:
    """Return the command's name and its argument. A slash and a space begin a line of chat."""
    words = printable(line.replace("\t", " ")).split()
    name, _, argument = " ".join(words).partition(" ")
    if name == "/":
        name = "/say"
    return name.lower(), argument[:_MAX_ARGUMENT_LENGTH]


def split_quoted(argument: str) -> tuple[str, str]:
    """Return the first word, or the words in the quotes at the start, and the rest as typed."""
    quoted = re.fullmatch(r"""(["'])(?P<first>.*?)\1(?: (?P<rest>.*))?""", argument)
    if quoted:
        return quoted["first"], quoted["rest"] or ""
    first, _, rest = argument.partition(" ")
    return first, rest


def completions(state: ClientState, typed: str, commands: Iterable[Command]) -> list[str]:
    """Return the lines that `typed` could become, as far as the end of the word being typed."""
    lines = []
    for command in commands:
        if command.for_host and not state.is_host:
            continue
        if " " not in typed:
            lines.append(f"{command.name} " if command.takes_argument else command.name)
        elif command.suggest and typed.lower().startswith(f"{command.name} "):
            lines += [f"{command.name} {argument}" for argument in command.suggest(state)]
    matches = [line for line in lines if line.lower().startswith(typed.lower())]
    shortened = [_cut_after_word(line, len(typed)) for line in matches]
    return list(dict.fromkeys(shortened))


def _cut_after_word(line: str, position: int) -> str:
    """Return `line` up to and including the first space at or after `position`."""
    space = line.find(" ", position)
    return line if space == -1 else line[: space + 1]
