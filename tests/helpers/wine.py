"""A Windows laptop, as Wine imitates one, with the zip unzipped on it."""

import os
import subprocess
import zipfile
from contextlib import contextmanager
from urllib.parse import urlsplit

import psutil

from release.windows.build import LAUNCHER, PROGRAM
from tests.helpers import serving


def as_windows(path):
    return "Z:" + str(path).replace("/", "\\")


class Windows:
    """Its folders have names that Windows' usual code page can't spell, or that cmd might obey."""

    def __init__(self, folder):
        self.folder = folder
        self.unzipped = folder / "Clé d’Éloïse 李 (2) R&D!"
        self.home = folder / "Zoë Łuk’s files"
        self._pages = folder / "opened"
        self._pages.touch()
        # Wine hands an address to this program, where Windows would open its browser.
        (folder / "xdg-open").write_text(f'#!/bin/sh\necho "$1" >> "{self._pages}"\n')
        (folder / "xdg-open").chmod(0o755)
        # Another Python's settings, and the folder that it starts in, would break every import.
        for name in ("sitecustomize", "numpy", "oddice", "json"):
            (folder / f"{name}.py").write_text("raise SystemExit('Another Python leaked in.')")
        self._settings = {
            "PATH": f"{folder}:{os.environ['PATH']}",
            "WINEPREFIX": folder / "prefix",
            "WINEDEBUG": "-all",
            # NumPy needs Microsoft's C library, which comes with Python, and not Wine's.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe=",
            "LC_ALL": "C.UTF-8",
            "PYTHONPATH": as_windows(folder),
            "PYTHONHOME": as_windows(folder),
            "ODDICE_HOME": as_windows(self.home),
        }

    @property
    def opened(self):
        """The addresses that its browser has been given."""
        return self._pages.read_text().split()

    def unzip(self, file, target):
        with zipfile.ZipFile(file) as archive:
            archive.extractall(target)
        # Wine loads no library that Linux may not run.
        for path in target.rglob("*"):
            path.chmod(0o755)

    def command(self, *words):
        settings = (f"{name}={value}" for name, value in self._settings.items())
        return ["env", "-u", "BROWSER", "-u", "DISPLAY", *settings, *words]

    def run(self, *words):
        """What it printed, with its status, as a `CompletedProcess`."""
        return subprocess.run(
            self.command("wine", *words),
            cwd=self.folder,
            input="",
            capture_output=True,
            encoding="cp1252",
            errors="replace",
            timeout=300,
        )

    def python(self, *words):
        return self.run(self.unzipped / PROGRAM / "python.exe", *words)

    def oddice(self, *words):
        return self.python("-m", "oddice", *words)

    def double_click(self):
        port = serving.free_port()
        return self._serving(port, self.unzipped / LAUNCHER, f"--port={port}")

    def start_from(self, unzipped):
        """As the launcher does. Wine's cmd, unlike Windows', loses a % in a folder's name."""
        port, python = serving.free_port(), unzipped / PROGRAM / "python.exe"
        return self._serving(port, python, "-m", "oddice", "start", f"--port={port}")

    def _serving(self, port, *words):
        # Under Wine, Python can write its output to a pipe, but not to a file.
        piped = "bash", "-c", 'exec "$@" </dev/null > >(cat) 2>&1', "bash"
        command = self.command(*piped, "wine", *words)
        return serving.Process(command, f"http://127.0.0.1:{port}/", cwd=self.folder)

    def process_of(self, server):
        """The server itself: under Wine, it is no child of its launcher."""
        words = {"start", f"--port={urlsplit(server.url).port}"}
        (found,) = (
            one
            for one in psutil.process_iter(["cmdline", "environ"])
            if (one.info["environ"] or {}).get("WINEPREFIX") == str(self._settings["WINEPREFIX"])
            and words <= set(one.info["cmdline"] or ())
        )
        return found

    def wait_for_every_process_to_end(self):
        subprocess.run(self.command("wineserver", "--wait"), check=True, timeout=60)


@contextmanager
def windows(folder, file):
    system = Windows(folder)
    system.unzip(file, system.unzipped)
    try:
        settle = system.command("wine", "winecfg", "-v", "win10")
        subprocess.run(settle, check=True, stdin=subprocess.DEVNULL)
        system.wait_for_every_process_to_end()
        yield system
    finally:
        subprocess.run(system.command("wineserver", "--kill"), check=False)
