"""Tests of --help, --help-all, and what is said about a mistyped command line."""

import json
import re
import shlex
import sys
from pathlib import Path

import pytest

from netboggle.cli import boggle, client, server
from netboggle.cli.common import runner
from netboggle.cli.common.help_pages import PAGES, full_help
from netboggle.server.errors import InputError

from support.processes import assert_refused, run

PROGRAMS = {"boggle": boggle, "boggle-server": server, "boggle-client": client}
RELEASED_FLAGS = Path(__file__).parents[1] / "compatibility/2d39914/expected/flags.json"


class ParsingError(Exception):
    """Stops a command as it starts to parse. Its arguments are the parser and the words."""


@pytest.fixture
def start(monkeypatch):
    """Starts a command line in this process, and returns the parser and the words given to it."""
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setattr(runner, "run", lambda program, command: command())

    def stop(parser, arguments=None, namespace=None):
        raise ParsingError(parser, sys.argv[1:] if arguments is None else arguments)

    def start_command(line):
        monkeypatch.setattr(sys, "argv", shlex.split(line))
        with monkeypatch.context() as patch:
            for method in ("parse_args", "parse_known_args", "parse_intermixed_args"):
                patch.setattr(runner.Parser, method, stop)
            with pytest.raises(ParsingError) as stopped:
                PROGRAMS[sys.argv[0]].main()
        return stopped.value.args

    return start_command


@pytest.fixture
def refusal(start):
    """Returns the message that a command line is refused with."""

    def parse(line):
        parser, arguments = start(line)
        parser.parse_args(arguments)

    def refuse(line):
        with pytest.raises(InputError) as refused:
            parse(line)
        return str(refused.value)

    return refuse


@pytest.mark.parametrize("command", PAGES)
def test_help_fits_a_screen_and_the_full_help_names_every_flag(command, start):
    parser, _ = start(command)
    short, full = parser.format_help(), full_help(parser)
    assert len(short.splitlines()) <= 23  # The shell's prompt takes the last line.
    assert max(map(len, short.splitlines() + full.splitlines())) <= 80
    assert short.splitlines()[2].startswith("example")
    assert short == full or f"{command} --help-all" in short
    listed = " ".join(re.findall(r"(?m)^  (-\S+(?: \S+)*)", full)).replace(",", " ").split()
    assert [flag for flag in parser.flags() if flag not in listed] == []
    for subcommand in parser.subcommands:
        assert f"{command} {subcommand}" in PAGES
        assert f"{command} {subcommand}" in full
        assert subcommand in short


@pytest.mark.parametrize("command", PAGES)
def test_the_examples_parse(command, start):
    for example in PAGES[command].examples:
        parser, arguments = start(example.partition(" < ")[0])
        assert parser.parse_known_args(arguments)[1] == []


def test_the_limits_have_a_heading_in_the_full_help_only():
    short, full = run("boggle-server", "--help"), run("boggle-server", "--help-all")
    assert (short.returncode, full.returncode) == (0, 0)
    assert "--max-rooms" not in short.stdout
    assert "--max-rooms" in full.stdout.partition("\nlimits:\n")[2]


