"""What a host can set for Boggle, by flag or on the form."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

from ...protocol.boggle.board import MAX_SIDE, WILDCARD, Board
from ...protocol.messages import Setting
from ...protocol.text import counted, fold
from ..errors import InputError
from ..game.form import Field, Form, hints_field, read_time, show_time
from ..setting_values import one_of, whole_number
from .formats.board_text import read_board
from .formats.round_code import read_code, write_code
from .generation.constraints import BoardConstraints, Difficulty
from .generation.dice import WORD_HUNT_SHAPES, Shape
from .rules import RULES, SHORTEST_RANGE, STANDARD, Rules
from .solo_spec import SoloSpec

Value = TypeVar("Value")

_AUTO = "auto"
_NONE = "none"
_SECRET = "(set)"
_MAX_QUICK_TILES = 36


@dataclass(frozen=True)
class Settings:
    """Where a value is None, the rule set decides it."""

    rule_set: Rules = STANDARD
    shape: Shape | None = None
    seconds: float | None = None  # 0 is untimed.
    shortest: int | None = None
    conditions: BoardConstraints = field(default_factory=BoardConstraints)  # Its shape is not used.
    hints: bool = False
    # The last three are for the next round only. A round code has its own rules.
    board: Board | None = None
    code: tuple[Board, Rules] | None = None
    solo_spec: SoloSpec | None = None  # It is set only together with `code`.

    @cached_property
    def rules(self) -> Rules:
        if self.code:
            return self.code[1]
        rules = replace(self.rule_set, shortest=self.shortest or self.rule_set.shortest)
        if self.seconds is not None:
            rules = replace(rules, seconds=self.seconds or None)
        return rules

    @cached_property
    def constraints(self) -> BoardConstraints:
        shape = self.shape or Shape.parse(self.rule_set.size)
        has_qu = shape.has_qu and self.rule_set.has_qu
        return replace(self.conditions, shape=replace(shape, has_qu=has_qu))

    @property
    def given_board(self) -> Board | None:
        return self.code[0] if self.code else self.board

    @cached_property
    def is_quick(self) -> bool:
        """Whether a deal is sure to take the solver no more than a moment."""
        constraints = self.constraints
        board = self.given_board
        if board and (len(board.tiles) > _MAX_QUICK_TILES or board.letter_counts[WILDCARD]):
            return False
        return not (
            constraints.can_fail
            or constraints.shape.size > _MAX_QUICK_TILES
            or self.rules.has_route
        )

    @cached_property
    def exact_values(self) -> dict[str, str]:
        """The values from which `changed` would make these settings again, secrets included."""
        return _FORM.exact_values(self)

    def summary(self) -> str:
        rules = self.rules
        board = self.given_board
        size = f"{board.height}x{board.width}" if board else self.constraints.shape.name
        parts = [rules.name, size, show_time(rules.seconds)]
        if rules.shortest != RULES[rules.name].shortest:
            parts.append(f"{rules.shortest}+ letters")
        if self.conditions.wildcards and not board:
            parts.append(counted(self.conditions.wildcards, "wildcard"))
        return ", ".join(parts)

    def form(self) -> list[Setting]:
        return _FORM.filled_in(self, rules=self.rule_set, time=show_time(self.rule_set.seconds))

    def without_given_board(self) -> Settings:
        return replace(self, board=None, code=None, solo_spec=None)

    def configured(self, changes: Mapping[str, str]) -> Settings:
        """Return the settings with a host's changes made. Raises InputError for a bad change."""
        if self.solo_spec:
            # Otherwise the daily board could be turned into an ordinary round, and not count.
            raise InputError("that has to wait until this round has begun")
        settings = self.changed(changes)
        if settings.code and changes.keys() & {"rules", "time", "shortest"}:
            raise InputError("the round code decides that; first set the code to none")
        return settings

    def changed(self, changes: Mapping[str, str]) -> Settings:
        return _FORM.changed(self, changes)


def hidden_words(text: str) -> tuple[str, ...]:
    """Return the words in the text. Each may be in quotes, which tell "none" from no word."""
    return tuple(word.strip("\"'") or word for word in fold(text).replace(",", " ").split())


def _hidden_words_as_text(words: tuple[str, ...]) -> str:
    text = " ".join(words)
    return f'"{text}"' if text == _NONE else text


def _read_optional(text: str, read: Callable[[str], Value], unset: str) -> Value | None:
    """Return the value that the text gives, or None if the text is empty or is the word `unset`."""
    return None if text.lower() in ("", unset) else read(text)


