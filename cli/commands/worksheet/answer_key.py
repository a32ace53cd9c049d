"""Lays out the answer key: each board's targets with their paths, and then its common words."""

from collections.abc import Iterator

from ....protocol.boggle.board import WILDCARD, Board
from ....protocol.text import counted
from ....server.language import Language
from .drawing import board_as_text, draw_board, draw_path, is_drawn_in_part, tile_label
from .markup import escaped, lang_attribute
from .worksheet import Puzzle, Target, Worksheet

_SMALL_BOARD_MILLIMETRES = 32
# A longer list is set as a paragraph, which takes less than half the paper.
_MAX_WORDS_IN_COLUMNS = 120


def answer_key(sheet: Worksheet) -> Iterator[str]:
    yield '<div class="key">'
    yield f"<header><h1>Answer key <span>{escaped(sheet.title)}</span></h1>"
    if any(puzzle.targets for puzzle in sheet.puzzles):
        yield "<p>Each word starts at the black circle, and follows the arrows.</p>"
    yield "</header>"
    for number, puzzle in enumerate(sheet.puzzles, 1):
        yield from _section(sheet, puzzle, number)
    yield "</div>"


def _section(sheet: Worksheet, puzzle: Puzzle, number: int) -> Iterator[str]:
    board = puzzle.board
    is_short = len(puzzle.common_words) <= _MAX_WORDS_IN_COLUMNS
    yield f'<section class="{"short" if is_short else "long"}">'
    summary = counted(len(puzzle.targets), sheet.target_name) if puzzle.targets else ""
    yield f"<h2>Board {number} <span>{summary}</span></h2>"
    yield '<div class="beside">'
    if puzzle.targets:
        yield '<div class="paths">'
        for index, target in enumerate(puzzle.targets, 1):
            yield _figure(board, target, index)
        yield "</div>"
    elif not is_drawn_in_part(board):
        yield draw_board(board, _SMALL_BOARD_MILLIMETRES / max(board.height, board.width))

    noun = "other everyday word" if puzzle.targets else "everyday word"
    yield f'<div class="others"><h3>{counted(len(puzzle.common_words), noun)}</h3>'
    yield f'<ul class="words"{lang_attribute(board.alphabet)}>'
    yield from (f"<li>{escaped(word)}</li>" for word in puzzle.common_words)
    yield "</ul></div></div>"
    if puzzle.rare_count:
        yield f'<p class="small">{escaped(_about_rare_words(puzzle, sheet.language))}</p>'
    yield "</section>"


def _figure(board: Board, target: Target, index: int) -> str:
    alphabet = board.alphabet
    notes = [target.meaning] if target.meaning else []
    for cell, letter in zip(target.path, board.spell(target.word, target.path), strict=True):
        if board.tiles[cell] == WILDCARD:
            notes.append(f"{tile_label(WILDCARD, alphabet)} is {alphabet.upper(letter)}.")
    if is_drawn_in_part(board):
        row, column = target.path[0]
        notes.append(f"From row {row + 1}, column {column + 1}.")
    drawing = draw_path(board, target.word, target.path, _SMALL_BOARD_MILLIMETRES)
    caption = f"<b{lang_attribute(alphabet)}>{index}. {escaped(alphabet.upper(target.word))}</b>"
    caption += "".join(f"<p>{escaped(note)}</p>" for note in notes)
    return f"<figure>{drawing}<figcaption>{caption}</figcaption></figure>"


def _about_rare_words(puzzle: Puzzle, language: Language) -> str:
    text = f"Not listed: {counted(puzzle.rare_count, 'other word')} of the dictionary."
    if is_drawn_in_part(puzzle.board):
        return text
    command = f'boggle solve "{board_as_text(puzzle.board)}"'
    if language.own_file:
        command += f' --language "{language.own_file.name}"'
    elif not language.is_english:
        command += f" --language {language.code}"
    return f"{text} To see all: {command}"
