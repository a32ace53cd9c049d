"""One client's conversation with the server: first its greeting, and then its requests."""

import asyncio
import logging
from functools import partial
from time import monotonic

from ...protocol.errors import Code
from ...protocol.framing import Message
from ...protocol.messages import Hello, error_for
from ..requests.greeting import Greeting
from ..requests.session import LastStep, Services, Session, Unfinished
from ..requests.table import RequestTable, refusal_for
from ..rooms.dealer import Change
from .channel import Channel, ChannelState
from .group_commit import GroupCommit
from .metered import Metered
from .rate import Debts

# A client whose request has taken this long is sent a sign of life.
_PATIENCE_SECONDS = 2

log = logging.getLogger(__name__)


class Connection(Channel):
    """A channel that has a `Greeting` until the client says who it is, and then a `Session`."""

    def __init__(
        self,
        address: str,
        uses_tls: bool,
        services: Services,
        requests: RequestTable,
        commit: GroupCommit,
        debts: Debts,
    ) -> None:
        super().__init__(address, services.lobby.limits, commit, debts)
        self._services = services
        self._requests = requests
        deadline = monotonic() + self._limits.hello_seconds
        self._greeting: Greeting | None = services.admission.new_greeting(
            deadline, uses_tls=uses_tls
        )
        self._session: Session | None = None
        self._pending_task: asyncio.Task[LastStep | None] | None = None
        self._pending_since = 0.0

    def receive(self, message: Message, now: float) -> None:
        if self._session:
            change = self._session.last_change
            if change and self._requests.must_wait(self._session, change, message):
                self._wait_for(self._receive_after(change, message), message)
                return
            try:
                unfinished = self._requests.handle(self._session, message, now)
            except Exception as fault:
                # The frame itself was sound, so the conversation can go on.
                self.send(error_for(refusal_for(fault), fatal=False))
                return
            if unfinished:
                self._wait_for(unfinished, message)
        elif self._greeting:
            self._greet(self._greeting, message)

    def check(self, now: float) -> None:
        if self._session and self._pending_task and now - self._pending_since > _PATIENCE_SECONDS:
            # Its own pings wait behind its request, so it could take the server for dead.
            self._pending_since = now
            self.send({"type": "ping"})
        if self._greeting is None or self._state is ChannelState.CLOSING:
            super().check(now)
        elif now > self._greeting.deadline:
            self.dismiss(Code.TIMED_OUT, f"no hello came within {self._limits.hello_seconds} s")

    def room_key(self) -> str:
        return self._session.room.key if self._session else ""

    def on_disconnect(self) -> None:
        session = self._session
        self.detach()
        # The seat may have been given up, or taken over from another terminal.
        if session and session.seat.peer is self:
            self._services.lobby.drop(session.place, monotonic())

    def detach(self) -> None:
        """Ignore whatever else the client sends, and leave its seat as it is."""
        self._greeting = None
        self._session = None
        if self._pending_task:
            self._pending_task.cancel()

    def _greet(self, greeting: Greeting, message: Message) -> None:
        challenge = greeting.receive(message)
        if challenge:
            self.send(challenge)
        else:
            self._greeting = None
            self._wait_for(self._enter(greeting.hello, greeting.proven_key), message)

    async def _enter(self, hello: Hello, key: bytes | None) -> None:
        visitor, place = await self._services.admission.admit(self, self.address, hello, key)
        self._session = Session(self._services, visitor, place)
        self._frames.limits = self._limits.frames

    async def _receive_after(self, change: Change, message: Message) -> LastStep:
        await change.decided.wait()
        return partial(self.receive, message)

    def _wait_for(self, request: Unfinished, message: Message) -> None:
        """Finish a request in a task. The client's next messages wait, to keep replies in order."""
        self.hold_messages()
        self._pending_since = monotonic()
        charge = partial(self.charge_for_work, request_type=message["type"])
        self._pending_task = asyncio.create_task(Metered(request, charge))
        self._pending_task.add_done_callback(partial(self._on_task_done, message))

    def _on_task_done(self, message: Message, task: asyncio.Task[LastStep | None]) -> None:
        self._pending_task = None
        if task.cancelled():
            return
        if fault := task.exception():
            refusal = refusal_for(fault)
            if self._session is None or refusal.code == Code.WRONG_PASSWORD:
                log.info("%s was refused: %s", self.address, refusal)
            if self._session is None:
                self.refuse(refusal)
            else:
                self.send(error_for(refusal, fatal=False))
        elif step := task.result():
            turn = partial(self._finish_request, message, step)
            self._commit.request_turn(self.address, self.room_key(), turn)
            return
        self.request_turn()

    def _finish_request(self, message: Message, step: LastStep) -> None:
        if self._session is None:
            return
        started = monotonic()
        try:
            self._requests.finish(self._session, message, step, started)
        except Exception as fault:
            self.send(error_for(refusal_for(fault), fatal=False))
        self.charge_for_work(monotonic() - started, message["type"])
        # A message that had to wait may itself have begun a request that waits.
        if self._pending_task is None:
            self.request_turn()
