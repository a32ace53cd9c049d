"""Holds a board's set of words, and a handicap's view of it, to a plain list."""

from random import Random

import msgpack
import pytest

from netboggle.protocol.alphabet import A_TO_Z, Alphabet
from netboggle.server.boggle.goal import Goal
from netboggle.server.boggle.rules import STANDARD
from netboggle.server.boggle.word_set import WordSet
from netboggle.server.steps import run_to_end

# Its order is not that of its code points.
BACKWARD = Alphabet("xx", "Backward", "zcba", {})
each_alphabet = pytest.mark.parametrize("alphabet", [A_TO_Z, BACKWARD], ids=["en", "backward"])


def some_words(count):
    random = Random(count)
    return sorted({"".join(random.choices("abc", k=random.randint(3, 12))) for _ in range(count)})


@each_alphabet
@pytest.mark.parametrize("count", [0, 1, 40, 6_000])
def test_look_ups(count, alphabet):
    words = alphabet.sorted(some_words(count))
    word_set = WordSet(sorted(words), alphabet)
    assert (list(word_set), len(word_set)) == (words, len(words))
    for text in [
        "",
        "a",
        "cc",
        "zzz",
        "añ",
        " ".join(words[:2]) + " ",
        *words[::7],
        *some_words(50),
    ]:
        assert (text in word_set) == (text in words)
        starting = [word for word in words if word.startswith(text)]
        assert word_set.starting_with(text, 40) == starting[:40]
    assert " ".join(words[:2]) not in word_set or len(words) == 1


@each_alphabet
@pytest.mark.parametrize("count", [0, 40, 6_000])
@pytest.mark.parametrize("shortest", [3, 7, 13])
def test_a_goal_has_only_the_words_that_are_long_enough(count, shortest, alphabet):
    words = alphabet.sorted(some_words(count))
    goal = Goal(WordSet(words, alphabet), WordSet(words[::3], alphabet), STANDARD, shortest)
    wanted = [word for word in words if len(word) >= shortest]
    common = [word for word in words[::3] if len(word) >= shortest]

    assert (goal.count, sum(goal.possible_by_length)) == (len(wanted), len(wanted))
    assert alphabet.sorted(goal.sample(Random(1), len(words))) == wanted
    assert alphabet.sorted(goal.sample(Random(1), len(words), common_only=True)) == common
    assert goal.common_words() == common
    fields = {
        key: msgpack.unpackb(value.data) for key, value in run_to_end(goal.result_fields()).items()
    }
    points = [STANDARD.points(word) for word in wanted]
    assert fields == {"words": wanted, "word_points": points, "common": common}


@each_alphabet
def test_extra_words_take_their_places_in_the_order(alphabet):
    words = alphabet.sorted([*some_words(6_000), "zzz"])
    extra = {*words[::500], words[-1]}
    usual = WordSet(sorted(set(words) - extra), alphabet)
    goal = Goal(usual, WordSet([], alphabet), STANDARD, 3, extra)
    assert [word for batch in goal.batches() for word in batch] == words
