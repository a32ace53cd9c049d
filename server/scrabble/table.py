"""Holds the state of a game of Scrabble: its players, and the effect of the facts so far."""

from __future__ import annotations

from dataclasses import dataclass, field

from ...protocol.messages import Id
from ...protocol.scrabble.board import Play
from ...protocol.scrabble.layout import Layout
from ...protocol.scrabble.messages import Kind
from ..store.records import Entry, Fact
from .rules import MIN_PLAYERS, Position
from .timeline import Timeline, Turn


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
    layout: Layout
    timeline: Timeline
    players: list[Player] = field(default_factory=list)
    state: int = 0  # This counts the changes of position, including those made by undoing.
    turn_began: float = 0.0
    proposal: Proposal | None = None
    fact_count: int = 0
    requests_to_undo: int = 0
    was_undone: bool = False
    # A hint was given for each of these pairs of a board and a rack.
    hinted_positions: set[tuple[str, str]] = field(default_factory=set)
    # Once the game has been reviewed, this has the highest-scoring play for each turn.
    best_plays: list[Play | None] | None = None
    # This is keyed by seat and move id, so that a move which is sent again gets the same reply.
    points_by_move: dict[tuple[str, Id | None], int] = field(default_factory=dict)

    @classmethod
    def dealt(cls, bag: str, layout: Layout) -> Table:
        """Return a table with this bag and layout, and no players yet."""
        return cls(layout, Timeline(Position(bag)))

    @property
    def position(self) -> Position:
        return self.timeline.position

    @property
    def mover(self) -> Player:
        return self.players[self.position.mover]

    @property
    def is_over(self) -> bool:
        has_too_few_players = len(self.position.active) < MIN_PLAYERS
        return self.position.is_played_out or has_too_few_players or not self.seats_of_people()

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
        """Apply a judged move, of one of the kinds that docs/file-formats.md lists.

        fact["at"] is its time, in seconds into the round.
        """
        self.fact_count += 1
        before = self.position
        self._apply_action(seat, fact)
        if self.proposal and not self.proposal.awaited:
            self._rewind(self.proposal.change)
        if self.position is not before:
            self.state += 1
            self.proposal = None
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
                self.timeline.add(Turn(position.mover, Kind.PLAY, position, after, play=play))
            case "swap":
                tiles = fact["tiles"]
                after = position.after_swap(tiles, fact["bag"])
                self.timeline.add(Turn(position.mover, Kind.SWAP, position, after, swapped=tiles))
            case "pass" | "timeout":
                after = position.after_pass()
                self.timeline.add(Turn(position.mover, Kind(fact["do"]), position, after))
            case "resign":
                for player in fact["players"]:
                    after = self.position.after_resigning(player)
                    self.timeline.add(Turn(player, Kind.RESIGN, self.position, after))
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

    def _rewind(self, change: Fact) -> None:
        self.was_undone = True
        if change["kind"] == "undo":
            self.timeline.undo(change["turn"])
        else:
            self.timeline.redo()


def points_of(fact: Fact) -> int:
    return Play(*fact["play"]).score if "play" in fact else 0
