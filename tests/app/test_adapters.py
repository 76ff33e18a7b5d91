"""Which address a class is given, on computers whose adapters are made up."""

import socket
from types import SimpleNamespace

import psutil
import pytest

from oddice.app.server import network

SCHOOL = "10.1.0.23"
MAKERS = "3C-A9-F4-12-34-56"
RANDOM = "5a:11:22:33:44:55"
CLOSED = [
    ("Ethernet 2", "10.8.0.2", "00-05-9A-3C-7A-00"),
    ("Ethernet 3", "10.8.0.2", "02-50-41-00-00-01"),
    ("Ethernet 4", "10.212.134.200", "00-09-0F-AA-00-01"),
    ("LAN-Verbindung", "10.8.0.6", "00-FF-6A-11-22-33"),
    ("OpenVPN Data Channel Offload", "10.8.0.6", None),
    ("School Wi-Fi (WireGuard)", "10.6.0.2", None),
    ("Tailscale", "100.101.102.103", None),
    ("ZeroTier One [8056c2e21c000001]", "10.147.17.5", RANDOM),
    ("vEthernet (WSL (Hyper-V firewall))", "172.22.96.1", "00-15-5D-01-02-03"),
    ("vEthernet (nat)", "172.30.0.1", "00-15-5D-01-02-03"),
    ("Ethernet 5", "192.168.56.1", "0A-00-27-00-00-0C"),
    ("VMware Network Adapter VMnet8", "192.168.80.1", "00-50-56-C0-00-08"),
    ("Bluetooth Network Connection", "169.254.3.4", MAKERS),
    ("utun3", "10.8.0.2", None),
    ("cscotun0", "10.8.0.2", None),
    ("tailscale0", "100.101.102.103", "00:00:00:00:00:00"),
    ("tap0", "10.8.0.2", RANDOM),
    ("docker0", "172.17.0.1", RANDOM),
    ("br-0123456789ab", "172.18.0.1", RANDOM),
    ("virbr0", "192.168.122.1", "52:54:00:01:02:03"),
]
REAL = [
    ("Wi-Fi", SCHOOL, RANDOM),
    ("WLAN 2", SCHOOL, MAKERS),
    ("Ethernet", SCHOOL, MAKERS),
    ("イーサネット", SCHOOL, MAKERS),
    ("Ethernet", SCHOOL, "00-15-5D-01-02-03"),
    ("vEthernet (External)", SCHOOL, MAKERS),
    ("en0", SCHOOL, RANDOM),
    ("wlp3s0", SCHOOL, MAKERS),
    ("eth0", SCHOOL, "02:42:ac:11:00:02"),
    ("br0", SCHOOL, RANDOM),
]


@pytest.fixture
def address_with(monkeypatch):
    def entries(address, hardware, netmask="255.255.255.0"):
        link = [SimpleNamespace(family=psutil.AF_LINK, address=hardware)] if hardware else []
        return [*link, SimpleNamespace(family=socket.AF_INET, address=address, netmask=netmask)]

    def find(*adapters, down=()):
        described = {name: entries(*rest) for name, *rest in [("lo", "127.0.0.1", None), *adapters]}
        states = {name: SimpleNamespace(isup=name not in down) for name in described}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: described)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
        return network.network_host("0.0.0.0")

    return find


@pytest.mark.parametrize("real", REAL, ids=str)
def test_a_class_gets_the_real_adapters_address_among_any_vpns(address_with, real):
    assert address_with(*CLOSED, real) == SCHOOL


@pytest.mark.parametrize("closed", CLOSED, ids=str)
def test_a_vpn_or_a_virtual_network_is_not_given_even_if_there_is_no_other(address_with, closed):
    assert address_with(closed, REAL[0], down=["Wi-Fi"]) == "127.0.0.1"


@pytest.mark.parametrize(
    ("unknown", "real"),
    [
        (("Ethernet 2", "10.8.0.2", MAKERS), ("Wi-Fi", SCHOOL, RANDOM)),
        (("Ethernet 2", "10.8.0.2", MAKERS, "255.255.255.255"), ("Ethernet", SCHOOL, MAKERS)),
        (("Ethernet 2", "10.8.0.2", RANDOM), ("Ethernet", SCHOOL, MAKERS)),
        (("bridge100", "192.168.64.1", RANDOM), ("en5", SCHOOL, RANDOM)),
    ],
    ids=str,
)
def test_a_doubtful_adapter_is_given_only_if_there_is_no_better(address_with, unknown, real):
    assert address_with(unknown, real) == SCHOOL
    assert address_with(unknown) == unknown[1]


def test_a_windows_computer_with_no_adapters_is_on_no_network(monkeypatch):
    def fail():
        raise RuntimeError("GetAdaptersAddresses() syscall failed.")

    monkeypatch.setattr(psutil, "net_if_addrs", fail)
    assert network.network_host("0.0.0.0") == "127.0.0.1"
