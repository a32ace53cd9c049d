"""The rows of the Settings, Players and Rooms tabs."""

from functools import partial

from ....protocol.messages import Player, RoomListing, Setting
from ... import phrases
from ...net.client import Client
from ...view import View
from .menu import Row

_WAYS_IN = ("play", "watch")


class Forms:
    def __init__(self, view: View, client: Client) -> None:
        self._view, self._client = view, client
        self._bot_level = ""
        self._way_in = _WAYS_IN[0]
        # What was last chosen with the arrows, so that they work faster than the server answers.
        self._stepped: dict[str, str] = {}

    def forget_steps(self) -> None:
        self._stepped.clear()

    def settings(self) -> list[Row]:
        return list(
            map(self._setting, self._view.details["settings"] if self._view.details else ())
        )

    def players(self) -> list[Row]:
        view = self._view
        rows = [*map(self._player, view.players), *map(self._watcher, view.watchers)]
        if view.is_host and view.details and (levels := view.details["bot_levels"]):
            level = self._bot_level if self._bot_level in levels else levels[(len(levels) - 1) // 2]
            add_bot = Row(
                "Add a bot",
                level,
                "The levels run from the weakest to the strongest.",
                choices=levels,
                choose=partial(setattr, self, "_bot_level"),
                enter=lambda _: self._client.send({"type": "add_bot", "level": level}),
                enter_does="add",
            )
            rows.insert(0, add_bot)
        return rows

    def rooms(self) -> list[Row]:
        make = Row(
            "Make a room",
            help="Type its name. You will be its host, and can give it a password.",
            enter=lambda name: self._client.send({"type": "join", "room": name}),
        )
        # Until the list has come there is no row, so that the choice starts on a room.
        return [*map(self._room, self._view.rooms), make] if self._view.rooms else []

    def _setting(self, setting: Setting) -> Row:
        key = setting["key"]
        if not self._view.is_host:
            return Row(setting["label"], setting["value"], setting["help"])

        def enter(value: str) -> None:
            self._client.send({"type": "configure", "settings": {key: value}})

        def choose(value: str) -> None:
            self._stepped[key] = value
            enter(value)

        value = self._stepped.get(key, setting["value"])
        choices = [] if setting["choices"] == [value] else setting["choices"]
        return Row(setting["label"], value, setting["help"], "", choices, choose, enter)

    def _player(self, player: Player) -> Row:
        view, name = self._view, player["name"]
        handicap = player.get("handicap", "none")
        notes = [note for note in phrases.player_notes(player, view) if note != handicap]
        note = ", ".join([*notes, player["status"], f"{player['total']:,} in total"])
        if not (view.is_host and view.details):
            return Row(name, note=note + f", handicap {handicap}" * (handicap != "none"))
        remove = None if name == view.name else partial(self._remove, name)
        if not view.details["handicaps"]:
            return Row(name, note=note, remove=remove)

        def set_to(value: str) -> None:
            self._client.send({"type": "handicap", "player": name, "handicap": value})

        def choose(value: str) -> None:
            self._stepped[f"/{name}"] = value = value.removeprefix("handicap ").strip()
            set_to(value)

        return Row(
            name,
            f"handicap {self._stepped.get(f'/{name}', handicap):4}",
            "5+ counts only words of five letters or more. x2 doubles the score.",
            note,
            [f"handicap {choice:4}" for choice in view.details["handicaps"]],
            choose,
            set_to,
            remove=remove,
        )

    def _watcher(self, name: str) -> Row:
        return Row(
            name,
            note="watching",
            remove=partial(self._remove, name) if self._view.is_host else None,
        )

    def _remove(self, name: str) -> None:
        self._client.send({"type": "remove", "player": name})

    def _room(self, room: RoomListing) -> Row:
        here = room["name"] == self._view.room

        def enter(password: str) -> None:
            where = {"room": room["name"], "password": password}
            self._client.send({"type": "join", **where, "watch": self._way_in == "watch"})

        return Row(
            room["name"] + " (here)" * here,
            self._way_in,
            "Type its password, then press Enter."
            if room["locked"] and not here
            else f"{room['game']}: {room['summary']}",
            phrases.room_line(room),
            _WAYS_IN,
            partial(setattr, self, "_way_in"),
            enter,
            enter_does=self._way_in,
        )
