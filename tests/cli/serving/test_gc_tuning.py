"""The collections that take the place of Python's own."""

import asyncio
import gc
from unittest.mock import Mock

import pytest

from netboggle.cli.serving import gc_tuning


async def test_garbage_is_collected_each_time_that_the_memory_in_use_doubles(monkeypatch):
    # Each pair is the blocks in use at a check, and those that a collection would leave.
    checks = iter([(190, 190), (210, 150), (290, 290), (120, 120), (250, 120)])
    blocks, left, collected_at = 100, 100, []

    async def next_check(seconds):
        nonlocal blocks, left
        blocks, left = next(checks, (None, None))
        if blocks is None:
            raise asyncio.CancelledError

    def collect():
        nonlocal blocks
        collected_at.append(blocks)
        blocks = left

    monkeypatch.setattr(gc_tuning, "asyncio", Mock(sleep=next_check))
    monkeypatch.setattr(gc_tuning, "sys", Mock(getallocatedblocks=lambda: blocks))
    monkeypatch.setattr(gc, "collect", collect)
    with pytest.raises(asyncio.CancelledError):
        await gc_tuning.collect_after_growth()
    assert collected_at == [210, 250]
