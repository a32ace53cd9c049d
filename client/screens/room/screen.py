"""Tabs for the room: its players and their chat, its settings, other rooms, and the records."""

from collections.abc import Mapping
from enum import StrEnum

from ....protocol.history import SoloKind
from ....protocol.text import clock
from ... import phrases
from ...net.client import Client
from ...state import Phase
from ...view import View
from .. import feed
from ..interface import GameScreens
from ..screen import Screen
from ..text import (
    DOT,
    KeyHint,
    Line,
    Page,
    Size,
    joined,
    key_hints,
    plain,
    spread,
    tab_bar,
    to_height,
)
from . import menu
from .forms import FormTabs
from .home import ROOMY, TINY_WIDTH, draw_home
from .menu import Menu, MenuRow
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
_ROOMS_REFRESH_SECONDS = 2
_MIN_HEIGHT_FOR_FULL_LAYOUT = 12
_MIN_HEIGHT_FOR_MENU_NOTES = 8
_MIN_WIDTH_FOR_NAME = 40


class RoomScreen(Screen):
    def __init__(
        self, view: View, client: Client, screens_by_game: Mapping[str, GameScreens]
    ) -> None:
        super().__init__(view, client)
        self.tab = RoomTab.HOME
        self._screens_by_game = screens_by_game
        self._forms = FormTabs(view, client)
        self._records = RecordTabs(view, client)
        # Every tab is a menu, apart from HOME and STATS.
        self._menus = {
            RoomTab.SETTINGS: Menu(self._forms.setting_rows),
            RoomTab.PLAYERS: Menu(self._forms.player_rows),
            RoomTab.ROOMS: Menu(self._forms.room_rows),
            RoomTab.HISTORY: Menu(self._records.history_rows),
            RoomTab.LEADERS: Menu(self._records.leader_rows),
            RoomTab.DAILY: Menu(self._records.daily_rows),
            RoomTab.SAVES: Menu(self._records.save_rows),
        }
        self._label_typed_for = ""  # The row that was chosen when the typing began.
        self._next_rooms_request_at = 0.0
        self._last_request_type: str | None = None

    @property
    def is_home(self) -> bool:
        return self.tab is RoomTab.HOME

    def go_home(self) -> None:
        self.tab = RoomTab.HOME
        self._last_request_type = None

    def _visible_tabs(self) -> list[RoomTab]:
        tabs = list(RoomTab)
        if not self.view.game.has_solo_rounds:
            tabs.remove(RoomTab.DAILY)
        if not self.view.game.takes_turns:
            tabs.remove(RoomTab.SAVES)
        if self.tab not in tabs:  # The game has changed since this tab was opened.
            tabs.append(self.tab)
        return tabs

    def _chosen_row(self) -> MenuRow | None:
        """Return the chosen row, or None if the open tab is not a menu."""
        if self.tab not in self._menus:
            return None
        return self._menus[self.tab].chosen_row()

    # Input.

    def wanted_keys(self) -> set[str]:
        keys = {"enter", "tab", "s-tab", "c-s", "c-l"}
        if self.tab in self._menus:
            keys.update(menu.KEYS)
        return keys

    def press(self, key: str, typed: str) -> str:
        if key == "c-s":
            self.start_now()
            return typed
        if key == "enter":
            self._on_enter(typed.strip())
        elif key == "c-l":
            if RoomTab.SAVES in self._visible_tabs():
                self.tab = RoomTab.SAVES
        elif key in ("tab", "s-tab"):
            tabs = self._visible_tabs()
            step = 1 if key == "tab" else -1
            self.tab = tabs[(tabs.index(self.tab) + step) % len(tabs)]
        elif self.tab in self._menus:
            self._menus[self.tab].press(key)
        if key not in ("left", "right"):
            self._forms.forget_pending_values()
        return ""

    def takes_text(self) -> bool:
        if self.tab in _REQUEST_TYPES:
            return False
        row = self._chosen_row()
        return row is None or row.on_enter is not None

    def begin_typing(self) -> None:
        """Note which row the text that is about to be typed is meant for."""
        row = self._chosen_row()
        self._label_typed_for = row.label if row else ""

    def _on_enter(self, text: str) -> None:
        row = self._chosen_row()
        if row and text:
            # The text may be a password, so if its row has gone, it is sent nowhere.
            if row.on_enter and row.label == self._label_typed_for:
                row.on_enter(text)
        elif row and row.on_enter:
            if row.enter_label:
                row.on_enter("")
        elif self.tab is RoomTab.STATS:
            self._records.play_solo(SoloKind.PRACTICE)
        elif text:
            self.client.send({"type": "chat", "text": text})
        elif self.view.phase is not Phase.PLAYING:
            self.send_ready()
            self.go_home()

    # Drawing.

    def draw(self, size: Size, typed: str, now: float) -> Page:
        self._request_tab_contents(now)
        is_tall = size.height >= _MIN_HEIGHT_FOR_FULL_LAYOUT

        header = [self._draw_title(size.width, now)]
        if is_tall or not self.is_home:
            tabs = self._visible_tabs()
            header.append(tab_bar(tabs, tabs.index(self.tab), size.width))
        if is_tall:
            header.append([])

        prompt = None
        body_height = size.height - len(header) - 1  # The last line has the key hints.
        if self.takes_text() and (is_tall or typed):
            prompt = plain("> ", "key")
            body_height -= 1

        body = self._draw_body(Size(size.width, body_height), size)
        hints = key_hints(self._key_hints(typed, size.width), size.width)
        return Page(header + to_height(body, body_height), [hints], prompt)

    def _request_tab_contents(self, now: float) -> None:
        """Ask the server for what the open tab shows, unless that has just been done."""
        if self.tab is RoomTab.ROOMS and now >= self._next_rooms_request_at:
            self._next_rooms_request_at = now + _ROOMS_REFRESH_SECONDS
            self.client.send({"type": "rooms"})
        request_type = _REQUEST_TYPES.get(self.tab)
        if request_type and request_type != self._last_request_type:
            self.client.send({"type": request_type})
        self._last_request_type = request_type

    def _draw_title(self, width: int, now: float) -> Line:
        view = self.view
        parts = [plain(view.game.name.upper(), "brand")]
        if room_name := phrases.room_name(view):
            parts.append(plain(room_name))
        if view.can_move and view.round:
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

    def _draw_body(self, space: Size, terminal: Size) -> list[Line]:
        if self.is_home:
            game_screens = self._screens_by_game[self.view.game.name]
            return draw_home(self.view, game_screens, space, terminal)
        if self.tab is RoomTab.STATS:
            return self._records.draw_stats(space)
        return self._draw_menu(self._menus[self.tab], space)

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
        rows = open_menu.draw(Size(space.width, height - 1))  # This leaves a gap above the notes.
        return to_height(rows, height) + notes

    def _key_hints(self, typed: str, width: int) -> list[KeyHint]:
        row = self._chosen_row()
        hints = []
        enter_label = self._enter_label(row, typed)
        if enter_label and width >= TINY_WIDTH:
            hints.append(("Enter", enter_label))
        if self.is_home and self.can_start():
            hints.append(("Ctrl-S", "start now"))
        if row and row.has_choices:
            hints.append(("←→", "change"))
        if row and row.on_remove:
            hints.append(("Ctrl-X", "remove"))
        if self.is_home and width >= ROOMY.width:
            hints.append(("Tab", "settings, rooms, stats"))
        else:
            hints.append(("Tab", "next"))
        if self.view.round or not self.is_home:
            hints.append(("Esc", "back"))
        return [*hints, ("F1", "help"), ("Ctrl-C", "leave")]

    def _enter_label(self, row: MenuRow | None, typed: str) -> str:
        """Return what Enter would do now, or "" if it would do nothing."""
        view = self.view
        if self.tab is RoomTab.STATS:
            return "practise the missed words" if self._records.can_play_solo else ""
        if row and row.on_enter and row.enter_label:
            return row.enter_label
        if typed:
            return "send"
        if row and row.on_enter:
            return ""
        if view.waiting_for_others or view.is_watcher or view.phase is Phase.PLAYING:
            return ""
        return "ready"
