// The Python bindings for the trie and for Boggle's solvers.
#include "module.h"

#include "lines.h"
#include "tracer.h"

static bool build(Trie *trie, PyObject *tuple, const char **words) {
    size_t count = (size_t)PyTuple_GET_SIZE(tuple);
    for (size_t i = 0; i < count; i++) {
        if (!PyArg_Parse(PyTuple_GET_ITEM(tuple, i), "s", &words[i])) return false;
    }
    if (!trie_measure(trie, words, count)) {
        PyErr_SetString(PyExc_ValueError, "the words are unsorted, too many, or not all a to z");
        return false;
    }
    trie->nodes = PyMem_New(Node, trie->node_count);
    if (!trie->nodes) {
        PyErr_NoMemory();
        return false;
    }
    Py_BEGIN_ALLOW_THREADS
    trie_fill(trie, words, count);
    Py_END_ALLOW_THREADS
    return true;
}

static PyObject *Trie_new(PyTypeObject *type, PyObject *arguments, PyObject *Py_UNUSED(keywords)) {
    PyObject *tuple;
    if (!PyArg_ParseTuple(arguments, "O!", &PyTuple_Type, &tuple)) return NULL;
    const char **words = PyMem_New(const char *, (size_t)PyTuple_GET_SIZE(tuple));
    PyObject *self = words ? type->tp_alloc(type, 0) : PyErr_NoMemory();
    if (self && !build(&((TrieObject *)self)->trie, tuple, words)) Py_CLEAR(self);
    PyMem_Free(words);
    return self;
}

static void Trie_dealloc(PyObject *self) {
    PyMem_Free(((TrieObject *)self)->trie.nodes);
    Py_TYPE(self)->tp_free(self);
}

static PyObject *Trie_node(PyObject *self, PyObject *arguments) {
    const Trie *trie = &((TrieObject *)self)->trie;
    Py_ssize_t index;
    if (!PyArg_ParseTuple(arguments, "n", &index)) return NULL;
    if (index < 0 || index >= trie->node_count) return PyErr_Format(PyExc_IndexError, "no node");
    Node node = trie->nodes[index];
    PyObject *ends_word = node_word_length(node) ? Py_True : Py_False;
    return Py_BuildValue("IIO", node_letters(node), node.first_child, ends_word);
}

static bool board_is_valid(const Board *board, Py_ssize_t size) {
    if (board->height < 1 || board->height > MAX_SIDE) return false;
    if (board->width < 1 || board->width > MAX_SIDE) return false;
    int cells = board->height * board->width;
    if (size != cells * (Py_ssize_t)sizeof(Tile)) return false;
    for (const Tile *tile = board->tiles; tile < board->tiles + cells; tile++) {
        bool is_mark = tile->first == WILDCARD || tile->first == HOLE;
        if (!is_letter(tile->first) && !is_mark) return false;
        if (tile->second != NO_LETTER && (is_mark || !is_letter(tile->second))) return false;
    }
    return true;
}

// Returns a tuple with the item of `names` for each tile that gave a word's letters.
static PyObject *path_of(const uint16_t *cells, Py_ssize_t length, PyObject *names) {
    uint16_t tiles[LONGEST_WORD];
    Py_ssize_t count = 0;
    for (Py_ssize_t i = 0; i < length; i++) {
        if (i == 0 || cells[i] != cells[i - 1]) tiles[count++] = cells[i];
    }
    PyObject *path = PyTuple_New(count);
    for (Py_ssize_t i = 0; path && i < count; i++) {
        PyTuple_SET_ITEM(path, i, Py_NewRef(PyTuple_GET_ITEM(names, tiles[i])));
    }
    return path;
}

static PyObject *words_and_places(const FoundWords *found, PyObject *names, bool starts_only) {
    PyObject *words = PyList_New(0), *places = PyList_New(0);
    bool ok = words && places;
    for (size_t start = 0; ok && start < found->size;) {
        const char *word = found->letters + start;
        const uint16_t *cells = found->cells + start;
        Py_ssize_t length = (const char *)memchr(word, ' ', found->size - start) - word;
        ok = append(words, PyUnicode_FromStringAndSize(word, length)) &&
             append(places, starts_only ? Py_NewRef(PyTuple_GET_ITEM(names, cells[0]))
                                        : path_of(cells, length, names));
        start += (size_t)length + 1;
    }
    PyObject *both = ok ? PyTuple_Pack(2, words, places) : NULL;
    Py_XDECREF(words);
    Py_XDECREF(places);
    return both;
}

