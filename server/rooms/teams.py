"""Deals a room's players into teams, and keeps the teams even as others come."""

from collections import Counter
from collections.abc import Iterable

from .members import Members
from .recorded_round import RecordedRound
from .seat import Seat, Status


class Teams:
    """Sets each `Seat.team`, which is for the next round. A running round keeps its own teams.

    Every `count` is a number of teams, which is 0 if there are none.
    """

    def __init__(self, members: Members) -> None:
        self._members = members

    def deal(self, count: int) -> None:
        """Deal everyone again. People go first, so that both they and the bots are spread out."""
        for seat in self._members.with_departed():
            seat.team = 0
        if count:
            players = [seat for seat in self._members if seat.status is not Status.WATCHING]
            for index, seat in enumerate(sorted(players, key=lambda seat: bool(seat.bot))):
                seat.team = index % count + 1

    def place(self, seat: Seat, count: int) -> None:
        """Put a player who has no team into the smallest one. A watcher gives up their team."""
        if seat.status is Status.WATCHING:
            seat.team = 0
        elif count and not seat.team:
            seat.team = _smallest(count, (other.team for other in self._members))


def team_in_round(current: RecordedRound, count: int, seat: Seat, next_count: int) -> int:
    """Return the team in which a seat joins a round that has `count` teams."""
    if not count:
        return 0
    if count == next_count:
        return seat.team
    # The number of teams has been changed since the round began.
    return _smallest(count, current.teams().values())


def _smallest(count: int, players_teams: Iterable[int]) -> int:
    sizes = Counter(players_teams)
    return min(range(1, count + 1), key=lambda team: sizes[team])
