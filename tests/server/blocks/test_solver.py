import csv
import itertools
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings

from netboggle.protocol.blocks.puzzle import Block, Puzzle
from netboggle.server import kernel
from netboggle.server.blocks import generator, shipped, solution
from netboggle.server.blocks.puzzle_reader import read_puzzle
from netboggle.server.blocks.solver import GaveUpError, Metric, SearchLimits, solve
from netboggle.server.blocks.solver.best_first import BestFirst, Explorer
from netboggle.server.blocks.solver.detours import as_slides, without_detours
from netboggle.server.blocks.solver.in_kernel import KernelSearch
from netboggle.server.blocks.solver.inspection import find_obstacle
from netboggle.server.blocks.solver.planner import Planner
from netboggle.server.blocks.solver.search import SearchStatus

from support.blocks import assert_solves, fewest, length, scattered, small_puzzles

KLOTSKI = shipped.puzzle("klotski")
needs_kernel = pytest.mark.skipif(not kernel.AVAILABLE, reason="the kernel is not built")
EXACT = [BestFirst, pytest.param(KernelSearch, marks=needs_kernel)]


def finish(search):
    while (status := search.advance()) is SearchStatus.SEARCHING:
        pass
    return status


def rows(path):
    with path.open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


@pytest.mark.parametrize("kind", EXACT)
@pytest.mark.parametrize("metric", Metric)
@settings(max_examples=50)
@given(small_puzzles())
def test_shortest_solutions_are_as_short_as_the_oracle_s(kind, metric, puzzle):
    search, expected = kind(puzzle, metric), fewest(puzzle, metric)
    assert finish(search) is (SearchStatus.IMPOSSIBLE if expected is None else SearchStatus.SOLVED)
    if expected is not None:
        assert_solves(puzzle, slides := as_slides(puzzle, search.hops()))
        assert length(slides, metric) == expected


@settings(max_examples=150)
@given(small_puzzles())
def test_the_other_searches_are_right_and_tidying_does_no_harm(puzzle):
    is_possible = fewest(puzzle, "moves") is not None
    if find_obstacle(puzzle) or not puzzle.goal:
        assert is_possible == (not puzzle.goal)
        return
    searches = [BestFirst(puzzle, None), Explorer(puzzle), Planner(puzzle, None)]
    for search in searches + [KernelSearch(puzzle, None) for _ in range(kernel.AVAILABLE)]:
        status = finish(search)
        if not (status is SearchStatus.STUCK and isinstance(search, Planner)):
            assert status is (SearchStatus.SOLVED if is_possible else SearchStatus.IMPOSSIBLE)
        if status is SearchStatus.SOLVED:
            hops = without_detours(puzzle, search.hops())
            assert len(hops) <= len(search.hops())
            assert_solves(puzzle, as_slides(puzzle, hops))


def test_tidying_takes_out_detours():
    puzzle = Puzzle(3, 3, (Block(0, 0, 1, 1), Block(2, 2, 1, 1)), (Block(0, 2, 1, 1),))
    assert without_detours(puzzle, [(0, 4), (10, 9), (4, 5), (9, 10), (5, 1), (1, 2)]) == [(0, 2)]


@needs_kernel
def test_klotski():
    lengths = [length(solve(KLOTSKI, metric).slides, metric) for metric in Metric]
    assert (lengths, len(solve(KLOTSKI).slides)) == ([116, 90, 81], 90)


@needs_kernel
def test_the_kernel_takes_many_shapes_and_checks_its_arguments():
    shapes = [(1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1), (1, 4), (4, 1), (2, 3)]
    blocks = scattered(8, 8, shapes, Random(2))
    puzzle = Puzzle(8, 8, blocks, (Block(7, 7, 1, 1),))
    assert finish(search := KernelSearch(puzzle, Metric.MOVES)) is SearchStatus.SOLVED
    assert len(search.hops()) == fewest(puzzle, "moves")
    for start in (b"\0\1", b"\2\0", b"\1\1", b"\0" * 66):
        with pytest.raises(ValueError, match="no tray"):
            kernel.native.TraySearch(2, b"\1\2", start, bytes(len(start)), 0, 0)


