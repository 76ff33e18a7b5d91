"""The terminal: printing to it, a progress bar, and when a child process ends."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

_BAR_DELAY = 1.5
_NO_COMMANDS = "ODDICE_NO_COMMANDS"
_CREATE_NEW_PROCESS_GROUP = 0x200

DEAF_TO_CTRL_C: dict[str, Any] = (
    {"creationflags": _CREATE_NEW_PROCESS_GROUP}
    if sys.platform == "win32"
    else {"start_new_session": True}
)
"""Keyword arguments for `subprocess.Popen`."""


def end_with(process_id: int) -> None:
    """See that this process ends soon after that one, even if that one is killed."""
    threading.Thread(target=_exit_after, args=(process_id,), daemon=True).start()


def _exit_after(process_id: int) -> None:
    import psutil

    with suppress(psutil.NoSuchProcess):
        other = psutil.Process(process_id)
        while other.is_running() and other.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.25)
    os._exit(0)


def do_without_commands() -> None:
    """For a server that a double-click started. Its workers inherit this."""
    os.environ[_NO_COMMANDS] = "1"


def takes_commands() -> bool:
    """Whether whoever started oddice can be asked to type one."""
    return _NO_COMMANDS not in os.environ


def say(*lines: str) -> None:
    """In English, and even where the terminal's encoding lacks some letters."""
    encoding = sys.stdout.encoding or "utf-8"
    print("\n".join(lines).encode(encoding, "replace").decode(encoding))


@contextmanager
def progress_bar(label: str, enabled: bool = True) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the share that is done. Only long work shows a bar."""
    if not enabled or sys.platform == "emscripten":
        yield lambda done: None
        return
    from tqdm import tqdm

    layout = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}"
    with tqdm(total=1000, desc=label, delay=_BAR_DELAY, bar_format=layout) as bar:

        def show(done: float) -> None:
            bar.update(round(1000 * done) - bar.n)

        yield show
