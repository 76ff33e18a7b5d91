"""The terminal: printing to it, a progress bar, and keeping its Ctrl-C from a child process."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

_BAR_DELAY = 1.5
_CREATE_NEW_PROCESS_GROUP = 0x200

DEAF_TO_CTRL_C: dict[str, Any] = (
    {"creationflags": _CREATE_NEW_PROCESS_GROUP}
    if sys.platform == "win32"
    else {"start_new_session": True}
)
"""Keyword arguments for `subprocess.Popen`."""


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
