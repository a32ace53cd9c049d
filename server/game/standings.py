"""The standings of a round that any number of people may play."""

from collections.abc import Sequence

from ...protocol.framing import Message, Packed
from ...protocol.messages import Standing

# Without a limit, what a room is sent would grow with the square of its size.
_MAX_LISTED = 100


class Standings:
    def __init__(self, rows: Sequence[Standing]) -> None:
        """Take a row for each player, the best first."""
        self._fields = {"standings": Packed(rows[:_MAX_LISTED]), "player_count": len(rows)}
        self._unlisted = {row["name"]: row for row in rows[_MAX_LISTED:]}

    def for_player(self, player: str | None) -> Message:
        """Return the fields of `results`. A player who is not listed also gets their own row."""
        if player is not None and player in self._unlisted:
            return {**self._fields, "you": self._unlisted[player]}
        return self._fields
