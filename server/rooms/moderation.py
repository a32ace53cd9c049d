"""Remembers what a room's host has decided about people: who is muted, banned or renamed.

A decision must outlast the seat, so it is kept under each of the person's *ids*: their account,
and the tokens of their seat. A guest can prove nothing else, so a mute or a ban also goes by a
guest's name. An address is never an id, because a whole class shares one.
"""

from collections.abc import Iterable, Mapping

from ...protocol.errors import WITH_ROOM_FLAG, Code, ProtocolError
from ...protocol.text import name_key
from ..errors import InputError
from ..store.journal import StoredState
from .names import clean_name
from .seat import Seat, Visitor

# A person has up to three ids. Each list forgets its oldest beyond this many.
_MAX_IDS = 1000


class _People:
    """Some people, each with a name, who can be found by any of their ids."""

    def __init__(self, names_by_id: Mapping[str, str]) -> None:
        self.names_by_id = dict(names_by_id)

    def add(self, ids: Iterable[str], name: str) -> None:
        self.names_by_id.update(dict.fromkeys(ids, name))
        while len(self.names_by_id) > _MAX_IDS:
            del self.names_by_id[next(iter(self.names_by_id))]

    def name_of(self, ids: Iterable[str]) -> str | None:
        return next((self.names_by_id[each] for each in ids if each in self.names_by_id), None)

    def remove(self, ids: list[str]) -> None:
        """Forget a person, together with any other ids that they had."""
        while name := self.name_of(ids):
            self.remove_named(name)

    def remove_named(self, name: str) -> None:
        self.names_by_id = {key: other for key, other in self.names_by_id.items() if other != name}


class Moderation:
    def __init__(self, max_name_length: int, stored: StoredState) -> None:
        """`stored` is what `to_stored` gave, or is empty to start with no decisions."""
        self._max_name_length = max_name_length
        self._muted = _People(stored.get("muted", {}))
        self._banned = _People(stored.get("banned", {}))
        self._renamed = _People(stored.get("renamed", {}))  # With the names that they were given.
        # Those who have left since the room was closed to newcomers.
        self._may_return = _People(stored.get("may_return", {}))

    def to_stored(self) -> StoredState:
        """Return the decisions as a snapshot stores them. The keys are part of the format."""
        return {
            "muted": dict(self._muted.names_by_id),
            "banned": dict(self._banned.names_by_id),
            "renamed": dict(self._renamed.names_by_id),
            "may_return": dict(self._may_return.names_by_id),
        }

    # Muting

    def is_muted(self, seat: Seat) -> bool:
        return bool(self._muted.names_by_id) and self._muted.name_of(_ids_of(seat)) is not None

    def mute(self, seat: Seat) -> None:
        self._muted.add(_ids_of(seat), seat.name)

    def unmute(self, seat: Seat) -> None:
        self._muted.remove(_ids_of(seat))

    def carry_over_mute(self, visitor: Visitor, seat: Seat) -> None:
        """Mute a visitor's new seat if they were muted in an earlier one."""
        if self._muted.name_of(self._ids_shown_by(visitor)):
            self.mute(seat)

    # Who may come in

    @property
    def has_bans(self) -> bool:
        return bool(self._banned.names_by_id)

    @property
    def banned_names(self) -> list[str]:
        return list(dict.fromkeys(self._banned.names_by_id.values()))

    def ban(self, seat: Seat) -> None:
        self._banned.add(_ids_of(seat), seat.name)

    def unban(self, typed_name: str) -> str:
        """Lift a ban and return the name that it was under. Raises InputError if there is none."""
        for name in self.banned_names:
            if name_key(name) == name_key(typed_name):
                self._banned.remove_named(name)
                return name
        raise InputError(f"nobody called '{typed_name}' is banned")

    def let_return(self, seat: Seat) -> None:
        self._may_return.add(_proofs_of(seat) + _secret_ids(seat.guest_secret), seat.name)

    def forbid_return(self, seat: Seat) -> None:
        self._may_return.remove(_proofs_of(seat) + _secret_ids(seat.guest_secret))

    def forget_who_may_return(self) -> None:
        self._may_return = _People({})

    def check_entry(self, visitor: Visitor, room_name: str, *, is_closed: bool) -> None:
        """Raise ProtocolError if the visitor is banned, or is a newcomer to a closed room."""
        ids = self._ids_shown_by(visitor)
        self._check_is_not_banned(ids, room_name)
        if is_closed and not self._may_return.name_of(ids + _secret_ids(visitor.guest_secret)):
            raise ProtocolError(
                Code.REFUSED,
                f"the room {room_name} is closed to newcomers; "
                f"ask its host to open it, or choose another {WITH_ROOM_FLAG}",
            )

    def check_guest_name(self, name: str, room_name: str) -> None:
        """Raise ProtocolError if a guest was banned under this name."""
        self._check_is_not_banned([_guest_id(name)], room_name)

    def _check_is_not_banned(self, ids: list[str], room_name: str) -> None:
        if self._banned.name_of(ids):
            raise ProtocolError(Code.REFUSED, f"the host has banned you from the room {room_name}")

    # Names

    def remember_name(self, seat: Seat, name: str) -> None:
        self._renamed.add(_proofs_of(seat), name)

    def name_given_to(self, visitor: Visitor) -> str | None:
        return self._renamed.name_of(self._ids_shown_by(visitor))

    def _ids_shown_by(self, visitor: Visitor) -> list[str]:
        if visitor.account:
            return [f"token {visitor.token}", f"account {visitor.account.id}"]
        name = clean_name(visitor.name, self._max_name_length)
        return [f"token {visitor.token}", _guest_id(name)]


def _guest_id(name: str) -> str:
    return f"guest {name_key(name)}"


def _secret_ids(guest_secret: str) -> list[str]:
    """Return the id of a secret. Classmates may share one, so no mute or ban goes by it."""
    return [f"secret {guest_secret}"] if guest_secret else []


def _proofs_of(seat: Seat) -> list[str]:
    """Return those of a seat's ids that nobody else can show."""
    ids = [f"token {seat.token}"]
    if seat.visitor:
        ids.append(f"token {seat.visitor.token}")
    if seat.owner is not None:
        ids.append(f"account {seat.owner}")
    return ids


def _ids_of(seat: Seat) -> list[str]:
    if seat.owner is None:
        return [*_proofs_of(seat), _guest_id(seat.own_name or seat.name)]
    return _proofs_of(seat)
