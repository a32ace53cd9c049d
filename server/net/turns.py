"""Shares the server's time fairly, however many clients one address or one room has."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable

Turn = Callable[[], None]
# The address and the room of the client that waits, and its turn.
WaitingTurn = tuple[str, str, Turn]


def in_fair_order(turns: Iterable[WaitingTurn]) -> list[WaitingTurn]:
    """Return the turns so that addresses alternate, and so do the rooms of each address."""
    by_room = _alternating(turns, group_of=lambda turn: turn[:2])
    return _alternating(by_room, group_of=lambda turn: turn[0])


def _alternating(
    turns: Iterable[WaitingTurn], group_of: Callable[[WaitingTurn], Hashable]
) -> list[WaitingTurn]:
    """Return the first turn of every group, then the second of every group, and so on."""
    counts: Counter[Hashable] = Counter()

    def place_in_group(turn: WaitingTurn) -> int:
        counts[group_of(turn)] += 1
        return counts[group_of(turn)]

    return sorted(turns, key=place_in_group)
