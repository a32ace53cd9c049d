"""The base class of every screen."""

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
    """Draws a page, and handles the keys and the mouse.

    The application owns the input line. A method that handles input is given the line's text as
    `typed`, and returns its new text. To run a command, the method returns the command followed by
    a line break, such as "/undo\\n". A line that starts with a slash never reaches a screen.
    """

    uses_mouse = False
    keeps_history = False  # Whether the Up key brings back the lines that were entered.

    def __init__(self, view: View, client: Client) -> None:
        self.view = view
        self.client = client

    @abstractmethod
    def draw(self, size: Size, typed: str, now: float) -> Page:
        """Return a page of exactly this height."""

    @abstractmethod
    def wanted_keys(self) -> set[str]:
        """Return the keys that the screen handles just now, as prompt_toolkit names them."""

    @abstractmethod
    def press(self, key: str, typed: str) -> str:
        """Handle one of `wanted_keys()`, and return the input line's new text."""

    def point(self, action: Mouse, x: int, y: int, typed: str) -> str:
        """Handle the mouse, and return the input line's new text."""
        return typed

    def intercept_text(self, text: str, typed: str) -> str | None:
        """Return the input line's new text, or None to let `text` be typed as usual."""
        return None

    def takes_text(self) -> bool:
        """Return whether characters can be typed into the input line just now."""
        return True

    def submits_paste(self, pasted: str) -> bool:
        """Return whether pasted text is entered at once, without waiting for Enter."""
        return False

    def escape(self) -> bool:
        """Handle Esc, and return whether there was anything to close or cancel."""
        return False

    def send_ready(self) -> None:
        if not self.view.is_watcher:
            self.client.ready()
            self.view.waiting_for_others = True

    def send_done(self) -> None:
        self.client.done()
        self.view.waiting_for_others = True

    def can_start(self) -> bool:
        """Return whether the player may start the round without waiting for the others."""
        view = self.view
        if view.round_is_running:
            return False
        not_ready = view.others_with_status("waiting")
        if not not_ready and view.players_needed <= 1:
            return False  # There is nobody to wait for.
        is_waiting_for_host = view.waiting_for_others and view.host in not_ready
        return view.is_host or is_waiting_for_host

    def start_now(self) -> None:
        if self.can_start():
            self.client.send({"type": "start"})
            self.view.waiting_for_others = True
