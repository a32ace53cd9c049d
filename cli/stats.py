"""`boggle stats`: a player's record, the leaderboard, or a past round."""

import json
import sys
import textwrap
from collections.abc import Iterator
from datetime import date
from typing import cast

from ..client import reports
from ..protocol.framing import Message
from ..protocol.history import Leaderboard, Stats
from ..protocol.text import counted, printable
from ..server.games.boggle import statistics
from ..server.store import Database, accounts, history
from ..server.store.accounts import Account
from . import command
from .client import login_name
from .flags import number_from
from .folders import add_data_flag, existing_store

_GAME = "boggle"
_ASCII = str.maketrans(f"{reports.BARS}│", " _..ooo##|")


def main(arguments: list[str]) -> None:
    parser = command.Parser("boggle stats", "Show the history that is kept on this machine.")
    what = parser.add_mutually_exclusive_group()
    what.add_argument("player", nargs="?", metavar="NAME", help="(default: your login name)")
    what.add_argument("--name", help="the same as NAME")
    what.add_argument("--leaders", action="store_true", help="the leaderboard, and today's board's")
    what.add_argument("--round", type=number_from(1, 2**62), metavar="N", help="a round, in full")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_data_flag(parser)
    flags = parser.parse_args(arguments)

    with existing_store(flags.data) as store:
        if flags.round:
            facts = statistics.retell(store.now(history.finished_round, flags.round))
            lines = list(_round_report(facts))
        elif flags.leaders:
            facts = store.now(_leaderboard)
            lines = reports.leaderboard_report(cast(Leaderboard, facts))
        else:
            facts = store.now(_stats, flags.player or flags.name)
            lines = reports.stats_report(cast(Stats, facts))
            if not facts["rounds"]:
                lines.append("For other players: boggle stats NAME, or boggle stats --leaders")
    if flags.json:
        print(json.dumps({key: value for key, value in facts.items() if key != "type"}))
        return
    text = "\n".join(map(printable, lines))
    print(text if sys.stdout.encoding.lower().startswith("utf") else text.translate(_ASCII))


def _stats(database: Database, name: str | None) -> Message:
    if name:
        account = accounts.named(database, printable(name))
    else:  # It is no mistake not to have played yet.
        login = printable(login_name())
        account = accounts.find(database, login) or Account(0, login)
    return history.stats(database, account, _GAME, statistics.digest)


def _leaderboard(database: Database) -> Message:
    day = date.today().isoformat()
    return history.leaderboard(database, _GAME, day, history.latest_daily(database, _GAME, day))


def _round_report(facts: Message) -> Iterator[str]:
    yield f"Round {facts['number']}, {reports.when(facts['ended'])}: {facts['summary']}"
    yield from ("  " + " ".join(f"{tile:2}" for tile in row).rstrip() for row in facts["board"])
    for player in facts["players"]:
        words = [find["word"] for find in player["found"]]
        score = counted(player["score"], "point")
        yield f"{player['name']}: {score}, {counted(len(words), 'word')}"
        yield from _indented(words)
    yield f"All possible words ({len(facts['words']):,}):"
    yield from _indented(facts["words"])
    yield f"To race it: boggle --ghost {facts['number']}"


def _indented(words: list[str]) -> list[str]:
    return textwrap.wrap(" ".join(words), 79, initial_indent="  ", subsequent_indent="  ")
