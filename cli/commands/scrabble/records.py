"""`boggle scrabble replay` and `moves`, which read a game's record."""

import argparse
import json
import re
from dataclasses import asdict
from pathlib import Path

from ....client.scrabble.wording import board_lines
from ....protocol.scrabble.tiles import BLANK, RACK_SIZE, as_rack, without
from ....protocol.text import counted, printable
from ....server.errors import InputError
from ....server.scrabble import layouts
from ....server.scrabble.gcg_reader import Record, read_record
from ....server.scrabble.generator import find_plays, ranked
from ....server.scrabble.replay import Replay
from ....server.scrabble.views import placed
from ...common import runner
from ...common.flags import add_dictionary_flags, flag_type, number_from, read_lexicon
from ...common.hosting import add_layout_flag

_USUAL_TOP = 20


def replay(arguments: list[str]) -> None:
    flags = _parser("replay", "Rescore a game's record. It needs no dictionary.").parse_args(
        arguments
    )
    record = read_record(flags.file)
    game = _replayed(flags, record, None)
    if flags.json:
        print(json.dumps({"scores": game.scores, "mismatches": list(map(asdict, game.mismatches))}))
        return
    lines = [*board_lines(game.board, game.layout), ""]
    for nick, score in game.scores.items():
        name = record.names[nick]
        lines.append(f"{nick}{f' ({name})' * (name != nick)}: {score}")
    lines += [f"Line {each.line}, {each.player}: {each.message}." for each in game.mismatches]
    print(*map(printable, lines), sep="\n")


def moves(arguments: list[str]) -> None:
    parser = _parser("moves", "List the plays at a turn of a game's record, best score first.")
    parser.add_argument(
        "--turn",
        type=number_from(0, 10**6),
        required=True,
        metavar="N",
        help="the position after N lines that start with >",
    )
    parser.add_argument(
        "--rack", type=flag_type(_read_rack), metavar="TILES", help="(default: the record's)"
    )
    parser.add_argument(
        "--top",
        type=number_from(1, 10**6),
        metavar="N",
        help=f"list only the best N (default: {_USUAL_TOP}, or with --json, all)",
    )
    flags = parser.parse_args(arguments)
    record = read_record(flags.file)
    if flags.turn > len(record.events):
        raise InputError(
            f"{flags.file} has {counted(len(record.events), 'line')} that start with >"
        )
    game, rack = _replayed(flags, record, flags.turn), flags.rack or _recorded_rack(flags, record)
    plays = ranked(find_plays(read_lexicon(flags).chosen, game.board, game.layout, rack))
    if flags.json:
        print(json.dumps({"count": len(plays), "moves": list(map(placed, plays[: flags.top]))}))
        return
    print(*board_lines(game.board, game.layout), sep="\n")
    print(f"\n{counted(len(plays), 'play')} with {rack}")
    for play in plays[: flags.top or _USUAL_TOP]:
        kept = without(rack, play.used)
        print(f"{play.score:4}  {play.position:4}{play.word:16}{kept and f'keeps {kept}'}".rstrip())


def _parser(name: str, description: str) -> runner.Parser:
    parser = runner.Parser(f"boggle scrabble {name}", description)
    parser.add_argument("file", type=Path, metavar="FILE", help="a record, in GCG")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_layout_flag(parser.add_argument)
    add_dictionary_flags(parser)
    return parser


def _replayed(flags: argparse.Namespace, record: Record, count: int | None) -> Replay:
    try:
        return Replay(record, flags.layout or record.layout or layouts.shipped(), count)
    except InputError as error:
        raise InputError(f"{flags.file}: {error}") from None


def _recorded_rack(flags: argparse.Namespace, record: Record) -> str:
    try:
        return _read_rack(record.rack_after(flags.turn))
    except InputError:
        raise InputError(f"{flags.file} has no rack for that turn; give one with --rack") from None


def _read_rack(text: str) -> str:
    if not re.fullmatch(f"[A-Za-z?]{{1,{RACK_SIZE}}}", text) or text.count(BLANK) > 2:
        raise InputError(f"a rack is 1 to {RACK_SIZE} letters, with ? for each of up to two blanks")
    return as_rack(text.upper())
