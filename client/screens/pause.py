"""The screen that hides a paused round."""

from ...protocol.text import clock
from .. import phrases
from .drawing.text import (
    KeyHint,
    Line,
    Page,
    Size,
    key_hints,
    plain,
    title_line,
    to_height,
    width_of,
)
from .panes import feed
from .screen import Screen

_MIN_HEIGHT_FOR_GAPS = 12


class PauseScreen(Screen):
    """Shows the stopped clock and how to go on. What is typed here is chat."""

    allows_slashes = True

    def wanted_keys(self) -> set[str]:
        return {"enter"}

    def press(self, key: str, typed: str) -> str:
        return self.send_chat(typed)

    def draw(self, size: Size, typed: str, now: float) -> Page:
        view = self.view
        parts = [phrases.room_name(view)]
        if view.round_in_play:
            parts.append(phrases.round_name(view.round_in_play))
        title = title_line(view.game.name, map(plain, parts), plain(view.name, "me"), size.width)

        height = size.height - 3  # The title, the input line and the key hints have a line each.
        banner = [_centred(line, size.width) for line in self._draw_banner(size, now)]
        if size.height >= _MIN_HEIGHT_FOR_GAPS:
            banner = [*to_height([], height // 4), *banner, []]
        chat = feed.newest_last(view.chat, size.width, height - len(banner))
        body = to_height(banner, height - len(chat)) + chat
        return Page([title, *body], [self._draw_key_hints(typed, size.width)], plain("> ", "key"))

    def _draw_banner(self, size: Size, now: float) -> list[Line]:
        view = self.view
        heading = plain(" PAUSED ", "brand lit")
        seconds_left = view.pause["seconds_left"] if view.pause else None
        time_left = [] if seconds_left is None else plain(f"{clock(seconds_left)} left", "heading")
        if view.round_in_play and (clocks := view.round_in_play.players_clocks(now)):
            time_left += plain(f" ({clocks})" if time_left else clocks)
        if view.can_pause:
            advice = [("", "Press "), ("key", "Ctrl-P"), ("", " to go on.")]
        else:
            advice = plain(phrases.who_ends_pause(view))
        if size.height < _MIN_HEIGHT_FOR_GAPS:
            return [heading + plain(" ") + time_left, advice]
        return [heading, [], time_left, [], advice] if time_left else [heading, [], advice]

    def _draw_key_hints(self, typed: str, width: int) -> Line:
        hints: list[KeyHint] = []
        if typed:
            hints.append(("Enter", "send"))
        if self.view.can_pause:
            hints.append(("Ctrl-P", "go on"))
        if not typed and self.view.has_company:
            hints.append(("Type", "to chat"))
        hints += self.back_in_hints()
        return key_hints([*hints, ("Esc", "room"), ("F1", "help"), ("Ctrl-C", "leave")], width)


def _centred(line: Line, width: int) -> Line:
    return plain(" " * ((width - width_of(line)) // 2)) + line
