// The Python bindings for Scrabble.
#include "../module.h"
#include "ending.h"
#include "playout.h"
#include "plays.h"

// With these limits a play scores under 700,000, so a playout's sum of hundredths fits in an int.
enum { HIGHEST_FACTOR = 3, HIGHEST_VALUE = 10, HIGHEST_SCORE = 1000000 };

typedef struct {
    PyObject_HEAD
    TrieObject *trie;
    Anagrams anagrams;
} AnagramsObject;

typedef struct {
    PyObject_HEAD
    Leaves leaves;
} LeavesObject;

typedef struct {
    PyObject_HEAD
    AnagramsObject *words;
    Grid grid;
} GridObject;

static bool check_alphabet(const Trie *trie) {
    const CodePoint *letters = trie->alphabet.code_points;
    if (trie->alphabet.size == A_TO_Z && letters[0] == 'a' && letters[A_TO_Z - 1] == 'z') {
        return true;
    }
    return refuse("Scrabble needs words of the letters a to z");
}

static bool is_made_of(const char *text, const char *characters) {
    return !text[strspn(text, characters)];
}

// Returns whether there are `count` bytes, each from 1 to `highest`. They need not end in a zero.
static bool are_numbers(const char *bytes, Py_ssize_t size, int count, int highest) {
    if (size != count) return false;
    for (int i = 0; i < count; i++) {
        if (bytes[i] < 1 || bytes[i] > highest) return false;
    }
    return true;
}

// Reads a tuple of the tiles, the letter factors, the word factors and the letters' values.
static bool read_grid(Grid *grid, const Trie *trie, PyObject *board) {
    const char *tiles, *letter_factors, *word_factors, *values;
    Py_ssize_t letter_factor_count, word_factor_count, value_count;
    if (!check_alphabet(trie) ||
        !PyArg_Parse(board, "(sy#y#y#)", &tiles, &letter_factors, &letter_factor_count,
                     &word_factors, &word_factor_count, &values, &value_count)) {
        return false;
    }
    bool is_valid = strlen(tiles) == SQUARES && is_made_of(tiles, "." CAPITALS SMALL_LETTERS) &&
                    are_numbers(letter_factors, letter_factor_count, SQUARES, HIGHEST_FACTOR) &&
                    are_numbers(word_factors, word_factor_count, SQUARES, HIGHEST_FACTOR) &&
                    are_numbers(values, value_count, A_TO_Z, HIGHEST_VALUE);
    if (!is_valid) return refuse("that is no Scrabble position");
    grid_load(grid, trie, tiles, (const uint8_t *)letter_factors, (const uint8_t *)word_factors,
              (const uint8_t *)values);
    return true;
}

// Returns the text of at most `most` tiles, or NULL after an error.
static const char *read_tiles(PyObject *text, size_t most) {
    const char *tiles;
    if (!PyArg_Parse(text, "s", &tiles)) return NULL;
    if (strlen(tiles) <= most && is_made_of(tiles, "?" CAPITALS)) return tiles;
    refuse("those are not tiles, or are too many");
    return NULL;
}

// This is a converter for PyArg_ParseTuple's "O&".
static int read_rack(PyObject *text, void *address) {
    Rack *rack = address;
    const char *tiles = read_tiles(text, RACK_SIZE);
    for (rack->size = 0; tiles && *tiles; tiles++) rack_add(rack, kind_of(*tiles));
    return tiles != NULL;
}

// Reads the fields of a `Play`. Its word is taken on trust, but must lie on the board.
static bool read_move(Move *move, const Rack *rack, PyObject *fields) {
    int square, down;
    const char *word;
    Rack used;
    *move = (Move){0};
    if (!PyArg_Parse(fields, "(ipsiO&)", &square, &down, &word, &move->score, read_rack, &used)) {
        return false;
    }
    if (square < 0 || square >= SQUARES) return refuse("that is no square");
    move->line = down ? SIDE + square % SIDE : square / SIDE;
    move->start = down ? square / SIDE : square % SIDE;
    for (int i = 0; i < used.size; i++) {
        move->choice = rack_choose(rack, move->choice, used.kinds[i]);
    }
    bool is_valid = strlen(word) <= (size_t)(SIDE - move->start) &&
                    is_made_of(word, CAPITALS SMALL_LETTERS) &&
                    (int)bit_count(move->choice) == used.size && move->score >= 0 &&
                    move->score <= HIGHEST_SCORE;
    if (!is_valid) return refuse("that is no move for this rack");
    memcpy(move->word, word, strlen(word));
    return true;
}

