"""Tests how the tiles of other alphabets are drawn."""

import pytest
from wcwidth import wcswidth

from netboggle.client.boggle.screens.board import draw_board
from netboggle.client.boggle.screens.font import enlarged
from netboggle.client.scoreboard.dice import draw_dice
from netboggle.client.screens.drawing.text import Size
from netboggle.protocol.boggle.board import Board
from netboggle.server.language import find_language

from support import made_up_languages

ALPHABETS = [find_language(code).alphabet for code in ("es", "de", "ru")]


def texts(lines):
    return tuple("".join(text for _, text in line) for line in lines)


@pytest.mark.parametrize("alphabet", ALPHABETS, ids=lambda alphabet: alphabet.code)
def test_each_letter_has_a_picture_of_its_own_at_each_size(alphabet):
    labels = [*alphabet.upper(alphabet.letters), "*"]
    sizes = [[tuple(enlarged(label, height)) for label in labels] for height in (3, 5)]
    for side in (9, 12, 15, 24):
        boards = [Board([[label]], alphabet) for label in labels]
        sizes.append([texts(draw_dice(board, Size(side + 1, side))) for board in boards])
    for pictures in sizes:
        assert len(set(pictures)) == len(labels)
        assert all(set("".join(picture)) <= set(" ▀▄█") for picture in pictures)


@pytest.mark.parametrize("space", [Size(64, 7), Size(44, 5), Size(28, 3), Size(25, 3), Size(12, 1)])
@pytest.mark.parametrize(
    "alphabet",
    [*ALPHABETS, *(language.alphabet for language in made_up_languages.ALL)],
    ids=lambda alphabet: alphabet.code,
)
def test_tiles_keep_their_width_with_keys_paths_and_wildcards(alphabet, space):
    for letter in alphabet.letters:
        board = Board([[letter, "*", letter * 2, letter]], alphabet)
        path = ((0, 0), (0, 1))
        drawing = draw_board(
            board, space, path=path, word=letter * 2, enlarge=True, shows_keys=True
        )
        if space.height > 1 or wcswidth(letter) == 1:  # Two wide letters need four columns.
            assert set(map(wcswidth, texts(drawing.lines))) == {drawing.width}


def test_an_alphabet_that_the_font_lacks_has_small_tiles():
    board = Board(["ace"], made_up_languages.WELSH.alphabet)
    assert texts(draw_board(board, Size(100, 40), enlarge=True).lines)[1] == "│  A  ││  C  ││  E  │"
