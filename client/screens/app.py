"""The full-screen application: it feeds messages and keys to the screen of the moment."""

import time
from collections.abc import Callable, Mapping

from prompt_toolkit import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from ...protocol.errors import Code
from ...protocol.framing import Message
from ...protocol.text import printable
from .. import commands, phrases
from ..errors import ClientError, UsageError
from ..net.client import Client
from ..round_view import RoundView
from ..view import BELL_AT_SECONDS, LATE_ENTER_SECONDS, Phase, View
from . import chooser, command_line
from .help import HelpScreen
from .interface import GameScreens
from .room import menu
from .room.screen import RoomScreen
from .screen import Mouse, Screen
from .style import STYLE
from .terminal import lay_out
from .text import Line, Page, Size, clip, key_hints, plain, spread, wrapped

# Left alone, these would end the application, start a search, or edit the line.
_CONTROL_KEYS = ("enter", "c-d", "c-l", "c-r", "c-s", "c-t", "c-x", "c-y", "c-z", "f2", "f3")
_SCREEN_KEYS = {*_CONTROL_KEYS, "tab", "s-tab", "?", *chooser.KEYS, *menu.KEYS}
_TABS = {
    f"/{tab.lower()}": tab for tab in ("Settings", "Players", "Rooms", "Stats", "Leaders", "Saves")
}
_MARGIN_FROM_WIDTH = 50
_NOTICE_LINES = 3


