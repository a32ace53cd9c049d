"""A game of Scrabble as it stands: who is playing, and all that the facts so far have done."""

from __future__ import annotations

from dataclasses import dataclass, field

from ...protocol.messages import Id
from ...protocol.scrabble.board import Play
from ...protocol.scrabble.layout import Layout
from ...protocol.scrabble.messages import Kind
from ..store.records import Entry, Fact
from .rules import Position
from .timeline import Timeline, Turn


@dataclass(frozen=True)
class Player:
    name: str
    seat: str  # Whose connection they play through. It is their own, unless they share a terminal.
    bot: str


@dataclass
class Proposal:
    """An undo or a redo that other people have yet to agree to."""

    by: str
    change: Fact
    awaited: list[str]


@dataclass
class Table:
    layout: Layout
    timeline: Timeline
    players: list[Player] = field(default_factory=list)
    state: int = 0  # It counts the changes of position, undoing included.
    turn_began: float = 0.0
    proposal: Proposal | None = None
    requests_to_undo: int = 0
    was_rewound: bool = False
    hinted: set[tuple[str, str]] = field(default_factory=set)  # Boards, each with a rack.
    best_plays: list[Play | None] | None = None  # By turn, once the game has been reviewed.
    points_by_move: dict[tuple[str, Id | None], int] = field(
        default_factory=dict
    )  # By seat and id.

    @classmethod
    def dealt(cls, bag: str, layout: Layout) -> Table:
        return cls(layout, Timeline(Position(bag)))

    @property
    def position(self) -> Position:
        return self.timeline.position

    @property
    def mover(self) -> Player:
        return self.players[self.position.mover]

    @property
    def is_over(self) -> bool:
        position = self.position
        return position.is_played_out or len(position.active) < 2 or not self.seats_of_people()

    def players_at(self, seat: str | None) -> list[int]:
        return [index for index, player in enumerate(self.players) if player.seat == seat]

    def active_at(self, seat: str | None) -> list[int]:
        """Whoever is to move comes first."""
        position = self.position
        active = (index for index in self.players_at(seat) if index not in position.resigned)
        return sorted(active, key=lambda index: index != position.mover)

    def seats_of_people(self) -> list[str]:
        """Of those who have not resigned."""
        active = (self.players[index] for index in self.position.active)
        return list(dict.fromkeys(player.seat for player in active if not player.bot))

    def join(self, seat: str, entry: Entry) -> None:
        for name in (seat, *entry.get("party", ())):
            self.players.append(Player(name, seat, entry["bot"]))
            self.timeline.start = self.timeline.start.with_another_player()

    def apply(self, seat: str, fact: Fact) -> None:
        """docs/file-formats.md lists the facts."""
        position, add = self.position, self.timeline.add
        match fact["do"]:
            case "play":
                play = Play(*fact["play"])
                add(Turn(position.mover, Kind.PLAY, position, position.after_play(play), play))
            case "swap":
                after = position.after_swap(fact["tiles"], fact["bag"])
                add(Turn(position.mover, Kind.SWAP, position, after, swapped=fact["tiles"]))
            case "pass" | "timeout":
                add(Turn(position.mover, Kind(fact["do"]), position, position.after_pass()))
            case "resign":
                for player in fact["players"]:
                    before = self.position
                    add(Turn(player, Kind.RESIGN, before, before.after_resigning(player)))
            case "propose":
                self.requests_to_undo += 1
                self.proposal = Proposal(seat, fact["change"], list(fact["awaited"]))
            case "agree" if self.proposal:
                self.proposal.awaited.remove(seat)
            case "decline":
                self.proposal = None
            case "hint":
                self.hinted.add((position.board, position.rack))
            case "review":
                self.best_plays = [play and Play(*play) for play in fact["best"]]
        if self.proposal and not self.proposal.awaited:
            self._rewind(self.proposal.change)
        if self.position is not position:
            self.state, self.proposal = self.state + 1, None
            if fact["do"] != "resign" or self.position.mover != position.mover:
                self.turn_began = fact["at"]
        if (move_id := fact.get("id")) is not None:
            self.points_by_move[seat, move_id] = points_of(fact)

    def _rewind(self, change: Fact) -> None:
        self.was_rewound = True
        if change["kind"] == "undo":
            self.timeline.undo(change["turn"])
        else:
            self.timeline.redo()


def points_of(fact: Fact) -> int:
    return Play(*fact["play"]).score if "play" in fact else 0
