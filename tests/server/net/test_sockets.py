"""What each --host does, and what is printed about it. No socket here ever listens."""

import errno
import socket

import pytest

from netboggle.cli.serving.invitation import Invitation
from netboggle.server.errors import InputError
from netboggle.server.net import sockets

ALL_IPV6 = ["::", "::0", "0::", "0:0:0:0:0:0:0:0", "::0.0.0.0", "::%1"]
ALL_IPV4 = ["0.0.0.0", "0", "0.0", "0x0", "000.000.000.000", "::ffff:0.0.0.0"]

needs_dual_stack = pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="there is no IPv6")


@pytest.fixture(autouse=True)
def _never_listen(monkeypatch):
    monkeypatch.setattr(socket.socket, "listen", lambda *_: None)


@pytest.fixture
def without_ipv6(monkeypatch):
    class Ipv4Socket(socket.socket):
        def __init__(self, family, *rest):
            if family == socket.AF_INET6:
                raise OSError(errno.EAFNOSUPPORT, "Address family not supported by protocol")
            super().__init__(family, *rest)

    monkeypatch.setattr(socket, "socket", Ipv4Socket)


def outcome(host):
    """Return the socket's address, the versions of IP that it takes, and what the host is told."""
    binding = sockets.choose_binding(host)
    # boggle-server passes on the address that it chose, which must then be chosen again.
    assert sockets.choose_binding(str(binding.address)) == binding
    with sockets.listen(host, 0) as bound:
        if bound.family == socket.AF_INET:
            versions = {4}
        elif bound.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY):
            versions = {6}
        else:
            versions = {4, 6}
        line = Invitation(host, binding, "attic").lines(99)[0]
        return bound.getsockname()[0], versions, line.partition("listening on ")[2]


@needs_dual_stack
@pytest.mark.parametrize("host", [None, "*", *ALL_IPV6])
def test_all_interfaces_means_both_versions(host):
    shown = "[::]" if host else "0.0.0.0"
    assert outcome(host) == ("::", {4, 6}, f"{shown}:99 (all interfaces)")


@pytest.mark.parametrize("host", ALL_IPV4)
def test_an_ipv4_wildcard_opens_nothing_to_ipv6(host):
    assert outcome(host) == ("0.0.0.0", {4}, "0.0.0.0:99 (all interfaces, IPv4 only)")


@pytest.mark.parametrize("host", [None, "*", *ALL_IPV6, *ALL_IPV4])
def test_without_ipv6_every_wildcard_is_ipv4(host, without_ipv6):
    assert outcome(host) == ("0.0.0.0", {4}, "0.0.0.0:99 (all interfaces, IPv4 only)")


def test_without_ipv6_one_of_its_addresses_is_refused(without_ipv6):
    with pytest.raises(InputError, match="has no IPv6"):
        sockets.listen("::1", 0)


@needs_dual_stack
def test_a_system_that_keeps_the_versions_apart(monkeypatch):
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: False)
    assert outcome(None) == ("0.0.0.0", {4}, "0.0.0.0:99 (all interfaces, IPv4 only)")
    assert outcome("::") == ("::", {6}, "[::]:99 (all interfaces, IPv6 only)")


@pytest.mark.parametrize("host", ["127.0.0.1", "127.1", "localhost", "::ffff:127.0.0.1"])
def test_loopback_however_it_is_spelled(host):
    address, versions, line = outcome(host)
    assert (address, versions) == ("127.0.0.1", {4})
    assert line.endswith(":99 (this machine only)")


def test_a_name_that_cannot_be_one():
    with pytest.raises(InputError, match="not a known host name"):
        sockets.listen("a..b", 0)
