"""Lays out the pages that pupils write on. Every length here is in millimetres."""

import re
from collections.abc import Iterator
from itertools import groupby
from math import ceil

from ....protocol.alphabet import Alphabet
from ....protocol.boggle.board import WILDCARD
from ....protocol.text import counted, listing
from ....server.boggle.rules import Rules
from ....server.dictionary.clues import BLANK, without_relatives
from .drawing import draw_board, tile_label
from .markup import escaped
from .worksheet import Puzzle, Target, Worksheet

# These sizes fit both A4, which is the narrower, and Letter, which is the shorter.
_PAGE_WIDTH = 180
_HALF_PAGE_BOARD = 64
_HALF_PAGE_MAX_SIDE = 6
_WHOLE_PAGE_BOARD = 88
_LARGEST_BOARD = 150
_LARGEST_TILE = 22
_LEAST_WANTED_TILE = 8

# These estimate the height of the targets beside a board. They follow style.css.
_HALF_PAGE_TARGETS = 72
_ROW_OF_BOXES = 9.5
_BOXES_IN_A_ROW = 16
_LINE_OF_CLUE = 4
_CHARACTERS_IN_A_LINE = 68

_LINES_DRAWN = 100  # The style hides those for which there is no room.
_LONGEST_SCORED = 9  # No rules list the points for a longer word.
_ENGLISH_ENDINGS = ("s", "es", "d", "ed", "ing", "ly")


def pupil_pages(sheet: Worksheet) -> Iterator[str]:
    per_page = 2 if len(sheet.puzzles) > 1 and all(map(_fits_half_a_page, sheet.puzzles)) else 1
    answers = {target.word for puzzle in sheet.puzzles for target in puzzle.targets}
    endings = _ENGLISH_ENDINGS if sheet.language.is_english else ()
    giveaways = answers | {answer + ending for answer in answers for ending in endings}
    for start in range(0, len(sheet.puzzles), per_page):
        puzzles = sheet.puzzles[start : start + per_page]
        yield '<div class="page">'
        yield _header(sheet, puzzles)
        for number, puzzle in enumerate(puzzles, start + 1):
            yield from _section(sheet, puzzle, number, giveaways, is_half=per_page == 2)
        yield "</div>"


def _fits_half_a_page(puzzle: Puzzle) -> bool:
    box_rows = sum(ceil(len(target.word) / _BOXES_IN_A_ROW) for target in puzzle.targets)
    clue_lines = sum(ceil(len(target.meaning) / _CHARACTERS_IN_A_LINE) for target in puzzle.targets)
    height = box_rows * _ROW_OF_BOXES + clue_lines * _LINE_OF_CLUE
    side = max(puzzle.board.height, puzzle.board.width)
    return side <= _HALF_PAGE_MAX_SIDE and height <= _HALF_PAGE_TARGETS


def _header(sheet: Worksheet, puzzles: list[Puzzle]) -> str:
    return (
        f"<header><h1>{escaped(sheet.title)}</h1>"
        '<p class="blanks"><span class="name">Name</span> <span>Date</span> <span>Score</span></p>'
        f"<p>{escaped(_instructions(sheet, puzzles))}</p>"
        f'<p class="small">{_scoring(sheet.rules)}</p></header>'
    )


def _instructions(sheet: Worksheet, puzzles: list[Puzzle]) -> str:
    alphabet = sheet.language.alphabet
    words = "words" if alphabet.is_english else f"{alphabet.name} words"
    sentences = [
        f"Make {words} of {sheet.rules.shortest} or more letters.",
        "Go from each tile to one that touches it: up, down, sideways or diagonally.",
        "Use a tile only once in a word.",
    ]
    tiles = {tile for puzzle in puzzles for tile in puzzle.board.tiles.values()}
    if pairs := [alphabet.capitalize(tile) for tile in alphabet.sorted(tiles) if len(tile) > 1]:
        verb = "tile counts" if len(pairs) == 1 else "tiles each count"
        sentences.append(f"The {listing(pairs, most=6)} {verb} as two letters.")
    if WILDCARD in tiles:
        sentences.append(f"{tile_label(WILDCARD, alphabet)} can be any letter.")
    if not alphabet.is_english:
        sentences += _about_folds(alphabet)
    return " ".join(sentences)


def _about_folds(alphabet: Alphabet) -> list[str]:
    """Return what a pupil must know of the letters that are on no tile."""
    folds = [
        f"{letter} as {spelling}" for letter, spelling in alphabet.folds.items() if letter.islower()
    ]
    return [f"Spell {listing(folds, most=6)}."] if folds else []


def _scoring(rules: Rules) -> str:
    """Return the points for each length, as in "3 or 4 letters: 1"."""
    longest = max(_LONGEST_SCORED, rules.shortest)
    parts = []
    for points, group in groupby(range(rules.shortest, longest + 1), rules.point_table.__getitem__):
        lengths = list(group)
        letters = " or ".join(map(str, lengths))
        if longest in lengths and not rules.points_per_further_letter:
            letters = f"{lengths[0]} or more"
        parts.append(f"{letters} letters: {points:,}")
    if rules.points_per_further_letter:
        parts.append(f"each further letter: {rules.points_per_further_letter:,}")
    return "Points for " + " &ensp;|&ensp; ".join(parts)


def _section(
    sheet: Worksheet, puzzle: Puzzle, number: int, giveaways: set[str], *, is_half: bool
) -> Iterator[str]:
    yield f'<section class="{"half" if is_half else "whole"}">'
    yield f"<h2>{_heading(sheet, puzzle, number)}</h2>"
    yield '<div class="puzzle">'
    yield draw_board(puzzle.board, _tile_size(puzzle, is_half=is_half))
    yield '<div class="answers">'
    if puzzle.targets:
        yield '<ol class="targets">'
        for target in puzzle.targets:
            yield _boxes_and_clue(target, giveaways, puzzle.board.alphabet)
        yield "</ol><h3>Other words</h3>"
    if is_half:
        yield _lines()
    yield "</div></div>"
    yield _lines()
    yield "</section>"


def _heading(sheet: Worksheet, puzzle: Puzzle, number: int) -> str:
    if puzzle.targets:
        task = f"Find {counted(len(puzzle.targets), sheet.target_name)}."
    elif len(puzzle.common_words) > 1:
        task = f"There are {len(puzzle.common_words):,} everyday words. How many can you find?"
    else:
        task = "How many words can you find?"
    return f"Board {number} <span>{task}</span>"


def _tile_size(puzzle: Puzzle, *, is_half: bool) -> float:
    board = puzzle.board
    if is_half:
        return min(_LARGEST_TILE, _HALF_PAGE_BOARD / max(board.height, board.width))
    wanted = max(_WHOLE_PAGE_BOARD / board.height, _LEAST_WANTED_TILE)
    return min(wanted, _LARGEST_TILE, _LARGEST_BOARD / board.height, _PAGE_WIDTH / board.width)


def _boxes_and_clue(target: Target, giveaways: set[str], alphabet: Alphabet) -> str:
    """Return a box for each letter of a word, and its meaning with any answer blanked out."""
    parts = re.split(r"(\w+)", without_relatives(target.meaning, target.word, alphabet=alphabet))
    clue = "".join(BLANK if alphabet.fold(part) in giveaways else part for part in parts)
    boxes = "<i></i>" * len(target.word)
    return f'<li><div class="boxes">{boxes}</div><p>{escaped(clue)}</p></li>'


def _lines() -> str:
    return f'<div class="lines"><div>{"<i></i>" * _LINES_DRAWN}</div></div>'
