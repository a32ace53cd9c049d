"""Draws what is known about the chosen word of a finished round."""

from ....protocol.text import counted
from ...net.client import Client
from ...screens.drawing.text import Line, Size, plain, wrapped
from ...screens.panes.definition import draw_definition
from ...view import View
from .. import wording
from ..word_lists import WordLists


def draw_facts(word: str, lists: WordLists) -> list[Line]:
    """Draw the word, and each short fact about it."""
    facts = []
    if lists.is_in_dispute(word):
        facts += ["not in the dictionary", lists.who_tried(word)]
    else:
        if word in lists.points:
            facts.append(counted(lists.points[word], "point"))
        facts.append(lists.who_found(word))
        if word in lists.hinted:
            facts.append("hinted")
        if word in lists.lesson:
            facts.append("lesson word")
        elif word in lists.hidden:
            facts.append("hidden word")
        elif word in lists.accepted:
            facts.append("accepted by the host")
        elif lists.common:
            facts.append("obscure" if lists.is_obscure(word) else "common")
    remark = []
    if word == lists.best_missed:
        facts = [fact for fact in facts if fact not in ("missed", "common")]
        remark = [plain("best common word missed", "mark")]
    return [plain(lists.alphabet.upper(word), "heading"), *map(plain, facts), *remark]


class Meanings:
    """Draws the words' meanings, and asks the server for each one once."""

    def __init__(self, view: View, client: Client) -> None:
        self._view = view
        self._client = client
        self._requested: set[str] = set()

    def draw(self, word: str, lists: WordLists, space: Size) -> list[Line]:
        """Draw the teacher's meaning, or else the server's. Until that has come, draw nothing."""
        if lists.is_in_dispute(word):
            return [self._draw_how_to_accept()]
        if word in lists.lesson and lists.lesson[word]["meaning"]:
            meaning = lists.lesson[word]["meaning"]
            return wrapped(meaning, space.width, max_lines=max(1, space.height))
        senses = self._view.definitions.get((lists.alphabet, word))
        if senses is None:
            if word not in self._requested:
                self._requested.add(word)
                self._client.send({"type": "define", "word": word})
            return []
        if not senses and not lists.alphabet.is_english:
            return []  # Otherwise nearly every word would have the same apology under it.
        return draw_definition(word, senses, space, alphabet=lists.alphabet)

    def _draw_how_to_accept(self) -> Line:
        view = self._view
        if view.is_past:
            return plain("The host did not accept it.", "faint")
        if view.round_is_running:
            return plain("The next round has started, so it can no longer be accepted.", "faint")
        if view.is_host:
            return [("key", "Ctrl-Y"), ("", " accepts it: it then counts for all who tried it.")]
        return plain(f"{wording.the_host(view)} can accept it.")
