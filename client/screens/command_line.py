"""Reads and completes an input line that starts with a slash."""

from difflib import get_close_matches
from os.path import commonprefix

from .. import commands
from ..commands import Command
from ..errors import UsageError
from ..shared_commands import available_commands, why_unavailable
from ..view import View
from .drawing.text import Line, joined, plain


def screen_commands(view: View) -> dict[str, Command]:
    """Return the commands that work on the screens, by name."""
    available = available_commands(view)
    return {name: command for name, command in available.items() if not command.line_mode_only}


def read_command(view: View, typed: str) -> tuple[Command, str]:
    """Return the command and its argument. Raise UsageError if there is no such command.

    A mistyped command may hold a password or a hidden word, so it is never taken for chat.
    """
    name, argument = commands.parse(typed)
    known = screen_commands(view)
    if name in known:
        return known[name], argument
    if name in available_commands(view):
        raise UsageError(f"{name} is for line mode; F1 lists the commands.")
    if reason := why_unavailable(view, name):
        raise UsageError(reason)
    similar = get_close_matches(name, known, n=1, cutoff=0.7)
    advice = f"Did you mean {similar[0]}?" if similar else "To chat, put a space after the slash."
    raise UsageError(f"There is no command {name}. {advice}")


class CommandCompleter:
    """Handles Tab, which first types what the choices share, and then each choice in turn."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._cycle: list[str] = []  # The choices that Tab is stepping through.

    def complete(self, typed: str) -> str:
        """Return the input line's text after a Tab."""
        if typed in self._cycle:
            next_index = (self._cycle.index(typed) + 1) % len(self._cycle)
            return self._cycle[next_index]
        choices = self._choices(typed)
        shared = commonprefix(choices)  # noqa: RUF071 (these are not paths)
        if len(shared) > len(typed) or len(choices) < 2:
            self._cycle = []
            return shared or typed
        self._cycle = choices
        return choices[0]

    def draw_guide(self, typed: str) -> Line:
        """Draw the usage of the command that is being typed, or the choices that Tab offers."""
        choices = self._cycle if typed in self._cycle else self._choices(typed)
        name, _ = commands.parse(typed)
        command = screen_commands(self._view).get(name)
        if command and typed != "/" and len(choices) < 2:
            return [("key", command.usage), ("", f"  {command.help}")]
        if not choices:
            reason = why_unavailable(self._view, name)
            advice = "No such command. To chat, put a space after the slash."
            return plain(reason or advice, "faint")

        words = [
            plain(choice.split()[-1], "chosen" if choice == typed else "") for choice in choices
        ]
        guide = plain("Tab ", "key") + joined(words, plain(" "))
        if typed == "/":
            return [("key", "Space"), ("", " chat   "), *guide]
        return guide

    def _choices(self, typed: str) -> list[str]:
        return commands.completions(self._view, typed, screen_commands(self._view).values())
