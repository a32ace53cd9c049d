"""Words what a server prints at its start: where it listens, and what friends should type."""

import hashlib
import ipaddress
import re
import ssl
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ...protocol import messages
from ...protocol.gateway import Listening
from ...protocol.invitation import ssh_command, with_port
from ...protocol.text import printable
from ...server.errors import InputError
from ...server.net import sockets
from ...server.net.tls import Tls
from ..common.shell import quoted_for_shell
from .interfaces import Interface, likely_addresses

# A file's name or a host's that can be typed in any shell without quotes.
_PLAIN_NAME = re.compile(r"\w[\w.-]*", re.ASCII)
_MAX_HOSTS_SHOWN = 5


def file_to_trust(tls: Tls, data_folder: Path) -> Path | None:
    """Return the file that clients need for --trust, or None if --tls is enough.

    If the host's own file is not fit to hand out, write the certificate alone to the data folder.
    """
    if tls.is_trusted_by_system():
        return None
    if tls.public_file and _PLAIN_NAME.fullmatch(tls.public_file.name):
        return tls.public_file.absolute()
    # The digest keeps apart the certificates of servers that share the folder.
    digest = hashlib.sha256(tls.certificate).hexdigest()[:8]
    copy = data_folder.absolute() / f"certificate-{digest}.pem"
    try:
        copy.write_text(ssl.DER_cert_to_PEM_cert(tls.certificate), encoding="ascii")
    except OSError as error:
        raise InputError(f"cannot copy the certificate to {copy}: {error.strerror}") from None
    return copy


