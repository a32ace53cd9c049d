"""A program whose worker prints its process id on standard error, and then never finishes."""

import asyncio
import os
import sys

from netboggle.protocol.boggle.board import Board
from netboggle.server.boggle.solving.solver import _for_kernel
from netboggle.server.dictionary import BACKENDS, FASTEST
from netboggle.server.dictionary.wordlist import WordList
from netboggle.server.workers.process import DictionaryWorker

from . import HOPELESS


def in_python(lexicon):
    print(os.getpid(), file=sys.stderr, flush=True)
    while True:
        pass


def in_kernel(lexicon):
    trie, board = lexicon.chosen.trie, _for_kernel(Board(HOPELESS))
    print(os.getpid(), file=sys.stderr, flush=True)
    while True:
        trie.paths(board, 3, 2**62)


JOBS = {"in_python": in_python, "in_kernel": in_kernel}


def main(job):
    asyncio.run(
        DictionaryWorker(BACKENDS[FASTEST], WordList("a" * 30, [], {}, False, frozenset())).run(
            JOBS[job]
        )
    )
