"""The keys and commands, on one screen."""

from ..commands import COMMANDS
from .screen import Screen
from .text import Line, Page, Size, beside, key_hints, plain, to_height

SCREEN_COMMANDS = {name: each for name, each in COMMANDS.items() if not each.line_mode_only}

_KEYS = {
    "IN A ROUND": {
        "Enter": "guess the word",
        "Mouse": "drag over a word",
        "Ctrl-D": "done",
        "Ctrl-R": "turn the board",
        "?": "a hint, if allowed",
    },
    "IN THE RESULTS": {
        "Tab": "the next list",
        "Arrows": "choose a word",
        "a to z": "filter the list",
        "Ctrl-T": "or click: by tile",
    },
    "ANYWHERE": {
        "Esc": "the room, and back",
        "/": "chat or a command",
        "Tab": "completes a command",
        "Ctrl-C": "leave",
    },
}
_KEYS_WIDTH = 29
_USAGE_WIDTH = 23


class HelpScreen(Screen):
    _scrolled = 0

    def wanted_keys(self) -> set[str]:
        return {"up", "down"}

    def press(self, key: str, typed: str) -> str:
        self._scrolled += 1 if key == "down" else -1
        return typed

    def takes_text(self) -> bool:
        return False

    def draw(self, size: Size, typed: str, now: float) -> Page:
        keys: list[Line] = []
        for title, group in _KEYS.items():
            keys += [plain(title, "heading")]
            keys += [[("key", f"{key:7}"), ("", does)] for key, does in group.items()] + [[]]
        commands: list[Line] = []
        for title, for_host in (("COMMANDS", False), ("FOR THE HOST", True)):
            commands += [plain(title, "heading")] + [
                [("key", each.usage.ljust(_USAGE_WIDTH)), ("", each.help)]
                for each in SCREEN_COMMANDS.values()
                if each.for_host == for_host
            ]
        lines = keys + commands
        if size.width >= 76:
            lines = beside((keys, _KEYS_WIDTH), (commands, size.width - _KEYS_WIDTH))
        height = size.height - 1
        self._scrolled = max(0, min(self._scrolled, len(lines) - height))
        hints = [("Esc", "back"), *[("↑↓", "scroll")] * (len(lines) > height)]
        return Page(to_height(lines[self._scrolled :], height), [key_hints(hints, size.width)])
