"""The meaning that a word list gives beside a word."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Meaning:
    text: str
    part: str = ""  # The part of speech, such as "noun", if the list gives one.
    # A tournament list may point to another entry. With no text, this word is a form of that one.
    # Otherwise the text is that word, which is a synonym.
    see: str = ""
    later_senses: tuple["Meaning", ...] = ()  # Only a tournament list has these.
