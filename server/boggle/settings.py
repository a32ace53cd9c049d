"""What a host can set for Boggle, by flag or on the form."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, TypeVar

from ...protocol.alphabet import A_TO_Z, Alphabet
from ...protocol.boggle.board import MAX_SIDE, WILDCARD, Board
from ...protocol.messages import Setting
from ...protocol.text import counted
from ..dictionary.available import AvailableLanguages
from ..errors import InputError
from ..game.form import Field, Form, read_time, show_time
from ..language import Language, english
from ..setting_values import on_or_off, one_of, whole_number
from .formats.board_text import read_board
from .formats.round_code import read_code, write_code
from .generation.constraints import BoardConstraints, Difficulty
from .generation.dice import WORD_HUNT_SHAPES, Shape
from .lesson.fit import fitting_words
from .lesson.words import Lesson
from .rules import RULES, SHORTEST_RANGE, STANDARD, Rules
from .solo_spec import SoloSpec

Value = TypeVar("Value")

UNUSED_CONDITIONS_NOTE = "a lesson's boards take their size and wildcards, but no other condition"

_AUTO = "auto"
_NONE = "none"
_SECRET = "(set)"
# These two are among the stored settings.
_CODE_LANGUAGE = "code_language"
_CHOSE_LANGUAGE = "chose_language"
_KEYS_WITH_WORDS = ("board", "hide", "lesson")  # Their values make sense in only one language.
_MAX_QUICK_TILES = 36


@dataclass(frozen=True)
class Settings:
    """Where the shape, the time or the shortest word is None, the rule set decides it."""

    rule_set: Rules = STANDARD
    shape: Shape | None = None
    seconds: float | None = None  # 0 is untimed.
    shortest: int | None = None
    conditions: BoardConstraints = field(default_factory=BoardConstraints)  # Its shape is not used.
    hints: bool | None = None  # None is on in a lesson, and otherwise off.
    lesson: Lesson | None = None
    language: Language = field(default_factory=english)
    # Those that a host can change to, or give a round code in.
    languages: AvailableLanguages = field(default_factory=AvailableLanguages, compare=False)
    # The last three are for the next round only. A round code has its own rules and language.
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
        return replace(self.conditions, shape=replace(shape, has_qu=has_qu, language=self.language))

    @property
    def allows_hints(self) -> bool:
        return self.lesson is not None if self.hints is None else self.hints

    @cached_property
    def lesson_size(self) -> str:
        """The number of the lesson's words that fit, and of any that do not. It is no secret."""
        if self.lesson is None:
            return _NONE
        later = self.without_given_board()
        fitting = len(fitting_words(self.lesson, later.constraints, later.rules))
        left_out = len(self.lesson.words) - fitting
        size = counted(fitting, "word")
        return f"{size} ({left_out} left out)" if left_out else size

    @cached_property
    def has_unused_conditions(self) -> bool:
        """Whether a lesson is setting aside conditions such as a hidden word."""
        return self.lesson is not None and replace(self.constraints, wildcards=0).can_fail

    @property
    def given_board(self) -> Board | None:
        return self.code[0] if self.code else self.board

    @property
    def is_language_gone(self) -> bool:
        """Whether these are a restored room's settings, in a language that the server now lacks."""
        return self.languages.matching(self.language.alphabet) is None

    @property
    def next_alphabet(self) -> Alphabet:
        return self.code[0].alphabet if self.code else self.language.alphabet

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
        """The values from which `with_stored` would make these settings again, secrets included."""
        values = _FORM.exact_values(self)
        values[_CODE_LANGUAGE] = _alphabet_as_text(self.code[0].alphabet if self.code else A_TO_Z)
        return values

    def summary(self) -> str:
        rules = self.rules
        board = self.given_board
        size = f"{board.height}x{board.width}" if board else self.constraints.shape.name
        parts = [rules.name, size, show_time(rules.seconds)]
        if not self.next_alphabet.is_english:
            parts.insert(0, self.next_alphabet.name)
        if rules.shortest != RULES[rules.name].shortest:
            parts.append(f"{rules.shortest}+ letters")
        if self.conditions.wildcards and not board:
            parts.append(counted(self.conditions.wildcards, "wildcard"))
        if self.lesson and not self.solo_spec:
            parts.append(f"lesson: {self.lesson_size}")
        return ", ".join(parts)

    def form(self) -> list[Setting]:
        form = _FORM.filled_in(self, rules=self.rule_set, time=show_time(self.rule_set.seconds))
        for setting in form:
            if setting["key"] == "lesson":
                # With no other choice, one press of an arrow key cannot end the lesson.
                setting["choices"] = [self.lesson_size]
            if setting["key"] == "language":
                setting["choices"] = list(self.languages.labels.values())
        if self.language.is_english and len(self.languages.codes) == 1:
            return [setting for setting in form if setting["key"] != "language"]
        return form

    def in_language(self, language: Language) -> Settings:
        """Return the settings in a language, without any words or board of a different one."""
        if language == self.language:
            return self
        settings = replace(self, language=language, lesson=None, board=None)
        return _with_conditions(settings, hidden_words=())

    def language_for(self, alphabet: Alphabet) -> Language:
        """Return the server's language, or else a stand-in that has no dice and no words."""
        stand_in = replace(english(), alphabet=alphabet, two_letter_tiles=(), dice={})
        return self.languages.matching(alphabet) or stand_in

    def without_given_board(self) -> Settings:
        return replace(self, board=None, code=None, solo_spec=None)

    def configured(self, changes: Mapping[str, str]) -> Settings:
        """Return the settings with a host's changes made. Raises InputError for a bad change."""
        self._check_can_change()
        settings = self.changed(changes)
        ends_lesson = self.lesson and not settings.lesson and "lesson" not in changes
        # If the language is gone, no other change can be made first, since none can be dealt.
        if ends_lesson and not self.is_language_gone:
            raise InputError(f"the lesson is in {self.language.name}; first set the lesson to none")
        if settings.lesson and settings.conditions.hidden_words and "hide" in changes:
            raise InputError("a lesson's boards hide only its own words")
        if settings.lesson and settings.conditions.difficulty != self.conditions.difficulty:
            raise InputError("a lesson's boards are always as easy as its words allow")
        if settings.code and changes.keys() & {"rules", "time", "shortest"}:
            raise InputError("the round code decides that; first set the code to none")
        return settings

    def changed(self, changes: Mapping[str, str]) -> Settings:
        # The language comes first, since it decides how a board or a hidden word is read.
        in_order = sorted(changes.items(), key=lambda change: change[0] != "language")
        return _FORM.changed(self, dict(in_order))

    def with_lesson(self, lesson: Lesson | None) -> Settings:
        """Return the settings with a host's lesson, or with none. It may raise InputError."""
        self._check_can_change()
        return replace(self, lesson=lesson)

    def with_stored(self, stored: Mapping[str, str]) -> Settings:
        """Return the settings with some of their `exact_values` put back."""
        changes = dict(stored)
        # The languages are stored in full, since this server may not have them.
        language = self._stored_language(changes.pop("language", ""))
        was_chosen = bool(changes.pop(_CHOSE_LANGUAGE, ""))
        has_words = any(changes.get(key, "") not in ("", _NONE) for key in _KEYS_WITH_WORDS)
        is_gone = self.languages.matching(language.alphabet) is None
        # Like any flag, --language is followed, unless the room would lose something of its own.
        settings = self.in_language(language) if was_chosen or has_words or is_gone else self
        code_language = self._stored_language(changes.pop(_CODE_LANGUAGE, ""))
        if not code_language.is_english:
            settings = _with_code(settings, read_code(changes.pop("code"), [code_language]))
        # Only the store may give a lesson as text, since a host's has to pass the reader's checks.
        if changes.get("lesson", _NONE) != _NONE:
            settings = replace(settings, lesson=Lesson.from_stored(changes.pop("lesson")))
        return settings.changed(changes)

    def stored_changes(self, usual: Settings) -> dict[str, str]:
        """Return what `usual.with_stored` needs. The rest follows the flags of the next start."""
        own, base = self.exact_values, usual.in_language(self.language).exact_values
        stored = {key: text for key, text in own.items() if text != base[key]}
        if not self.language.is_english:
            stored["language"] = own["language"]
        if self.language != usual.language:
            stored[_CHOSE_LANGUAGE] = "on"
        if "code" in stored and own[_CODE_LANGUAGE]:
            stored[_CODE_LANGUAGE] = own[_CODE_LANGUAGE]
        return stored

    def _stored_language(self, text: str) -> Language:
        return self.language_for(Alphabet.from_info(json.loads(text) if text else None))

    def _check_can_change(self) -> None:
        if self.solo_spec:
            # Otherwise the daily board could be turned into an ordinary round, and not count.
            raise InputError("that has to wait until this round has begun")


