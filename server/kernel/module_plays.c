// The Python binding for Scrabble's move generator.
#include "module.h"
#include "plays.h"

#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define SMALL_LETTERS "abcdefghijklmnopqrstuvwxyz"

static bool add_play(void *list, const Play *play) {
    PyObject *down = play->down ? Py_True : Py_False;
    return append(list,
                  Py_BuildValue("iOsis", play->start, down, play->word, play->score, play->used));
}

static bool are_factors(const uint8_t *factors, Py_ssize_t size) {
    return size == SQUARES && strspn((const char *)factors, "\1\2\3") == SQUARES;
}

PyObject *Trie_plays(PyObject *self, PyObject *arguments) {
    Position position;
    Py_ssize_t letter_factor_count, word_factor_count, value_count;
    int best_only;
    if (!PyArg_ParseTuple(arguments, "sy#y#y#sp", &position.tiles, &position.letter_factors,
                          &letter_factor_count, &position.word_factors, &word_factor_count,
                          &position.letter_values, &value_count, &position.rack, &best_only)) {
        return NULL;
    }
    bool is_valid = strspn(position.tiles, "." CAPITALS SMALL_LETTERS) == SQUARES &&
                    !position.tiles[SQUARES] && strlen(position.rack) <= RACK_SIZE &&
                    !position.rack[strspn(position.rack, "?" CAPITALS)] &&
                    are_factors(position.letter_factors, letter_factor_count) &&
                    are_factors(position.word_factors, word_factor_count) &&
                    value_count == ALPHABET;
    if (!is_valid) return PyErr_Format(PyExc_ValueError, "that is no Scrabble position");

    PyObject *plays = PyList_New(0);
    const Trie *trie = &((TrieObject *)self)->trie;
    if (plays && !find_plays(trie, &position, best_only, add_play, plays)) Py_CLEAR(plays);
    return plays;
}
