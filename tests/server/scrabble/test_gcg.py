"""Tests reading, rescoring and writing game records in GCG."""

import csv

import pytest

from netboggle.server.errors import InputError
from netboggle.server.scrabble import layouts
from netboggle.server.scrabble.gcg_reader import parse_record, read_record
from netboggle.server.scrabble.replay import Replay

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
    ],
)
def test_a_bad_line_is_named(line, why):
    with pytest.raises(InputError, match=f"^line 3: .*{why}"):
        replay(PLAYERS + line)


@pytest.mark.parametrize(
    ("header", "encoding"),
    [
        ("#character-encoding UTF-8\n", "utf-8"),
        ("#character-encoding ISO-8859-1\n", "latin-1"),
        *(("", encoding) for encoding in ("latin-1", "utf-8", "utf-8-sig", "utf-16")),
    ],
)
def test_encodings(tmp_path, header, encoding):
    text = f"{header}#player1 úrsula Ú\x85 x\n#player2 bo\n>úrsula: CAT 8G CAT +10 10\n"
    path = tmp_path / "game.gcg"
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert Replay(read_record(path), layouts.shipped()).scores == {"úrsula": 10, "bo": 0}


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
    scores = {
        row["name"].replace(" ", "_").replace(":", "_"): row["score"]
        for row in results["standings"]
    }
    assert (game.scores, game.board) == (scores, "".join(ana.last("round")["board"]))


@pytest.mark.parametrize(("table_name", "mismatch_count"), [("expected", 0), ("quirks", 1)])
def test_published_games(reference, table_name, mismatch_count):
    with (reference / f"gcg/{table_name}.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert rows
    for row in rows:
        game = Replay(read_record(reference / "gcg" / row["file"]), layouts.shipped())
        assert len(game.mismatches) == mismatch_count, row["file"]
        if table_name == "expected":
            assert game.scores == {row[f"player{n}"]: int(row[f"score{n}"]) for n in (1, 2)}
