"""Tests reading, rescoring and writing game records in GCG."""

import csv
import re

import pytest

from netboggle.server.errors import InputError
from netboggle.server.scrabble import layouts
from netboggle.server.scrabble.gcg.reader import parse_record, read_record
from netboggle.server.scrabble.gcg.replay import Replay
from netboggle.server.scrabble.gcg.writer import record_of
from netboggle.server.scrabble.settings import Settings
from netboggle.server.scrabble.table import Table

PLAYERS = "#player1 ana Ana Lu\n#player2 bo Bo\n"
GAME = """\
>ana: ?ACTEEE 8g CaT +8 8 a remark
#note It runs on,
> even with this,
and this.
>bo: DGOS J5 DOGS +13 13
>bo: DGOS -- -13 0
>ana: EEEH H7 HAT +5 13
>ana: (challenge) +5 18
>bo: DGOS -4 +0 0
>ana: EEE -EE +0 18
>bo: DGOS - +0 0
>ana: E (challenge) +5 23
>bo: DGOS 8G ...S +5 5
>bo: (time) -10 -5
>bo: (EZ?) +22 17
>ana: EZ? (EZ?) -11 12
"""
# These are the lines of an export that Macondo accepts. It needs a rack in all but the last.
MACONDO_LINE = re.compile(
    r"#character-encoding UTF-8|#player[12] \S+ .+|#description .+|#note .+"
    r"|>\S+: [A-Z?]+ (\w+ [A-Za-z.]+ \+\d+ \d+|-[A-Z?]* \+0 \d+|\([A-Z?]+\) -\d+ -?\d+)"
    r"|>\S+: \([A-Z?]+\) \+\d+ \d+"
)
PASS, TIMEOUT = {"do": "pass"}, {"do": "timeout"}


def resign(player):
    return {"do": "resign", "players": [player]}


def export(names, facts, layout="standard"):
    """Return the record of a game in which the racks are all A, all B, all C and all D."""
    table = Table.dealt("".join(tile * 7 for tile in "ABCD"), Settings(layouts.shipped(layout)))
    for name in names:
        table.join(name, {"bot": ""})
    for fact in facts:
        table.apply(names[0], {**fact, "at": 0})
    return record_of(table)


def replay(text):
    record = parse_record(text)
    return Replay(record, record.layout or layouts.shipped())


def test_every_kind_of_line():
    game = replay(PLAYERS + GAME)
    assert (game.scores, game.mismatches) == ({"ana": 12, "bo": 17}, [])
    assert game.board[105:120] == "......CaTS....."


def test_totals_are_computed_and_a_mistake_is_reported_once():
    game = replay(PLAYERS + ">ana: CAT 8G CAT +11 11\n>bo: S - +0 3\n>ana: S 8G ...S +6 17\n")
    assert game.scores == {"ana": 16, "bo": 0}
    assert [(each.line, each.message) for each in game.mismatches] == [
        (3, "it scores +10, not +11"),
        (4, "the total is 0, not 3"),
    ]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        (">cy: CAT 8G CAT +10 10", "names 'cy'"),
        (">ana: CAT 8G CAT ten", "is no move"),
        (">ana: CAT 8Z CAT +10 10", "8Z is no square"),
        (">ana: CAT 8N CAT +10 10", "runs off"),
        (">ana: CAT 8G C.T +10 10", "no tile on H8"),
        (">ana: CAT -- -10 0", "withdraw"),
        ("hello", "starts with > or #"),
        ("#player3", "needs a nick"),
        (">ana: CAT 8G CAT ten très bien", "is no move"),
        (">ana: AŁZ 8G ŁZA +10 10", "tile 'Ł', and only English tiles are known"),
        (">ana: ?AZ 8G łZA +4 4", "tile 'ł', and only English"),
        (">ana: A\u0308B -B +0 0", "tile 'A\u0308', and only English"),
        (">ana: [CH]AT 8G [CH]AT +14 14", r"tile '\[CH\]', and only English"),
        (">ana: (|LL|) +16 16", r"tile '\|LL\|', and only English"),
        ("#rack1 AÑO", "tile 'Ñ', and only English"),
        ("#tile-distribution german", "'german', and only English"),
        ("#lexicon FRA20", "'FRA20' is for another language, and only English"),
        ("#board-layout SuperCrosswordGame", "only 15x15"),
        ("#description netboggle-layout ..T", "a layout is 225"),
    ],
)
def test_a_bad_line_is_named(line, why):
    with pytest.raises(InputError, match=f"^line 3: .*{why}"):
        replay(PLAYERS + line)


