"""`oddice start`, for a double-click: a second one opens the oddice that the first is running."""

import sys
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

import oddice
from oddice.base import terminal
from oddice.base.errors import OddiceError
from oddice.base.paths import data_dir

_PATIENCE = 1
_FIREWALL = (
    'When you choose "For a class", Windows may ask whether to let Python through',
    "its firewall. That is oddice. Tick both private and public networks if it lists",
    "them, and press Allow.",
)


def start(serve: Callable[[], None]) -> None:
    """`serve` must call `started` once it can be reached."""
    terminal.do_without_commands()
    lock = FileLock(_note().with_suffix(".lock"), timeout=_PATIENCE)
    while not _take(lock):
        # Until the other one has started, there is nothing to open.
        with suppress(FileNotFoundError):
            if running := _note().read_text("utf-8").split():
                _open(*running)
                return
    try:
        # A closed window leaves its note behind.
        _note().write_text("")
        serve()
    finally:
        lock.release()


def started(address: str) -> list[str]:
    """Notes the address for the next double-click, and gives the window's last lines."""
    _note().write_text(f"{oddice.__version__} {address}", "utf-8")
    firewall = ["", *_FIREWALL] if sys.platform == "win32" else []
    kept = f"Your rooms are kept in {data_dir()}"
    return [*firewall, "", kept, "Keep this window open. To stop oddice, close it."]


def _note() -> Path:
    return data_dir() / "running.txt"


def _take(lock: FileLock) -> bool:
    try:
        lock.acquire()
    except Timeout:
        return False
    return True


def _open(version: str, address: str) -> None:
    if version != oddice.__version__:
        raise OddiceError(
            f"Version {version} is running in another window. Close that, then start this one."
        )
    terminal.say(f"oddice is already running at {address}")
    webbrowser.open(address)
