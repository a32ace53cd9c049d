"""Line mode's plain text: whole sentences in reading order, with no colour and no redrawing."""

from collections.abc import Iterator

from ...protocol.framing import Message
from ...protocol.messages import Player
from ...protocol.text import counted
from .. import phrases, reports
from ..round_view import RoundView
from ..shared_commands import available_commands
from ..state import Phase
from ..view import View


class Narrator:
    """Describes the server's messages. It remembers the last roster, to say what has changed."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._has_greeted = False
        # The other players' statuses by name, or None if there is no roster to compare with.
        self._last_statuses: dict[str, str] | None = None
        self._last_host: str | None = None
        self._was_left_out = False
        self._watched_round: RoundView | None = None

    def tell(self, message: Message, now: float) -> Iterator[str]:
        """Describe a message that the view has already applied."""
        view = self._view
        match message["type"]:
            case "welcome":
                yield from self._greeting(message)
            case "roster":
                yield from self._roster_changes()
                yield from self._invitation_to_round()
            case "chat":
                yield phrases.chat_line(message)
            case "definition":
                yield from phrases.definition_lines(message["word"], message["senses"])
            case "round":
                yield from view.game_of(message).narrate(view, message, now)
                yield from self._watching_note()
            case "verdict" | "hint" | "results":
                yield from view.game_of(message).narrate(view, message, now)
            case "adjourned":
                yield "The game has been put aside."
            case "rooms":
                for room in message["rooms"]:
                    yield f"{room['name']}: {phrases.room_line(room)}"
            case "saves" if not message["saves"]:
                yield "You have no saved games."
            case "saves":
                for save in message["saves"]:
                    yield f"{save['number']}. {save['name']}: {phrases.save_line(save)}"
            case "stats" if view.stats:
                yield from reports.stats_report(view.stats, view.game_of(message))
            case "leaderboard" if view.leaderboard:
                yield from reports.leaderboard_report(view.leaderboard, view.game_of(message))
            case "error" if not message["fatal"]:
                yield f"The server says: {message['message']}"

    def help_lines(self) -> list[str]:
        commands = available_commands(self._view).values()
        usage_width = max(len(command.usage) for command in commands)
        lines = list(self._view.game.how_to_type)
        for command in commands:
            help_text = f"host: {command.help}" if command.for_host else command.help
            lines.append(f"{command.usage:{usage_width}} {help_text}")
        return lines

    def player_lines(self) -> list[str]:
        players = [self._player_line(player) for player in self._view.players]
        watchers = [f"{name}: watching" for name in self._view.watchers]
        return players + watchers

    def setting_lines(self) -> list[str]:
        if not self._view.details:
            return []
        lines = []
        for setting in self._view.details["settings"]:
            choices = ", ".join(setting["choices"])
            lines.append(f"{setting['key']}: {setting['value']}. {setting['help']} ({choices})")
        return lines

    def _greeting(self, welcome: Message) -> Iterator[str]:
        view = self._view
        is_first_greeting = not self._has_greeted
        self._has_greeted = True
        self._last_statuses = None
        if is_first_greeting or not view.is_private:
            room_name = phrases.room_name(view)
            where = f" You are in {room_name}." if room_name else ""
            if view.is_watcher:
                where += " You are watching, not playing."
            yield f"Welcome, {view.name}.{where} Type /help for the commands."
        if welcome.get("note"):
            yield welcome["note"]

    def _watching_note(self) -> Iterator[str]:
        """Say once in each round that the player only watches it, as a latecomer may."""
        current = self._view.round
        if current and current.is_watching and current is not self._watched_round:
            self._watched_round = current
            yield "You are watching this round."

    def _roster_changes(self) -> Iterator[str]:
        """Say who has come, gone or changed status. Every score would flood a screen reader."""
        view = self._view
        old_statuses = self._last_statuses
        old_host = self._last_host
        self._last_host = view.host
        if view.unlisted_count:
            # In a crowd, players enter and leave the list without joining or leaving the room.
            self._last_statuses = None
            return

        statuses = {
            player["name"]: "bot" if "bot" in player else player["status"]
            for player in view.players
            if player["name"] != view.name
        }
        self._last_statuses = statuses
        if old_statuses is None:
            if statuses:
                yield f"Also here: {', '.join(statuses)}."
            return
        if view.is_host and view.host != old_host:
            yield "You are now the host."
        yield from _status_changes(old_statuses, statuses)

    def _invitation_to_round(self) -> Iterator[str]:
        view = self._view
        is_left_out = view.round_is_running and view.phase is not Phase.PLAYING
        if is_left_out and not self._was_left_out and not view.is_watcher:
            yield "A round has started without you. Type /ready to join it."
        self._was_left_out = is_left_out

    def _player_line(self, player: Player) -> str:
        view = self._view
        notes = "".join(f" ({note})" for note in phrases.player_notes(player, view))
        status = player["status"]
        if view.phase is Phase.PLAYING:
            status += f", {counted(player['progress'], view.game.progress_noun)}"
        return f"{player['name']}{notes}: {status}; {player['total']:,} in total"


def _status_changes(before: dict[str, str], after: dict[str, str]) -> Iterator[str]:
    for name in before:
        if name not in after:
            yield f"{name} left."
    for name, status in after.items():
        if name not in before:
            yield f"{name} joined."
        elif status == before[name]:
            continue
        elif before[name] == "offline":
            yield f"{name} is back."
        elif status in ("ready", "done", "offline"):
            yield f"{name} is {status}."
