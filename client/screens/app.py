"""The full-screen application, which passes messages, keys and the mouse to the current screen.

The room's screen shows until a round starts. Then the game's screen shows, for the play and later
for the results. The room or the help can be opened in front of it, as an overlay.

The application owns the input line, and runs any line that starts with a slash. It also owns the
notice, which is drawn over the last lines of the page until the next key.
"""

import time
from collections.abc import Callable, Mapping
from functools import partial

from prompt_toolkit import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from ...protocol.errors import Code
from ...protocol.framing import Message
from ...protocol.text import fold, printable
from .. import phrases
from ..commands import Command
from ..errors import ClientError, UsageError
from ..net.client import Client
from ..round_view import RoundView
from ..state import Phase
from ..view import BELL_AT_SECONDS, LATE_ENTER_SECONDS, View
from . import chooser
from .command_line import CommandCompleter, read_command
from .definition import draw_definition
from .editing import editing_bindings
from .help import HelpScreen
from .interface import GameScreens
from .room import menu
from .room.screen import RoomScreen, RoomTab
from .screen import Mouse, Screen
from .style import STYLE
from .terminal import build_layout
from .text import Line, Page, Size, clip, key_hints, plain, spread, to_height, wrapped

_CONTROL_KEYS = ("enter", "c-d", "c-l", "c-r", "c-s", "c-t", "c-x", "c-y", "c-z", "f2", "f3")
# These are all the keys that a screen can ask for in `wanted_keys`.
_SCREEN_KEYS = {*_CONTROL_KEYS, "tab", "s-tab", "?", *chooser.KEYS, *menu.KEYS}
# These commands only open a tab, and the tab asks the server for what it shows.
_TAB_COMMANDS = {
    "/settings": RoomTab.SETTINGS,
    "/players": RoomTab.PLAYERS,
    "/rooms": RoomTab.ROOMS,
    "/stats": RoomTab.STATS,
    "/leaders": RoomTab.LEADERS,
    "/saves": RoomTab.SAVES,
}
_MIN_WIDTH_FOR_MARGIN = 50
_MAX_NOTICE_LINES = 3


