"""The server's processes: what its workers and kernels inherit, and giving back memory."""

import ctypes
import gc
import os
import sys

from oddice.base import catalogues

_SECRET_PREFIXES = ("ODDICE_DATABASE_URL", "PG", "JUPYTERHUB_API_TOKEN", "JPY_API_TOKEN")


def environment() -> dict[str, str]:
    kept = {
        name: value for name, value in os.environ.items() if not name.startswith(_SECRET_PREFIXES)
    }
    return kept | catalogues.inherited() | {"OPENBLAS_NUM_THREADS": "1"}


def settle_in() -> None:
    """After starting up. Each collection stops every page, so they are made rare."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


def give_back() -> None:
    """A page's objects refer to each other, and Linux's allocator keeps what is freed."""
    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
