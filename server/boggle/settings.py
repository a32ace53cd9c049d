"""What a host can set for Boggle, by flag or on the form."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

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

_AUTO, _NONE, _SECRET = "auto", "none", "(set)"
_MOST_QUICK_TILES = 36


@dataclass(frozen=True)
class Settings:
    """None leaves a value to the rules."""

    rule_set: Rules = STANDARD
    shape: Shape | None = None
    seconds: float | None = None  # 0 is untimed.
    shortest: int | None = None
    conditions: BoardConstraints = field(default_factory=BoardConstraints)  # All but its shape.
    hints: bool = False
    # These two are for the next round only. A code brings its own rules.
    board: Board | None = None
    code: tuple[Board, Rules] | None = None
    solo_spec: SoloSpec | None = None  # It goes with the code.

    @cached_property
    def rules(self) -> Rules:
        if self.code:
            return self.code[1]
        rules = replace(self.rule_set, shortest=self.shortest or self.rule_set.shortest)
        return rules if self.seconds is None else replace(rules, seconds=self.seconds or None)

    @cached_property
    def order(self) -> BoardConstraints:
        shape = self.shape or Shape.parse(self.rule_set.size)
        has_qu = shape.has_qu and self.rule_set.has_qu
        return replace(self.conditions, shape=replace(shape, has_qu=has_qu))

    @property
    def given_board(self) -> Board | None:
        return self.code[0] if self.code else self.board

    @cached_property
    def is_quick(self) -> bool:
        """Whether a deal is sure to take the solver no more than a moment."""
        order, board = self.order, self.given_board
        if board and (len(board.tiles) > _MOST_QUICK_TILES or board.letter_counts[WILDCARD]):
            return False
        return not (order.can_fail or order.shape.size > _MOST_QUICK_TILES or self.rules.has_route)

    @cached_property
    def values(self) -> dict[str, str]:
        """The form's values, but exact and with no secret kept, as `changed` takes them."""
        return _FORM.exact_values(self)

    def summary(self) -> str:
        rules, board = self.rules, self.given_board
        parts = [rules.name, f"{board.height}x{board.width}" if board else self.order.shape.name]
        parts.append(show_time(rules.seconds))
        if rules.shortest != RULES[rules.name].shortest:
            parts.append(f"{rules.shortest}+ letters")
        if self.conditions.wildcards and not board:
            parts.append(counted(self.conditions.wildcards, "wildcard"))
        return ", ".join(parts)

    def form(self) -> list[Setting]:
        return _FORM.filled_in(self, rules=self.rule_set, time=show_time(self.rule_set.seconds))

    def configured(self, changes: Mapping[str, str]) -> Settings:
        settings = replace(self.changed(changes), solo_spec=None)
        if settings.code and changes.keys() & {"rules", "time", "shortest"}:
            raise InputError("the round code decides that; first set the code to none")
        return settings

    def changed(self, changes: Mapping[str, str]) -> Settings:
        return _FORM.changed(self, changes)


def hidden_words(text: str) -> tuple[str, ...]:
    return tuple(fold(text).replace(",", " ").split())


def _unless(nothing: str, text: str, read: Callable[[str], Any]) -> Any:
    return None if text.lower() in ("", nothing) else read(text)


def _with_conditions(settings: Settings, **changes: Any) -> Settings:
    return replace(settings, conditions=replace(settings.conditions, **changes))


def _with_board(settings: Settings, board: Board | None) -> Settings:
    return replace(settings, board=board, code=None if board else settings.code)


def _with_code(settings: Settings, code: tuple[Board, Rules] | None) -> Settings:
    return replace(settings, code=code, board=None if code else settings.board)


# A hidden word, a board and a code would all give the round away, so only their presence shows.
_FORM = Form[Settings](
    rules=Field(
        "Rules",
        " ".join(RULES),
        "{rules.name}: {rules.description}.",
        lambda s: s.rule_set.name,
        lambda s, text: replace(s, rule_set=RULES[one_of(text, RULES)]),
    ),
    size=Field(
        "Size or shape",
        f"{_AUTO} 3x3 4x4 5x5 6x6 {' '.join(WORD_HUNT_SHAPES)}",
        "These rules have {rules.size}. Or type any size, such as 4x7.",
        lambda s: s.shape.name if s.shape else _AUTO,
        lambda s, text: replace(s, shape=_unless(_AUTO, text, Shape.parse)),
    ),
    time=Field(
        "Time",
        f"{_AUTO} 1:00 1:30 2:00 3:00 5:00 untimed",
        "These rules have {time}. Or type a time, such as 45 or 2:30.",
        lambda s: _AUTO if s.seconds is None else show_time(s.seconds),
        lambda s, text: replace(s, seconds=_unless(_AUTO, text, read_time)),
        lambda s: _AUTO if s.seconds is None else repr(s.seconds),
    ),
    shortest=Field(
        "Shortest word",
        f"{_AUTO} 3 4 5 6",
        "These rules have {rules.shortest} letters.",
        lambda s: str(s.shortest or _AUTO),
        lambda s, text: replace(
            s, shortest=_unless(_AUTO, text, lambda text: whole_number(text, *SHORTEST_RANGE))
        ),
    ),
    wildcards=Field(
        "Wildcards",
        "0 1 2 3",
        "Tiles that stand for any letter.",
        lambda s: str(s.conditions.wildcards),
        lambda s, text: _with_conditions(s, wildcards=whole_number(text or "0", 0, MAX_SIDE**2)),
    ),
    difficulty=Field(
        "Difficulty",
        " ".join(Difficulty),
        "Easy boards are the richest in common words. Any is a plain roll.",
        lambda s: s.conditions.difficulty.value,
        lambda s, text: _with_conditions(s, difficulty=Difficulty(one_of(text, list(Difficulty)))),
    ),
    hints=hints_field("A starting tile, then the length, then the meaning. The results mark them."),
    hide=Field(
        "Hidden word",
        _NONE,
        "Type a word to hide in each rolled board.",
        lambda s: _SECRET if s.conditions.hidden_words else _NONE,
        lambda s, text: _with_conditions(s, hidden_words=_unless(_NONE, text, hidden_words) or ()),
        lambda s: " ".join(s.conditions.hidden_words),
    ),
    board=Field(
        "Next board",
        _NONE,
        "Type one for the next round, such as FROO/YIES/L*NT/AERE.",
        lambda s: _SECRET if s.board else _NONE,
        # Letters only: what a client sends never names a file.
        lambda s, text: _with_board(s, _unless(_NONE, text, read_board)),
        lambda s: "".join(f"{' '.join(row)}/" for row in s.board.labels()) if s.board else "",
    ),
    code=Field(
        "Round code",
        _NONE,
        "Type the code of any round, to play its board and rules next.",
        lambda s: _SECRET if s.code else _NONE,
        lambda s, text: _with_code(s, _unless(_NONE, text, read_code)),
        lambda s: write_code(*s.code) if s.code else "",
    ),
)
