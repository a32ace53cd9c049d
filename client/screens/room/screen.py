"""Tabs for the room: its players and their chat, its settings, other rooms, and the records.

Typed text never works a form. It reaches a row only through a `Field`, which the player opens with
Enter. Any other text is chat or, on a tab where it might be a password, is sent nowhere.
"""

from collections.abc import Mapping
from enum import StrEnum

from ....protocol.framing import Message
from ....protocol.history import SoloKind
from ....protocol.text import clock
from ... import phrases
from ...net.client import Client
from ...state import Phase
from ...view import View
from ..drawing.text import (
    DOT,
    KeyHint,
    Line,
    Page,
    Size,
    clip,
    joined,
    key_hints,
    plain,
    spread,
    tab_bar,
    to_height,
)
from ..interface import GameScreens
from ..panes import feed
from ..screen import Screen
from . import menu
from .forms import FormTabs
from .home import ROOMY, TINY_WIDTH, draw_home
from .menu import Confirmation, Field, Menu, Question
from .players_tab import PlayersTab
from .records import RecordTabs


class RoomTab(StrEnum):
    """The tabs, in the order in which they are shown. Each value is the tab's title."""

    HOME = "Room"
    SETTINGS = "Settings"
    PLAYERS = "Players"
    ROOMS = "Rooms"
    STATS = "Stats"
    HISTORY = "History"
    LEADERS = "Leaders"
    DAILY = "Daily"
    SAVES = "Saves"


# Each of these tabs sends a message of this type when it is opened.
_REQUEST_TYPES = {
    RoomTab.STATS: "stats",
    RoomTab.HISTORY: "stats",
    RoomTab.LEADERS: "leaderboard",
    RoomTab.DAILY: "leaderboard",
    RoomTab.SAVES: "saves",
}
_TABS_BY_LANGUAGE = (RoomTab.STATS, RoomTab.HISTORY, RoomTab.LEADERS, RoomTab.DAILY)
_ROOMS_REFRESH_SECONDS = 2
_MIN_HEIGHT_FOR_FULL_LAYOUT = 12
_MIN_HEIGHT_FOR_MENU_NOTES = 8
_MIN_WIDTH_FOR_NAME = 40


