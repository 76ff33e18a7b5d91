"""Routing tables and registries that are not this machine's, and visitors who vanish."""

import socket
import struct
import sys
from types import SimpleNamespace

import psutil
import pytest

from oddice.app import layout, network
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
        f"main(['serve', '--no-browser', '--class-size=0', '--max-kernels=1', '--port={port}'])"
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


def test_a_visitor_who_vanishes_as_the_kernel_replies_leaves_no_traceback(misinformed):
    async def visit():
        client = await LightClient(misinformed.url).open("explain")
        show = {"method": "custom", "content": {"kind": "show"}}
        for attempt in range(9):
            for _ in range(30):
                client.send_raw("comm_msg", {"comm_id": client.widget, "data": show})
            if attempt % 3 != 1:  # Every third time it goes while it is still connecting.
                await client.hear()
            stream = client.socket.protocol.stream
            stream.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            stream.close()
            client.socket.close()
            await client.connect()
        await client.leave()
        while await client.hear():
            pass

    run(visit())
    misinformed.stop()
    assert "Traceback" not in misinformed.log, misinformed.log
