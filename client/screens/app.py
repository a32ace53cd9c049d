"""The full-screen application, which passes messages, keys and the mouse to the current screen.

The room's screen shows until a round starts. Then the game's screen shows, for the play and later
for the results. A pause hides it. The room or the help can be opened in front of it, as an overlay.
A round that is opened from the history lies between the game's screen and any overlay.

The application owns the input line, and runs any line that starts with a slash. It also owns the
notice, which is drawn over the last lines of the page until the next key.
"""

import time
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from functools import partial

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from ...protocol.alphabet import Alphabet
from ...protocol.errors import Code
from ...protocol.framing import Message
from ...protocol.text import printable
from .. import legibility, marks, phrases
from ..commands import Command
from ..errors import ClientError, UsageError
from ..match import finished_match
from ..net.client import Client
from ..round_view import RoundView
from ..state import Phase, ShownText
from ..view import BELL_AT_SECONDS, LATE_ENTER_SECONDS, View
from .command_line import CommandCompleter, read_command
from .display import Display, Frame
from .drawing.text import Line, Page, Size, clip, key_hints, plain, spread, to_height, wrapped
from .editing import editing_bindings
from .help import HelpScreen
from .interface import GameScreens
from .match import MatchScreen
from .panes import chooser
from .panes.definition import draw_definition
from .pause import PauseScreen
from .room import menu
from .room.screen import RoomScreen, RoomTab
from .screen import Mouse, Screen
from .text_page import TextScreen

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
    "/brag": RoomTab.DAILY,
    "/saves": RoomTab.SAVES,
}
_MIN_WIDTH_FOR_MARGIN = 50
_MAX_NOTICE_LINES = 3
_MAX_SHOWN_TEXTS = 20


