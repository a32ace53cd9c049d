"""Holds the state of a game of Scrabble: its players, and the effect of the facts so far."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from ...protocol.messages import Id
from ...protocol.scrabble.board import Play
from ...protocol.scrabble.layout import Layout
from ...protocol.scrabble.messages import CHALLENGE_BONUS, ByWorth, ChallengeRule, Kind, Ruling
from ..store.records import Entry, Fact
from .rules import MIN_PLAYERS, Position, time_penalty
from .settings import Settings
from .timeline import Challenge, Timeline, Turn

# These facts move the game on. The others are about undoing, hints, saving and the review.
_MOVES = ("play", "swap", "pass", "timeout", "resign", "challenge", "accept")


@dataclass(frozen=True)
class Player:
    name: str
    seat: str  # They play through this person's connection: their own, unless they share one.
    bot: str  # This is a bot's level, or empty for a person.


@dataclass
class Proposal:
    """Holds an undo or a redo that other people have yet to agree to."""

    by: str
    change: Fact
    awaited: list[str]


@dataclass
class Table:
    settings: Settings
    timeline: Timeline
    players: list[Player] = field(default_factory=list)
    state: int = 0  # This counts the changes of position, including those made by undoing.
    turn_began: float = 0.0
    clocks_read_at: float = 0.0  # The timeline has the time that was used up to this moment.
    is_last_play_accepted: bool = False  # Someone went out, and was not challenged.
    proposal: Proposal | None = None
    fact_count: int = 0
    requests_to_undo: int = 0
    was_undone: bool = False
    # A hint was given for each of these pairs of a board and a rack.
    hinted_positions: set[tuple[str, str]] = field(default_factory=set)
    # Once the game has been reviewed, this has the highest-scoring play for each turn.
    best_plays: list[Play | None] | None = None
    # The review also rates people's turns by worth, unless an older version made it.
    worth_by_turn: dict[int, ByWorth] = field(default_factory=dict)
    # This is keyed by seat and move id, so that a move which is sent again gets the same reply.
    points_by_move: dict[tuple[str, Id | None], int] = field(default_factory=dict)

    @classmethod
    def dealt(cls, bag: str, settings: Settings) -> Table:
        """Return a table with this bag and these settings, and no players yet."""
        return cls(settings, Timeline(Position(bag)))

    @property
    def layout(self) -> Layout:
        return self.settings.layout

    @property
    def position(self) -> Position:
        return self.timeline.position

    @property
    def mover(self) -> Player:
        return self.players[self.position.mover]

    @property
    def is_over(self) -> bool:
        if len(self.position.active) < MIN_PLAYERS or not self.seats_of_people():
            return True
        return self.position.is_played_out and not self.awaits_last_challenge

    @property
    def turn_to_challenge(self) -> Turn | None:
        """Return the turn whose play the mover may challenge, if there is one."""
        if self.settings.challenge_rule is ChallengeRule.OFF or self.is_last_play_accepted:
            return None
        turn = self.timeline.latest_move
        return turn if turn and turn.play and not turn.challenge else None

    @property
    def awaits_last_challenge(self) -> bool:
        """Return whether someone has gone out with a play that may yet be challenged."""
        return self.position.went_out is not None and self.turn_to_challenge is not None

    @property
    def time_penalties(self) -> list[int]:
        """Return the points that each player of a finished game loses for overtime."""
        allowed = self.settings.game_seconds
        used = self.timeline.seconds_used
        return [time_penalty(allowed - seconds) if allowed else 0 for seconds in used]

    @property
    def final_scores(self) -> list[int]:
        pairs = zip(self.position.final_scores, self.time_penalties, strict=True)
        return [score - penalty for score, penalty in pairs]

    def seconds_used(self, elapsed: float) -> tuple[float, ...]:
        """Return each player's time so far. The clocks stop when someone goes out."""
        used = list(self.timeline.seconds_used)
        if not self.is_over and not self.awaits_last_challenge:
            used[self.position.mover] += elapsed - self.clocks_read_at
        # Without rounding, a sum of exactly the time allowed could be a little over it.
        return tuple(round(seconds, 3) for seconds in used)

    def players_at(self, seat: str | None) -> list[int]:
        return [index for index, player in enumerate(self.players) if player.seat == seat]

    def active_at(self, seat: str | None) -> list[int]:
        """Return the players at a seat who have not resigned, starting with any who is to move."""
        position = self.position
        active = (index for index in self.players_at(seat) if index not in position.resigned)
        return sorted(active, key=lambda index: index != position.mover)

    def seats_of_people(self) -> list[str]:
        """Return the seats that still have a person, and not a bot, in the game."""
        active = (self.players[index] for index in self.position.active)
        return list(dict.fromkeys(player.seat for player in active if not player.bot))

    def join(self, seat: str, entry: Entry) -> None:
        """Deal a rack to the player at a seat, and to each person who shares it."""
        for name in (seat, *entry.get("party", ())):
            self.players.append(Player(name, seat, entry["bot"]))
            self.timeline.start = self.timeline.start.with_another_player()

    def apply(self, seat: str, fact: Fact) -> None:
        """Apply a judged move, of one of the kinds that docs/database.md lists.

        fact["at"] is its time, in seconds into the round.
        """
        self.fact_count += 1
        before = self.position
        seconds_used = self.seconds_used(fact["at"])
        self._apply_action(seat, fact)
        if fact["do"] in _MOVES:
            self.timeline.set_seconds_used(seconds_used)
        elif self.proposal and not self.proposal.awaited:
            self._rewind(self.proposal.change)
        if fact["do"] in _MOVES or self.position is not before:
            self.state += 1
            self.proposal = None
            self.clocks_read_at = fact["at"]
            # A resignation out of turn does not restart the clock of the player to move.
            if fact["do"] != "resign" or self.position.mover != before.mover:
                self.turn_began = fact["at"]
        if (move_id := fact.get("id")) is not None:
            self.points_by_move[seat, move_id] = points_of(fact)

    def _apply_action(self, seat: str, fact: Fact) -> None:
        position = self.position
        match fact["do"]:
            case "play":
                play = Play(*fact["play"])
                after = position.after_play(play)
                phonies = tuple(fact.get("phonies", ()))
                self.timeline.add(
                    Turn(position.mover, Kind.PLAY, position, after, play=play, phonies=phonies)
                )
            case "challenge":
                self._apply_challenge(fact)
            case "accept":
                self.is_last_play_accepted = True
            case "swap":
                tiles = fact["tiles"]
                after = position.after_swap(tiles, fact["bag"])
                self.timeline.add(Turn(position.mover, Kind.SWAP, position, after, swapped=tiles))
            case "pass" | "timeout":
                after = position.after_pass()
                self.timeline.add(Turn(position.mover, Kind(fact["do"]), position, after))
            case "resign":
                for player in fact["players"]:
                    self.timeline.add_resignation(player)
            case "propose":
                self.requests_to_undo += 1
                self.proposal = Proposal(seat, fact["change"], list(fact["awaited"]))
            case "agree" if self.proposal:
                self.proposal.awaited.remove(seat)
            case "decline":
                self.proposal = None
            case "hint":
                self.hinted_positions.add((position.board, position.rack))
            case "review":
                self.best_plays = [Play(*play) if play else None for play in fact["best"]]
                rated = enumerate(fact.get("worth", ()))
                self.worth_by_turn = {index: by_worth for index, by_worth in rated if by_worth}

    def _apply_challenge(self, fact: Fact) -> None:
        position, turn = self.position, self.turn_to_challenge
        assert turn
        assert turn.play
        challenge = Challenge(position.mover, turn.play, Ruling(fact["ruling"]))
        challenged = replace(turn, challenge=challenge)
        match challenge.ruling:
            case Ruling.WITHDRAWN:
                after = turn.before.after_withdrawal(fact["bag"])
                withdrawn = replace(challenged, kind=Kind.PASS, play=None, after=after)
                self.timeline.revise_latest_move(withdrawn)
            case Ruling.BONUS:
                after = turn.after.with_bonus(turn.player, CHALLENGE_BONUS)
                self.timeline.revise_latest_move(replace(challenged, after=after))
            case Ruling.STANDS:
                self.timeline.revise_latest_move(challenged)
            case Ruling.LOST_TURN:
                after = position.after_pass()
                lost = Turn(position.mover, Kind.PASS, position, after, challenge=challenge)
                self.timeline.add(lost)

    def _rewind(self, change: Fact) -> None:
        self.was_undone = True
        if change["kind"] == "undo":
            self.timeline.undo(change["turn"])
        else:
            self.timeline.redo()


def points_of(fact: Fact) -> int:
    return Play(*fact["play"]).score if "play" in fact else 0