def _read_shortest(text: str) -> int:
    return whole_number(text, *SHORTEST_RANGE)


def _board_as_text(board: Board) -> str:
    return "".join(f"{' '.join(row)}/" for row in board.labels())


def _with_conditions(settings: Settings, **changes: Any) -> Settings:
    return replace(settings, conditions=replace(settings.conditions, **changes))


def _with_board(settings: Settings, board: Board | None) -> Settings:
    return replace(settings, board=board, code=None if board else settings.code)


def _with_code(settings: Settings, code: tuple[Board, Rules] | None) -> Settings:
    return replace(settings, code=code, board=None if code else settings.board)


# A hidden word, a board and a code would all give the round away, so only their presence shows.
_FORM = Form[Settings](
    rules=Field(
        label="Rules",
        choices=" ".join(RULES),
        help="{rules.name}: {rules.description}.",
        show=lambda settings: settings.rule_set.name,
        change=lambda settings, text: replace(settings, rule_set=RULES[one_of(text, RULES)]),
    ),
    size=Field(
        label="Size or shape",
        choices=f"{_AUTO} 3x3 4x4 5x5 6x6 {' '.join(WORD_HUNT_SHAPES)}",
        help="These rules have {rules.size}. Or type any size, such as 4x7.",
        show=lambda settings: settings.shape.name if settings.shape else _AUTO,
        change=lambda settings, text: replace(
            settings, shape=_read_optional(text, Shape.parse, _AUTO)
        ),
    ),
    time=Field(
        label="Time",
        choices=f"{_AUTO} 1:00 1:30 2:00 3:00 5:00 untimed",
        help="These rules have {time}. Or type a time, such as 45 or 2:30.",
        show=lambda settings: _AUTO if settings.seconds is None else show_time(settings.seconds),
        change=lambda settings, text: replace(
            settings, seconds=_read_optional(text, read_time, _AUTO)
        ),
        show_exactly=lambda settings: _AUTO if settings.seconds is None else repr(settings.seconds),
    ),
    shortest=Field(
        label="Shortest word",
        choices=f"{_AUTO} 3 4 5 6",
        help="These rules have {rules.shortest} letters.",
        show=lambda settings: str(settings.shortest or _AUTO),
        change=lambda settings, text: replace(
            settings, shortest=_read_optional(text, _read_shortest, _AUTO)
        ),
    ),
    wildcards=Field(
        label="Wildcards",
        choices="0 1 2 3",
        help="Tiles that stand for any letter.",
        show=lambda settings: str(settings.conditions.wildcards),
        change=lambda settings, text: _with_conditions(
            settings, wildcards=whole_number(text or "0", 0, MAX_SIDE**2)
        ),
    ),
    difficulty=Field(
        label="Difficulty",
        choices=" ".join(Difficulty),
        help="Easy boards are the richest in common words. Any is a plain roll.",
        show=lambda settings: settings.conditions.difficulty.value,
        change=lambda settings, text: _with_conditions(
            settings, difficulty=Difficulty(one_of(text, list(Difficulty)))
        ),
    ),
    hints=hints_field("A starting tile, then the length, then the meaning. The results mark them."),
    hide=Field(
        label="Hidden word",
        choices=_NONE,
        help="Type a word to hide in each rolled board.",
        show=lambda settings: _SECRET if settings.conditions.hidden_words else _NONE,
        change=lambda settings, text: _with_conditions(
            settings, hidden_words=_read_optional(text, hidden_words, _NONE) or ()
        ),
        show_exactly=lambda settings: _hidden_words_as_text(settings.conditions.hidden_words),
    ),
    board=Field(
        label="Next board",
        choices=_NONE,
        help="Type one for the next round, such as FROO/YIES/L*NT/AERE.",
        show=lambda settings: _SECRET if settings.board else _NONE,
        # This reads letters only, because what a client sends must never name a file.
        change=lambda settings, text: _with_board(
            settings, _read_optional(text, read_board, _NONE)
        ),
        show_exactly=lambda settings: _board_as_text(settings.board) if settings.board else "",
    ),
    code=Field(
        label="Round code",
        choices=_NONE,
        help="Type the code of any round, to play its board and rules next.",
        show=lambda settings: _SECRET if settings.code else _NONE,
        change=lambda settings, text: _with_code(settings, _read_optional(text, read_code, _NONE)),
        show_exactly=lambda settings: write_code(*settings.code) if settings.code else "",
    ),
)
