"""How long each player of a round really played, by the round's own clock."""

from ..store.records import Event


class PlayTimes:
    """A player's time runs from when they joined until they were done or time ran out.

    For anyone else, such as a player who left or had nothing more to find, it ends with their
    last move.
    """

    def __init__(self) -> None:
        # No event says that a player is done, so the room's snapshot stores this.
        self.done_at: dict[str, float] = {}
        self._joined_at: dict[str, float] = {}
        self._last_event_at: dict[str, float] = {}

    def note(self, event: Event) -> None:
        if "joins" in event:
            self._joined_at[event["player"]] = event["at"]
        self._last_event_at[event["player"]] = event["at"]

    def seconds(self, player: str) -> float:
        end = max(self.done_at.get(player, 0.0), self._last_event_at[player])
        return round(end - self._joined_at[player], 3)
