"""Runs the client for one visitor, from the words after the host to the exit code."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from ...protocol.errors import WITH_NAME_FLAG, WITH_ROOM_FLAG
from ...protocol.messages import VERSION, Hello
from ...protocol.text import name_key, printable
from ..catalogue import GAMES
from ..console import DUMB_TERMINALS, SCOREBOARD_NAME, Console
from ..errors import ClientError
from ..joining import Joining, has_room_password
from ..net.client import Client, open_client
from ..net.key_store import Keys
from ..net.link import Destination
from ..phrases import sentence
from ..view import View
from .channel import Channel
from .lines import piped_lines, typed_lines
from .seats import Claimant, Probe, Seats
from .terminal import visitor_terminal
from .words import WORD_LIST, Choices, checked_password, read_words

_FAULT = 1
_REFUSED = 2
_INTERRUPTED = 130
_PASSWORD_TRIES = 3
_MAX_UNANSWERED_MOVES = 500
_ADVICE_FOR_SSH = {
    WITH_NAME_FLAG: "by typing it before the @",
    WITH_ROOM_FLAG: "by typing room NAME after the host",
}

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Visitor:
    """What the gateway knows of someone who has authenticated."""

    user_name: str
    address: str
    ssh_key: bytes | None  # The public key that they have proved to be theirs.
    keys: Keys | None
    server: Destination  # Its preamble gives the server their address.
    probe: Probe
    shares_address: Callable[[], bool]  # Whether other visitors come from the same address.


async def serve(visitor: Visitor, seats: Seats, channel: Channel) -> None:
    """Run a visit, and close its channel. No failure goes further than this visitor."""

    def fail(code: int, text: str) -> None:
        print(printable(f"boggle: {text}"), file=channel.error_output)
        channel.exit(code)

    try:
        await _Visit(visitor, seats, channel, read_words(channel.command, visitor.user_name)).run()
        channel.exit(0)
    except ClientError as error:
        text = str(error)
        for advice, replacement in _ADVICE_FOR_SSH.items():
            text = text.replace(advice, replacement)
        fail(_REFUSED, text)
    except asyncio.CancelledError:
        if channel.is_dropped:  # If there is still anyone to read this, it is the gateway's doing.
            fail(_REFUSED, "the server has stopped")
        else:
            channel.write("\n")
            channel.exit(_INTERRUPTED)
        raise
    except Exception:
        log.exception("The SSH visit from %s failed", visitor.address)
        fail(_FAULT, "something went wrong on the server; connect again")


class _Visit:
    def __init__(self, visitor: Visitor, seats: Seats, channel: Channel, choices: Choices) -> None:
        self._visitor = visitor
        self._seats = seats
        self._channel = channel
        self._choices = choices
        self._keys = None if choices.guest else visitor.keys
        self._passwords = {"password": choices.password, "room_password": choices.room_password}
        is_capable = channel.has_terminal and channel.terminal_type not in DUMB_TERMINALS
        self._console = Console(
            output=channel.output,
            error_output=channel.error_output,
            input_lines=partial(typed_lines if channel.has_terminal else piped_lines, channel),
            has_keyboard=channel.has_terminal,
            has_screen=is_capable and not choices.plain and not choices.json,
            as_json=choices.json,
        )

    async def run(self) -> None:
        channel = self._channel
        choices = self._choices
        if choices.help:
            channel.write(f"After the host you can type: {WORD_LIST}\n")
            return
        if channel.command and not (channel.has_terminal or choices.plain or choices.json):
            # `ssh` asks for no terminal if there are words after the host.
            print("For the full screen, start with: ssh -t", file=channel.error_output)
        with visitor_terminal(channel):
            await self._ask_for_passwords(self._show_scores if choices.scoreboard else self._play)

    async def _ask_for_passwords(self, attempt: Callable[[], Awaitable[None]]) -> None:
        """Make the attempt, and make it again after asking for any password that it lacks."""
        for prompts_left in reversed(range(_PASSWORD_TRIES + 1)):
            try:
                await attempt()
                return
            except ClientError as error:
                if error.needs not in self._passwords or prompts_left == 0:
                    raise
                if not self._channel.has_terminal:
                    word = error.needs.replace("_", "-")
                    raise ClientError(
                        f"{error}; use ssh -t to be asked, or type {word} TEXT after the host"
                    ) from None
                self._channel.write(f"{sentence(str(error))}. Password: ")
                password = await anext(typed_lines(self._channel, echo=False), "")
                if not password:
                    raise ClientError("no password was given") from None
                self._passwords[error.needs] = checked_password(password)

    async def _connect(self, name: str, resume: str | None = None) -> Client:
        hello = Hello(
            type="hello",
            version=VERSION,
            name=name,
            room=self._choices.room,
            watch=self._choices.watch,
            solo=self._choices.solo,
            password=self._passwords["password"],
            room_password=self._passwords["room_password"],
            resume=resume,
            games=list(GAMES),
        )
        # It never gives up reconnecting, because the gateway ends when its server does.
        return await open_client(Client, self._visitor.server, hello, self._keys, math.inf)

    async def _show_scores(self) -> None:
        joining = Joining(has_password=bool(self._passwords["password"]))
        connect = partial(self._connect, SCOREBOARD_NAME)
        await self._console.show_scoreboard(connect, joining, outlasts_server=False)

    async def _play(self) -> None:
        choices = self._choices
        ssh_key = self._visitor.ssh_key if self._keys else None
        claimant = Claimant(ssh_key or self._visitor.address, name_key(choices.name), choices.watch)
        await self._seats.end_dead_visits(claimant)
        with self._seats.occupied(claimant, self._visitor.probe):
            async with await self._take_seat(claimant) as client:
                # The view is given no files and no local game, so no command can reach this disk.
                view = View(client.welcome, GAMES, choices.bell)
                self._channel.is_busy = partial(_is_ahead_of_server, client)
                try:
                    await self._console.play(client, view, ready=False)
                except asyncio.CancelledError:
                    if self._channel.is_dropped:
                        await self._keep_seat(claimant, client, view)
                    raise
                except ClientError:
                    raise
                except Exception:
                    await self._keep_seat(claimant, client, view)
                    raise

    async def _take_seat(self, claimant: Claimant) -> Client:
        room = name_key(self._choices.room or "")
        token = self._seats.token_for(claimant, room, time.monotonic())
        client = await self._connect(self._choices.name, None if self._choices.solo else token)
        self._seats.release(claimant, client.welcome["token"])
        return client

    async def _keep_seat(self, claimant: Claimant, client: Client, view: View) -> None:
        """Close without leaving, so that the visitor can come back."""
        # An address and a name are weak proof. They must not stand in for a room's password, or
        # give the host's powers to a classmate.
        is_host_in_crowd = view.is_host and self._visitor.shares_address()
        if not (self._keys or has_room_password(view) or is_host_in_crowd):
            self._seats.hold(claimant, view.token, name_key(view.room_name), time.monotonic())
        await client.close()


def _is_ahead_of_server(client: Client) -> bool:
    """Return whether more input would only pile up here, since the server paces each client."""
    return client.unsent_bytes > 0 or client.unanswered_moves > _MAX_UNANSWERED_MOVES
