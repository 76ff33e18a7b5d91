"""The released address of `oddice.text.numbers`."""

from oddice.text.numbers import Match, Reading, match, read_number

__all__ = ["Match", "Reading", "match", "read_number"]
