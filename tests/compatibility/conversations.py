"""Scenarios on the wire, each with a new server."""

import json

from compatibility.players import EASY_1_SOLUTION, finish_round, serving, start_round
from compatibility.transcript import Transcript

IDS_AND_TIMES = {"token", "server", "nonce", "round", "ended", "saved", "day"}
# These depend on which words are common, and that list is free to change.
COMMON_WORDS = {"common", "common_percent", "most_missed", "so_close"}
# These depend on the tiles that were drawn.
TILES = {"rack", "left", "gcg", "best"}

# Between them, these rounds use every part of the format of a round code.
ROUNDS_WITH_CODES = [
    {"rules": "standard", "board": "FROO/YIES/LDNT/AERE"},
    {"rules": "classic", "board": "F R O O/Qu I T S/L * N Th/A E . E"},
    {"rules": "big", "board": "FROOA/YIESB/LDNTC/AERED/GHJKM"},
    {"rules": "superbig", "board": "FROOPU/YIESVW/LDNTXZ"},
    {"rules": "wordhunt", "board": "FROO/YIES/LDNT/AERE", "time": "45", "shortest": "5"},
    {"rules": "coop", "board": "FRO/YIE", "time": "untimed", "shortest": "auto"},
]


def boggle(release):
    seen = Transcript(IDS_AND_TIMES | COMMON_WORDS)
    with serving(release, "--rules", "classic", "--rounds", 1, "--hints") as server:
        ana = server.join_with_key("ana")
        bo = server.join_with_key("bo")
        seen.add("challenge", ana.challenge)
        seen.add("welcome", ana.welcome)
        seen.add("room", ana.receive("room"))
        seen.add("guess before the round", ana.ask("guess", "verdict", word="friend"))
        seen.add("handicap", ana.ask("handicap", "chat", player="bo", handicap="4+ x2"))
        ana_round, bo_round = start_round(ana, bo)
        seen.add("round", ana_round, varying=["id"])
        seen.add("round with a handicap", bo_round, varying=["id"])
        watcher = server.join("cy", watch=True)
        seen.add("round for a watcher", watcher.receive("round"), varying=["id"])
        seen.add("roster", watcher.roster_with(ana="playing", bo="playing"))

        for number, word in enumerate(["Friend", "rid", "friend", "to", "zebra", "fro"]):
            verdict = ana.ask("guess", "verdict", word=word, round=ana_round["id"], id=number)
            seen.add(f"guess {number}", verdict)
        again = ana.ask("guess", "verdict", word="Friend", round=ana_round["id"], id=0)
        seen.add("guess sent again", again)
        bo.find("friend", "friendly")
        for number in (1, 2, 3):
            hint = ana.ask("hint", "hint")
            seen.add(f"hint {number}", hint, varying=["message", "cell", "length", "definition"])

        resumed = server.join("cy", resume=watcher.welcome["token"])
        seen.add("seat taken over", watcher.receive("error"))
        seen.add("welcome on resuming", resumed.welcome)
        ana_results, bo_results = finish_round(ana, bo)
        seen.add("results", ana_results, varying=["hinted"])
        seen.add("results with a handicap", bo_results)
        seen.add("a near miss", _near_miss(ana_results, "friendly"))
        definition = ana.ask("define", "definition", word="friend")
        seen.add("definition", definition, varying=["senses"])
        seen.add("a sense", definition["senses"][0], varying=["base", "part", "text"])
        stats = seen.add("stats", ana.ask("stats", "stats"))
        seen.add("a missed word", stats["most_missed"][0], varying=["word"])

        seen.add("welcome to the daily board", bo.ask("solo", "welcome", kind="daily"))
        rolled = ["id", "board", "code", "possible_by_length", "title"]
        seen.add("daily round", bo.receive("round"), varying=rolled)
        finish_round(bo)
        seen.add("leaderboard", ana.ask("leaderboard", "leaderboard"))
    return seen


def _near_miss(results, word):
    [near_miss] = [each for each in results["so_close"] if each["word"] == word]
    return near_miss