def test_an_english_game_may_say_so_and_have_accents_in_its_remarks():
    pragmas = "#lexicon CSW21\n#tile-distribution English\n#board-layout CrosswordGame\n"
    game = replay(PLAYERS + pragmas + ">ana: CAT 8G CAT +10 10 très [ok]\n#note ŁZA\n")
    assert (game.scores, game.mismatches) == ({"ana": 10, "bo": 0}, [])


def test_the_number_of_players_is_limited():
    with pytest.raises(InputError, match=r"^line 11: .*at most 10 players"):
        parse_record("#player1 ana\n" * 11)


@pytest.mark.parametrize(
    ("third_player", "ending", "scores", "mismatches"),
    [
        ("", ">ana: (Q) +20 20\n", [20, 0], []),
        ("", ">ana: (Q) +10 10\n>bo: Q (Q) -10 -10\n", [10, -10], []),
        ("", ">bo: Q (Q) +-10 -10\n>ana: (Q) +10 10\n", [10, -10], []),
        ("", ">ana: (Q) +10 10\n", [20, 0], ["it scores +20, not +10"]),
        ("#player3 cy\n", ">ana: (QZ) +40 40\n", [40, 0, 0], []),
        (
            "#player3 cy\n",
            ">ana: (Q) +20 20\n>bo: (Q) -10 -10\n",
            [10, -10, 0],
            ["it scores +10, not +20"],
        ),
    ],
)
def test_going_out_by_either_rule(third_player, ending, scores, mismatches):
    game = replay(PLAYERS + third_player + ending)
    assert list(game.scores.values()) == scores
    assert [each.message for each in game.mismatches] == mismatches


@pytest.mark.parametrize(("total", "mismatches"), [(0, []), (10, ["the total is 0, not 10"])])
def test_a_withdrawal_may_leave_out_its_score(total, mismatches):
    game = replay(PLAYERS + f">ana: CAT 8G CAT +10 10\n>ana: CAT -- +0 {total}\n")
    assert (game.scores["ana"], set(game.board)) == (0, {"."})
    assert [each.message for each in game.mismatches] == mismatches


def test_players_with_one_nick_take_turns():
    text = """\
#player1 x Ana
#player2 x Bo
>x: CAT 8G CAT +10 10
>x: DGOS J5 DOGS +14 14
>x: DGOS -- -14 0
>x: H H7 HAT +6 16
>x: (challenge) +5 21
>x: S 8G ...S +6 6
>x: (Q) +10 16
>x: Q (Q) -10 11
"""
    game = replay(text)
    assert (game.scores, game.mismatches) == ({"x": 11, "x_2": 16}, [])
    record = parse_record(text + "#rack1 Q\n")
    assert (record.names, record.rack_after(8)) == ({"x": "Ana", "x_2": "Bo"}, "Q")


@pytest.mark.parametrize("nick", ["zoë", "úrsula", "Ñ"])
@pytest.mark.parametrize(
    ("header", "encoding"),
    [
        ("#character-encoding UTF-8\n", "utf-8"),
        ("#character-encoding ISO-8859-1\n", "latin-1"),
        # An editor converted these two, and left their first lines as they were.
        ("#character-encoding UTF-8\n", "latin-1"),
        ("#character-encoding ISO-8859-1\n", "utf-8"),
        *(("", encoding) for encoding in ("latin-1", "utf-8", "utf-8-sig", "utf-16")),
    ],
)
def test_encodings(tmp_path, header, encoding, nick):
    text = f"{header}#player1 {nick} Ú\x85 x\n#player2 bo\n>{nick}: CAT 8G CAT +10 10\n"
    path = tmp_path / "game.gcg"
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert Replay(read_record(path), layouts.shipped()).scores == {nick: 10, "bo": 0}


