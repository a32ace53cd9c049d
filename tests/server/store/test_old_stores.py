"""Every version of the database that has been released still opens whole.

stores/N.sql is a dump of one, made by that version and never changed. In it ana has beaten bo in a
round on board1, and they are 50 seconds into a second, against a bot, in the locked room "den".
From version 2, di is playing Scrabble in "nook", and has saved it after an undo.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from netboggle.server import recovery
from netboggle.server.boggle import past_round
from netboggle.server.store import history
from netboggle.server.store.database import FILE_NAME

from support import ON_BOARD1
from support.table import SITE, Table


@pytest.mark.parametrize("version", [1, 2])
async def test_an_old_store_opens_whole(tmp_path, version):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.executescript((Path(__file__).parent / f"stores/{version}.sql").read_text())
        rooms = [json.loads(state) for (state,) in database.execute("SELECT state FROM rooms")]
    tokens = {seat["name"]: seat["token"] for room in rooms for seat in room["seats"]}

    with closing(Table(tmp_path)) as table:
        await table.open()
        recovery.restore(table.lobby, table.store, SITE, table.now, keep_rooms=True)
        ana = table.join("ana", key="ana", resume=tokens["ana"])
        dealt = ana.last("round")
        assert (dealt["found"], dealt["seconds_left"]) == (["trend"], 130)
        assert table.join("cy", room="den", password="sesame").last("round")["rules"] == "classic"
        assert ana.stats()["head_to_head"] == [{"name": "bo", "wins": 1, "losses": 0, "draws": 0}]
        past = past_round.describe_round(table.store.run_blocking(history.finished_round, 1))
        assert (past["words"], past["players"][0]["found"][0]["word"]) == (ON_BOARD1, "friend")
        if version >= 2:
            di = table.join("di", key="di", resume=tokens["di"])
            for _live_then_loaded in range(2):
                assert len(di.last("round")["turns"]) == 2
                assert di.tries("redo")["valid"]
                assert di.last("round")["turns"][2] == {"player": 0, "kind": "swap", "swapped": 1}
                di.asks("load", save="sunday")
