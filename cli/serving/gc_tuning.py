"""Keeps Python's garbage collector from stalling a busy server or its SSH gateway."""

import asyncio
import gc
import sys
import time

from ...server.garbage import USUAL_THRESHOLDS
from ...server.steps import log_if_slow

_UNREACHABLE_THRESHOLD = 2**31 - 1
_MIN_INTERVAL_SECONDS = 5
_INTERVAL_FACTOR = 1000  # The wait is this many times as long as the last collection.
_GROWTH_CHECK_SECONDS = 1


async def collect_sparingly() -> None:
    """Replace Python's automatic full collections with rare ones, until the task is cancelled.

    With 10,000 clients a full collection takes half a second, and Python would start one every
    few seconds. Few objects die in cycles, so collecting gets a thousandth of the time instead.
    """
    gc.freeze()  # The objects that exist now live as long as the server, so collections skip them.
    # Frequent collections of the young objects are short ones.
    young_threshold, middle_threshold, _ = USUAL_THRESHOLDS
    gc.set_threshold(young_threshold, middle_threshold, _UNREACHABLE_THRESHOLD)
    collection_seconds = 0.0
    while True:
        await asyncio.sleep(max(_MIN_INTERVAL_SECONDS, _INTERVAL_FACTOR * collection_seconds))
        started = time.thread_time()
        gc.collect()
        collection_seconds = time.thread_time() - started
        log_if_slow(collection_seconds, "collecting garbage")


async def collect_after_growth() -> None:
    """Collect whenever the memory in use has doubled, until the task is cancelled.

    An SSH visitor's screen dies in cycles. If many came and went, `collect_sparingly` alone would
    let their screens pile up for minutes.
    """
    fewest_blocks = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(_GROWTH_CHECK_SECONDS)
        blocks = sys.getallocatedblocks()
        if blocks > 2 * fewest_blocks:
            gc.collect()
            fewest_blocks = sys.getallocatedblocks()
        else:
            fewest_blocks = min(fewest_blocks, blocks)
