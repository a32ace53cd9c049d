"""A guest's secret is weak proof, since classmates may share it."""

import pytest


async def with_lesson(host):
    await host.asks_slowly("lesson", data=b"friend")
    await host.table.wait()
    return host


def seats_open_to(guest):
    return [place.seat.name for place in guest.table.lobby.places_of(guest.visitor)]


async def test_a_shared_secret_leads_to_a_seat_only_while_one_is_vacant(table):
    table.join("lee")
    first, second, third = (table.join("pupil", guest_secret="same") for _ in range(3))
    assert seats_open_to(first) == []
    third.does("drop")
    assert seats_open_to(third) == ["pupil-3"]
    second.does("drop")
    assert seats_open_to(third) == []


async def test_those_who_cannot_be_told_apart_still_get_into_a_closed_room(table):
    lee = table.join("lee")
    pupils = [table.join("pupil", guest_secret="same") for _ in range(2)]
    await lee.sets(newcomers="closed")
    for pupil in pupils:
        pupil.does("drop")
    assert table.join("pupil", guest_secret="same").seat.name == "pupil-3"


@pytest.mark.parametrize(("address", "seats"), [("home", []), ("elsewhere", ["lee"])])
async def test_a_hosts_seat_is_closed_to_a_shared_address_after_a_restart(table, address, seats):
    lee = table.join("lee", guest_secret="hers")
    table.join("bo", address=address)
    await table.restart()
    assert seats_open_to(lee) == seats


@pytest.mark.parametrize(("password", "is_kept"), [("none", True), ("sesame", False)])
async def test_leaving_a_lesson_keeps_only_a_seat_that_can_be_taken_back(table, password, is_kept):
    lee = await with_lesson(table.join("lee", room="5b"))
    amy = table.join("amy", room="5b", guest_secret="hers")
    await lee.sets(password=password)
    amy.asks("leave")
    assert (amy.seat in lee.room.members) == is_kept


async def test_a_guest_who_is_alone_in_a_lesson_really_leaves(table):
    amy = await with_lesson(table.join("amy", guest_secret="hers"))
    table.join("scoreboard", watch=True, address="projector")
    amy.asks("leave")
    assert (await table.join("lee").sets(time="60")).all("configured")