def lobby(release):
    seen = Transcript(IDS_AND_TIMES)
    with serving(release) as server:
        ana = server.join("ana")
        seen.add("welcome for a guest", ana.welcome)
        seen.add("join", ana.ask("join", "welcome", room="den", password="sesame"))
        bo = server.join("bo", room="den", room_password="sesame")
        seen.add("chat", ana.ask("chat", "chat", text="hello"))
        seen.add("pong", ana.ask("ping", "pong"))
        seen.add("configured", ana.configure(rules="big", time="2:00", rounds="3"))
        seen.add("room", bo.receive("room", lambda room: "big" in room["summary"]))
        ana.send("add_bot", level="hard")
        seen.add("roster", bo.receive("roster", lambda roster: len(roster["players"]) == 3))
        rooms = ana.ask("rooms", "rooms")["rooms"]
        seen.add("rooms", [room for room in rooms if room["name"] == "den"])

        seen.add("unknown type", ana.ask("no_such_type", "error"))
        seen.add("bad message", ana.ask("guess", "error", word=7))
        seen.add("bad setting", ana.ask("configure", "error", settings={"time": "soon"}))
        seen.add("not the host", bo.ask("add_bot", "error"))
        seen.add("stats of a guest", bo.ask("stats", "error"))
        ana.send("remove", player="bo")
        seen.add("removed", bo.receive("error"))
        seen.add("no hello", server.connect().ask("ready", "error"))
        wrong_version = server.connect().ask("hello", "error", version=0, name="cy")
        seen.add("wrong version", wrong_version, varying=["message"])
        no_password = server.connect().ask("hello", "error", version=1, name="cy", room="den")
        seen.add("no password", no_password)
    return seen


def scrabble(release):
    """The bag is random here. The scenario with the stored database has known tiles and scores."""
    seen = Transcript(IDS_AND_TIMES | TILES)
    with serving(release, "--game", "scrabble", "--hints") as server:
        ana = server.join_with_key("ana")
        bo = server.join_with_key("bo")
        seen.add("welcome", ana.welcome)
        seen.add("room", ana.receive("room"))
        seen.add("game not listed", server.connect().ask("hello", "error", version=1, name="cy"))
        view, _ = start_round(ana, bo)
        seen.add("round", view, varying=["id"])
        seen.add("out of turn", bo.ask("pass", "verdict", id=1))
        word = view["rack"].replace("?", "")[:2]
        seen.add("misplaced", ana.ask("play", "verdict", position="1A", word=word))
        hint = ana.ask("hint", "hint")
        seen.add("hint", hint, varying=["message", "position", "word", "score"])
        seen.add("play", ana.play_tiles(view), varying=["message", "points"])

        seen.add("undo", ana.move("undo", id=2))
        proposed = bo.receive("round", lambda view: view["proposal"])
        seen.add("round with a proposal", proposed, varying=["id", "board", "word", "score"])
        seen.add("agree", bo.move("agree", yes=True, id=3))
        seen.add("swap", ana.move("swap", tiles=view["rack"][:3], id=4))
        seen.add("pass", bo.move("pass", id=5))
        seen.add("round after two turns", ana.view_after(2), varying=["id"])
        seen.add("save", ana.ask("save", "chat", name="sunday"))
        seen.add("saves", ana.ask("saves", "saves"))
        seen.add("forget", ana.ask("forget", "saves", save="sunday"))
        seen.add("resign", ana.move("resign", id=6))
        seen.add("results", bo.receive("results"))
    return seen


def blocks(release):
    seen = Transcript(IDS_AND_TIMES)
    with serving(release, "--game", "blocks", "--puzzle", "easy-1", "--hints") as server:
        ana = server.join_with_key("ana")
        bo = server.join_with_key("bo")
        seen.add("welcome", ana.welcome)
        seen.add("room", ana.receive("room"))
        view, _ = start_round(ana, bo)
        seen.add("round", view, varying=["id"])
        seen.add("blocked", ana.ask("slide", "verdict", block=0, way="up", id=1))
        seen.add("step", ana.move("slide", block=8, way="up", id=2))
        seen.add("undo", ana.move("undo", id=3))
        ana.slide(EASY_1_SOLUTION[:2])
        seen.add("undo all", ana.move("undo", all=True, id=4))
        # A puzzle can have several shortest solutions, and the solver may give any of them.
        seen.add("hint", bo.ask("hint", "hint"), varying=["message", "move"])
        seen.add("solution", ana.slide(EASY_1_SOLUTION))
        seen.add("roster", bo.roster_with(ana="done", bo="playing"))
        bo.send("done")
        seen.add("results", ana.receive("results"), varying=["seconds", "shortest"])
    return seen


def make_round_codes(release):
    codes = []
    with serving(release) as server:
        ana = server.join("ana")
        for settings in ROUNDS_WITH_CODES:
            ana.configure(**settings)
            [view] = start_round(ana)
            codes.append(view["code"])
            finish_round(ana)
    (release / "round-codes.json").write_text(json.dumps(codes, indent=1) + "\n")


def round_codes(release):
    """Each code gives the same round, and that round is given the same code."""
    seen = Transcript(IDS_AND_TIMES | COMMON_WORDS)
    with serving(release) as server:
        ana = server.join("ana")
        for code in json.loads((release / "round-codes.json").read_text()):
            ana.configure(code=code)
            [view] = start_round(ana)
            seen.add(f"{code} round", view, varying=["id"])
            [results] = finish_round(ana)
            seen.add(f"{code} results", results)
    return seen
