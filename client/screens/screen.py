"""The base class of every screen."""

from abc import ABC, abstractmethod
from enum import Enum, auto

from ..interface import expand_room_command
from ..net.client import Client
from ..view import View
from .drawing.text import KeyHint, Page, Size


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
    allows_slashes = False  # Whether a slash inside the line is text, as it is in chat.
    keeps_history = False  # Whether the Up key brings back the lines that were entered.

    def __init__(self, view: View, client: Client) -> None:
        self.view = view
        self.client = client

    @abstractmethod
    def draw(self, size: Size, typed: str, now: float) -> Page:
        """Return a page of exactly this height."""

    def seconds_until_change(self, now: float) -> float | None:
        """Return how soon `draw` must be called again if nothing happens, or None for never.

        It is asked after each `draw`. The application itself follows the round's clock.
        """
        return None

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

    def convert_keys(self, text: str) -> str:
        """Return what the text before the cursor becomes, once a key has been added to it."""
        return text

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

    def back_in_hints(self) -> list[KeyHint]:
        """Return the hint for the key that takes back "done", if that key works just now."""
        return [("Ctrl-Z", "go back in")] if self.view.can_go_back_in else []

    def send_chat(self, typed: str) -> str:
        """Say what was typed, and return the input line's new text.

        "help", "quit" or "exit" alone is a command, except in a round, where it may be a guess.
        """
        command = expand_room_command(typed)
        if command != typed and not self.view.can_move:
            return f"{command}\n"
        if typed.strip():
            self.client.send({"type": "chat", "text": typed.strip()})
        return ""

    def can_start(self) -> bool:
        """Return whether the player may start the round without waiting for the others."""
        view = self.view
        if view.round_is_running:
            return False
        if view.needs_host:
            return view.is_host
        not_ready = view.others_with_status("waiting")
        if not not_ready and view.players_needed <= 1:
            return False  # There is nobody to wait for.
        is_waiting_for_host = view.waiting_for_others and view.host in not_ready
        return view.is_host or is_waiting_for_host

    def start_now(self) -> None:
        if self.can_start():
            self.client.send({"type": "start"})
            self.view.waiting_for_others = not self.view.is_watcher
        elif self.view.is_host and not self.view.round_is_running:
            self.send_ready()  # The host is the only one who is not ready.
