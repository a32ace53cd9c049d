"""What a game tells a room, so that the room can give awards at the end of a match."""

from enum import StrEnum
from typing import NamedTuple


class Rule(StrEnum):
    """How an award is won. The values are part of the stored format."""

    HIGHEST = "highest"  # By the highest amount in any one round.
    LOWEST = "lowest"
    MOST = "most"  # By the highest sum over the rounds.


class Award(NamedTuple):
    title: str
    rule: Rule
    unit: str  # What the amount counts, in the singular.


class Feat(NamedTuple):
    """What a player did toward an award."""

    amount: int
    example: str = ""  # The move that did it. Everyone sees it, so it is no sensitive word.


# For each award, the feat of each player who has one.
Feats = dict[Award, dict[str, Feat]]
