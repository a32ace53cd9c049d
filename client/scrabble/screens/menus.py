"""The File and Edit menus, and the title line that holds them."""

from ...screens.menu_bar import Item, MenuBar
from ...screens.text import DOT, Line, joined, plain, spread
from ...view import View

_BRAND = "SCRABBLE  "
SAVE = Item("Save…", "Ctrl-S", "/save ")
LOAD = Item("Load…", "Ctrl-L", "/saves\n")
UNDO = Item("Undo", "Ctrl-Z", "/undo\n")
REDO = Item("Redo", "Ctrl-Y", "/redo\n")
_SAVE_FILE = Item("Save to a file…", "", "/savefile ")
_OPEN_FILE = Item("Open a file…", "", "/open ")
_EXIT = Item("Exit", "Ctrl-C", "/quit\n")
_EDIT = (
    UNDO,
    REDO,
    Item("Shuffle the rack", "Ctrl-R", "/shuffle\n"),
    Item("Unseen tiles", "Ctrl-T", "/unseen\n"),
    Item("Hint", "?", "/hint\n"),
    Item("Swap tiles…", "", "SWAP "),
    Item("Pass…", "", "PASS "),
    Item("Resign…", "", "/resign"),
)


def for_play(view: View) -> MenuBar:
    files = [_SAVE_FILE, _OPEN_FILE] if view.files else []
    return MenuBar({"File": [SAVE, LOAD, *files, _EXIT], "Edit": _EDIT}, len(_BRAND))


def for_results(view: View) -> MenuBar:
    export = Item("Export as GCG…", "", "/export ")
    return MenuBar({"File": [export, LOAD, *[_OPEN_FILE] * bool(view.files), _EXIT]}, len(_BRAND))


def title(bar: MenuBar, parts: list[Line], me: str, width: int) -> Line:
    left = joined([plain(_BRAND, "brand") + bar.titles(), *(p for p in parts if p[0][1])], DOT)
    return spread(left, plain(me, "me"), width)
