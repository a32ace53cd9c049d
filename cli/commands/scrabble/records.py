"""The `boggle scrabble replay` and `moves` commands, which read a game's record."""

import argparse
import json
import re
from dataclasses import asdict
from pathlib import Path

from ....client.scrabble.wording import board_lines
from ....protocol.framing import Message
from ....protocol.scrabble.board import Play
from ....protocol.scrabble.tiles import BLANK, RACK_SIZE, as_rack, without
from ....protocol.text import counted, printable
from ....server.errors import InputError
from ....server.scrabble import layouts
from ....server.scrabble.gcg.reader import Record, read_record
from ....server.scrabble.gcg.replay import Replay
from ....server.scrabble.strategy import worth
from ....server.scrabble.strategy.generator import find_plays, ranked
from ...arguments.flag_types import flag_type, number_from
from ...arguments.flags import add_dictionary_flags, read_lexicon
from ...arguments.layout_flag import add_layout_flag
from ...common import runner

_DEFAULT_TOP = 20
_MAX_TOP = 10**6
_MAX_TURN = 10**6
_MAX_BLANKS = 2


def replay(arguments: list[str]) -> None:
    parser = _parser("replay", "Rescore a game's record. It needs no dictionary.")
    flags = parser.parse_args(arguments)
    record = read_record(flags.file)
    game = _replayed(flags, record, None)
    if flags.json:
        print(json.dumps({"scores": game.scores, "mismatches": list(map(asdict, game.mismatches))}))
        return
    lines = [*board_lines(game.board, game.layout), ""]
    for nick, score in game.scores.items():
        name = record.names[nick]
        player = nick if name == nick else f"{nick} ({name})"
        lines.append(f"{player}: {score}")
    lines += [f"Line {each.line}, {each.player}: {each.message}." for each in game.mismatches]
    print(*map(printable, lines), sep="\n")


def moves(arguments: list[str]) -> None:
    parser = _parser("moves", "List the plays at a turn of a game's record, the best first.")
    parser.add_argument(
        "--turn",
        type=number_from(0, _MAX_TURN),
        required=True,
        metavar="N",
        help="the position after N lines that start with >",
    )
    parser.add_argument(
        "--rack", type=flag_type(_read_rack), metavar="TILES", help="(default: the record's)"
    )
    parser.add_argument(
        "--by",
        choices=("score", "worth"),
        type=str.lower,
        default="score",
        help="worth adds the value of the tiles kept, and lists swaps too (default: score)",
    )
    parser.add_argument(
        "--top",
        type=number_from(1, _MAX_TOP),
        metavar="N",
        help=f"list only the best N (default: {_DEFAULT_TOP}, or with --json, all)",
    )
    flags = parser.parse_args(arguments)
    record = read_record(flags.file)
    event_count = len(record.events)
    if flags.turn > event_count:
        verb = "starts" if event_count == 1 else "start"
        raise InputError(f"{flags.file} has {counted(event_count, 'line')} that {verb} with >")
    game = _replayed(flags, record, flags.turn)
    rack = flags.rack or _recorded_rack(flags, record)
    plays = ranked(find_plays(read_lexicon(flags).chosen, game.board, game.layout, rack))
    if flags.by == "worth":
        view = worth.view_of_board(game.board, game.layout, rack, len(record.names))
        _print_by_worth(flags, game, rack, worth.by_worth(view, [*plays, *worth.swaps(view)]))
    else:
        _print_by_score(flags, game, rack, plays)


def _print_by_score(flags: argparse.Namespace, game: Replay, rack: str, plays: list[Play]) -> None:
    if flags.json:
        listed = [play.to_message() for play in plays[: flags.top]]
        print(json.dumps({"count": len(plays), "moves": listed}))
        return
    print(*board_lines(game.board, game.layout), sep="\n")
    print(f"\n{counted(len(plays), 'play')} with {rack}")
    for play in plays[: flags.top or _DEFAULT_TOP]:
        print(_move_line(play, without(rack, play.used)))


def _print_by_worth(
    flags: argparse.Namespace, game: Replay, rack: str, rated: list[worth.RatedChoice]
) -> None:
    if flags.json:
        print(json.dumps({"count": len(rated), "moves": list(map(_json_of, rated[: flags.top]))}))
        return
    play_count = sum(isinstance(each.choice, Play) for each in rated)
    swap_count = len(rated) - play_count
    print(*board_lines(game.board, game.layout), sep="\n")
    print(f"\n{counted(play_count, 'play')} and {counted(swap_count, 'swap')} with {rack}")
    print("worth  score")
    for each in rated[: flags.top or _DEFAULT_TOP]:
        print(f"{each.worth:z5.1f}   {_move_line(each.choice, each.kept)}")


def _move_line(move: Play | str, kept: str) -> str:
    """Return a row of the list, for a play or for the tiles of a swap."""
    keeps = f"keeps {kept}" if kept else ""
    if isinstance(move, Play):
        return f"{move.score:4}  {move.position:4}{move.word:16}{keeps}".rstrip()
    return f"{0:4}  swap {move:15}{keeps}".rstrip()


def _json_of(rated: worth.RatedChoice) -> Message:
    """Return a move with a play's fields at the top level, as in the list by score."""
    fields = dict(rated.to_message())
    play = fields.pop("play", None)
    return {**play, **fields} if isinstance(play, dict) else {"score": 0, **fields}


def _parser(name: str, description: str) -> runner.Parser:
    parser = runner.Parser(f"boggle scrabble {name}", description)
    parser.add_argument("file", type=Path, metavar="FILE", help="a record, in GCG")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_layout_flag(parser.add_argument)
    add_dictionary_flags(parser, for_scrabble=True)
    return parser


def _replayed(flags: argparse.Namespace, record: Record, count: int | None) -> Replay:
    """Return the game after the record's first `count` events, or after all if that is None."""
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
    if not re.fullmatch(f"[A-Za-z?]{{1,{RACK_SIZE}}}", text) or text.count(BLANK) > _MAX_BLANKS:
        raise InputError(f"a rack is 1 to {RACK_SIZE} letters, with ? for each of up to two blanks")
    return as_rack(text.upper())
