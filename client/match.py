"""The wording of a match's end, which line mode, the screens and the scoreboard share."""

from ..protocol.framing import Message
from ..protocol.messages import MatchAward, MatchRow, MatchSummary
from ..protocol.text import counted, listing, ordinal
from .state import ClientState

_MAX_WINNERS_NAMED = 3


class FinishedMatch:
    def __init__(self, results: Message) -> None:
        """Read the results of a match's last round, which must have a summary."""
        state = results["match"]
        summary: MatchSummary = state["summary"]
        self.round_count: int = state["rounds"] or 1
        self.players = summary["players"]
        self.teams = summary.get("teams", [])
        self.together = summary.get("together")
        self.awards = summary["awards"]
        self.unlisted_count = max(0, summary["player_count"] - len(self.players))
        # In a crowd, more players may tie for the lead than are listed.
        self._winner_count = len(state.get("leading_teams", state["leaders"]))
        self._round_rows = [*results.get("standings", ()), results.get("you")]

    @property
    def rivals(self) -> list[MatchRow]:
        """The teams or players who competed, the best first."""
        return [self.together] if self.together else self.teams or self.players

    @property
    def winners(self) -> list[MatchRow]:
        """Those who won. Nobody does without a rival, or if nobody scored."""
        rivals = self.rivals
        if len(rivals) < 2 or not any(row["total"] for row in rivals):
            return []
        return [row for row in rivals if row["rank"] == 1]

    def headline(self) -> str:
        """Return the outcome in a few words, for large letters."""
        winners = self.winners
        if len(winners) == 1:
            return f"{winners[0]['name']} wins!"
        if winners:
            return "A tie!"
        return counted(self.rivals[0]["total"], "point") if self.rivals else "Match over"

    def outcome(self) -> str:
        """Return the outcome as a sentence."""
        winners, rivals = self.winners, self.rivals
        if not any(row["total"] for row in rivals):
            return "The match is over, and nobody scored."
        points = counted(rivals[0]["total"], "point")
        if not winners:
            who = "Everyone together" if self.together else rivals[0]["name"]
            return f"{who} scored {points} in a match of {counted(self.round_count, 'round')}."
        if len(winners) == 1:
            lead = rivals[0]["total"] - rivals[1]["total"]
            return f"{winners[0]['name']} wins the match with {points}, by {lead:,}."
        names = _names([row["name"] for row in winners], self._winner_count)
        return f"{names} tie the match with {points} each."

    def own_row(self, state: ClientState) -> MatchRow | None:
        """Return the player's row. One who is not among a crowd's leaders has only a total."""
        if state.is_watcher:
            return None
        # The summary may have either name of a player who has been renamed.
        for name in (state.name, state.name_in_round):
            for row in self.players:
                if row["name"] == name:
                    return row
        for own in self._round_rows:
            if own and own["name"] == state.name_in_round:
                return MatchRow(name=state.name, rank=0, total=own["total"], scores=[])
        return None

    def own_result(self, state: ClientState) -> str:
        """Return how the player did, or "" if the outcome says so already."""
        own = self.own_row(state)
        if own is None or not self.winners:
            return ""
        if self.teams:
            places = [row["rank"] for row in self.teams if row.get("team") == own.get("team")]
            return f"Your team came {ordinal(places[0])}." if places else ""
        points = counted(own["total"], "point")
        if not own["rank"]:
            return f"You scored {points}."
        return "" if own["rank"] == 1 else f"You came {ordinal(own['rank'])}, with {points}."


def finished_match(results: Message | None) -> FinishedMatch | None:
    """Return the match that these results end, if any. An older server sends no summary of it."""
    if results is None or "summary" not in results.get("match", {}):
        return None
    return FinishedMatch(results)


def award_text(award: MatchAward) -> str:
    """Return who won an award and how, such as "ana (FRIENDLY), 8 letters"."""
    names = [
        f"{winner['name']} ({winner['example']})" if winner["example"] else winner["name"]
        for winner in award["winners"]
    ]
    return f"{_names(names, award['count'])}, {award['figure']}"


def score_text(score: int | None) -> str:
    return "-" if score is None else str(score)


def _names(names: list[str], count: int) -> str:
    """List the names, or the first few of `count`."""
    if count <= _MAX_WINNERS_NAMED:
        return listing(names)
    named = names[: _MAX_WINNERS_NAMED - 1]
    return f"{', '.join(named)} and {counted(count - len(named), 'other')}"
