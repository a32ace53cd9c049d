"""Solves sliding blocks by brute force, sharing no code with the solver, and makes test puzzles."""

from itertools import pairwise, product
from random import Random

from hypothesis import strategies as st

from netboggle.protocol.blocks.puzzle import Block, Puzzle

DIRECTIONS = ((0, 1), (1, 0), (0, -1), (-1, 0))
PLACES_TRIED = 50


def fewest(puzzle, metric):
    """Return the length of a shortest solution by this metric, or None if there is no solution."""
    layer = {frozenset(puzzle.blocks)}
    seen = set(layer)
    length = 0
    while layer:
        if any(blocks.issuperset(puzzle.goal) for blocks in layer):
            return length
        layer = {after for blocks in layer for after in _successors(puzzle, blocks, metric)} - seen
        seen |= layer
        length += 1
    return None


def assert_solves(puzzle, slides):
    """Check that every slide is straight and unobstructed, and that they reach the goal."""
    shapes = {(row, column): (height, width) for row, column, height, width in puzzle.blocks}
    empty = _empty_cells(puzzle, puzzle.blocks)
    for start, end in slides:
        rows, columns = abs(start[0] - end[0]), abs(start[1] - end[1])
        assert (rows == 0) != (columns == 0)
        height, width = shapes[end] = shapes.pop(start)
        empty |= _cells((*start, height, width))
        assert _cells((*min(start, end), height + rows, width + columns)) <= empty
        empty -= _cells((*end, height, width))
    for row, column, height, width in puzzle.goal:
        assert shapes.get((row, column)) == (height, width)


def solution_length(slides, metric):
    """Return a solution's length by this metric. For steps, check that each slide is one step."""
    if metric == "steps":
        assert all(abs(start[0] - end[0]) + abs(start[1] - end[1]) == 1 for start, end in slides)
    if metric == "moves":
        continued = sum(1 for (_, end), (next_start, _) in pairwise(slides) if end == next_start)
        return len(slides) - continued
    return len(slides)


def scattered(height, width, shapes, random):
    """Return blocks of these shapes at random places, leaving out those that do not fit."""
    blocks, taken = [], set()
    for block_height, block_width in shapes:
        if block_height > height or block_width > width:
            continue
        for _ in range(PLACES_TRIED):
            row = random.randint(0, height - block_height)
            column = random.randint(0, width - block_width)
            block = Block(row, column, block_height, block_width)
            if taken.isdisjoint(_cells(block)):
                blocks.append(block)
                taken |= _cells(block)
                break
    return tuple(blocks)


@st.composite
def small_puzzles(draw):
    height, width = draw(st.sampled_from([(1, 5), (2, 4), (3, 3), (4, 2), (3, 4), (4, 3)]))
    shape = st.sampled_from([(1, 1), (1, 1), (1, 2), (2, 1), (2, 2), (1, 3)])
    shapes = draw(st.lists(shape, min_size=1, max_size=5))
    random = Random(draw(st.integers()))
    goal = scattered(height, width, shapes[: draw(st.integers(1, 5))], random)
    return Puzzle(height, width, scattered(height, width, shapes, random), goal)


def _cells(block):
    row, column, height, width = block
    return set(product(range(row, row + height), range(column, column + width)))


def _empty_cells(puzzle, blocks):
    return _cells((0, 0, puzzle.height, puzzle.width)).difference(*map(_cells, blocks))


def _successors(puzzle, blocks, metric):
    """Yield each set of blocks that is one step, slide or move away."""
    empty = _empty_cells(puzzle, blocks)
    for block in blocks:
        for moved in _destinations(block, empty | _cells(block), metric):
            yield (blocks - {block}) | {moved}


def _destinations(block, space, metric):
    reached, waiting = {block}, [block]
    while waiting:
        row, column, height, width = waiting.pop()
        for down, right in DIRECTIONS:
            moved = (row + down, column + right, height, width)
            while _cells(moved) <= space:
                if metric == "moves" and moved not in reached:
                    waiting.append(moved)
                reached.add(moved)
                if metric != "slides":
                    break
                moved = (moved[0] + down, moved[1] + right, height, width)
    return reached - {block}
