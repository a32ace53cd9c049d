"""The rows of the Settings and Rooms tabs."""

from functools import partial

from ....protocol.messages import RoomListing, Setting
from ... import phrases
from ...net.client import Client
from ...view import View
from .menu import Field, MenuRow

_JOIN_MODES = ("play", "watch")


class FormTabs:
    """Builds the rows of the tabs that change the room, or go to another."""

    def __init__(self, view: View, client: Client) -> None:
        self._view = view
        self._client = client

    # The Settings tab.

    def setting_rows(self) -> list[MenuRow]:
        if not self._view.details:
            return []
        return [self._setting_row(setting) for setting in self._view.details["settings"]]

    def _setting_row(self, setting: Setting) -> MenuRow:
        label = setting["label"]
        if not self._view.is_host:
            return MenuRow(label, setting["value"], help=setting["help"])

        def send_value(value: str) -> None:
            self._client.send({"type": "configure", "settings": {setting["key"]: value}})

        return MenuRow(
            label,
            setting["value"],
            help=setting["help"],
            choices=[] if setting["choices"] == [setting["value"]] else setting["choices"],
            on_change=send_value,
            on_enter=lambda _: Field(label, send_value),
            enter_label="type a value",
        )

    # The Rooms tab.

    def room_rows(self) -> list[MenuRow]:
        if not self._view.rooms:
            return []  # Until the list has come there is no row, so the choice starts on a room.

        def make_room(name: str) -> None:
            self._client.send({"type": "join", "room": name})

        new_room = MenuRow(
            "Make a room",
            help="You will be its host, and can give it a password.",
            on_enter=lambda _: Field("The room's name", make_room),
            enter_label="name it",
            key="new",
        )
        return [*map(self._room_row, self._view.rooms), new_room]

    def _room_row(self, room: RoomListing) -> MenuRow:
        name = room["name"]
        is_here = name == self._view.room_name

        def go_in(mode: str) -> Field | None:
            join = partial(self._join, name, mode)
            if room["locked"] and not is_here:
                return Field(f"The password of {name}", join)
            join("")
            return None

        return MenuRow(
            f"{name} (here)" if is_here else name,
            _JOIN_MODES[0],
            help=f"{room['game']}: {room['summary']}",
            note=phrases.room_line(room),
            choices=_JOIN_MODES,
            on_enter=go_in,
            enter_label="go in",
        )

    def _join(self, room_name: str, mode: str, password: str) -> None:
        watch = mode == "watch"
        self._client.send({"type": "join", "room": room_name, "password": password, "watch": watch})
