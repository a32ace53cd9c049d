"""Makes a database by killing a server in the middle of play, and goes on from it later."""

import asyncio
import json
import os
import shutil
import socket
import sqlite3
import subprocess
import zlib
from contextlib import closing, contextmanager
from pathlib import Path

from compatibility.players import EASY_1_SOLUTION, finish_round, serving, start_round
from compatibility.transcript import Transcript
from netboggle.client import Client

from support import BOARD1, PATIENCE
from support.platforms import IS_WINDOWS, KEY_FOLDER, KILL
from support.processes import command, run

DATABASE = Path("data/netboggle.sqlite3")
NAMES = ["ana", "bo", "cy", "di", "ed", "fay", "gus", "hal", "ivy", "jo", "kit", "lu"]
FINISHED_ROUNDS = 4

# The database is made in the time zone that is furthest behind, and read in the one that is
# furthest ahead. So its daily boards are those of an earlier day, even just after it was made.
TIME_ZONE_FOR_MAKING = "WST+12"
TIME_ZONE_FOR_READING = "EST-14"


def play_until_killed(release, keys):
    """Leave a database in `data` and new keys in `keys`. Return the token of a guest's seat."""
    with serving(release, keys=keys, time_zone=TIME_ZONE_FOR_MAKING) as server:
        asyncio.run(_make_keys(server, keys))
        guest_token = _begin_boggle_match(server)
        _begin_scrabble(server)
        _begin_race(server)
        _begin_solo_rounds(server)
        server.process.end_with(KILL)
    return guest_token


async def _make_keys(server, keys):
    for name in NAMES:
        client = await Client.connect("127.0.0.1", server.process.port, name=name, key_folder=keys)
        await client.leave()


def _begin_boggle_match(server):
    """Play one round and part of a second in a locked room. Cy leaves after the first."""
    ana, bo, cy = (
        server.join_with_key(name, room="Den", room_password="sesame") for name in NAMES[:3]
    )
    # The round is long, so that the bot finds no word while a test looks at the roster.
    ana.configure(rules="classic", time="50:00", shortest="4", hints="on", rounds="2", board=BOARD1)
    ana.send("add_bot", level="easy")
    ana.send("handicap", player="bo", handicap="5+ x2")
    ana.ask("ping", "pong")
    start_round(ana, bo, cy)
    ana.find("friend", "deal", "lend")
    bo.find("friend", "frost", "rides")
    cy.find("friendly", "trend")
    finish_round(ana, bo, cy)
    cy.send("leave")
    ana.configure(board="F R O O/Y I E S/L * N T/A E Qu .", size="5x5", wildcards="1")
    start_round(ana, bo)
    guest = server.join("guest", room="Den", room_password="sesame")
    guest.receive("round")
    guest.find("frost")
    ana.find("friendly", "ride")
    ana.ask("hint", "hint")
    bo.find("rides")
    bo.send("done")
    bo.ask("ping", "pong")
    return guest.welcome["token"]


def _begin_scrabble(server):
    """Di and Ed finish a game, and save a second after an undo. Fay shares her seat."""
    di = server.join_with_key("di", room="nook")
    ed = server.join_with_key("ed", room="nook")
    di.configure(game="scrabble", layout="diagonal", time="20:00", hints="on")
    view, _ = start_round(di, ed)
    di.play_tiles(view)
    view = ed.view_after(1)
    ed.ask("hint", "hint")
    ed.play_tiles(view)
    di.move("swap", tiles=di.view_after(2)["rack"][:2])
    ed.move("pass")
    di.move("resign")
    di.receive("results")
    ed.receive("results")

    _, view = start_round(di, ed)  # Ed has the first move in this game.
    ed.play_tiles(view)
    di.play_tiles(di.view_after(1))
    ed.play_tiles(ed.view_after(2))
    ed.move("undo")
    di.move("agree", yes=False)
    ed.move("undo")
    di.move("agree", yes=True)
    di.send("save", name="Sunday")
    di.ask("ping", "pong")

    fay = server.join_with_key("fay", room="porch")
    fay.configure(game="scrabble", time="untimed")
    fay.send("share", names=["flo"])
    fay.send("add_bot", level="expert")
    [view] = start_round(fay)
    fay.play_tiles(view)


def _begin_race(server):
    """Gus and Hal finish a race, and begin a second."""
    gus = server.join_with_key("gus", room="yard")
    hal = server.join_with_key("hal", room="yard")
    gus.configure(game="blocks", puzzle="easy-1", time="40:00", hints="on")
    start_round(gus, hal)
    gus.slide(EASY_1_SOLUTION)
    finish_round(gus, hal)
    gus.configure(puzzle="easy-1")
    start_round(gus, hal)
    gus.slide(EASY_1_SOLUTION[:1])
    gus.ask("hint", "hint")
    hal.slide(EASY_1_SOLUTION[:4])
    hal.move("undo")