def hidden_words(text: str, alphabet: Alphabet = A_TO_Z) -> tuple[str, ...]:
    """Return the words in the text. Each may be in quotes, which tell "none" from no word."""
    return tuple(
        word.strip("\"'") or word for word in alphabet.fold(text).replace(",", " ").split()
    )


def _hidden_words_as_text(words: tuple[str, ...]) -> str:
    text = " ".join(words)
    return f'"{text}"' if text == _NONE else text


def _read_optional(text: str, read: Callable[[str], Value], unset: str) -> Value | None:
    """Return the value that the text gives, or None if the text is empty or is the word `unset`."""
    return None if text.lower() in ("", unset) else read(text)


def _read_shortest(text: str) -> int:
    return whole_number(text, *SHORTEST_RANGE)


def _alphabet_as_text(alphabet: Alphabet) -> str:
    return "" if alphabet.is_english else json.dumps(alphabet.to_info())


def _board_as_text(board: Board) -> str:
    return "".join(f"{' '.join(row)}/" for row in board.labels())


def _with_conditions(settings: Settings, **changes: Any) -> Settings:
    return replace(settings, conditions=replace(settings.conditions, **changes))


def _change_lesson(settings: Settings, text: str) -> Settings:
    if text.lower() in ("", _NONE, "off"):
        return replace(settings, lesson=None)
    if text != settings.lesson_size:
        raise InputError("send the words with /lesson, or set it to none to end one")
    return settings


