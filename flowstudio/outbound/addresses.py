"""Which addresses a flow may connect to: public ones, and those that the operator lists."""

from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from typing import TypeAlias

Network: TypeAlias = IPv4Network | IPv6Network

ALLOW_VARIABLE = "FLOWSTUDIO_ALLOW_NETWORKS"

_GLOBAL_UNICAST = IPv6Network("2000::/3")
_NAT64 = IPv6Network("64:ff9b::/96")

# `is_global` passes each of these, in some or all versions of Python.
_NOT_PUBLIC = (
    IPv4Network("168.63.129.16/32"),  # Azure's host agent
    IPv4Network("192.0.0.0/24"),  # protocol assignments
    IPv4Network("192.88.99.0/24"),  # 6to4 relays
    IPv4Network("224.0.0.0/4"),  # multicast
    IPv6Network("2001::/23"),  # protocol assignments, Teredo among them
    IPv6Network("2002::/16"),  # 6to4
    IPv6Network("3fff::/20"),  # documentation
)


def parse_networks(text: str) -> list[Network]:
    """Read a list such as `10.2.0.0/16, 127.0.0.1`."""
    try:
        return [ip_network(part, strict=False) for part in text.replace(",", " ").split()]
    except ValueError as error:
        raise ValueError(f"{ALLOW_VARIABLE} must be a list such as 10.2.0.0/16,127.0.0.1/32: {error}") from None


def may_connect(address: str, allowed: Sequence[Network]) -> bool:
    target = _destination(ip_address(address))
    return any(target in network for network in allowed) or _is_public(target)


def _destination(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """Where the packets end up, since an IPv6 address can stand for an IPv4 one."""
    if isinstance(address, IPv6Address) and (address.ipv4_mapped or address in _NAT64):
        return IPv4Address(address.packed[-4:])
    return address


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if address.version == 6 and address not in _GLOBAL_UNICAST:
        return False
    return address.is_global and not any(address in network for network in _NOT_PUBLIC)
