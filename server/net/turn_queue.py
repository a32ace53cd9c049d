"""Shares the server's time between groups of clients, however many clients a group has."""

from collections import deque
from collections.abc import Callable

Turn = Callable[[], None]


class TurnQueue:
    """Turns that wait to be given. The groups take turns, and each keeps its own order."""

    def __init__(self) -> None:
        self._waiting: dict[str, deque[Turn]] = {}
        self._groups: deque[str] = deque()  # Those that have a turn waiting, the next one first.
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def add(self, group: str, turn: Turn) -> None:
        self._count += 1
        if group in self._waiting:
            self._waiting[group].append(turn)
        else:
            self._waiting[group] = deque([turn])
            self._groups.append(group)

    def take(self) -> Turn:
        self._count -= 1
        group = self._groups.popleft()
        turns = self._waiting[group]
        turn = turns.popleft()
        if turns:
            self._groups.append(group)
        else:
            del self._waiting[group]
        return turn