def _begin_solo_rounds(server):
    """Ivy has the results of the daily board. Jo is playing it, and Kit is racing a ghost."""
    ivy = server.join_with_key("ivy", solo={"kind": "daily"})
    ivy.receive("round")
    finish_round(ivy)
    server.join_with_key("jo", solo={"kind": "daily"}).receive("round")
    # Ana's earlier round was in a locked room, so Kit cannot race that one.
    ana = server.join_with_key("ana", room="shed")
    ana.configure(board=BOARD1)
    start_round(ana)
    ana.find("friend")
    finish_round(ana)
    ana.send("leave")
    kit = server.join_with_key("kit", solo={"kind": "ghost", "of": "ana"})
    kit.receive("round")
    kit.find("trend")


def make_database(release):
    guest_token = play_until_killed(release, release / "keys")
    (release / "guest-token.txt").write_text(guest_token + "\n")
    with closing(sqlite3.connect(DATABASE)) as database:
        lines = list(database.iterdump())
        for pragma in ("application_id", "user_version"):
            [value] = database.execute(f"PRAGMA {pragma}").fetchone()
            lines.append(f"PRAGMA {pragma} = {value};")
    (release / "database.sql").write_text("\n".join(lines) + "\n")


def restore_database(release, port=None):
    """Rooms belong to the port that they were served on, so `port` moves them to another."""
    DATABASE.parent.mkdir()
    with closing(sqlite3.connect(DATABASE)) as database:
        database.executescript((release / "database.sql").read_text())
        if port is not None:
            for table in ("servers", "rooms", "log"):
                database.execute(f"UPDATE {table} SET address = ?", [f"127.0.0.1 {port}"])
        database.commit()


@contextmanager
def restarted_server(release):
    # A socket that is bound but does not listen keeps other tests from being given this port.
    with socket.socket() as reservation:
        reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reservation.bind(("127.0.0.1", 0))
        port = reservation.getsockname()[1]
        if IS_WINDOWS:
            reservation.close()  # There it would keep the server from the port too.
        restore_database(release, port)
        options = {"keys": release / "keys", "time_zone": TIME_ZONE_FOR_READING}
        with serving(release, "--port", port, **options) as server:
            yield server


def live_rounds(release):
    """Everyone comes back to their seat, looks at their history, and finishes their round."""
    seen = Transcript(["token", "day"])
    with restarted_server(release) as server:
        _finish_boggle_match(server, seen, (release / "guest-token.txt").read_text().strip())
        _finish_scrabble(server, seen)
        _finish_race(server, seen)
        _finish_solo_rounds(server, seen)
    return seen


def _come_back(server, seen, name):
    player = server.join_with_key(name)
    seen.add(f"{name}: welcome", player.welcome)
    seen.add(f"{name}: room", player.receive("room"))
    seen.add(f"{name}: stats", player.ask("stats", "stats"))
    return player


def _finish_boggle_match(server, seen, guest_token):
    ana = _come_back(server, seen, "ana")
    bo = _come_back(server, seen, "bo")
    guest = server.join("guest", resume=guest_token)
    assert guest.welcome["token"] == guest_token
    view = seen.add("ana: round", ana.receive("round"))
    seen.add("bo: round", bo.receive("round"))
    seen.add("guest: round", guest.receive("round"))
    seen.add("Den: roster", guest.roster_with(ana="playing", bo="done", guest="playing"))
    seen.add("Den: leaderboard", ana.ask("leaderboard", "leaderboard"))
    seen.add("rooms", sorted(ana.ask("rooms", "rooms")["rooms"], key=lambda room: room["name"]))
    again = ana.ask("guess", "verdict", word="ride", round=view["id"], id="ride")
    seen.add("ana: guess sent again", again)
    seen.add("ana: second hint", ana.ask("hint", "hint"))
    ana.find("deal")

    cy = server.join_with_key("cy", room="den", room_password="sesame")
    seen.add("cy: round", cy.receive("round"))
    ana_results, bo_results, _, _ = finish_round(ana, bo, cy, guest)
    seen.add("ana: results", ana_results)
    seen.add("bo: results", bo_results)
    seen.add("ana: later stats", ana.ask("stats", "stats"), varying=["ended"])
    no_password = server.connect().ask("hello", "error", version=1, name="zed", room="den")
    seen.add("Den: no password", no_password)


