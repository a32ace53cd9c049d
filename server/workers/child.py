"""The program that a worker process runs. It reads jobs from a pipe, and writes their answers.

Every system closes the pipe when the parent dies, however it dies. A thread in the worker waits for
that. The thread needs the GIL, so a long call into the C kernel must release the GIL or be sliced.

This file is apart from `process.py` so that a worker starts without loading asyncio.
"""

import os
import pickle
import signal
import struct
import sys
import threading
import traceback
from importlib import import_module
from queue import SimpleQueue
from typing import BinaryIO, NoReturn

from ..dictionary.lexicon import Lexicon
from ..errors import InputError
from ..garbage import collect_seldom

LENGTH = struct.Struct(">Q")


def frame(value: object) -> bytes:
    payload = pickle.dumps(value)
    return LENGTH.pack(len(payload)) + payload


def build_dictionaries(lexicon: Lexicon) -> None:
    _ = lexicon.fastest, lexicon.common


def _take_standard_input() -> BinaryIO:
    """Return the pipe from the parent, and put the null device in its place.

    On Windows, loading a DLL can hang for as long as another thread is reading standard input.
    """
    pipe = os.fdopen(os.dup(0), "rb")
    with open(os.devnull, "rb") as null:
        os.dup2(null.fileno(), 0)
    return pipe


def _read_requests(pipe: BinaryIO, requests: SimpleQueue[bytes]) -> NoReturn:
    """Pass on each request, and end the whole process when the pipe closes."""
    try:
        while len(header := pipe.read(LENGTH.size)) == LENGTH.size:
            (length,) = LENGTH.unpack(header)
            payload = pipe.read(length)
            if len(payload) < length:
                break
            requests.put(payload)
    finally:
        os._exit(0)


def _run_jobs(requests: SimpleQueue[bytes]) -> NoReturn:
    backend, words, is_low_priority = pickle.loads(requests.get())
    if is_low_priority and sys.platform != "win32":
        os.nice(10)
    lexicon = None
    while True:
        job, arguments, keywords = pickle.loads(requests.get())
        try:
            # The words are read here, so that a failure to read them is the job's answer.
            lexicon = lexicon or words.lexicon(backend)
            answer = job(lexicon, *arguments, **keywords)
        except InputError as error:
            answer = error
        except Exception:  # This is a bug. It goes as text, since a traceback cannot be pickled.
            answer = RuntimeError(f"a job failed in the worker:\n{traceback.format_exc()}")
        _send(frame(answer))


def _send(data: bytes) -> None:
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    except OSError:  # The parent has died. On Windows this is no BrokenPipeError.
        os._exit(1)


def _main() -> NoReturn:
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, signal.SIG_IGN)  # Ctrl-Break reaches every process group.
    collect_seldom()
    requests = SimpleQueue[bytes]()
    pipe = _take_standard_input()
    threading.Thread(target=_read_requests, args=(pipe, requests), daemon=True).start()
    try:
        for module in sys.argv[1:]:  # The parent names the modules that its first jobs will need.
            import_module(module)
        _run_jobs(requests)
    except Exception:
        traceback.print_exc()
    # An ordinary exit could abort, because the other thread holds the pipe's lock.
    os._exit(1)


if __name__ == "__main__":
    _main()
