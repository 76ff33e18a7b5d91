"""A question as the menus say it, and the link in which it travels."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any, NamedTuple

from oddice.base import packing
from oddice.base.errors import InvalidInput
from oddice.base.messages import tr
from oddice.base.words import listed
from oddice.chance.lab.menus import Clause, Menus
from oddice.chance.lab.things import Dice, Thing, python_of, read_things
from oddice.chance.spaces.events import Event
from oddice.chance.trials.terms import Both, Either

VERSION = 1
FRAGMENT = "#q="
MAX_CLAUSES = 3
MAX_LINK = 4000
"""In characters, packed or not. The longest question takes less than half."""


class Statement(NamedTuple):
    """All of its clauses must hold, or with `any_will_do` at least one."""

    clauses: tuple[Clause, ...] = ()
    any_will_do: bool = False

    def fitted(self, menus: Menus) -> Statement:
        clauses = tuple(map(menus.fitted, self.clauses[:MAX_CLAUSES]))
        return Statement(clauses, self.any_will_do and len(clauses) > 1)

    def event(self, menus: Menus) -> Event:
        joint = Either if self.any_will_do else Both
        return Event(menus.trial, reduce(joint, map(menus.term, self.clauses)))

    def said(self, menus: Menus) -> str:
        return listed(map(menus.said, self.clauses), "or" if self.any_will_do else "and")

    def python(self, menus: Menus) -> str:
        first, *others = clauses = list(map(menus.python, self.clauses))
        joint = " | " if self.any_will_do else " & "
        return joint.join(f"({clause})" for clause in clauses) if others else first


NOTHING = Statement()


@dataclass(frozen=True)
class Question:
    """Its statements are fitted to its things, so that it makes sense however it is changed."""

    things: tuple[Thing, ...]
    asked: Statement
    given: Statement = NOTHING

    def __post_init__(self) -> None:
        asked = self.asked if self.asked.clauses else Statement((Clause(),))
        object.__setattr__(self, "asked", asked.fitted(self.menus))
        object.__setattr__(self, "given", self.given.fitted(self.menus))

    @cached_property
    def menus(self) -> Menus:
        return Menus(self.things)

    @cached_property
    def event(self) -> Event:
        return self.asked.event(self.menus)

    @cached_property
    def condition(self) -> Event | None:
        return self.given.event(self.menus) if self.given.clauses else None

    @property
    def clauses(self) -> tuple[Clause, ...]:
        return (*self.asked.clauses, *self.given.clauses)

    def about(self, things: Sequence[Thing]) -> Question:
        return replace(self, things=tuple(things))

    def new_clause(self) -> Clause:
        """About something that isn't mentioned yet, and a single part if there is one."""
        subjects, used = self.menus.subjects, {clause.subject for clause in self.clauses}
        return Clause(min(subjects, key=lambda id: (id in used, not subjects[id].kind)))

    def python(self) -> str:
        """Lines for a notebook. The last is the chance."""
        menus = self.menus
        has_dice = any(isinstance(thing, Dice) for thing in self.things)
        lines = ["from oddice import Space, die" if has_dice else "from oddice import Space", ""]
        lines += python_of(self.things)
        lines += dict.fromkeys(line for one in self.clauses for line in menus.definitions(one))
        lines.append(f"event = {self.asked.python(menus)}")
        if not self.given.clauses:
            return "\n".join([*lines, "event.chance"])
        return "\n".join([*lines, f"known = {self.given.python(menus)}", "event.given(known)"])

    @cached_property
    def fragment(self) -> str:
        """The end of its link."""
        data = [[thing.data for thing in self.things], self.asked, self.given]
        return FRAGMENT + packing.pack(VERSION, json.dumps(data, separators=(",", ":")).encode())

    @classmethod
    def read(cls, fragment: str) -> Question:
        """Only what the menus could have built is taken: nothing is quietly put right."""
        if len(fragment) > MAX_LINK:
            raise InvalidInput(tr("This link is too long to hold a question."))
        try:
            packed = fragment.removeprefix(FRAGMENT)
            things, *written = packing.unpack(VERSION, packed, MAX_LINK)
            asked, given = map(_statement, written)
            question = cls(read_things(things), asked, given)
            if (question.asked, question.given) != (asked, given):
                raise ValueError
        except packing.TooNew:
            raise InvalidInput(tr("This question comes from a newer oddice.")) from None
        except (ValueError, TypeError):
            raise InvalidInput(tr("The link to this question is damaged or cut short.")) from None
        return question


def _statement(data: Any) -> Statement:
    clauses, any_will_do = data
    return Statement(tuple(Clause(*map(str, clause)) for clause in clauses), any_will_do is True)
