"""Animates a solution on standard error, so that the moves can still go down a pipe."""

import sys
import time

from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.output import create_output
from prompt_toolkit.renderer import print_formatted_text

from ....client.blocks.screens import animation
from ....client.blocks.screens.tray import draw_tray
from ....client.screens.drawing.style import STYLE, render
from ....client.screens.drawing.text import Size, clip, plain
from ....protocol.blocks.puzzle import Puzzle
from ....server.blocks.solution import Shift, as_moves
from ...common import signals
from ...common.runner import note
from ...common.streams import is_terminal

_STEP_SECONDS = 0.12
_LONGEST_SECONDS = 30
_MAX_TRAY_ROWS = 40


def show(puzzle: Puzzle, shifts: list[Shift]) -> None:
    """Animate the solution. Ctrl-C skips the rest.

    A long solution runs faster, and skips frames if it must.
    """
    if not is_terminal(sys.stderr):
        note("--show needs a terminal")
        return
    output = create_output(sys.stderr)
    blocks = list(puzzle.blocks)
    total = len(as_moves(shifts))
    steps = list(animation.steps(blocks, shifts))
    drawn_height = 0

    def draw(moves: int, moved_block: int | None) -> None:
        nonlocal drawn_height
        rows, columns = output.get_size()
        tray = draw_tray(
            puzzle, blocks, Size(columns - 1, min(rows - 2, _MAX_TRAY_ROWS)), moved_block
        )
        lines = [*tray.lines, clip(plain(f"move {moves:,} of {total:,}"), columns - 1), []]
        # The cursor shows between frames, so that Ctrl-Z does not leave the shell without one.
        with signals.unwinding():
            try:
                output.hide_cursor()
                output.cursor_up(drawn_height)
                print_formatted_text(output, FormattedText(render(lines, output.encoding())), STYLE)
            finally:
                output.show_cursor()
                output.flush()
        drawn_height = len(lines) - 1

    step_seconds = min(_STEP_SECONDS, _LONGEST_SECONDS / (len(steps) + 1))
    try:
        draw(0, None)
        began = time.monotonic()
        for index, (moves, moved_block, block) in enumerate(steps, start=1):
            blocks[moved_block] = block
            seconds_early = began + index * step_seconds - time.monotonic()
            if seconds_early > 0 or index == len(steps):
                time.sleep(max(0, seconds_early))
                draw(moves, moved_block)
    except KeyboardInterrupt:
        output.write("\n")
        output.flush()