// Returns the fields of a `Play`.
static PyObject *write_move(const Move *move, const Rack *rack) {
    Rack tiles = rack_without(rack, ~move->choice);
    char used[RACK_SIZE + 1] = {0}, *next = used;
    // Python sorts a blank first.
    for (; tiles.size && tiles.kinds[tiles.size - 1] == BLANK; tiles.size--) *next++ = '?';
    for (int i = 0; i < tiles.size; i++) *next++ = (char)('A' + tiles.kinds[i]);
    bool down = move->line >= SIDE;
    int square = down ? move->start * SIDE + move->line - SIDE : move->line * SIDE + move->start;
    return Py_BuildValue("iOsis", square, down ? Py_True : Py_False, move->word, move->score, used);
}

typedef struct {
    PyObject *list;
    Rack rack;
} PlayList;

static bool add_play(void *context, const Move *play) {
    PlayList *plays = context;
    return append(plays->list, write_move(play, &plays->rack));
}

PyObject *Trie_plays(PyObject *self, PyObject *arguments) {
    PyObject *board;
    PlayList plays;
    int best_only;
    Grid grid;
    if (!PyArg_ParseTuple(arguments, "O!O&p", &PyTuple_Type, &board, read_rack, &plays.rack,
                          &best_only) ||
        !read_grid(&grid, &((TrieObject *)self)->trie, board)) {
        return NULL;
    }
    plays.list = PyList_New(0);
    if (plays.list && !find_plays(&grid, &plays.rack, best_only, add_play, &plays)) {
        Py_CLEAR(plays.list);
    }
    return plays.list;
}

static PyObject *Anagrams_new(PyTypeObject *type, PyObject *arguments,
                              PyObject *Py_UNUSED(keywords)) {
    TrieObject *trie;
    if (!PyArg_ParseTuple(arguments, "O!", &TrieType, &trie) || !check_alphabet(&trie->trie)) {
        return NULL;
    }
    AnagramsObject *self = (AnagramsObject *)type->tp_alloc(type, 0);
    if (!self) return NULL;
    self->trie = (TrieObject *)Py_NewRef(trie);
    if (anagrams_build(&self->anagrams, &trie->trie)) return (PyObject *)self;
    Py_DECREF(self);
    return PyErr_NoMemory();
}

static void Anagrams_dealloc(PyObject *self) {
    anagrams_free(&((AnagramsObject *)self)->anagrams);
    Py_DECREF(((AnagramsObject *)self)->trie);
    Py_TYPE(self)->tp_free(self);
}

PyTypeObject AnagramsType = {
    PyVarObject_HEAD_INIT(NULL, 0)
    .tp_name = "netboggle.server.kernel.native.Anagrams",
    .tp_basicsize = sizeof(AnagramsObject),
    .tp_new = Anagrams_new,
    .tp_dealloc = Anagrams_dealloc,
};

static PyObject *Leaves_new(PyTypeObject *type, PyObject *arguments,
                            PyObject *Py_UNUSED(keywords)) {
    const char *weight_bytes, *corrections = NULL;
    Py_ssize_t weights_size, correction_count = LEAVES;
    if (!PyArg_ParseTuple(arguments, "y#|y#", &weight_bytes, &weights_size, &corrections,
                          &correction_count)) {
        return NULL;
    }
    Weights weights;
    if (weights_size != sizeof weights || correction_count != LEAVES) {
        return PyErr_Format(PyExc_ValueError, "the weights or corrections are of the wrong size");
    }
    memcpy(&weights, weight_bytes, sizeof weights);
    LeavesObject *self = (LeavesObject *)type->tp_alloc(type, 0);
    if (self) leaves_fill(&self->leaves, &weights, (const int8_t *)corrections);
    return (PyObject *)self;
}

PyTypeObject LeavesType = {
    PyVarObject_HEAD_INIT(NULL, 0)
    .tp_name = "netboggle.server.kernel.native.Leaves",
    .tp_basicsize = sizeof(LeavesObject),
    .tp_new = Leaves_new,
};

static PyObject *Grid_new(PyTypeObject *type, PyObject *arguments, PyObject *Py_UNUSED(keywords)) {
    AnagramsObject *words;
    PyObject *board;
    if (!PyArg_ParseTuple(arguments, "O!O!", &AnagramsType, &words, &PyTuple_Type, &board)) {
        return NULL;
    }
    GridObject *self = (GridObject *)type->tp_alloc(type, 0);
    if (!self) return NULL;
    self->words = (AnagramsObject *)Py_NewRef(words);
    if (!read_grid(&self->grid, &words->trie->trie, board)) Py_CLEAR(self);
    return (PyObject *)self;
}

