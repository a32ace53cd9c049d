"""Picks up after stopped servers: this one's last run, and those that never came back."""

import logging
from time import monotonic

from .errors import in_one_line
from .net import sockets
from .rooms import snapshot as room_state
from .rooms.context import Services
from .rooms.lobby import Lobby
from .store import StoreError, journal
from .store.journal import Saved, Site

log = logging.getLogger(__name__)


async def recover(lobby: Lobby, site: Site, *, go_on: bool) -> None:
    """It always writes, so that a store that cannot be written is found out at once."""
    store = lobby.services.store
    for other, is_overdue in store.now(journal.sites):
        if other.address == site.address:
            continue
        is_ours = other.port == site.port and not store.now(journal.has_rooms, site)
        if is_ours and (
            sockets.overlap(other.host, site.host) or sockets.is_free(other.host, other.port)
        ):
            await store.write(journal.move, other, site)
        elif is_overdue and sockets.is_free(other.host, other.port):
            spare = Lobby(lobby.settings, Services(store, lobby.services.limits))
            restore(spare, store.now(journal.read, other), monotonic(), go_on=False)
            await store.write(journal.write_last, other, spare.services.journal.take(monotonic()))
    restore(lobby, store.now(journal.read, site), monotonic(), go_on=go_on)
    await store.write(journal.write, site, lobby.services.journal.take(monotonic()))


def restore(lobby: Lobby, saved: Saved, now: float, *, go_on: bool) -> None:
    """Rooms that are not to go on, or cannot, have their rounds put into the history."""
    notes = lobby.services.journal
    notes.carry_on_from(saved)
    for key, state in saved.rooms.items():
        try:
            settings = lobby.settings.restored(state["game"], state["settings"])
            room = lobby.open_room(key, state["name"], settings)
            room_state.restore(room, state, saved, now)
        except StoreError:
            raise
        except Exception as fault:
            log.error("[%s] could not be restored: %s", key, in_one_line(fault))
            if current := state.get("current"):  # Its moves are kept all the same.
                notes.open_round(current, saved.events[current])
                notes.close_round(current)
            lobby.close_room(key)
            continue
        if go_on and state["origin"] == room.game.origin:
            room.log("restored, with %s", "its round" if room.current else "no round in play")
            room.note_change()
        else:
            lobby.close_room(key)
