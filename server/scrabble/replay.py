"""Scores a game record afresh, without a dictionary, and notes where it disagrees."""

from dataclasses import dataclass

from ...protocol.scrabble import board
from ...protocol.scrabble.layout import Layout
from ...protocol.scrabble.tiles import value_of
from ..errors import InputError
from .gcg_reader import Action, Event, Record


@dataclass(frozen=True)
class Mismatch:
    line: int
    player: str
    message: str


class Replay:
    def __init__(self, record: Record, layout: Layout, count: int | None = None) -> None:
        """It plays the first `count` events, or all. One that cannot be played is an InputError."""
        self.layout, self.board = layout, board.EMPTY_BOARD
        self.scores = dict.fromkeys(record.names, 0)
        self.mismatches: list[Mismatch] = []
        self._last_play: tuple[str, str, int] | None = None  # Whose, the board before, the score.
        self._drift = dict.fromkeys(record.names, 0)  # Of the record's totals from ours.
        for event in record.events[:count]:
            try:
                self._take(event)
            except board.IllegalPlayError as error:
                raise InputError(f"line {event.line}: {error}") from None

    def _take(self, event: Event) -> None:
        score = self._score(event)
        self.scores[event.nick] += score
        total = self.scores[event.nick]
        if score != event.score:
            self._note(event, f"it scores {score:+}, not {event.score:+}")
        # One slip is told once, however many totals it spoils.
        elif event.total - total not in (0, self._drift[event.nick]):
            self._note(event, f"the total is {total}, not {event.total}")
        self._drift[event.nick] = event.total - total

    def _score(self, event: Event) -> int:
        match event.action:
            case Action.PLAY:
                return self._play(event)
            case Action.WITHDRAWAL:
                if not self._last_play or self._last_play[0] != event.nick:
                    raise board.IllegalPlayError("the last play is not theirs to withdraw")
                (_, self.board, score), self._last_play = self._last_play, None
                return -score
            case Action.TILES_LEFT:
                factor = -1 if event.is_loss else 2 if len(self.scores) <= 2 else 1
                return factor * value_of(event.tiles.upper())
            case Action.CHALLENGE | Action.TIME:  # These depend on the tournament's own rules.
                return event.score
        return 0

    def _play(self, event: Event) -> int:
        start, down = board.read_position(event.position)
        tiles = board.new_tiles(self.board, start, down, event.tiles)
        try:
            board.check_placing(self.board, tiles)
        except board.IllegalPlayError as error:
            self._note(event, str(error))
        play, _ = board.make_play(self.board, self.layout, tiles, down)
        self._last_play = event.nick, self.board, play.score
        self.board = play.on(self.board)
        return play.score

    def _note(self, event: Event, message: str) -> None:
        self.mismatches.append(Mismatch(event.line, event.nick, message))