static void Grid_dealloc(PyObject *self) {
    Py_DECREF(((GridObject *)self)->words);
    Py_TYPE(self)->tp_free(self);
}

static bool is_a_count(int moves) { return moves >= 1 && moves <= MOST_MOVES; }

static PyObject *Grid_best_moves(PyObject *object, PyObject *arguments) {
    const GridObject *self = (GridObject *)object;
    Rack rack;
    LeavesObject *leaves;
    int may_swap, count;
    if (!PyArg_ParseTuple(arguments, "O&O!pi", read_rack, &rack, &LeavesType, &leaves, &may_swap,
                          &count)) {
        return NULL;
    }
    if (!is_a_count(count)) return PyErr_Format(PyExc_ValueError, "wrong count");

    int values[CHOICES];
    leaves_look_up(&leaves->leaves, &rack, values);
    Wanted wanted = {
        .grid = &self->grid,
        .anagrams = &self->words->anagrams,
        .rack = &rack,
        .leave_values = values,
        .count = count,
        .may_swap = may_swap,
    };
    RankedMove best[MOST_MOVES];
    count = best_moves(&wanted, best);
    PyObject *list = PyList_New(0);
    for (int i = 0; list && i < count; i++) {
        double worth = (double)best[i].worth / POINT;
        if (!append(list, Py_BuildValue("Nd", write_move(&best[i].move, &rack), worth))) {
            Py_CLEAR(list);
        }
    }
    return list;
}

static PyObject *Grid_best_ending(PyObject *object, PyObject *arguments) {
    const GridObject *self = (GridObject *)object;
    Rack rack, other;
    Effort effort;
    if (!PyArg_ParseTuple(arguments, "O&O&(iiii)", read_rack, &rack, read_rack, &other,
                          &effort.depth, &effort.first_width, &effort.width, &effort.budget)) {
        return NULL;
    }
    if (!rack.size || !other.size || effort.depth < 1 || effort.depth > 2 * RACK_SIZE ||
        !is_a_count(effort.first_width) || !is_a_count(effort.width)) {
        return PyErr_Format(PyExc_ValueError, "a rack is empty, or the effort is out of range");
    }
    Ending ending;
    // This can take seconds, in which a worker must still notice that its server has gone.
    Py_BEGIN_ALLOW_THREADS
    ending = best_ending(&self->grid, &self->words->anagrams, &rack, &other, effort);
    Py_END_ALLOW_THREADS
    return Py_BuildValue("Ni", write_move(&ending.move, &rack), ending.gain);
}

static bool read_deal(Deal *deal, PyObject *text) {
    const char *tiles = read_tiles(text, MOST_UNSEEN);
    if (!tiles) return false;
    for (deal->size = 0; *tiles; tiles++) deal->kinds[deal->size++] = (uint8_t)kind_of(*tiles);
    return deal->size || refuse("the other player has no tiles");
}

static PyObject *Grid_play_out(PyObject *object, PyObject *arguments) {
    const GridObject *self = (GridObject *)object;
    Rack rack;
    LeavesObject *leaves;
    PyObject *fields, *deals;
    Move move;
    if (!PyArg_ParseTuple(arguments, "O&O!O!O!", read_rack, &rack, &LeavesType, &leaves,
                          &PyTuple_Type, &fields, &PyTuple_Type, &deals) ||
        !read_move(&move, &rack, fields)) {
        return NULL;
    }
    Grid after = self->grid;
    grid_place(&after, &move);
    PyObject *list = PyList_New(0);
    for (Py_ssize_t i = 0; list && i < PyTuple_GET_SIZE(deals); i++) {
        Deal deal;
        PyObject *result = NULL;
        if (read_deal(&deal, PyTuple_GET_ITEM(deals, i))) {
            Playout playout =
                play_out(&after, &self->words->anagrams, &leaves->leaves, &rack, &move, &deal);
            double gain = (double)playout.gain / POINT;
            result = Py_BuildValue("dii", gain, playout.bag_size, playout.searches);
        }
        if (!append(list, result)) Py_CLEAR(list);
    }
    return list;
}

static PyMethodDef Grid_methods[] = {
    {"best_moves", Grid_best_moves, METH_VARARGS, NULL},
    {"best_ending", Grid_best_ending, METH_VARARGS, NULL},
    {"play_out", Grid_play_out, METH_VARARGS, NULL},
    {0},
};

PyTypeObject GridType = {
    PyVarObject_HEAD_INIT(NULL, 0)
    .tp_name = "netboggle.server.kernel.native.Grid",
    .tp_basicsize = sizeof(GridObject),
    .tp_new = Grid_new,
    .tp_dealloc = Grid_dealloc,
    .tp_methods = Grid_methods,
};
