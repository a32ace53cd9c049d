"""Finds this machine's own addresses, and chooses those that friends are likely to reach."""

import ipaddress
import re
from collections.abc import Iterable
from dataclasses import dataclass

from ...server.net.sockets import Binding, IpAddress

_MAX_ADDRESSES = 3

# Linux and macOS give an interface a short name, and Windows a description.
_BRIDGE = re.compile(
    r"^(docker|br-[0-9a-f]{12}|veth|virbr|lxcbr|lxdbr|incusbr|podman|cni|flannel|cali|vboxnet"
    r"|vmnet|bridge1\d\d)|Hyper-V|VirtualBox|VMware Virtual",
    re.IGNORECASE,
)
_TUNNEL = re.compile(
    r"^(tun|tap|utun|wg|ppp|zt|ipsec)|tailscale|wireguard|wintun|zerotier|vpn", re.IGNORECASE
)
# Home routers mostly use the first of these, schools the second, and containers the third.
_USUAL_NETWORKS = [
    ipaddress.ip_network(network) for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")
]


@dataclass(frozen=True)
class Interface:
    """One address of a network interface."""

    name: str
    address: IpAddress


def read_interfaces() -> list[Interface]:
    """Ask the system for its interfaces. This sends nothing to the network."""
    import ifaddr  # It is imported late, since it is slow to load and only a server needs it.

    try:
        adapters = ifaddr.get_adapters()
    except OSError:  # A sandbox may forbid it. The machine's name is still shown.
        return []
    return [
        Interface(
            adapter.nice_name, ipaddress.ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
        )
        for adapter in adapters
        for ip in adapter.ips
    ]


def likely_addresses(interfaces: Iterable[Interface], binding: Binding) -> list[IpAddress]:
    """Return a few addresses on which the server listens, the likeliest on a home network first."""
    served = [each for each in interfaces if binding.covers(each.address) and _is_usable(each)]
    usual = [each for each in served if not _is_last_resort(each)]
    ranked = sorted(usual or served, key=_rank)
    # An IPv6 address is long to type, so it is shown only if nothing is likelier.
    shown = ranked[:1] + [each for each in ranked[1:] if each.address.version == 4]
    return list(dict.fromkeys(each.address for each in shown))[:_MAX_ADDRESSES]


def _is_usable(interface: Interface) -> bool:
    address = interface.address
    if address.is_loopback or address.is_unspecified:
        return False
    # Such an address works only with the name of an interface of the friend's own machine.
    return not (address.version == 6 and address.is_link_local)


def _is_last_resort(interface: Interface) -> bool:
    return interface.address.is_link_local or bool(_BRIDGE.search(interface.name))


def _rank(interface: Interface) -> tuple[bool, int, int]:
    address = interface.address
    place = next(
        (index for index, network in enumerate(_USUAL_NETWORKS) if address in network),
        len(_USUAL_NETWORKS),
    )
    return bool(_TUNNEL.search(interface.name)), address.version, place
