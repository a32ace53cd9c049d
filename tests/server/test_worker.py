import asyncio
import os
import signal
from contextlib import aclosing

import pytest

from netboggle.protocol.boggle.board import Board
from netboggle.server.dictionary import Match
from netboggle.server.dictionary.dlb import DlbDictionary
from netboggle.server.games.boggle.solver import BudgetError, solve
from netboggle.server.worker import DictionaryWorker

HOPELESS = Board(["aaaaaa"] * 6)


@pytest.fixture
async def worker():
    async with aclosing(DictionaryWorker(DlbDictionary, ["cat", "a" * 36])) as worker:
        yield worker


async def test_a_jobs_error_comes_back_and_the_worker_carries_on(worker):
    with pytest.raises(BudgetError):
        await worker.run(solve, HOPELESS, 3, budget=100)
    assert await worker.run(DlbDictionary.search, "cat") == Match.WORD


async def test_an_abandoned_answer_goes_to_nobody_else(worker):
    abandoned = asyncio.create_task(worker.run(DlbDictionary.search, "cat"))
    await asyncio.sleep(0)
    abandoned.cancel()
    assert await worker.run(DlbDictionary.search, "ca") == Match.PREFIX


async def test_a_dead_worker_is_replaced(worker):
    await worker.run(DlbDictionary.search, "cat")
    os.kill(worker._process.pid, signal.SIGKILL)
    assert await worker.run(DlbDictionary.search, "cat") == Match.WORD


async def test_an_endless_job_blocks_neither_the_loop_nor_closing(worker):
    await worker.run(DlbDictionary.search, "cat")
    process = worker._process
    endless = asyncio.create_task(worker.run(solve, HOPELESS, 3, budget=10**12))
    for _ in range(100):
        await asyncio.sleep(0)
    assert not endless.done()
    await worker.aclose()
    assert process.returncode == -signal.SIGKILL
    with pytest.raises(asyncio.CancelledError):
        await endless


async def test_a_fault_in_a_job_is_reported_as_ours(worker):
    with pytest.raises(RuntimeError, match="TypeError"):
        await worker.run(DlbDictionary.search, None)
