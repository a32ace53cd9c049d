"""The program that a worker process runs. It reads jobs from a pipe, and writes their answers.

Every system closes the pipe when the parent dies, however it dies. A thread in the worker waits for
that. The thread needs the GIL, so a long call into the C kernel must release the GIL or be sliced.

This file is apart from `process.py` so that a worker starts without loading asyncio.
"""

import os
import pickle
import struct
import sys
import threading
import traceback
from queue import SimpleQueue
from typing import BinaryIO, NoReturn

from ..dictionary.lexicon import Lexicon
from ..errors import InputError

LENGTH = struct.Struct(">Q")


def frame(value: object) -> bytes:
    payload = pickle.dumps(value)
    return LENGTH.pack(len(payload)) + payload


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
    lexicon = Lexicon(words.split(), backend)
    while True:
        job, arguments, keywords = pickle.loads(requests.get())
        try:
            answer = job(lexicon, *arguments, **keywords)
        except InputError as error:
            answer = error
        except Exception:  # This is a bug. It goes as text, since a traceback cannot be pickled.
            answer = RuntimeError(f"a job failed in the worker:\n{traceback.format_exc()}")
        sys.stdout.buffer.write(frame(answer))
        sys.stdout.buffer.flush()


def _main() -> NoReturn:
    requests = SimpleQueue[bytes]()
    pipe = _take_standard_input()
    threading.Thread(target=_read_requests, args=(pipe, requests), daemon=True).start()
    try:
        _run_jobs(requests)
    except BrokenPipeError:
        pass  # The parent died while an answer was being sent.
    except Exception:
        traceback.print_exc()
    # An ordinary exit could abort, because the other thread holds the pipe's lock.
    os._exit(1)


if __name__ == "__main__":
    _main()