@dataclass(frozen=True)
class Invitation:
    host: str | None  # The value of --host.
    binding: sockets.Binding
    machine_name: str
    tls: Tls | None = None
    trusted_file: Path | None = None
    interfaces: Sequence[Interface] = ()
    ssh: Listening | None = None

    def lines(self, port: int) -> list[str]:
        lines = [f"Boggle is listening on {self._where(port)}"]
        if self.ssh:
            lines.append(f"It also takes ssh on {self._where(self.ssh.port)}")
        if self.tls:
            lines += self._with_tls(self.tls, port)
        elif self.binding.address.is_loopback:
            lines += self._for_this_machine(self._own_name(), port)
        else:
            lines += self._for_friends(self._own_hosts(), port)
        if self.ssh:
            commands = [" ".join(ssh_command(host, self.ssh.port)) for host in self._own_hosts()]
            lines += _choices("With nothing installed", commands)
            lines.append(f"The host key's fingerprint is {self.ssh.fingerprint}")
        lines.append("Ctrl-C stops the server.")
        return [printable(line) for line in lines]

    def message(self, port: int, *, has_password: bool) -> messages.Invitation | None:
        """Return the same for clients to show, or None if it would name no way to join."""
        message = messages.Invitation(
            hosts=self._hosts_for_friends(),
            port=port,
            password=has_password,
            tls=self.tls is not None,
        )
        if self.trusted_file:
            message["trust"] = self.trusted_file.name
        if self.ssh:
            message["ssh"] = messages.SshInvitation(
                hosts=self._own_hosts(), port=self.ssh.port, fingerprint=self.ssh.fingerprint
            )
        return message if message["hosts"] or self.ssh else None

    def _where(self, port: int) -> str:
        address = self.binding.address
        if self.binding.is_dual_stack:
            # Scripts read this line, and without --host they expect an IPv4 address.
            shown = str(address) if self.host else "0.0.0.0"
            reach = " (all interfaces)"
        elif address.is_unspecified:
            shown = str(address)
            reach = f" (all interfaces, IPv{address.version} only)"
        else:
            shown = self._own_name()
            reach = " (this machine only)" if address.is_loopback else ""
        return with_port(shown, port) + reach

    def _own_name(self) -> str:
        """Return the name or address by which the server is known, whatever its certificate."""
        if self.host is None or self.binding.address.is_unspecified:
            return self.machine_name
        return self.host

    def _own_hosts(self) -> list[str]:
        """Return the names and addresses that are known to lead here, the likeliest first."""
        address = self.binding.address
        if address.is_loopback:
            return [self._own_name()]
        if not address.is_unspecified:
            return list(dict.fromkeys([self._own_name(), str(address)]))
        # The name comes last, because a home network often cannot resolve it.
        return [*map(str, likely_addresses(self.interfaces, self.binding)), self._own_name()]

    def _hosts_for_friends(self) -> list[str]:
        """Return the hosts by which `boggle-client` can join from another machine."""
        tls = self.tls
        if self.binding.address.is_loopback:
            return []
        if tls is None:
            return self._own_hosts()
        if hosts := [host for host in self._own_hosts() if tls.covers(host)]:
            return hosts
        host = _first_covered(tls, self._possible_public_hosts(tls))
        return [host] if host else []

    def _with_tls(self, tls: Tls, port: int) -> list[str]:
        """Return how to join by a host that the certificate covers, or else why nobody can."""
        if fault := tls.fault():
            return [f"Nobody can join, because clients refuse the certificate ({fault})."]

        if usable := self._hosts_for_friends():
            lines = self._for_friends(usable, port)
            if usable[0] not in self._own_hosts():
                lines.append(
                    f"The certificate is for {usable[0]}, so that must lead to this machine."
                )
            return lines

        hosts = ", ".join(tls.hosts[:_MAX_HOSTS_SHOWN]) or "no host"
        if len(tls.hosts) > _MAX_HOSTS_SHOWN:
            hosts += " and others"
        mismatch = f"The certificate does not cover {self._own_name()}; it names {hosts}."
        if host := _first_covered(tls, self._local_hosts()):
            lines = self._for_this_machine(host, port)
            if not self.binding.address.is_loopback:
                lines.append(f"No address for friends fits. {mismatch}")
            return lines
        return [
            f"No address fits. {mismatch}",
            "Players need a name that it covers and that leads here, or else a new certificate.",
            f"With such a name, they add: {self._tls_flag(for_friends=True)}",
            *self._file_note(),
        ]

    def _possible_public_hosts(self, tls: Tls) -> list[str]:
        """Return the hosts that might lead here from another machine, the likeliest first.

        They are not looked up, since behind a router this machine cannot tell which ones do.
        """
        hosts = []
        for host in [self.machine_name, *tls.hosts]:
            try:
                address = ipaddress.ip_address(host)
            except ValueError:
                if _PLAIN_NAME.fullmatch(host) and not _is_localhost(host):
                    hosts.append(host)
            else:
                if self._serves_family_of(address) and not address.is_loopback:
                    hosts.append(host)
        machine = _first_label(self.machine_name)
        return sorted(hosts, key=lambda host: _first_label(host) != machine)

    def _local_hosts(self) -> list[str]:
        """Return the hosts by which only this machine reaches the server."""
        address = self.binding.address
        if address.is_loopback:
            hosts = [self._own_name(), str(address)]
            if address in sockets.resolve("localhost"):
                hosts.append("localhost")
            return hosts
        if address.is_unspecified:
            return [
                host
                for host in ("localhost", "127.0.0.1", "::1")
                if any(self._serves_family_of(each) for each in sockets.resolve(host))
            ]
        return []

    def _serves_family_of(self, address: sockets.IpAddress) -> bool:
        return self.binding.is_dual_stack or address.version == self.binding.address.version

    def _for_this_machine(self, host: str, port: int) -> list[str]:
        command = f"boggle-client {with_port(host, port)} {self._tls_flag(for_friends=False)}"
        return [f"In another terminal, type: {command.rstrip()}"]

    def _for_friends(self, hosts: list[str], port: int) -> list[str]:
        flag = self._tls_flag(for_friends=True)
        commands = [f"boggle-client {with_port(host, port)} {flag}".rstrip() for host in hosts]
        return [*_choices("Friends join with", commands), *self._file_note()]

    def _tls_flag(self, *, for_friends: bool) -> str:
        if self.tls is None:
            return ""
        if self.trusted_file is None:
            return "--tls"
        if for_friends:
            return f"--trust {self.trusted_file.name}"
        return f"--trust {quoted_for_shell(str(self.trusted_file))}"

    def _file_note(self) -> list[str]:
        if self.trusted_file is None:
            return []
        return [f"First give them this file, which holds no private key: {self.trusted_file}"]


def _choices(label: str, commands: list[str]) -> list[str]:
    first, *others = commands
    return [f"{label}: {first}", *(f"{'or':>{len(label)}}: {other}" for other in others)]


def _first_covered(tls: Tls, hosts: list[str]) -> str | None:
    return next((host for host in hosts if tls.covers(host)), None)


def _first_label(host: str) -> str:
    return host.lower().partition(".")[0]


def _is_localhost(name: str) -> bool:
    return "localhost" in name.lower().split(".")