class RoomScreen(Screen):
    allows_slashes = True

    def __init__(
        self, view: View, client: Client, screens_by_game: Mapping[str, GameScreens]
    ) -> None:
        super().__init__(view, client)
        self._tab = RoomTab.HOME
        self._screens_by_game = screens_by_game
        self._forms = FormTabs(view, client)
        self._records = RecordTabs(view, client)
        self._players = PlayersTab(view, client)
        # HOME and STATS have no menu, and PLAYERS has two.
        self._menus = {
            RoomTab.SETTINGS: Menu(self._forms.setting_rows),
            RoomTab.ROOMS: Menu(self._forms.room_rows),
            RoomTab.HISTORY: Menu(self._records.history_rows),
            RoomTab.LEADERS: Menu(self._records.leader_rows),
            RoomTab.DAILY: Menu(self._records.daily_rows),
            RoomTab.SAVES: Menu(self._records.save_rows),
        }
        self._question: Question | None = None
        self._next_rooms_request_at = 0.0
        self._last_requests: list[Message] = []
        self._last_alphabet = view.room_alphabet  # The answers to those requests go by it.

    @property
    def tab(self) -> RoomTab:
        return self._tab

    @tab.setter
    def tab(self, tab: RoomTab) -> None:
        """Open a tab, and drop whatever was half done on the last one."""
        if self._menu:
            self._menu.forget_change()
        self._players.close_actions()
        self._question = None
        self._tab = tab

    @property
    def wants_text(self) -> bool:
        """Return whether the player has come here to type: in the chat, or in an open field."""
        return self.is_home or self.has_open_field

    @property
    def has_open_field(self) -> bool:
        return isinstance(self._question, Field)

    @property
    def _menu(self) -> Menu | None:
        return self._players.menu if self.tab is RoomTab.PLAYERS else self._menus.get(self.tab)

    @property
    def _can_choose_chart(self) -> bool:
        return self.tab is RoomTab.STATS and self._records.has_several_charts

    @property
    def _takes_chat(self) -> bool:
        """Return whether text is chat. It is not on a tab where one might type a password."""
        if self.tab is RoomTab.SETTINGS:
            return not self.view.is_host
        return self.tab is not RoomTab.ROOMS

    @property
    def is_home(self) -> bool:
        return self.tab is RoomTab.HOME

    def go_home(self) -> None:
        self.tab = RoomTab.HOME
        self._last_requests = []

    def _visible_tabs(self) -> list[RoomTab]:
        tabs = list(RoomTab)
        if not self.view.game.has_solo_rounds:
            tabs.remove(RoomTab.DAILY)
        if not self.view.game.takes_turns:
            tabs.remove(RoomTab.SAVES)
        if self.tab not in tabs:  # The game has changed since this tab was opened.
            tabs.append(self.tab)
        return tabs

    # Input.

    def wanted_keys(self) -> set[str]:
        keys = {"enter", "tab", "s-tab", "c-s", "c-l"}
        if self._menu and not self.has_open_field:  # In a field, those keys edit the text.
            keys.update(menu.KEYS)
        if self._can_choose_chart:
            keys.update(("left", "right"))
        return keys

    def press(self, key: str, typed: str) -> str:
        if key == "c-s":
            self.start_now()
            return typed
        question = self._question
        self._question = None
        if key == "enter" and question:
            _answer(question, typed.strip())
        elif key == "enter":
            return self._on_enter(typed)
        elif key == "c-l":
            if RoomTab.SAVES in self._visible_tabs():
                self.tab = RoomTab.SAVES
        elif key in ("tab", "s-tab"):
            tabs = self._visible_tabs()
            step = 1 if key == "tab" else -1
            self.tab = tabs[(tabs.index(self.tab) + step) % len(tabs)]
        elif self._menu:
            self._question = self._menu.press(key)
        elif self._can_choose_chart:
            self._records.step_chart(1 if key == "right" else -1)
            return typed
        return ""

    def intercept_text(self, text: str, typed: str) -> str | None:
        if isinstance(self._question, Confirmation):
            self._question = None
        return None

    def escape(self) -> bool:
        if self._question:
            self._question = None
            return True
        if self._menu and self._menu.forget_change():
            return True
        return self._players.close_actions()

    def _on_enter(self, typed: str) -> str:
        """Handle Enter when no question is open, and return the input line's new text."""
        if typed:
            return self.send_chat(typed) if self._takes_chat else ""
        if self._menu and self._menu.enter_label():
            self._question = self._menu.press("enter")
        elif self.tab is RoomTab.STATS:
            self._records.play_solo(SoloKind.PRACTICE)
        elif self._is_enter_ready():
            self.send_ready()
            self.go_home()
        return ""

    def _is_enter_ready(self) -> bool:
        """Return whether Enter says that the player is ready. On a form it never does."""
        row = self._menu.chosen_row() if self._menu else None
        if row and (row.on_enter or row.on_change):
            return False
        return self.view.phase is not Phase.PLAYING

    # Drawing.

    def draw(self, size: Size, typed: str, now: float) -> Page:
        self._request_tab_contents(now)
        is_tall = size.height >= _MIN_HEIGHT_FOR_FULL_LAYOUT

        header = [self._draw_title(size.width, now)]
        if is_tall or not self.is_home:
            tabs = self._visible_tabs()
            header.append(tab_bar(tabs, tabs.index(self.tab), size.width))
        if is_tall:
            header.append(self._draw_language())

        prompt = None
        body_height = size.height - len(header) - 1  # The last line has the key hints.
        if typed or self._question or (is_tall and self.is_home):
            prompt = self._draw_prompt(size.width)
        if prompt or is_tall:  # The line is kept free, so that the rows do not jump.
            body_height -= 1

        top = header + to_height(self._draw_body(Size(size.width, body_height), size), body_height)
        if is_tall and not prompt:
            top.append([])
        return Page(top, [self._draw_footer(typed, size.width)], prompt)

    def seconds_until_change(self, now: float) -> float | None:
        return self._next_rooms_request_at - now if self.tab is RoomTab.ROOMS else None

    def _draw_prompt(self, width: int) -> Line:
        match self._question:
            case Field(prompt=prompt):
                return clip(plain(prompt, "key"), width // 2) + plain(": ", "key")
            case Confirmation(text=text):
                return clip(plain(f"{text} ", "urgent"), width - 1)
        return plain("Chat: " if self._takes_chat and not self.is_home else "> ", "key")

    def _request_tab_contents(self, now: float) -> None:
        """Ask the server for what the open tab shows, unless that has just been done."""
        if self.tab is RoomTab.ROOMS and now >= self._next_rooms_request_at:
            self._next_rooms_request_at = now + _ROOMS_REFRESH_SECONDS
            self.client.send({"type": "rooms"})
        if self._last_alphabet != self.view.room_alphabet:
            self._last_alphabet = self.view.room_alphabet
            self._last_requests = []
        requests = self._tab_requests()
        for request in requests:
            if request not in self._last_requests:
                self.client.send(request)
        self._last_requests = requests

    def _tab_requests(self) -> list[Message]:
        requests: list[Message] = []
        if self.tab in _REQUEST_TYPES:
            requests.append({"type": _REQUEST_TYPES[self.tab]})
        if self.tab is RoomTab.DAILY and (request := self.view.daily_result_request()):
            requests += [request, {"type": "stats"}]  # The statistics have the clocks' bests.
        return requests

    def _draw_title(self, width: int, now: float) -> Line:
        view = self.view
        parts = [plain(view.game.name.upper(), "brand")]
        if room_name := phrases.room_name(view):
            parts.append(plain(room_name))
        if view.is_paused:
            parts.append(plain("paused", "urgent"))
        elif view.can_move and view.round:
            text = "your round is running"
            seconds_left = view.round.seconds_left(now)
            if seconds_left is not None:
                text += f", {clock(seconds_left)} left"
            parts.append(plain(text, "urgent"))
        elif view.details:
            parts.append(plain(view.details["summary"]))

        title = joined(parts, DOT)
        if width < _MIN_WIDTH_FOR_NAME:
            return title
        return spread(title, plain(view.name, "me"), width)

    def _draw_language(self) -> Line:
        """Say which language the open tab's records are of, unless that is English."""
        alphabet = self.view.room_alphabet
        if alphabet.is_english or self.tab not in _TABS_BY_LANGUAGE:
            return []
        return plain(f"In {alphabet.name}. Each language has its own records.", "faint")

    def _draw_body(self, space: Size, terminal: Size) -> list[Line]:
        if self.is_home:
            game_screens = self._screens_by_game[self.view.game.name]
            return draw_home(self.view, game_screens, space, terminal)
        if self._menu:
            above = self._records.draw_daily_result() if self.tab is RoomTab.DAILY else []
            above = above[: max(0, space.height - 1)]  # The menu keeps at least a line.
            return above + self._draw_menu(self._menu, Size(space.width, space.height - len(above)))
        return self._records.draw_stats(space)

    def _draw_menu(self, open_menu: Menu, space: Size) -> list[Line]:
        """Draw a menu. Below it go the chosen row's help and a line of chat, if they fit."""
        if space.height < _MIN_HEIGHT_FOR_MENU_NOTES:
            return open_menu.draw(space)
        view = self.view
        notes = [plain(open_menu.chosen_row().help, "faint")]
        if self.tab in (RoomTab.SETTINGS, RoomTab.PLAYERS) and not view.is_host:
            notes.append(plain(f"Only the host, {view.host or 'who is away'}, can change these."))
        else:
            notes += to_height(feed.newest_last(view.chat, space.width, 1), 1)
        height = space.height - len(notes)
        return to_height(open_menu.draw(Size(space.width, height)), height) + notes

    def _draw_footer(self, typed: str, width: int) -> Line:
        match self._question:
            case Field():
                return key_hints([("Enter", "send"), ("Esc", "cancel")], width)
            case Confirmation(verb=verb):
                return key_hints([("Enter", verb), ("Esc", "cancel")], width)
        if typed and not self._takes_chat:
            return plain(
                "This goes nowhere. Press Esc, then Enter on a row, or / to chat.", "urgent"
            )
        return key_hints(self._key_hints(typed, width), width)

    def _key_hints(self, typed: str, width: int) -> list[KeyHint]:
        row = self._menu.chosen_row() if self._menu and not typed else None
        hints = []
        enter_label = self._enter_label(typed)
        if enter_label and width >= TINY_WIDTH:
            hints.append(("Enter", enter_label))
        if self.is_home and self.can_start():
            hints.append(("Ctrl-S", "start now"))
        if self.is_home:
            hints += self.back_in_hints()
        if row and row.choices:
            hints.append(("←→", "change"))
        if row and row.on_race:
            hints.append(("Ctrl-R", "race its ghost"))
        if self._can_choose_chart:
            hints.append(("←→", "chart"))
        if row and row.on_remove:
            hints.append(("Ctrl-X", "remove"))
        if self.is_home and width >= ROOMY.width:
            hints.append(("Tab", "settings, rooms, stats"))
        else:
            hints.append(("Tab", "next"))
        if self.view.round or self.view.is_paused or not self.is_home:
            hints.append(("Esc", "back"))
        return [*hints, ("F1", "help"), ("Ctrl-C", "leave")]

    def _enter_label(self, typed: str) -> str:
        """Return what Enter would do now, or "" if it would do nothing."""
        view = self.view
        if typed:
            return "send"
        if self.tab is RoomTab.STATS:
            return "practise the missed words" if self._records.can_play_solo else ""
        if self._menu and self._menu.enter_label():
            return self._menu.enter_label()
        if self._is_enter_ready() and not view.waiting_for_others and not view.is_watcher:
            return "ready"
        return ""


def _answer(question: Question, text: str) -> None:
    if isinstance(question, Confirmation):
        question.on_yes()
    elif text:
        question.on_text(text)
