"""Boggle's awards in a match."""

from ....protocol.alphabet import Alphabet
from ...dictionary.labels import is_sensitive
from ...game.awards import Award, Feat, Feats, Rule
from ...steps import Steps
from .scorecards import Scorecards

_LONGEST_WORD = Award("Longest word", Rule.HIGHEST, "letter")
_MOST_UNIQUE = Award("Most unique words", Rule.MOST, "word")
_MIN_LONG_WORD = 4


def feats_of(scorecards: Scorecards, alphabet: Alphabet) -> Steps[Feats]:
    """Return each player's feats. A word that they had a hint for earns nothing."""
    longest_words = {}
    unique_counts = {}
    for player, scorecard in scorecards.items():
        words = [word for word in scorecard.found if word not in scorecard.hinted]
        to_show = (word for word in words if not is_sensitive(word, alphabet))
        longest = max(to_show, key=len, default="")
        if len(longest) >= _MIN_LONG_WORD:
            longest_words[player] = Feat(len(longest), alphabet.upper(longest))
        yield
        unique_count = sum(len(scorecards.claimants(word)) == 1 for word in words)
        if unique_count and len(scorecards) > 1:
            unique_counts[player] = Feat(unique_count)
        yield
    return {_LONGEST_WORD: longest_words, _MOST_UNIQUE: unique_counts}
