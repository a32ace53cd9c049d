// Scrabble's move generator, as Python sees it.
#include "module.h"
#include "plays.h"

#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define SMALL_LETTERS "abcdefghijklmnopqrstuvwxyz"

static bool add_play(void *list, const Play *play) {
    PyObject *down = play->down ? Py_True : Py_False;
    return append(list, Py_BuildValue("iOsis", play->start, down, play->word, play->score, play->used));
}

static bool are_factors(const uint8_t *factors, Py_ssize_t size) {
    return size == SQUARES && strspn((const char *)factors, "\1\2\3") == SQUARES;
}

PyObject *Trie_plays(PyObject *self, PyObject *arguments) {
    Position at;
    Py_ssize_t letter_factors, word_factors, values;
    int best_only;
    if (!PyArg_ParseTuple(arguments, "sy#y#y#sp", &at.tiles, &at.letter_factors, &letter_factors,
                          &at.word_factors, &word_factors, &at.letter_values, &values, &at.rack,
                          &best_only)) {
        return NULL;
    }
    bool is_sound = strspn(at.tiles, "." CAPITALS SMALL_LETTERS) == SQUARES && !at.tiles[SQUARES] &&
                    strlen(at.rack) <= RACK_SIZE && !at.rack[strspn(at.rack, "?" CAPITALS)] &&
                    are_factors(at.letter_factors, letter_factors) &&
                    are_factors(at.word_factors, word_factors) && values == ALPHABET;
    if (!is_sound) return PyErr_Format(PyExc_ValueError, "that is no Scrabble position");

    PyObject *plays = PyList_New(0);
    const Trie *trie = &((TrieObject *)self)->trie;
    if (plays && !find_plays(trie, &at, best_only, add_play, plays)) Py_CLEAR(plays);
    return plays;
}
