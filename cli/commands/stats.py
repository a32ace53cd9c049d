"""`boggle stats`: a player's record, the leaderboard, or a past round."""

import json
import sys
from datetime import date
from typing import cast

from ...client import reports
from ...client.catalogue import GAMES
from ...protocol.alphabet import Alphabet
from ...protocol.framing import Message
from ...protocol.history import Leaderboard, Stats
from ...protocol.messages import DEFAULT_GAME
from ...protocol.text import printable
from ...server.errors import InputError
from ...server.store import Database, accounts, history
from ...server.store.accounts import Account
from ..arguments.flag_types import number_from
from ..arguments.flags import add_language_flag, language_of
from ..arguments.game_flags import GAME_TYPES, add_game_flag
from ..arguments.player_flags import login_name
from ..common import runner
from ..common.folders import add_data_flag, existing_store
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
    add_language_flag(parser, "each language has its own history (default: en)")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_data_flag(parser)
    flags = parser.parse_args(arguments)
    alphabet = language_of(flags).alphabet
    if flags.game != DEFAULT_GAME and not alphabet.is_english:
        raise InputError("only Boggle is played in other languages; leave out --language")

    with existing_store(flags.data, will_write=False) as store:
        if flags.round:
            past = store.run_blocking(history.finished_round, flags.round)
            facts, lines = past_rounds.describe(past)
        elif flags.leaders:
            facts = store.run_blocking(_leaderboard, flags.game, alphabet)
            lines = reports.leaderboard_report(cast(Leaderboard, facts), GAMES[flags.game])
        else:
            account = store.run_blocking(_account, flags.player or flags.name)
            facts = store.run_blocking(_stats, account, flags.game, alphabet)
            played = store.run_blocking(history.languages_played, account, flags.game)
            lines = _stats_lines(facts, flags.game, alphabet, played)
    if flags.json:
        print(json.dumps({key: value for key, value in facts.items() if key != "type"}))
        return
    text = "\n".join(map(printable, lines))
    print(text if sys.stdout.encoding.lower().startswith("utf") else text.translate(_ASCII))


def _stats_lines(facts: Message, game: str, alphabet: Alphabet, played: list[str]) -> list[str]:
    """`played` has the codes of all the languages in which the player has rounds."""
    others = [code for code in played if code != alphabet.code]
    if others:
        facts = {**facts, "language": alphabet.to_info()}  # Then even English has to be named.
    lines = reports.stats_report(cast(Stats, facts), GAMES[game])
    if others:
        lines.append(f"For rounds in other languages, add --language: {', '.join(others)}")
    elif not facts["rounds"]:
        lines.append("For others: boggle stats NAME, --leaders, --language CODE or --game NAME")
    return lines


def _account(database: Database, name: str | None) -> Account:
    if name:
        return accounts.named(database, printable(name))
    login = printable(login_name())  # It is no mistake not to have played yet.
    return accounts.find(database, login) or Account(0, login)


def _stats(database: Database, account: Account, game: str, alphabet: Alphabet) -> Message:
    statistics = GAME_TYPES[game].statistics
    return history.stats(database, account, game, statistics, date.today(), alphabet)


def _leaderboard(database: Database, game: str, alphabet: Alphabet) -> Message:
    day = date.today().isoformat()
    daily = history.latest_daily(database, game, day, alphabet)
    return history.leaderboard(database, game, day, daily, alphabet)
