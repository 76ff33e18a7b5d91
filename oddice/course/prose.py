"""The released address of `oddice.text.prose`."""

from oddice.text.prose import inline, plain, prose

__all__ = ["inline", "plain", "prose"]
