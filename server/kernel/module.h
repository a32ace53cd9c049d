// Declarations shared by the Python bindings. native.pyi describes each name that they define.
// The bindings check every argument, so the rest of the C trusts its input.
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "trie.h"

#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define SMALL_LETTERS "abcdefghijklmnopqrstuvwxyz"

typedef struct {
    PyObject_HEAD
    Trie trie;
} TrieObject;

static inline bool refuse(const char *reason) {
    PyErr_SetString(PyExc_ValueError, reason);
    return false;
}

// Appends `item` and steals its reference. `item` may be NULL after an error.
static inline bool append(PyObject *list, PyObject *item) {
    bool appended = item && PyList_Append(list, item) == 0;
    Py_XDECREF(item);
    return appended;
}

PyObject *Trie_plays(PyObject *self, PyObject *arguments);

extern PyTypeObject TrieType, AnagramsType, LeavesType, GridType, TraySearchType;
