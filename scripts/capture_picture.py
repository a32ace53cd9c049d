"""Plays part of a real round in a pseudo-terminal, and saves its screen as docs/play.svg."""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from html import escape
from itertools import groupby
from pathlib import Path

import pyte

from support.processes import ServerProcess, command
from support.terminal import ENTER, Terminal
from support.wire import Wire

PICTURE = Path(__file__).resolve().parent.parent / "docs/play.svg"
CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 18, 12
BACKGROUND = "#1b1e24"
COLOURS = {
    "default": "#dde1e8",
    "brightblack": "#7d8594",
    "red": "#f2777a",
    "green": "#8fd18a",
    "blue": "#6cb0f5",
    "magenta": "#d39bf0",
}
RIVALS = {"bo": "rid ride rides dine diner tend lend yield one", "cy": "deal ten nose frost"}
GUESSES = "rides trend lend roster tender frost yield rent dead friend"


def play(stack: ExitStack) -> pyte.Screen:
    """Play a round up to the moment that the picture shows, and return the player's screen."""
    server = ServerProcess("-b", "board1.txt").wait_until_listening()
    stack.callback(server.stop)
    client = command("boggle-client", server.address, "--name", "ana")
    terminal = stack.enter_context(closing(Terminal(client)))
    terminal.wait_for("YOUR WORDS", pressing=ENTER)
    for name, words in RIVALS.items():
        rival = stack.enter_context(closing(Wire.connect(server.port)))
        rival.hello(name)
        rival.expect("round")
        for word in words.split():
            rival.guess(word)
    terminal.type(GUESSES.replace(" ", ENTER) + ENTER + "friendl")
    terminal.wait_for("> friendl", "2:54")
    return terminal.screen


def shapes(screen: pyte.Screen) -> Iterator[str]:
    """Yield the SVG elements that draw the screen, for one run of same-styled cells at a time."""
    for row in range(screen.lines):
        cells = [(column, screen.buffer[row][column]) for column in range(screen.columns)]
        for style, group in groupby(cells, key=lambda cell: cell[1]._replace(data="")):
            run = [(MARGIN + column * CELL_WIDTH, cell.data) for column, cell in group]
            colour = COLOURS[style.fg]
            top = MARGIN + row * CELL_HEIGHT
            if style.reverse:
                size = f'width="{len(run) * CELL_WIDTH}" height="{CELL_HEIGHT}"'
                yield f'<rect x="{run[0][0]}" y="{top}" {size} fill="{colour}"/>'
                colour = BACKGROUND
            weight = ' font-weight="bold"' if style.bold else ""
            # Each character has its own position, so that columns line up in any font.
            spans = "".join(
                f'<tspan x="{x}">{escape(char)}</tspan>' for x, char in run if char != " "
            )
            if spans:
                yield f'<text y="{top + CELL_HEIGHT - 4}" fill="{colour}"{weight}>{spans}</text>'


def main() -> None:
    with ExitStack() as stack:
        screen = play(stack)
    width = screen.columns * CELL_WIDTH + 2 * MARGIN
    height = screen.lines * CELL_HEIGHT + 2 * MARGIN
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"',
        ' font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15">',
        f'<rect width="100%" height="100%" rx="8" fill="{BACKGROUND}"/>',
        *shapes(screen),
        "</svg>\n",
    ]
    PICTURE.write_text("\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
