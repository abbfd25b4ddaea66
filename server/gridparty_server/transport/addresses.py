"""Where the server listens, where players can reach it, and where a request came from."""

import errno
import socket
from collections.abc import Sequence
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address

import ifaddr

from gridparty.errors import GridpartyError
from gridparty_server.errors import PortInUse
from gridparty_server.ops.limits import Address

Networks = Sequence[IPv4Network | IPv6Network]
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "vethernet", "utun")


def listen(host: str, port: int) -> socket.socket:
    """One socket, on every interface if `host` is empty."""
    host = host.strip("[]")
    both = not host and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if both or ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, TypeError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise PortInUse(
                "Port {port} is in use. Stop the program that has it, or choose another --port.",
                port=port,
            ) from None
        raise GridpartyError(
            "Cannot listen on “{host}”, port {port}: {reason}. Check --host and --port.",
            host=host,
            port=port,
            reason=str(error),
        ) from None


def reachable_at(listener: socket.socket) -> list[str]:
    """The IP addresses that lead to `listener`, the likeliest first."""
    bound = ip_address(listener.getsockname()[0])
    if not bound.is_unspecified:
        return [str(bound)]
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
        for entry in adapter.ips:
            address = ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
            needs_zone = address.version == 6 and address.is_link_local
            if address.version <= bound.version and not (address.is_loopback or needs_zone):
                found.append((address.version, address.is_link_local, virtual, str(address)))
    return [entry[-1] for entry in sorted(found)] or ["127.0.0.1"]


def with_port(address: str, port: int) -> str:
    return f"[{address}]:{port}" if ":" in address else f"{address}:{port}"


def parse(text: str) -> Address:
    address = ip_address(text.strip())
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address


def among(address: Address, networks: Networks) -> bool:
    return any(address in network for network in networks)


def behind_proxies(peer: Address, forwarded: list[str], trusted: Networks) -> Address:
    """Follow X-Forwarded-For back from the peer, for as long as each hop is a trusted proxy."""
    for hop in reversed(",".join(forwarded).split(",")):
        if not among(peer, trusted):
            break
        try:
            peer = parse(hop)
        except ValueError:
            break
    return peer
