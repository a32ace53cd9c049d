"""Tests the sliding-block searches against brute force and published solutions."""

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

from support.blocks import assert_solves, fewest, scattered, small_puzzles, solution_length

KLOTSKI = shipped.puzzle("klotski")
needs_kernel = pytest.mark.skipif(not kernel.AVAILABLE, reason="the kernel is not built")
EXACT_SEARCHES = [BestFirst, pytest.param(KernelSearch, marks=needs_kernel)]


def run_to_end(search):
    while (status := search.advance()) is SearchStatus.SEARCHING:
        pass
    return status


def read_tsv(path):
    with path.open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


@pytest.mark.parametrize("search_type", EXACT_SEARCHES)
@pytest.mark.parametrize("metric", Metric)
@settings(max_examples=50)
@given(small_puzzles())
def test_shortest_solutions_are_as_short_as_by_brute_force(search_type, metric, puzzle):
    search, expected = search_type(puzzle, metric), fewest(puzzle, metric)
    assert run_to_end(search) is (
        SearchStatus.IMPOSSIBLE if expected is None else SearchStatus.SOLVED
    )
    if expected is not None:
        slides = as_slides(puzzle, search.hops())
        assert_solves(puzzle, slides)
        assert solution_length(slides, metric) == expected


@settings(max_examples=150)
@given(small_puzzles())
def test_the_other_searches_are_right_and_removing_detours_does_no_harm(puzzle):
    is_possible = fewest(puzzle, "moves") is not None
    if find_obstacle(puzzle) or not puzzle.goal:
        assert is_possible == (not puzzle.goal)
        return
    searches = [BestFirst(puzzle, None), Explorer(puzzle), Planner(puzzle, None)]
    if kernel.AVAILABLE:
        searches.append(KernelSearch(puzzle, None))
    for search in searches:
        status = run_to_end(search)
        if not (status is SearchStatus.STUCK and isinstance(search, Planner)):
            assert status is (SearchStatus.SOLVED if is_possible else SearchStatus.IMPOSSIBLE)
        if status is SearchStatus.SOLVED:
            hops = without_detours(puzzle, search.hops())
            assert len(hops) <= len(search.hops())
            assert_solves(puzzle, as_slides(puzzle, hops))


def test_detours_are_taken_out():
    puzzle = Puzzle(3, 3, (Block(0, 0, 1, 1), Block(2, 2, 1, 1)), (Block(0, 2, 1, 1),))
    assert without_detours(puzzle, [(0, 4), (10, 9), (4, 5), (9, 10), (5, 1), (1, 2)]) == [(0, 2)]


@needs_kernel
def test_klotski():
    lengths = [solution_length(solve(KLOTSKI, metric).slides, metric) for metric in Metric]
    assert (lengths, len(solve(KLOTSKI).slides)) == ([116, 90, 81], 90)


@needs_kernel
def test_the_kernel_takes_many_shapes_and_checks_its_arguments():
    shapes = [(1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1), (1, 4), (4, 1), (2, 3)]
    blocks = scattered(8, 8, shapes, Random(2))
    puzzle = Puzzle(8, 8, blocks, (Block(7, 7, 1, 1),))
    search = KernelSearch(puzzle, Metric.MOVES)
    assert run_to_end(search) is SearchStatus.SOLVED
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
    ids=["sparse", "busy", "mostly one-cell blocks"],
)
def test_large_trays_are_planned(side, shapes):
    random = Random(side)
    blocks = scattered(side, side, shapes, random)
    goal = scattered(side, side, shapes, random)
    puzzle = Puzzle(side, side, blocks, goal)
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
    assert all(count in shipped.GRADES[name.partition("-")[0]] for name, count in graded.items())
    for grade, lengths in shipped.GRADES.items():
        fresh = {generator.make_puzzle(grade, Random(seed)) for seed in range(3)}
        assert [moves(puzzle) in lengths for puzzle in fresh] == [True] * 3


@needs_kernel
def test_the_published_course_puzzles(reference):
    cases = read_tsv(reference / "blocks/cases.tsv")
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
    """Check the smaller trays. The benchmark checks the 5x6 ones too."""
    for row in read_tsv(reference / "blocks/shortest.tsv"):
        folder = reference / "blocks" / row["tier"]
        puzzle = read_puzzle(folder / row["initial"], folder / row["goal"])
        if puzzle.height * puzzle.width >= 5 * 6:
            continue
        for metric in Metric:
            assert solution_length(solve(puzzle, metric).slides, metric) == int(row[metric]), row


def test_a_state_with_millions_of_moves_is_expanded_over_many_turns():
    units = tuple(Block(row, column, 1, 1) for row in range(0, 60, 2) for column in range(0, 60, 2))
    one_goal = (Block(59, 59, 1, 1),)
    two_goals = (Block(59, 59, 1, 1), Block(59, 58, 1, 1))
    assert solve(Puzzle(60, 60, units, one_goal), Metric.MOVES).states < 10
    search = BestFirst(Puzzle(60, 60, units, two_goals), Metric.MOVES)
    assert search.advance() is SearchStatus.SEARCHING
    assert search.states < 1_000
