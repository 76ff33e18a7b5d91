"""How much this system can hold, what one visitor may ask, and what they are told past that."""

import sys
import time
from dataclasses import dataclass

from oddice.base.messages import tr

MOST_KERNELS = 150
"""ZeroMQ allows 1,023 sockets, and a kernel with its page takes six."""
_WINDOWS_SOCKETS = 480
"""Its selector loop fails past 512, and the server needs a few of its own."""
_WINDOWS_KERNELS = 36
_SOCKETS_OF_A_KERNEL = 8
_FOR_REQUESTS = 80

MESSAGE_BYTES = 10_000_000
"""view.js stays below this, and an upload of 5 MB takes 6.7."""
MESSAGES_AT_ONCE = 200
MESSAGES_A_SECOND = 40
BYTES_THAT_COUNT_AS_A_MESSAGE = 200_000
WAITING_MESSAGES = 200
"""For one page in its worker."""
UNSENT_BYTES = 4_000_000
"""A browser that is so far behind is cut off, and gets the latest drawing when it reconnects."""

FIRST_MESSAGE_SECONDS = 30
CUT_OFF_SECONDS = 60
"""How long a page waits for a browser whose socket broke."""
SILENT_SECONDS = 5 * 60
"""How long it waits on a socket that has gone quiet, which may be busy with an upload."""
STUCK_SECONDS = 4 * 60
"""A step that takes longer is taken to be endless, and its worker stops giving a pulse."""

FULL = tr("Every seat on this server is taken just now. This page will try again in a few seconds.")
TOO_FAST = tr("That was too much at once. This page will catch up in a moment.")
BROKEN = tr("This page could not be prepared. The window that runs oddice says why.")


@dataclass(frozen=True)
class Capacity:
    pages: int
    kernels: int
    connections: int | None = None

    @classmethod
    def within(cls, pages: int, kernels: int, system: str = sys.platform) -> "Capacity":
        """As much of what was asked for as can work."""
        if system != "win32":
            return cls(pages, min(kernels, MOST_KERNELS))
        kernels = min(kernels, _WINDOWS_KERNELS)
        connections = _WINDOWS_SOCKETS - kernels * _SOCKETS_OF_A_KERNEL
        return cls(min(pages, connections - kernels - _FOR_REQUESTS), kernels, connections)


class Rate:
    def __init__(self) -> None:
        self._left, self._time = float(MESSAGES_AT_ONCE), time.monotonic()

    def allows(self, size: int) -> bool:
        now = time.monotonic()
        self._left = min(MESSAGES_AT_ONCE, self._left + (now - self._time) * MESSAGES_A_SECOND)
        self._time = now
        cost = 1 + size / BYTES_THAT_COUNT_AS_A_MESSAGE
        if cost > self._left:
            return False
        self._left -= cost
        return True
