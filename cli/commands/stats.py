"""`boggle stats`: a player's record, the leaderboard, or a past round."""

import json
import sys
from datetime import date
from typing import cast

from ...client import reports
from ...client.catalogue import GAMES
from ...protocol.framing import Message
from ...protocol.history import Leaderboard, Stats
from ...protocol.text import printable
from ...server.store import Database, accounts, history
from ...server.store.accounts import Account
from ..common import runner
from ..common.flags import number_from
from ..common.folders import add_data_flag, existing_store
from ..common.hosting import GAME_TYPES, add_game_flag
from ..common.play import login_name
from . import past_rounds

_ASCII = str.maketrans(f"{reports.BARS}│", " _..ooo##|")


def main(arguments: list[str]) -> None:
    parser = runner.Parser("boggle stats", "Show the history that is kept on this machine.")
    what = parser.add_mutually_exclusive_group()
    what.add_argument("player", nargs="?", metavar="NAME", help="(default: your login name)")
    what.add_argument("--name", help="the same as NAME")
    what.add_argument("--leaders", action="store_true", help="the leaderboard, and today's board's")
    what.add_argument("--round", type=number_from(1, 2**62), metavar="N", help="a round, in full")
    add_game_flag(parser, "whose history to show")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_data_flag(parser)
    flags = parser.parse_args(arguments)

    with existing_store(flags.data, will_write=False) as store:
        if flags.round:
            past = store.run_blocking(history.finished_round, flags.round)
            facts, lines = past_rounds.describe(past)
        elif flags.leaders:
            facts = store.run_blocking(_leaderboard, flags.game)
            lines = reports.leaderboard_report(cast(Leaderboard, facts), GAMES[flags.game])
        else:
            facts = store.run_blocking(_stats, flags.player or flags.name, flags.game)
            lines = reports.stats_report(cast(Stats, facts), GAMES[flags.game])
            if not facts["rounds"]:
                lines.append(
                    "For others: boggle stats NAME, --leaders, or --game scrabble or blocks"
                )
    if flags.json:
        print(json.dumps({key: value for key, value in facts.items() if key != "type"}))
        return
    text = "\n".join(map(printable, lines))
    print(text if sys.stdout.encoding.lower().startswith("utf") else text.translate(_ASCII))


def _stats(database: Database, name: str | None, game: str) -> Message:
    if name:
        account = accounts.named(database, printable(name))
    else:  # It is no mistake not to have played yet.
        login = printable(login_name())
        account = accounts.find(database, login) or Account(0, login)
    return history.stats(database, account, game, GAME_TYPES[game].statistics)


def _leaderboard(database: Database, game: str) -> Message:
    day = date.today().isoformat()
    return history.leaderboard(database, game, day, history.latest_daily(database, game, day))
