"""Runs the client for one visitor, from the words after the host to the exit code."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from ...protocol.errors import WITH_NAME_FLAG, WITH_ROOM_FLAG
from ...protocol.messages import VERSION, Hello
from ...protocol.text import name_key, printable
from ..catalogue import GAMES
from ..console import DUMB_TERMINALS, SCOREBOARD_NAME, Console
from ..errors import ClientError
from ..joining import Joining
from ..net.client import Client, open_client
from ..net.key_store import Keys
from ..net.link import Destination
from ..phrases import sentence
from ..view import View
from .channel import Channel
from .lines import piped_lines, typed_lines
from .probes import Claimant, Probe, Probes
from .terminal import visitor_terminal
from .visitor_keys import guest_secret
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
    secret: bytes  # The gateway's own, from which a guest's is made.


async def serve(visitor: Visitor, probes: Probes, channel: Channel) -> None:
    """Run a visit, and close its channel. No failure goes further than this visitor."""

    def fail(code: int, text: str) -> None:
        print(printable(f"boggle: {text}"), file=channel.error_output)
        channel.exit(code)

    try:
        await _Visit(visitor, probes, channel, read_words(channel.command, visitor.user_name)).run()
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
    def __init__(
        self, visitor: Visitor, probes: Probes, channel: Channel, choices: Choices
    ) -> None:
        self._visitor = visitor
        self._probes = probes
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

    async def _connect(self, name: str, secret: str | None = None) -> Client:
        hello = Hello(
            type="hello",
            version=VERSION,
            name=name,
            room=self._choices.room,
            watch=self._choices.watch,
            solo=self._choices.solo,
            password=self._passwords["password"],
            room_password=self._passwords["room_password"],
            guest_secret=secret,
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
        visitor = self._visitor
        ssh_key = visitor.ssh_key if self._keys else None
        claimant = Claimant(ssh_key or visitor.address, name_key(choices.name), choices.watch)
        secret = None if ssh_key else guest_secret(visitor.secret, visitor.address, choices.name)
        await self._probes.end_dead_visits(claimant)
        with self._probes.registered(claimant, visitor.probe):
            async with await self._connect(choices.name, secret) as client:
                # The view is given no files and no local game, so no command can reach this disk.
                view = View(client.welcome, GAMES, choices.bell)
                self._channel.is_busy = partial(_is_ahead_of_server, client)
                # To close the client here, before it can leave, keeps the visitor's seat.
                try:
                    await self._console.play(client, view, ready=False)
                except asyncio.CancelledError:
                    if self._channel.is_dropped:
                        await client.close()
                    raise
                except ClientError:
                    raise
                except Exception:
                    await client.close()
                    raise


def _is_ahead_of_server(client: Client) -> bool:
    """Return whether more input would only pile up here, since the server paces each client."""
    return client.unsent_bytes > 0 or client.unanswered_moves > _MAX_UNANSWERED_MOVES
