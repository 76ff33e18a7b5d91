"""Registries, socket limits and rules for ports that are not this machine's."""

import errno
import os
import socket
import subprocess
import sys
from contextlib import closing
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from oddice import OddiceError
from oddice.app.host.reach import Reach
from oddice.app.pages import layout
from oddice.app.server import adapters
from oddice.app.server.limits import Capacity
from tests.helpers import serving
from tests.helpers.light_client import LightClient, run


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


@pytest.mark.posix
def test_a_paused_terminal_does_not_pause_the_server():
    """Ctrl-S does here what a click does in a Windows console."""
    termios = pytest.importorskip("termios")
    port, (screen, terminal) = serving.free_port(), os.openpty()
    command = [sys.executable, "-m", "oddice", "--no-browser", f"--port={port}"]
    with open(screen, "rb") as shown, subprocess.Popen(command, stdout=terminal) as server:
        try:
            next(line for line in shown if b"Ctrl-C" in line)
            termios.tcflow(terminal, termios.TCOOFF)
            own = {"Origin": f"http://127.0.0.1:{port}"}
            request = Request(f"http://127.0.0.1:{port}/host", b"do=class", own)
            with build_opener(ProxyHandler({})).open(request, timeout=60) as reply:
                assert b"For this computer only" in reply.read()
            termios.tcflow(terminal, termios.TCOON)
            assert b"class" in shown.readline()
        finally:
            server.kill()
            os.close(terminal)


@pytest.fixture
def windows_ports(monkeypatch):
    """Binds nothing. Two sockets clash only if their addresses are the very same."""
    bound = {}

    class Socket(socket.socket):
        def bind(self, address):
            if address in bound and bound[address].fileno() != -1:
                raise OSError(errno.EADDRINUSE, "In use")
            bound[address], self.address = self, address

        def listen(self, backlog):
            pass

        def getsockname(self):
            return self.address

    monkeypatch.setattr(socket, "socket", Socket)
    wifi = adapters.Adapter("Wi-Fi", "127.0.0.2", None, "3c:a9:f4:12:34:56")
    monkeypatch.setattr(adapters, "running", lambda: [wifi])


@pytest.mark.parametrize("second", ["127.0.0.1", "0.0.0.0", "127.0.0.2"])
@pytest.mark.parametrize("first", ["127.0.0.1", "0.0.0.0", "127.0.0.2"])
def test_a_second_oddice_never_shares_the_firsts_port(windows_ports, first, second):
    with closing(Reach(first, None)) as one, closing(Reach(second, None)) as other:
        assert one.local.endswith(":8866/") and other.local.endswith(":8867/")
        with pytest.raises(OddiceError, match=r"port 8866: .* another oddice"):
            Reach(second, 8866)