static PyObject *trace(PyObject *self, PyObject *arguments, bool from_each_tile) {
    Board board;
    Request request = {.from_each_tile = from_each_tile};
    const char *tiles;
    Py_ssize_t size;
    PyObject *names;
    long long budget;
    if (!PyArg_ParseTuple(arguments, "(iis#O!)iL", &board.height, &board.width, &tiles, &size,
                          &PyTuple_Type, &names, &request.shortest, &budget)) {
        return NULL;
    }
    board.tiles = (const Tile *)tiles;
    request.budget = budget < 0 ? 0 : budget;
    if (!board_is_valid(&board, size) || PyTuple_GET_SIZE(names) != board.height * board.width) {
        return PyErr_Format(PyExc_ValueError, "that is not a board");
    }

    FoundWords found = {0};
    Outcome outcome;
    Py_BEGIN_ALLOW_THREADS
    outcome = trace_words(&((TrieObject *)self)->trie, &board, request, &found);
    Py_END_ALLOW_THREADS
    PyObject *result = outcome == TRACED        ? words_and_places(&found, names, from_each_tile)
                       : outcome == OVER_BUDGET ? Py_NewRef(Py_None)
                                                : PyErr_NoMemory();
    found_words_free(&found);
    return result;
}

static PyObject *Trie_paths(PyObject *self, PyObject *arguments) {
    return trace(self, arguments, false);
}

static PyObject *Trie_starts(PyObject *self, PyObject *arguments) {
    return trace(self, arguments, true);
}

static bool read_points(PyObject *tuple, uint32_t points[SCORER_SPOTS + 1]) {
    for (int length = 0; length <= SCORER_SPOTS; length++) {
        PyObject *item = PyTuple_GetItem(tuple, length);
        if (!item || !PyArg_Parse(item, "I", &points[length])) return false;
    }
    return true;
}

static PyObject *Trie_score_lines(PyObject *self, PyObject *arguments) {
    const char *text;
    Py_ssize_t size, start;
    PyObject *points_tuple;
    int q_is_qu, variant;
    uint32_t points[SCORER_SPOTS + 1];
    if (!PyArg_ParseTuple(arguments, "y#nO!pi", &text, &size, &start, &PyTuple_Type, &points_tuple,
                          &q_is_qu, &variant) ||
        !read_points(points_tuple, points)) {
        return NULL;
    }
    if (start < 0 || start > size || !scorer_variant_name(variant)) {
        return PyErr_Format(PyExc_ValueError, "the start or the variant is out of range");
    }

    // Scores are seldom longer than their boards. If they are, the caller calls again.
    size_t room = (size_t)(size - start) + 16 * LONGEST_SCORE_LINE;
    char *scores = malloc(room), *scores_end = scores;
    const char *next = text + start;
    Scorer *scorer = scorer_new(&((TrieObject *)self)->trie, points, variant);
    PyObject *result;
    if (scores && scorer) {
        Py_BEGIN_ALLOW_THREADS
        score_lines(scorer, q_is_qu, &next, text + size, &scores_end, scores + room);
        Py_END_ALLOW_THREADS
        result = Py_BuildValue("y#n", scores, scores_end - scores, next - text);
    } else {
        result = PyErr_NoMemory();
    }
    free(scores);
    scorer_free(scorer);
    return result;
}

static PyObject *variants(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(arguments)) {
    PyObject *names = PyList_New(0);
    for (int variant = 0; names && scorer_variant_name(variant); variant++) {
        if (!append(names, PyUnicode_FromString(scorer_variant_name(variant)))) Py_CLEAR(names);
    }
    return names;
}

static PyTypeObject TrieType = {
    PyVarObject_HEAD_INIT(NULL, 0)
    .tp_name = "netboggle.server.kernel.native.Trie",
    .tp_basicsize = sizeof(TrieObject),
    .tp_new = Trie_new,
    .tp_dealloc = Trie_dealloc,
    .tp_methods = (PyMethodDef[]){
        {"node", Trie_node, METH_VARARGS, NULL},
        {"paths", Trie_paths, METH_VARARGS, NULL},
        {"starts", Trie_starts, METH_VARARGS, NULL},
        {"score_lines", Trie_score_lines, METH_VARARGS, NULL},
        {"plays", Trie_plays, METH_VARARGS, NULL},
        {0},
    },
};

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "native",
    .m_size = -1,
    .m_methods = (PyMethodDef[]){{"variants", variants, METH_NOARGS, NULL}, {0}},
};

PyMODINIT_FUNC PyInit_native(void) {
    PyObject *module = PyModule_Create(&definition);
    if (module && PyModule_AddType(module, &TrieType) < 0) Py_CLEAR(module);
    if (module && PyModule_AddType(module, &TraySearchType) < 0) Py_CLEAR(module);
    return module;
}
