from unittest.mock import Mock

import pytest

from netboggle.client.blocks.files import puzzle_request
from netboggle.client.blocks.screens.results import RaceResultsScreen
from netboggle.client.errors import ClientError, UsageError
from netboggle.client.files import PlayerFiles
from netboggle.client.screen_catalogue import SCREENS_BY_GAME
from netboggle.client.screens.drawing.text import Size
from netboggle.client.screens.screen import Mouse
from netboggle.protocol.blocks.own_puzzle import OwnPuzzle
from netboggle.protocol.blocks.puzzle import WAYS
from netboggle.server import kernel
from netboggle.server.blocks import shipped, solution, solver, statistics
from netboggle.server.blocks.solver import Metric
from netboggle.server.store import history

from support.views import new_view, text_of, view_of

G, H, I = 6, 7, 8  # noqa: E741 (Klotski's small blocks, by their letters)
EASY = solution.shortest(shipped.puzzle("easy-1"))


@pytest.fixture
def race(table):
    async def start(*names, **settings):
        players = [table.join(name, key=name) for name in names]
        await players[0].sets(game="blocks", **settings)
        await table.settle()
        return [player.does("ready") for player in players]

    return start


def slide(player, block, way=None, **fields):
    return player.tries("slide", block=block, way=way, **fields)


def follow(player, shifts):
    for block, *to in shifts:
        assert slide(player, block, to=to)["valid"]


async def hint(player):
    await player.asks_slowly("hint")
    return player.last("hint")


async def test_one_block_along_any_path_is_one_move(race):
    [ana] = await race("ana", puzzle="klotski")
    steps = [(G, "down"), (G, "right"), (I, "right"), (I, "left"), (G, "left"), (G, "up")]
    assert [slide(ana, *step)["standpoint"]["moves"] for step in steps] == [1, 1, 2, 1, 1, 0]
    assert slide(ana, H, to=[4, 1])["standpoint"]["places"][H] == [4, 1]


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"block": 1, "way": "down"}, "B cannot go down"),
        ({"block": 0, "way": "left"}, "A cannot go left"),
        ({"block": 4, "to": [4, 1]}, "E cannot go there"),
        ({"block": G, "to": [2**62, -1]}, "G cannot go there"),
        ({"block": G, "to": [3, 1]}, "G is there already"),
        ({"block": -1, "way": "up"}, "there is no such block"),
    ],
)
async def test_refusals(race, fields, why):
    [ana] = await race("ana", puzzle="klotski")
    verdict = ana.tries("slide", **fields)
    assert (verdict["message"], verdict["standpoint"]) == (why, ana.last("round")["standpoint"])


async def test_undo_and_restart(race):
    [ana] = await race("ana", puzzle="klotski")
    first = slide(ana, H, "down")["standpoint"]
    slide(ana, G, "down"), slide(ana, G, "left")
    assert ana.tries("undo")["standpoint"] == first
    slide(ana, G, "right")
    assert ana.tries("undo", all=True)["standpoint"] == ana.last("round")["standpoint"]
    assert not ana.tries("undo")["valid"]


async def test_equal_moves_are_ranked_by_time(race, table):
    ana, bo, cy, di = await race("ana", "bo", "cy", "di", puzzle="easy-1", time="60")
    follow(bo, EASY)
    await table.wait(5)
    follow(cy, EASY)
    await table.wait(5)
    roster = di.last("roster")
    assert ([each["progress"] for each in roster["players"]], roster["headline"]) == (
        [0, 8, 8, 0],
        "best: bo, 8",
    )
    assert "places" not in str(roster)
    follow(ana, EASY)
    await table.wait(50)
    table_rows = [(r["name"], r["rank"], r["score"]) for r in di.last("results")["standings"]]
    assert table_rows == [("bo", 1, 100), ("cy", 2, 100), ("ana", 3, 100), ("di", 4, 0)]
    assert (bo.stats()["wins"], bo.stats()["perfect"], di.stats()["solved"]) == (1, 1, 0)
    past = statistics.describe_round(table.store.run_blocking(history.finished_round, 1))
    assert [row["seconds"] for row in past["players"]] == [0, 5, 10, None]


