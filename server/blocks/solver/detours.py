"""Finishes a search's solution: takes out its detours, and turns its hops into slides."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from ....protocol.blocks.puzzle import Puzzle, Shape, Slide
from ..grid import Cell
from ..tray import Hop, Tray

# A pass shares these among all the hops, so it looks less hard at a very long solution.
_HOPS_EXAMINED_IN_A_PASS = 2_000_000
_ROUTES_TRIED_IN_A_PASS = 20_000
_SHORTEST_LOOK_AHEAD = 2
_FURTHEST_LOOK_AHEAD = 200
_MAX_PASSES = 3


class _Shortcut(NamedTuple):
    """Says that a run of hops has the same effect as one hop, or as none if `hop` is None."""

    run_length: int
    hop: Hop | None


def as_slides(puzzle: Puzzle, hops: list[Hop]) -> list[Slide]:
    """Return the fewest straight slides that make each of the hops."""
    tray = Tray(puzzle)
    slides: list[Slide] = []
    for hop in hops:
        stops = tray.route(*hop)
        assert stops, f"a search made the impossible move {hop}"
        slides += pairwise(map(tray.grid.place, stops))
        tray.move(*hop)
    return slides


def without_detours(
    puzzle: Puzzle, hops: list[Hop], is_late: Callable[[], bool] = lambda: False
) -> list[Hop]:
    """Return the hops with their detours taken out. Stop looking for more once `is_late()`."""
    for _ in range(_MAX_PASSES):
        length_before = len(hops)
        hops = _take_shortcuts(puzzle, hops, is_late)
        if len(hops) == length_before:
            break
    return hops


def _take_shortcuts(puzzle: Puzzle, hops: list[Hop], is_late: Callable[[], bool]) -> list[Hop]:
    """Make one pass, which replaces runs of hops that have the effect of one hop or of none."""
    shapes = _shapes_moved(puzzle, hops)
    affordable_look_ahead = _HOPS_EXAMINED_IN_A_PASS // (len(hops) + 1)
    look_ahead = max(_SHORTEST_LOOK_AHEAD, min(_FURTHEST_LOOK_AHEAD, affordable_look_ahead))
    most_tries = 1 + _ROUTES_TRIED_IN_A_PASS // (len(hops) + 1)
    tray = Tray(puzzle)
    kept = []
    index = 0
    while index < len(hops) and not is_late():
        ahead = slice(index, index + look_ahead)
        # The first of these is the next hop on its own, which is known to be legal.
        chosen, *longer = _find_shortcuts(tray, hops[ahead], shapes[ahead])
        for shortcut in reversed(longer[-most_tries:]):
            if shortcut.hop is None or tray.route(*shortcut.hop):
                chosen = shortcut
                break
        if chosen.hop:
            tray.move(*chosen.hop)
            kept.append(chosen.hop)
        index += chosen.run_length
    return kept + hops[index:]


def _shapes_moved(puzzle: Puzzle, hops: list[Hop]) -> list[Shape]:
    tray = Tray(puzzle)
    shapes = []
    for start, end in hops:
        shapes.append(tray.shapes[start])
        tray.move(start, end)
    return shapes


def _find_shortcuts(tray: Tray, hops: list[Hop], shapes: list[Shape]) -> list[_Shortcut]:
    """Return the shortcuts that start at the first hop, shortest run first. Some may be blocked."""
    shortcuts = []
    changed: set[tuple[Cell, Shape]] = set()  # These blocks have left or arrived since the start.
    for run_length, ((start, end), shape) in enumerate(zip(hops, shapes, strict=True), start=1):
        changed ^= {(start, shape), (end, shape)}
        if not changed:
            shortcuts.append(_Shortcut(run_length, None))
        elif len(changed) == 2:
            (one, moved_shape), (other, _) = changed
            hop = (one, other) if tray.shapes.get(one) == moved_shape else (other, one)
            shortcuts.append(_Shortcut(run_length, hop))
    return shortcuts
