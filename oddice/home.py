"""The released address of `oddice.paths`."""

from oddice.paths import cache_dir, data_dir

__all__ = ["cache_dir", "data_dir"]
