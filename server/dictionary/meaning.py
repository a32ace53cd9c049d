"""The meaning that a word list gives beside a word."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Meaning:
    text: str
    part: str = ""  # The part of speech, such as "noun", if the list gives one.
