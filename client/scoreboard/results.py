"""Draws the scoreboard after a round: the winners, the words, and everyone's score."""

import math
from collections.abc import Callable

from ...protocol.text import strip_accents
from ..boggle.view import BoggleView
from ..screens.drawing.lettering import MIN_LINES, large_text, large_texts
from ..screens.drawing.placing import block_width, centred, padded, rule
from ..screens.drawing.text import (
    Line,
    Size,
    beside,
    clip,
    fit,
    in_columns,
    plain,
    width_of,
    wrapped,
)
from ..view import View
from . import scores, words
from .table import GAP, draw_table, height_needed
from .words import ShownWord

_BANNER_SHARE = 0.22  # Of the height.
_COLUMN_WIDTHS = (26, 17)
_MIN_WORD_LINES = 4
_MAX_BEST_FINDS = 6  # In each column.
_MIN_LARGE_FINDS = 3
_MAX_LARGE_WORD_LINES = 5
_MIN_MEANING_WIDTH = 16
_NOTE_WIDTH = 12  # What is kept beside a large word, for who found it.
_LESSON_SHARE = 0.56  # Of the width.


def draw_results(view: View, space: Size) -> list[Line]:
    assert view.results
    standings = scores.standings(view.results)
    outcome = scores.outcome(view)
    finished = view.round if isinstance(view.round, BoggleView) else None
    lesson = words.lesson_words(finished) if finished else []
    finds = words.best_finds(finished) if finished else []

    width = space.width
    word_height = max(_MIN_WORD_LINES, min(len(lesson) + 1, 8)) if lesson or finds else 0
    table_height = _table_height(standings, Size(width, space.height - word_height - MIN_LINES - 1))
    spare_height = space.height - table_height - word_height
    banner_height = min(spare_height, max(MIN_LINES + 2, round(space.height * _BANNER_SHARE)))
    banner = _draw_banner(outcome, Size(width, banner_height))

    word_space = Size(width, space.height - len(banner) - table_height)
    word_lines = _draw_words(lesson, finds, word_space)
    table = draw_table(standings, Size(width, table_height))
    # Any lines that are left over go around the banner, after one between the other two parts.
    if word_lines and len(word_lines) < word_space.height:
        word_lines.append([])
    banner = padded(banner, max(len(banner), space.height - len(word_lines) - len(table)))
    return banner + word_lines + table


def _table_height(standings: scores.Scores, space: Size) -> int:
    """Return the height for the scores, in wide columns if they leave the words enough space."""
    for column_width in _COLUMN_WIDTHS:
        height = height_needed(standings, space.width, column_width)
        if height <= space.height // 2:
            return height
    return max(2, min(height, space.height))


def _draw_banner(outcome: scores.Outcome, space: Size) -> list[Line]:
    """Draw who won. Large letters leave out accents, so the small ones then say it too."""
    text = strip_accents(outcome.headline).upper()
    needs_caption = not outcome.headline.isascii()
    caption = f"{outcome.headline} {outcome.detail}".strip() if needs_caption else outcome.detail
    large_space = Size(space.width, space.height - 1)  # The last line is a caption, or a gap.
    large = large_text(text, large_space, "fresh")
    if not large:
        caption = f"{outcome.headline} {outcome.detail}".strip()
        large = large_text("WELL PLAYED!", large_space, "fresh")
    return centred(large, space.width) + centred([plain(caption, "heading")], space.width)


def _draw_words(lesson: list[ShownWord], finds: list[ShownWord], space: Size) -> list[Line]:
    if space.height < 2:
        return []
    if not lesson:
        return _draw_finds(finds, space, column_count=2)
    if not finds:
        return _draw_lesson(lesson, space)
    lesson_width = round(space.width * _LESSON_SHARE)
    finds_width = space.width - lesson_width - GAP
    return beside(
        (_draw_lesson(lesson, Size(lesson_width, space.height)), lesson_width + GAP),
        (_draw_finds(finds, Size(finds_width, space.height), column_count=1), finds_width),
    )


