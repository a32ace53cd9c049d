"""Compares the Python backends with pyggle for speed, and with a nested-dict trie for memory."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from typing import Any

import pyggle
from measure import at_least, at_most, bytes_held, in_batches, load_words, race, rolled

from netboggle.protocol.boggle.board import Board
from netboggle.server.boggle.formats.board_text import read_board
from netboggle.server.boggle.rules import STANDARD
from netboggle.server.boggle.solving.solver import solve
from netboggle.server.dictionary import BACKENDS, build_permanent

BOARDS = 2000
Solver = Callable[[Board], Iterable[str]]


def dice_boards() -> list[Board]:
    """Return rolled boards that have no Qu, for which pyggle has no tile."""
    boards = (read_board(text) for text in rolled("4x4", 2 * BOARDS) if "Qu" not in text)
    return list(islice(boards, BOARDS))


def pyggle_solver(words: list[str]) -> Solver:
    peer = pyggle.Boggle([["a"]], [word for word in words if len(word) >= STANDARD.shortest])

    def solve_reusing_trie(board: Board) -> Iterable[str]:
        peer.board = board.rows
        return peer.solve()

    return solve_reusing_trie


def solve_all(solver: Solver, boards: list[Board]) -> None:
    for board in boards:
        solver(board)


def nested_dicts(words: list[str]) -> dict[str, Any]:
    root: dict[str, Any] = {}
    for word in words:
        node = root
        for letter in word:
            node = node.setdefault(letter, {})
        node[""] = True
    return root


def main() -> None:
    words, boards = load_words(), dice_boards()
    builders: dict[str, Callable[[], object]] = {
        "dlb": lambda: BACKENDS["dlb"](words),
        # This backend is a list of the strings, so they are copied to make their memory count.
        "simple": lambda: BACKENDS["simple"](" ".join(words).split()),
        "nested dicts": lambda: nested_dicts(words),
    }
    sizes = {name: bytes_held(build) for name, build in builders.items()}

    solvers = {"pyggle": pyggle_solver(words)}
    for name in ("dlb", "simple"):
        dictionary = build_permanent(BACKENDS[name], words)  # This freezes pyggle's trie too.
        solvers[name] = partial(solve, dictionary, shortest=STANDARD.shortest)
    for board in boards[:200]:
        if len({frozenset(solver(board)) for solver in solvers.values()}) != 1:
            raise SystemExit(f"the solvers disagree on {board.rows}")
    jobs = {name: partial(solve_all, solver) for name, solver in solvers.items()}
    seconds = race(jobs, in_batches(boards, 50))

    for name, value in seconds.items():
        print(f"{name:14}{value / BOARDS * 1e6:8,.0f} µs a 4x4 dice board")
    for name, size in sizes.items():
        print(f"{name:14}{size / 1e6:8.1f} MB")
    at_least(2, seconds["pyggle"] / seconds["dlb"], "dlb's speed over pyggle's")
    at_most(0.5, sizes["dlb"] / sizes["nested dicts"], "dlb's memory over nested dicts'")


if __name__ == "__main__":
    main()
