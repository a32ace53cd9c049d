"""The solver's time, shared out."""

import asyncio
from contextlib import aclosing

import pytest

from netboggle.protocol.addresses import address_of
from netboggle.protocol.boggle.board import Board
from netboggle.server.boggle.deal import solve_board
from netboggle.server.boggle.rules import STANDARD
from netboggle.server.dictionary.dlb import DlbDictionary
from netboggle.server.errors import InputError
from netboggle.server.limits import Limits
from netboggle.server.rate_limiter import RateLimiter
from netboggle.server.workers.meter import Meter
from netboggle.server.workers.pool import WorkerPool

from support import HOPELESS
from support.table import word_list_of

CAT = (solve_board, Board(["cat"]), STANDARD)


@pytest.fixture
async def workers():
    meter = Meter(Limits(solver_seconds=1, answers=100))
    words = word_list_of(["a" * 30, "cat"])
    async with aclosing(WorkerPool(DlbDictionary, words, meter)) as workers:
        yield workers


async def test_a_hard_board_is_stopped_and_paid_for_and_holds_up_no_ordinary_one(workers):
    await workers.run(None, *CAT)
    hard = asyncio.create_task(workers.run("eve", solve_board, Board(HOPELESS), STANDARD))
    assert list((await workers.run(None, *CAT)).words) == ["cat"]
    assert not hard.done()
    with pytest.raises(InputError, match="more than its 1 s"):
        await hard
    with pytest.raises(InputError, match="your share of the solver"):
        await workers.run("eve", *CAT)


async def test_the_words_that_an_address_has_us_hold_are_limited(workers):
    workers.count_against("eve", board := Board(["cat"]), 100)
    with pytest.raises(InputError, match="too many huge boards"):
        await workers.run("eve", *CAT)
    del board
    assert not workers._meter._answers_held


def test_an_allowance_refills_and_is_forgotten_when_full():
    allowances = RateLimiter(20, per_seconds=60)
    allowances.spend("eve", 15, now=0)
    assert allowances.seconds_until_allowed("eve", 0) == 0
    allowances.spend("eve", 15, now=0)
    assert [allowances.seconds_until_allowed("eve", now) for now in (0, 20, 30)] == [30, 10, 0]
    assert allowances.seconds_until_allowed("ana", 0) == 0
    allowances.spend("ana", 1, now=90)
    assert list(allowances._full_at) == ["ana"]


def test_what_counts_as_one_address():
    hosts = ["192.0.2.7", "::ffff:192.0.2.7", "2001:db8::1", "2001:db8::9:9%eth0", "2001:db8:1::1"]
    assert list(map(address_of, hosts)) == [
        *("192.0.2.7", "192.0.2.7"),
        *("2001:db8::/64", "2001:db8::/64", "2001:db8:1::/64"),
    ]


def test_a_word_is_found_in_the_text_of_the_list():
    words = ["a", "ab", "abc", "b", "zz"]
    assert (
        list(filter(word_list_of(words).has_word, ["", "aa", "bc", "z", "zzz", "b\nzz", *words]))
        == words
    )
