"""Tests `boggle define` by running the real command."""

import json

from support.processes import assert_refused, run


def test_json_has_each_word_in_lower_case_and_null_for_a_non_word():
    result = run("boggle", "define", "Geese", "--json", "qzx", "whore", "Café")
    answers = json.loads(result.stdout)
    assert (result.returncode, list(answers)) == (0, ["geese", "qzx", "whore", "café"])
    assert (answers["geese"][0]["base"], answers["geese"][0]["part"]) == ("goose", "noun")
    assert (answers["qzx"], answers["whore"], answers["café"][0]["base"]) == (None, None, "cafe")


def test_text_says_which_words_are_unknown_and_which_have_no_definition(tmp_path):
    words = tmp_path / "words.txt"
    words.write_text("geese\nzzyzx\n")
    result = run("boggle", "define", "--words", words, "geese", "zzyzx", "cat\x1b[31m")
    lines = result.stdout.splitlines()
    assert lines[0].startswith("GEESE (GOOSE, noun) ")
    assert lines[-2] == "ZZYZX has no definition here."
    assert lines[-1].endswith("is not in the word list.")
    assert "\x1b" not in result.stdout


def test_a_word_is_needed():
    assert_refused(run("boggle", "define"), "WORD")


def test_block_sensitive_takes_out_the_sensitive_words_beside_a_hosts_own(tmp_path):
    (tmp_path / "block").write_text("cat\n")
    flags = ("--json", "--block-sensitive", "--block", tmp_path / "block")
    answers = json.loads(run("boggle", "define", *flags, "ass", "cat", "cats").stdout)
    assert [word for word, senses in answers.items() if senses is not None] == ["cats"]
