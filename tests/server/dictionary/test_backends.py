"""Tests that every backend implements the dictionary interface."""

from string import ascii_lowercase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from netboggle.server.dictionary import BACKENDS, SearchResult
from netboggle.server.dictionary.dlb import DlbDictionary, Node

texts = st.text("abz", min_size=1, max_size=5)
each_backend = pytest.mark.parametrize("backend", BACKENDS.values())


@each_backend
def test_search_tells_four_cases_apart(backend):
    dictionary = backend(["cats", "cat"])
    assert [dictionary.search(text) for text in ("cb", "ca", "cat", "cats", "catsup")] == [
        SearchResult.NOT_FOUND,
        SearchResult.PREFIX,
        SearchResult.WORD_AND_PREFIX,
        SearchResult.WORD,
        SearchResult.NOT_FOUND,
    ]


@each_backend
@given(given_words=st.lists(texts), added=st.lists(texts), text=st.text("abz", max_size=4))
def test_a_backend_behaves_like_a_set(backend, given_words, added, text):
    dictionary, words = backend(given_words), {*given_words, *added}
    for word in added:
        dictionary.add(word)

    def spell_out(prefix, cursor):
        for child in dictionary.branches(cursor, ascii_lowercase):
            if child.ends_word:
                yield prefix + child.letter
            yield from spell_out(prefix + child.letter, child)

    assert list(spell_out("", dictionary.root())) == sorted(words)
    match = dictionary.search(text)
    assert (SearchResult.WORD in match) == (text in words)
    assert (SearchResult.PREFIX in match) == any(word.startswith(text) for word in words - {text})


@each_backend
def test_branches_keep_to_the_letters_offered(backend):
    dictionary = backend(["an", "be", "c"])
    branches = dictionary.branches(dictionary.root(), "cax")
    assert [(each.letter, each.ends_word) for each in branches] == [("a", False), ("c", True)]


def test_the_dlb_is_made_of_nothing_but_linked_nodes():
    [root] = vars(DlbDictionary(["be", "at", "ate"])).values()
    a = root.child
    assert (a.letter, a.sibling.letter, a.child.letter, a.child.child.letter) == tuple("abte")
    assert not hasattr(a, "__dict__")
    assert {type(getattr(a, slot)) for slot in Node.__slots__} == {str, bool, Node}
