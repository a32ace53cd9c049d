import pytest

from netboggle.protocol.blocks.drawing import parse_drawing
from netboggle.protocol.blocks.own_puzzle import OwnPuzzle
from netboggle.protocol.blocks.puzzle import Block, Puzzle, PuzzleError

DRAWN = "XXB\n..B\n\n...\n.XX\n"
PUZZLE = Puzzle(2, 3, (Block(0, 0, 1, 2), Block(0, 2, 2, 1)), (Block(1, 1, 1, 2),), letters="XB")


@pytest.mark.parametrize(
    "text",
    [
        DRAWN,
        "```\nXXB\n \n..B\n\n...\n.XX\n```",
        DRAWN.lower().replace("\n", "\r\n"),
        DRAWN.replace("...", "…").replace("\n", "\n\n"),
        "# A note\nTray:\n  X X B\n  _ _ B\nGoal\n  _ _ _\n  _ X X",
        ',,,,\n,"X","X","B",\n,.,.,B,\n,,,,\n,.,.,.,\n,.,X,X,\n',
        "+---+\n|XXB|\n|..B|\n+---+\n|...|\n|.XX|\n+---+\n",
    ],
)
def test_a_drawing_reads_the_same_however_it_is_saved(text):
    assert parse_drawing(text, "f") == PUZZLE


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("QQ\nQ.\n\n..\n.Q", "f: in the tray, Q is not a rectangle"),
        ("A.A\n\n.A.", "in the tray, A is not a rectangle"),
        ("AA.\n\nA.A", "in the goal, A is not a rectangle"),
        ("AA.\n\n..A", "A is 1x2 in the tray, but 1x1 in the goal"),
        ("A..\n\n..Z", "the goal has Z, but the tray does not"),
        ("Aa.\n\n.AA", "both A and a"),
        ("A1.\n\n..A", "f, line 1: '1' is not a letter"),
        ("Aß.\n\n..A", "'ß' is not a letter"),
        ("A..\n..\n\n...\n..A", "f, line 2: this row has 2 cells, but the first has 3"),
        ("A,,.\n\n.,,A", "line 1: a cell is blank"),
        ("A,.,\n\n,.,A", "line 3: a cell is blank"),
        ("A..\n...\n\n..A", "the tray has 2 rows and the goal 1"),
        ("A..\n..A", "there is no goal"),
        ("", "there is no tray"),
        ("A..\n\n...", "the goal is empty"),
        ("Mine\n\nA..\n\n..A", "start a title or a note with #"),
        ("AB.\n\nBA.", "solved already"),
        ("A" + "." * 26 + "\n\n" + "." * 26 + "A", "26x26 at most, and this is 1x27"),
        ("2 3\n0 0 0 0\n", "needs a GOAL"),
    ],
)
def test_a_bad_drawing_is_refused_with_its_cause(text, why):
    with pytest.raises(PuzzleError, match=why):
        OwnPuzzle.from_files([text], ["f"])


def test_the_solvers_files_become_a_line_and_come_back():
    own = OwnPuzzle.from_files(["2 3\n0 1 1 1\n0 0 0 0\n", "1 0 1 0"], ["a/my tray.txt", "goal"])
    assert own.to_line() == "BA./.A. .../B.. my tray"
    assert OwnPuzzle.from_line(own.to_line()) == own


def test_the_solvers_files_may_hold_what_a_race_cannot():
    crowded = "9 9\n" + "".join(f"{n // 9} {n % 9} {n // 9} {n % 9}\n" for n in range(27))
    with pytest.raises(PuzzleError, match="26 blocks at most, and this has 27"):
        OwnPuzzle.from_files([crowded, "8 8 8 8"], ["tray", "goal"])
    with pytest.raises(PuzzleError, match="impossible"):
        OwnPuzzle.from_files(["2 2\n0 0 0 0", "1 0 1 1"], ["tray", "goal"])
