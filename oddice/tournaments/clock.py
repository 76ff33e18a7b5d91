"""A clock that can be stopped. It is stored as it stands, so nothing has to make it tick."""

from typing import NamedTuple


class Clock(NamedTuple):
    """It had run for `spent` seconds at the time `since`, which is None while it is stopped."""

    length: int
    since: int | None
    spent: int = 0

    def elapsed(self, now: int) -> int:
        return self.spent + (0 if self.since is None else max(0, now - self.since))

    def left(self, now: int) -> int:
        """Negative once it has run out."""
        return self.length - self.elapsed(now)

    def paused(self, is_paused: bool, now: int) -> "Clock":
        return Clock(self.length, None if is_paused else now, self.elapsed(now))
