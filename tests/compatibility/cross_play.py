"""Plays all three games with the server of one install and the client of another.

The server is the one beside the Python that runs this. `.ci/check-release` runs it both ways:

    python -m compatibility.cross_play RELEASE_FOLDER CLIENT_COMMAND

It writes into the current folder and the home folder, so both should be empty.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from compatibility.database import restarted_server
from compatibility.players import EASY_1_SOLUTION, serving

from support import PATIENCE
from support.platforms import KEY_FOLDER

# EASY_1_SOLUTION, as a player types it.
TYPED_SOLUTION = "I up\nJ ll\nK ll\nH down\nG rr\nI up\nK ul\nH left\n"


def main():
    release, client = Path(sys.argv[1]), sys.argv[2]
    shutil.copytree(release / "keys", Path.home() / KEY_FOLDER)
    with restarted_server(release) as server:
        go_on_with_stored_scrabble(client, server)
    shutil.rmtree("data")
    with serving(release) as server:
        play_boggle(client, server)
        play_scrabble(client, server)
        play_blocks(client, server)


def run_client(client, server, *flags, lines):
    result = subprocess.run(
        [client, server.process.address, *flags],
        input=lines,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )
    assert result.returncode == 0, result
    return result.stdout


def play(client, server, name, lines):
    """Return the last message of each type that the client printed."""
    output = run_client(client, server, "--name", name, "--json", lines=lines)
    messages = [json.loads(line) for line in output.splitlines()]
    return {message["type"]: message for message in messages}


def play_boggle(client, server):
    last = play(client, server, "ana", "friend zebra trend\n/done\n/stats\n")
    assert last["welcome"]["account"] == "ana", last
    assert last["results"]["found"] == ["friend", "trend"], last
    assert last["results"]["score"] == 5, last
    assert last["stats"]["rounds"] == 1, last
    # Without --json the client also has to understand each message, to put it into words.
    lines = "/join den\n/set rules classic\n/bot easy\nfriend\n/done\n/stats\n/leaders\n/rooms\n"
    text = run_client(client, server, "--name", "ana", lines=lines)
    assert "You found 1 of 9" in text, text


def play_scrabble(client, server):
    lines = "/join nook\n/game scrabble\n/bot greedy\npass\n/save sunday\n/saves\nresign\n"
    last = play(client, server, "bo", lines)
    assert [turn["kind"] for turn in last["round"]["turns"]] == ["pass", "play", "resign"], last
    assert [save["name"] for save in last["saves"]["saves"]] == ["sunday"], last
    winner, loser = last["results"]["standings"]
    assert winner["score"] > 0, last
    assert (loser["name"], loser["resigned"]) == ("bo", True), last
    lines = "/join porch\n/game scrabble\n/bot greedy\npass\nresign\n"
    text = run_client(client, server, "--name", "bo", lines=lines)
    assert "wins" in text, text


def go_on_with_stored_scrabble(client, server):
    """A script can only play tiles that it knows, so this uses Di's game in the stored database."""
    ed = server.join_with_key("ed")
    di = server.join_with_key("di")
    ed.move("redo")
    di.move("agree", yes=True)
    letter = di.view_after(3)["rack"].replace("?", "")[0]
    di.close()
    last = play(client, server, "di", f"J9 .{letter}\n/quit\n")
    turn = ed.view_after(4)["turns"][-1]
    assert turn["play"]["position"] == "J9", turn
    assert last["verdict"]["points"] == turn["play"]["score"], last


def play_blocks(client, server):
    lines = "/join yard\n/game blocks\n/set puzzle easy-1\n" + TYPED_SOLUTION
    [row] = play(client, server, "cy", lines)["results"]["standings"]
    assert (row["name"], row["moves"], row["score"]) == ("cy", len(EASY_1_SOLUTION), 100), row
    text = run_client(client, server, "--name", "cy", lines=lines.replace("yard", "shed"))
    assert "Solved" in text, text


if __name__ == "__main__":
    main()
