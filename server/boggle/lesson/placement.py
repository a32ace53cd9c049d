"""Where a board's words lie, in plain values that a room can store."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Placement:
    """Each tile is given by its place, which is its index in reading order."""

    paths: dict[str, list[int]]
    wildcards: list[int]
