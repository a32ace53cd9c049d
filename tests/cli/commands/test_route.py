"""Tests `boggle route` by running the real command."""

import json
from itertools import pairwise
from pathlib import Path

import pytest

from support import BOARD1, ON_BOARD1
from support.oracle import touches
from support.processes import assert_refused, run


def test_json(words):
    report = json.loads(run("boggle", "route", BOARD1, "--json", "--words", words).stdout)
    route, index = report["route"], report["index"]
    assert sorted(route) == [[row, column] for row in range(4) for column in range(4)]
    assert all(touches(*step) for step in pairwise(route))
    # FRIEND, FRIENDLY and FROST start on the F.
    assert index[0][0] == pytest.approx((1400 + 2200 + 800) ** 1.25 / 19)
    area = sum(index[row][column] * (16.5 - k) for k, (row, column) in enumerate(route, 1))
    assert report["area"] == pytest.approx(area)
    assert sorted(word for group in report["groups"] for word in group) == ON_BOARD1
    assert (report["proven"], report["jumps"]) == (True, 0)


def test_the_text_fits_a_terminal(words):
    lines = run("boggle", "route", BOARD1, "--words", words).stdout.splitlines()
    assert "     friendly friend frost" in lines
    assert "Total possible score: 7,300 points, from 9 words." in lines
    assert any(line.split() == ["Board", "Index", "Route"] for line in lines)
    assert any("|" in line and "#" in line and "." in line for line in lines)
    assert lines[-1].endswith("Proven best.")
    assert max(map(len, lines)) < 80


@pytest.mark.parametrize(("board", "ending"), [("RID.Z/", "with 1 jump."), ("..../", "no words.")])
def test_odd_boards(words, board, ending):
    assert run("boggle", "route", board, "--words", words).stdout.endswith(f"{ending}\n")


@pytest.mark.parametrize(("name", "start"), [("a.png", b"\x89PNG"), ("a.SVG", b"<?xml")])
def test_plot(words, name, start):
    assert run("boggle", "route", BOARD1, "--words", words, "--plot", name).returncode == 0
    assert Path(name).read_bytes().startswith(start)


def test_plot_refusals(monkeypatch):
    assert_refused(run("boggle", "route", BOARD1, "--plot", "a.doc"), ".png or .svg")
    assert_refused(run("boggle", "route", BOARD1, "--plot", "no/a.png"), "no folder no")
    Path("matplotlib.py").write_text("raise ImportError")
    monkeypatch.setenv("PYTHONPATH", ".")
    assert_refused(run("boggle", "route", BOARD1, "--plot", "a.png"), "needs matplotlib")
