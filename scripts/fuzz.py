"""Fuzzes a reader with atheris: fuzz.py TARGET [libFuzzer's flags, such as -max_total_time=60].

A reader may refuse its input with its own exception, and with no other. Keep what is found as a
test. The `messages` target plays against a lobby, in this process, with a scratch store.
"""

import asyncio
import io
import logging
import sys
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import atheris
import msgpack

with atheris.instrument_imports(include=["netboggle"]):
    # The readers import these two late, when it would be too late to instrument them.
    import netboggle.server.dictionary.own_lists
    import netboggle.server.language_checks  # noqa: F401
    from netboggle.client.errors import ClientError
    from netboggle.client.line_mode.narrator import Narrator
    from netboggle.client.net import link
    from netboggle.client.net.key_store import KeyStore
    from netboggle.protocol.blocks.numbers import parse_puzzle
    from netboggle.protocol.blocks.own_puzzle import OwnPuzzle
    from netboggle.protocol.blocks.puzzle import PuzzleError
    from netboggle.protocol.encoding import EncodingError, decode
    from netboggle.protocol.errors import ProtocolError
    from netboggle.protocol.framing import FrameReader
    from netboggle.protocol.scrabble.layout import Layout, LayoutError
    from netboggle.server.blocks.solver import GaveUpError, SearchLimits, solve
    from netboggle.server.blocks.tray import Tray
    from netboggle.server.boggle.formats.board_text import read_board
    from netboggle.server.boggle.formats.round_code import read_code
    from netboggle.server.boggle.generation.dice import Shape
    from netboggle.server.dictionary.wordlist import read_word_list
    from netboggle.server.errors import InputError
    from netboggle.server.language import read_language, shipped_language
    from netboggle.server.limits import Limits
    from netboggle.server.scrabble.gcg.reader import read_record
    from netboggle.server.scrabble.gcg.replay import Replay
    from netboggle.server.scrabble.layouts import shipped
    from netboggle.server.store import save_file
    from netboggle.server.store.records import SavedRound, StoredDeal
    from netboggle.server.textfile import read_stream

    from support.table import Table
    from support.views import new_view

SCRATCH = tempfile.TemporaryDirectory()
RUNNER = asyncio.Runner()
LANGUAGE = f"""version = 1
code = "xx"
name = "X"
letters = "abeñqu"
folds = {{ "ß" = "bb" }}
two_letter_tiles = ["Qu"]
code_page = "cp1250"
dice.4x4 = "{"ABEÑQuU " * 16}"
words = {{ file = "a.txt", crude = "ab(,e) *ñe" }}
"""
REQUESTS = [
    {"type": "configure", "settings": {"time": "1:30", "board": "FROO/YIES/L*NT/AERE"}},
    {"type": "configure", "settings": {"size": "3x4", "rounds": 2, "hints": True, "rules": "coop"}},
    {"type": "handicap", "player": "ana", "handicap": "4+ x1.5"},
    {"type": "add_bot", "level": "easy"},
    {"type": "remove", "player": "owl"},
    {"type": "chat", "text": "hello"},
    {"type": "start"},
    {"type": "guess", "word": "friend", "id": 1},
    {"type": "hint", "round": None},
    {"type": "done"},
    {"type": "define", "word": "friend"},
    {"type": "configure", "settings": {"game": "scrabble", "layout": "diagonal", "hints": "on"}},
    {"type": "share", "names": ["cy"]},
    {"type": "add_bot"},
    {"type": "start"},
    {"type": "play", "position": "8H", "word": "TO", "state": 0, "id": 2},
    {"type": "swap", "tiles": "E"},
    {"type": "pass"},
    {"type": "save", "name": "x"},
    {"type": "undo"},
    {"type": "agree", "yes": True},
    {"type": "redo"},
    {"type": "load", "save": "x"},
    {"type": "resign", "everyone": True},
    {"type": "chat", "text": "now the review comes"},
    {"type": "configure", "settings": {"game": "blocks", "puzzle": "easy-1"}},
    {"type": "configure", "settings": {"puzzle": "XB./X.. ..X/..X corner"}},
    {"type": "puzzles"},
    {"type": "start"},
    {"type": "slide", "block": 0, "way": "up", "id": 3},
    {"type": "slide", "block": 9, "to": [3, 0]},
    {"type": "undo", "all": True},
    {"type": "done"},
]


