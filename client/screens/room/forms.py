"""The rows of the Settings, Players and Rooms tabs."""

from functools import partial

from ....protocol.messages import Player, RoomListing, Setting
from ... import phrases
from ...net.client import Client
from ...view import View
from .menu import MenuRow

_JOIN_MODES = ("play", "watch")


class FormTabs:
    """Builds the rows of the tabs that change something, and keeps what was chosen in them."""

    def __init__(self, view: View, client: Client) -> None:
        self._view = view
        self._client = client
        self._bot_level = ""
        self._join_mode = "play"
        # The values last chosen with the arrows, so that they work faster than the server answers.
        self._pending_settings: dict[str, str] = {}
        self._pending_handicaps: dict[str, str] = {}

    def forget_pending_values(self) -> None:
        self._pending_settings.clear()
        self._pending_handicaps.clear()

    # The Settings tab.

    def setting_rows(self) -> list[MenuRow]:
        if not self._view.details:
            return []
        return [self._setting_row(setting) for setting in self._view.details["settings"]]

    def _setting_row(self, setting: Setting) -> MenuRow:
        if not self._view.is_host:
            return MenuRow(setting["label"], setting["value"], help=setting["help"])
        key = setting["key"]

        def send_value(value: str) -> None:
            self._client.send({"type": "configure", "settings": {key: value}})

        def choose_value(value: str) -> None:
            self._pending_settings[key] = value
            send_value(value)

        value = self._pending_settings.get(key, setting["value"])
        return MenuRow(
            setting["label"],
            value,
            help=setting["help"],
            choices=[] if setting["choices"] == [value] else setting["choices"],
            on_choose=choose_value,
            on_enter=send_value,
        )

    # The Players tab.

    def player_rows(self) -> list[MenuRow]:
        view = self._view
        rows = []
        if view.is_host and view.details and view.details["bot_levels"]:
            rows.append(self._add_bot_row(view.details["bot_levels"]))
        rows += [self._player_row(player) for player in view.players]
        rows += [self._watcher_row(name) for name in view.watchers]
        return rows

    def _add_bot_row(self, levels: list[str]) -> MenuRow:
        def choose_level(level: str) -> None:
            self._bot_level = level

        middle_level = levels[(len(levels) - 1) // 2]
        level = self._bot_level if self._bot_level in levels else middle_level
        return MenuRow(
            "Add a bot",
            level,
            help="The levels run from the weakest to the strongest.",
            choices=levels,
            on_choose=choose_level,
            on_enter=lambda _: self._client.send({"type": "add_bot", "level": level}),
            enter_label="add",
        )

    def _player_row(self, player: Player) -> MenuRow:
        view = self._view
        name = player["name"]
        handicap = player.get("handicap", "none")
        notes = [note for note in phrases.player_notes(player, view) if note != handicap]
        note = ", ".join([*notes, player["status"], f"{player['total']:,} in total"])

        if not view.is_host or not view.details:
            if handicap != "none":
                note += f", handicap {handicap}"
            return MenuRow(name, note=note)

        on_remove = None if name == view.name else partial(self._remove, name)
        if not view.details["handicaps"]:
            return MenuRow(name, note=note, on_remove=on_remove)
        return MenuRow(
            name,
            _handicap_label(self._pending_handicaps.get(name, handicap)),
            help="5+ counts only words of five letters or more. x2 doubles the score.",
            note=note,
            choices=[_handicap_label(choice) for choice in view.details["handicaps"]],
            on_choose=partial(self._choose_handicap, name),
            on_enter=partial(self._send_handicap, name),
            on_remove=on_remove,
        )

    def _watcher_row(self, name: str) -> MenuRow:
        on_remove = partial(self._remove, name) if self._view.is_host else None
        return MenuRow(name, note="watching", on_remove=on_remove)

    def _choose_handicap(self, name: str, label: str) -> None:
        handicap = label.removeprefix("handicap ").strip()
        self._pending_handicaps[name] = handicap
        self._send_handicap(name, handicap)

    def _send_handicap(self, name: str, handicap: str) -> None:
        self._client.send({"type": "handicap", "player": name, "handicap": handicap})

    def _remove(self, name: str) -> None:
        self._client.send({"type": "remove", "player": name})

    # The Rooms tab.

    def room_rows(self) -> list[MenuRow]:
        if not self._view.rooms:
            return []  # Until the list has come there is no row, so the choice starts on a room.
        make_room = MenuRow(
            "Make a room",
            help="Type its name. You will be its host, and can give it a password.",
            on_enter=lambda name: self._client.send({"type": "join", "room": name}),
        )
        return [*map(self._room_row, self._view.rooms), make_room]

    def _room_row(self, room: RoomListing) -> MenuRow:
        name = room["name"]
        is_here = name == self._view.room_name
        if room["locked"] and not is_here:
            help_text = "Type its password, then press Enter."
        else:
            help_text = f"{room['game']}: {room['summary']}"
        return MenuRow(
            f"{name} (here)" if is_here else name,
            self._join_mode,
            help=help_text,
            note=phrases.room_line(room),
            choices=_JOIN_MODES,
            on_choose=self._choose_join_mode,
            on_enter=partial(self._join, name),
            enter_label=self._join_mode,
        )

    def _choose_join_mode(self, mode: str) -> None:
        self._join_mode = mode

    def _join(self, room_name: str, password: str) -> None:
        watch = self._join_mode == "watch"
        self._client.send({"type": "join", "room": room_name, "password": password, "watch": watch})


def _handicap_label(handicap: str) -> str:
    return f"handicap {handicap:4}"
