"""The screen where players gather before their first round."""

from ...protocol.boggle.board import Board
from ...protocol.messages import Player
from .. import phrases
from .boggle.board import draw_board
from .players import name_cell, player_rows
from .screen import Screen
from .text import Line, Page, Size, fit, key_hints, plain, to_height

_LOGO = Board(["boggle"])
_HOW_TO_PLAY = (
    "Spell words with tiles that touch, side by side or corner to corner.",
    "Use each tile once in a word. A * is any letter. Long words score most.",
)
_NAME_WIDTH = 26
_ROOMY = Size(72, 16)


class WaitingScreen(Screen):
    def wanted_keys(self) -> set[str]:
        return {"enter"}

    def press(self, key: str) -> None:
        self.get_ready()

    def draw(self, size: Size, typed: str, now: float) -> Page:
        view = self.view
        if view.waiting_for_others:
            call = plain(phrases.holdup(view), "good")
        elif size.width < 32:
            call = key_hints([("Enter", "when ready")], size.width)
        else:
            call = [("heading", "Press "), ("key", "Enter"), ("heading", " when you are ready.")]

        if size.width >= _ROOMY.width and size.height >= _ROOMY.height:
            logo = draw_board(_LOGO, Size(size.width, 3), path=tuple(_LOGO.tiles)).lines
            head = [[], *logo, [], *map(plain, _HOW_TO_PLAY), [], call, []]
            head.append(plain("  PLAYERS", "heading"))
        else:
            head = [plain("BOGGLE", "brand"), call]
        name_width = min(_NAME_WIDTH, size.width - 8)

        def draw_player(player: Player) -> Line:
            name = fit(name_cell(player["name"], view.name, name_width), name_width)
            if player["status"] == "ready":
                return name + plain(" ✓ ready", "good")
            return name + plain("   away" if player["status"] == "offline" else "", "faint")

        height = size.height - 1
        rows = player_rows(view.players, view.name, height - len(head), draw_player)
        hints = [] if view.waiting_for_others or size.width < 32 else [("Enter", "ready")]
        footer = key_hints([*hints, ("Ctrl-C", "leave")], size.width)
        return Page(to_height(head + rows, height), [footer])
