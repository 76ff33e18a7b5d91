"""The copy of a lesson's work that a browser or a room keeps, in each of its versions."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from oddice.dice import whole
from oddice.errors import InvalidInput
from oddice.text.messages import tr

from ..rooms.owner import Owner
from .outline import Outlined
from .step import Step

VERSION = 4


@dataclass
class Shelf:
    """Each part's saved work by its key, whether or not the lesson has that part just now."""

    work: dict[str, Any]
    origins: dict[str, str]
    """The key that a part had first, where that was another."""
    seeds: dict[str, int] = field(default_factory=dict)
    """For work that was begun on another device, under another seed than the lesson's."""

    def inherit(self, key: str, old_key: str) -> None:
        """Work that was saved under `old_key` moves to `key`, unless that has its own."""
        if self.work.get(old_key) and not self.work.get(key):
            self.work[key] = self.work.pop(old_key)
            self.origins.setdefault(key, self.origins.pop(old_key, old_key))
            if old_key in self.seeds:
                self.seeds[key] = self.seeds.pop(old_key)

    def move_replaced_checks(self, steps: Sequence[Step]) -> None:
        """In version 1, "Check 1" was the first question of the last call of `Lesson.check`."""
        owners = {f"Check {step.check}": step.id for step in steps if step.check}
        moves = {old: new for old, new in owners.items() if old != new and old in self.work}
        moved = {new: self.work.pop(old) for old, new in moves.items()}
        self.work |= moved
        self.origins |= {old: f"{old} (first set)" for old in moves}
        self.origins |= {new: old for old, new in moves.items()}


@dataclass(frozen=True)
class Copy:
    seed: int
    at: int
    reached: int
    student: str
    shelf: Shelf
    owner: Owner
    followed: int = 0
    """The last of the teacher's calls to a step that the student has followed."""
    outline: dict[str, Outlined] = field(default_factory=dict)

    @classmethod
    def read(cls, saved: Any, steps: Sequence[Step]) -> Copy:
        """What `saved` means for a lesson that now has these steps. None gives a fresh start."""
        saved = saved or {}
        version = whole(saved.get("version", 1), tr("The version"), 1, 2**31)
        if version > VERSION:
            raise InvalidInput(tr("It comes from a newer oddice."))
        origins = {key: str(old) for key, old in saved.get("origins", {}).items()}
        seeds = {key: _seed(seed) for key, seed in saved.get("seeds", {}).items()}
        shelf = Shelf(dict(saved.get("parts", {})), origins, seeds)
        if version == 1:
            shelf.move_replaced_checks(steps)
        ids_now = [step.id for step in steps]
        ids_then = saved.get("steps", [step.id for step in steps if step.formerly])
        return cls(
            seed=_seed(saved.get("seed", secrets.randbits(48))),
            at=_place(saved.get("at", 0), ids_then, ids_now),
            reached=_place(saved.get("reached", 0), ids_then, ids_now),
            student=str(saved.get("student", "")),
            shelf=shelf,
            owner=Owner.read(saved),
            followed=whole(saved.get("followed", 0), tr("A count"), 0, 2**31),
            outline={str(id): Outlined.read(one) for id, *one in saved.get("outline", ())},
        )

    def write(self, ids: list[str]) -> dict[str, Any] | None:
        """None if there is nothing to come back to."""
        parts = {key: work for key, work in self.shelf.work.items() if work}
        if not parts and not self.reached:
            return None
        sometimes = {"seeds": dict(self.shelf.seeds), "followed": self.followed}
        sometimes["outline"] = written(self.outline)
        return {
            "version": VERSION,
            "seed": self.seed,
            "at": self.at,
            "reached": self.reached,
            "steps": ids,
            "student": self.student,
            "parts": parts,
            "origins": dict(self.shelf.origins),
            **{name: value for name, value in sometimes.items() if value},
            **self.owner.write(),
        }


def written(outline: dict[str, Outlined]) -> list[list[Any]]:
    """As a list, since a room's copy has its keys sorted."""
    return [[id, *one] for id, one in outline.items()]


def _seed(saved: Any) -> int:
    return whole(saved, tr("The seed"), 0, 2**48)


def _place(saved: Any, ids_then: list[str], ids_now: list[str]) -> int:
    """Where a saved place is now, though steps may have been added or moved since."""
    place = whole(saved, tr("The step"), 0, 1000)
    if place < len(ids_then):
        return ids_now.index(ids_then[place]) if ids_then[place] in ids_now else place
    was_handing_in = ids_then and ids_then[-1] in ids_now
    return len(ids_now) if was_handing_in else place
