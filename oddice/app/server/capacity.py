"""How many pages, kernels and connections this system can hold at once."""

import sys
from dataclasses import dataclass

MOST_KERNELS = 150
"""ZeroMQ allows 1,023 sockets, and a kernel with its page takes six."""
_WINDOWS_SOCKETS = 480
"""Its selector loop fails past 512, and the server needs a few of its own."""
_WINDOWS_KERNELS = 36
_SOCKETS_OF_A_KERNEL = 8
_FOR_REQUESTS = 80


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