def frames(data: bytes) -> None:
    reader = FrameReader(Limits().frames)
    reader.unread += data
    with suppress(ProtocolError):
        while reader.take():
            pass


def messages(data: bytes) -> None:
    """What clients send. A room hides its faults from them, so its log is watched instead."""

    async def play() -> None:
        await table().open()
        ana = table().join("ana", key="a")
        for message in decoded(data):
            await ana.asks_slowly(
                message.pop("type"), **{k: v for k, v in message.items() if type(k) is str}
            )
            await table().wait()
        await table().restart()

    RUNNER.run(play())


def replies(data: bytes) -> None:
    """What servers send."""
    view = new_view("ana")
    narrator = Narrator(view)
    with suppress(ProtocolError, ClientError):
        for message in decoded(data):
            if message["type"] != "connection" and view.apply(link.checked(message), 0):
                list(narrator.tell(message, 0))


def boards(data: bytes) -> None:
    with suppress(InputError):
        read_board(read_stream(io.BytesIO(data), "input", "board"))


def word_lists(data: bytes) -> None:
    (path := Path(SCRATCH.name, "words.txt")).write_bytes(data)
    with suppress(InputError):
        column = (None, "2", "word", "all")[len(data) % 4]
        language = shipped_language(("en", "es", "ru")[len(data) % 3])
        word_list = read_word_list(path, column=column, language=language)
        assert all(map(language.alphabet.can_spell, word_list.words))
        assert all(meaning.text.isprintable() for meaning in word_list.meanings.values())


def languages(data: bytes) -> None:
    """A language that passes its checks must roll boards that can be read back."""
    (path := Path(SCRATCH.name, "language.toml")).write_bytes(data)
    try:
        language = read_language(path)
    except InputError:
        return
    shape = Shape.parse("5x5", language)
    for faces in zip(*shape.dice, strict=True):
        assert read_board(shape.text(faces), language=language).rows == shape.board(faces).rows


def codes(data: bytes) -> None:
    with suppress(InputError):
        read_code(data.decode(errors="replace"))


def keys(data: bytes) -> None:
    folder = Path(SCRATCH.name, "keys")
    if not folder.exists():
        KeyStore(folder).get("server", "ana")
    next(folder.iterdir()).write_bytes(data)
    with suppress(ClientError):
        KeyStore(folder).get("server", "ana")


def records(data: bytes) -> None:
    (path := Path(SCRATCH.name, "game.gcg")).write_bytes(data)
    with suppress(InputError):
        record = read_record(path)
        Replay(record, record.layout or shipped())
        record.rack_after(1)


def layouts(data: bytes) -> None:
    with suppress(EncodingError, LayoutError):
        layout = Layout.from_xml(decode(data))
        assert Layout.from_line(str(layout)) == layout


def saves(data: bytes) -> None:
    (path := Path(SCRATCH.name, "game.json")).write_bytes(data)
    with suppress(InputError):
        save_file.read(path)


def trays(data: bytes) -> None:
    initial, _, goal = data.decode("latin-1").partition("/")
    with suppress(PuzzleError, GaveUpError):
        puzzle = parse_puzzle(initial, goal)
        if slides := solve(puzzle, None, SearchLimits(seconds=0.05)).slides:
            tray = Tray(puzzle)
            for slide in slides:
                tray.slide(*slide)
            assert tray.is_solved


