"""A process of its own builds each table, so that a build survives the page that asked."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from oddice.inverted.solver.storage import (
    TableUnavailable,
    path,
    unwritable,
)

if TYPE_CHECKING:
    from subprocess import Popen

_builders: dict[Path, Popen[bytes]] = {}


def start(name: str) -> None:
    import subprocess

    from filelock import FileLock, Timeout

    file = path(name)
    if builder := _builders.get(file):
        if builder.poll() is None:
            return
        del _builders[file]
        if builder.returncode > 0:
            raise TableUnavailable(
                f'The solver\'s "{name}" table could not be built in {file.parent}. '
                f'Run "oddice tables {name}" to see why.'
            )
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        if not os.access(file.parent, os.W_OK):
            raise PermissionError
        with FileLock(file.with_suffix(".lock"), timeout=0):
            pass
    except Timeout:
        return
    except OSError:
        raise unwritable(name) from None
    quiet = subprocess.DEVNULL
    _builders[file] = subprocess.Popen(
        [
            sys.executable,
            "-P",
            "-c",
            f"import oddice.inverted.solver.precompute as t; t.build({name!r}, patience=1)",
        ],
        stdin=quiet,
        stdout=quiet,
        stderr=quiet,
        start_new_session=True,
    )


def finish(name: str) -> None:
    if builder := _builders.pop(path(name), None):
        builder.wait()
