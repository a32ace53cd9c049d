"""Shares the server's time fairly, however many clients one address or one room has."""

from collections import OrderedDict, deque
from collections.abc import Callable

Turn = Callable[[], None]


class TurnQueue:
    """Turns that wait to be given. Addresses take turns, and so do the rooms of each address."""

    def __init__(self) -> None:
        # By address and then by room. In each, the one that is next comes first.
        self._waiting: OrderedDict[str, OrderedDict[str, deque[Turn]]] = OrderedDict()
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def add(self, address: str, room: str, turn: Turn) -> None:
        self._count += 1
        rooms = self._waiting.get(address)
        if rooms is None:
            rooms = self._waiting[address] = OrderedDict()
        rooms.setdefault(room, deque()).append(turn)

    def take(self) -> Turn:
        self._count -= 1
        address, rooms = self._waiting.popitem(last=False)
        room, turns = rooms.popitem(last=False)
        turn = turns.popleft()
        if turns:
            rooms[room] = turns
        if rooms:
            self._waiting[address] = rooms
        return turn
