"""Runs line mode, with one task that reads the input and one that listens to the server.

A person's lines take effect at once. A script's lines wait until the game is ready for them: for
a round to start, for the player's turn, or for the answers to earlier lines. The input task waits
in `_wait_until`, and the listening task wakes it after each message.

A script's moves also wait for a pause to end, and any that a pause has caught on their way are sent
again afterwards. If the script is the host, nobody else can end the pause, so it does that itself.
"""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable, Iterable
from typing import TextIO

from ...protocol.errors import Code
from ...protocol.framing import Message
from ...protocol.messages import PAUSED
from .. import commands, marks, phrases
from ..errors import ClientError, UsageError
from ..interface import expand_room_command
from ..joining import Joining
from ..legibility import LegibleLines
from ..net.client import Client
from ..round_view import RoundView
from ..shared_commands import available_commands, why_unavailable
from ..state import Phase
from ..view import BELL_AT_SECONDS, LATE_ENTER_SECONDS, View
from .narrator import Narrator

_WARN_AT_SECONDS = (60, BELL_AT_SECONDS)
_READY_PROMPT = "Press Enter when you are ready."


class LineMode:
    """Plays from lines of input, and writes lines of text or JSON.

    It writes to `output`. With `as_json`, that stream holds only JSON, and text for people goes to
    `error_output`.
    """

    def __init__(
        self,
        client: Client,
        view: View,
        *,
        as_json: bool,
        scripted: bool,
        output: TextIO,
        error_output: TextIO,
    ) -> None:
        self._client = client
        self._view = view
        self._as_json = as_json
        self._scripted = scripted
        self._output = output
        self._text_output = error_output if as_json else output
        self._legible = LegibleLines(self._text_output.encoding)
        self._narrator = Narrator(view)
        self._message_arrived = asyncio.Event()
        self._unanswered_count = 0  # Moves, pings and changes of settings.
        self._is_configuring = False
        self._moves_in_flight: dict[object, Message] = {}  # By id.
        self._moves_to_repeat: list[Message] = []  # A script's moves that a pause has refused.
        # In a new room, a script can change the settings before it is taken to be ready.
        self._has_just_joined = False
        self._is_going_back_in = False
        self._has_lost_seat = False
        self._round_to_give_up: RoundView | None = None  # The player has been asked whether to.
        self._has_just_resumed = False
        self._ignore_enter_until = 0.0
        self._warning_timers: list[asyncio.TimerHandle] = []

    async def run(self, lines: AsyncIterator[str], *, ready: bool) -> None:
        """Play until /quit or the end of the input. Raise ClientError if the server goes first."""
        self._show_message(self._client.welcome)
        if self._view.invitation and not self._scripted:
            for line in Joining().lines(self._view):
                self._say(line)
        if self._view.is_watcher:
            self._view.waiting_for_others = True
        elif self._client.welcome.get("private"):
            self._mark_as_waiting()
        elif ready or self._scripted:
            self._send_ready()
        else:
            self._say(_READY_PROMPT)

        reader = asyncio.create_task(self._read_input(lines))
        listener = asyncio.create_task(self._listen())
        try:
            finished, _ = await asyncio.wait(
                [reader, listener], return_when=asyncio.FIRST_COMPLETED
            )
            first_to_finish = reader if reader in finished else listener
            first_to_finish.result()
        except ClientError as error:
            if error.code != Code.SERVER_STOPPING or not self._view.results:
                raise
            self._say("The host stopped the server.")
        finally:
            reader.cancel()
            listener.cancel()
            if not self._as_json:
                self._say_lines(phrases.unfinished_summary(self._view))
            await asyncio.gather(reader, listener, return_exceptions=True)

    # Messages from the server.

    async def _listen(self) -> None:
        while True:
            message = await self._client.receive()
            has_seen_round = self._view.round or self._view.is_paused
            if self._scripted and "dealt" in message and not has_seen_round:
                continue  # These are the results of an earlier run that had this seat.
            self._on_message(message)
            self._message_arrived.set()

    def _on_message(self, message: Message) -> None:
        could_move = self._view.can_move
        was_cut_off = self._view.outage is not None
        was_paused = self._view.is_paused
        is_news = self._view.apply(message, time.monotonic())
        if not (self._scripted or self._as_json):
            for request in self._view.take_requests():
                self._client.send(request)
        will_repeat = message["type"] == "verdict" and self._keep_if_paused(message)

        if message["type"] == "connection":
            self._report_connection(message)
        elif message["type"] != "pong" and (self._as_json or (is_news and not will_repeat)):
            self._show_message(message)

        if was_paused and not self._view.is_paused:
            self._on_pause_end(message, is_narrated=is_news)
        elif self._is_going_back_in and self._view.can_move and not could_move and not is_news:
            self._say(f"You are back in. {self._time_left()}")
        if not is_news:
            self._on_repeated_message(message, was_cut_off=was_cut_off)
            return
        if self._is_answer(message):
            self._unanswered_count -= 1
        match message["type"]:
            case "welcome" if was_cut_off:
                self._on_seat_lost()
            case "welcome":
                self._has_just_joined = True
                self._reset_warnings()
            case "verdict" if "seconds" in message:
                self._reset_warnings()
            case "marks":
                self._save_marks()
            case "round" | "adjourned" | "paused":
                self._has_just_joined = False
                self._reset_warnings()
            case "results":
                self._on_results(could_move=could_move)
            case "error" if message["code"] in (Code.DEAL_FAILED, Code.ROOM_FAULT):
                if self._scripted:
                    raise ClientError(message["message"], message["code"])

    def _save_marks(self) -> None:
        try:
            self._say_answer(marks.save(self._view))
        except UsageError as error:
            self._say(str(error))

    def _keep_if_paused(self, verdict: Message) -> bool:
        """Keep a script's move to send again if a pause has refused it, and return whether so."""
        move = self._moves_in_flight.pop(verdict["id"], None)
        if move is None or not self._scripted or verdict.get("reason") != PAUSED:
            return False
        if not self._view.is_paused:
            return False
        self._moves_to_repeat.append(move)
        return True

    def _on_pause_end(self, message: Message, *, is_narrated: bool) -> None:
        moves = self._moves_to_repeat
        self._moves_to_repeat = []
        if message["type"] != "round":
            return
        self._has_just_resumed = False
        if not is_narrated:
            self._say_lines(self._narrator.lines_after_pause(time.monotonic()))
        for move in moves:
            self._send_move(move)

    def _time_left(self) -> str:
        return phrases.time_left(self._view.round, time.monotonic()) if self._view.round else ""

    def _is_answer(self, message: Message) -> bool:
        """Return whether the message answers a move, a ping or a change of settings."""
        match message:
            case {"type": "verdict" | "pong" | "configured"}:
                return True
            case {"type": "error", "code": Code.BAD_SETTING}:
                return True
            case {"type": "error", "code": Code.NOT_HOST}:
                return self._is_configuring
        return False

    def _on_repeated_message(self, message: Message, *, was_cut_off: bool) -> None:
        """Handle a message that has no news. After an outage, say how much time is left."""
        if message["type"] == "welcome":
            self._has_just_resumed = was_cut_off
        elif message["type"] == "round":
            if self._has_just_resumed:
                self._say(self._time_left())
            self._has_just_resumed = False
            self._reset_warnings()

    def _on_results(self, *, could_move: bool) -> None:
        self._reset_warnings()
        self._ignore_enter_until = time.monotonic() + LATE_ENTER_SECONDS if could_move else 0.0
        if not self._scripted and not self._view.is_watcher:
            is_match_over = phrases.is_match_over(self._view.results or {})
            what = "for a new match" if is_match_over else "to play again"
            self._say(f"Press Enter {what}, or type /quit.")

    def _on_seat_lost(self) -> None:
        self._has_lost_seat = True
        self._reset_warnings()
        self._say("The server no longer has your seat, so this is a new one.")
        if self._scripted:
            self._send_ready()
        elif not self._view.is_watcher:
            self._say(_READY_PROMPT)

    def _report_connection(self, report: Message) -> None:
        if report["up"]:
            self._say("Connected again.")
        elif report["attempt"] == 1:
            cause = phrases.sentence(report["message"])
            self._say(f"{cause}. Reconnecting; what you type will keep.")

    # Lines of input.

    async def _read_input(self, lines: AsyncIterator[str]) -> None:
        async for typed in lines:
            if self._take_answer(typed):
                continue
            line = self._expand_bare_command(typed)
            name, argument = commands.parse(line)
            command = available_commands(self._view).get(name)
            if name and (command is None or command.needs_round):
                works_in_pause = command is not None and command.works_in_pause
                await self._wait_for_turn(name, works_in_pause=works_in_pause)
            try:
                if name.startswith("/"):
                    await self._wait_for_answers()
                    if name == "/quit":
                        return
                    await self._run_command(name, argument)
                elif name:
                    await self._play_moves(self._view.game.moves(self._view, line))
                elif not self._scripted and time.monotonic() >= self._ignore_enter_until:
                    await self._on_bare_enter()
            except UsageError as error:
                self._say(str(error))
        await self._on_end_of_input()

    def _take_answer(self, line: str) -> bool:
        """Return whether the line answers the question about giving up. Any line ends that."""
        asked_about = self._round_to_give_up
        self._round_to_give_up = None
        if asked_about is None or asked_about is not self._view.round_in_play:
            return False
        answer = line.strip().lower()
        if answer in ("y", "yes", "/done"):
            self._send_done()
        elif answer in ("", "n", "no"):
            self._say("You play on.")
        else:
            return False
        return True

    def _must_ask_before_done(self) -> bool:
        """Return whether to ask first. A program would not know to answer."""
        is_person = not self._scripted and not self._as_json
        return is_person and self._view.can_move and bool(self._view.game.done_question)

    async def _on_bare_enter(self) -> None:
        view = self._view
        if view.phase is Phase.RESULTS and view.round and (kind := view.round.solo_to_repeat):
            await self._send_request(commands.solo_request(kind))
        else:
            self._send_ready()

    def _expand_bare_command(self, line: str) -> str:
        """Return the command for a word such as "quit", wherever that cannot be a guess."""
        view = self._view
        is_late = time.monotonic() < self._ignore_enter_until
        if not self._scripted and not view.can_move and not is_late:
            line = expand_room_command(line)
        if not self._scripted and not self._as_json and line.strip() == "?":
            return "/hint"  # It is the same key as on the full screen.
        return view.game.expand_bare_command(line)

    async def _on_end_of_input(self) -> None:
        """Finish the round, and wait for its results."""
        await self._wait_for_turn()
        if self._scripted:
            await self._wait_for_answers()  # A pause may yet refuse a move.
        if self._view.is_resumed:  # A saved game must not end only because it was opened.
            return
        self._send_done()
        self._has_lost_seat = False
        await self._wait_for_results()
        if self._has_lost_seat:
            raise ClientError("the server came back without your round, so there are no results")

    async def _run_command(self, name: str, argument: str) -> None:
        # The room's game, and so its commands, may have changed while the line was waiting.
        command = available_commands(self._view).get(name)
        if command is None:
            await self._run_built_in(name)
            return
        if self._scripted and command.stateful_request:  # It may look for a name in the roster.
            await self._wait_until(lambda: bool(self._view.players or self._view.watchers))
        request = command.make_request(self._view, argument)
        if request and command.is_move:
            await self._play_moves([request])
        elif request:
            await self._send_request(request)
        elif command.answer:
            if command.fetch and (lookup := command.fetch(self._view)):
                await self._send_request(lookup)
            self._say_answer(command.answer(self._view, argument))
            if self._view.local_game:  # The command may have opened another game.
                await self._sync_with_server()
        else:
            await self._run_built_in(name)

    async def _run_built_in(self, name: str) -> None:
        match name:
            case "/ready":
                self._send_ready()
            case "/done" if self._must_ask_before_done():
                self._round_to_give_up = self._view.round
                self._say(f"{self._view.game.done_question} Type yes or no.")
            case "/done":
                self._send_done()
                if self._scripted:
                    await self._wait_for_results()
            case "/help":
                self._say_lines(self._narrator.help_lines())
            case "/players":
                await self._wait_until(lambda: self._view.details is not None)
                self._say_lines(self._narrator.player_lines())
            case "/settings":
                await self._wait_until(lambda: self._view.details is not None)
                self._say_lines(self._narrator.setting_lines())
            case _:
                reason = why_unavailable(self._view, name) or f"There is no command {name}."
                self._say(f"{reason} Type /help for the list.")

    # Messages to the server.

    async def _play_moves(self, moves: list[Message]) -> None:
        for move in moves:
            self._send_move(move)
        if self._view.game.has_dependent_moves:
            await self._sync_with_server()

    def _send_move(self, move: Message) -> None:
        self._moves_in_flight[self._client.move(move)] = move
        self._unanswered_count += 1

    async def _send_request(self, request: Message) -> None:
        """Send a request, and wait until any answer to it has been shown."""
        if request["type"] == "start" and self._view.is_host and not self._view.can_move:
            self._view.waiting_for_others = True
        self._is_going_back_in = request["type"] == "keep_playing"
        self._client.send(request)
        if request["type"] != "configure":
            await self._sync_with_server()
            return
        # A change of settings is always answered, but perhaps later than a ping would be.
        self._is_configuring = True
        self._unanswered_count += 1
        await self._wait_for_answers()
        if self._unanswered_count <= 0:
            self._is_configuring = False

    async def _sync_with_server(self) -> None:
        """Send a ping, and wait for its pong. Most answers to earlier messages come before that."""
        self._is_configuring = False
        self._client.send({"type": "ping"})
        self._unanswered_count += 1
        await self._wait_for_answers()

    def _send_ready(self) -> None:
        if self._view.phase is not Phase.PLAYING:
            self._client.ready()
            self._mark_as_waiting()

    def _send_done(self) -> None:
        if self._view.phase is not Phase.PLAYING:
            return
        finishing_move = self._view.game.finishing_move()
        if finishing_move is None:
            self._client.done()
            self._mark_as_waiting()
        elif self._view.can_move:
            self._send_move(finishing_move)

    def _mark_as_waiting(self) -> None:
        self._view.waiting_for_others = True
        if not self._scripted:
            advice = " /back takes you back in." if self._can_offer_back() else ""
            self._say(phrases.waiting_line(self._view) + advice)

    def _can_offer_back(self) -> bool:
        return self._view.can_go_back_in and bool(self._view.others_with_status("playing"))

    # Waiting.

    async def _wait_for_turn(self, command_name: str = "", *, works_in_pause: bool = False) -> None:
        """Hold a script until the round has started, and is ready for this command or move."""
        if not self._scripted:
            return
        view = self._view

        def is_round_ready() -> bool:
            if view.round is None or not view.can_move:
                return True
            return view.round.is_ready_for(command_name)

        if self._has_just_joined:
            self._send_ready()
            self._has_just_joined = False
        await self._wait_until(
            lambda: view.phase is Phase.PLAYING or view.is_paused or not view.waiting_for_others
        )
        if works_in_pause:
            await self._wait_until(lambda: view.is_paused or is_round_ready())
        else:
            await self._wait_for_play(lambda: not view.is_paused and is_round_ready())

    async def _wait_for_answers(self) -> None:
        def can_continue() -> bool:
            # In an outage a person must not be kept waiting, or they could not even type /quit.
            if self._view.outage is not None and not self._scripted:
                return True
            return self._unanswered_count <= 0

        await self._wait_until(can_continue)
        if self._moves_to_repeat:
            await self._wait_for_play(lambda: not self._moves_to_repeat and can_continue())

    async def _wait_for_play(self, condition: Callable[[], bool]) -> None:
        """Wait for something that a pause holds up. A script that is the host ends the pause."""
        view = self._view
        has_asked = False
        while not condition():
            if not (self._scripted and view.is_paused and view.is_host) or view.outage:
                has_asked = False
            elif not has_asked:
                self._client.send({"type": "pause", "paused": False})
                has_asked = True
            await self._wait_for_message()

    async def _wait_for_results(self) -> None:
        await self._wait_for_play(
            lambda: self._view.phase is not Phase.PLAYING and self._unanswered_count <= 0
        )

    async def _wait_until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            await self._wait_for_message()

    async def _wait_for_message(self) -> None:
        self._message_arrived.clear()
        await self._message_arrived.wait()

    # Output.

    def _reset_warnings(self) -> None:
        """Schedule the warnings that take the place of a clock, which line mode cannot show."""
        for timer in self._warning_timers:
            timer.cancel()
        self._warning_timers = []

        current = self._view.round_in_play
        if self._as_json or current is None or not current.is_my_turn or self._view.is_paused:
            return
        now = time.monotonic()
        seconds_left = current.seconds_to_move(now)
        if seconds_left is None:
            return
        loop = asyncio.get_running_loop()
        for seconds in _WARN_AT_SECONDS:
            if seconds_left > seconds + 1:
                text = phrases.time_warning(current, seconds, now)
                timer = loop.call_later(seconds_left - seconds, self._warn, seconds, text)
                self._warning_timers.append(timer)

    def _warn(self, seconds: int, text: str) -> None:
        if seconds == BELL_AT_SECONDS and self._view.is_bell_on and not self._scripted:
            self._output.write("\a")
        self._say(text)

    def _show_message(self, message: Message) -> None:
        if self._as_json:
            print(json.dumps(message, default=str, skipkeys=True), file=self._output, flush=True)
        else:
            self._say_lines(self._narrator.tell(message, time.monotonic()))

    def _say_answer(self, lines: Iterable[str]) -> None:
        """Say a command's answer, and any text that it could not save in a file."""
        self._say_lines(lines)
        if shown := self._view.take_text_to_show():
            self._say_lines(shown.lines)

    def _say(self, line: str) -> None:
        self._say_lines([line])

    def _say_lines(self, lines: Iterable[str]) -> None:
        prepared = self._legible.prepare(list(lines), self._view.alphabet)
        self._text_output.writelines(f"{line}\n" for line in prepared)
        self._text_output.flush()
