"""What others need to know to join the room."""

import re
import shlex
from dataclasses import dataclass

from ..protocol.invitation import ssh_command, with_port
from ..protocol.messages import DEFAULT_PORT, Invitation
from . import phrases
from .view import View

PASSWORD_NOTE = "Ask the host for the password."
CLOSED_NOTE = "This room is closed to newcomers."
UNKNOWN_NOTE = "Ask the host how to join."

_PLAIN_NAME = re.compile(r"\w[\w.-]*")


@dataclass(frozen=True)
class JoinCommand:
    address: str  # The part that is hardest to copy, which may be shown larger.
    parts: list[str]  # A line may break between these.

    @property
    def text(self) -> str:
        return " ".join(self.parts)


@dataclass(frozen=True)
class Joining:
    """How this client reached the server, to which the server's invitation may add.

    It never holds a password, so none can be shown.
    """

    address: str = ""  # Empty if the client knows none that others could use.
    flags: tuple[str, ...] = ()  # Such as "--tls".
    has_password: bool = False  # Whether the server has one. The view tells of the room's.
    is_guess: bool = False  # The address has not been tried, so the invitation's is better.

    def commands(self, view: View) -> list[JoinCommand]:
        """Return a command for each program that can join. `ssh` is first, as everyone has it."""
        room = phrases.room_name(view)
        invitation = view.invitation
        commands = []
        if invitation and "ssh" in invitation and invitation["ssh"]["hosts"]:
            ssh = invitation["ssh"]
            commands.append(_for_ssh(ssh["hosts"][0], ssh["port"], room))
        if invitation and invitation["hosts"] and (self.is_guess or not self.address):
            address = client_address(invitation["hosts"][0], invitation["port"])
            commands.append(_for_client(address, room, _tls_flags(invitation)))
        elif self.address:
            commands.append(_for_client(self.address, room, self.flags))
        return commands

    def needs_password(self, view: View) -> bool:
        is_invited_with_one = bool(view.invitation and view.invitation["password"])
        return self.has_password or is_invited_with_one or has_room_password(view)

    def lines(self, view: View) -> list[str]:
        """Return all that there is to say, as plain lines."""
        if is_closed(view):
            return [CLOSED_NOTE]
        commands = self.commands(view)
        if not commands:
            return [UNKNOWN_NOTE]
        lines = [f"To join, type: {commands[0].text}"]
        lines += [f"or: {command.text}" for command in commands[1:]]
        return lines + self.notes(view)

    def notes(self, view: View) -> list[str]:
        """Return the sentences that go below the commands."""
        notes = [PASSWORD_NOTE] if self.needs_password(view) else []
        if hosts := _other_hosts(view.invitation):
            notes.append(f"If that fails, try {' or '.join(hosts)}.")
        return notes


def client_address(host: str, port: int) -> str:
    """Return a server's address as `boggle-client` takes it."""
    return host if port == DEFAULT_PORT else with_port(host, port)


def has_room_password(view: View) -> bool:
    return _setting(view, "password") not in (None, "none")


def is_closed(view: View) -> bool:
    """Return whether the host has closed the room to newcomers."""
    return _setting(view, "newcomers") == "closed"


def quoted(name: str) -> str:
    """Return the name as it is typed in a shell."""
    if _PLAIN_NAME.fullmatch(name):
        return name
    # Every shell takes double quotes, but these characters keep a meaning inside them.
    if not re.search(r'["$`\\!]', name):
        return f'"{name}"'
    return shlex.quote(name)


def _for_client(address: str, room: str, flags: tuple[str, ...]) -> JoinCommand:
    room_flag = [f"--room {quoted(room)}"] if room else []
    return JoinCommand(address, ["boggle-client", address, *room_flag, *flags])


def _for_ssh(host: str, port: int, room: str) -> JoinCommand:
    if room and not _PLAIN_NAME.fullmatch(room):
        # The visitor's shell takes off one pair of quotes, and the gateway the other.
        room = quoted(shlex.quote(room))
    return JoinCommand(host, ssh_command(host, port, f"room {room}" if room else ""))


def _tls_flags(invitation: Invitation) -> tuple[str, ...]:
    if "trust" in invitation:
        return (f"--trust {quoted(invitation['trust'])}",)
    return ("--tls",) if invitation["tls"] else ()


def _other_hosts(invitation: Invitation | None) -> list[str]:
    """Return the hosts that can stand in for the first command's."""
    if invitation is None:
        return []
    return (invitation["ssh"]["hosts"] if "ssh" in invitation else invitation["hosts"])[1:]


def _setting(view: View, key: str) -> str | None:
    settings = view.details["settings"] if view.details else []
    return next((setting["value"] for setting in settings if setting["key"] == key), None)
