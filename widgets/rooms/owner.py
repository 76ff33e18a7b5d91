"""Whose a browser's copy of some work is, and the copies that it keeps for other people."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from oddice.dice import whole
from oddice.text.messages import tr

_NOT_WORK = ("room", "code", "cleared", "kept", "aside")
_MOST_ASIDE = 4


def work_in(saved: Mapping[str, Any]) -> dict[str, Any]:
    """A browser's copy without what it says about whose it is."""
    return {name: value for name, value in saved.items() if name not in _NOT_WORK}


@dataclass
class Owner:
    """The seat in a room whose work this is, if any."""

    member: str = ""
    """A fingerprint of the token with which this device held the seat."""
    code: str = ""
    confirmed: set[str] = field(default_factory=set)
    """The batches and entries that the room is known to have."""
    cleared: int | None = None
    """How often the teacher had cleared the seat's data when this work began."""
    line: str = ""
    """Random, and also in the room's copy. Unlike tokens, names and ids, it never changes."""
    revision: int = 0
    """Of the room's copy that this work carries on from."""
    sent: str = ""
    """A fingerprint of the work as the room last took it."""

    def is_kept_in(self, code: str) -> bool:
        return self.code == code and self.revision > 0

    @classmethod
    def read(cls, saved: Mapping[str, Any]) -> Owner:
        member, confirmed = saved.get("room", ("", ()))
        cleared = saved.get("cleared", 0)
        line, revision, sent = saved.get("kept", ("", 0, ""))
        return cls(
            str(member),
            str(saved.get("code", "")),
            set(map(str, confirmed)),
            None if cleared is None else whole(cleared, tr("A count"), 0, 2**31),
            str(line),
            whole(revision, tr("A revision"), 0, 2**31),
            str(sent),
        )

    def write(self) -> dict[str, Any]:
        room = [self.member, sorted(self.confirmed)]
        written = {"room": room, "code": self.code, "cleared": self.cleared}
        return written | {"kept": [self.line, self.revision, self.sent]} if self.line else written


class Waiting(NamedTuple):
    work: Any
    owner: Owner


class SetAside:
    """Work that no room has, which made way for that of whoever used the device next."""

    def __init__(self) -> None:
        self._waiting: list[Waiting] = []

    def put(self, work: Any, owner: Owner) -> None:
        self._waiting = [Waiting(work, owner), *self._waiting][:_MOST_ASIDE]

    def find(self, fits: Callable[[Owner], bool]) -> Waiting | None:
        return next((waiting for waiting in self._waiting if fits(waiting.owner)), None)

    def take(self, fits: Callable[[Owner], bool]) -> Waiting | None:
        if found := self.find(fits):
            self._waiting.remove(found)
        return found

    def drop(self, line: str) -> None:
        self._waiting = [one for one in self._waiting if one.owner.line != line]

    def instead_of(self, work: Any, owner: Owner, is_sent: bool) -> Waiting:
        """For a visitor with no seat, who mustn't see a seat's work: what was done in no room."""
        found = self.take(lambda other: not other.revision and not other.member)
        if not is_sent:
            self.put(work, owner)
        return found or Waiting(None, Owner())

    def read(self, saved: Any) -> None:
        """From a browser's copy. A damaged one costs only itself."""
        self._waiting = []
        kept = saved.get("aside") if isinstance(saved, dict) else None
        for one in kept[:_MOST_ASIDE] if isinstance(kept, list) else ():
            with suppress(ValueError, TypeError, KeyError):
                self._waiting.append(Waiting(one["work"], Owner.read(one)))

    def added_to(self, saved: Any) -> Any:
        if not self._waiting:
            return saved
        return (saved or {}) | {"aside": [{"work": w} | by.write() for w, by in self._waiting]}
