"""The released address of `oddice.text.formulas`."""

from oddice.text.formulas import formula

__all__ = ["formula"]
