"""The full-screen application: it feeds messages and keys to the screen of the moment."""

import time
from collections.abc import Callable

from prompt_toolkit import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import ConditionalContainer, HSplit, Layout, VSplit, Window
from prompt_toolkit.layout.controls import BufferControl, FormattedTextControl

from ...protocol.errors import Code
from ...protocol.framing import Message
from ...protocol.text import printable
from .. import phrases
from ..connection import Client, ClientError
from ..view import LATE_ENTER_SECONDS, View
from . import chooser
from .boggle.play import PlayScreen
from .boggle.results import ResultsScreen
from .screen import Screen
from .style import STYLE, render
from .text import Line, Page, Size, clip, key_hints, plain, spread
from .waiting import WaitingScreen

_SCREEN_KEYS = {"enter", "c-d", "tab", "s-tab", *chooser.KEYS}
_MARGIN_FROM_WIDTH = 50


class FullScreen:
    def __init__(self, client: Client) -> None:
        self.view = View(client.welcome["name"])
        self._client = client
        self._screen: Screen = WaitingScreen(self.view, client)
        self._page = Page([], [])
        self._deaf_until = 0.0
        self._notice = ""
        self._stopped = False
        self._typed = Buffer(multiline=False, read_only=~Condition(self._takes_words))
        self._app: Application[None] = Application(
            layout=self._layout(),
            key_bindings=self._key_bindings(),
            style=STYLE,
            full_screen=True,
            refresh_interval=0.25,
            min_redraw_interval=0.02,
            before_render=lambda _: self._draw(),
        )

    async def run(self, *, ready: bool) -> None:
        """Play until the player leaves. Raises ClientError if the server goes first."""
        if ready:
            self._screen.get_ready()

        def start_listening() -> None:
            self._app.create_background_task(self._listen())

        await self._app.run_async(pre_run=start_listening, set_exception_handler=False)

    async def _listen(self) -> None:
        try:
            while True:
                self._take(await self._client.receive())
                self._app.invalidate()
        except ClientError as ending:
            if ending.code == Code.SERVER_STOPPING and self.view.results:
                self._stopped, self._notice = True, "The host stopped the server."
                self._app.invalidate()
            else:
                self._exit(ending)

    def _take(self, message: Message) -> None:
        view, now = self.view, time.monotonic()
        was_typing = self._takes_words()
        view.apply(message, now)
        if message["type"] == "round" and view.round:
            self._screen, self._notice = PlayScreen(view, self._client, view.round), ""
            self._typed.reset()
        elif message["type"] == "results" and view.round and view.results:
            self._screen = ResultsScreen(view, self._client, view.round, view.results)
            self._deaf_until = now + LATE_ENTER_SECONDS if was_typing else 0.0
        elif message["type"] == "error" and not message["fatal"]:
            self._notice = f"The server says: {message['message']}"

    def _takes_words(self) -> bool:
        return isinstance(self._screen, PlayScreen) and not self.view.waiting_for_others

    def _submit(self) -> None:
        text = self._typed.text.strip()
        self._typed.reset(append_to_history=True)
        self._notice = ""
        if text.lower() == "/quit":
            self._exit()
        elif text.lower() == "/done":
            self._screen.press("c-d")
        elif text.startswith("/"):
            self._notice = "The commands are /done and /quit."
        else:
            for word in phrases.split_guesses(text):
                self._client.guess(word)

    def _paste(self, text: str) -> None:
        """A list is guessed at once. A lone word is typed, so that it can still be changed."""
        self._typed.insert_text(printable(" ".join(text.split())))
        if len(phrases.split_guesses(text)) > 1 or text.endswith(("\n", "\r")):
            self._submit()

    def _press(self, key: str) -> None:
        if time.monotonic() >= self._deaf_until and not (self._stopped and key == "enter"):
            if key == "c-d" and self._takes_words():
                self._submit()
            self._screen.press(key)

    def _ignore_typing(self) -> None:
        """Whoever is still typing words has not seen the results, so their next Enter is late."""
        if self._deaf_until:
            self._deaf_until = time.monotonic() + LATE_ENTER_SECONDS

    def _exit(self, ending: ClientError | None = None) -> None:
        if self._app.is_done or not self._app.is_running:
            return
        if ending:
            self._app.exit(exception=ending)
        else:
            self._app.exit()

    def _key_bindings(self) -> KeyBindings:
        bindings = KeyBindings()
        typing = Condition(self._takes_words)
        bindings.add("c-c")(lambda event: self._exit())
        bindings.add(Keys.SIGINT)(lambda event: self._exit())
        bindings.add(Keys.Any, filter=~typing)(lambda event: self._ignore_typing())
        bindings.add("enter", filter=typing)(lambda event: self._submit())

        @bindings.add(Keys.BracketedPaste)
        def paste(event: KeyPressEvent) -> None:
            if self._takes_words():
                self._paste(event.data)

        def bind(key: str) -> None:
            wanted = Condition(lambda: key in self._screen.wanted_keys())
            bindings.add(key, filter=wanted)(lambda event: self._press(key))

        for key in _SCREEN_KEYS:
            bind(key)
        return bindings

    def _draw(self) -> None:
        rows, columns = self._app.output.get_size()
        margin = " " * (columns >= _MARGIN_FROM_WIDTH)
        width = columns - 2 * len(margin)
        page = self._screen.draw(Size(width, rows), self._typed.text, time.monotonic())
        bottom = page.bottom
        if self._notice and bottom:
            leave = key_hints([("Ctrl-C", "leave")], width)
            bottom = [*bottom[:-1], spread(plain(self._notice, "urgent"), leave, width)]

        def place(line: Line) -> Line:
            return plain(margin) + clip(line, width)

        prompt = page.prompt and place(page.prompt)
        self._page = Page([*map(place, page.top)], [*map(place, bottom)], prompt)

    def _layout(self) -> Layout:
        def text(lines: Callable[[], list[Line]]) -> FormattedTextControl:
            def fragments() -> StyleAndTextTuples:
                encoding = self._app.output.encoding() or ""
                return render(lines(), ascii_only=not encoding.lower().startswith("utf"))

            return FormattedTextControl(fragments)

        entry = Window(BufferControl(self._typed), height=1, style="class:heading")
        prompt = Window(text(lambda: [self._page.prompt or []]), dont_extend_width=True)
        rows = [
            Window(text(lambda: self._page.top), height=lambda: len(self._page.top)),
            ConditionalContainer(VSplit([prompt, entry], height=1), Condition(self._takes_words)),
            Window(text(lambda: self._page.bottom), height=lambda: len(self._page.bottom)),
        ]
        return Layout(HSplit(rows, window_too_small=Window()), focused_element=entry)
