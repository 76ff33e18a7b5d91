"""Whose a log is: a seat's in a room, or a visitor's to one device.

A seat's is `seat-RANDOM-N`, where N counts how often its teacher has cleared it.
"""

import secrets


def new_visitor() -> str:
    return f"visitor-{secrets.token_hex(8)}"


def new_seat() -> str:
    return f"seat-{secrets.token_hex(8)}-0"


def is_a_seat(owner: str) -> bool:
    return owner.startswith("seat-")


def once_cleared(owner: str) -> str:
    seat, _, times = owner.rpartition("-")
    return f"{seat}-{int(times) + 1}"


def same_seat(owner: str, other: str) -> bool:
    """Whether both are logs of one seat, though it may have been cleared in between."""
    return is_a_seat(owner) and owner.rpartition("-")[0] == other.rpartition("-")[0]


def was_cleared(owner: str, present: str) -> bool:
    """Whether it is an earlier log of that seat. A restored room may be behind a device."""
    times, since = (one.rpartition("-")[2] for one in (owner, present))
    return same_seat(owner, present) and (len(times), times) < (len(since), since)