async def test_fewer_moves_beat_a_faster_finish(race, table):
    ana, bo = await race("ana", "bo", puzzle="klotski")
    klotski, detour = shipped.puzzle("klotski"), [(G, 4, 1), (H, 3, 1), (G, 4, 2), (H, 4, 1)]
    follow(ana, [*detour, *solution.shortest(solution.after(klotski, detour))])
    await table.wait(100)
    follow(bo, solution.shortest(klotski))
    first, second = ana.last("results")["standings"]
    assert (first["name"], first["moves"], second["score"]) == ("bo", 81, 8100 // second["moves"])
    assert klotski.is_solved_by(solution.after(klotski, ana.last("results")["winning"]).blocks)


async def test_hints_lead_home_from_wherever_you_stand(race):
    [ana] = await race("ana", puzzle="easy-2", hints="on")
    assert any(slide(ana, block, way)["valid"] for block in range(12) for way in WAYS)
    counts = []
    while not ana.all("results"):
        given = await hint(ana)
        counts.append(int(given["message"].split("; ")[1].split()[0]))
        follow(ana, [given["move"]])
    assert counts == list(range(counts[0], 0, -1))
    assert ana.last("results")["standings"][0]["hints"] == len(counts)


async def test_hints_can_be_off(race):
    [ana] = await race("ana")
    assert await hint(ana) == {
        "type": "hint",
        "game": "blocks",
        "message": "hints are off in this race",
    }


async def test_slides_outlast_a_restart_and_count_once(race, table):
    [ana] = await race("ana", puzzle="klotski")
    sent = [{"way": "right", "id": 1}, {"way": "down", "id": 2}]
    verdicts = [slide(ana, G, **each) for each in sent]
    assert [slide(ana, G, **each)["valid"] for each in sent] == [False, True]
    await table.wait(20)
    await table.restart()
    ana = ana.comes_back()
    assert (ana.last("round")["standpoint"], ana.last("round")["seconds_left"]) == (
        verdicts[1]["standpoint"],
        280,
    )
    assert slide(ana, G, **sent[1]) == verdicts[1]


async def test_shipped_puzzles_follow_each_other_and_a_race_has_no_bots(race, table):
    table.join("cy").asks("add_bot").does("leave")
    [ana] = await race("ana", puzzle="easy-3")
    assert "no bots" in ana.asks("add_bot").last("error")["message"]
    ana.does("done")
    await table.settle()
    ana.does("ready")
    assert (ana.last("round")["name"], len(ana.room.members)) == ("medium-1", 1)


@pytest.mark.parametrize(
    ("line", "sent"),
    [
        ("G down", [(G, "down")]),
        ("gdr, I r", [(G, "down"), (G, "right"), (I, "right")]),
        ("d d", [(3, "down")]),
        ("3,1\t4 1", [(G, [4, 1])]),
        ("move G 1 down and 1 right", [(G, [4, 2])]),
        ("Z up", None),
        ("G sideways", None),
        ("1 1 2 1", None),
    ],
)
async def test_typed_moves(race, line, sent):
    view = view_of((await race("ana", puzzle="klotski"))[0])
    if sent is None:
        with pytest.raises(UsageError):
            view.game.moves(view, line)
    else:
        assert [(m["block"], m.get("way") or m["to"]) for m in view.game.moves(view, line)] == sent


async def test_the_mouse_drags_and_clicks(race):
    view, client = view_of((await race("ana", puzzle="klotski"))[0]), Mock()
    screen = SCREENS_BY_GAME["blocks"].play(view, client, view.round)
    lines = text_of(screen).splitlines()
    y = next(number for number, line in enumerate(lines) if "│ G " in line)
    x = lines[y].index("G")
    for action, right, down in [(Mouse.PRESS, 0, 0), (Mouse.DRAG, 1, 0), (Mouse.DRAG, 0, 3)]:
        screen.point(action, x + right, y + down, "")
    screen.point(Mouse.RELEASE, x, y + 3, ""), screen.point(Mouse.PRESS, x + 6, y + 3, "")
    assert [call.args[0]["to"] for call in client.move.call_args_list] == [[4, 1], [4, 2]]


@pytest.mark.parametrize(("key", "block"), [("tab", G), ("s-tab", I + 1)])
async def test_tab_starts_from_either_end(race, key, block):
    view, client = view_of((await race("ana", puzzle="klotski"))[0]), Mock()
    screen = SCREENS_BY_GAME["blocks"].play(view, client, view.round)
    screen.press(key, ""), screen.press("down", "")
    assert client.move.call_args.args[0]["block"] == block


async def test_the_screens_draw_at_any_size_and_the_replay_reaches_the_goal(race, table):
    ana, bo = await race("ana", "小明" * 9, puzzle="easy-1")
    await table.wait()
    view = view_of(ana)
    playing = SCREENS_BY_GAME["blocks"].play(view, Mock(), view.round)
    follow(ana, EASY), bo.does("done")
    finished = view_of(ana)
    after = SCREENS_BY_GAME["blocks"].results(finished, Mock(), finished.round)
    for size in [Size(78, 24), Size(20, 6), Size(40, 12), Size(60, 22), Size(200, 60)]:
        assert text_of(playing, size=size)
        assert text_of(after, size=size)
    for _ in range(40):
        after.press("right", "")
    lines = text_of(after).splitlines()
    assert "you win!" in lines[0]
    assert "move 8" in lines[2]


@pytest.mark.parametrize(
    "change",
    [{"width": 2}, {"height": 10**9}, {"blocks": [[0]]}, {"goal": [[0, 0, 0, 0]]}],
    ids=str,
)
async def test_a_senseless_round_is_refused_in_a_line(race, change):
    [ana] = await race("ana")
    with pytest.raises(ClientError, match="cannot be shown"):
        new_view().apply(ana.last("round") | change, 0)


async def test_a_racer_who_has_finished_comes_back_finished(race, table):
    ana, bo = await race("ana", "bo", puzzle="easy-1", hints="on")
    await hint(ana)
    follow(ana, EASY)
    ana.does("leave")
    ana = table.join("ana", key="ana")
    assert (ana.last("round")["done"], ana.tries("undo")["reason"]) == (True, "round_over")
    await table.wait(1)
    assert [each.get("note") for each in bo.last("roster")["players"]] == [None, "solved"]
    bo.does("done")
    assert (ana.stats()["solved"], ana.stats()["perfect"]) == (1, 0)
    assert table.leaderboard("blocks")["leaders"] == []


# Hints and the score.


async def follow_hints(player, count):
    shifts = []
    for _ in range(count):
        shifts.append((await hint(player))["move"])
        follow(player, shifts[-1:])
    return shifts


def scores(player):
    return [(row["name"], row["score"]) for row in player.last("results")["standings"]]


async def test_a_move_from_a_hint_does_not_score_or_win(race, table):
    ana, bo, cy = await race("ana", "bo", "cy", puzzle="easy-1", hints="on")
    await follow_hints(ana, 8)
    await follow_hints(bo, 2)
    follow(bo, solution.as_moves(EASY)[2:])
    await table.wait(1)
    assert cy.last("roster")["headline"] == "best: bo, 8"
    follow(cy, EASY)
    assert scores(ana) == [("cy", 100), ("bo", 75), ("ana", 1)]


async def test_narrow_results_drop_the_time_and_keep_the_hints(race):
    [ana] = await race("ana", puzzle="easy-1", hints="on")
    await follow_hints(ana, 2)
    follow(ana, solution.as_moves(EASY)[2:])
    view = view_of(ana)
    screen = RaceResultsScreen(view, Mock(), view.round)
    assert "8 moves in 0:00, 2 hints" in text_of(screen)
    assert "8 moves, 2 hints" in text_of(screen, size=Size(68, 24))


async def test_neither_a_restart_nor_another_order_launders_a_hint(race, table):
    [ana] = await race("ana", puzzle="A../B.. ..A/..B", hints="on")
    [first] = await follow_hints(ana, 1)
    ana.tries("undo", all=True)
    await table.restart()
    ana = ana.comes_back()
    other = 1 - first[0]
    follow(ana, [(other, 1 - first[1], 2), first])
    assert scores(ana) == [("ana", 50)]


async def test_a_hint_that_is_not_followed_costs_nothing(race):
    # B can get out of A's way in several directions.
    [ana] = await race("ana", puzzle="AAB./.... ..AA/....", hints="on")
    block, *advised = (await hint(ana))["move"]
    assert block == 1
    follow(ana, [(1, 1, 3) if advised != [1, 3] else (1, 1, 2), (0, 0, 2)])
    assert scores(ana) == [("ana", 100)]


# A puzzle of one's own.

CORNER = "XXB/..B/... .../.../.XX corner"


async def test_an_own_puzzle_keeps_its_letters_and_its_place_after_a_restart(race, table):
    [ana] = await race("ana", puzzle=CORNER, hints="on")
    assert "solving corner, which can take 5 seconds" in [each["text"] for each in ana.all("chat")]
    await table.restart()
    ana = ana.comes_back()
    dealt = ana.last("round")
    assert (dealt["name"], dealt["letters"], dealt["shortest"]) == ("corner", "XB", 1)
    verdict = slide(ana, 0, "up")
    assert (verdict["message"], verdict["lettered"]) == ("A cannot go up", "X cannot go up")
    view = view_of(ana)
    assert "X cannot go up" in text_of(SCREENS_BY_GAME["blocks"].play(view, Mock(), view.round))
    assert view.game.moves(view, "x down") == [{"type": "slide", "block": 0, "way": "down"}]
    follow(ana, [(0, 2, 1)])
    assert scores(ana) == [("ana", 100)]
    assert table.leaderboard("blocks")["leaders"] == []
    await table.settle()
    assert ana.does("ready").last("round")["id"] != dealt["id"]
    assert ana.last("round")["letters"] == "XB"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("AAB. .BAA stuck", "stuck is impossible"),
        ("A. A.", "solved already"),
        ("A. .A MyShitPuzzle", "not allowed here"),
        ("QQ/Q. ../.Q", "Q is not a rectangle"),
        ("A/" * 9000 + " " + "A/" * 9000, "26x26 at most"),
        (str(shipped.files("klotski")[0]), "is not one of easy"),
    ],
    ids=lambda text: text[:20],
)
async def test_a_bad_own_puzzle_leaves_the_setting_as_it_was(table, text, why):
    ana = table.join("ana")
    await ana.sets(game="blocks")
    await ana.sets(puzzle=text)
    await table.settle()
    assert why in ana.last("error")["message"]
    assert ana.last("room")["summary"].startswith("easy,")


