"""The base class of the screens that show a round's results."""

from .. import phrases
from ..match import finished_match
from .drawing.text import KeyHint, Line, Page, key_hints, plain, spread
from .panes import feed
from .screen import Screen

NEXT_ROUND_KEYS = {"enter", "c-s"}


class ResultsScreen(Screen):
    """Provides what every game's results have: the chat, and the way to the next round."""

    def press_next_round_key(self, key: str) -> None:
        """Handle one of `NEXT_ROUND_KEYS`."""
        if self.view.is_past:
            return
        if key == "enter" and self._leads_to_match():
            self.view.is_match_shown = True
        elif key == "enter":
            self.send_ready()
        else:
            self.start_now()

    def _leads_to_match(self) -> bool:
        """Return whether these are a match's last results, and its own screen comes next."""
        return not self.view.is_match_shown and finished_match(self.view.results) is not None

    def with_chat_line(self, page: Page, typed: str, width: int) -> Page:
        """Return the page with a line for the chat that is being typed, if there is any."""
        if not typed:
            return page
        hints = key_hints([("Enter", "send"), ("Esc", "cancel")], width)
        return page.with_prompt(plain("Chat: ", "key")).ending_in([hints])

    def latest_chat(self, width: int, height: int) -> list[Line]:
        """Draw what has been said since the results came."""
        chat = [message for message in self.view.feed if message["type"] == "chat"]
        return feed.newest_last(chat, width, height)

    def footer(self, enter_label: str, own_hints: list[KeyHint], width: int) -> Line:
        """Draw the keys for the next round or, if the player is ready, whom they wait for."""
        leave = ("Ctrl-C", "leave")
        if self.view.is_past:
            return key_hints([("Esc", "History"), *own_hints, ("F1", "help"), leave], width)
        hints: list[KeyHint] = []
        if self.view.waiting_for_others:
            if self.can_start():
                hints.append(("Ctrl-S", "start now"))
            status = plain(phrases.waiting_line(self.view), "good")
            return spread(status, key_hints([*hints, leave], width // 2), width)

        if self._leads_to_match():
            hints.append(("Enter", "match results"))
        elif not self.view.is_watcher:
            hints.append(("Enter", self._enter_label(enter_label)))
        elif self.can_start():
            hints.append(("Ctrl-S", "next round"))
        way_back = "back" if self.view.is_match_shown else "room"
        hints += [*own_hints, ("Esc", way_back), ("F1", "help"), leave]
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
