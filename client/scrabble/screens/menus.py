"""The File and Edit menus, and the title line that holds them."""

from ....protocol.scrabble.messages import ChallengeRule
from ...screens.drawing.text import DOT, Line, joined, plain, spread
from ...screens.panes.menu_bar import MenuBar, MenuItem
from ...view import View
from ..view import ScrabbleView

_BRAND = "SCRABBLE  "

# An item whose text ends in a line break runs at once. The others wait for more, or for Enter.
SAVE = MenuItem("Save…", "Ctrl-S", "/save ")
LOAD = MenuItem("Load…", "Ctrl-L", "/saves\n")
UNDO = MenuItem("Undo", "Ctrl-Z", "/undo\n")
REDO = MenuItem("Redo", "Ctrl-Y", "/redo\n")
_SAVE_FILE = MenuItem("Save to a file…", "", "/savefile ")
_OPEN_FILE = MenuItem("Open a file…", "", "/open ")
_EXPORT = MenuItem("Export as GCG…", "", "/export ")
_SHOW_RECORD = MenuItem("Show as GCG", "", "/export\n")
_PAUSE = MenuItem("Pause", "Ctrl-P", "/pause\n")
_EXIT = MenuItem("Exit", "Ctrl-C", "/quit\n")
_EDIT_ITEMS = (
    UNDO,
    REDO,
    MenuItem("Shuffle the rack", "Ctrl-R", "/shuffle\n"),
    MenuItem("Unseen tiles", "Ctrl-T", "/unseen\n"),
    MenuItem("Hint", "?", "/hint\n"),
    MenuItem("Swap tiles…", "", "SWAP "),
    MenuItem("Pass…", "", "PASS "),
)
_CHALLENGE = MenuItem("Challenge…", "", "/challenge")
_RESIGN = MenuItem("Resign…", "", "/resign")


def play_menu_bar(view: View, current: ScrabbleView) -> MenuBar:
    local_items = [_SAVE_FILE, _OPEN_FILE] if view.local_game else []
    pause_items = [_PAUSE] if view.can_pause else []
    file_items = [SAVE, LOAD, *local_items, *pause_items, _EXIT]
    challenge_items = [] if current.challenge_rule == ChallengeRule.OFF else [_CHALLENGE]
    edit_items = [*_EDIT_ITEMS, *challenge_items, _RESIGN]
    return MenuBar({"File": file_items, "Edit": edit_items}, left=len(_BRAND))


def results_menu_bar(view: View) -> MenuBar:
    local_items = [_OPEN_FILE] if view.local_game else []
    return MenuBar(
        {"File": [_EXPORT if view.files else _SHOW_RECORD, LOAD, *local_items, _EXIT]},
        left=len(_BRAND),
    )


def draw_title(menu_bar: MenuBar, parts: list[Line], my_name: str, width: int) -> Line:
    """Draw the game's name, the menus and the parts that are not empty, and the player's name."""
    start = plain(_BRAND, "brand") + menu_bar.draw_titles()
    shown_parts = [part for part in parts if any(text for _, text in part)]
    return spread(joined([start, *shown_parts], DOT), plain(my_name, "me"), width)
