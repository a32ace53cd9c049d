"""Line mode: lines in and lines out, for screen readers and scripts."""

import asyncio
import json
import sys
import time
from collections.abc import AsyncIterator, Callable, Iterable

from ...protocol.errors import Code
from ...protocol.framing import Message
from ...protocol.text import printable
from .. import commands, phrases
from ..errors import ClientError, UsageError
from ..net.client import Client
from ..view import BELL_AT_SECONDS, LATE_ENTER_SECONDS, Phase, View
from .narrator import Narrator

_WARN_AT_SECONDS = (60, BELL_AT_SECONDS)
_INVITATION = "Press Enter when you are ready."


class LineMode:
    """A person's lines take effect at once. A script's wait until the game is ready for them."""

    def __init__(self, client: Client, view: View, *, as_json: bool, scripted: bool) -> None:
        self._client = client
        self._as_json = as_json
        self._scripted = scripted
        self._view = view
        self._narrator = Narrator(self._view)
        self._news = asyncio.Event()
        self._unanswered = 0  # Moves, pings and changes of settings.
        self._configuring = False
        # In a new room, a script can set things up before it is taken to be ready.
        self._has_just_moved = False
        self._has_lost_seat = self._is_back = False
        self._deaf_until = 0.0
        self._warnings: list[asyncio.TimerHandle] = []

    async def run(self, lines: AsyncIterator[str], *, ready: bool) -> None:
        self._show(self._client.welcome)
        if self._view.watching or self._client.welcome.get("private"):
            self._wait_for_others()
        elif ready or self._scripted:
            self._ready()
        else:
            self._say([_INVITATION])
        tasks = [asyncio.create_task(self._obey(lines)), asyncio.create_task(self._listen())]
        try:
            finished, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            next(task for task in tasks if task in finished).result()
        except ClientError as ending:
            if ending.code != Code.SERVER_STOPPING or not self._view.results:
                raise
            self._say(["The host stopped the server."])
        finally:
            for task in tasks:
                task.cancel()
            if not self._as_json:
                self._say(phrases.so_far(self._view))
            await asyncio.gather(*tasks, return_exceptions=True)

    @property
    def _is_person_cut_off(self) -> bool:
        """Then they must not be kept waiting for answers, or they could not even type /quit."""
        return not self._scripted and self._view.outage is not None

    async def _listen(self) -> None:
        while True:
            message = await self._client.receive()
            if self._scripted and "dealt" in message and not self._view.round:
                continue  # The results of an earlier run, whose seat this is.
            was_playing, was_cut_off = self._view.can_move, self._view.outage is not None
            is_news = self._view.apply(message, time.monotonic())
            if message["type"] == "connection":
                self._tell_of_outage(message)
            elif message["type"] != "pong" and (is_news or self._as_json):
                self._show(message)
            match message:
                case {"type": "welcome"} if not is_news:
                    self._is_back = True
                case {"type": "round"} if not is_news:
                    if self._is_back and self._view.round:
                        self._say([phrases.time_left(self._view.round, time.monotonic())])
                    self._is_back = False
                    self._set_warnings()
                case _ if not is_news:
                    pass
                case {"type": "welcome"} if was_cut_off:
                    self._start_anew()
                case {"type": "verdict" | "pong" | "configured"}:
                    self._unanswered -= 1
                case {"type": "error", "code": Code.BAD_SETTING}:
                    self._unanswered -= 1
                case {"type": "error", "code": Code.NOT_HOST} if self._configuring:
                    self._unanswered -= 1
                case {"type": "round" | "welcome" | "adjourned"}:
                    self._has_just_moved = message["type"] == "welcome"
                    self._set_warnings()
                case {"type": "results"}:
                    self._set_warnings()
                    self._deaf_until = time.monotonic() + LATE_ENTER_SECONDS * was_playing
                    if not (self._scripted or self._view.watching):
                        self._say(["Press Enter to play again, or type /quit."])
                case {"type": "error", "code": Code.DEAL_FAILED | Code.ROOM_FAULT} if (
                    self._scripted
                ):
                    raise ClientError(message["message"], message["code"])
            self._news.set()

    async def _obey(self, lines: AsyncIterator[str]) -> None:
        async for line in lines:
            line = self._view.game.as_command(line)
            name, argument = commands.parse(line)
            command = commands.available(self._view).get(name)
            if name and (command is None or command.needs_round):
                await self._await_round(name)
            try:
                if name.startswith("/"):
                    await self._await_answers()
                    if name == "/quit":
                        return
                    await self._command(name, argument)
                elif name:
                    await self._move(self._view.game.moves(self._view, line))
                elif not self._scripted and time.monotonic() >= self._deaf_until:
                    self._ready()
            except UsageError as usage:
                self._say([str(usage)])
        await self._await_round()
        if self._view.is_resumed:  # Or a look at a saved game would be the end of it.
            return
        self._done()
        self._has_lost_seat = False
        await self._await_results()
        if self._has_lost_seat:
            raise ClientError("the server came back without your round, so there are no results")

    def _tell_of_outage(self, report: Message) -> None:
        if report["up"]:
            self._say(["Connected again."])
        elif report["attempt"] == 1:
            self._say(
                [f"{phrases.sentence(report['message'])}. Reconnecting; what you type will keep."]
            )

    def _start_anew(self) -> None:
        self._has_lost_seat = True
        self._set_warnings()
        self._say(["The server no longer has your seat, so this is a new one."])
        if self._scripted:
            self._ready()
        elif not self._view.watching:
            self._say([_INVITATION])

    async def _move(self, moves: list[Message]) -> None:
        for move in moves:
            self._client.move(move)
        self._unanswered += len(moves)
        if self._view.game.moves_build_up:  # The next line is read in the light of this one.
            await self._ask(None)

    async def _command(self, name: str, argument: str) -> None:
        view, command = self._view, commands.available(self._view).get(name)
        request = command and commands.request_for(command, argument)
        if command and request:
            await (self._move([request]) if command.is_move else self._ask(request))
        elif command and command.answer:
            self._say(command.answer(view, argument))
            if view.files:  # It may have opened another game.
                await self._ask(None)
        elif name == "/ready":
            self._ready()
        elif name == "/done":
            self._done()
            if self._scripted:
                await self._await_results()
        else:
            if name in ("/players", "/settings"):
                await self._until(lambda: view.details is not None)
            self._say(self._narrator.answer(name))

    async def _ask(self, request: Message | None) -> None:
        """Wait for whatever answer there is. Most come before the `pong` of a `ping` sent after."""
        kind = request and request["type"]
        self._configuring = kind == "configure"
        if kind == "start" and self._view.is_host and not self._view.can_move:
            self._view.waiting_for_others = True
        if request:
            self._client.send(request)
        if not self._configuring:
            self._client.send({"type": "ping"})
        self._unanswered += 1
        await self._await_answers()
        self._configuring &= self._unanswered > 0

    async def _await_answers(self) -> None:
        await self._until(lambda: self._unanswered <= 0 or self._is_person_cut_off)

    def _ready(self) -> None:
        if self._view.phase is not Phase.PLAYING:
            self._client.ready()
            self._wait_for_others()

    def _done(self) -> None:
        if self._view.phase is not Phase.PLAYING:
            return
        if last_move := self._view.game.last_move():
            if self._view.can_move:
                self._client.move(last_move)
                self._unanswered += 1
        else:
            self._client.done()
            self._wait_for_others()

    def _wait_for_others(self) -> None:
        self._view.waiting_for_others = True
        if not self._scripted:
            self._say([phrases.holdup(self._view)])

    async def _await_round(self, command: str = "") -> None:
        view = self._view
        if self._scripted:
            if self._has_just_moved:
                self._ready()
            self._has_just_moved = False
            await self._until(lambda: view.phase is Phase.PLAYING or not view.waiting_for_others)
            await self._until(
                lambda: not (view.can_move and view.round) or view.round.is_ready_for(command)
            )

    async def _await_results(self) -> None:
        await self._until(lambda: self._view.phase is not Phase.PLAYING and self._unanswered <= 0)

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self._news.clear()
            await self._news.wait()

    def _set_warnings(self) -> None:
        """Stand in for the clock that line mode cannot show."""
        while self._warnings:
            self._warnings.pop().cancel()
        current = self._view.round if self._view.phase is Phase.PLAYING else None
        if current and current.awaits_me and not self._as_json:
            left = current.seconds_left(time.monotonic()) or 0
            later = asyncio.get_running_loop().call_later
            self._warnings = [
                later(left - seconds, self._warn, seconds)
                for seconds in _WARN_AT_SECONDS
                if left > seconds + 1
            ]

    def _warn(self, seconds: int) -> None:
        if seconds == BELL_AT_SECONDS and self._view.bell and not self._scripted:
            sys.stdout.write("\a")
        self._say([f"{seconds} seconds left."])

    def _show(self, message: Message) -> None:
        if self._as_json:
            print(json.dumps(message, default=str, skipkeys=True), flush=True)
        else:
            self._say(self._narrator.tell(message, time.monotonic()))

    def _say(self, lines: Iterable[str]) -> None:
        stream = sys.stderr if self._as_json else sys.stdout
        stream.writelines(f"{printable(line)}\n" for line in lines)
        stream.flush()
