"""An oracle for sliding blocks that shares no code with the solver, and puzzles to try."""

from itertools import pairwise, product
from random import Random

from hypothesis import strategies as st

from netboggle.protocol.blocks.puzzle import Block, Puzzle


def cells(block):
    row, column, height, width = block
    return set(product(range(row, row + height), range(column, column + width)))


def successors(puzzle, blocks, metric):
    empty = set(product(range(puzzle.height), range(puzzle.width))).difference(*map(cells, blocks))
    for block in blocks:
        room, reached, waiting = empty | cells(block), {block}, [block]
        while waiting:
            start = waiting.pop()
            for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0)):
                moved = start
                while cells(moved := (moved[0] + down, moved[1] + right, *block[2:])) <= room:
                    waiting += [moved] * (metric == "moves" and moved not in reached)
                    reached.add(moved)
                    if metric != "slides":
                        break
        yield from (blocks - {block} | {moved} for moved in reached - {block})


def fewest(puzzle, metric):
    """None if it is impossible."""
    layer, length = {frozenset(puzzle.blocks)}, 0
    seen = set(layer)
    while layer:
        if any(blocks.issuperset(puzzle.goal) for blocks in layer):
            return length
        layer = {after for blocks in layer for after in successors(puzzle, blocks, metric)} - seen
        seen, length = seen | layer, length + 1
    return None


def assert_solves(puzzle, slides):
    blocks = {block[:2]: block[2:] for block in puzzle.blocks}
    empty = set(product(range(puzzle.height), range(puzzle.width)))
    empty.difference_update(*map(cells, puzzle.blocks))
    for start, end in slides:
        assert (start[0] == end[0]) != (start[1] == end[1])
        height, width = blocks[end] = blocks.pop(start)
        empty |= cells((*start, height, width))
        rows, columns = abs(start[0] - end[0]), abs(start[1] - end[1])
        assert cells((*min(start, end), height + rows, width + columns)) <= empty
        empty -= cells((*end, height, width))
    assert all(blocks.get(block[:2]) == block[2:] for block in puzzle.goal)


def length(slides, metric):
    """In steps, each must have a line of its own."""
    if metric == "steps":
        assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in slides)
    joined = sum(first[1] == second[0] for first, second in pairwise(slides))
    return len(slides) - joined * (metric == "moves")


def scattered(height, width, shapes, random):
    """Those that do not fit are left out."""
    blocks, taken = [], set()
    for shape in shapes:
        for _ in range(50 if shape[0] <= height and shape[1] <= width else 0):
            place = random.randint(0, height - shape[0]), random.randint(0, width - shape[1])
            if taken.isdisjoint(cells(block := Block(*place, *shape))):
                blocks.append(block)
                taken |= cells(block)
                break
    return tuple(blocks)


@st.composite
def small_puzzles(draw):
    height, width = draw(st.sampled_from([(1, 5), (2, 4), (3, 3), (4, 2), (3, 4), (4, 3)]))
    shape = st.sampled_from([(1, 1), (1, 1), (1, 2), (2, 1), (2, 2), (1, 3)])
    shapes, random = draw(st.lists(shape, min_size=1, max_size=5)), Random(draw(st.integers()))
    goal = scattered(height, width, shapes[: draw(st.integers(1, 5))], random)
    return Puzzle(height, width, scattered(height, width, shapes, random), goal)
