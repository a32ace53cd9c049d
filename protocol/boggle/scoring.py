"""Applies handicaps to points, so that a client's running score agrees with the server's."""

from collections.abc import Iterable
from math import floor


def handicapped_score(shares: Iterable[tuple[int, float]]) -> int:
    """Return the score of a player or a team, given each player's points and handicap factor.

    The total is rounded once, and a half goes up.
    """
    total = sum(points * factor for points, factor in shares)
    # Floating-point error can lower a half: 45 * 0.7 is 31.499999999999996.
    return floor(round(total, 6) + 0.5)