@pytest.mark.parametrize(
    ("side", "shapes"),
    [
        (256, [(1 + n * 7 % 30, 1 + n * 11 % 30) for n in range(12)]),
        (30, [(1 + n % 5, 1 + n * 3 % 4) for n in range(25)]),
        (20, [(2, 2), (1, 3), *[(1, 1)] * 330]),
    ],
    ids=["sparse", "busy", "a sea of small blocks"],
)
def test_large_trays_are_planned(side, shapes):
    random = Random(side)
    puzzle = Puzzle(side, side, *(scattered(side, side, shapes, random) for _ in range(2)))
    answer = solve(puzzle)
    assert answer.method == "planning"
    assert_solves(puzzle, answer.slides)


def test_one_hole_goes_straight_to_its_place():
    def all_but(hole):
        return tuple(Block(r, c, 1, 1) for r in range(60) for c in range(60) if (r, c) != hole)

    puzzle = Puzzle(60, 60, all_but((50, 3)), all_but((7, 40)))
    for metric in (None, Metric.STEPS):
        assert len(solve(puzzle, metric).slides) == 43 + 37


def test_a_wall_is_seen_to_be_impassable_however_much_else_can_move():
    others = tuple(Block(40, 3 * n, 2, 2) for n in range(8))
    puzzle = Puzzle(50, 30, (Block(0, 0, 1, 1), Block(1, 0, 1, 30), *others), (Block(49, 0, 1, 1),))
    assert solve(puzzle).slides is None


@pytest.mark.parametrize(
    "limits", [SearchLimits(seconds=2), SearchLimits(megabytes=0.01)], ids=["time", "memory"]
)
def test_giving_up_is_not_impossibility(limits):
    hard = replace(KLOTSKI, width=7, goal=(Block(3, 5, 2, 2), Block(0, 0, 1, 2), Block(0, 6, 2, 1)))
    with pytest.raises(GaveUpError, match="time" if limits.seconds == 2 else "memory"):
        solve(hard, Metric.STEPS, limits, clock=itertools.count().__next__)


@needs_kernel
def test_the_shipped_puzzles_grow_harder_and_fresh_ones_keep_to_their_grade():
    def moves(puzzle):
        return len(solution.as_moves(solution.shortest(puzzle)))

    graded = {name: moves(shipped.puzzle(name)) for name in shipped.NAMES[:-1]}
    assert list(graded.values()) == sorted(graded.values())
    assert all(count in shipped.GRADES[name[:-2]] for name, count in graded.items())
    for grade, lengths in shipped.GRADES.items():
        fresh = {generator.make_puzzle(grade, Random(seed)) for seed in range(3)}
        assert [moves(puzzle) in lengths for puzzle in fresh] == [True] * 3


@needs_kernel
def test_the_course_s_cases(reference):
    cases = rows(reference / "blocks/cases.tsv")
    assert len(cases) == 129
    for case in cases:
        folder = reference / "blocks" / case["tier"]
        puzzle = read_puzzle(folder / case["initial"], folder / case["goal"])
        slides = solve(puzzle).slides
        assert (slides is not None) == (case["solvable"] == "yes"), case
        if slides:
            assert_solves(puzzle, slides)


@needs_kernel
def test_the_published_shortest_solutions(reference):
    """The benchmark has the 5x6 trays too."""
    for row in rows(reference / "blocks/shortest.tsv"):
        folder = reference / "blocks" / row["tier"]
        puzzle = read_puzzle(folder / row["initial"], folder / row["goal"])
        for metric in Metric if puzzle.height * puzzle.width < 30 else ():
            assert length(solve(puzzle, metric).slides, metric) == int(row[metric]), row


def test_a_state_with_millions_of_moves_is_taken_in_spells():
    units = tuple(Block(row, column, 1, 1) for row in range(0, 60, 2) for column in range(0, 60, 2))
    one, two = (tuple(Block(59, 59 - n, 1, 1) for n in range(count)) for count in (1, 2))
    assert solve(Puzzle(60, 60, units, one), Metric.MOVES).states < 10
    search = BestFirst(Puzzle(60, 60, units, two), Metric.MOVES)
    assert (search.advance(), search.states < 1_000) == (SearchStatus.SEARCHING, True)
