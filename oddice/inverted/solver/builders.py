"""A process of its own builds each table, so that a build survives the page that asked.

A lock file lets only one process on the computer build a table, and house tables one at a time.
Under a server, a builder ends when the server does. Elsewhere it ends when its table is stored.
"""

from __future__ import annotations

import os
import sys
import threading
import time
from pathlib import Path
from typing import TYPE_CHECKING

from oddice.base.messages import tr
from oddice.base.terminal import DEAF_TO_CTRL_C, end_with, takes_commands
from oddice.inverted.solver import storage
from oddice.inverted.solver.storage import TableUnavailable

if TYPE_CHECKING:
    from subprocess import Popen

RETRY_AFTER = 30
"""Seconds for which a failure is reported to all who ask, before another build is tried."""

_SERVER_ID = "ODDICE_SERVER_PID"


class Builders:
    """The builders that this process has started. Any thread may ask, and none waits for one."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running: set[Path] = set()
        self._failures: dict[Path, tuple[str, float]] = {}

    def start(self, name: str) -> None:
        """Start building this table, unless that is under way or has only just failed."""
        file, lock = storage.path(name), storage.lock(name)
        with self._lock:
            if lock in self._running:
                return
            if file in self._failures:
                _, failed_at = self._failures[file]
                if time.monotonic() < failed_at + RETRY_AFTER:
                    return
                del self._failures[file]
            try:
                if _is_held(lock):
                    return
            except OSError:
                self._failures[file] = str(storage.unwritable(name)), time.monotonic()
                return
            try:
                builder = _spawn(name)
            except OSError:
                self._failures[file] = _could_not_build(name, file), time.monotonic()
                return
            self._running.add(lock)
            started = builder, name, file, lock
            threading.Thread(target=self._reap, args=started, daemon=True).start()

    def progress(self, name: str) -> float:
        """The share that is built. Raises `TableUnavailable` if the last try failed."""
        if failure := self._failures.get(storage.path(name)):
            raise TableUnavailable(failure[0])
        return storage.progress(name)

    def _reap(self, builder: Popen[bytes], name: str, file: Path, lock: Path) -> None:
        status = builder.wait()
        with self._lock:
            self._running.remove(lock)
            # A builder that a signal ended did not fail, and the next to ask starts another.
            if status > 0:
                self._failures[file] = _could_not_build(name, file), time.monotonic()


def _could_not_build(name: str, file: Path) -> str:
    if not takes_commands():
        return storage.NOT_READY
    return tr(
        'The solver\'s "{name}" table could not be built in {folder}. Run "{command}" to see why.',
        name=name,
        folder=file.parent,
        command=storage.command(name),
    )


def _is_held(file: Path) -> bool:
    """Raises `OSError` if the folder can't be written to."""
    from filelock import FileLock, Timeout

    file.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(file.parent, os.W_OK):
        raise PermissionError
    try:
        with FileLock(file, timeout=0):
            return False
    except Timeout:
        return True


def _spawn(name: str) -> Popen[bytes]:
    import subprocess

    return subprocess.Popen(
        [sys.executable, "-P", "-m", "oddice.inverted.solver.precompute", name],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        **DEAF_TO_CTRL_C,
    )


def belong_to_this_process() -> None:
    """For a server to call before it starts workers or kernels, whose builders then end with it."""
    os.environ[_SERVER_ID] = str(os.getpid())


def is_under_a_server() -> bool:
    return _SERVER_ID in os.environ


def end_with_the_server() -> None:
    """For a builder to call. A table is renamed into place whole, so it may stop at any time."""
    if server := os.environ.get(_SERVER_ID):
        end_with(int(server))
