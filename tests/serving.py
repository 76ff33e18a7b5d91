"""A real `oddice serve` on loopback, and a real Chromium. The benchmarks use them too."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request

import psutil

CLASSROOM_HOST = "classroom.test"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "Waited in vain"
        time.sleep(0.05)
    return value


def fetch(url, method="GET", data=None, headers=None):
    """The status and the body, whatever the status is; 0 if nothing answers."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with opener.open(urllib.request.Request(url, data, headers or {}, method=method)) as reply:
            return reply.status, reply.read().decode()
    except urllib.error.HTTPError as error:
        with error:
            return error.code, error.read().decode()
    except OSError:
        return 0, ""


class Process:
    """A program that serves `url`, with everything that it prints in `log`."""

    def __init__(self, command, url, env=None, cwd=None):
        self.command, self.url, self._options = (
            command,
            url,
            {"env": os.environ | (env or {}), "cwd": cwd},
        )
        self._output = tempfile.TemporaryFile("a+")  # noqa: SIM115
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            self.command, stdout=self._output, stderr=subprocess.STDOUT, **self._options
        )
        wait_until(lambda: fetch(self.url)[0] or self.process.poll() is not None)
        assert self.process.poll() is None, self.log

    @property
    def log(self):
        self._output.seek(0)
        return self._output.read()

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(60)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        self._output.close()


def serve(*options, prefix="", env=None):
    port = free_port()
    command = [sys.executable, "-m", "oddice", "serve", "--no-browser", f"--port={port}"]
    command += ["--class-size=0", *options]
    return Process(command, f"http://127.0.0.1:{port}/{prefix}", env)


def needs(found, what):
    """A program that a user may lack, though CI never may."""
    import pytest

    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
    return found


def chromium_path():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def chromium(playwright):
    """It can resolve no name but our own, which is not a secure context, as in a school."""

    rules = f"MAP {CLASSROOM_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    arguments = [f"--host-resolver-rules={rules}", "--no-proxy-server", "--disable-gpu"]
    return playwright.chromium.launch(executable_path=chromium_path(), args=arguments)
