import ifaddr
import pytest

from gridparty_server.transport import addresses

WIFI = "192.168.1.20"


def adapter(description, name, ip, prefix=24):
    """On Windows the adapter has its maker's description, and each address the adapter's name."""
    return ifaddr.Adapter(name, description, [ifaddr.IP(ip, prefix, name)])


@pytest.mark.parametrize(
    "wifi",
    [
        adapter("Intel(R) Wi-Fi 6 AX201 160MHz", "WLAN", WIFI),
        adapter("Realtek PCIe GbE Family Controller", "以太网", WIFI),
        adapter("Hyper-V Virtual Ethernet Adapter #2", "vEthernet (External Switch)", WIFI),
        adapter("en0", "en0", WIFI),
        adapter("wlp2s0", "wlp2s0", WIFI),
    ],
)
def test_the_address_that_guests_can_reach_comes_first(monkeypatch, wifi):
    others = [
        adapter("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)", "172.20.16.1", 20),
        adapter("VMware Virtual Ethernet Adapter for VMnet8", "VMnet8", "192.168.0.2"),
        adapter("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2", "192.168.56.1"),
        adapter("TAP-Windows Adapter V9", "Local Area Connection", "10.8.0.6"),
        adapter("Some Maker's Adapter", "Ethernet 3", "10.5.0.2", 32),
        adapter("Meta", "Meta", "198.18.0.2", 30),
        adapter("Realtek USB", "Ethernet 4", "169.254.7.7", 16),
        adapter("Realtek USB", "Ethernet 4", ("2001:db8::5", 0, 0), 64),
        *(adapter(name, name, "10.0.0.2") for name in ("tun0", "utun3", "wg0", "docker0")),
        adapter("lo", "lo", "127.0.0.1", 8),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [*others, wifi])
    found = addresses.ips_behind("::")
    assert (found[:2], found[-1]) == ([WIFI, "2001:db8::5"], "169.254.7.7")
    assert "127.0.0.1" not in found