def _finish_scrabble(server, seen):
    di = _come_back(server, seen, "di")
    ed = _come_back(server, seen, "ed")
    seen.add("di: round", di.view_after(2))
    seen.add("ed: round", ed.view_after(2))
    seen.add("nook: roster", ed.roster_with(di="playing", ed="playing"))
    seen.add("nook: leaderboard", di.ask("leaderboard", "leaderboard"))
    seen.add("di: saves", di.ask("saves", "saves"))
    seen.add("ed: saves", ed.ask("saves", "saves"))
    ed.move("redo")
    di.move("agree", yes=True)
    view = seen.add("di: round after the redo", di.view_after(3))
    seen.add("di: hint", di.ask("hint", "hint"))
    seen.add("di: play", di.play_tiles(view))
    seen.add("ed: round after the play", ed.view_after(4))
    ed.move("resign")
    seen.add("di: results", di.receive("results"))

    # The save has the undone move too, so that it can be made again.
    di.send("load", save="sunday")
    seen.add("di: loaded round", di.view_after(2), varying=["id"])
    seen.add("ed: loaded round", ed.view_after(2), varying=["id"])
    ed.move("redo")
    di.move("agree", yes=True)
    seen.add("ed: loaded round after the redo", ed.view_after(3), varying=["id"])

    fay = _come_back(server, seen, "fay")
    seen.add("fay: round", fay.receive("round"))
    seen.add("porch: roster", fay.roster_with(fay="playing"))
    fay.move("resign", everyone=True)
    seen.add("fay: results", fay.receive("results"))


def _finish_race(server, seen):
    gus = _come_back(server, seen, "gus")
    hal = _come_back(server, seen, "hal")
    seen.add("gus: round", gus.receive("round"))
    seen.add("hal: round", hal.receive("round"))
    seen.add("yard: roster", hal.roster_with(gus="playing", hal="playing"))
    seen.add("yard: leaderboard", gus.ask("leaderboard", "leaderboard"))
    seen.add("gus: undo", gus.move("undo"))
    hal.slide(EASY_1_SOLUTION[3:])
    gus.send("done")
    seen.add("hal: results", hal.receive("results"), varying=["seconds"])


def _finish_solo_rounds(server, seen):
    ivy = _come_back(server, seen, "ivy")
    seen.add("ivy: results", ivy.receive("results"))
    for name in ("jo", "kit"):
        player = _come_back(server, seen, name)
        seen.add(f"{name}: round", player.receive("round"))
        [results] = finish_round(player)
        seen.add(f"{name}: results", results)


def key_files(release):
    """The client finds the release's key in the usual folder, and the server accepts it."""
    seen = Transcript(["token"])
    shutil.copytree(release / "keys", Path.home() / KEY_FOLDER)
    with restarted_server(release) as server:
        arguments = [server.process.address, "--name", "lu", "--json"]
        result = run("boggle-client", *arguments, stdin="friend\n")
        assert result.returncode == 0, result.stderr
        seen.add("welcome for the owner", json.loads(result.stdout.splitlines()[0]))
        seen.add("name for a guest", server.join("lu", room="other").welcome["name"])
    return seen


def stats_command(release):
    seen = Transcript(["day"])
    restore_database(release)
    requests = [["ana"], ["di", "--game", "scrabble"], ["gus", "--game", "blocks"], ["--leaders"]]
    requests += [["--round", str(number)] for number in range(1, FINISHED_ROUNDS + 1)]
    for arguments in requests:
        output = subprocess.check_output(
            command("boggle", "stats", "--json", "--data", "data", *arguments),
            env={**os.environ, "TZ": TIME_ZONE_FOR_READING},
            timeout=PATIENCE,
        )
        seen.add(" ".join(arguments), json.loads(output))
    return seen


def stored_keys(release):
    """The server still writes every column and JSON key that the release wrote."""
    seen = Transcript()
    play_until_killed(release, Path("keys"))
    with closing(sqlite3.connect(DATABASE)) as database:
        database.row_factory = sqlite3.Row
        for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            keys = {}
            for row in database.execute(f"SELECT * FROM {table}"):
                _collect_keys({column: _decode(row[column]) for column in dict(row)}, keys)
            seen.add(table, keys)
    return seen


def _decode(cell):
    """Return the JSON that a cell holds, or None if it holds something else."""
    if isinstance(cell, bytes) and cell.startswith(b"x"):
        try:
            return [json.loads(line) for line in zlib.decompress(cell).splitlines()]
        except zlib.error:
            return None  # It is a public key that only begins like compressed data.
    try:
        return json.loads(cell)
    except (TypeError, ValueError):
        return None


def _collect_keys(value, keys):
    """Add the keys of `value` to the tree `keys`. The items of a list share one branch."""
    if isinstance(value, dict):
        for key, item in value.items():
            _collect_keys(item, keys.setdefault(key, {}))
    elif isinstance(value, list):
        for item in value:
            _collect_keys(item, keys)
