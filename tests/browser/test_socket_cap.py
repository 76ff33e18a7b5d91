"""Windows' limits, chosen on this system, for what can't be run under Wine or in a short test."""

import sys

import psutil

from tests.browser.rooms import join, open_room
from tests.browser.visitor import PHONE
from tests.helpers import serving
from tests.helpers.serving import crowd

AS_ON_WINDOWS = """
import selectors, sys
from oddice.app import cli
from oddice.app.server import capping, limits

class Limited(selectors.DefaultSelector):
    def select(self, timeout=None):
        assert len(self.get_map()) <= 512, "too many file descriptors in select()"
        return super().select(timeout)

selectors.DefaultSelector = Limited
limits.Capacity.within.__func__.__defaults__ = ("win32",)
{}
cli.main(sys.argv[1:])
"""


def serve(*options, change="", env=None):
    port = serving.free_port()
    command = [sys.executable, "-c", AS_ON_WINDOWS.format(change), "--no-browser", f"--port={port}"]
    return serving.Process([*command, *options], f"http://127.0.0.1:{port}/", env)


def test_voilas_pages_work_in_a_room_among_more_connections_than_windows_holds(visitor, tmp_path):
    # With so long a path kernels talk by TCP, as they do on Windows.
    (scratch := tmp_path / ("long" * 12)).mkdir()
    with serve("--voila", "--class-size=0", env={"TMPDIR": str(scratch)}) as server:
        assert "can hold 36 of Voilà's pages" in server.log
        teacher = visitor()
        code = open_room(teacher, server.url)
        with crowd(server, 520):
            student = join(visitor(**PHONE), server.url, code, "Ada").settle()
            student.fill("The result is", 0, enter=True)
            assert student.has(".od-wrong")
            teacher.sees("Ada")
        kernel = psutil.Process(server.process.pid).children()[0]
        assert serving.wait_until(lambda: kernel.net_connections("tcp"))
        assert "Traceback" not in server.log


def test_a_visitor_past_the_cap_reads_why_and_gets_in_once_there_is_room(visitor):
    change = "limits._WINDOWS_SOCKETS = 100; capping.PATIENCE = 0.5"
    with serve(change=change) as server:
        guest = visitor(**PHONE)
        with crowd(server, 100, b"POST / HTTP/1.1\r\nHost: here\r\nContent-Length: 1\r\n\r\n"):
            assert guest.page.goto(f"{server.url}lessons/2").status == 503
            guest.inspect("busy").sees("The server is busy")
        guest.sees("Warm up")
