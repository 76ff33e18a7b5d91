"""Ports and addresses."""

import ipaddress
import re
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from tornado.httputil import HTTPServerRequest

from oddice.errors import OddiceError
from oddice.rooms.guessing import network_of

DEFAULT_PORT = 8866
_PORTS_TRIED = 50
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vboxnet",
    "vEthernet",
    "VirtualBox",
    "VMware",
)
_TUNNELS = ("tun", "utun", "wg", "ppp", "ipsec")
_LINUX_ROUTE = r"^(?P<way>\S+)\s+0{8}\s+(?:\w+\s+){4}(?P<cost>\d+)\s+0{8}\s"
_WINDOWS_ROUTE = r"^ *0\.0\.0\.0 +0\.0\.0\.0 +.+? +(?P<way>\d+(?:\.\d+){3}) +(?P<cost>\d+)"
_MAC_ROUTE = r"^default +\S+ +\S+ +(?:\d+ +)*(?P<way>\w+)"


def listen(host: str, port: int | None) -> socket.socket:
    """Without a port, the default one or the next that is free."""
    failure = None
    for candidate in range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED) if port is None else [port]:
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            return socket.create_server((host, candidate), family=family, backlog=2048)
        except OSError as error:
            failure = str(error.strerror).partition(" (while")[0]
    raise OddiceError(
        f"Can't listen on {host}, port {port or DEFAULT_PORT}: {failure}. Try another --host or"
        " --port."
    )


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def visitor_address(request: HTTPServerRequest, behind_proxy: bool) -> str:
    """What the limits on guessing count by."""
    peer = request.remote_ip or ""
    if behind_proxy and is_loopback(peer):
        # The last one is what our own proxy saw. A visitor can forge those before it.
        peer = request.headers.get("X-Forwarded-For", peer).split(",")[-1].strip()
    return network_of(peer)


def local_host(host: str) -> str:
    """How this computer reaches a server that listens on `host`."""
    host = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"[{host}]" if ":" in host else host


def network_host(host: str) -> str:
    """How other devices reach it."""
    if host not in ("0.0.0.0", "", "::"):
        return local_host(host)
    import psutil

    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name, entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET
        if not entry.address.startswith(("127.", "169.254."))
    ]
    # A VPN takes the default route, but the class is not on it.
    routed = [
        address
        for way in _default_routes()
        for name, address in found
        if way in (name, address) and not name.startswith(_TUNNELS)
    ]
    real = [address for name, address in found if not name.startswith(_VIRTUAL + _TUNNELS)]
    return next(iter([*routed, *real, *(address for _, address in found)]), "127.0.0.1")


def _default_routes() -> list[str]:
    """The name or address of each one's adapter, best first, from the system's routing table."""
    try:
        if sys.platform == "linux":
            table, row = Path("/proc/net/route").read_text("utf-8", "replace"), _LINUX_ROUTE
        elif sys.platform == "win32":
            table, row = _output("route", "print", "-4"), _WINDOWS_ROUTE
        else:
            table, row = _output("netstat", "-rn", "-f", "inet"), _MAC_ROUTE
    except (OSError, subprocess.SubprocessError):
        return []
    routes = [match.groupdict() for match in re.finditer(row, table, re.MULTILINE)]
    return [route["way"] for route in sorted(routes, key=lambda route: int(route.get("cost", 0)))]


def _output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, timeout=5).stdout.decode(errors="replace")


def allow_many_files() -> None:
    """macOS allows 256 open files by default, and each page needs one or more."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else min(10_240, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
