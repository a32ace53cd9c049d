"""Tests each subcommand with --language, on small lists of words."""

import csv
import io
import json
import re
import subprocess
from itertools import takewhile
from pathlib import Path

import pytest

from support import PATIENCE
from support.processes import assert_refused, command, run

SPANISH = ("--language", "es", "--words", "es.txt")
RUSSIAN = ("--language", "ru", "--words", "ru.txt")
BOARD = "AÑO/SNP/ZAL"
MANUAL = Path(__file__).parents[3] / "docs" / "language-files.md"


@pytest.fixture(autouse=True)
def _lists():
    Path("es.txt").write_text("año - doce meses\nano\npan\nñoz\nosa\nlazo\nsano\n", "utf-8")
    Path("ru.txt").write_text("кот\nток\nёлка\nкол\n", "cp1251")


def output(*arguments, stdin=""):
    result = run("boggle", *arguments, stdin=stdin)
    assert result.returncode == 0, result.stderr
    return result.stdout


def solved(*arguments):
    return [each["word"] for each in json.loads(output("solve", "--json", *arguments))["words"]]


def test_solve_lists_words_in_the_languages_order():
    Path("es.txt").write_text("aoñ\naño\nano\nñoa\noña\n", "utf-8")
    assert solved("AN\u0303/NO", *SPANISH) == ["ano", "año", "aoñ", "ñoa", "oña"]
    assert solved("AÑ/NO", "--words", "es.txt") == ["ano", "aon", "noa", "ona"]
    route = json.loads(output("route", "AÑ/NO", "--json", *SPANISH))
    assert ["ano", "año", "aoñ"] in route["groups"]


def test_steps_name_the_letter_that_a_wildcard_stands_for():
    assert "елка (1 point, * = Е)" in output("solve", "*Л/АК", "--steps", *RUSSIAN)


@pytest.mark.parametrize(
    ("name", "board", "expected"), [("solve", "ко\nтл\n", "3 words"), ("score", "ко/тл\n", "3 3")]
)
@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_a_piped_board_may_be_in_the_languages_code_page(name, board, expected, encoding):
    line = command("boggle", name, *RUSSIAN)
    result = subprocess.run(
        line, input=board.encode(encoding), capture_output=True, timeout=PATIENCE, check=True
    )
    assert expected.encode() in result.stdout


def test_generate_rolls_the_languages_dice_around_a_hidden_word():
    board = output("generate", "--hide", "Ёлка", "--seed", 1, *RUSSIAN).strip()
    assert re.fullmatch("([А-Я]{4}/?){4}", board)
    assert "елка" in solved(board, *RUSSIAN)


def test_define_gives_only_the_lists_own_meanings():
    lines = output("define", "AN\u0303O", "pan", "niño", *SPANISH).splitlines()
    assert re.fullmatch("AÑO .*doce meses.*", lines[0])
    assert lines[1:] == ["PAN counts in Spanish.", "NIÑO is not in the word list."]


def test_a_word_in_a_command_may_be_typed_in_keys():
    assert output("define", "kot", *RUSSIAN) == "КОТ counts in Russian.\n"
    assert "ñoz" in solved(output("generate", "--hide", "n~oz", *SPANISH).strip(), *SPANISH)


def test_letters_of_another_language_get_its_flag_as_advice():
    advice = "; if it is in Russian, give --language ru"
    assert_refused(run("boggle", "solve", "КО/ТЛ", *SPANISH), advice)
    assert output("define", "кот", "ñu", "кoт", "--words", "es.txt").splitlines() == [
        f"КОТ is not in the word list{advice}.",
        "NU is not in the word list.",
        "КOТ is not in the word list.",
    ]
    assert_refused(run("boggle-client", "--language", "es"), "/set language CODE")


def test_a_server_says_which_language_its_rooms_start_in(start_server):
    banner = start_server(defaults=SPANISH).process.stdout
    lines = takewhile(lambda line: "Ctrl-C" not in line, banner)
    assert "New rooms play Boggle in Spanish.\n" in list(lines)


def test_a_worksheet_marks_its_words_with_their_language():
    Path("lesson.csv").write_text("Слово;Значение\nёлка;ёлки колючие\nмышь;грызун\n", "cp1251")
    output("worksheet", "--lesson", "lesson.csv", "--seed", 1, "-o", "page.html", *RUSSIAN)
    page = Path("page.html").read_text("utf-8")
    assert re.search(r'<b lang="ru">\d\. ЕЛКА</b>', page)
    assert "<p>___ колючие</p>" in page
    assert "Make Russian words" in page
    assert "Spell ё as е." in page


@pytest.mark.parametrize("arguments", [(), ("moves", "game.gcg"), ("match", "greedy", "greedy")])
def test_scrabble_says_that_it_stays_in_english(arguments):
    result = run("boggle", "scrabble", *arguments, "--language", "es")
    assert_refused(result, "Scrabble is played only in English")


def test_the_manuals_own_language_plays_and_its_files_are_never_written_over():
    [example] = re.findall(r"```toml\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    Path("swedish.toml").write_text(example, "utf-8")
    Path("ord.txt").write_text("söt\nsät\nsåt\n", "utf-8")
    swedish = ("--language", "swedish.toml")
    assert solved("SÅ./ÄTÖ/.S.", *swedish) == ["såt", "sät", "söt"]
    assert "söt" in solved(output("generate", "--size", 6, "--hide", "söt", *swedish), *swedish)
    for name in ("swedish.toml", "ord.txt"):
        assert_refused(run("boggle", "solve", "SÖT/", "-o", name, *swedish), name)

    Path("swedish.toml").write_text(example.replace("letters", "leters"), "utf-8")
    assert_refused(run("boggle", "solve", "SÖT/", *swedish), "did you mean letters?")


def test_stats_and_export_keep_the_languages_apart():
    output("-b", BOARD, "--name", "ana", *SPANISH, stdin="año ano")
    assert output("stats", "ana").splitlines() == [
        "ana has not finished a round of Boggle in English yet.",
        "For rounds in other languages, add --language: es",
    ]
    output("-b", BOARD, "--name", "ana", "--words", "es.txt", stdin="pan")

    def stats(*flags):
        return json.loads(output("stats", "--json", *flags))

    assert stats("ana")["best_words"] == ["pan"]
    assert sorted(stats("ana", "--language", "es")["best_words"]) == ["ano", "año"]
    assert stats("--leaders", "--language", "ru")["leaders"] == []
    assert "A  Ñ  O" in output("stats", "--round", 1)

    def exported(*flags):
        rows = list(csv.reader(io.StringIO(output("export", *flags))))
        assert rows[0][-1] == "language"
        return [(row[-3], row[-1]) for row in rows[1:]]

    assert exported() == [("ano año", "es"), ("pan", "en")]
    assert exported("--language", "es") == [("ano año", "es")]