def test_only_a_client_with_files_reads_one(tmp_path):
    (path := tmp_path / "my corner.txt").write_text("XXB\n..B\n...\n\n...\n...\n.XX", "utf-16")
    at_home, visitor = new_view(files=PlayerFiles()), new_view()
    at_home.features = visitor.features = ["puzzles"]
    sent = puzzle_request(at_home, str(path))["settings"]["puzzle"]
    assert sent == CORNER.replace("corner", "my corner")
    assert puzzle_request(visitor, str(path))["settings"]["puzzle"] == str(path)
    with pytest.raises(UsageError, match="Draw it") as advice:
        puzzle_request(visitor, "mine.txt")
    example = str(advice.value).partition("/puzzle ")[2]
    assert OwnPuzzle.from_line(puzzle_request(visitor, example)["settings"]["puzzle"])
    with pytest.raises(UsageError, match=r"There is no file lost\.txt"):
        puzzle_request(at_home, "lost.txt")
    with pytest.raises(UsageError, match="There is no file lost"):
        puzzle_request(at_home, f'"{path}" lost')


@pytest.mark.parametrize(
    "gives_up_on", [{Metric.MOVES}, {Metric.MOVES, None}], ids=["some", "none"]
)
async def test_a_race_goes_on_without_a_shortest_solution(race, table, monkeypatch, gives_up_on):
    solve = solver.solve

    def run_out_of_time(puzzle, metric, *arguments, **keywords):
        if metric in gives_up_on:
            raise solver.GaveUpError("time", 1)
        return solve(puzzle, metric, *arguments, **keywords)

    monkeypatch.setattr(solver, "solve", run_out_of_time)
    ana, bo = await race("ana", "bo", puzzle=CORNER, hints="on")
    await table.restart()
    ana, bo = ana.comes_back(), bo.comes_back()
    assert ana.last("round")["shortest_known"] is False
    view = view_of(ana)
    assert "found in time" in " ".join(view.game.narrate(view, ana.last("round"), 0))
    follow(bo, [(1, 1, 2)])
    assert ("found no solution" if None in gives_up_on else "at most") in (await hint(bo))[
        "message"
    ]
    bo.tries("undo")
    follow(bo, [(0, 1, 0), (1, 1, 2), (0, 0, 0), (1, 0, 2), (0, 2, 1)])
    follow(ana, [(0, 2, 1)])
    assert scores(ana)[0] == ("ana", 99)
    assert scores(ana)[1][1] <= 99 // 5
    assert (ana.stats()["solved"], ana.stats()["perfect"]) == (1, 0)
    assert ana.stats()["history"][0]["summary"] == "blocks, corner, shortest unknown"
    view = view_of(ana)
    page = text_of(SCREENS_BY_GAME["blocks"].results(view, Mock(), view.round))
    assert "Shortest" not in page


