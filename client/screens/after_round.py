"""What the screens after a round share: the way to the next, and the chat."""

from ..phrases import holdup
from . import news
from .screen import Screen
from .text import Line, key_hints, plain, spread

KEYS = {"enter", "c-s"}


class AfterRound(Screen):
    def go_on(self, key: str) -> None:
        """Act on one of `KEYS`."""
        if key == "enter":
            self.get_ready()
        else:
            self.start_now()

    def latest_chat(self, width: int, height: int) -> list[Line]:
        """What has been said since the results came."""
        chat = [message for message in self.view.news if message["type"] == "chat"]
        return news.newest_last(chat, width, height)

    def footer(self, again: str, hints: list[tuple[str, str]], width: int) -> Line:
        """How to play `again`, or whom that waits for."""
        view, leave = self.view, ("Ctrl-C", "leave")
        if view.waiting_for_others:
            start = [("Ctrl-S", "start now")] * self.can_start()
            return spread(
                plain(holdup(view), "good"), key_hints([*start, leave], width // 2), width
            )
        if (view.results or {}).get("match", {}).get("over"):
            again = "new match"
        if view.round and (view.round.watched or view.round.game != view.game.name):
            again = f"play {view.game.name}"
        enter = [("Enter", "join in" if view.round_is_running else again)] * (not view.watching)
        return key_hints([*enter, *hints, ("Esc", "room"), ("F1", "help"), leave], width)
