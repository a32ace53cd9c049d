"""Tests of running long work in slices. The stopwatch moves only when a step moves it."""

import asyncio

import pytest

from netboggle.server.backlog import SLICE_SECONDS, Backlog, Job
from netboggle.server.net.turns import in_fair_order


class Work:
    def __init__(self):
        self.time, self.done = 0.0, []
        self.backlog = Backlog(lambda: self.time)

    def job(self, name, count, seconds_each=0.6 * SLICE_SECONDS):
        def steps():
            for _ in range(count):
                self.time += seconds_each
                self.done.append(name)
                yield
            return name.upper()

        return Job(name, steps())


def test_short_work_is_done_at_once():
    work = Work()
    assert work.backlog.start(work.job("a", 100, seconds_each=0)).is_done
    assert not work.backlog.has_jobs.is_set()


async def test_long_jobs_take_turns_a_slice_each():
    work = Work()
    jobs = [work.backlog.start(work.job(name, 5)) for name in "ab"]
    while work.backlog.has_jobs.is_set():
        work.backlog.run_slice()
    assert "".join(work.done) == "aabbaabbab"
    assert [await job.result() for job in jobs] == ["A", "B"]


async def test_a_job_is_dropped_when_its_caller_stops_waiting():
    work = Work()
    caller = asyncio.create_task(work.backlog.run(work.job("a", 100)))
    await asyncio.sleep(0)
    caller.cancel()
    await asyncio.wait([caller])
    work.backlog.run_to_end()
    assert work.done == ["a", "a"]


async def test_a_fault_goes_to_the_caller():
    with pytest.raises(ZeroDivisionError):
        await Work().backlog.run(Job("a", (1 / 0 for _ in range(1))))


def test_a_slow_step_is_logged_by_name(caplog):
    work = Work()
    work.backlog.start(work.job("quick", 1, seconds_each=0.099))
    work.backlog.start(work.job("slow", 1, seconds_each=0.25))
    assert caplog.messages == ["slow held up the server for 250 ms"]


def test_addresses_share_the_turns_and_so_do_the_rooms_of_each():
    turns = [("school", "room a", name) for name in ("a1", "a2", "a3", "a4")]
    turns += [("school", "room b", "b1"), ("home", "room a", "home")]
    assert [name for _, _, name in in_fair_order(turns)] == ["a1", "home", "b1", "a2", "a3", "a4"]
