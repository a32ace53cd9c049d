"""What each command's --help opens with, and how a help is laid out.

A new flag appears in --help-all by itself. To show it in --help too, name it in `PAGES`.
"""

import argparse
import textwrap
from collections.abc import Collection
from typing import NamedTuple


class Page(NamedTuple):
    # Each example is a command line, and what it does.
    examples: dict[str, str]
    # The flags that --help shows, separated by spaces. A help that is short anyway names none,
    # and shows them all.
    common_flags: str = ""
    # How --help ends the sentence "--help-all lists ...".
    rest: str = "every flag"


PAGES = {
    "boggle": Page(
        {
            "boggle": "play now, untimed",
            "boggle --bots 2 --time 180": "three minutes against two bots",
            "boggle --daily": "today's board; --practice; --clock sprint",
            "boggle solve FROO/YIES/LDNT/AERE": "list every word on a board",
            "boggle-server": "host friends, who run boggle-client",
        },
        "--time --rules --bots --size --language --plain",
        "every flag, and says what each command does",
    ),
    "boggle-server": Page(
        {
            "boggle-server": "host, and print the command to join",
            "boggle-server --ssh-port 2222": "friends need only ssh to join",
            "boggle-server --time 90 --teams 2": "short rounds, in two teams",
            "boggle-server --lesson week3.txt": "hide a word list in the boards",
            "boggle-server -d dlb -b board2.txt": "choose the dictionary and first board",
        },
        "--time --rules --size --rounds --players --teams --language --port --password",
        "the rest: boards, words, games, TLS and limits",
    ),
    "boggle-client": Page(
        {
            "boggle-client": "join the server on this machine",
            "boggle-client 10.0.0.5 --name ana": "join one on another machine",
            "boggle-client attic:2644 --room 5b": "join a room there, or make it",
        },
        "--name --room --watch --scoreboard --daily --plain --password --tls",
    ),
    "boggle solve": Page(
        {
            "boggle solve FROO/YIES/LDNT/AERE": "type the rows",
            "boggle solve board2.txt --steps": "read a file, and show the paths",
        },
        "--rules --steps --sort --json --output --words --language",
    ),
    "boggle define": Page(
        {"boggle define mate vlog": "look up two words"}, "--json --words --language"
    ),
    "boggle score": Page(
        {"boggle score boards.txt --jobs 2": "score a file's boards on two threads"},
        "--rules --qu --jobs --words --language",
    ),
    "boggle generate": Page(
        {
            "boggle generate --hide birthday": "a board that has this word",
            "boggle generate --best --size 3x3": "search for the highest score",
        },
        "--count --seed --size --difficulty --hide --best --seconds --language",
    ),
    "boggle route": Page(
        {"boggle route FROO/YIES/LDNT/AERE": "plan a round on this board"},
        "--qu --json --plot --words --language",
    ),
    "boggle worksheet": Page(
        {
            "boggle worksheet --count 6 -o friday.html": "six rolled boards",
            "boggle worksheet --lesson week3.txt -o week3.html": "a word list's boards",
        },
        "--output --lesson --count --title --size --language",
    ),
    "boggle stats": Page({"boggle stats ana": "one player's record"}),
    "boggle export": Page({"boggle export --since today -o marks.csv": "today's marks"}),
    "boggle release": Page({"boggle release ana": "the next to join as ana gets the name"}),
    "boggle backup": Page({"boggle backup copy.sqlite3": "copy your own data folder's history"}),
    "boggle scrabble": Page(
        {
            "boggle scrabble": "it asks who is playing",
            "boggle scrabble --players ana,bo,expert": "two people and a bot",
            "boggle scrabble --load": "go on with the game that you left",
        },
        "--players --load --layout --turn-time --game-time --challenge --plain",
        "every flag, and says what each command does",
    ),
    "boggle scrabble replay": Page(
        {"boggle scrabble replay game.gcg": "check the scores, and show the board"},
        "--json --layout",
    ),
    "boggle scrabble moves": Page(
        {
            "boggle scrabble moves game.gcg --turn 12": "after 12 turns",
            "boggle scrabble moves game.gcg --turn 0 --by worth": "kept tiles count",
        },
        "--turn --rack --by --top --json --layout --words",
    ),
    "boggle scrabble match": Page(
        {"boggle scrabble match expert greedy --games 10": "ten games between two bots"},
        "--games --seed --json --layout --words",
    ),
    "boggle blocks": Page(
        {
            "boggle blocks": "a fresh easy puzzle",
            "boggle blocks --puzzle klotski": "the classic one",
            "boggle blocks solve klotski --show": "watch it being solved",
        },
        "--puzzle --race-time --hints --plain",
        "every flag, and says what each command does",
    ),
    "boggle blocks solve": Page({"boggle blocks solve klotski --show": "watch it being solved"}),
    "boggle blocks check": Page(
        {"boggle blocks check klotski < moves.txt": "see whether these moves solve it"}
    ),
}
_WIDTH = 79


def short_help(parser: argparse.ArgumentParser, subcommands: Collection[str]) -> str:
    """Return the text for --help. It is the full help if the command's page names no flags."""
    page = PAGES[parser.prog]
    if not page.common_flags:
        return full_help(parser)
    actions = [parser._option_string_actions[flag] for flag in page.common_flags.split()]
    ending = f"{parser.prog} --help-all lists {page.rest}."
    if subcommands:
        listed = f"commands, each with its own --help: {', '.join(subcommands)}"
        ending = f"{textwrap.fill(listed, _WIDTH, subsequent_indent='  ')}\n\n{ending}"
    return _lay_out(parser, {"common flags": actions}, ending)


def full_help(parser: argparse.ArgumentParser) -> str:
    """Return the text for --help-all, which has each group of flags under its heading."""
    sections = {
        group.title: [action for action in group._group_actions if action.option_strings]
        for group in parser._action_groups
    }
    return _lay_out(parser, sections, parser.epilog)


def _lay_out(
    parser: argparse.ArgumentParser,
    sections: dict[str | None, list[argparse.Action]],
    ending: str | None,
) -> str:
    formatter = argparse.RawDescriptionHelpFormatter(parser.prog)
    formatter.add_text(parser.description)
    formatter.add_text(_examples(PAGES[parser.prog]))
    positionals = [action for action in parser._actions if not action.option_strings]
    for heading, actions in [("arguments", positionals), *sections.items()]:
        formatter.start_section(heading)
        formatter.add_arguments(actions)
        formatter.end_section()
    formatter.add_text(ending)
    return formatter.format_help()


def _examples(page: Page) -> str:
    width = max(map(len, page.examples))
    lines = [f"  {command:{width}}  # {meaning}" for command, meaning in page.examples.items()]
    return "\n".join(["examples:" if len(lines) > 1 else "example:", *lines])
