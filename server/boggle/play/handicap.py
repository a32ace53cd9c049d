"""Handicaps, which make a game fair between players of different skill."""

from __future__ import annotations

import re
from dataclasses import dataclass

from ...errors import InputError
from ...setting_values import whole_number
from ..rules import SHORTEST_RANGE

SUGGESTED = ("none", "4+", "5+", "6+", "x0.5", "x1.5", "x2", "x3")
_MIN_FACTOR = 0.1
_MAX_FACTOR = 10
_LONGEST_QUOTED = 20


@dataclass(frozen=True)
class Handicap:
    shortest: int = 0  # The fewest letters that the player's words may have, or 0 for no limit.
    factor: float = 1  # The player's score is multiplied by this.

    @classmethod
    def read(cls, text: str) -> Handicap:
        """Parse "5+" for a shortest word, "x2" for a score factor, both, or "none"."""
        shortest, factor = 0, 1.0
        for part in text.lower().replace("none", "").split():
            if match := re.fullmatch(r"([0-9]+)\+", part):
                shortest = whole_number(match[1], *SHORTEST_RANGE)
            elif match := re.fullmatch(r"[x\u00d7]([0-9]*\.?[0-9]{1,2})", part):
                factor = float(match[1])
            else:
                quoted = part[:_LONGEST_QUOTED]
                raise InputError(
                    f"'{quoted}' is no handicap; write 5+ for a shortest word, x2 for a factor"
                )
        if not _MIN_FACTOR <= factor <= _MAX_FACTOR:
            raise InputError(f"a factor is from x{_MIN_FACTOR} to x{_MAX_FACTOR}")
        return cls(shortest, factor)

    def __str__(self) -> str:
        parts = []
        if self.shortest:
            parts.append(f"{self.shortest}+")
        if self.factor != 1:
            parts.append(f"x{self.factor:g}")
        return " ".join(parts)
