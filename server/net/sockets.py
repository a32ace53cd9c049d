"""Opens the listening socket, and sets up those that it accepts."""

import errno
import ipaddress
import socket
import sys
from contextlib import suppress

from ..errors import InputError

_BACKLOG = 4096
# By default the kernel buffers megabytes for a client, which hides one that has stopped reading.
_SEND_BUFFER_BYTES = 64 * 1024
_DESCRIPTORS_WANTED = 1024 * 1024


def listen(host: str | None, port: int) -> socket.socket:
    """Return a listening socket. A `host` of None means every interface.

    There is only one socket, so that port 0 gives IPv4 and IPv6 the same port.
    """
    try:
        if host is None and socket.has_dualstack_ipv6():
            return socket.create_server(
                ("", port), family=socket.AF_INET6, backlog=_BACKLOG, dualstack_ipv6=True
            )
        choices = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
        ipv4_choices = [choice for choice in choices if choice[0] == socket.AF_INET]
        family, _, _, _, address = (ipv4_choices or choices)[0]
        return socket.create_server(address, family=family, backlog=_BACKLOG)
    except (socket.gaierror, UnicodeError):
        cause = f"{host} is not a known host name; check --host"
    except OSError as failure:
        cause = {
            errno.EADDRINUSE: f"port {port} is in use; stop that server or give another --port",
            errno.EACCES: f"port {port} needs privileges; give a --port above 1023",
            errno.EADDRNOTAVAIL: f"{host} is not an address of this machine; check --host",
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


def tune(accepted: socket.socket) -> None:
    accepted.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    accepted.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)


def address_of(host: str) -> str:
    """Return the address that limits are counted by. In IPv6 it is the /64, a household."""
    address = ipaddress.ip_address(host.partition("%")[0])
    if isinstance(address, ipaddress.IPv4Address):
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


def raise_descriptor_limit() -> int:
    """Raise this process's limit on open files as far as it can go, and return the limit."""
    if sys.platform == "win32":
        return _DESCRIPTORS_WANTED
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _DESCRIPTORS_WANTED if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        return wanted
    return soft
