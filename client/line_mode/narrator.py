"""Line mode's plain text: whole sentences in reading order, with no colour and no redrawing."""

from collections.abc import Iterator

from ...protocol.framing import Message
from ...protocol.messages import Player
from ...protocol.text import counted
from .. import commands, phrases, reports
from ..view import Phase, View


class Narrator:
    def __init__(self, view: View) -> None:
        self._view = view
        self._statuses: dict[str, str] | None = None
        self._host: str | None = None
        self._left_out = self._has_greeted = False

    def tell(self, message: Message, now: float) -> Iterator[str]:
        """Describe a message that the view has already taken in."""
        match message["type"]:
            case "welcome":
                self._statuses = None
                name, is_first = phrases.room_name(self._view), not self._has_greeted
                where, self._has_greeted = f" You are in {name}." if name else "", True
                if is_first or not self._view.is_private:
                    yield f"Welcome, {self._view.name}.{where} Type /help for the commands."
                yield from filter(None, [message.get("note")])
            case "stats" if self._view.stats:
                yield from reports.stats_report(self._view.stats, self._view.game_of(message))
            case "leaderboard" if self._view.leaderboard:
                yield from reports.leaderboard_report(
                    self._view.leaderboard, self._view.game_of(message)
                )
            case "roster":
                yield from self._roster_changes()
                left_out = self._view.round_is_running and self._view.phase is not Phase.PLAYING
                if left_out and not self._left_out:
                    yield "A round has started without you. Type /ready to join it."
                self._left_out = left_out
            case "rooms":
                yield from (
                    f"{room['name']}: {phrases.room_line(room)}" for room in message["rooms"]
                )
            case "chat":
                yield phrases.chat_line(message)
            case "saves":
                rows = [
                    f"{s['number']}. {s['name']}: {phrases.save_line(s)}" for s in message["saves"]
                ]
                yield from rows or ["You have no saved games."]
            case "adjourned":
                yield "The game has been put aside."
            case "round" | "verdict" | "hint" | "definition" | "results":
                yield from self._view.game_of(message).tell(self._view, message, now)
            case "error" if not message["fatal"]:
                yield f"The server says: {message['message']}"

    def answer(self, command: str) -> list[str]:
        """Answer a command for which the screens have a page or a tab."""
        match command:
            case "/help":
                return _help(self._view)
            case "/players":
                watchers = [f"{name}: watching" for name in self._view.watchers]
                return [*map(self._player, self._view.players), *watchers]
            case "/settings":
                settings = self._view.details["settings"] if self._view.details else []
                return [
                    f"{s['key']}: {s['value']}. {s['help']} ({', '.join(s['choices'])})"
                    for s in settings
                ]
        return [f"There is no command {command}. Type /help for the list."]

    def _roster_changes(self) -> Iterator[str]:
        """Comings and goings only: every word that anyone finds would drown a screen reader."""
        before = self._statuses
        others = [player for player in self._view.players if player["name"] != self._view.name]
        after = {
            player["name"]: "bot" if "bot" in player else player["status"] for player in others
        }
        self._statuses = after
        host, self._host = self._host, self._view.host
        if self._view.unlisted:  # Those who are listed come and go without joining or leaving.
            self._statuses = None
            return
        if before is None:
            if after:
                yield f"Also here: {', '.join(after)}."
            return
        if self._view.is_host and host != self._host:
            yield "You are now the host."
        yield from (f"{name} left." for name in before if name not in after)
        for name, status in after.items():
            if name not in before:
                yield f"{name} joined."
            elif before[name] == "offline" != status:
                yield f"{name} is back."
            elif status != before[name] and status in ("ready", "done", "offline"):
                yield f"{name} is {status}."

    def _player(self, player: Player) -> str:
        playing = self._view.phase is Phase.PLAYING
        progress = (
            f", {counted(player['progress'], self._view.game.progress_noun)}" if playing else ""
        )
        notes = "".join(f" ({note})" for note in phrases.player_notes(player, self._view))
        return (
            f"{player['name']}{notes}: {player['status']}{progress}; {player['total']:,} in total"
        )


def _help(view: View) -> list[str]:
    every = commands.available(view).values()
    width = max(len(command.usage) for command in every)
    return [
        *view.game.how_to_type,
        *(f"{c.usage:{width}} {'host: ' * c.for_host}{c.help}" for c in every),
    ]
