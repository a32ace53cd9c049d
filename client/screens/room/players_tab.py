"""The Players tab: everyone in the room and, for the host, a page of actions for each of them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ....protocol.framing import Message
from ....protocol.messages import Player
from ....protocol.text import counted, name_key
from ... import phrases
from ...net.client import Client
from ...view import View
from .menu import Confirmation, Field, Menu, MenuRow, Question

_HANDICAP_HELP = "5+ counts only words of five letters or more. x2 doubles the score."


class PlayersTab:
    def __init__(self, view: View, client: Client) -> None:
        self._view = view
        self._client = client
        self._list = Menu(self._list_rows)
        self._opened: tuple[str, Menu] | None = None  # A name, and the menu of its actions.

    @property
    def menu(self) -> Menu:
        """Return the menu that is showing. A person's actions close when the person goes."""
        if self._opened:
            name, actions = self._opened
            if self._view.is_host and (self._player(name) or name in self._view.watchers):
                return actions
            self._opened = None
        return self._list

    def close_actions(self) -> bool:
        """Go back to the list, and return whether a person's actions were showing."""
        was_open = self.menu is not self._list
        self._opened = None
        return was_open

    def _player(self, name: str) -> Player | None:
        return next((player for player in self._view.players if player["name"] == name), None)

    def _is_muted(self, name: str) -> bool:
        player = self._player(name)
        return player.get("muted", False) if player else name in self._view.muted_watchers

    @property
    def _handicaps(self) -> list[str]:
        return self._view.details["handicaps"] if self._view.details else []

    # The list.

    def _list_rows(self) -> list[MenuRow]:
        view = self._view
        rows = []
        if view.is_host and view.details and view.details["bot_levels"]:
            rows.append(self._add_bot_row(view.details["bot_levels"]))
        # In a class, a pupil is found by name. Bots come last.
        people = [player for player in view.players if "bot" not in player]
        people.sort(key=lambda player: name_key(player["name"]))
        players = people + [player for player in view.players if "bot" in player]
        for team, members in phrases.by_team(players, view.teams):
            if team:
                note = f"{counted(len(members), 'player')}, {team['total']:,} in total"
                rows.append(MenuRow(phrases.team_name(team["team"]), note=note, is_heading=True))
            rows += [self._player_row(player) for player in members]
        if view.unlisted_count:
            rows.append(MenuRow(f"and {view.unlisted_count:,} more", is_heading=True))
        if view.watchers:
            rows.append(MenuRow("Watching", is_heading=True))
            rows += [self._watcher_row(name) for name in view.watchers]
        if view.banned and view.is_host:
            rows.append(MenuRow("Banned", is_heading=True))
            rows += [self._banned_row(name) for name in view.banned]
        return rows

    def _add_bot_row(self, levels: list[str]) -> MenuRow:
        return MenuRow(
            "Add a bot",
            levels[(len(levels) - 1) // 2],
            help="The levels run from the weakest to the strongest.",
            choices=levels,
            on_enter=lambda level: self._client.send({"type": "add_bot", "level": level}),
            enter_label="add",
        )

    def _player_row(self, player: Player) -> MenuRow:
        """Return a player's row. For the host, the arrows set the team or else the handicap."""
        view = self._view
        name = player["name"]
        notes = phrases.player_notes(player, view)
        row = MenuRow(name)
        if view.is_host and "team" in player:
            row = replace(self._team_row(player), label=name)
        elif view.is_host and self._handicaps:
            row = replace(self._handicap_row(player), label=name, help="")
            notes = [note for note in notes if note != player.get("handicap")]
        note = ", ".join([*notes, player["status"], f"{player['total']:,} in total"])
        return self._person_row(replace(row, note=note))

    def _watcher_row(self, name: str) -> MenuRow:
        return self._person_row(MenuRow(name, note="muted" if self._is_muted(name) else ""))

    def _person_row(self, row: MenuRow) -> MenuRow:
        """Return the row of a player or a watcher, with the host's keys added."""
        name = row.label
        if not self._view.is_host:
            return replace(row, key="person")

        def open_actions(_value: str) -> None:
            self._opened = name, Menu(partial(self._action_rows, name))

        return replace(
            row,
            key="person",
            help="Enter shows all that you can do, such as rename, mute or ban.",
            on_enter=open_actions,
            enter_label="actions",
            on_remove=None if name == self._view.name else partial(self._ask_to_remove, name),
        )

    def _banned_row(self, name: str) -> MenuRow:
        return MenuRow(
            name,
            on_enter=lambda _: self._client.send({"type": "unban", "player": name}),
            enter_label="lift the ban",
            key="banned",
        )

    def _team_row(self, player: Player) -> MenuRow:
        numbers = {phrases.team_name(team["team"]): team["team"] for team in self._view.teams}

        def set_team(label: str) -> None:
            self._client.send({"type": "team", "player": player["name"], "team": numbers[label]})

        value = phrases.team_name(player["team"])
        return MenuRow("Team", value, choices=list(numbers), on_change=set_team)

    def _handicap_row(self, player: Player) -> MenuRow:
        def set_handicap(text: str) -> None:
            handicap = text.removeprefix("handicap ").strip()
            self._client.send({"type": "handicap", "player": player["name"], "handicap": handicap})

        return MenuRow(
            "Handicap",
            _handicap_label(player.get("handicap", "none")),
            help=_HANDICAP_HELP,
            choices=[_handicap_label(choice) for choice in self._handicaps],
            on_change=set_handicap,
            on_enter=lambda _: Field(f"{player['name']}'s handicap", set_handicap),
            enter_label="type a value",
        )

    # One person's actions.

    def _action_rows(self, name: str) -> list[MenuRow]:
        view = self._view
        player = self._player(name)
        notes = phrases.player_notes(player, view) if player else ["watching"]
        if name in view.muted_watchers:
            notes.append("muted")
        rows = [MenuRow(name, note=", ".join(notes), is_heading=True)]
        if player and "team" in player:
            rows.append(self._team_row(player))
        if player and self._handicaps:
            rows.append(self._handicap_row(player))

        is_other = name != view.name
        can_moderate = "moderation" in view.features and not (player and "bot" in player)
        if can_moderate:
            rows.append(self._rename_row(name))
        if can_moderate and is_other:
            rows.append(self._mute_row(name))
        if can_moderate and is_other and player:
            hand_over = Confirmation(
                f"Make {name} the host? Only they can then give the role back.",
                "hand over",
                partial(self._send_and_close, {"type": "host", "player": name}),
            )
            rows.append(_action("Make the host", "You stay in the room.", lambda: hand_over))
        if is_other:
            help_text = "They leave the room, but may come back."
            rows.append(_action("Remove", help_text, partial(self._ask_to_remove, name)))
        if can_moderate and is_other:
            help_text = "To keep out a guest too, close the room to newcomers, in Settings."
            rows.append(_action("Ban", help_text, partial(self._ask_to_ban, name)))
        return rows

    def _rename_row(self, name: str) -> MenuRow:
        def rename(new_name: str) -> None:
            self._send_and_close({"type": "rename", "player": name, "name": new_name})

        field = Field(f"{name}'s new name", rename)
        return _action("Rename", "The new name is for this room only.", lambda: field)

    def _mute_row(self, name: str) -> MenuRow:
        is_muted = self._is_muted(name)
        send = partial(
            self._send_and_close, {"type": "mute", "player": name, "muted": not is_muted}
        )
        if is_muted:
            return _action("Unmute", "They can chat again.", send)
        return _action("Mute", "They can still play, but cannot chat.", send)

    def _ask_to_remove(self, name: str) -> Confirmation:
        remove = partial(self._send_and_close, {"type": "remove", "player": name})
        return Confirmation(f"Remove {name} from the room?", "remove", remove)

    def _ask_to_ban(self, name: str) -> Confirmation:
        ban = partial(self._send_and_close, {"type": "remove", "player": name, "ban": True})
        return Confirmation(f"Remove {name}, and keep them out?", "ban", ban)

    def _send_and_close(self, request: Message) -> None:
        self._client.send(request)
        self._opened = None


def _action(label: str, help_text: str, act: Callable[[], Question | None]) -> MenuRow:
    return MenuRow(label, help=help_text, on_enter=lambda _: act(), enter_label=label.lower())


def _handicap_label(handicap: str) -> str:
    return f"handicap {handicap:4}"