# The list of shipped puzzles.


@pytest.mark.skipif(not kernel.AVAILABLE, reason="it takes a minute in Python")
def test_the_listed_lengths_are_the_shortest():
    for name, length in shipped.FEWEST_MOVES.items():
        assert len(solution.as_moves(solution.shortest(shipped.puzzle(name)))) == length


async def test_the_list_has_your_best_and_starts_the_chosen_race(race, table):
    [ana] = await race("ana", puzzle="easy-1", hints="on")
    await follow_hints(ana, 2)
    follow(ana, solution.as_moves(EASY)[2:])
    await ana.sets(puzzle="A. .A easy-2")
    await table.settle()
    assert ana.does("ready").last("round")["name"] == "own easy-2"
    follow(ana, [(0, 0, 1)])
    table.commit()
    await ana.asks_slowly("puzzles")
    listed = ana.last("puzzles")
    assert [row["best"] for row in listed["puzzles"][:2]] == [{"score": 75, "moves": 8}, None]

    view, client = view_of(ana), Mock()
    screen = SCREENS_BY_GAME["blocks"].overlays["/puzzles"](view, client)
    view.apply(listed, 0)
    for size in [Size(20, 6), Size(40, 12), Size(200, 60), Size(78, 24)]:
        page = text_of(screen, size=size)
    assert [text for text in [*shipped.NAMES, "best 75"] if text not in page] == []
    screen.press("down", ""), screen.press("enter", "")
    assert client.send.call_args.args[0]["settings"] == {"puzzle": "hard-2"}
    assert client.ready.called


