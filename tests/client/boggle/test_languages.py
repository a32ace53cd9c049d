"""Plays in Spanish and Russian, in real terminals and through pipes."""

from types import SimpleNamespace

import pytest

from netboggle.client.boggle.screens.word_details import Meanings
from netboggle.client.screens.drawing.text import Size
from netboggle.protocol.alphabet import A_TO_Z
from netboggle.server.language import find_language

from support.processes import run
from support.terminal import CTRL_C, CTRL_D, CTRL_R, ENTER, ESCAPE, TAB
from support.views import new_view

BACKSPACE = "\x7f"
F1 = "\x1bOP"
ROUNDS = {
    "es": ("A Ñ O S\nN P U Qu\nO * E I\nT R L D", "año años ano anot paño pan puño que oñe poñ"),
    "ru": ("Ч А Й К\nД О М А\nЁ Ж Э Т\nЩ И * О", "чай чайка дом дома это ёжи щит"),
}


@pytest.fixture
def flags(tmp_path):
    """Return a function that gives the flags for a language's board and words."""

    def write(code):
        board, words = tmp_path / "board.txt", tmp_path / "list.txt"
        board.write_text(ROUNDS[code][0], encoding="utf-8")
        words.write_text("\n".join(ROUNDS[code][1].split()), encoding="utf-8")
        return "--language", code, "-b", board, "--words", words

    return write


def click(row, column):
    """Return a click on a tile of a 4x4 board in an 80x24 terminal."""
    place = f"{5 + 7 * column};{5 + 3 * row}"
    return f"\x1b[<0;{place}M\x1b[<0;{place}m"


def test_a_spanish_round_on_a_keyboard_without_its_letter(terminal, flags):
    screen = terminal("boggle", *flags("es"))
    screen.wait_for("Spanish", "type n~ for Ñ", "n~─╯")
    screen.type("an~")
    screen.wait_for("> añ", "║  Ñ  ║")
    screen.type(f"{BACKSPACE}no{ENTER}an~o{ENTER}pan\u0303{BACKSPACE}n\u0303o{ENTER}")
    screen.wait_for("✓ ANO", "✓ AÑO", "✓ PAÑO")
    screen.type(f"pu{click(0, 1)}o{ENTER}")
    screen.wait_for("✓ PUÑO")
    screen.type(click(2, 0) + click(2, 1) + click(2, 2) + "n~")
    screen.wait_for("> oñe", "Ñ*")
    screen.type(f"{ENTER}{CTRL_R}qué{ENTER}an~os")
    screen.wait_for("✓ OÑE", "✓ QUE", "║  S  ║")

    screen.type(ENTER + CTRL_D)
    text = screen.wait_for("You found 7 of 10 words", "anot", "poñ", "Your words")
    assert text.index("anot") < text.index("año") < text.index("poñ") < text.index("puño")
    screen.wait_for("[Mine 7]", pressing=TAB)
    screen.type("n~o")
    screen.wait_for("Filter (ño): n~o", "[Mine 4]")
    screen.type("/define pan" + ENTER)
    screen.wait_for("PAN has no definition here.")
    screen.type("/stats" + ENTER)
    screen.wait_for("In Spanish.", "1 round in Spanish", "AÑOS")
    screen.type(CTRL_C)
    assert "Your words: ano año años oñe paño puño que" in screen.wait_for_exit()[1]


def test_a_russian_round_on_either_keyboard(terminal, flags):
    screen = terminal("boggle", *flags("ru"))
    screen.wait_for("No Russian keyboard? Type the key under each tile.", "╰──4──╯╰──a──╯╰──j──╯")
    screen.type(F1)
    screen.wait_for("IF YOUR KEYBOARD LACKS A LETTER", "Щ=6", "Я=q")
    screen.type("4aj")
    screen.wait_for("> чай", "║  Й  ║")
    screen.type(f"{ENTER}Чаи\u0306ка{ENTER}ёжи{ENTER}")
    screen.wait_for("✓ ЧАЙ ", "✓ ЧАЙКА", "✓ ЕЖИ")
    screen.paste("3. dom 4. 3to")
    screen.wait_for("✓ ДОМ", "✓ ЭТО")
    screen.type("/ hello" + ENTER)
    screen.wait_for("hello")

    screen.type(CTRL_D)
    screen.wait_for("[Mine 5]", "а-я filter", pressing=TAB)
    screen.type("well done")
    screen.wait_for("> / well done")
    screen.type(ENTER + "/round 1" + ENTER)
    screen.wait_for("round #1", "Russian", "✓чайка")


def test_piped_lines_may_have_letters_or_keys(flags):
    lines = "чай 4ajka\n/path 3to\n/done\n/list all Щ\n/define dom\n/leaders\n"
    output = run("boggle", *flags("ru"), stdin=lines).stdout
    for expected in (
        "Find Russian words",
        "type a for А, b for Б,",
        "+ ЧАЙ:",
        "+ ЧАЙКА:",
        "ЭТО: 1 Э row 3 column 3; 2 Т row 3 column 4; 3 О row 4 column 4.",
        "\n  щит\n",
        "ДОМ has no definition here.",
        "Leaders in Russian,",
    ):
        assert expected in output


def test_line_mode_starts_a_round_with_only_the_keys_that_its_board_needs(flags):
    output = run("boggle", *flags("ru"), "-b", "ДО/МА").stdout
    assert "type a for А, d for Д, m for М, o for О.\n" in output


def test_the_results_say_nothing_of_a_missing_definition_except_in_english():
    view = new_view()
    for alphabet, expected_lines in ((A_TO_Z, 1), (find_language("es").alphabet, 0)):
        view.definitions[alphabet, "pan"] = []
        lists = SimpleNamespace(alphabet=alphabet, lesson={}, is_in_dispute=lambda word: False)
        assert len(Meanings(view, None).draw("pan", lists, Size(80, 2))) == expected_lines


def test_a_word_is_defined_apart_in_each_language():
    spanish = find_language("es").alphabet
    view = new_view()
    senses = [{"base": "pan", "part": "", "text": "a cooking utensil"}]
    view.apply({"type": "definition", "word": "pan", "senses": senses}, 0)
    view.apply({"type": "room", "language": spanish.to_info()}, 0)
    view.apply({"type": "definition", "word": "pan", "senses": []}, 0)
    assert view.definitions == {(A_TO_Z, "pan"): senses, (spanish, "pan"): []}


def test_a_terminal_that_lacks_the_letters_says_so(start_server, terminal, flags):
    address = start_server(defaults=flags("ru")).address
    warning = "cannot show every Russian letter."
    scoreboard = terminal("boggle-client", address, "--scoreboard", PYTHONIOENCODING="ascii")
    player = terminal("boggle-client", address, PYTHONIOENCODING="ascii")
    scoreboard.wait_for(warning)
    player.wait_for(warning, "Press Enter", "--plain")
    player.type(ENTER)
    assert "?" not in player.wait_for(warning, "Esc room")
    player.type(ESCAPE)
    player.wait_for("your round is running")

    listener = terminal("boggle-client", address, "--plain", "--watch", PYTHONIOENCODING="ascii")
    assert "?" not in listener.wait_for(warning, "4  A  J  K")
