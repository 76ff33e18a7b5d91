"""Ports and addresses."""

import ipaddress
import socket
from contextlib import suppress

from oddice.errors import OddiceError

DEFAULT_PORT = 8866
_PORTS_TRIED = 50


def listen(host: str, port: int | None) -> socket.socket:
    """Without a port, the default one or the next that is free."""
    failure = None
    for candidate in range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED) if port is None else [port]:
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            return socket.create_server((host, candidate), family=family, backlog=512)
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
        (
            name.startswith(("docker", "br-", "veth", "virbr", "vmnet", "utun", "vEthernet")),
            entry.address,
        )
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET
        if not entry.address.startswith(("127.", "169.254."))
    ]
    return min(found, key=lambda pair: pair[0])[1] if found else "127.0.0.1"


def allow_many_files() -> None:
    """macOS allows 256 open files by default, and a class's kernels need more."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else min(10_240, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
