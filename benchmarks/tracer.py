"""Times the kernel's tracer on wildcards, against `dlb` on plain boards, and on huge boards."""

import time
from collections.abc import Iterator
from random import Random
from typing import Any

from measure import at_most, load_words, rolled

from netboggle.protocol.boggle.board import Board
from netboggle.server.boggle.formats.board_text import read_board
from netboggle.server.boggle.rules import STANDARD
from netboggle.server.boggle.solving.solver import solve
from netboggle.server.dictionary import BACKENDS, Dictionary, build_permanent

PLAIN_BOARDS = 2_000
PLACINGS = 6
# These are the slowest boards that hill climbing has found.
ADVERSARIES = ["*EN*/LA*T/****/****", "*OO*/E*BS/****/***I", "*OI*/N**T/**S*/**S*"]


def seconds_to_solve(dictionary: Dictionary[Any], boards: list[Board]) -> float:
    start = time.process_time()
    for board in boards:
        solve(dictionary, board, STANDARD.shortest)
    return time.process_time() - start


def wildcard_boards() -> Iterator[str]:
    """Yield 4x4 boards with each number of wildcards from 0 to 16, placed at random."""
    random = Random(1)
    for wildcards in range(17):
        for text in ["PERSLATGSINETERS", *rolled("4x4", PLACINGS - 1)]:
            tiles = [tile for row in read_board(text).labels() for tile in row]
            for place in random.sample(range(16), wildcards):
                tiles[place] = "*"
            yield "".join(tiles)


def main() -> None:
    words = load_words()
    packed, dlb = (build_permanent(BACKENDS[name], words) for name in ("packed", "dlb"))

    dlb_seconds = seconds_to_solve(dlb, list(map(read_board, rolled("4x4", PLAIN_BOARDS))))
    print(f"dlb takes {dlb_seconds:.2f} s for {PLAIN_BOARDS:,} plain boards")
    groups = {"random placings": wildcard_boards(), "adversaries": ADVERSARIES, "all": ["*" * 16]}
    for name, texts in groups.items():
        seconds, text = max((seconds_to_solve(packed, [read_board(t)]), t) for t in texts)
        at_most(
            1, seconds / dlb_seconds, f"Wildcards, {name}: {text} takes {seconds:.2f} s, over dlb"
        )

    per_cell = {}
    for side, count in ((32, 50), (100, 5)):
        boards = list(map(read_board, rolled(f"{side}x{side}", count)))
        per_cell[side] = seconds_to_solve(packed, boards) / (count * side * side)
        print(f"{side}x{side}: {per_cell[side] * 1e6:.1f} µs a cell")
    at_most(2, per_cell[100] / per_cell[32], "A cell of 100x100 over one of 32x32")


if __name__ == "__main__":
    main()
