"""What the application asks of each screen."""

from abc import ABC, abstractmethod
from enum import Enum, auto

from ..net.client import Client
from ..view import View
from .text import Page, Size


class Mouse(Enum):
    PRESS = auto()
    DRAG = auto()
    RELEASE = auto()


class Screen(ABC):
    """Lines that start with a slash are the application's, and never reach a screen."""

    uses_mouse = False
    keeps_history = False  # Of the lines typed, for the Up key.

    def __init__(self, view: View, client: Client) -> None:
        self.view = view
        self.client = client

    @abstractmethod
    def draw(self, size: Size, typed: str, now: float) -> Page: ...

    @abstractmethod
    def wanted_keys(self) -> set[str]:
        """The keys that the screen wants just now, as prompt_toolkit names them."""

    @abstractmethod
    def press(self, key: str, typed: str) -> str:
        """Act on one of `wanted_keys()`, and return what the line being typed is to hold.

        A command that ends in a line break is obeyed at once.
        """

    def takes_text(self) -> bool:
        return True

    def intercept(self, text: str, typed: str) -> str | None:
        """What the line is to hold, if `text` is not simply to be typed into it."""
        return None

    def is_whole(self, pasted: str) -> bool:
        """Whether it can be entered without waiting for Enter."""
        return False

    def escape(self) -> bool:
        """Whether there was anything to back out of."""
        return False

    def point(self, action: Mouse, x: int, y: int, typed: str) -> str:
        """Act on the mouse, and return what the line being typed is to hold."""
        return typed

    def get_ready(self) -> None:
        if not self.view.watching:
            self.client.ready()
            self.view.waiting_for_others = True

    def finish(self) -> None:
        self.client.done()
        self.view.waiting_for_others = True

    def can_start(self) -> bool:
        view = self.view
        others = view.others("waiting") or view.players_needed > 1
        kept_by_host = view.waiting_for_others and view.host in view.others("waiting")
        return (view.is_host or kept_by_host) and not view.round_is_running and bool(others)

    def start_now(self) -> None:
        if self.can_start():
            self.client.send({"type": "start"})
            self.view.waiting_for_others = True
