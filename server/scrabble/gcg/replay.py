"""Scores a game record again, without a dictionary, and lists where the record disagrees."""

from dataclasses import dataclass
from typing import NamedTuple

from ....protocol.scrabble import board
from ....protocol.scrabble.layout import Layout
from ....protocol.scrabble.tiles import value_of
from ...errors import InputError
from .reader import Action, Event, Record


@dataclass(frozen=True)
class Mismatch:
    line: int
    player: str
    message: str


class _LastPlay(NamedTuple):
    """Holds what is needed to withdraw a play."""

    nick: str
    board_before: str
    score: int


class Replay:
    def __init__(self, record: Record, layout: Layout, count: int | None = None) -> None:
        """Replay the first `count` events, or all. Raise InputError if one cannot be played."""
        self.layout = layout
        self.board = board.EMPTY_BOARD
        self.scores = dict.fromkeys(record.names, 0)
        self.mismatches: list[Mismatch] = []
        self._last_play: _LastPlay | None = None
        self._has_rack_penalty = any(
            event.action is Action.TILES_LEFT and event.is_loss for event in record.events
        )
        # This is how far each player's latest total in the record is from ours.
        self._total_errors = dict.fromkeys(record.names, 0)
        for event in record.events[:count]:
            try:
                self._replay_event(event)
            except board.IllegalPlayError as error:
                raise InputError(f"line {event.line}: {error}") from None

    def _replay_event(self, event: Event) -> None:
        score = self._apply(event)
        self.scores[event.nick] += score
        total = self.scores[event.nick]
        total_error = event.total - total
        # Some of Quackle's records withdraw a play with "+0", and change only the total.
        is_score_omitted = event.action is Action.WITHDRAWAL and event.score == 0
        if score != event.score and not is_score_omitted:
            self._add_mismatch(event, f"it scores {score:+}, not {event.score:+}")
        # A mistake is reported once, however many later totals it spoils.
        elif total_error not in (0, self._total_errors[event.nick]):
            self._add_mismatch(event, f"the total is {total}, not {event.total}")
        self._total_errors[event.nick] = total_error

    def _apply(self, event: Event) -> int:
        """Apply an event to the board, and return what it should score."""
        match event.action:
            case Action.PLAY:
                return self._play(event)
            case Action.WITHDRAWAL:
                return self._withdraw(event)
            case Action.TILES_LEFT:
                return self._score_tiles_left(event)
            case Action.CHALLENGE | Action.TIME:  # These depend on the tournament's own rules.
                return event.score
            case Action.PASS | Action.SWAP:
                return 0

    def _play(self, event: Event) -> int:
        start, down = board.read_position(event.position)
        tiles = board.new_tiles(self.board, start, down, event.tiles)
        try:
            board.check_placing(self.board, tiles)
        except board.IllegalPlayError as error:
            self._add_mismatch(event, str(error))
        play, _ = board.make_play(self.board, self.layout, tiles, down)
        self._last_play = _LastPlay(event.nick, self.board, play.score)
        self.board = play.on(self.board)
        return play.score

    def _withdraw(self, event: Event) -> int:
        last_play = self._last_play
        if last_play is None or last_play.nick != event.nick:
            raise board.IllegalPlayError("the last play is not theirs to withdraw")
        self.board = last_play.board_before
        self._last_play = None
        return -last_play.score

    def _score_tiles_left(self, event: Event) -> int:
        value = value_of(event.tiles.upper())
        if event.is_loss:
            return -value
        # By the rule in the box, whoever goes out gains the tiles' value and the others lose it.
        # By the tournament rule, they gain double and the others lose nothing.
        by_ending = value if self._has_rack_penalty else 2 * value
        # The usual rule for this many players is right too, since a record may be cut short.
        by_player_count = value if len(self.scores) > 2 else 2 * value
        return by_ending if event.score == by_ending else by_player_count

    def _add_mismatch(self, event: Event, message: str) -> None:
        self.mismatches.append(Mismatch(event.line, event.nick, message))
