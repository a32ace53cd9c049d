"""The screen that lists the keys and the commands."""

from ..net.client import Client
from ..view import View
from .command_line import screen_commands
from .drawing.text import Line, Page, Size, beside, flowed, key_hints, plain, to_height
from .interface import GameScreens
from .screen import Screen

_SHARED_KEY_HELP = {
    "Esc": "the room, and back",
    "/": "chat or a command",
    "Tab": "completes a command",
    "Ctrl-C": "leave",
}
_SCROLL_STEPS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}
_KEYS_WIDTH = 29
_USAGE_WIDTH = 23
_MIN_WIDTH_FOR_TWO_COLUMNS = 76


class HelpScreen(Screen):
    def __init__(self, view: View, client: Client, game_screens: GameScreens) -> None:
        super().__init__(view, client)
        shared_keys = dict(_SHARED_KEY_HELP)
        commands = screen_commands(view)
        if "/pause" in commands:
            shared_keys["Ctrl-P"] = "host: pause, go on"
        if "/back" in commands:
            shared_keys["Ctrl-Z"] = "take back Ctrl-D"
        self._key_help = {**game_screens.key_help, "ANYWHERE": shared_keys}
        self._first_line = 0

    def wanted_keys(self) -> set[str]:
        return set(_SCROLL_STEPS)

    def press(self, key: str, typed: str) -> str:
        self._first_line += _SCROLL_STEPS[key]
        return typed

    def takes_text(self) -> bool:
        return False

    def draw(self, size: Size, typed: str, now: float) -> Page:
        keys = self._draw_keys()
        commands = [
            plain("COMMANDS", "heading"),
            *self._draw_commands(for_host=False),
            plain("FOR THE HOST", "heading"),
            *self._draw_commands(for_host=True),
        ]
        if size.width >= _MIN_WIDTH_FOR_TWO_COLUMNS:
            lines = beside((keys, _KEYS_WIDTH), (commands, size.width - _KEYS_WIDTH))
        else:
            lines = keys + commands
        lines = self._draw_letter_keys(size.width) + lines

        height = size.height - 1
        self._first_line = max(0, min(self._first_line, len(lines) - height))
        hints = [("Esc", "back")]
        if len(lines) > height:
            has_more = self._first_line < len(lines) - height
            hints.append(("↑↓", "scroll; the host's commands are last" if has_more else "scroll"))
        return Page(to_height(lines[self._first_line :], height), [key_hints(hints, size.width)])

    def _draw_letter_keys(self, width: int) -> list[Line]:
        legend = self.view.letter_keys.legend()
        if not legend:
            return []
        heading = plain("IF YOUR KEYBOARD LACKS A LETTER, CLICK ITS TILE OR TYPE", "heading")
        pairs = [[("", f"{letter}="), ("key", f"{key:3}")] for letter, key in legend]
        return [heading, *flowed(pairs, width), []]

    def _draw_keys(self) -> list[Line]:
        lines = []
        for heading, actions in self._key_help.items():
            lines.append(plain(heading, "heading"))
            lines += [[("key", f"{key:7}"), ("", action)] for key, action in actions.items()]
            lines.append([])
        return lines

    def _draw_commands(self, *, for_host: bool) -> list[Line]:
        return [
            [("key", command.usage.ljust(_USAGE_WIDTH)), ("", command.help)]
            for command in screen_commands(self.view).values()
            if command.for_host == for_host
        ]