class FullScreen:
    def __init__(
        self, client: Client, view: View, screens_by_game: Mapping[str, GameScreens]
    ) -> None:
        self._client = client
        self._view = view
        self._screens_by_game = screens_by_game

        self._room_screen = RoomScreen(view, client, screens_by_game)
        self._pause_screen = PauseScreen(view, client)
        self._match_screen = MatchScreen(view, client)
        self._game_screen: Screen | None = None
        self._latest_past_screen: Screen | None = None
        self._overlay: Screen | None = None
        self._shown_round: RoundView | None = None
        # These are to be left in the terminal.
        self.shown_texts: deque[ShownText] = deque(maxlen=_MAX_SHOWN_TEXTS)

        self._input = Buffer(multiline=False)
        self._completer = CommandCompleter(view)
        self._ignore_input_until = 0.0
        self._ignores_every_key = False  # Otherwise only Enter is ignored until then.
        self._text_before_pause = ""  # It goes back on the input line afterwards.

        self._margin = 0
        self._notice = ""
        self._good_news = ""  # It is shown like a notice, but not in the colour of errors.
        # Its definition is shown like a notice, once it has come.
        self._word_to_define: tuple[Alphabet, str] | None = None
        self._welcome_note: str = client.welcome.get("note", "")  # Shown until a key is pressed.
        self._is_bell_due = False
        self._has_server_stopped = False

        self._display = Display(self._draw, self._key_bindings(), self._input, self._on_mouse)
        key_processor = self._display.app.key_processor
        key_processor.before_key_press += self._clear_welcome_note
        key_processor.after_key_press += self._restore_text_before_pause

    async def run(self, *, ready: bool) -> None:
        """Play until the player leaves. Raise ClientError if the server goes first."""
        if ready:
            self._room_screen.send_ready()
        await self._display.run(self._client.receive, self._on_message, self._on_error)

    @property
    def _screen(self) -> Screen:
        """Return the screen that is in front."""
        return self._overlay or self._past_screen or self._round_screen or self._room_screen

    @property
    def _past_screen(self) -> Screen | None:
        """Return the screen of the round that is open from the history, if one is."""
        return self._latest_past_screen if self._view.past else None

    @property
    def _round_screen(self) -> Screen | None:
        """Return the screen of the round, whether or not an overlay is in front of it."""
        if self._view.is_paused:
            return self._pause_screen
        if self._view.is_match_shown and finished_match(self._view.results):
            return self._match_screen
        return self._game_screen

    def _exit(self) -> None:
        self._display.exit()

    # Messages from the server.

    def _on_error(self, error: ClientError) -> None:
        if error.code == Code.SERVER_STOPPING and self._view.results:
            self._has_server_stopped = True
            self._notice = "The host stopped the server."
        else:
            self._display.exit(error)

    def _on_message(self, message: Message) -> None:
        view = self._view
        now = time.monotonic()
        could_move = view.can_move
        was_cut_off = view.outage is not None
        was_paused = view.is_paused
        was_in_past = self._screen is self._past_screen
        is_news = view.apply(message, now)
        if was_in_past and not view.past and not self._is_typing_command():
            self._input.reset()  # A filter must not become a guess.
        for request in view.take_requests():
            self._client.send(request)
        if was_paused and not view.is_paused:
            self._on_pause_end(now)
        if not is_news:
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
                was_typing = bool(self._input.text)
                self._show_results(view.round)
                if could_move and not was_paused:
                    # In a game without turns, people are typing as fast as they can.
                    self._ignore_late_input(now, every_key=was_typing or not view.game.takes_turns)
            case "paused":
                self._on_pause(now)
            case "marks":
                self._save_marks()
            case "review" if view.past:
                self._show_past(view.past)
            case "adjourned":
                self._set_game_screen(None)
                self._good_news = "The game has been put aside."
            case "error" if not message["fatal"]:
                if message["code"] == Code.ROOM_FAULT and not view.results:
                    self._set_game_screen(None)
                self._notice = phrases.sentence(message["message"])

    def _save_marks(self) -> None:
        try:
            self._show_answer(marks.save(self._view))
        except UsageError as error:
            self._notice = str(error)

    def _show_answer(self, lines: Iterable[str]) -> None:
        """Show a command's answer, and any text that it could not save in a file."""
        self._good_news = " ".join(lines)
        if shown := self._view.take_text_to_show():
            self._overlay = TextScreen(self._view, self._client, shown)
            if shown not in self.shown_texts:
                self.shown_texts.append(shown)

    def _show_past(self, past: View) -> None:
        screens = self._screens_by_game[past.game.name]
        self._latest_past_screen = screens.results(past, self._client, past.round)
        self._overlay = None
        if not self._is_typing_command():
            self._input.reset()
        if self._view.can_move:
            self._notice = "Your round is still running. Press Esc twice to go back to it."

    def _open_tab(self, tab: RoomTab) -> None:
        self._view.close_past()
        self._room_screen.tab = tab
        self._overlay = self._room_screen if self._round_screen else None

    def _on_pause(self, now: float) -> None:
        """Put a half-typed word aside, so that it is neither lost nor sent as chat."""
        view = self._view
        if self._overlay or self._is_typing_command():
            return
        self._clear_notice()
        if view.can_move:
            self._text_before_pause = self._input.text
            self._input.reset()
        elif self._game_screen is None:
            self._input.reset()  # It may be a password, from a field of the room's screen.
        if view.can_move and not view.is_host:
            self._ignore_late_input(now, every_key=True)

    def _on_pause_end(self, now: float) -> None:
        self._ignore_input_until = 0.0
        if self._view.round:
            self._is_bell_due = _is_before_bell(self._view.round, now)
        if self._input.text and not self._overlay and not self._is_typing_command():
            self._set_input(f"/ {self._input.text}")  # Half-typed chat must not become a guess.
        self._restore_text_before_pause()

    def _restore_text_before_pause(self, _sender: object = None) -> None:
        """Put back the word that a pause interrupted, once the round shows with an empty line."""
        if self._text_before_pause and self._screen is self._game_screen and not self._input.text:
            self._set_input(self._text_before_pause)
            self._text_before_pause = ""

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
        self._text_before_pause = ""
        self._game_screen = screen
        self._view.is_match_shown = False
        self._match_screen = MatchScreen(self._view, self._client)
        self._overlay = None
        self._shown_round = self._view.round
        self._notice = ""
        self._good_news = ""
        self._ignore_input_until = 0.0
        self._room_screen.go_home()

    # Keys and the mouse.

    def _key_bindings(self) -> KeyBindings:
        """Return the bindings. Where several apply to a key, the one that was added last wins."""
        bindings = editing_bindings()

        def bind(
            key: str, action: Callable[[], None], when: Callable[[], bool] = lambda: True
        ) -> None:
            bindings.add(key, filter=Condition(when))(lambda event: action())

        @bindings.add(Keys.Any)
        def type_character(event: KeyPressEvent) -> None:
            # A named key, such as F5, comes here too if it has no binding of its own.
            is_named_key = isinstance(event.key_sequence[0].key, Keys)
            if not is_named_key and event.data and printable(event.data) == event.data:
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
        bind("c-p", partial(self._run_line, "/pause"), when=self._has_round_to_pause)
        bind("c-z", partial(self._run_line, "/back"), when=lambda: self._view.can_go_back_in)
        bind("enter", self._submit_command, when=self._is_typing_command)
        bind("tab", self._complete_command, when=self._is_typing_command)
        return bindings

    def _has_round_to_pause(self) -> bool:
        return self._view.is_paused or self._view.round_in_play is not None

    def _screen_wants(self, key: str) -> bool:
        return key in self._screen.wanted_keys() and not self._is_typing_command()

    def _ignore_late_input(self, now: float, *, every_key: bool) -> None:
        self._ignore_input_until = now + LATE_ENTER_SECONDS
        self._ignores_every_key = every_key

    def _is_late(self, key: str = "") -> bool:
        """Return whether a key was meant for the round that has only just ended, or paused."""
        if time.monotonic() >= self._ignore_input_until:
            return False
        return key == "enter" or self._ignores_every_key

    def _on_screen_key(self, key: str) -> None:
        if self._is_late(key):
            return
        if self._has_server_stopped and key == "enter":
            # Nothing can be sent now, but the match's results are here to be seen.
            self._view.is_match_shown = finished_match(self._view.results) is not None
            return
        self._ignore_input_until = 0.0
        self._clear_notice()
        new_text = self._screen.press(key, self._input.text)
        if key == "enter" and not new_text:
            self._input.reset(append_to_history=self._screen.keeps_history)
        self._set_input(new_text)

    def _on_text(self, text: str) -> None:
        self._clear_notice()
        if self._is_late():
            # Whoever is still typing words has not seen the results, so their next Enter is late.
            self._ignore_input_until = time.monotonic() + LATE_ENTER_SECONDS
            if self._view.is_paused:
                self._notice = "The round is paused. To chat, stop typing for a moment first."
        elif (self._input.text + text).startswith("/"):
            self._input.insert_text(text)
        elif text.startswith("/") and not self._screen.allows_slashes:
            # No word, move or filter has a slash, so this begins a command.
            self._set_input(text)
        else:
            self._type_on_screen(text)

    def _type_on_screen(self, text: str) -> None:
        if self._is_meant_for_round():
            self._overlay = None
            self._room_screen.go_home()
        new_text = self._screen.intercept_text(text, self._input.text)
        if new_text is not None:
            self._set_input(new_text)
        elif self._screen.takes_text():
            self._input.insert_text(text)
            if len(text) == 1:  # Pasted text is read when it is entered, since it may be a list.
                self._convert_keys()

    def _convert_keys(self) -> None:
        line = self._input.document
        before = self._screen.convert_keys(line.text_before_cursor)
        if before != line.text_before_cursor:
            self._input.document = Document(before + line.text_after_cursor, len(before))

    def _is_meant_for_round(self) -> bool:
        """Return whether text is a move by someone who has left a tab or the help open."""
        if not self._view.can_move or self._view.is_paused or self._view.past:
            return False
        if self._overlay is self._room_screen:
            return not self._room_screen.wants_text
        return self._overlay is not None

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
        is_in_tab = self._screen is self._room_screen and not self._room_screen.is_home
        if self._input.text:
            self._input.reset()
            if is_in_tab and self._room_screen.has_open_field:
                self._room_screen.escape()
        elif is_in_tab:
            self._leave_part_of_tab()
        elif self._overlay:
            self._overlay = None
        elif self._past_screen:
            if not self._past_screen.escape():
                self._open_tab(RoomTab.HISTORY)
        elif self._round_screen and not self._round_screen.escape():
            self._overlay = self._room_screen

    def _leave_part_of_tab(self) -> None:
        if self._room_screen.escape():
            return
        self._room_screen.go_home()
        if self._view.can_move:
            self._overlay = None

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
        # A field's text, such as a password or a board, may begin with a slash.
        is_in_field = self._screen is self._room_screen and self._room_screen.has_open_field
        return self._input.text.startswith("/") and not is_in_field

    def _complete_command(self) -> None:
        self._set_input(self._completer.complete(self._input.text))

    def _submit_command(self) -> None:
        line = self._input.text
        self._input.reset()
        self._run_line(line)

    def _run_line(self, line: str) -> None:
        self._clear_notice()
        try:
            command, argument = read_command(self._view, line)
            self._run_command(command, argument)
        except UsageError as error:
            self._notice = str(error)

    def _run_command(self, command: Command, argument: str) -> None:
        request = command.make_request(self._view, argument)
        if command.name == "/define":
            keys = self._view.keys_for_lookup(argument)
            self._word_to_define = (keys.alphabet, keys.read(argument))
        games = self._screens_by_game.values()
        overlays = {name: screen for game in games for name, screen in game.overlays.items()}
        if command.name in _TAB_COMMANDS:
            self._open_tab(_TAB_COMMANDS[command.name])
        elif command.name in overlays:
            self._overlay = overlays[command.name](self._view, self._client)
        elif request and command.is_move:
            self._client.move(request)
        elif request:
            self._client.send(request)
        elif command.screen_key and self._view.is_paused:
            raise UsageError("The round is paused.")
        elif command.screen_key:
            for screen in (self._past_screen, self._game_screen):
                if screen and command.screen_key in screen.wanted_keys():
                    screen.press(command.screen_key, "")
                    break
        elif command.answer:
            self._show_answer(command.answer(self._view, argument))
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

    def _draw(self, terminal: Size, now: float) -> Frame:
        self._margin = 1 if terminal.width >= _MIN_WIDTH_FOR_MARGIN else 0
        size = Size(terminal.width - 2 * self._margin, terminal.height)
        typed = self._input.text
        if self._is_typing_command():
            page = self._draw_screen(size, "", now).with_prompt(plain("> ", "key"))
            page = page.ending_in([self._completer.draw_guide(typed)])
        else:
            page = self._draw_screen(size, typed, now)
        page = page.ending_in(self._draw_notice(size))
        page = _with_margin(page, self._margin, size.width)
        self._ring_bell_if_due(now)
        return Frame(page, self._seconds_until_change(now), self._screen.uses_mouse)

    def _draw_screen(self, size: Size, typed: str, now: float) -> Page:
        """Draw the screen in front, or else say why this terminal cannot show it."""
        view = self._view
        is_round_shown = self._screen in (self._game_screen, self._past_screen)
        alphabet = view.alphabet
        if self._screen is self._room_screen:
            alphabet = view.room_alphabet
        if legibility.can_show(alphabet, self._display.encoding()):
            return self._screen.draw(size, typed, now)

        # Only a visitor over SSH has no files, and a visitor gives words instead of flags.
        line_mode = "--plain" if view.files else "the word plain after the host"
        text = f"{legibility.warning(alphabet)} Change that, or play with {line_mode}."
        lines = wrapped(text, size.width, "urgent")
        if not is_round_shown:
            page = self._screen.draw(Size(size.width, max(1, size.height - len(lines))), typed, now)
            return Page(page.top, page.bottom + lines, page.prompt)
        hints = key_hints([("Esc", "room"), ("Ctrl-C", "leave")], size.width)
        return Page(to_height(lines, size.height - 1), [hints])

    def _seconds_until_change(self, now: float) -> float | None:
        waits = [self._screen.seconds_until_change(now)]
        if current := self._view.round_in_play:
            # The clock matters even on a screen that does not show it, because of the bell.
            waits.append(current.seconds_until_tick(now))
        return min((wait for wait in waits if wait is not None), default=None)

    def _draw_notice(self, size: Size) -> list[Line]:
        view = self._view
        if view.outage and not self._is_typing_command():
            unanswered_moves = self._client.unanswered_moves
            text = phrases.outage_line(view.outage, unanswered_moves, view.game.move_noun)
        else:
            text = self._notice or self._welcome_note
        max_lines = min(_MAX_NOTICE_LINES, max(1, size.height // 4))
        if self._good_news and (not text or self._has_server_stopped):
            return wrapped(self._good_news, size.width, "good heading")[:max_lines]
        if not text:
            return self._draw_asked_definition(Size(size.width, max_lines))

        lines = wrapped(text, size.width, "urgent")
        if self._has_server_stopped:
            hints = [("Ctrl-C", "leave")]
            if finished_match(view.results) and not view.is_match_shown:
                hints.insert(0, ("Enter", "match results"))
            return [spread(lines[0], key_hints(hints, size.width), size.width)]
        return lines[:max_lines]

    def _draw_asked_definition(self, space: Size) -> list[Line]:
        if self._word_to_define is None or self._word_to_define not in self._view.definitions:
            return []
        alphabet, word = self._word_to_define
        senses = self._view.definitions[alphabet, word]
        lines = draw_definition(word, senses, space, f"{alphabet.upper(word)} ", alphabet)
        # It fills the space under a rule, so that it covers whatever the results say of a word.
        return [plain("─" * space.width, "faint"), *to_height(lines, space.height)]

    def _clear_notice(self) -> None:
        self._word_to_define = None
        self._good_news = ""
        if not self._has_server_stopped:
            self._notice = ""

    def _clear_welcome_note(self, _sender: object) -> None:
        self._welcome_note = ""

    def _ring_bell_if_due(self, now: float) -> None:
        view = self._view
        if self._is_bell_due and view.round and not _is_before_bell(view.round, now):
            self._is_bell_due = False
            if view.is_bell_on and view.can_move and view.round.is_my_turn:
                self._display.app.output.bell()


def _is_before_bell(current: RoundView, now: float) -> bool:
    seconds_left = current.seconds_to_move(now)
    return seconds_left is not None and seconds_left > BELL_AT_SECONDS


def _with_margin(page: Page, margin: int, width: int) -> Page:
    """Return the page with each line clipped to `width`, and moved right by `margin`."""

    def indent(line: Line) -> Line:
        return plain(" " * margin) + clip(line, width)

    top = [indent(line) for line in page.top]
    bottom = [indent(line) for line in page.bottom]
    prompt = indent(page.prompt) if page.prompt else None
    return Page(top, bottom, prompt)
