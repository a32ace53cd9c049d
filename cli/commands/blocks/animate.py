"""Animates a solution on standard error, so that the moves can still go down a pipe."""

import sys
import time

from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.output import create_output
from prompt_toolkit.renderer import print_formatted_text

from ....client.blocks.screens import animation
from ....client.blocks.screens.tray import draw_tray
from ....client.screens.style import STYLE, render
from ....client.screens.text import Size, clip, plain
from ....protocol.blocks.puzzle import Puzzle
from ....server.blocks.solution import Shift, as_moves
from ...common.runner import note

_STEP_SECONDS, _LONGEST_SECONDS = 0.12, 30


def show(puzzle: Puzzle, shifts: list[Shift]) -> None:
    """A long solution goes faster, and skips frames if it must. Ctrl-C skips the rest."""
    if not sys.stderr.isatty():
        note("--show needs a terminal")
        return
    output, blocks, total = create_output(sys.stderr), list(puzzle.blocks), len(as_moves(shifts))
    is_ascii_only = not output.encoding().lower().startswith("utf")
    steps, height = list(animation.steps(blocks, shifts)), 0

    def draw(moves: int, number: int | None) -> None:
        nonlocal height
        rows, columns = output.get_size()
        tray = draw_tray(puzzle, blocks, Size(columns - 1, min(rows - 2, 40)), number)
        lines = [*tray.lines, clip(plain(f"move {moves:,} of {total:,}"), columns - 1), []]
        output.cursor_up(height)
        text = FormattedText(render(lines, ascii_only=is_ascii_only))
        print_formatted_text(output, text, STYLE)
        height = len(lines) - 1

    pace = min(_STEP_SECONDS, _LONGEST_SECONDS / (len(steps) + 1))
    output.hide_cursor()
    try:
        draw(0, None)
        began = time.monotonic()
        for index, (moves, number, block) in enumerate(steps, start=1):
            blocks[number] = block
            if (early := began + index * pace - time.monotonic()) > 0 or index == len(steps):
                time.sleep(max(0, early))
                draw(moves, number)
    except KeyboardInterrupt:
        output.write("\n")
    finally:
        output.show_cursor()
        output.flush()
