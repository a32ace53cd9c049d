"""Restores the rooms of this server's last run, and ends those of servers that never came back."""

import logging
from dataclasses import replace
from functools import partial
from time import monotonic

from .errors import in_one_line
from .net import sockets
from .rooms.lobby import Lobby
from .rooms.snapshot import Snapshot
from .store import Store, StoreError, accounts, rounds, server_state
from .store.rounds import StoredRound
from .store.server_state import ServerState, Site

log = logging.getLogger(__name__)


async def recover(lobby: Lobby, store: Store, site: Site, *, keep_rooms: bool) -> None:
    """Restore the lobby of a server that is starting at this site.

    It always writes to the store, so that one which cannot be written is noticed at once.
    """
    await store.write(accounts.record_looks)  # An older database has none.
    for other, is_overdue in store.run_blocking(server_state.sites):
        if other.address == site.address:
            continue
        if _is_same_server(store, other, site):
            await store.write(server_state.move, other, site)
        elif is_overdue and sockets.is_free(other.host, other.port):
            temporary = Lobby(lobby.settings, lobby.limits, monotonic, lobby.censor)
            restore(temporary, store, other, monotonic(), keep_rooms=False)
            batch = temporary.journal.take_batch(monotonic())
            await store.write(server_state.write_last, other, batch)
    restore(lobby, store, site, monotonic(), keep_rooms=keep_rooms)
    await store.write(server_state.write, site, lobby.journal.take_batch(monotonic()))


def restore(lobby: Lobby, store: Store, site: Site, now: float, *, keep_rooms: bool) -> None:
    """Put a site's stored rooms into an empty lobby.

    A room that is not to be kept, or cannot go on, is closed. Its round goes into the history.
    """
    server = store.run_blocking(server_state.read, site)
    journal = lobby.journal
    journal.continue_after(server.last_batch)

    for key, stored in server.rooms.items():
        live_id = stored.get("current")
        if live_id:
            journal.log_round(live_id, server.events[live_id])
        try:
            snapshot = Snapshot.from_stored(
                stored,
                server_settings=lobby.settings,
                server_clock=server.clock,
                load_round=partial(_load_round, store, server, live_id),
                journal=journal,
                now=now,
            )
        except StoreError:
            raise
        except Exception as fault:
            log.error("[%s] could not be restored: %s", key, in_one_line(fault))
            if live_id:
                journal.close_round(live_id)  # Its moves are kept all the same.
            journal.room_changed(key, lambda: None)
            continue
        room = lobby.restore_room(key, snapshot)
        if keep_rooms and stored["origin"] == room.game.fingerprint:
            in_play = "its round" if room.current else "no round in play"
            log.info("[%s] restored, with %s", room.name, in_play)
        else:
            lobby.close_room(room)


def _load_round(
    store: Store, server: ServerState, live_id: int | None, round_id: int
) -> StoredRound:
    stored = store.run_blocking(rounds.load, round_id)
    if round_id == live_id:
        # A live round's own events are in the server's log.
        return replace(stored, events=stored.events + server.events[round_id])
    return stored


def _is_same_server(store: Store, other: Site, site: Site) -> bool:
    """Return whether `other` is where this server listened last time, with another --host."""
    if other.port != site.port or store.run_blocking(server_state.has_rooms, site):
        return False
    return sockets.overlap(other.host, site.host) or sockets.is_free(other.host, other.port)
