import asyncio
import os
import pickle
import signal
import subprocess
import sys
from contextlib import aclosing
from pathlib import Path

import pytest

from netboggle.protocol.boggle.board import Board
from netboggle.server import kernel
from netboggle.server.boggle.deal import make_board, solve_board
from netboggle.server.boggle.generation.constraints import BoardConstraints
from netboggle.server.boggle.generation.generator import ConstraintError
from netboggle.server.boggle.rules import STANDARD
from netboggle.server.dictionary.dlb import DlbDictionary
from netboggle.server.errors import InputError
from netboggle.server.workers import process
from netboggle.server.workers.process import DictionaryWorker, spare_process

from support import HOPELESS, PATIENCE, busy_parent
from support.platforms import IS_WINDOWS, KILL
from support.table import word_list_of

CAT = (solve_board, Board(["cat"]), STANDARD)


@pytest.fixture
async def worker():
    async with aclosing(DictionaryWorker(DlbDictionary, word_list_of(["a" * 30, "cat"]))) as worker:
        yield worker


async def test_a_jobs_error_comes_back_and_the_worker_carries_on(worker):
    with pytest.raises(ConstraintError):
        await worker.run(make_board, BoardConstraints(wildcards=17), STANDARD, seed=1)
    assert list((await worker.run(*CAT)).words) == ["cat"]


@pytest.mark.parametrize("is_wanted", [True, False])
def test_a_spare_process_goes_to_the_first_worker_or_else_is_stopped(is_wanted):
    async def solve_cat():
        async with aclosing(DictionaryWorker(DlbDictionary, word_list_of(["cat"]))) as worker:
            assert list((await worker.run(*CAT)).words) == ["cat"]
            assert worker._process is spare

    with asyncio.Runner() as runner, spare_process(runner, solve_board.__module__):
        [spare] = process._spares
        if is_wanted:
            runner.run(solve_cat())
    assert spare.returncode is not None
    assert process._spares == []


async def test_an_abandoned_answer_goes_to_nobody_else(worker):
    abandoned = asyncio.create_task(worker.run(*CAT))
    await asyncio.sleep(0)
    abandoned.cancel()
    assert list((await worker.run(solve_board, Board(["dog"]), STANDARD)).words) == []


async def test_a_dead_worker_is_replaced(worker):
    await worker.run(*CAT)
    os.kill(worker._process.pid, KILL)
    assert list((await worker.run(*CAT)).words) == ["cat"]


async def test_an_endless_job_blocks_neither_the_loop_nor_closing(worker):
    await worker.run(*CAT)
    process = worker._process
    endless = asyncio.create_task(worker.run(solve_board, Board(HOPELESS), STANDARD))
    for _ in range(100):
        await asyncio.sleep(0)
    assert not endless.done()
    await worker.aclose()
    assert process.returncode == (1 if IS_WINDOWS else -KILL)
    with pytest.raises(asyncio.CancelledError):
        await endless


@pytest.mark.parametrize("job", busy_parent.JOBS)
def test_a_busy_worker_does_not_outlive_a_killed_parent(job, monkeypatch):
    if job == "in_kernel" and not kernel.AVAILABLE:
        pytest.skip("the kernel is not built")
    monkeypatch.setenv("PYTHONPATH", str(Path(busy_parent.__file__).parents[1]), os.pathsep)
    program = f"from support import busy_parent; busy_parent.main({job!r})"
    with subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.PIPE) as parent:
        try:
            worker_id = int(parent.stderr.readline())
        finally:
            parent.kill()
        try:
            # The worker shares this pipe, so the pipe ends only when the worker has gone too.
            assert parent.communicate(timeout=PATIENCE)[1] == b""
        except subprocess.TimeoutExpired:
            os.kill(worker_id, signal.SIGTERM)
            raise


async def test_a_fault_in_a_job_is_reported_as_ours(worker):
    with pytest.raises(RuntimeError, match="TypeError"):
        await worker.run(solve_board)


def test_every_kind_of_input_error_can_come_back_from_the_worker():
    kinds = InputError.__subclasses__()
    assert len(kinds) >= 3
    assert all(str(pickle.loads(pickle.dumps(kind("why")))) == "why" for kind in kinds)