@pytest.mark.parametrize("nick", ["zoë", "李", "Bo🇯🇵"])
def test_utf_8_needs_no_header_and_unseen_characters_are_dropped(tmp_path, nick):
    path = tmp_path / "game.gcg"
    path.write_bytes(f"#player1 {nick}\n\x1b[1m#player2\x1b[0m b\u200bo\n\x1a".encode())
    assert list(read_record(path).names) == [nick, "bo"]


def test_the_rack_at_a_turn():
    record = parse_record(PLAYERS + GAME + "#rack1 quiz\n")
    assert [record.rack_after(count) for count in (0, 2, 4, 99)] == [
        "?ACTEEE",
        "EEEH",
        "DGOS",
        "QUIZ",
    ]


@pytest.mark.parametrize("bots", [["greedy"], ["easy", "greedy", "expert"]])
@pytest.mark.parametrize("ending", ["out", "passes", "resigned"])
async def test_an_export_rescores_the_same(deal, table, bots, ending):
    racks = {"Mrs X: é": "RETAINS" if ending == "out" else "VVWWYYK"}
    settings = {"layout": "diagonal"}
    # With only enough tiles to fill the racks, the first play goes out.
    size = 7 * (1 + len(bots)) if ending == "out" else 50
    [ana] = await deal(**racks, then="CATDOGS" * 2, size=size, bots=bots, settings=settings)
    ana.tries("play", position="8H", word="RETAINS")
    ana.tries("swap", tiles="K")
    for _ in range(60):
        await table.settle()
        await table.settle()
        ana.tries("resign" if ending == "resigned" else "pass")
    results = ana.last("results")
    game = replay(results["gcg"])
    assert game.mismatches == []
    if len(bots) == 1:
        assert all(map(MACONDO_LINE.fullmatch, results["gcg"].splitlines()))
    scores = {
        row["name"].replace(" ", "_").replace(":", "_"): row["score"]
        for row in results["standings"]
    }
    assert (game.scores, game.board) == (scores, "".join(ana.last("round")["board"]))


@pytest.mark.parametrize("facts", [[resign(0)], [TIMEOUT, resign(0)], [PASS, TIMEOUT] * 3])
@pytest.mark.parametrize("names", [["a b", "a:b"], [">a: B 8H C +1 2", "#note"], ["(T)", "李 明"]])
def test_macondo_accepts_each_line_of_a_game_for_two(names, facts):
    text = export(names, facts, "diagonal")
    assert all(map(MACONDO_LINE.fullmatch, text.splitlines())), text
    record = parse_record(text)
    assert list(record.names.values()) == names
    assert record.layout == layouts.shipped("diagonal")
    assert replay(text).mismatches == []


def test_a_game_for_three_keeps_the_order_of_turns_for_quackle():
    text = export(["ana", "bo", "cy"], [resign(1), *[PASS] * 6])
    one_round = [">ana: AAAAAAA - +0 0", ">bo: BBBBBBB - +0 0", ">cy: CCCCCCC - +0 0"]
    assert text.splitlines()[4:] == [
        "#note bo resigned",
        *one_round * 3,
        ">ana: (AAAAAAA) -7 -7",
        ">cy: (CCCCCCC) -21 -21",
    ]
    assert replay(text).scores == {"ana": -7, "bo": 0, "cy": -21}


def test_an_export_of_the_first_release_is_read():
    layout = layouts.shipped("diagonal")
    text = f"{PLAYERS}#netboggle-layout {layout}\n>ana: AE 8H AE +4 4\n#netboggle-resigned bo\n"
    game = replay(text)
    assert (game.layout, game.scores, game.mismatches) == (layout, {"ana": 4, "bo": 0}, [])


@pytest.mark.parametrize("table_name", ["expected", "quirks"])
def test_published_games(reference, table_name):
    with (reference / f"gcg/{table_name}.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert rows
    for row in rows:
        game = Replay(read_record(reference / "gcg" / row["file"]), layouts.shipped())
        assert game.mismatches == [], row["file"]
        assert game.scores == {row[f"player{n}"]: int(row[f"score{n}"]) for n in (1, 2)}
