import pytest

from netboggle.server.boggle.generation.constraints import BoardConstraints
from netboggle.server.boggle.settings import Settings

from support.processes import run


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("none", ()),
        ("NONE", ()),
        ("", ()),
        ('"none"', ("none",)),
        ("'None'", ("none",)),
        ("none,", ("none",)),
        ("none friend", ("none", "friend")),
    ],
)
def test_only_a_bare_none_hides_nothing_and_the_choice_is_stored(text, hidden):
    before = Settings(conditions=BoardConstraints(hidden_words=("frost",)))
    settings = before.configured({"hide": text})
    assert settings.conditions.hidden_words == hidden
    assert before.with_stored(settings.exact_values) == settings


@pytest.mark.parametrize(
    ("flags", "script"), [(("--hide", "none"), ""), ((), '/join den\n/set hide "none"\n')]
)
def test_none_can_be_hidden(start_server, words, flags, script):
    words.write_text("none")
    server = start_server(*flags, defaults=("--words", words, "--difficulty", "any"))
    assert "+ NONE" in run("boggle-client", server.address, stdin=f"{script}none\n").stdout
