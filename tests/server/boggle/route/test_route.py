"""Tests of the Word Hunt route and of the searches behind it."""

from itertools import count, pairwise, permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from netboggle.protocol.boggle.board import Board
from netboggle.server.boggle.generation.dice import StableRandom
from netboggle.server.boggle.route.annealing import anneal
from netboggle.server.boggle.route.exact import search_exactly
from netboggle.server.boggle.route.graph import Graph
from netboggle.server.boggle.route.plan import plan_route, tile_index
from netboggle.server.boggle.route.tour import best_tour

from support.oracle import grids, touches


def graph_of(rows, weights):
    cells = list(Board(rows).tiles)
    near = [{n for n, other in enumerate(cells) if touches(cell, other)} for cell in cells]
    return Graph(weights[: len(cells)], near)


def random_graph(rows, seed=1):
    random = Random(seed)
    return graph_of(rows, [random.uniform(0, 3000) for _ in "".join(rows)])


def merit(graph, tour):
    """Return a key that is greater for a better tour: fewer jumps first, then more area."""
    jumps = sum(after not in graph.neighbours[before] for before, after in pairwise(tour))
    return -jumps, sum(graph.weights[n] * (len(tour) - k + 0.5) for k, n in enumerate(tour, 1))


def test_the_tile_index_follows_its_formula():
    assert tile_index([]) == 0
    assert tile_index(["cat", "cats"]) == pytest.approx(500**1.25 / 7)


@given(
    grids(["a", "a", "."], most=4).filter(lambda rows: len(Board(rows).tiles) <= 6),
    st.lists(st.integers(0, 9), min_size=6),
)
def test_the_exact_search_equals_brute_force(rows, weights):
    graph = graph_of(rows, weights)
    best = max(merit(graph, tour) for tour in permutations(range(graph.size)))
    from_any_start = search_exactly(graph, list(range(graph.size)), give_up=lambda: False)
    tour, proven = best_tour(graph, 1)
    assert sorted(tour) == sorted(from_any_start) == list(range(graph.size))
    assert (merit(graph, tour), merit(graph, from_any_start), proven) == (best, best, True)


def test_a_3x3_equals_brute_force():
    graph = random_graph(["aaa"] * 3)

    def tours(tour):
        if len(tour) == 9:
            yield tour
        for node in graph.neighbours[tour[-1]] - set(tour):
            yield from tours([*tour, node])

    best = max((t for start in range(9) for t in tours([start])), key=lambda t: merit(graph, t))
    assert search_exactly(graph, graph.greedy_tour(), give_up=lambda: False) == best


def test_sixteen_tiles_are_proven_however_short_the_time():
    assert best_tour(random_graph(["aaaa"] * 4), 1, clock=count(step=100).__next__)[1]


def test_annealing_comes_close_to_the_best():
    graph = random_graph([".aaa.", "aaaaa", "aa.aa", "aaaaa", ".aaa."])
    annealed = anneal(graph, list(range(20)), StableRandom(1), time_used=lambda: 0)
    jumps, area = merit(graph, annealed)
    assert jumps == 0
    assert area > 0.95 * merit(graph, search_exactly(graph, annealed, lambda: False))[1]


def test_a_large_board_stops_on_time_and_says_it_is_not_proven():
    graph = random_graph(["a" * 9] * 9)
    tour, proven = best_tour(graph, 300, clock=count().__next__)
    assert (sorted(tour), proven) == (list(range(81)), False)
    assert merit(graph, tour) > (0, 1.1 * sum(graph.weights) * 81 / 2)


def test_each_word_is_listed_once_under_its_first_tile_and_longest_first():
    words = {(0, 0): ["tat"], (0, 1): [], (0, 2): ["tas", "tat", "tats"], (0, 4): []}
    route = plan_route(Board(["tat.s"]), words, 1)
    assert [(stop.cell[1], stop.words) for stop in route.stops] == [
        (2, ["tats", "tas", "tat"]),
        (1, []),
        (0, []),
        (4, []),
    ]
    assert (route.jumps, route.points, route.proven) == (1, 600, True)
    assert route.area == pytest.approx(600**1.25 / 10 * 3.5 + 100**1.25 / 3 * 1.5)
