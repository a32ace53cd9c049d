"""Judges a move, which either becomes a fact or is refused with a reason."""

from collections.abc import Callable
from random import Random

from ...protocol.framing import Message
from ...protocol.schema import parse
from ...protocol.scrabble import board
from ...protocol.scrabble.messages import Agree, PlaceWord, Reason, Resign, SwapTiles, TakeTurn
from ...protocol.scrabble.tiles import KINDS, RACK_SIZE, as_rack, shortage
from ...protocol.text import listing
from ..game.replies import RefusalError
from ..store.records import Fact
from .rules import MIN_BAG_TO_SWAP
from .table import Table

# These bound a game's size, since every request is stored, as is every turn that is played again.
# Only undo and redo are refused, because without them a game soon ends.
MAX_REQUESTS_TO_UNDO = 2_000
MAX_FACTS = 8_000
_MAX_WORDS_IN_A_PLAY = RACK_SIZE + 1  # Each tile may make a word that crosses the main one.


class Judge:
    """Checks moves against a table, which it never changes. A refusal is a RefusalError."""

    def __init__(self, table: Table, is_word: Callable[[str], bool], random: Random) -> None:
        self._table = table
        self._is_word = is_word
        self._random = random

    def fact_of(self, seat: str, move: Message) -> Fact:
        """Return the fact that records a legal move."""
        self.check_is_playing(seat)
        match move["type"]:
            case "play":
                return self._play(seat, parse(PlaceWord, move))
            case "swap":
                return self._swap(seat, parse(SwapTiles, move))
            case "pass":
                self.check_turn(seat, parse(TakeTurn, move))
                return {"do": "pass"}
            case "resign":
                return self.resignation(seat, everyone=bool(parse(Resign, move).get("everyone")))
            case "agree":
                return self._answer(seat, parse(Agree, move))
            case undo_or_redo:
                return self._propose(seat, undo_or_redo)

    def check_is_playing(self, seat: str) -> None:
        if self._table.is_over:
            raise RefusalError(Reason.ROUND_OVER, "the game is over")
        if not self._table.active_at(seat):
            raise RefusalError(Reason.ROUND_OVER, "you have resigned")

    def check_turn(self, seat: str, move: TakeTurn) -> None:
        """Refuse a move that is out of turn, or that was meant for an earlier position."""
        mover = self._table.mover
        if mover.seat != seat:
            raise RefusalError(Reason.NOT_YOUR_TURN, f"it is {mover.name}'s turn")
        if move.get("state") not in (None, self._table.state):
            raise RefusalError(Reason.NOT_YOUR_TURN, "that was for a turn that has gone by")

    def resignation(self, seat: str, *, everyone: bool) -> Fact:
        """Return the fact that one player at this seat resigns, or that all of them do."""
        # Even when everyone resigns, one player is left to win.
        most = len(self._table.position.active) - 1 if everyone else 1
        return {"do": "resign", "players": self._table.active_at(seat)[:most]}

    def _play(self, seat: str, move: PlaceWord) -> Fact:
        self.check_turn(seat, move)
        squares = self._table.position.board
        try:
            start, down = board.read_position(move["position"])
            tiles = board.new_tiles(squares, start, down, move["word"])
            board.check_placing(squares, tiles)
        except board.IllegalPlayError as fault:
            raise RefusalError(Reason.MISPLACED, str(fault)) from None
        play, words = board.make_play(squares, self._table.layout, tiles, down)
        self._check_rack(play.used)
        self._check_words(words)
        return {"do": "play", "play": list(play)}

    def _swap(self, seat: str, move: SwapTiles) -> Fact:
        self.check_turn(seat, move)
        position = self._table.position
        tiles = move["tiles"].upper()
        if not 0 < len(tiles) <= RACK_SIZE or not set(tiles).issubset(KINDS):
            raise RefusalError(Reason.NOT_ON_RACK, f"name 1 to {RACK_SIZE} tiles; a blank is ?")
        if len(position.bag) < MIN_BAG_TO_SWAP:
            raise RefusalError(
                Reason.NOT_ALLOWED,
                f"a swap needs {MIN_BAG_TO_SWAP} tiles in the bag, and it has {len(position.bag)}",
            )
        self._check_rack(tiles)
        bag = position.bag_after_swap(tiles, self._random)
        return {"do": "swap", "tiles": as_rack(tiles), "bag": bag}

    def _check_rack(self, tiles: str) -> None:
        if why := shortage(self._table.position.rack, tiles):
            raise RefusalError(Reason.NOT_ON_RACK, why)

    def _check_words(self, words: list[str]) -> None:
        distinct = dict.fromkeys(word.upper() for word in words)
        wrong = [word for word in distinct if not self._is_word(word.lower())]
        if wrong:
            verb = "is not a word" if len(wrong) == 1 else "are not words"
            raise RefusalError(Reason.NOT_A_WORD, f"{listing(wrong, _MAX_WORDS_IN_A_PLAY)} {verb}")

    def _propose(self, seat: str, kind: str) -> Fact:
        """Propose an undo or a redo. It takes effect at once if there is no other person to ask."""
        table = self._table
        proposal = table.proposal
        if proposal and proposal.by == seat:
            raise RefusalError(Reason.NOT_ALLOWED, f"{listing(proposal.awaited)} must agree first")
        if table.requests_to_undo >= MAX_REQUESTS_TO_UNDO or table.fact_count >= MAX_FACTS:
            raise RefusalError(Reason.NOT_ALLOWED, "this game has been undone often enough")
        turn = table.timeline.last_turn_of(table.players_at(seat))
        is_possible = turn is not None if kind == "undo" else table.timeline.can_redo
        if not is_possible:
            raise RefusalError(Reason.NOT_ALLOWED, f"you have nothing to {kind}")
        others = [other for other in table.seats_of_people() if other != seat]
        return {"do": "propose", "change": {"kind": kind, "turn": turn}, "awaited": others}

    def _answer(self, seat: str, move: Agree) -> Fact:
        """Answer a proposal. Anyone may decline it, but only those awaited may agree to it."""
        proposal = self._table.proposal
        if proposal is None or (move["yes"] and seat not in proposal.awaited):
            raise RefusalError(Reason.NOT_ALLOWED, "nobody is waiting for you to agree")
        return {"do": "agree" if move["yes"] else "decline"}
