"""Draws the pane beside a finished round's board: the open list, and what goes around it."""

from ....protocol.text import counted
from ...screens.drawing.text import Line, Size, fit, flowed, plain, to_height, width_of
from ..moments import Moment
from ..view import BoggleView
from ..word_lists import Entry, WordLists
from .achievements import draw_moments
from .browser import ALL_TAB, WordBrowser
from .word_list import draw_marks_after, draw_word_list, mark_and_style

_MIN_SPACE_FOR_MORE_THAN_LIST = Size(18, 6)


def draw_list_pane(
    finished: BoggleView, browser: WordBrowser, lists: WordLists, space: Size, moments: list[Moment]
) -> list[Line]:
    """Draw the open list. The first list also has `moments` above it, and the player's words."""
    above: list[Line] = []
    below: list[Line] = []
    if space.is_at_least(_MIN_SPACE_FOR_MORE_THAN_LIST):
        entry = browser.chosen_entry
        if entry and entry.stop:
            above = [_draw_stop(finished, entry)]
        elif browser.tab in (browser.tabs[0], ALL_TAB) and not browser.is_filtered:
            above = draw_moments(moments, space.width)[: space.height // 3]
            if not finished.is_watching:
                max_height = max(2, (space.height - len(above)) // 2)
                below = _draw_your_words(lists, Size(space.width, max_height))
    height = space.height - len(above) - len(below)
    words = draw_word_list(browser, lists, Size(space.width, height))
    return above + to_height(words, height) + below


def _draw_stop(finished: BoggleView, entry: Entry) -> Line:
    route = finished.results["route"]
    tile = finished.board.tiles.get(finished.rotated_cell(entry.start), "")
    label = finished.alphabet.capitalize(tile) if tile else ""
    words = counted(len(route[entry.stop - 1]["words"]), "word")
    return plain(f" Stop {entry.stop} of {len(route)}", "key") + plain(f": {words} from {label}")


def _draw_your_words(lists: WordLists, space: Size) -> list[Line]:
    """Draw a heading and the words, longest first. If some do not fit, count those."""
    title = plain("─ ", "faint") + plain("Your words", "heading") + plain(f" {len(lists.found):,} ")
    heading = title + plain("─" * (space.width - width_of(title)), "faint")
    if not lists.found:
        return [heading, plain("  None this time.", "faint")]

    width = space.width - 2
    height = space.height - 1
    words = sorted(lists.alphabet.sorted(lists.found), key=len, reverse=True)
    shown = [_draw_word(word, lists) for word in words[: height * width // 2]]
    while True:
        left_out = len(words) - len(shown)
        ending = [plain(f"+{left_out:,} more", "faint")] if left_out else []
        lines = flowed(shown + ending, width)
        if len(lines) <= height or not shown:
            return [heading, *(plain("  ") + fit(line, width) for line in lines)]
        shown.pop()


def _draw_word(word: str, lists: WordLists) -> Line:
    mark, style = mark_and_style(word, lists)
    text = mark + word if lists.is_cancelled(word) else word
    return plain(text, style) + draw_marks_after(word, lists)
