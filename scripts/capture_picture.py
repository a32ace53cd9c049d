"""Plays a real round in a pseudo-terminal, and saves docs/play.svg and docs/results.svg."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, closing
from html import escape
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

import pyte

from support.processes import ServerProcess, command
from support.terminal import CTRL_D, ENTER, Terminal
from support.wire import Wire

DOCS = Path(__file__).resolve().parent.parent / "docs"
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
GUESSES = "rides trend lend roster tender frost yield rent friend rooster"


def play(stack: ExitStack) -> None:
    """Play a round, and save the player's screen during it and after it."""
    server = ServerProcess("-b", "board1.txt").wait_until_listening()
    stack.callback(server.stop)
    client = command("boggle-client", server.address, "--name", "ana")
    terminal = stack.enter_context(closing(Terminal(client)))
    terminal.wait_for("YOUR WORDS", pressing=ENTER)
    rivals = []
    for name, words in RIVALS.items():
        rival = stack.enter_context(closing(Wire.connect(server.port)))
        rival.hello(name)
        rival.expect("round")
        for word in words.split():
            rival.guess(word)
        rivals.append(rival)
    terminal.type(GUESSES.replace(" ", ENTER) + ENTER + "friendl")
    terminal.wait_for("> friendl", "2:54")
    save(terminal.screen, DOCS / "play.svg")

    for rival in rivals:
        rival.send("done")
    terminal.type("y" + CTRL_D)
    terminal.wait_for("best common word missed", "adjective)")
    save(terminal.screen, DOCS / "results.svg")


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


def save(screen: pyte.Screen, path: Path) -> None:
    width = screen.columns * CELL_WIDTH + 2 * MARGIN
    height = screen.lines * CELL_HEIGHT + 2 * MARGIN
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"',
        ' font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15">',
        f'<rect width="100%" height="100%" rx="8" fill="{BACKGROUND}"/>',
        *shapes(screen),
        "</svg>\n",
    ]
    path.write_text("\n".join(lines), encoding="utf-8")


def main() -> None:
    with ExitStack() as stack:
        # The round must not go into anyone's history, or be changed by what is there.
        home = stack.enter_context(TemporaryDirectory())
        os.environ.update(HOME=home, XDG_DATA_HOME=home, XDG_CONFIG_HOME=home)
        play(stack)


if __name__ == "__main__":
    main()