async def test_the_list_asks_before_it_ends_a_race_with_no_moves(race):
    [ana] = await race("ana", puzzle="easy-1")
    await ana.asks_slowly("puzzles")
    view, client = view_of(ana), Mock()
    screen = SCREENS_BY_GAME["blocks"].overlays["/puzzles"](view, client)
    view.apply(ana.last("puzzles"), 0)
    client.reset_mock()
    screen.press("enter", "")
    assert "It will count as unsolved" in text_of(screen)
    assert client.mock_calls == []
    screen.press("enter", "")
    assert [name for name, *_ in client.mock_calls] == ["done", "send", "ready"]


async def test_giving_up_asks_first(race):
    view, client = view_of((await race("ana", puzzle="klotski"))[0]), Mock()
    screen = SCREENS_BY_GAME["blocks"].play(view, client, view.round)
    screen.press("c-d", "")
    assert "Give up this puzzle?" in text_of(screen)
    assert screen.escape()
    for key in ("enter", "c-d", "c-d", "down", "enter"):
        screen.press(key, "")
    assert not client.done.called
    screen.press("c-d", ""), screen.press("enter", "")
    assert client.done.called


async def test_line_mode_draws_a_goal_of_several_blocks(race):
    [ana] = await race("ana", puzzle="ABCD/.... ..../ABCD")
    view = view_of(ana)
    lines = list(view.game.narrate(view, ana.last("round"), 0))
    assert lines[-3:-1] == ["  . . . .", "  A B C D"]
