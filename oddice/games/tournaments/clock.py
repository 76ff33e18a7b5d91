"""A round's clock. It knows no time of day: the running server adds each second to it."""

from typing import NamedTuple


class Clock(NamedTuple):
    length: int
    spent: int = 0

    @property
    def left(self) -> int:
        return max(0, self.length - self.spent)

    def after(self, seconds: int) -> "Clock":
        return Clock(self.length, self.spent + seconds)