class FullScreen:
    def __init__(self, client: Client, view: View, kits: Mapping[str, GameScreens]) -> None:
        self._view, self._client, self._kits = view, client, kits
        self._room = RoomScreen(view, client, kits)
        self._shown: RoundView | None = None
        self._game: Screen | None = None
        self._overlay: Screen | None = None  # The room or the help, in front of the game.
        self._completer = command_line.Completer(view)
        self._page, self._margin = Page([], []), 0
        self._deaf_until = 0.0
        self._bell_due = False
        self._notice = ""
        self._name_note: str = client.welcome.get("note", "")  # It shows until a key is pressed.
        self._stopped = False
        self._typed = Buffer(multiline=False)
        self._app: Application[None] = Application(
            layout=lay_out(lambda: self._page, self._typed, self._is_ascii_only, self._point),
            key_bindings=self._key_bindings(),
            style=STYLE,
            full_screen=True,
            mouse_support=Condition(lambda: self._screen.uses_mouse),
            refresh_interval=0.25,
            min_redraw_interval=0.02,
            before_render=lambda _: self._draw(),
        )
        self._app.key_processor.before_key_press += self._forget_name_note
        self._app.ttimeoutlen = 0.05  # How long a lone Esc waits to be the start of something.

    async def run(self, *, ready: bool) -> None:
        """Play until the player leaves. Raises ClientError if the server goes first."""
        if ready:
            self._room.get_ready()

        def start_listening() -> None:
            self._app.create_background_task(self._listen())

        await self._app.run_async(pre_run=start_listening, set_exception_handler=False)

    @property
    def _screen(self) -> Screen:
        return self._overlay or self._game or self._room

    def _forget_name_note(self, _: object) -> None:
        self._name_note = ""

    def _is_commanding(self) -> bool:
        return self._typed.text.startswith("/")

    def _is_ascii_only(self) -> bool:
        return not (self._app.output.encoding() or "").lower().startswith("utf")

    async def _listen(self) -> None:
        try:
            while True:
                self._take(await self._client.receive())
                self._app.invalidate()
        except ClientError as ending:
            if ending.code == Code.SERVER_STOPPING and self._view.results:
                self._stopped, self._notice = True, "The host stopped the server."
                self._app.invalidate()
            else:
                self._exit(ending)

    def _take(self, message: Message) -> None:
        view, now = self._view, time.monotonic()
        was_moving, was_cut_off = view.can_move, view.outage is not None
        if not view.apply(message, now):
            return
        match message["type"]:
            case "welcome":
                self._show(None)
                self._notice = "Connected again, but your seat had gone." * was_cut_off
            case "room" if self._shown and self._shown.game != view.game.name:
                self._overlay = self._room  # Esc goes back to the other game's results.
            case "adjourned":
                self._show(None)
                self._notice = "The game has been put aside."
            case "verdict" if view.round and self._game:
                self._notice = view.round.notice or self._notice
            case "round" if current := view.round:
                if current is not self._shown:
                    self._show(self._kits[current.game].play(view, self._client, current))
                self._notice *= self._stopped
                self._bell_due = (current.seconds_left(now) or 0) > BELL_AT_SECONDS
            case "results" if (finished := view.round) and finished.outcome:
                self._show(self._kits[finished.game].results(view, self._client, finished))
                self._deaf_until = now + LATE_ENTER_SECONDS if was_moving else 0.0
                self._notice = finished.notice
            case "error" if not message["fatal"]:
                if message["code"] == Code.ROOM_FAULT and not view.results:
                    self._show(None)
                self._notice = phrases.sentence(message["message"])

    def _show(self, game: Screen | None) -> None:
        """A half-typed line of chat outlasts the screen, but not into a round."""
        if not self._is_commanding() or self._view.can_move:
            self._typed.reset()
        self._game, self._overlay, self._notice, self._deaf_until = game, None, "", 0.0
        self._shown = self._view.round
        self._room.go_home()

    def _set_typed(self, text: str) -> None:
        if text != self._typed.text:
            self._typed.document = Document(text.removesuffix("\n"))
        if text.endswith("\n"):
            self._obey()

    def _is_deaf(self, key: str = "") -> bool:
        """In a race, people are typing as fast as they can when the results come."""
        is_late = time.monotonic() < self._deaf_until
        return is_late and (key == "enter" or not self._view.game.takes_turns)

    def _press(self, key: str) -> None:
        if self._is_deaf(key) or (self._stopped and key == "enter"):
            return
        self._deaf_until, self._notice = 0.0, self._notice * self._stopped
        typed = self._screen.press(key, self._typed.text)
        if key == "enter" and not typed:
            self._typed.reset(append_to_history=self._screen.keeps_history)
        self._set_typed(typed)

    def _type(self, text: str) -> None:
        if self._is_deaf():
            # Whoever is still typing words has not seen the results, so their next Enter is late.
            self._deaf_until = time.monotonic() + LATE_ENTER_SECONDS
        elif self._is_commanding() or (self._typed.text + text).startswith("/"):
            self._typed.insert_text(text)
        elif (instead := self._screen.intercept(text, self._typed.text)) is not None:
            self._set_typed(instead)
        elif self._screen.takes_text():
            if not self._typed.text:
                self._room.begin_typing()
            self._typed.insert_text(text)
        self._notice *= self._stopped

    def _paste(self, text: str) -> None:
        self._type(printable(" ".join(text.split())))
        if self._screen.is_whole(text) and not self._is_commanding():
            self._press("enter")

    def _point(self, action: Mouse, x: int, y: int) -> None:
        if not self._is_commanding():
            self._set_typed(self._screen.point(action, x - self._margin, y, self._typed.text))

    def _escape(self) -> None:
        self._notice *= self._stopped
        if self._typed.text:
            self._typed.reset()
        elif self._screen is self._room and not self._room.is_home:
            self._room.go_home()
            if self._view.can_move:
                self._overlay = None
        elif self._overlay:
            self._overlay = None
        elif self._game and not self._game.escape():
            self._overlay = self._room
        self._deaf_until = 0.0

    def _toggle_help(self) -> None:
        is_open = isinstance(self._overlay, HelpScreen)
        kit = self._kits[self._view.game.name]
        self._overlay = None if is_open else HelpScreen(self._view, self._client, kit)
        self._typed.reset()

    def _obey(self) -> None:
        line = self._typed.text
        self._typed.reset()
        try:
            self._carry_out(*command_line.read(self._view, line))
        except UsageError as usage:
            self._notice = str(usage)

    def _carry_out(self, command: commands.Command, argument: str) -> None:
        request, name = commands.request_for(command, argument), command.name
        if name in _TABS:  # A tab asks for what it shows.
            self._room.tab, self._overlay = _TABS[name], self._game and self._room
        elif request and command.is_move:
            self._client.move(request)
        elif request:
            self._client.send(request)
        elif command.key:
            if self._game and command.key in self._game.wanted_keys():
                self._game.press(command.key, "")
        elif command.answer:
            self._notice = " ".join(command.answer(self._view, argument))
        elif name == "/quit":
            self._exit()
        elif name == "/help":
            self._toggle_help()
        elif name == "/ready" and self._view.phase is not Phase.PLAYING:
            self._room.get_ready()

    def _exit(self, ending: ClientError | None = None) -> None:
        if self._app.is_done or not self._app.is_running:
            return
        if ending:
            self._app.exit(exception=ending)
        else:
            self._app.exit()

    def _key_bindings(self) -> KeyBindings:
        bindings = KeyBindings()

        def bind(
            key: str, act: Callable[[], None], when: Callable[[], bool] = lambda: True
        ) -> None:
            bindings.add(key, filter=Condition(when), eager=True)(lambda event: act())

        def bind_for_screen(key: str) -> None:
            bind(
                key,
                lambda: self._press(key),
                lambda: key in self._screen.wanted_keys() and not self._is_commanding(),
            )

        @bindings.add(Keys.Any)
        def type_character(event: KeyPressEvent) -> None:
            if event.data.isprintable():
                self._type(event.data)

        bindings.add(Keys.BracketedPaste)(lambda event: self._paste(event.data))
        for key in _CONTROL_KEYS:
            bind(key, lambda: None)
        for key in _SCREEN_KEYS:
            bind_for_screen(key)
        bind("c-c", self._exit)
        bind(Keys.SIGINT, self._exit)
        bind("escape", self._escape)
        bind("f1", self._toggle_help)
        bind("enter", self._obey, self._is_commanding)
        bind(
            "tab",
            lambda: self._set_typed(self._completer.complete(self._typed.text)),
            self._is_commanding,
        )
        return bindings

    def _draw(self) -> None:
        rows, columns = self._app.output.get_size()
        self._margin = int(columns >= _MARGIN_FROM_WIDTH)
        width, typed, now = columns - 2 * self._margin, self._typed.text, time.monotonic()
        commanding = self._is_commanding()
        page = self._screen.draw(Size(width, rows), "" if commanding else typed, now)
        if commanding:
            page = page.with_prompt(plain("> ", "key")).ending_in([self._completer.guide(typed)])
        notice = self._notice or self._name_note
        if (outage := self._view.outage) and not commanding:
            notice = phrases.outage(
                outage, self._client.unanswered_moves, self._view.game.move_noun
            )
        if notice:
            lines = wrapped(notice, width, "urgent")[: min(_NOTICE_LINES, rows // 4 or 1)]
            if self._stopped:
                lines = [spread(lines[0], key_hints([("Ctrl-C", "leave")], width), width)]
            page = page.ending_in(lines)

        def place(line: Line) -> Line:
            return plain(" " * self._margin) + clip(line, width)

        prompt = page.prompt and place(page.prompt)
        self._page = Page([*map(place, page.top)], [*map(place, page.bottom)], prompt)
        self._ring_if_due(now)

    def _ring_if_due(self, now: float) -> None:
        view = self._view
        if self._bell_due and view.round and (view.round.seconds_left(now) or 0) <= BELL_AT_SECONDS:
            self._bell_due = False
            if view.bell and view.can_move and view.round.awaits_me:
                self._app.output.bell()
