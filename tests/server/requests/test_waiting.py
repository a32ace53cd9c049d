"""Requests whose handlers wait for the store, while other things happen."""

import asyncio

import pytest

from netboggle.protocol.errors import Code, ProtocolError
from netboggle.server.store import saves


async def test_the_sender_is_checked_again_after_the_wait(table):
    ana, bo = table.join("ana"), table.join("bo")
    message = {"type": "add_bot"}
    step = await table.requests.handle(ana.session, message, table.now)
    ana.does("drop")
    with pytest.raises(ProtocolError) as refusal:
        table.requests.finish(ana.session, message, step, table.now)
    assert (refusal.value.code, bo.room.members.bots) == (Code.NOT_HOST, [])


async def test_a_game_is_saved_though_its_client_hangs_up_during_the_wait(deal, table):
    ana, _ = await deal(ana="AEINRST", bo="ADEILOR")
    table.commit()
    asked, may_answer = asyncio.Event(), asyncio.Event()

    async def slow_look_up(job, *arguments):
        asked.set()
        await may_answer.wait()
        return table.store.run_blocking(job, *arguments)

    table.store.look_up = slow_look_up
    request = asyncio.create_task(ana.asks_slowly("save", name="tea time"))
    await asked.wait()
    request.cancel()  # A connection does this when its client goes.
    await asyncio.wait([request])
    may_answer.set()
    await table.wait()
    table.commit()
    [save] = table.store.run_blocking(saves.listing, ana.account.id)["saves"]
    assert save["name"] == "tea time"
