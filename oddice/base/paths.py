"""Where oddice stores things. Neither folder is created until something is written."""

import os
import sys
from pathlib import Path


def cache_dir() -> Path:
    """For what can be rebuilt: the solver's tables."""
    if home := _home():
        return home
    if sys.platform == "emscripten":
        return Path("/tmp")
    from platformdirs import user_cache_path

    return user_cache_path("oddice", appauthor=False)


def data_dir() -> Path:
    """For what must be kept: rooms."""
    if home := _home():
        return home
    from platformdirs import user_data_path

    return user_data_path("oddice", appauthor=False)


def _home() -> Path | None:
    home = os.environ.get("ODDICE_HOME")
    return Path(home).expanduser().absolute() if home else None
