// What the files that speak to Python share. native.pyi describes each name that they define.
// They check every argument, so the rest of the C trusts its input.
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "trie.h"

typedef struct {
    PyObject_HEAD
    Trie trie;
} TrieObject;

// Takes over the reference to `item`, which may be NULL after an error.
static inline bool append(PyObject *list, PyObject *item) {
    bool is_done = item && PyList_Append(list, item) == 0;
    Py_XDECREF(item);
    return is_done;
}

PyObject *Trie_plays(PyObject *self, PyObject *arguments);

extern PyTypeObject TraySearchType;
