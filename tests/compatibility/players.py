"""A real server, and players who talk to it over plain sockets."""

import hashlib
import json
import os
import time
from contextlib import ExitStack, closing, contextmanager

import msgpack
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from support import BOARD1, PATIENCE
from support.processes import ServerProcess
from support.wire import Wire

GAMES = ["boggle", "scrabble", "blocks"]

# A shortest solution of the shipped puzzle easy-1. Each move is a block, and its new place.
EASY_1_SOLUTION = [
    (8, [3, 0]),
    (9, [4, 0]),
    (10, [4, 1]),
    (7, [3, 2]),
    (6, [2, 2]),
    (8, [2, 0]),
    (10, [3, 0]),
    (7, [3, 1]),
]

# Each of these plays adds one tile to the end of the play before it, so that the words form
# stairs. The word list has every pair of letters, so any rack can make them.
SCRABBLE_POSITIONS = ["8H", "I8", "9I", "J9", "10J"]


class Server:
    def __init__(self, process, keys, cleanup):
        self.process = process
        self._keys = keys
        self._cleanup = cleanup

    def connect(self):
        return self._cleanup.enter_context(closing(Player.connect(self.process.port)))

    def join(self, name, **fields):
        """Join as a guest."""
        player = self.connect()
        player.send("hello", version=1, name=name, games=GAMES, **fields)
        player.welcome = player.receive("welcome")
        return player

    def join_with_key(self, name, **fields):
        """Join with the key that the release's client made for this name, or else a new one."""
        player = self.connect()
        player.send("hello", version=1, name=name, games=GAMES, identify=True, **fields)
        player.challenge = player.receive("challenge")
        server_id, nonce = player.challenge["server"], player.challenge["nonce"]
        if self._keys is None:
            key = Ed25519PrivateKey.generate()
        else:
            key = read_key(self._keys, server_id, name)
        signature = key.sign(msgpack.packb(["netboggle hello 1", server_id, nonce, name, ""]))
        player.send("proof", key=key.public_key().public_bytes_raw(), signature=signature)
        player.welcome = player.receive("welcome")
        return player


@contextmanager
def serving(release, *flags, keys=None, time_zone="UTC0"):
    """Run a server with the release's word list. Its database is in the folder `data`."""
    usual_flags = ["--words", release / "words.txt", "--board", BOARD1, "--data", "data"]
    process = ServerProcess(*usual_flags, *flags, env={**os.environ, "TZ": time_zone})
    try:
        with ExitStack() as cleanup:
            yield Server(process.wait_until_listening(), keys, cleanup)
    finally:
        log = process.stop()
        print(log, end="")  # Pytest shows this if the test fails.
    assert "Traceback" not in log
    assert "could not be restored" not in log


def read_key(folder, server_id, name):
    """Find and read a key file in the way that docs/file-formats.md describes."""
    digest = hashlib.sha256(json.dumps([server_id, name]).encode()).hexdigest()[:24]
    header, private_key = (folder / f"{name}-{digest}.key").read_text().splitlines()
    assert header == "netboggle key 1"
    return Ed25519PrivateKey.from_private_bytes(bytes.fromhex(private_key))


class Player(Wire):
    """Picks messages by type, so that a type which a later release adds is never in the way."""

    def __init__(self, connection):
        super().__init__(connection)
        self.challenge = None
        self.welcome = None
        self._unread = []

    def receive(self, kind, condition=None):
        """Return the next message of this type that meets the condition.

        Earlier messages of this type are dropped. Those of other types are kept for later.
        """
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            for message in [each for each in self._unread if each["type"] == kind]:
                self._unread.remove(message)
                if condition is None or condition(message):
                    return message
            message = self.read()
            assert message, f"the connection closed before {kind}; unread: {self._unread}"
            assert message["type"] != "error" or kind == "error", message
            if message["type"] == "ping":
                self.send("pong")
            self._unread.append(message)
        raise AssertionError(f"no suitable {kind} came; unread: {self._unread}")

    def ask(self, kind, answer, /, **fields):
        self.send(kind, **fields)
        return self.receive(answer)

    def move(self, kind, /, **fields):
        """Make a move that must be accepted."""
        verdict = self.ask(kind, "verdict", **fields)
        assert verdict["valid"], verdict
        return verdict

    def configure(self, **settings):
        return self.ask("configure", "configured", settings=settings)

    def find(self, *words):
        for word in words:
            self.move("guess", word=word, id=word)

    def slide(self, moves):
        return [self.move("slide", block=block, to=place) for block, place in moves]

    def roster_with(self, **statuses):
        """Wait for a roster in which the named players have these statuses."""

        def has_statuses(roster):
            actual = {player["name"]: player["status"] for player in roster["players"]}
            return statuses.items() <= actual.items()

        return self.receive("roster", has_statuses)

    def view_after(self, turn_count):
        """Wait for the view of a Scrabble game in which this many turns have been taken."""
        return self.receive("round", lambda view: len(view["turns"]) == turn_count)

    def play_tiles(self, view):
        """Make the next of the Scrabble plays in SCRABBLE_POSITIONS."""
        play_count = sum(turn["kind"] == "play" for turn in view["turns"])
        letters = view["rack"].replace("?", "")
        word = letters[:2] if play_count == 0 else "." + letters[0]
        position = SCRABBLE_POSITIONS[play_count]
        return self.move("play", position=position, word=word, state=view["state"], id=position)


def start_round(*players):
    """Return each player's `round` message."""
    for player in players:
        player.send("ready")
    # Views of an earlier game of Scrabble may still be unread. A new game has no turns.
    return [player.receive("round", lambda view: not view.get("turns")) for player in players]


def finish_round(*players):
    """Return each player's `results` message."""
    for player in players:
        player.send("done")
    return [player.receive("results") for player in players]
