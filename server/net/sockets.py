"""Opens the listening socket, and sets up those that it accepts."""

import errno
import ipaddress
import socket
import sys
from contextlib import suppress
from dataclasses import dataclass

from ..errors import InputError

IpAddress = ipaddress.IPv4Address | ipaddress.IPv6Address

_ALL_IPV4 = ipaddress.IPv4Address("0.0.0.0")
_ALL_IPV6 = ipaddress.IPv6Address("::")
_BACKLOG = 4096
# By default the kernel buffers megabytes for a client, which hides one that has stopped reading.
_SEND_BUFFER_BYTES = 64 * 1024
_DESCRIPTORS_WANTED = 1024 * 1024
# Python raises no ConnectionError for ERROR_UNEXP_NET_ERR, ERROR_NETNAME_DELETED or WSAENOTCONN.
_WINDOWS_HANG_UPS = (59, 64, 10057)


@dataclass(frozen=True)
class Binding:
    """Where a server listens. If the address is `::`, then `is_dual_stack` adds all of IPv4."""

    address: IpAddress
    is_dual_stack: bool = False

    def covers(self, address: IpAddress) -> bool:
        """Return whether the server listens on this one of the machine's addresses."""
        if self.address.is_unspecified:
            return self.is_dual_stack or address.version == self.address.version
        return address == self.address


def choose_binding(host: str | None) -> Binding:
    """Return where to listen for this host, or raise InputError if it is unknown.

    None, `*` and `::` mean every interface, in both IPv4 and IPv6 if this machine can do that with
    one socket. `0.0.0.0` means every interface, in IPv4 alone.
    """
    if host is None or host == "*":
        if socket.has_dualstack_ipv6():
            return Binding(_ALL_IPV6, is_dual_stack=True)
        return Binding(_ALL_IPV4)
    addresses = resolve(host)
    if not addresses:
        raise InputError(f"{host} is not a known host name; check --host")
    address = min(addresses, key=lambda each: each.version)  # IPv4 is preferred.
    if address.version == 4 or not address.is_unspecified:
        return Binding(address)
    if socket.has_dualstack_ipv6():
        return Binding(_ALL_IPV6, is_dual_stack=True)
    return Binding(_ALL_IPV6 if _has_ipv6() else _ALL_IPV4)


def resolve(host: str) -> list[IpAddress]:
    """Return the addresses that a name or a number stands for, or none if it is unknown."""
    try:
        addresses = [ipaddress.ip_address(host)]
    except ValueError:
        try:
            choices = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
        except (socket.gaierror, UnicodeError):
            return []
        # This keeps the interface of a link-local address, which the first field lacks.
        numeric = socket.NI_NUMERICHOST | socket.NI_NUMERICSERV
        addresses = [
            ipaddress.ip_address(socket.getnameinfo(choice[4], numeric)[0]) for choice in choices
        ]
    return [_unmapped(address) for address in addresses]


def _unmapped(address: IpAddress) -> IpAddress:
    """Return an address such as ::ffff:127.0.0.1 as the IPv4 address that it is."""
    if isinstance(address, ipaddress.IPv6Address) and address.ipv4_mapped is not None:
        return address.ipv4_mapped
    return address


def _has_ipv6() -> bool:
    try:
        socket.socket(socket.AF_INET6).close()
    except OSError:
        return False
    return socket.has_ipv6


def listen(host: str | None, port: int, flag: str = "--port") -> socket.socket:
    """Return a socket that listens where `choose_binding` says.

    There is only one socket, so that port 0 gives IPv4 and IPv6 the same port.
    """
    binding = choose_binding(host)
    not_here = f"{binding.address} is not an address of this machine; check --host"
    try:
        # This turns the interface in an address such as fe80::1%eth0 into its number.
        choices = socket.getaddrinfo(str(binding.address), port, type=socket.SOCK_STREAM)
        family, _, _, _, address = choices[0]
        return socket.create_server(
            address, family=family, backlog=_BACKLOG, dualstack_ipv6=binding.is_dual_stack
        )
    except (socket.gaierror, UnicodeError):
        cause = not_here
    except OSError as failure:
        cause = {
            errno.EADDRINUSE: f"port {port} is in use; stop that server or give another {flag}",
            errno.EACCES: f"port {port} needs privileges; give a {flag} above 1023",
            errno.EADDRNOTAVAIL: not_here,
            errno.EAFNOSUPPORT: "this machine has no IPv6; give an IPv4 address as --host",
        }.get(failure.errno or 0, f"cannot listen on port {port}: {failure.strerror}")
    raise InputError(cause)


def is_free(host: str, port: int) -> bool:
    """Return whether no server is listening there, not even one whose process is stopped."""
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            if sys.platform != "win32":  # There it would take the port from a listener.
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((host, port))
    except OSError as failure:
        return failure.errno != errno.EADDRINUSE
    return True


def overlap(host: str, other: str) -> bool:
    """Return whether either address covers the other, so that they cannot share a port."""
    return any(ipaddress.ip_address(each).is_unspecified for each in (host, other))


def is_hang_up(error: BaseException | None) -> bool:
    """Return whether the error means only that one client has gone."""
    windows_code = getattr(error, "winerror", None)
    return isinstance(error, ConnectionError) or windows_code in _WINDOWS_HANG_UPS


def tune(accepted: socket.socket) -> None:
    accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    accepted.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)


def raise_descriptor_limit() -> int:
    """Raise this process's limit on open files as far as it can go, and return the limit."""
    if sys.platform == "win32":
        return _DESCRIPTORS_WANTED
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _DESCRIPTORS_WANTED if hard == resource.RLIM_INFINITY else hard
    while wanted > soft:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return wanted
        wanted //= 2  # macOS reports no hard limit, but refuses what is over a limit of its own.
    return soft
