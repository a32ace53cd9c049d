"""Line mode's plain text: whole sentences in reading order, with no colour and no redrawing."""

from collections.abc import Iterator

from ...protocol.framing import Message
from ...protocol.messages import Player, TeamProgress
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
        self._last_team: int | None = None
        self._was_left_out = False
        self._was_class_waiting = False
        self._watched_round: RoundView | None = None

    def tell(self, message: Message, now: float) -> Iterator[str]:
        """Describe a message that the view has already applied."""
        view = self._view
        match message["type"]:
            case "welcome":
                yield from self._greeting(message)
            case "roster":
                yield from self._roster_changes()
                yield from self._team_change()
                yield from self._invitation_to_round()
                yield from self._prompt_to_start()
            case "chat":
                yield phrases.chat_line(message)
            case "definition":
                alphabet = view.keys_for_lookup(message["word"]).alphabet
                yield from phrases.definition_lines(message["word"], message["senses"], alphabet)
            case "round":
                yield from view.game_of(message).narrate(view, message, now)
                yield from self._watching_note()
            case "verdict" | "hint" | "puzzles":
                yield from view.game_of(message).narrate(view, message, now)
            case "review" if view.past and view.past.round and view.past.results:
                yield f"From your history: {phrases.round_name(view.past.round)}."
                yield from view.past.game.narrate(view.past, view.past.results, now)
            case "results" | "amended":
                yield from view.game_of(message).narrate(view, message, now)
                yield from phrases.match_lines(view)
            case "paused" if view.pause:
                advice = "Type /pause to go on." if view.is_host else phrases.who_ends_pause(view)
                yield f"{phrases.paused_line(view.pause)} {advice}"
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
                if view.stats["history"] and "review" in view.features:
                    yield "To see a round's results again: /round NUMBER"
            case "leaderboard" if view.leaderboard:
                yield from reports.leaderboard_report(view.leaderboard, view.game_of(message))
            case "error" if not message["fatal"]:
                yield f"The server says: {message['message']}"

    def lines_after_pause(self, now: float) -> list[str]:
        """Show the board again, since the chat may have scrolled it away."""
        view = self._view
        if view.round is None:
            return []
        commands = available_commands(view)
        show_board = commands["/board"].answer if "/board" in commands else None
        board = show_board(view, "") if show_board else []
        return [*board, f"The round goes on. {phrases.time_left(view.round, now)}"]

    def help_lines(self) -> list[str]:
        commands = available_commands(self._view).values()
        usage_width = max(len(command.usage) for command in commands)
        lines = list(self._view.game.how_to_type)
        for command in commands:
            help_text = f"host: {command.help}" if command.for_host else command.help
            lines.append(f"{command.usage:{usage_width}} {help_text}")
        if advice := self._view.letter_keys.advice():
            lines.append(advice)
        return lines

    def player_lines(self) -> list[str]:
        view = self._view
        lines = []
        for team, members in phrases.by_team(view.players, view.teams):
            if team:
                lines.append(self._team_line(team))
            indent = "  " if team else ""
            lines += [indent + self._player_line(player) for player in members]
        lines += [f"{name}: watching" for name in view.watchers]
        lines += [f"{name}: banned" for name in view.banned]
        return lines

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
        if view.is_host and view.host not in (old_host, view.announced_host):
            yield "You are now the host."
        yield from _status_changes(old_statuses, statuses)

    def _prompt_to_start(self) -> Iterator[str]:
        """Tell a lesson's host when the class is waiting for nobody but them."""
        view = self._view
        is_class_ready = view.others_with_status("ready") and not view.others_with_status("waiting")
        is_class_waiting = bool(is_class_ready) and view.needs_host and not view.round_is_running
        if is_class_waiting and view.is_host and not self._was_class_waiting:
            yield "Everyone else is ready. Type /start to begin."
        self._was_class_waiting = is_class_waiting and view.is_host

    def _team_change(self) -> Iterator[str]:
        view = self._view
        own_rows = [player for player in view.players if player["name"] == view.name]
        if not own_rows:
            return
        team = own_rows[0].get("team")
        if team and team != self._last_team:
            yield f"You are in {phrases.team_name(team)}."
        self._last_team = team

    def _team_line(self, team: TeamProgress) -> str:
        view = self._view
        figures = f"{team['total']:,} in total"
        if view.phase is Phase.PLAYING:
            figures = f"{counted(team['progress'], view.game.progress_noun)}; {figures}"
        return f"{phrases.team_name(team['team'])}: {figures}"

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
