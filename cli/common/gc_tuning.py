"""Keeps Python's garbage collector from stalling a busy server."""

import asyncio
import gc
import time

_NEVER = 2**31 - 1
_LEAST_SECONDS_BETWEEN = 5
_REST_FACTOR = 1000


async def collect_sparingly() -> None:
    """With 10,000 clients a full collection takes half a second, and Python would make one every
    few seconds. Few objects die in cycles, so it is given a thousandth of the time instead.
    """
    gc.freeze()  # What is here now stays, so no collection need look through it again.
    gc.set_threshold(*gc.get_threshold()[:2], _NEVER)
    seconds = 0.0
    while True:
        await asyncio.sleep(max(_LEAST_SECONDS_BETWEEN, _REST_FACTOR * seconds))
        started = time.thread_time()
        gc.collect()
        seconds = time.thread_time() - started
