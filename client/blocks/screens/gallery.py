"""The screen that shows each shipped puzzle with the player's best, for the host to choose one."""

from ....protocol.blocks.messages import GAME, ShippedPuzzle
from ...net.client import Client
from ...screens.drawing.text import (
    Line,
    Page,
    Size,
    beside,
    key_hints,
    plain,
    title_line,
    to_height,
    wrapped,
)
from ...screens.panes import chooser
from ...screens.screen import Mouse, Screen
from ...view import View
from .. import wording
from ..commands import LIST_REQUEST
from ..files import choose_request
from ..view import read_puzzle
from .tray import draw_thumbnail

_CARD = Size(11, 10)  # It holds a name, Klotski's tray in a frame, the fewest moves and the best.
_MIN_HEIGHT_FOR_NOTES = _CARD.height + 4
_NOTES_HEIGHT = 2
_FRESH_PUZZLE = "For a fresh one, type /puzzle easy."
_OWN_PUZZLE = "For one of your own, /puzzle FILE."


class GalleryScreen(Screen):
    uses_mouse = True

    def __init__(self, view: View, client: Client) -> None:
        super().__init__(view, client)
        self._index = 0
        self._is_asking = False  # Whether to give up the race that is running.
        self._chosen_name = ""
        # These follow the latest `draw`.
        self._columns = 1
        self._page_size = 1
        view.puzzles = None  # The bests may have changed since it was last fetched.
        client.send(LIST_REQUEST)

    @property
    def _listings(self) -> list[ShippedPuzzle]:
        return self.view.puzzles or []

    @property
    def _starts_at_once(self) -> bool:
        """Return whether a choice begins its race. With others there, it is for the next one."""
        return self.view.is_host and not self.view.has_company

    # Keys and the mouse.

    def wanted_keys(self) -> set[str]:
        return {*chooser.KEYS, "enter"} if self._listings else set()

    def takes_text(self) -> bool:
        return False

    def press(self, key: str, typed: str) -> str:
        if key == "enter":
            self._choose()
            return typed
        count = len(self._listings)
        steps = {
            "left": -1,
            "right": 1,
            "up": -self._columns,
            "down": self._columns,
            "pageup": -self._page_size,
            "pagedown": self._page_size,
            "home": -count,
            "end": count,
        }
        self._go_to(max(0, min(count - 1, self._index + steps[key])))
        return typed

    def point(self, action: Mouse, x: int, y: int, typed: str) -> str:
        row, column = (y - 1) // _CARD.height, x // _CARD.width
        on_page = row * self._columns + column
        index = self._first_shown() + on_page
        is_on_page = 0 <= column < self._columns and 0 <= on_page < self._page_size
        if action is Mouse.PRESS and is_on_page and index < len(self._listings):
            self._go_to(index)
        return typed

    def _go_to(self, index: int) -> None:
        self._index = index
        self._is_asking = False
        self._chosen_name = ""

    def _choose(self) -> None:
        view = self.view
        if not view.is_host:
            return
        # Even a race with no moves yet is recorded as unsolved.
        gives_up = self._starts_at_once and view.can_move
        if gives_up and not self._is_asking:
            self._is_asking = True
            return
        self._is_asking = False
        name = self._listings[self._index]["name"]
        if gives_up:
            self.send_done()
        self.client.send(choose_request(view, name))
        self._chosen_name = name
        if self._starts_at_once:
            self.send_ready()

    # Drawing.

    def draw(self, size: Size, typed: str, now: float) -> Page:
        footer = [self._draw_key_hints(size.width)]
        if size.height >= _MIN_HEIGHT_FOR_NOTES or self._is_asking:
            footer = to_height(self._draw_notes(size.width), _NOTES_HEIGHT) + footer
        height = size.height - 1 - len(footer)
        self._columns = max(1, size.width // _CARD.width)
        self._page_size = self._columns * max(1, height // _CARD.height)

        count = len(self._listings)
        first = self._first_shown()
        shown = range(first, min(count, first + self._page_size))
        body: list[Line] = []
        for start in range(0, len(shown), self._columns):
            row = shown[start : start + self._columns]
            body += beside(*((self._draw_card(index), _CARD.width) for index in row))

        parts = [plain("puzzles")]
        if len(shown) < count:
            parts.append(plain(f"{self._index + 1} of {count}"))
        title = title_line(GAME, parts, plain(self.view.name, "me"), size.width)
        return Page([title, *to_height(body, height)], footer)

    def _first_shown(self) -> int:
        return self._index - self._index % self._page_size

    def _draw_card(self, index: int) -> list[Line]:
        listing = self._listings[index]
        is_chosen = index == self._index
        name = listing["name"]
        best = listing["best"]
        lines = [
            plain(f">{name}", "chosen") if is_chosen else plain(f" {name}", "heading"),
            *draw_thumbnail(read_puzzle(listing), is_chosen=is_chosen),
            plain(f" {listing['shortest']} moves", "faint"),
            plain(f" best {best['score']}", "good") if best else plain(" unsolved", "faint"),
        ]
        return to_height(lines, _CARD.height)

    def _draw_notes(self, width: int) -> list[Line]:
        view = self.view
        if not self._listings:
            return []
        listing = self._listings[self._index]
        if self._is_asking:
            question = f"Give up this race, and play {listing['name']}? It will count as unsolved."
            return wrapped(question, width, "urgent")
        about = plain(wording.listing_line(listing))
        if not view.is_host:
            return [about, plain(f"The host, {view.host or 'who is away'}, chooses.", "faint")]
        if self._chosen_name:
            return [about, plain(f"The next race is on {self._chosen_name}.", "good")]
        others = f"{_FRESH_PUZZLE} {_OWN_PUZZLE}" if view.files else _FRESH_PUZZLE
        return [about, plain(others, "faint")]

    def _draw_key_hints(self, width: int) -> Line:
        if self._is_asking:
            return key_hints([("Enter", "give up"), ("Esc", "back")], width)
        hints = [("Arrows", "look"), ("Esc", "back"), ("F1", "help"), ("Ctrl-C", "leave")]
        if self.view.is_host:
            hints.insert(0, ("Enter", "play it" if self._starts_at_once else "race it next"))
        return key_hints(hints, width)