@pytest.mark.parametrize(
    ("line", "phrase"),
    [
        ("boggle sovle", "'sovle' is not a command; did you mean solve?"),
        ("boggle --plain sovle", "did you mean solve?"),
        ("boggle gen", "did you mean generate?"),
        ("boggle daily", "did you mean --daily?"),
        ("boggle --sprint", "did you mean --clock sprint?"),
        ("boggle-client --alotment", "did you mean --clock allotment?"),
        ("boggle strikeout", "did you mean --clock strikeout?"),
        ("boggle server", "did you mean boggle-server?"),
        ("boggle board2.txt", "to play a board, put -b before it; see boggle --help"),
        ("boggle scrabble mach", "did you mean match?"),
        ("boggle blocks chek", "did you mean check?"),
        ("boggle-server help", "did you mean --help?"),
        ("boggle-server --tiem 60", "--tiem is not a flag; did you mean --time?"),
        ("boggle-server --pasword=secret", "--pasword is not a flag; did you mean --password?"),
        ("boggle-server --TIME 60", "did you mean --time?"),
        ("boggle-server \N{EM DASH}time 60", "did you mean --time?"),
        ("boggle-client --recconect 5", "did you mean --reconnect?"),
        ("boggle scrabble match --gmaes 2", "did you mean --games?"),
        ("boggle stats --rounds 3", "did you mean --round?"),
        ("boggle --he", "did you mean --help or --help-all?"),
        ("boggle -rules classic", "-rules is not a flag; did you mean --rules?"),
        ("boggle -daily", "did you mean --daily?"),
        ("boggle -bots 2", "did you mean --bots?"),
        ("boggle --b board1", "did you mean -b?"),
        ("boggle -dsimple --tiem 1", "did you mean --time?"),
        ("boggle --rules clasic", "did you mean classic?"),
        ("boggle --difficulty esay", "did you mean easy?"),
        ("boggle --size donnut", "did you mean donut?"),
        ("boggle-server --layout diagnal", "did you mean diagonal?"),
        ("boggle -d dbl", "did you mean dlb?"),
        ("boggle solve --sort lenght", "did you mean length?"),
        ("boggle --rules chess", "wordhunt, coop; see boggle --help"),
        ("boggle --zzz", "--zzz is not a flag; see boggle --help"),
        ("boggle --name -x", "expected one argument; see boggle --help"),
        ("boggle --host x", "--host is a flag of boggle-server, not of boggle; see boggle --help"),
        ("boggle --room 5b", "of boggle-client, not of boggle; see boggle --help"),
        ("boggle-server --guest", "boggle and boggle-client, not of boggle-server; see"),
        ("boggle-client --time 60", "boggle and boggle-server, not of boggle-client; see"),
        ("boggle-client --port 1", "give the server as HOST:PORT; see boggle-client --help"),
    ],
)
def test_a_slip_gets_a_suggestion(line, phrase, refusal):
    assert phrase in refusal(line)


def test_a_suggestion_is_one_short_line_with_exit_code_2():
    assert_refused(run("boggle-server", "--tiem", "60"), "did you mean --time?")
    result = run("boggle", "solve", "--" + "x" * 100_000)
    assert_refused(result, "is not a flag")
    assert len(result.stderr) < 120


@pytest.mark.parametrize("command", json.loads(RELEASED_FLAGS.read_text()))
def test_a_new_flag_cannot_make_a_released_command_line_ambiguous(command, start):
    """The release took whole flags only. Each is still a flag, and no abbreviation is one."""
    released = json.loads(RELEASED_FLAGS.read_text())[command]
    parser, _ = start(command)
    assert set(released) <= set(parser.flags())
    prefixes = {flag[:length] for flag in released for length in range(3, len(flag))}
    prefixes = sorted(prefixes - set(parser.flags()))
    required = {"boggle scrabble match": "easy easy", "boggle scrabble moves": "x --turn 1"}
    _, unknown = parser.parse_known_args([*required.get(command, "x").split(), *prefixes])
    assert set(prefixes) <= set(unknown)


@pytest.mark.parametrize(
    ("flags", "note"),
    [
        (
            "--clock sprint --time=60 --bots 2 --size 3x3",
            "--clock sprint ignores --time and --bots.",
        ),
        ("--daily --size 3x3 -bboard1", "--daily ignores --size and -b."),
    ],
)
def test_a_solo_round_names_the_flags_that_it_ignores_and_still_runs(flags, note):
    result = run("boggle", *flags.split())
    assert (result.returncode, result.stderr.splitlines()[-1]) == (0, f"The round of {note}")
    assert "The round is over" in result.stdout


def test_the_ignored_flags_are_named_on_the_full_screen(terminal):
    terminal("boggle", "--clock", "sprint", "--bots", "2").wait_for("YOUR WORDS", "ignores --bots.")