class FullScreen:
    def __init__(
        self, client: Client, view: View, screens_by_game: Mapping[str, GameScreens]
    ) -> None:
        self._client = client
        self._view = view
        self._screens_by_game = screens_by_game

        self._room_screen = RoomScreen(view, client, screens_by_game)
        self._game_screen: Screen | None = None
        self._overlay: Screen | None = None
        self._shown_round: RoundView | None = None

        self._input = Buffer(multiline=False)
        self._completer = CommandCompleter(view)
        self._ignore_input_until = 0.0

        self._page = Page([], [])
        self._margin = 0
        self._notice = ""
        self._word_to_define = ""  # Its definition is shown like a notice, once it has come.
        self._welcome_note: str = client.welcome.get("note", "")  # Shown until a key is pressed.
        self._is_bell_due = False
        self._has_server_stopped = False

        self._app: Application[None] = Application(
            layout=build_layout(lambda: self._page, self._input, self._encoding, self._on_mouse),
            key_bindings=self._key_bindings(),
            style=STYLE,
            full_screen=True,
            mouse_support=Condition(lambda: self._screen.uses_mouse),
            refresh_interval=0.25,
            min_redraw_interval=0.02,
            before_render=lambda _: self._draw(),
        )
        self._app.key_processor.before_key_press += self._clear_welcome_note
        self._app.ttimeoutlen = 0.05  # How long to wait for the rest of a sequence after an Esc.

    async def run(self, *, ready: bool) -> None:
        """Play until the player leaves. Raise ClientError if the server goes first."""
        if ready:
            self._room_screen.send_ready()

        def start_listening() -> None:
            self._app.create_background_task(self._listen())

        await self._app.run_async(pre_run=start_listening, set_exception_handler=False)

    @property
    def _screen(self) -> Screen:
        """Return the screen that is in front."""
        return self._overlay or self._game_screen or self._room_screen

    def _exit(self, error: ClientError | None = None) -> None:
        if self._app.is_done or not self._app.is_running:
            return
        if error:
            self._app.exit(exception=error)
        else:
            self._app.exit()

    # Messages from the server.

    async def _listen(self) -> None:
        try:
            while True:
                self._on_message(await self._client.receive())
                self._app.invalidate()
        except ClientError as error:
            if error.code == Code.SERVER_STOPPING and self._view.results:
                self._has_server_stopped = True
                self._notice = "The host stopped the server."
                self._app.invalidate()
            else:
                self._exit(error)

    def _on_message(self, message: Message) -> None:
        view = self._view
        now = time.monotonic()
        could_move = view.can_move
        was_cut_off = view.outage is not None
        if not view.apply(message, now):
            return
        match message["type"]:
            case "welcome":
                self._set_game_screen(None)
                if was_cut_off:
                    self._notice = "Connected again, but your seat had gone."
            case "room" if self._shown_round and self._shown_round.game != view.game.name:
                self._overlay = self._room_screen  # Esc goes back to the other game's results.
            case "round" if view.round:
                self._show_round(view.round, now)
            case "verdict" if view.round and view.round.notice and self._game_screen:
                self._notice = view.round.notice
            case "results" if view.round and view.results:
                self._show_results(view.round)
                if could_move:
                    self._ignore_input_until = now + LATE_ENTER_SECONDS
            case "adjourned":
                self._set_game_screen(None)
                self._notice = "The game has been put aside."
            case "error" if not message["fatal"]:
                if message["code"] == Code.ROOM_FAULT and not view.results:
                    self._set_game_screen(None)
                self._notice = phrases.sentence(message["message"])

    def _show_round(self, current: RoundView, now: float) -> None:
        if current is not self._shown_round:
            screens = self._screens_by_game[current.game]
            self._set_game_screen(screens.play(self._view, self._client, current))
        self._clear_notice()
        self._is_bell_due = _is_before_bell(current, now)

    def _show_results(self, finished: RoundView) -> None:
        screens = self._screens_by_game[finished.game]
        self._set_game_screen(screens.results(self._view, self._client, finished))
        self._notice = finished.notice

    def _set_game_screen(self, screen: Screen | None) -> None:
        """Bring a game's screen to the front. With None, go back to the room's screen."""
        # A half-typed command or line of chat is kept, unless the player now has a round to play.
        if self._view.can_move or not self._is_typing_command():
            self._input.reset()
        self._game_screen = screen
        self._overlay = None
        self._shown_round = self._view.round
        self._notice = ""
        self._ignore_input_until = 0.0
        self._room_screen.go_home()

    # Keys and the mouse.

    def _key_bindings(self) -> KeyBindings:
        """Return the bindings. Where several apply to a key, the one that was added last wins."""
        bindings = editing_bindings()

        def bind(
            key: str, action: Callable[[], None], when: Callable[[], bool] = lambda: True
        ) -> None:
            bindings.add(key, filter=Condition(when), eager=True)(lambda event: action())

        @bindings.add(Keys.Any)
        def type_character(event: KeyPressEvent) -> None:
            if event.data and printable(event.data) == event.data:
                self._on_text(event.data)

        @bindings.add(Keys.BracketedPaste)
        def paste(event: KeyPressEvent) -> None:
            self._on_paste(event.data)

        for key in _SCREEN_KEYS:
            bind(key, partial(self._on_screen_key, key), when=partial(self._screen_wants, key))
        bind("c-c", self._exit)
        bind(Keys.SIGINT, self._exit)
        bind("escape", self._on_escape)
        bind("f1", self._toggle_help)
        bind("enter", self._submit_command, when=self._is_typing_command)
        bind("tab", self._complete_command, when=self._is_typing_command)
        return bindings

    def _screen_wants(self, key: str) -> bool:
        return key in self._screen.wanted_keys() and not self._is_typing_command()

    def _is_late(self, key: str = "") -> bool:
        """Return whether a key was meant for the round that has only just ended.

        That is always so for Enter. In a game without turns, people are typing as fast as they
        can when the results come, so it is so for every key.
        """
        if time.monotonic() >= self._ignore_input_until:
            return False
        return key == "enter" or not self._view.game.takes_turns

    def _on_screen_key(self, key: str) -> None:
        if self._is_late(key) or (self._has_server_stopped and key == "enter"):
            return
        self._ignore_input_until = 0.0
        self._clear_notice()
        new_text = self._screen.press(key, self._input.text)
        if key == "enter" and not new_text:
            self._input.reset(append_to_history=self._screen.keeps_history)
        self._set_input(new_text)

    def _on_text(self, text: str) -> None:
        if self._is_late():
            # Whoever is still typing words has not seen the results, so their next Enter is late.
            self._ignore_input_until = time.monotonic() + LATE_ENTER_SECONDS
        elif (self._input.text + text).startswith("/"):
            self._input.insert_text(text)
        elif text.startswith("/") and self._screen is not self._room_screen:
            # No word, move or filter has a slash, so this begins a command.
            self._set_input(text)
        else:
            self._type_on_screen(text)
        self._clear_notice()

    def _type_on_screen(self, text: str) -> None:
        new_text = self._screen.intercept_text(text, self._input.text)
        if new_text is not None:
            self._set_input(new_text)
        elif self._screen.takes_text():
            if not self._input.text:
                self._room_screen.begin_typing()
            self._input.insert_text(text)

    def _on_paste(self, text: str) -> None:
        self._on_text(printable(" ".join(text.split())))
        if self._screen.submits_paste(text) and not self._is_typing_command():
            self._on_screen_key("enter")

    def _on_mouse(self, action: Mouse, x: int, y: int) -> None:
        if not self._is_typing_command():
            self._set_input(self._screen.point(action, x - self._margin, y, self._input.text))

    def _on_escape(self) -> None:
        """Go back by one step: clear the line, leave a tab, close an overlay, or open the room."""
        self._clear_notice()
        self._ignore_input_until = 0.0
        if self._input.text:
            self._input.reset()
        elif self._screen is self._room_screen and not self._room_screen.is_home:
            self._room_screen.go_home()
            if self._view.can_move:
                self._overlay = None
        elif self._overlay:
            self._overlay = None
        elif self._game_screen and not self._game_screen.escape():
            self._overlay = self._room_screen

    def _toggle_help(self) -> None:
        if isinstance(self._overlay, HelpScreen):
            self._overlay = None
        else:
            screens = self._screens_by_game[self._view.game.name]
            self._overlay = HelpScreen(self._view, self._client, screens)
        self._input.reset()

    def _set_input(self, text: str) -> None:
        """Replace the input line's text. If it ends in a line break, run it as a command."""
        if text != self._input.text:
            self._input.document = Document(text.removesuffix("\n"))
        if text.endswith("\n"):
            self._submit_command()

    # Commands.

    def _is_typing_command(self) -> bool:
        return self._input.text.startswith("/")

    def _complete_command(self) -> None:
        self._set_input(self._completer.complete(self._input.text))

    def _submit_command(self) -> None:
        line = self._input.text
        self._input.reset()
        try:
            command, argument = read_command(self._view, line)
            self._run_command(command, argument)
        except UsageError as error:
            self._notice = str(error)

    def _run_command(self, command: Command, argument: str) -> None:
        request = command.make_request(argument)
        if command.name == "/define":
            self._word_to_define = fold(argument)
        if command.name in _TAB_COMMANDS:
            self._room_screen.tab = _TAB_COMMANDS[command.name]
            self._overlay = self._room_screen if self._game_screen else None
        elif request and command.is_move:
            self._client.move(request)
        elif request:
            self._client.send(request)
        elif command.screen_key:
            if self._game_screen and command.screen_key in self._game_screen.wanted_keys():
                self._game_screen.press(command.screen_key, "")
        elif command.answer:
            self._notice = " ".join(command.answer(self._view, argument))
        else:
            self._run_built_in(command.name)

    def _run_built_in(self, name: str) -> None:
        match name:
            case "/ready" if self._view.phase is not Phase.PLAYING:
                self._room_screen.send_ready()
            case "/help":
                self._toggle_help()
            case "/quit":
                self._exit()

    # Drawing.

    def _draw(self) -> None:
        rows, columns = self._app.output.get_size()
        self._margin = 1 if columns >= _MIN_WIDTH_FOR_MARGIN else 0
        size = Size(columns - 2 * self._margin, rows)
        now = time.monotonic()
        typed = self._input.text
        if self._is_typing_command():
            page = self._screen.draw(size, "", now).with_prompt(plain("> ", "key"))
            page = page.ending_in([self._completer.draw_guide(typed)])
        else:
            page = self._screen.draw(size, typed, now)
        page = page.ending_in(self._draw_notice(size))
        self._page = _with_margin(page, self._margin, size.width)
        self._ring_bell_if_due(now)

    def _draw_notice(self, size: Size) -> list[Line]:
        view = self._view
        if view.outage and not self._is_typing_command():
            unanswered_moves = self._client.unanswered_moves
            text = phrases.outage_line(view.outage, unanswered_moves, view.game.move_noun)
        else:
            text = self._notice or self._welcome_note
        max_lines = min(_MAX_NOTICE_LINES, max(1, size.height // 4))
        if not text:
            return self._draw_asked_definition(Size(size.width, max_lines))

        lines = wrapped(text, size.width, "urgent")
        if self._has_server_stopped:
            return [spread(lines[0], key_hints([("Ctrl-C", "leave")], size.width), size.width)]
        return lines[:max_lines]

    def _draw_asked_definition(self, space: Size) -> list[Line]:
        word = self._word_to_define
        if word not in self._view.definitions:
            return []
        senses = self._view.definitions[word]
        lines = draw_definition(word, senses, space, f"{word.upper()} ")
        # It fills the space under a rule, so that it covers whatever the results say of a word.
        return [plain("─" * space.width, "faint"), *to_height(lines, space.height)]

    def _clear_notice(self) -> None:
        self._word_to_define = ""
        if not self._has_server_stopped:
            self._notice = ""

    def _clear_welcome_note(self, _sender: object) -> None:
        self._welcome_note = ""

    def _encoding(self) -> str:
        return self._app.output.encoding() or "ascii"

    def _ring_bell_if_due(self, now: float) -> None:
        view = self._view
        if self._is_bell_due and view.round and not _is_before_bell(view.round, now):
            self._is_bell_due = False
            if view.is_bell_on and view.can_move and view.round.is_my_turn:
                self._app.output.bell()


def _is_before_bell(current: RoundView, now: float) -> bool:
    seconds_left = current.seconds_left(now)
    return seconds_left is not None and seconds_left > BELL_AT_SECONDS


def _with_margin(page: Page, margin: int, width: int) -> Page:
    """Return the page with each line clipped to `width`, and moved right by `margin`."""

    def indent(line: Line) -> Line:
        return plain(" " * margin) + clip(line, width)

    top = [indent(line) for line in page.top]
    bottom = [indent(line) for line in page.bottom]
    prompt = indent(page.prompt) if page.prompt else None
    return Page(top, bottom, prompt)
