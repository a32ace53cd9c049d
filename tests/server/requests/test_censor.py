"""Rude words in chat and in names."""

import pytest

from netboggle.protocol.errors import ProtocolError
from netboggle.protocol.messages import Hello
from netboggle.server.store import accounts

from support.table import run_now


async def test_chat_is_masked(table):
    ana = table.join("Dickens", room="Scunthorpe").asks("chat", text="oh Shit, BigShit")
    assert ana.last("chat")["text"] == "oh ****, Big****"


@pytest.mark.parametrize(
    ("name", "room", "why"),
    [
        ("BigShit", None, "choose another with --name NAME"),
        ("sh\N{ZERO WIDTH SPACE}it", None, "your name is not allowed"),
        ("ana", "shit room", "room name is not allowed"),
    ],
)
async def test_a_rude_name_is_refused_before_an_account_is_claimed(table, name, room, why):
    hello = Hello(type="hello", version=1, name=name, room=room)
    with pytest.raises(ProtocolError, match=why):
        run_now(table.services.admission.admit(None, "home", hello, b"key"))
    assert table.store.run_blocking(accounts.with_key, b"key") is None


async def test_a_player_who_asks_for_a_rude_room_stays_where_they_are(table):
    ana = table.join("ana").asks("join", room="shit")
    assert "not allowed" in ana.last("error")["message"]
    assert ana.room.name == "main"


async def test_a_party_and_a_save_are_checked_too(deal):
    ana, _ = await deal(ana="AEINRST", bo="AEINRST")
    assert "not allowed" in ana.asks("share", names=["shit"]).last("error")["message"]
    await ana.asks_slowly("save", name="shit game")
    assert ana.last("chat")["text"] == "ana saved the game as '**** game'"