def _change_hidden_words(settings: Settings, text: str) -> Settings:
    read = partial(hidden_words, alphabet=settings.language.alphabet)
    return _with_conditions(settings, hidden_words=_read_optional(text, read, _NONE) or ())


def _change_code(settings: Settings, text: str) -> Settings:
    read = partial(read_code, languages=settings.languages)
    return _with_code(settings, _read_optional(text, read, _NONE))


def _change_board(settings: Settings, text: str) -> Settings:
    # This reads letters only, because what a client sends must never name a file.
    board = _read_optional(text, partial(read_board, language=settings.language), _NONE)
    return replace(settings, board=board, code=None if board else settings.code)


def _with_code(settings: Settings, code: tuple[Board, Rules] | None) -> Settings:
    return replace(settings, code=code, board=None if code else settings.board)


# A hidden word, a board, a code and a lesson would give the round away, so they do not show.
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
    hints=Field(
        label="Hints",
        choices="off on",
        help="A starting tile, then the length, then the meaning. The results mark them.",
        show=lambda settings: "on" if settings.allows_hints else "off",
        change=lambda settings, text: replace(
            settings, hints=None if text == _AUTO else on_or_off(text)
        ),
        show_exactly=lambda settings: {None: _AUTO, True: "on", False: "off"}[settings.hints],
    ),
    hide=Field(
        label="Hidden word",
        choices=_NONE,
        help="Type a word to hide in each rolled board.",
        show=lambda settings: _SECRET if settings.conditions.hidden_words else _NONE,
        change=_change_hidden_words,
        show_exactly=lambda settings: _hidden_words_as_text(settings.conditions.hidden_words),
    ),
    board=Field(
        label="Next board",
        choices=_NONE,
        help="Type one for the next round, such as FROO/YIES/L*NT/AERE.",
        show=lambda settings: _SECRET if settings.board else _NONE,
        change=_change_board,
        show_exactly=lambda settings: _board_as_text(settings.board) if settings.board else "",
    ),
    code=Field(
        label="Round code",
        choices=_NONE,
        help="Type the code of any round, to play its board and rules next.",
        show=lambda settings: _SECRET if settings.code else _NONE,
        change=_change_code,
        show_exactly=lambda settings: write_code(*settings.code) if settings.code else "",
    ),
    lesson=Field(
        label="Lesson",
        choices="",
        help="Words to spread over the boards. Send them with /lesson. Type none to end it.",
        show=lambda settings: settings.lesson_size,
        change=_change_lesson,
        show_exactly=lambda settings: settings.lesson.stored if settings.lesson else _NONE,
    ),
    language=Field(
        label="Language",
        choices="",
        help="A change of language clears any hidden word or next board.",
        show=lambda settings: settings.languages.label(settings.language),
        change=lambda settings, text: settings.in_language(settings.languages.named(text)),
        show_exactly=lambda settings: _alphabet_as_text(settings.language.alphabet),
    ),
)
