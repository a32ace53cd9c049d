"""What the rooms of a server share."""

from dataclasses import dataclass, field

from .directory import Directory
from .limits import Limits
from .store import Store
from .store.journal import Journal


@dataclass(frozen=True)
class Services:
    store: Store
    limits: Limits
    journal: Journal = field(default_factory=Journal)
    directory: Directory = field(default_factory=Directory)
