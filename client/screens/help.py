"""The keys and commands, on one screen."""

from ..net.client import Client
from ..view import View
from .command_line import on_screen
from .interface import GameScreens
from .screen import Screen
from .text import Line, Page, Size, beside, key_hints, plain, to_height

_KEYS = {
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
    def __init__(self, view: View, client: Client, kit: GameScreens) -> None:
        super().__init__(view, client)
        self._keys = {**kit.keys, **_KEYS}
        self._scrolled = 0

    def wanted_keys(self) -> set[str]:
        return {"up", "down"}

    def press(self, key: str, typed: str) -> str:
        self._scrolled += 1 if key == "down" else -1
        return typed

    def takes_text(self) -> bool:
        return False

    def draw(self, size: Size, typed: str, now: float) -> Page:
        keys: list[Line] = []
        for title, group in self._keys.items():
            keys += [plain(title, "heading")]
            keys += [[("key", f"{key:7}"), ("", does)] for key, does in group.items()] + [[]]
        commands: list[Line] = []
        for title, for_host in (("COMMANDS", False), ("FOR THE HOST", True)):
            commands += [plain(title, "heading")] + [
                [("key", each.usage.ljust(_USAGE_WIDTH)), ("", each.help)]
                for each in on_screen(self.view).values()
                if each.for_host == for_host
            ]
        lines = keys + commands
        if size.width >= 76:
            lines = beside((keys, _KEYS_WIDTH), (commands, size.width - _KEYS_WIDTH))
        height = size.height - 1
        self._scrolled = max(0, min(self._scrolled, len(lines) - height))
        hints = [("Esc", "back"), *[("↑↓", "scroll")] * (len(lines) > height)]
        return Page(to_height(lines[self._scrolled :], height), [key_hints(hints, size.width)])
