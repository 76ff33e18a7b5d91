"""A real Windows Python, under Wine, that runs this tree's oddice.

Python, the wheels and Wine's own files are kept in the user's cache folder until our dependencies
change. The tree's code is copied afresh for every run.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from contextlib import contextmanager

from filelock import FileLock
from platformdirs import user_cache_path

from tests.helpers import serving
from tests.helpers.paths import ROOT

PYTHON = "3.11"


def as_windows(path):
    return "Z:" + str(path).replace("/", "\\")


class Windows:
    """`home` is its ODDICE_HOME, with a name that Windows' usual code page can't spell."""

    def __init__(self, kept, folder):
        self.folder, self.home = folder, folder / "Zoë Łuk’s files"
        self._python = kept / "python/python.exe"
        self._settings = {
            "WINEPREFIX": kept / "prefix",
            "WINEDEBUG": "-all",
            # NumPy needs Microsoft's C library, which comes with Python, and not Wine's.
            "WINEDLLOVERRIDES": "ucrtbase=n;mscoree,mshtml=",
            "LC_ALL": "C.UTF-8",
            "PYTHONPATH": as_windows(folder / "code"),
            "ODDICE_HOME": as_windows(self.home),
        }

    def command(self, *words):
        return ["env", *(f"{name}={value}" for name, value in self._settings.items()), *words]

    def python(self, *words):
        """What it printed, with its status, as a `CompletedProcess`."""
        return subprocess.run(
            self.command("wine", self._python, *words),
            cwd=self.folder,
            input="",
            capture_output=True,
            encoding="cp1252",
            timeout=300,
        )

    def oddice(self, *words):
        return self.python("-m", "oddice", *words)

    def serve(self, *options):
        port = serving.free_port()
        words = "-m", "oddice", "serve", "--no-browser", f"--port={port}", *options
        # Under Wine, Python can write its output to a pipe, but not to a file.
        piped = "bash", "-c", 'exec "$@" </dev/null > >(cat) 2>&1', "bash"
        command = self.command(*piped, "wine", self._python, *words)
        return serving.Process(command, f"http://127.0.0.1:{port}/", cwd=self.folder)

    def wait_for_every_process_to_end(self):
        subprocess.run(self.command("wineserver", "--wait"), check=True, timeout=60)


@contextmanager
def windows(folder):
    for program in ("wine", "micromamba"):
        serving.needs(shutil.which(program), program)
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    cache = user_cache_path("oddice-tests", ensure_exists=True)
    kept = cache / f"windows-{hashlib.sha256(repr([PYTHON, needed]).encode()).hexdigest()[:12]}"
    system = Windows(kept, folder)
    # One run at a time, so that every process in this copy of Wine is that run's own.
    with FileLock(cache / "windows.lock"):
        if not (kept / "ready").exists():
            for stale in cache.glob("windows-*"):
                shutil.rmtree(stale)
            _install(kept, needed, system)
        _copy_the_tree(folder / "code")
        try:
            yield system
        finally:
            subprocess.run(system.command("wineserver", "--kill"), check=False)


def _install(kept, needed, system):
    conda = ["micromamba", "create", "--yes", "--quiet", "--channel=conda-forge"]
    wheels = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--only-binary=:all:"]
    wheels += ["--python-platform=windows", f"--python-version={PYTHON}", "--link-mode=copy"]
    for command in (
        [*conda, f"--prefix={kept}/python", "--platform=win-64", f"python={PYTHON}"],
        [*wheels, f"--target={kept}/python/Lib/site-packages", *needed],
        # Wine's own programs can't start with Python's C library.
        system.command("WINEDLLOVERRIDES=mscoree,mshtml=", "wine", "winecfg", "-v", "win10"),
    ):
        subprocess.run(command, check=True, stdin=subprocess.DEVNULL)
    system.wait_for_every_process_to_end()
    (kept / "ready").touch()


def _copy_the_tree(target):
    litter = shutil.ignore_patterns("__pycache__", ".*")
    shutil.copytree(ROOT / "oddice", target / "oddice", ignore=litter)
    for name in ("widgets", "notebooks", "data"):
        shutil.copytree(ROOT / name, target / "oddice" / name, ignore=litter)
    if "TEST_SEED_FILE" in os.environ:
        shutil.copy(ROOT / "tests/helpers/seeded/sitecustomize.py", target)
