"""Draws the room's first tab: how to start, who is here, and the chat."""

from ....protocol.messages import Player
from ....protocol.text import listing
from ... import phrases
from ...joining import Joining, is_closed
from ...state import Phase
from ...view import View
from ..drawing.text import Line, Size, beside, fit, key_hints, plain, to_height, width_of, wrapped
from ..interface import GameScreens
from ..panes import feed
from ..panes.players import name_cell, player_rows, team_rows

ROOMY = Size(72, 20)  # A terminal this wide shows the chat beside the players.
TINY_WIDTH = 32  # A terminal narrower than this gets the shortest wording.

_PLAYERS_WIDTH = 38
_MAX_NAME_WIDTH = 28
_STATUS_WIDTH = 8
_STATUS_MARKS = {"ready": plain(" ✓ ready", "good"), "offline": plain("   away", "faint")}
_MIN_SPARE_LINES_FOR_GAP = 5
_MIN_LINES_FOR_PLAYERS = 5
_FEW_PLAYERS = 5  # With more, the logo gives its lines to them if an invitation is shown.
_INVITATION_LABEL = "Friends join with:"


def draw_home(view: View, game_screens: GameScreens, space: Size, terminal: Size) -> list[Line]:
    header: list[Line] = []
    invitation = _draw_invitation(view, space.width)
    is_new_game = view.round is None or view.round.game != view.game.name
    if is_new_game and terminal.is_at_least(ROOMY):
        if not view.teams and not (invitation and len(view.players) > _FEW_PLAYERS):
            header += game_screens.logo(space.width)
        header += [plain(line) for line in view.game.how_to_play]
        header.append([])
    header.append(_draw_instruction(view, space.width))
    if space.height - len(header) >= _MIN_SPARE_LINES_FOR_GAP:
        header.append([])

    if space.height - len(header) - len(invitation) < _MIN_LINES_FOR_PLAYERS:
        invitation = []

    rest = Size(space.width, space.height - len(header) - len(invitation))
    if terminal.width < ROOMY.width:
        players = _draw_players_above_chat(view, rest)
    else:
        players = _draw_players_beside_chat(view, rest)
    return header + to_height(players, rest.height) + invitation


def _draw_invitation(view: View, width: int) -> list[Line]:
    """Draw how friends can join, if the server has said."""
    joining = Joining()
    commands = joining.commands(view)
    if not commands or is_closed(view):
        return []
    lines = []
    for index, command in enumerate(commands):
        label = "or:".rjust(len(_INVITATION_LABEL)) if index else _INVITATION_LABEL
        line = [("faint", f"{label} "), ("", command.text)]
        if width_of(line) <= width:
            lines.append(line)
        else:
            lines += wrapped(f"{label.strip()} {command.text}", width)
    if notes := joining.notes(view):
        lines += wrapped(" ".join(notes), width, "faint")
    return lines


def _draw_instruction(view: View, width: int) -> Line:
    """Draw what the player should do next, or what they are waiting for."""
    if view.is_paused:
        return key_hints([("Esc", "back to the paused round")], width)
    if view.waiting_for_others or view.is_watcher:
        return plain(phrases.waiting_line(view), "good")
    if view.phase is Phase.PLAYING:
        return key_hints([("Esc", "back to the round")], width)
    if width < TINY_WIDTH:
        return key_hints([("Enter", "when ready")], width)
    ending = "to join the round in play" if view.round_is_running else "when you are ready"
    return [("heading", "Press "), ("key", "Enter"), ("heading", f" {ending}.")]


def _draw_players_above_chat(view: View, space: Size) -> list[Line]:
    chat = feed.newest_last(view.chat, space.width, space.height // 2)
    players_height = space.height - len(chat)
    players = _draw_players(view, space.width, players_height)
    return to_height(players, players_height) + chat


def _draw_players_beside_chat(view: View, space: Size) -> list[Line]:
    height = space.height - 1  # Each column has a heading.
    chat_width = space.width - _PLAYERS_WIDTH - 1
    players = _draw_players(view, _PLAYERS_WIDTH, height)
    chat = feed.newest_last(view.chat, chat_width, height) or [plain("Type to chat.", "faint")]
    return beside(
        ([plain("  PLAYERS", "heading"), *players], _PLAYERS_WIDTH + 1),
        ([plain("CHAT", "heading"), *chat], chat_width),
    )


def _draw_players(view: View, width: int, height: int) -> list[Line]:
    name_width = min(_MAX_NAME_WIDTH, width - _STATUS_WIDTH)

    def draw_player(player: Player) -> Line:
        notes = ", ".join(phrases.player_notes(player, view))
        name = name_cell(player["name"], view.name, name_width, f"({notes})" if notes else "")
        return fit(name, name_width) + _STATUS_MARKS.get(player["status"], [])

    footer = []
    if view.watchers and height > 2:
        footer.append(plain(f"  {listing(view.watchers)} watching", "faint"))
    height -= len(footer)
    if view.teams and height > len(view.teams):
        return team_rows(view, Size(width, height), draw_player) + footer
    return player_rows(view.players, view, height, draw_player) + footer
