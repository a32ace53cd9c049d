"""How the server and its SSH gateway both count limits by address."""

import ipaddress

IPV6_PREFIX = 64


def address_of(host: str) -> str:
    """Return the address that limits are counted by. In IPv6 it is the /64, a household."""
    address = ipaddress.ip_address(host.partition("%")[0])
    if isinstance(address, ipaddress.IPv4Address):
        return host
    household = ipaddress.IPv6Network((int(address), IPV6_PREFIX), strict=False)
    return str(address.ipv4_mapped or household)
