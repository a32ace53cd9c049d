// The Python bindings for the trie and for Boggle's solvers.
#include "module.h"

#include "lines.h"
#include "tracer.h"

// Reads the characters of `text`, or of `english` if that is NULL, into a zeroed alphabet.
static bool read_alphabet(Alphabet *alphabet, PyObject *text, const char *english) {
    Py_ssize_t size = text ? PyUnicode_GET_LENGTH(text) : (Py_ssize_t)strlen(english);
    if (size > MOST_LETTERS) return refuse("there are too many letters");
    for (Py_ssize_t i = 0; i < size; i++) {
        alphabet_add(alphabet, text ? PyUnicode_READ_CHAR(text, i) : (CodePoint)english[i]);
    }
    return true;
}

static bool check_letters(const Alphabet *alphabet) {
    for (int i = 0; i < alphabet->size; i++) {
        CodePoint letter = alphabet->code_points[i];
        // This keeps out the characters that mean something else on a board.
        if (letter <= '/') return refuse("that is not a letter");
        if (i > 0 && letter <= alphabet->code_points[i - 1]) return refuse("unsorted letters");
    }
    return true;
}

// Returns the letters of all the words, each word followed by NO_LETTER, and points `words` at
// them. The caller frees the result, which is NULL after an error.
static Letter *read_words(const Alphabet *alphabet, PyObject *tuple, const Letter **words) {
    Py_ssize_t count = PyTuple_GET_SIZE(tuple);
    size_t size = 0;
    for (Py_ssize_t i = 0; i < count; i++) {
        Py_ssize_t length = PyUnicode_GetLength(PyTuple_GET_ITEM(tuple, i));
        if (length < 0) return NULL;
        size += (size_t)length + 1;
        if (length > LONGEST_WORD || size > (size_t)PY_SSIZE_T_MAX) {
            refuse("the words have too many letters");
            return NULL;
        }
    }
    Letter *letters = PyMem_Malloc(size), *next = letters;
    if (!letters) PyErr_NoMemory();
    for (Py_ssize_t i = 0; letters && i < count; i++) {
        PyObject *word = PyTuple_GET_ITEM(tuple, i);
        int kind = PyUnicode_KIND(word);
        const void *data = PyUnicode_DATA(word);
        words[i] = next;
        for (Py_ssize_t at = 0, length = PyUnicode_GET_LENGTH(word); at < length; at++) {
            if ((*next++ = alphabet_find(alphabet, PyUnicode_READ(kind, data, at))) == NO_LETTER) {
                PyErr_Format(PyExc_ValueError, "%R is not spelled in the alphabet", word);
                PyMem_Free(letters);
                return NULL;
            }
        }
        *next++ = NO_LETTER;
    }
    return letters;
}

