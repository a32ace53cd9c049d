"""The base class of the screens that show a round's results."""

from .. import phrases
from . import feed
from .screen import Screen
from .text import KeyHint, Line, key_hints, plain, spread

NEXT_ROUND_KEYS = {"enter", "c-s"}


class ResultsScreen(Screen):
    """Provides what every game's results have: the chat, and the way to the next round."""

    def press_next_round_key(self, key: str) -> None:
        """Handle one of `NEXT_ROUND_KEYS`."""
        if key == "enter":
            self.send_ready()
        else:
            self.start_now()

    def latest_chat(self, width: int, height: int) -> list[Line]:
        """Draw what has been said since the results came."""
        chat = [message for message in self.view.feed if message["type"] == "chat"]
        return feed.newest_last(chat, width, height)

    def footer(self, enter_label: str, own_hints: list[KeyHint], width: int) -> Line:
        """Draw the keys for the next round or, if the player is ready, whom they wait for."""
        leave = ("Ctrl-C", "leave")
        hints: list[KeyHint] = []
        if self.view.waiting_for_others:
            if self.can_start():
                hints.append(("Ctrl-S", "start now"))
            status = plain(phrases.waiting_line(self.view), "good")
            return spread(status, key_hints([*hints, leave], width // 2), width)

        if not self.view.is_watcher:
            hints.append(("Enter", self._enter_label(enter_label)))
        hints += [*own_hints, ("Esc", "room"), ("F1", "help"), leave]
        return key_hints(hints, width)

    def _enter_label(self, usual_label: str) -> str:
        view = self.view
        if view.round_is_running:
            return "join in"
        if view.round and (view.round.is_watching or view.round.game != view.game.name):
            return f"play {view.game.name}"
        if view.results and phrases.is_match_over(view.results):
            return "new match"
        return usual_label