def _draw_lesson(lesson: list[ShownWord], space: Size) -> list[Line]:
    """Draw every word in the largest form in which they all fit."""
    inside = Size(space.width, space.height - 1)
    entries = _draw_large(lesson, Size(inside.width, inside.height // len(lesson)), _lesson_style)
    lines = [line for entry in entries for line in entry]
    if not lines and len(lesson) <= inside.height:
        lines = _draw_rows(lesson, inside.width, _lesson_style)
    return [rule(words.lesson_title(lesson), space.width), *(lines or _draw_brief(lesson, inside))]


def _draw_finds(finds: list[ShownWord], space: Size, column_count: int) -> list[Line]:
    """Draw the best few words large or, if there is no space for that, more of them small."""
    if not finds:
        return []
    column = Size(space.width // column_count, space.height - 1)
    row_count = min(_MAX_BEST_FINDS, column.height // (MIN_LINES + 1))
    entries = []
    if row_count >= _MIN_LARGE_FINDS:
        entry_space = Size(column.width - 1, column.height // row_count)
        entries = _draw_large(finds[: row_count * column_count], entry_space, _find_style)
    if not entries:
        row_count = min(_MAX_BEST_FINDS, column.height)
        rows = _draw_rows(finds[: row_count * column_count], column.width - 1, _find_style)
        entries = [[row] for row in rows]
    height = math.ceil(len(entries) / column_count) * len(entries[0])
    lines = [line for entry in entries for line in entry]
    return [rule("Best finds", space.width), *in_columns(lines, height, column.width)]


def _lesson_style(word: ShownWord) -> str:
    return "fresh" if word.finder_count else "urgent"


def _find_style(word: ShownWord) -> str:
    return "heading"


def _draw_large(
    shown: list[ShownWord], space: Size, style_of: Callable[[ShownWord], str]
) -> list[list[Line]]:
    """Draw each word large, with its finders, in this space. Return [] if one does not fit."""
    height = max(MIN_LINES, min(_MAX_LARGE_WORD_LINES, space.height - 1))
    word_space = Size(space.width - _NOTE_WIDTH - GAP, min(height, space.height))
    drawings = large_texts([word.word for word in shown], word_space, "")
    if not drawings:
        return []
    word_width = max(map(block_width, drawings)) + GAP
    note_width = space.width - word_width
    gap: list[Line] = [[]] if len(drawings[0]) < space.height else []
    entries = []
    for word, drawing in zip(shown, drawings, strict=True):
        style = style_of(word)
        letters = [plain(text, style) for [(_, text)] in drawing]
        meaning = wrapped(word.meaning, note_width, "chat", max_lines=2)
        notes = padded([plain(_finders(word, note_width), style), *meaning], len(drawing))
        entries.append(gap + beside((letters, word_width), (notes, note_width)))
    return entries


def _finders(word: ShownWord, width: int) -> str:
    """Return who found the word. Two names that do not fit are counted instead."""
    if word.finder_count > 1 and width_of(plain(word.who)) > width:
        return word.how_many
    return word.who


def _draw_rows(
    shown: list[ShownWord], width: int, style_of: Callable[[ShownWord], str]
) -> list[Line]:
    """Draw a word on each line, with its finders and its meaning."""
    word_width = max(width_of(plain(word.word)) for word in shown) + GAP
    notes = [plain(_finders(word, width - word_width)) for word in shown]
    note_width = block_width(notes) + GAP
    lines = []
    for word, note in zip(shown, notes, strict=True):
        line = fit(plain(word.word, style_of(word)), word_width)
        if word.meaning and word_width + note_width + _MIN_MEANING_WIDTH <= width:
            note = fit(note, note_width) + plain(word.meaning, "chat")
        lines.append(clip(line + note, width))
    return lines


def _draw_brief(lesson: list[ShownWord], space: Size) -> list[Line]:
    """Draw the words in columns, each with its number of finders."""
    items = [
        [(_lesson_style(word), word.word), ("", f" {word.finder_count or '✗'}")] for word in lesson
    ]
    column_width = block_width(items) + GAP
    column_count = max(1, (space.width + GAP) // column_width)
    max_count = column_count * space.height
    if len(items) > max_count:
        items[max_count - 1 :] = [plain(f"{len(items) - max_count + 1} more")]
    return in_columns(items, math.ceil(len(items) / column_count), column_width)
