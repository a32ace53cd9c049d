"""What sets a daily round, a ghost race or a practice round apart from an ordinary one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Occasion:
    kind: str
    title: str
    daily: str | None = None
    # By name, the words that each will find, with the seconds into the round when it does.
    ghosts: Mapping[str, Sequence[tuple[float, str]]] = field(default_factory=dict)
    planted: Sequence[str] = ()
