// The Python bindings for the search of a sliding-block tray.
#include "module.h"
#include "tray_search.h"

typedef struct {
    PyObject_HEAD
    TraySearch *search;
} SearchObject;

static TraySearch *search_of(PyObject *self) { return ((SearchObject *)self)->search; }

static PyObject *Search_new(PyTypeObject *type, PyObject *arguments, PyObject *Py_UNUSED(names)) {
    TrayPuzzle puzzle;
    Py_ssize_t sides, cells, goal_cells;
    int metric;
    if (!PyArg_ParseTuple(arguments, "iy#y#y#ii", &puzzle.width, &puzzle.sides, &sides,
                          &puzzle.start, &cells, &puzzle.goal, &goal_cells, &metric,
                          &puzzle.guide)) {
        return NULL;
    }
    puzzle.cells = (int)Py_MIN(cells, MOST_CELLS + 1);
    puzzle.shape_count = (int)Py_MIN(sides / 2, MOST_SHAPES + 1);
    puzzle.metric = (Metric)metric;
    if (cells != goal_cells || metric < STEPS || metric > MOVES || !tray_is_valid(&puzzle)) {
        return PyErr_Format(PyExc_ValueError, "that is no tray of up to %d cells", MOST_CELLS);
    }
    PyObject *self = type->tp_alloc(type, 0);
    if (self && !(((SearchObject *)self)->search = tray_search_new(&puzzle))) {
        Py_DECREF(self);
        return PyErr_NoMemory();
    }
    return self;
}

static void Search_dealloc(PyObject *self) {
    tray_search_free(search_of(self));
    Py_TYPE(self)->tp_free(self);
}

static PyObject *Search_advance(PyObject *self, PyObject *arguments) {
    unsigned count;
    if (!PyArg_ParseTuple(arguments, "I", &count)) return NULL;
    Progress progress = tray_search_advance(search_of(self), count);
    return progress == OUT_OF_MEMORY ? PyErr_NoMemory() : PyLong_FromLong(progress);
}

static PyObject *Search_size(PyObject *self, PyObject *Py_UNUSED(arguments)) {
    const TraySearch *search = search_of(self);
    return Py_BuildValue("In", tray_search_states(search), (Py_ssize_t)tray_search_bytes(search));
}

static PyObject *Search_hops(PyObject *self, PyObject *Py_UNUSED(arguments)) {
    PyObject *hops = PyList_New(0);
    uint32_t count = tray_search_states(search_of(self));
    for (uint32_t state = count ? count - 1 : 0; hops && state > 0;) {
        int from = 0, to = 0;
        state = tray_search_step_back(search_of(self), state, &from, &to);
        if (!append(hops, Py_BuildValue("ii", from, to))) Py_CLEAR(hops);
    }
    return hops;
}

static PyMethodDef Search_methods[] = {
    {"advance", Search_advance, METH_VARARGS, NULL},
    {"size", Search_size, METH_NOARGS, NULL},
    {"hops", Search_hops, METH_NOARGS, NULL},
    {0},
};

PyTypeObject TraySearchType = {
    PyVarObject_HEAD_INIT(NULL, 0)
    .tp_name = "netboggle.server.kernel.native.TraySearch",
    .tp_basicsize = sizeof(SearchObject),
    .tp_new = Search_new,
    .tp_dealloc = Search_dealloc,
    .tp_methods = Search_methods,
};
