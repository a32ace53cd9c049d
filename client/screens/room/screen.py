"""Tabs for the room: its players and their chat, its settings, other rooms, and the records."""

from collections.abc import Mapping

from ....protocol.messages import Player
from ....protocol.text import clock, listing
from ... import phrases
from ...net.client import Client
from ...view import Phase, View
from .. import news
from ..interface import GameScreens
from ..players import name_cell, player_rows
from ..screen import Screen
from ..text import (
    DOT,
    Line,
    Page,
    Size,
    beside,
    fit,
    joined,
    key_hints,
    plain,
    spread,
    tab_bar,
    to_height,
)
from . import menu
from .forms import Forms
from .menu import Menu
from .records import Records

_NAME_WIDTH = 28
_PLAYERS_WIDTH = 38
_ROOMY = Size(72, 20)
_ROOMS_REFRESH_SECONDS = 2
_HOME, _STATS = "Room", "Stats"
_TABS = (_HOME, "Settings", "Players", "Rooms", _STATS, "History", "Leaders")
# What a tab asks the server for when it is opened.
_REQUESTS = {
    **dict.fromkeys((_STATS, "History"), "stats"),
    **dict.fromkeys(("Leaders", "Daily"), "leaderboard"),
    "Saves": "saves",
}


class RoomScreen(Screen):
    def __init__(self, view: View, client: Client, kits: Mapping[str, GameScreens]) -> None:
        super().__init__(view, client)
        self._kits = kits
        self.forms = forms = Forms(view, client)
        self._records = records = Records(view, client)
        self._menus = {
            "Settings": Menu(forms.settings),
            "Players": Menu(forms.players),
            "Rooms": Menu(forms.rooms),
            "History": Menu(records.history),
            "Leaders": Menu(records.leaders),
            "Daily": Menu(records.daily),
            "Saves": Menu(records.saves),
        }
        self.tab = _HOME
        self._typing_for = ""
        self._rooms_due = 0.0
        self._asked_for: str | None = None

    @property
    def is_home(self) -> bool:
        return self.tab == _HOME

    @property
    def _tabs(self) -> list[str]:
        game = self.view.game
        own = ["Daily"] * game.has_solo_rounds + ["Saves"] * game.takes_turns
        return list(dict.fromkeys([*_TABS, *own, self.tab]))  # The game may have just changed.

    def go_home(self) -> None:
        self.tab, self._asked_for = _HOME, None

    def wanted_keys(self) -> set[str]:
        return {
            "enter",
            "tab",
            "s-tab",
            "c-s",
            "c-l",
            *(menu.KEYS if self.tab in self._menus else ()),
        }

    def press(self, key: str, typed: str) -> str:
        current = self._menus.get(self.tab)
        if key == "enter":
            self._enter(current, typed.strip())
        elif key == "c-s":
            self.start_now()
            return typed
        elif key == "c-l":
            self.tab = "Saves" if "Saves" in self._tabs else self.tab
        elif key in ("tab", "s-tab"):
            index = self._tabs.index(self.tab) + (1 if key == "tab" else -1)
            self.tab = self._tabs[index % len(self._tabs)]
        elif current:
            current.press(key)
        if key not in ("left", "right"):
            self.forms.forget_steps()
        return ""

    def takes_text(self) -> bool:
        current = self._menus.get(self.tab)
        return self.tab not in _REQUESTS and (current is None or current.row.enter is not None)

    def begin_typing(self) -> None:
        current = self._menus.get(self.tab)
        self._typing_for = current.row.label if current else ""

    def _enter(self, current: Menu | None, text: str) -> None:
        row = current and current.row
        if row and text:
            # It may be a password, so if its row has gone, it goes nowhere.
            if row.enter and row.label == self._typing_for:
                row.enter(text)
        elif row and row.enter:
            if row.enter_does:
                row.enter("")
        elif self.tab == _STATS:
            self._records.practise()
        elif text:
            self.client.send({"type": "chat", "text": text})
        elif self.view.phase is not Phase.PLAYING:
            self.get_ready()
            self.go_home()

    def draw(self, size: Size, typed: str, now: float) -> Page:
        if self.tab == "Rooms" and now >= self._rooms_due:
            self._rooms_due = now + _ROOMS_REFRESH_SECONDS
            self.client.send({"type": "rooms"})
        if (request := _REQUESTS.get(self.tab)) and request != self._asked_for:
            self.client.send({"type": request})
        self._asked_for = request
        roomy = size.height >= 12
        head = [self._title(size.width, now)]
        if roomy or self.tab != _HOME:
            head += [tab_bar(self._tabs, self._tabs.index(self.tab), size.width), *[[]] * roomy]
        prompt = plain("> ", "key") if self.takes_text() and (roomy or typed) else None
        room = Size(size.width, size.height - len(head) - bool(prompt) - 1)
        current = self._menus.get(self.tab)
        if current:
            body = self._draw_menu(current, room)
        else:
            body = self._draw_home(room, size) if self.is_home else self._records.stats_page(room)
        return Page(
            head + to_height(body, room.height), [self._hints(current, typed, size)], prompt
        )

    def _title(self, width: int, now: float) -> Line:
        view = self.view
        parts = [plain(phrases.room_name(view))] * bool(phrases.room_name(view))
        if view.can_move and view.round:
            left = view.round.seconds_left(now)
            when = "" if left is None else f", {clock(left)} left"
            parts.append(plain(f"your round is running{when}", "urgent"))
        elif view.details:
            parts.append(plain(view.details["summary"]))
        title = joined([plain(view.game.name.upper(), "brand"), *parts], DOT)
        return spread(title, plain(view.name, "me"), width) if width >= 40 else title

    def _draw_menu(self, current: Menu, room: Size) -> list[Line]:
        if room.height < 8:
            return current.draw(room)
        view = self.view
        notes = [plain(current.row.help, "faint")]
        if self.tab in ("Settings", "Players") and not view.is_host:
            notes.append(plain(f"Only the host, {view.host or 'who is away'}, can change these."))
        else:
            notes += news.newest_last(view.chat, room.width, 1) or [[]]
        rows = current.draw(Size(room.width, room.height - len(notes) - 1))
        return [*to_height(rows, room.height - len(notes)), *notes]

    def _draw_home(self, room: Size, size: Size) -> list[Line]:
        view, head = self.view, [self._call(size.width)]
        is_new_to_it = not view.round or view.round.game != view.game.name
        if size.width >= _ROOMY.width and size.height >= _ROOMY.height and is_new_to_it:
            logo = self._kits[view.game.name].logo(room.width)
            head = [*logo, *map(plain, view.game.how_to_play), [], *head]
        if room.height - len(head) >= 5:
            head.append([])
        height = room.height - len(head)
        if size.width < _ROOMY.width:
            chat = news.newest_last(view.chat, room.width, height // 2)
            return (
                head
                + to_height(self._players(room.width, height - len(chat)), height - len(chat))
                + chat
            )
        width = room.width - _PLAYERS_WIDTH - 1
        players = [plain("  PLAYERS", "heading"), *self._players(_PLAYERS_WIDTH, height - 1)]
        chat = news.newest_last(view.chat, width, height - 1) or [plain("Type to chat.", "faint")]
        return head + beside(
            (players, _PLAYERS_WIDTH + 1), ([plain("CHAT", "heading"), *chat], width)
        )

    def _call(self, width: int) -> Line:
        view = self.view
        if view.waiting_for_others or view.watching:
            return plain(phrases.holdup(view), "good")
        if view.phase is Phase.PLAYING:
            return key_hints([("Esc", "back to the round")], width)
        if width < 32:
            return key_hints([("Enter", "when ready")], width)
        when = "to join the round in play" if view.round_is_running else "when you are ready"
        return [("heading", "Press "), ("key", "Enter"), ("heading", f" {when}.")]

    def _players(self, width: int, height: int) -> list[Line]:
        view, name_width = self.view, min(_NAME_WIDTH, width - 8)
        marks = {"ready": (" ✓ ready", "good"), "offline": ("   away", "faint")}

        def draw(player: Player) -> Line:
            notes = ", ".join(phrases.player_notes(player, view))
            name = name_cell(player["name"], view.name, name_width, notes and f"({notes})")
            return fit(name, name_width) + plain(*marks.get(player["status"], ("", "")))

        watchers = [plain(f"  {listing(view.watchers)} watching", "faint")]
        foot = watchers if view.watchers and height > 2 else []
        return player_rows(view.players, view, height - len(foot), draw) + foot

    def _hints(self, current: Menu | None, typed: str, size: Size) -> Line:
        view, row = self.view, current and current.row
        can_ready = not (view.waiting_for_others or view.watching or view.phase is Phase.PLAYING)
        if row and row.enter:
            enter = row.enter_does or ("send" if typed else "")
        elif self.tab == _STATS:
            enter = "practise the missed words" * self._records.may_play_alone
        else:
            enter = "send" if typed else "ready" if can_ready else ""
        hints = [
            ("Enter", enter if size.width >= 32 else ""),
            ("Ctrl-S", self.is_home and self.can_start() and "start now"),
            ("←→", row and row.choose and row.choices and "change"),
            ("Ctrl-X", row and row.remove and "remove"),
            (
                "Tab",
                "settings, rooms, stats" if self.is_home and size.width >= _ROOMY.width else "next",
            ),
            ("Esc", (view.round or not self.is_home) and "back"),
            ("F1", "help"),
            ("Ctrl-C", "leave"),
        ]
        return key_hints(
            [(key, does) for key, does in hints if does and isinstance(does, str)], size.width
        )
