"""A line that starts with a slash: what it could become, and what it will do."""

from difflib import get_close_matches
from os.path import commonprefix

from .. import commands
from ..commands import Command
from ..errors import UsageError
from ..view import View
from .text import Line, joined, plain


def on_screen(view: View) -> dict[str, Command]:
    every = commands.available(view)
    return {name: command for name, command in every.items() if not command.line_mode_only}


def read(view: View, typed: str) -> tuple[Command, str]:
    """A mistyped command may hold a password or a hidden word, so it is never taken for chat."""
    name, argument = commands.parse(typed)
    if name in (known := on_screen(view)):
        return known[name], argument
    if name in commands.available(view):
        raise UsageError(f"{name} is for line mode; F1 lists the commands.")
    near = get_close_matches(name, known, 1, 0.7)
    advice = f"Did you mean {near[0]}?" if near else "To chat, put a space after the slash."
    raise UsageError(f"There is no command {name}. {advice}")


class Completer:
    """Tab types what the choices share, and after that, each choice in turn."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._cycle: list[str] = []

    def complete(self, typed: str) -> str:
        if typed in self._cycle:
            return self._cycle[(self._cycle.index(typed) + 1) % len(self._cycle)]
        choices = self._choices(typed)
        shared = commonprefix(choices)  # noqa: RUF071 (these are not paths)
        if len(shared) > len(typed) or len(choices) < 2:
            self._cycle = []
            return shared or typed
        self._cycle = choices
        return choices[0]

    def guide(self, typed: str) -> Line:
        choices = self._cycle if typed in self._cycle else self._choices(typed)
        command = on_screen(self._view).get(commands.parse(typed)[0]) if typed != "/" else None
        if command and len(choices) < 2:
            return [("key", command.usage), ("", f"  {command.help}")]
        if not choices:
            return plain("No such command. To chat, put a space after the slash.", "faint")
        words = (plain(each.split()[-1], "chosen" if each == typed else "") for each in choices)
        lead = [("key", "Space"), ("", " chat   ")] if typed == "/" else []
        return lead + plain("Tab ", "key") + joined(words, plain(" "))

    def _choices(self, typed: str) -> list[str]:
        return commands.completions(self._view, typed, on_screen(self._view).values())
