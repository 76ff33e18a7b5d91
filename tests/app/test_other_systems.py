"""Routing tables, registries and socket limits that are not this machine's."""

import asyncio
import socket
import sys
from types import SimpleNamespace

import psutil
import pytest
from tornado.web import Application

from oddice.app import layout, network
from oddice.app.capacity import Capacity, CappedServer
from tests import serving
from tests.light_client import LightClient, run

WINDOWS = """IPv4-Routentabelle\r
     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik\r
          0.0.0.0          0.0.0.0   Auf Verbindung     192.168.56.1    281\r
          0.0.0.0          0.0.0.0         10.1.0.1        10.1.0.23     35\r
     192.168.56.0    255.255.255.0   Auf Verbindung     192.168.56.1     25\r
"""
LINUX = """Iface\tDestination\tGateway\tFlags\tRefCnt\tUse\tMetric\tMask\tMTU\tWindow\tIRTT
other\t0038A8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0
other\t00000000\t0138A8C0\t0003\t0\t0\t1000\t00000000\t0\t0\t0
en0\t00000000\t0100010A\t0003\t0\t0\t600\t00000000\t0\t0\t0
"""
MAC = """Destination        Gateway            Flags               Netif Expire
default            link#17            UCSg                utun3
default            10.1.0.1           UGScIg                en0
"""


@pytest.mark.parametrize(
    ("system", "table", "address"),
    [
        ("win32", WINDOWS, "10.1.0.23"),
        ("linux", LINUX, "10.1.0.23"),
        ("darwin", MAC, "10.1.0.23"),
        ("win32", "", "192.168.56.1"),
    ],
    ids=["Windows", "Linux", "macOS with a VPN", "no route"],
)
def test_the_class_address_is_the_default_routes(monkeypatch, system, table, address):
    adapters = {"utun3": "10.8.0.2", "other": "192.168.56.1", "en0": "10.1.0.23"}
    entries = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in adapters.items()}
    states = dict.fromkeys(adapters, SimpleNamespace(isup=True))
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(network, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(network, "_output", lambda *_: table)
    monkeypatch.setattr(network, "Path", lambda _: SimpleNamespace(read_text=lambda *_: table))
    assert network.network_host("0.0.0.0") == address


@pytest.fixture(scope="module")
def misinformed():
    """A server on a system that calls every file plain text."""
    port = serving.free_port()
    code = (
        "import mimetypes; from oddice.app.cli import main\n"
        "for end in ('.css', '.js', '.svg'): mimetypes.add_type('text/plain', end)\n"
        f"main(['serve', '--no-browser', '--port={port}'])"
    )
    with serving.Process([sys.executable, "-c", code], f"http://127.0.0.1:{port}/") as server:
        yield server


@pytest.mark.parametrize(
    ("name", "kind"),
    [("oddice.css", "text/css"), ("view.js", "text/javascript"), ("icon.svg", "image/svg+xml")],
)
def test_a_files_type_is_not_taken_from_the_system(misinformed, name, kind):
    reply = run(LightClient(misinformed.url).fetch(layout.asset_folder() + name))
    assert reply.headers["Content-Type"] == f"{kind}; charset=utf-8"


@pytest.mark.parametrize("kernels", [0, 10, 60, 2000])
def test_windows_stays_inside_its_512_sockets_and_still_seats_a_class(kernels):
    capacity = Capacity.within(1000, kernels, "win32")
    assert capacity.connections + 8 * capacity.kernels < 500
    assert 60 <= capacity.pages < capacity.connections - capacity.kernels
    assert capacity.kernels >= min(kernels, 32)


def test_kernels_are_bounded_by_what_zeromq_allows():
    assert Capacity.within(1000, 2000, "linux") == Capacity(1000, 150)


def test_connections_past_the_cap_are_turned_away_until_one_ends():
    async def visit():
        listener = network.listen("127.0.0.1", 0)
        listener.setblocking(False)
        server, address = CappedServer(Application(), most=1), listener.getsockname()
        server.add_socket(listener)
        (first, asking), (second, waiting) = [await asyncio.open_connection(*address) for _ in "12"]
        refusal = await second.read()
        asking.write(b"GET / HTTP/1.1\r\nHost: here\r\n\r\n")
        answer = await first.read()
        later = await LightClient(f"http://127.0.0.1:{address[1]}/").fetch("", raise_error=False)
        for end in (asking, waiting):
            end.close()
        server.stop()
        return b"will try again" in refusal, b" 404 " in answer, later.code

    assert run(visit()) == (True, True, 404)
