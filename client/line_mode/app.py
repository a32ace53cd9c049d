"""Runs line mode, with one task that reads the input and one that listens to the server.

A person's lines take effect at once. A script's lines wait until the game is ready for them: for
a round to start, for the player's turn, or for the answers to earlier lines. The input task waits
in `_wait_until`, and the listening task wakes it after each message.
"""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable, Iterable
from typing import TextIO

from ...protocol.errors import Code
from ...protocol.framing import Message
from ...protocol.text import printable
from .. import commands, phrases
from ..errors import ClientError, UsageError
from ..net.client import Client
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
        self._error_output = error_output
        self._narrator = Narrator(view)
        self._message_arrived = asyncio.Event()
        self._unanswered_count = 0  # Moves, pings and changes of settings.
        self._is_configuring = False
        # In a new room, a script can change the settings before it is taken to be ready.
        self._has_just_joined = False
        self._has_lost_seat = False
        self._has_just_resumed = False
        self._ignore_enter_until = 0.0
        self._warning_timers: list[asyncio.TimerHandle] = []

    async def run(self, lines: AsyncIterator[str], *, ready: bool) -> None:
        """Play until /quit or the end of the input. Raise ClientError if the server goes first."""
        self._show_message(self._client.welcome)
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
            if self._scripted and "dealt" in message and not self._view.round:
                continue  # These are the results of an earlier run that had this seat.
            self._on_message(message)
            self._message_arrived.set()

    def _on_message(self, message: Message) -> None:
        could_move = self._view.can_move
        was_cut_off = self._view.outage is not None
        is_news = self._view.apply(message, time.monotonic())

        if message["type"] == "connection":
            self._report_connection(message)
        elif message["type"] != "pong" and (is_news or self._as_json):
            self._show_message(message)

        if not is_news:
            self._on_repeated_message(message)
            return
        if self._is_answer(message):
            self._unanswered_count -= 1
        match message["type"]:
            case "welcome" if was_cut_off:
                self._on_seat_lost()
            case "welcome":
                self._has_just_joined = True
                self._reset_warnings()
            case "round" | "adjourned":
                self._has_just_joined = False
                self._reset_warnings()
            case "results":
                self._on_results(could_move=could_move)
            case "error" if message["code"] in (Code.DEAL_FAILED, Code.ROOM_FAULT):
                if self._scripted:
                    raise ClientError(message["message"], message["code"])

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

    def _on_repeated_message(self, message: Message) -> None:
        """Handle a message that has no news. After an outage, say how much time is left."""
        if message["type"] == "welcome":
            self._has_just_resumed = True
        elif message["type"] == "round":
            if self._has_just_resumed and self._view.round:
                self._say(phrases.time_left(self._view.round, time.monotonic()))
            self._has_just_resumed = False
            self._reset_warnings()

    def _on_results(self, *, could_move: bool) -> None:
        self._reset_warnings()
        self._ignore_enter_until = time.monotonic() + LATE_ENTER_SECONDS if could_move else 0.0
        if not self._scripted and not self._view.is_watcher:
            self._say("Press Enter to play again, or type /quit.")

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
            line = self._view.game.expand_bare_command(typed)
            name, argument = commands.parse(line)
            command = available_commands(self._view).get(name)
            if name and (command is None or command.needs_round):
                await self._wait_for_turn(name)
            try:
                if name.startswith("/"):
                    await self._wait_for_answers()
                    if name == "/quit":
                        return
                    await self._run_command(name, argument)
                elif name:
                    await self._play_moves(self._view.game.moves(self._view, line))
                elif not self._scripted and time.monotonic() >= self._ignore_enter_until:
                    self._send_ready()
            except UsageError as error:
                self._say(str(error))
        await self._on_end_of_input()

    async def _on_end_of_input(self) -> None:
        """Finish the round, and wait for its results."""
        await self._wait_for_turn()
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
        request = command.make_request(argument)
        if request and command.is_move:
            await self._play_moves([request])
        elif request:
            await self._send_request(request)
        elif command.answer:
            self._say_lines(command.answer(self._view, argument))
            if self._view.files:  # The command may have opened another game.
                await self._sync_with_server()
        else:
            await self._run_built_in(name)

    async def _run_built_in(self, name: str) -> None:
        match name:
            case "/ready":
                self._send_ready()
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
        self._client.move(move)
        self._unanswered_count += 1

    async def _send_request(self, request: Message) -> None:
        """Send a request, and wait until any answer to it has been shown."""
        if request["type"] == "start" and self._view.is_host and not self._view.can_move:
            self._view.waiting_for_others = True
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
            self._say(phrases.waiting_line(self._view))

    # Waiting.

    async def _wait_for_turn(self, command_name: str = "") -> None:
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
        await self._wait_until(lambda: view.phase is Phase.PLAYING or not view.waiting_for_others)
        await self._wait_until(is_round_ready)

    async def _wait_for_answers(self) -> None:
        def can_continue() -> bool:
            # In an outage a person must not be kept waiting, or they could not even type /quit.
            if self._view.outage is not None and not self._scripted:
                return True
            return self._unanswered_count <= 0

        await self._wait_until(can_continue)

    async def _wait_for_results(self) -> None:
        await self._wait_until(
            lambda: self._view.phase is not Phase.PLAYING and self._unanswered_count <= 0
        )

    async def _wait_until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self._message_arrived.clear()
            await self._message_arrived.wait()

    # Output.

    def _reset_warnings(self) -> None:
        """Schedule the warnings that take the place of a clock, which line mode cannot show."""
        for timer in self._warning_timers:
            timer.cancel()
        self._warning_timers = []

        current = self._view.round_in_play
        if self._as_json or current is None or not current.is_my_turn:
            return
        seconds_left = current.seconds_left(time.monotonic())
        if seconds_left is None:
            return
        loop = asyncio.get_running_loop()
        for seconds in _WARN_AT_SECONDS:
            if seconds_left > seconds + 1:
                timer = loop.call_later(seconds_left - seconds, self._warn, seconds)
                self._warning_timers.append(timer)

    def _warn(self, seconds: int) -> None:
        if seconds == BELL_AT_SECONDS and self._view.is_bell_on and not self._scripted:
            self._output.write("\a")
        self._say(f"{seconds} seconds left.")

    def _show_message(self, message: Message) -> None:
        if self._as_json:
            print(json.dumps(message, default=str, skipkeys=True), file=self._output, flush=True)
        else:
            self._say_lines(self._narrator.tell(message, time.monotonic()))

    def _say(self, line: str) -> None:
        self._say_lines([line])

    def _say_lines(self, lines: Iterable[str]) -> None:
        stream = self._error_output if self._as_json else self._output
        stream.writelines(f"{printable(line)}\n" for line in lines)
        stream.flush()
