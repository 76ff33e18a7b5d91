"""Giving back the memory of pages that have gone."""

import ctypes
import gc
import sys


def give_back() -> None:
    """A page's objects refer to each other, and Linux's allocator keeps what is freed."""
    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
