"""Draws the open list of a finished round's words."""

from ...screens.drawing.text import Line, Size, fit, plain, to_height, wrapped
from ..word_lists import WordLists
from . import lesson
from .achievements import STAR
from .browser import WordBrowser

_MARKS_WIDTH = 3  # Each word has two marks before it, and one after.
_MAX_ROWS_ABOVE_NAMES = 7
_ACCEPTED_MARK = "+"


def draw_word_list(browser: WordBrowser, lists: WordLists, space: Size) -> list[Line]:
    entries = browser.entries
    chosen = browser.chosen_entry
    if chosen is None:
        return [plain(" No words.")]
    # Every word gets the width of the longest, so that the columns and the notes line up.
    word_width = browser.word_width + _MARKS_WIDTH
    if lists.hinted:
        word_width += 1  # A hinted word may have another mark after it too.
    stop_width = len(str(entries[-1].stop)) + 1 if chosen.stop else 0

    def draw_item(index: int) -> Line:
        entry = entries[index]
        line = _draw_word(entry.word, lists, is_chosen=entry is chosen)
        if entry.stop:
            # A stop's number is shown only beside its first word.
            opens_stop = index == 0 or entries[index - 1].stop != entry.stop
            return plain(str(entry.stop if opens_stop else "").rjust(stop_width), "key") + line
        if entry.note:
            note = plain(entry.note, "heading" if entry.stands_out else "faint")
            return fit(line, word_width + 1) + note
        return line

    item_width = space.width if chosen.note else stop_width + word_width
    row_count = min(len(entries), _MAX_ROWS_ABOVE_NAMES)
    names_height = space.height - row_count - 1
    if not chosen.note or names_height <= 0 or not any(entry.all_names for entry in entries):
        return browser.chooser.draw(space, item_width, draw_item)

    # Some word has more players than its note can name, so those are named under the list.
    rows = browser.chooser.draw(Size(space.width, row_count), item_width, draw_item)
    text = f"{lists.alphabet.upper(chosen.word)}: {chosen.all_names}" if chosen.all_names else ""
    names = wrapped(text, space.width - 2, max_lines=names_height)
    return to_height(rows, row_count + 1) + [plain("  ") + line for line in names]


def _draw_word(word: str, lists: WordLists, *, is_chosen: bool) -> Line:
    mark, style = mark_and_style(word, lists)
    if is_chosen:
        line = [("key", ">"), (style, mark), ("chosen", word)]
    else:
        line = plain(f" {mark}{word}", style)
    return line + draw_marks_after(word, lists)


def draw_marks_after(word: str, lists: WordLists) -> Line:
    marks = ""
    if word in lists.lesson:
        marks = lesson.MARK
    elif word in lists.hidden:
        marks = STAR
    elif word in lists.accepted:
        marks = _ACCEPTED_MARK
    if word in lists.hinted:
        marks += "?"
    return plain(marks, "mark") if marks else []


def mark_and_style(word: str, lists: WordLists) -> tuple[str, str]:
    if word in lists.found:
        return ("✗", "bad") if lists.is_cancelled(word) else ("✓", "good heading")
    return " ", "faint" if lists.is_obscure(word) else ""
