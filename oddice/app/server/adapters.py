"""Which of this computer's network addresses a class can reach.

The routing table is no guide, since a VPN takes the default route. Nor is a name enough: Windows
calls most VPNs' adapters "Ethernet 2" or the like, and only the hardware address tells them apart.
"""

import re
import socket
from dataclasses import dataclass

import psutil

# VPNs, and networks that lie inside this computer.
_CLOSED_NAME = re.compile(
    r"tap|zt|feth|ham\d|docker|podman|br-[0-9a-f]{12}|(vir|lx[cd]|incus)br|vmnet|vboxnet"
    r"|.*(vpn|zerotier|hamachi|zscaler|virtualbox|vmware|wsl|default switch|loopback)",
    re.IGNORECASE,
)
_CLOSED_HARDWARE = (
    "00:05:9a:3c:7a",  # Cisco AnyConnect
    "02:50:41:00:00",  # GlobalProtect
    "00:09:0f:aa:00",  # FortiClient
    "00:09:0f:fe:00",  # FortiClient
    "02:05:85:7f:eb",  # Ivanti and Pulse
    "00:60:73",  # SonicWall
    "00:ff",  # OpenVPN's TAP driver, which many others use
    "0a:00:27",  # VirtualBox
    "00:50:56:c0",  # VMware
)
_HYPER_V = "00:15:5d"
_WIRELESS_NAME = re.compile(r"wl|.*(wi.?fi|wlan|wireless)|en0$", re.IGNORECASE)


@dataclass(frozen=True)
class Adapter:
    name: str
    address: str
    netmask: str | None
    hardware: str

    @property
    def is_closed_to_a_class(self) -> bool:
        is_a_tunnel = not self.hardware.strip("0:")
        # A virtual machine's own adapter has Hyper-V's address too, but an ordinary name.
        is_a_switch = self.name.startswith("vEthernet") and self.hardware.startswith(_HYPER_V)
        is_known = _CLOSED_NAME.match(self.name) or self.hardware.startswith(_CLOSED_HARDWARE)
        return is_a_tunnel or is_a_switch or bool(is_known) or self.address.startswith("169.254.")

    @property
    def doubts(self) -> tuple[bool, ...]:
        """The gravest first. They also put last a VPN or a virtual network that we don't know."""
        return (
            self.netmask == "255.255.255.255",
            # The tablets are on the Wi-Fi.
            not _WIRELESS_NAME.match(self.name),
            # A computer takes the first address in a network that it has made itself.
            self.address.endswith(".1"),
            # This bit marks a hardware address that software made up.
            bool(int(self.hardware[:2], 16) & 2),
        )


def running() -> list[Adapter]:
    """One for each IPv4 address, but for loopback."""
    try:
        states, described = psutil.net_if_stats(), psutil.net_if_addrs()
    except RuntimeError:
        # Windows reports having no adapters as a failure.
        return []
    found = []
    for name, entries in described.items():
        hardware = next((one.address for one in entries if one.family == psutil.AF_LINK), "")
        found += [
            Adapter(name, one.address, one.netmask, hardware.lower().replace("-", ":"))
            for one in entries
            if one.family == socket.AF_INET and not one.address.startswith("127.")
            if name in states and states[name].isup
        ]
    return found


def address_for_a_class() -> str | None:
    """None if this computer is on no network that other devices can share."""
    usable = [adapter for adapter in running() if not adapter.is_closed_to_a_class]
    return min(usable, key=lambda adapter: adapter.doubts).address if usable else None
