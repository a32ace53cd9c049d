"""What the rooms of a server share."""

from dataclasses import dataclass, field

from ..limits import Limits
from ..store import Store
from ..store.journal import Journal
from .seat_index import Directory


@dataclass(frozen=True)
class Services:
    store: Store
    limits: Limits
    journal: Journal = field(default_factory=Journal)
    directory: Directory = field(default_factory=Directory)
    # Of the games of turns in play. A save of one, loaded elsewhere, would show its racks.
    live_deals: set[str] = field(default_factory=set)
