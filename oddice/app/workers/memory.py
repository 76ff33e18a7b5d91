"""Giving back the memory of pages that have gone."""

import ctypes
import gc
import sys


def settle_in() -> None:
    """After starting up. Each collection stops every page, so they are made rare."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


def give_back() -> None:
    """A page's objects refer to each other, and Linux's allocator keeps what is freed."""
    gc.collect()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
