"""What all the rooms of a server share."""

from dataclasses import dataclass, field

from ..backlog import Backlog
from ..dictionary.censor import Censor
from ..limits import Limits
from ..store.journal import Journal
from .seat_index import SeatIndex


@dataclass(frozen=True)
class ServerContext:
    """The shared parts. They include no store, so a room can never wait for the disk."""

    limits: Limits
    backlog: Backlog
    censor: Censor
    journal: Journal = field(default_factory=Journal)
    seat_index: SeatIndex = field(default_factory=SeatIndex)
    # The ids of the deals of the turn-based rounds in play. Loading a save of one of these in
    # another room would show its players what is hidden from them, such as the next tiles.
    live_deals: set[str] = field(default_factory=set)
