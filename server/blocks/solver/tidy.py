"""Turns a search's hops into slides, and takes the detours out of a solution."""

from collections.abc import Callable
from itertools import pairwise

from ....protocol.blocks.puzzle import Puzzle, Shape
from ..grid import Cell
from ..tray import Hop, Slide, Tray

# A pass does about this much, so that in a very long solution it looks less hard.
_LOOKS, _ROUTES = 2_000_000, 20_000
_FURTHEST_LOOK_AHEAD = 200
_MOST_PASSES = 3


def as_slides(puzzle: Puzzle, hops: list[Hop]) -> list[Slide]:
    tray, slides = Tray(puzzle), list[Slide]()
    for hop in hops:
        stops = tray.route(*hop)
        assert stops, f"a search made the impossible move {hop}"
        slides += pairwise(map(tray.grid.place, stops))
        tray.move(*hop)
    return slides


def tidied(
    puzzle: Puzzle, hops: list[Hop], is_late: Callable[[], bool] = lambda: False
) -> list[Hop]:
    for _pass in range(_MOST_PASSES):
        before, hops = len(hops), _shortened(puzzle, hops, is_late)
        if len(hops) == before:
            break
    return hops


def _shortened(puzzle: Puzzle, hops: list[Hop], is_late: Callable[[], bool]) -> list[Hop]:
    """Any run of hops that comes to one, or to none, is replaced by that."""
    tray, shapes = Tray(puzzle), []
    for start, end in hops:
        shapes.append(tray.shapes[start])
        tray.move(start, end)
    look_ahead = max(2, min(_FURTHEST_LOOK_AHEAD, _LOOKS // (len(hops) + 1)))
    tries = 1 + _ROUTES // (len(hops) + 1)
    tray, kept, index = Tray(puzzle), [], 0
    while index < len(hops) and not is_late():
        changed = set[tuple[Cell, Shape]]()
        shortcuts = []
        for later in range(index, min(len(hops), index + look_ahead)):
            changed ^= {(corner, shapes[later]) for corner in hops[later]}
            if len(changed) <= 2:
                ends = sorted(changed, key=lambda placed: tray.shapes.get(placed[0]) != placed[1])
                shortcuts.append((later, [corner for corner, _ in ends]))
        tried = (s for s in shortcuts[:0:-1][:tries] if not s[1] or tray.route(*s[1]))
        later, corners = next(tried, shortcuts[0])
        if corners:
            tray.move(*corners)
            kept.append((corners[0], corners[1]))
        index = later + 1
    return kept + hops[index:]