static bool build(Trie *trie, const Letter **words, size_t count) {
    if (!trie_measure(trie, words, count)) {
        return refuse("the words are unsorted or too many, or one is empty");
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
    PyObject *tuple, *alphabet_text = NULL;
    Alphabet alphabet = {0};
    if (!PyArg_ParseTuple(arguments, "O!|U", &PyTuple_Type, &tuple, &alphabet_text) ||
        !read_alphabet(&alphabet, alphabet_text, SMALL_LETTERS) || !check_letters(&alphabet)) {
        return NULL;
    }
    size_t count = (size_t)PyTuple_GET_SIZE(tuple);
    const Letter **words = PyMem_New(const Letter *, count);
    if (!words) return PyErr_NoMemory();
    Letter *letters = read_words(&alphabet, tuple, words);
    PyObject *self = letters ? type->tp_alloc(type, 0) : NULL;
    if (self) {
        Trie *trie = &((TrieObject *)self)->trie;
        trie->alphabet = alphabet;
        if (!build(trie, words, count)) Py_CLEAR(self);
    }
    PyMem_Free(letters);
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
    if (index < 0 || (size_t)index >= trie->node_count) {
        return PyErr_Format(PyExc_IndexError, "no node");
    }
    Node node = trie->nodes[index];
    PyObject *ends_word = node_word_length(node) ? Py_True : Py_False;
    return Py_BuildValue("IIO", node.letters, node_first_child(node), ends_word);
}

// Reads two characters for each cell. Returns false if some pair of them is not a tile.
static bool read_tiles(const Alphabet *alphabet, PyObject *text, Tile *tiles) {
    for (Py_ssize_t cell = 0; cell < PyUnicode_GET_LENGTH(text) / 2; cell++) {
        CodePoint first = PyUnicode_READ_CHAR(text, 2 * cell);
        CodePoint second = PyUnicode_READ_CHAR(text, 2 * cell + 1);
        Tile tile = {alphabet_find(alphabet, first), alphabet_find(alphabet, second)};
        if (second != ' ' && (tile.first == NO_LETTER || tile.second == NO_LETTER)) return false;
        if (first == '*') tile.first = WILDCARD;
        if (first == '.') tile.first = HOLE;
        if (tile.first == NO_LETTER) return false;
        tiles[cell] = tile;
    }
    return true;
}

static bool has_valid_size(const Board *board, PyObject *text, PyObject *names) {
    if (board->height < 1 || board->height > MAX_SIDE) return false;
    if (board->width < 1 || board->width > MAX_SIDE) return false;
    int cells = board->height * board->width;
    return PyUnicode_GET_LENGTH(text) == 2 * cells && PyTuple_GET_SIZE(names) == cells;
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

static PyObject *words_and_places(const FoundWords *found, const Alphabet *alphabet,
                                  PyObject *names, bool starts_only) {
    PyObject *words = PyList_New(0), *places = PyList_New(0);
    bool ok = words && places;
    for (size_t start = 0; ok && start < found->size;) {
        const uint16_t *cells = found->cells + start;
        CodePoint word[LONGEST_WORD];
        Py_ssize_t length = 0;
        for (const Letter *letter = found->letters + start; *letter != NO_LETTER; letter++) {
            word[length++] = alphabet->code_points[*letter];
        }
        ok = append(words, PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, word, length)) &&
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
    const Trie *trie = &((TrieObject *)self)->trie;
    Board board;
    Request request = {.from_each_tile = from_each_tile};
    PyObject *text, *names;
    long long budget;
    if (!PyArg_ParseTuple(arguments, "(iiUO!)iL", &board.height, &board.width, &text,
                          &PyTuple_Type, &names, &request.shortest, &budget)) {
        return NULL;
    }
    Tile tiles[MAX_SIDE * MAX_SIDE];
    board.tiles = tiles;
    request.budget = budget < 0 ? 0 : budget;
    if (!has_valid_size(&board, text, names) || !read_tiles(&trie->alphabet, text, tiles)) {
        return PyErr_Format(PyExc_ValueError, "that is not a board");
    }

    FoundWords found = {0};
    Outcome outcome;
    Py_BEGIN_ALLOW_THREADS
    outcome = trace_words(trie, &board, request, &found);
    Py_END_ALLOW_THREADS
    PyObject *result;
    if (outcome == TRACED) {
        result = words_and_places(&found, &trie->alphabet, names, from_each_tile);
    } else {
        result = outcome == OVER_BUDGET ? Py_NewRef(Py_None) : PyErr_NoMemory();
    }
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

// Fills a notation that has only its small letters. Either text may be NULL, for English's.
static bool read_notation(Notation *notation, PyObject *capitals, PyObject *pairs, bool q_is_qu) {
    const Alphabet *small_letters = notation->small_letters;
    if (!read_alphabet(&notation->capitals, capitals, CAPITALS)) return false;
    if (notation->capitals.size != small_letters->size) return refuse("wrong count of capitals");

    const char *english = "QuAnErHeInTh";
    Py_ssize_t size = pairs ? PyUnicode_GET_LENGTH(pairs) : (Py_ssize_t)strlen(english);
    for (Py_ssize_t i = 0; i + 1 < size; i += 2) {
        CodePoint capital = pairs ? PyUnicode_READ_CHAR(pairs, i) : (CodePoint)english[i];
        CodePoint next = pairs ? PyUnicode_READ_CHAR(pairs, i + 1) : (CodePoint)english[i + 1];
        Letter first = alphabet_find(&notation->capitals, capital);
        Letter second = alphabet_find(small_letters, next);
        if (first == NO_LETTER || second == NO_LETTER) return refuse("that is no pair");
        notation->pairs[first] |= 1u << second;
    }

    notation->q = alphabet_find(small_letters, 'q');
    notation->u = alphabet_find(small_letters, 'u');
    if (!q_is_qu || notation->q == NO_LETTER || notation->u == NO_LETTER) {
        notation->q = notation->u = NO_LETTER;
    }
    return true;
}

static PyObject *Trie_score_lines(PyObject *self, PyObject *arguments) {
    const Trie *trie = &((TrieObject *)self)->trie;
    const char *text;
    Py_ssize_t size, start;
    PyObject *points_tuple, *capitals = NULL, *pairs = NULL;
    int q_is_qu, variant;
    uint32_t points[SCORER_SPOTS + 1];
    Notation notation = {.small_letters = &trie->alphabet};
    if (!PyArg_ParseTuple(arguments, "y#nO!pi|UU", &text, &size, &start, &PyTuple_Type,
                          &points_tuple, &q_is_qu, &variant, &capitals, &pairs) ||
        !read_points(points_tuple, points) || !read_notation(&notation, capitals, pairs, q_is_qu)) {
        return NULL;
    }
    if (start < 0 || start > size || !scorer_variant_name(variant)) {
        return PyErr_Format(PyExc_ValueError, "the start or the variant is out of range");
    }

    // Scores are seldom longer than their boards. If they are, the caller calls again.
    size_t room = (size_t)(size - start) + 16 * LONGEST_SCORE_LINE;
    char *scores = malloc(room), *scores_end = scores;
    const char *next = text + start;
    Scorer *scorer = scorer_new(trie, points, variant);
    PyObject *result;
    if (scores && scorer) {
        Py_BEGIN_ALLOW_THREADS
        score_lines(scorer, &notation, &next, text + size, &scores_end, scores + room);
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

static PyMethodDef Trie_methods[] = {
    {"node", Trie_node, METH_VARARGS, NULL},
    {"paths", Trie_paths, METH_VARARGS, NULL},
    {"starts", Trie_starts, METH_VARARGS, NULL},
    {"score_lines", Trie_score_lines, METH_VARARGS, NULL},
    {"plays", Trie_plays, METH_VARARGS, NULL},
    {0},
};

PyTypeObject TrieType = {
    PyVarObject_HEAD_INIT(NULL, 0)
    .tp_name = "netboggle.server.kernel.native.Trie",
    .tp_basicsize = sizeof(TrieObject),
    .tp_new = Trie_new,
    .tp_dealloc = Trie_dealloc,
    .tp_methods = Trie_methods,
};

static PyMethodDef functions[] = {{"variants", variants, METH_NOARGS, NULL}, {0}};

static PyModuleDef definition = {
    PyModuleDef_HEAD_INIT,
    .m_name = "native",
    .m_size = -1,
    .m_methods = functions,
};

PyMODINIT_FUNC PyInit_native(void) {
    scorer_init();
    PyObject *module = PyModule_Create(&definition);
    if (module && PyModule_AddIntMacro(module, MOST_LETTERS) < 0) Py_CLEAR(module);
    PyTypeObject *types[] = {&TrieType, &AnagramsType, &LeavesType, &GridType, &TraySearchType};
    for (size_t i = 0; module && i < sizeof types / sizeof *types; i++) {
        if (PyModule_AddType(module, types[i]) < 0) Py_CLEAR(module);
    }
    return module;
}
