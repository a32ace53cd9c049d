"""Judges a move, which either becomes a fact or is refused with a reason."""

from ...protocol.framing import Message
from ...protocol.schema import parse
from ...protocol.scrabble import board
from ...protocol.scrabble.messages import (
    Agree,
    ChallengeRule,
    PlaceWord,
    Reason,
    Resign,
    Ruling,
    SwapTiles,
    TakeTurn,
)
from ...protocol.scrabble.tiles import KINDS, RACK_SIZE, as_rack, shortage
from ...protocol.text import listing
from ..game.form_game import GameResources
from ..game.replies import RefusalError
from ..store.records import Fact
from .rules import MIN_BAG_TO_SWAP, shuffled
from .table import Table

# These bound a game's size, since every request is stored, as is every turn that is played again.
# Only undo and redo are refused, because without them a game soon ends.
MAX_REQUESTS_TO_UNDO = 2_000
MAX_FACTS = 8_000
_MAX_WORDS_IN_A_PLAY = RACK_SIZE + 1  # Each tile may make a word that crosses the main one.


class Judge:
    """Checks moves against a table, which it never changes. A refusal is a RefusalError."""

    def __init__(self, table: Table, resources: GameResources) -> None:
        self._table = table
        self._is_word = resources.has_word
        self._censor = resources.censor
        self._random = resources.random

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
                return {"do": "accept" if self._table.awaits_last_challenge else "pass"}
            case "challenge":
                return self._challenge(seat, parse(TakeTurn, move))
            case "resign":
                return self._resign(seat, parse(Resign, move))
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

    def check_can_use_tiles(self, seat: str, move: TakeTurn) -> None:
        """Refuse what `check_turn` does, and any use of the rack after someone has gone out."""
        self.check_turn(seat, move)
        if (went_out := self._table.position.went_out) is not None:
            name = self._table.players[went_out].name
            raise RefusalError(Reason.NOT_ALLOWED, f"{name} went out; PASS ends the game")

    def resignation(self, seat: str, *, everyone: bool) -> Fact:
        """Return the fact that one player at this seat resigns, or that all of them do."""
        # Even when everyone resigns, one player is left to win.
        most = len(self._table.position.active) - 1 if everyone else 1
        return {"do": "resign", "players": self._table.active_at(seat)[:most]}

    def _resign(self, seat: str, move: Resign) -> Fact:
        if self._table.awaits_last_challenge and self._table.mover.seat == seat:
            # A script resigns when its input ends. That must not lose a game that is played out.
            return {"do": "accept"}
        return self.resignation(seat, everyone=bool(move.get("everyone")))

    def _play(self, seat: str, move: PlaceWord) -> Fact:
        self.check_can_use_tiles(seat, move)
        squares = self._table.position.board
        try:
            start, down = board.read_position(move["position"])
            tiles = board.new_tiles(squares, start, down, move["word"])
            board.check_placing(squares, tiles)
        except board.IllegalPlayError as fault:
            raise RefusalError(Reason.MISPLACED, str(fault)) from None
        play, words = board.make_play(squares, self._table.layout, tiles, down)
        self._check_rack(play.used)
        if phonies := self._allowed_phonies(words):
            return {"do": "play", "play": list(play), "phonies": phonies}
        return {"do": "play", "play": list(play)}

    def _challenge(self, seat: str, move: TakeTurn) -> Fact:
        """Rule on the last play, by the phonies that were recorded when it was made."""
        table = self._table
        rule = table.settings.challenge_rule
        if rule is ChallengeRule.OFF:
            raise RefusalError(Reason.NOT_ALLOWED, "challenges are off, so every word is valid")
        self.check_turn(seat, move)
        turn = table.turn_to_challenge
        if turn is None:
            raise RefusalError(Reason.NOT_ALLOWED, "there is no play to challenge")
        if turn.phonies:
            # The player has seen the tiles that go back, so those must not be the next ones drawn.
            bag = shuffled(turn.before.bag, self._random)
            return {"do": "challenge", "ruling": Ruling.WITHDRAWN.value, "bag": bag}
        if rule is ChallengeRule.FIVE:
            ruling = Ruling.BONUS
        elif table.awaits_last_challenge:
            ruling = Ruling.STANDS
        else:
            ruling = Ruling.LOST_TURN
        return {"do": "challenge", "ruling": ruling.value}

    def _swap(self, seat: str, move: SwapTiles) -> Fact:
        self.check_can_use_tiles(seat, move)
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

    def _allowed_phonies(self, words: list[str]) -> list[str]:
        """Return the words that are not in the list, or refuse them if they may not be played."""
        distinct = dict.fromkeys(word.upper() for word in words)
        phonies = [word for word in distinct if not self._is_word(word.lower())]
        if self._table.settings.challenge_rule is ChallengeRule.OFF:
            wrong = phonies
        else:
            wrong = [word for word in phonies if word.lower() in self._censor]
        if wrong:
            verb = "is not a word" if len(wrong) == 1 else "are not words"
            raise RefusalError(Reason.NOT_A_WORD, f"{listing(wrong, _MAX_WORDS_IN_A_PLAY)} {verb}")
        return phonies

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
