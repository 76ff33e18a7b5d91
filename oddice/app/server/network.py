"""Ports and addresses."""

import errno
import ipaddress
import os
import socket
from contextlib import suppress

from tornado.httputil import HTTPServerRequest

from oddice.app.server import adapters
from oddice.base.errors import OddiceError
from oddice.rooms.guessing import network_of

DEFAULT_PORT = 8866
_PORTS_TRIED = 1000
"""Hyper-V and WSL reserve ports by the hundred."""


def claim(host: str, port: int | None) -> socket.socket:
    """Listens on a port that is free at every address. With none, the default one or the next."""
    failure = None
    addresses = ["127.0.0.1", "0.0.0.0", *(one.address for one in adapters.running())]
    for candidate in range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED) if port is None else [port]:
        try:
            if candidate and _is_taken(candidate, addresses):
                raise OSError(errno.EADDRINUSE, "Another program has it, perhaps another oddice")
            return listen(host, candidate)
        except OSError as error:
            failure = str(error.strerror).partition(" (while")[0]
    raise OddiceError(
        f"Can't listen on {host}, port {port or DEFAULT_PORT}: {failure}. Try another --host or"
        " --port."
    )


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # A class is given an IPv4 address.
    both = host == "::" and socket.has_dualstack_ipv6()
    return socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both)


def _is_taken(port: int, addresses: list[str]) -> bool:
    """Windows and macOS let two programs share a port if one has 0.0.0.0 and one 127.0.0.1.

    The teacher would then be on one server, and the class on the other. These sockets never
    listen, so no firewall asks about them.
    """
    for address in addresses:
        with socket.socket() as probe:
            # Otherwise connections that have just ended count. On Windows it means "take it over".
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
            try:
                probe.bind((address, port))
            except OSError as error:
                if error.errno == errno.EADDRINUSE:
                    return True
    return False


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
    return adapters.address_for_a_class() or "127.0.0.1"


def allow_many_files() -> None:
    """macOS allows 256 open files by default, and each page needs one or more."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else min(10_240, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
