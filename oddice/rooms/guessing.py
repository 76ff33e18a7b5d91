"""Limits on guessing codes that don't lock out a class behind one address.

Only misses count. An address that has run out may still use the codes of rooms that it has already
joined or taught in, which tells a guesser there nothing new. It may also still try a personal code
together with its nickname, for which each seat has a few tries of its own.
"""

import ipaddress
import time
from collections.abc import Callable

MISSES = 30
SECONDS_A_MISS = 10
MISSES_FOR_A_SEAT = 5
SECONDS_A_MISS_FOR_A_SEAT = 60
_REMEMBERED = 20_000


def network_of(address: str) -> str:
    """One household or device may have a whole IPv6 /64."""
    if "." in address:
        return address
    try:
        return str(ipaddress.ip_network(f"{address}/64", strict=False))
    except ValueError:
        return address


class Allowance:
    """So many tries for each address, one of which comes back every so many seconds."""

    def __init__(
        self, tries: int, seconds: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._tries, self._seconds, self._clock = tries, seconds, clock
        self._full_at: dict[str, float] = {}

    def take(self, address: str) -> bool:
        now = self._clock()
        if len(self._full_at) > _REMEMBERED:
            self._full_at = {a: at for a, at in self._full_at.items() if at > now}
        full_at = max(self._full_at.get(address, now), now) + self._seconds
        if full_at - now > self._tries * self._seconds + 1e-6:
            return False
        self._full_at[address] = full_at
        return True

    def give_back(self, address: str) -> None:
        self._full_at[address] = self._full_at.get(address, 0) - self._seconds


class Gate:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._misses = Allowance(MISSES, SECONDS_A_MISS, clock)
        self._known: dict[tuple[str, str], None] = {}
        self._in_rooms = Allowance(MISSES, SECONDS_A_MISS, clock)
        self._at_seats = Allowance(MISSES_FOR_A_SEAT, SECONDS_A_MISS_FOR_A_SEAT, clock)

    def may_try(self, address: str, code: str) -> bool:
        """Counts the try as a miss until `found` says otherwise, so no burst can outrun it."""
        return (address, code) in self._known or self._misses.take(address)

    def found(self, address: str, code: str, tried: bool = False) -> None:
        if tried and (address, code) not in self._known:
            self._misses.give_back(address)
        self._known[address, code] = None
        if len(self._known) > _REMEMBERED:
            del self._known[next(iter(self._known))]

    def may_tell(self, address: str, code: str, seat: str, is_right: bool) -> bool:
        """Whether someone may learn if their personal code `is_right`.

        `seat` stands for the one seat that they named, and is empty if they tried them all.
        """
        tries, who = self._at_seats if seat else self._in_rooms, f"{address} {code} {seat}"
        if not tries.take(who):
            return False
        if is_right:
            tries.give_back(who)
        return True