def drawings(data: bytes) -> None:
    """Whatever is accepted, as a file or as a host's line, must survive being sent and stored."""
    text = data.decode("utf-8", "replace")
    accepted = []
    with suppress(PuzzleError):
        accepted.append(OwnPuzzle.from_files([text], ["file"]))
    with suppress(PuzzleError):
        accepted.append(OwnPuzzle.from_line(text))
    for own in filter(None, accepted):
        assert OwnPuzzle.from_line(own.to_line()) == own


@cache
def table() -> Table:
    return Table(Path(SCRATCH.name))


def decoded(data: bytes) -> list[dict]:
    """Bare msgpack maps, so that a mutation need not mend a frame's length to get anywhere."""
    unpacker, found = msgpack.Unpacker(max_array_len=1024, max_map_len=256), []
    unpacker.feed(data)
    with suppress(ValueError, msgpack.UnpackException):
        found.extend(unpacker)
    return [each for each in found if type(each) is dict and type(each.get("type")) is str]


async def conversation() -> list[dict]:
    await table().open()
    ana, _ = table().join("ana", key="a"), table().join("bo")
    for request in REQUESTS:
        await ana.asks_slowly(request["type"], **request)
        await table().wait()
    return [*ana.inbox, ana.stats(), table().leaderboard()]


def seeds(target: str) -> list[bytes]:
    if target in ("messages", "replies"):
        sample = REQUESTS if target == "messages" else RUNNER.run(conversation())
        return [b"".join(map(msgpack.packb, sample))]
    if target == "drawings":
        return [b"# One\nXX.b\nXX..\n\nGoal:\n.,.,X,X\n.,.,X,X\n", b"AB./A.. ..A/..A corner"]
    if target == "languages":
        return [LANGUAGE.encode()]
    return [
        b"\0\0\0\x0b\x81\xa4type\xa4ping",
        b"4 4\nF R O O\nY I E S\nL * N T\nA E Qu .\n",
        b"word,count\r\ncaf\xc3\xa9,3\r\n",
        b"1. cat - a small pet\n2. act (v.) to do\n",
        "Слово;Значение\nёж;колючий зверёк\naño;doce meses\n".encode(),
        b"2\ncat/SM\nACT to do [v -S]\n",
        b"115HE-ER84J-B3DK0-4H47",
        b"netboggle key 1\n" + b"ab" * 32,
        b"#player1 a A\n#player2 b B\n>a: CAT? 8G CaT +8 8\n>a: T -- -8 0\n>b: (Q) +20 20\n",
        b"12 9\n0 0 1 1\n2 0 2 8\n0 2 0 2\n3 3 5 3\n/1 7 2 8\n0 0 0 0\n",
        b'<board name="x"><bonus type="TW" row="0" col="14"/></board>',
        save_file.encode(SavedRound("scrabble", "", StoredDeal("a", b"{}", {}), [])).encode(),
    ]


class FailOnFault(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        raise SystemError(record.getMessage())


def main() -> None:
    targets = (
        frames,
        messages,
        replies,
        boards,
        word_lists,
        languages,
        codes,
        keys,
        records,
        layouts,
        saves,
        trays,
        drawings,
    )
    by_name = {target.__name__: target for target in targets}
    if len(sys.argv) < 2 or sys.argv[1] not in by_name:
        sys.exit(f"name a target: {', '.join(by_name)}")
    logging.getLogger("netboggle").addHandler(FailOnFault(logging.ERROR))
    (corpus := Path(SCRATCH.name, "corpus")).mkdir()
    for number, seed in enumerate(seeds(sys.argv[1])):
        (corpus / str(number)).write_bytes(seed)
    atheris.Setup(
        [sys.argv[0], *(sys.argv[2:] or ["-max_total_time=60"]), str(corpus)], by_name[sys.argv[1]]
    )
    atheris.Fuzz()


if __name__ == "__main__":
    main()
