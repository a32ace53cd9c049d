"""The standings of a round that any number may play."""

from collections.abc import Sequence

from ...protocol.framing import Message, Packed
from ...protocol.messages import Standing

# Or what a room is sent would grow with the square of its size.
_MOST_LISTED = 100


class Standings:
    def __init__(self, rows: Sequence[Standing]) -> None:
        """The best first."""
        self._fields = {"standings": Packed(rows[:_MOST_LISTED]), "player_count": len(rows)}
        self._unlisted = {row["name"]: row for row in rows[_MOST_LISTED:]}

    def for_player(self, player: str | None) -> Message:
        """As fields of `results`."""
        own = self._unlisted.get(player or "")
        return {**self._fields, "you": own} if own else self._fields
