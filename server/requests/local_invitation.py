"""Decides who is told how others can join, since that gives away the machine's own addresses."""

import ipaddress
from collections.abc import Iterable

from ...protocol.messages import Invitation

# No client on the internet has an address in these. "::/64" is how limits count IPv6's loopback.
_LOCAL_NETWORKS = (
    *("127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "169.254.0.0/16"),
    *("::/64", "fc00::/7", "fe80::/10"),
)


class LocalInvitation:
    def __init__(
        self,
        invitation: Invitation,
        own_addresses: Iterable[ipaddress.IPv4Address | ipaddress.IPv6Address],
    ) -> None:
        self._invitation = invitation
        self._networks = [ipaddress.ip_network(network) for network in _LOCAL_NETWORKS]
        # In IPv6 a household has public addresses, in one /64. In IPv4, the neighbours of a
        # public address are strangers.
        self._networks += [
            ipaddress.IPv6Network((int(address), 64), strict=False)
            for address in own_addresses
            if address.version == 6
        ]

    def for_client(self, address: str) -> Invitation | None:
        """Return the invitation, or None if the client has come from the internet.

        `address` is the one that its limits are counted by, so in IPv6 it is a network.
        """
        first = ipaddress.ip_network(address).network_address
        return self._invitation if any(first in each for each in self._networks) else None
