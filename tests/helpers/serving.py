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
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil

CLASSROOM_HOST = "classroom.test"


def at_school(address):
    """By a name, which on plain HTTP is not a secure context."""
    return address.replace("127.0.0.1", CLASSROOM_HOST)


def free_port():
    with socket.socket() as probe:
        probe.bind(("", 0))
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
        env = os.environ | (env or {})
        if "TEST_SEED_FILE" in env:
            places = [str(Path(__file__).with_name("seeded")), env.get("PYTHONPATH")]
            env["PYTHONPATH"] = os.pathsep.join(filter(None, places))
        self.command, self.url, self._options = command, url, {"env": env, "cwd": cwd}
        self._output = tempfile.TemporaryFile("a+", errors="replace")  # noqa: SIM115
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

    def kill(self):
        self.process.kill()
        self.process.wait(60)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        self._output.close()


def lend_tables(source, target):
    """Gives one home the solver tables that another has built."""
    for table in Path(source).glob("*.table"):
        if not (copy := Path(target, table.name)).exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            draft = copy.with_suffix(f".{os.getpid()}")
            try:
                os.link(table, draft)
            except OSError:
                shutil.copy(table, draft)
            draft.replace(copy)


def serve(*options, prefix="", env=None, tables=True):
    """With `tables`, a server with a home of its own needn't build what has been built."""
    if tables and "ODDICE_HOME" in (env or {}) and "ODDICE_HOME" in os.environ:
        # Some tests give a home that can't be written to.
        with suppress(OSError):
            lend_tables(os.environ["ODDICE_HOME"], env["ODDICE_HOME"])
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


def nginx(folder, url, server):
    """Serves `url` with these directives, and keeps its own files in `folder`."""
    program = needs(shutil.which("nginx") or shutil.which("/usr/sbin/nginx"), "nginx")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}\nhttp {{ {scratch}"
        f" access_log off; server {{ listen {url.split('/')[2]};\n{server} }} }}"
    )
    return Process([program, "-e", "stderr", "-c", str(folder / "nginx.conf")], url)


def chromium_path():
    """The headless shell draws no browser around a page, and so takes far less time."""
    shell = os.environ.get("CHROMIUM", "chromium-headless-shell")
    names = shell, "chromium", "chromium-browser", "google-chrome"
    return next(filter(None, map(shutil.which, names)), None)


def chromium(playwright):
    """It can resolve no name but our own, which is not a secure context, as in a school."""

    rules = f"MAP {CLASSROOM_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    arguments = [f"--host-resolver-rules={rules}", "--no-proxy-server", "--disable-gpu"]
    return playwright.chromium.launch(executable_path=chromium_path(), args=arguments)


def crowd(server, size, sending=b""):
    """Connections that send this much, and then nothing."""
    stack, address = ExitStack(), ("127.0.0.1", urlsplit(server.url).port)
    for _ in range(size):
        stack.enter_context(socket.create_connection(address)).sendall(sending)
    return stack
