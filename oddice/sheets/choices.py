"""The options of `read_rolls` and `oddice rolls`, and the doubts that they settle."""

from __future__ import annotations

import json
import re
import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any, NamedTuple, TypeAlias

from oddice.base.errors import InvalidInput, quote, whole
from oddice.base.words import listed
from oddice.inverted.rules import DICE
from oddice.sheets.cells import letter
from oddice.sheets.files.grids import MAX_COLUMNS
from oddice.sheets.selection import Rolled

Option: TypeAlias = dict[str, Any]
"""Keywords of `read_rolls`."""


class Role(StrEnum):
    RESULT = "result"
    FACE = "face"
    COUNT = "count"
    DIE = "die"
    DICE = "dice"
    NAME = "name"
    IGNORE = "ignore"


@dataclass(frozen=True)
class Choices:
    """Whatever is None or not named is inferred. `read_rolls` says what each means.

    `roles` pairs "B", or "9B!B" for one sheet, with a role. In a turned table, A is row 1.
    """

    roles: tuple[tuple[str, Role], ...] = ()
    turned: bool | None = None
    sheets: tuple[str, ...] | None = None
    values: str | None = None
    tables: tuple[int, ...] | None = None
    dice: int | None = None
    sides: int | None = None

    @classmethod
    def of(
        cls,
        roles: Mapping[str, str] | None = None,
        turned: bool | None = None,
        sheets: str | Iterable[str] | None = None,
        values: str | None = None,
        tables: Iterable[int] | None = None,
        dice: int | None = None,
        sides: int | None = None,
    ) -> Choices:
        """Checks what a user gave."""
        if not isinstance(roles, Mapping | None):
            raise InvalidInput(f'Give roles as in {{"B": "count"}}, not {quote(roles)}.')
        if not isinstance(turned, bool | None):
            raise InvalidInput(f"A table is turned or not: True or False, not {quote(turned)}.")
        if not isinstance(sheets, Iterable | None):
            raise InvalidInput(f"Give the name of a sheet, or a list of them, not {quote(sheets)}.")
        if not isinstance(tables, Iterable | None):
            raise InvalidInput(f"Give a list of tables, such as [1, 2], not {quote(tables)}.")
        said = {"dice": dice, "sides": sides, "values": values}
        Rolled.from_json({name: value for name, value in said.items() if value is not None})
        if isinstance(sheets, str):
            sheets = [sheets]
        names = None if sheets is None else tuple(dict.fromkeys(map(str, sheets)))
        numbers = tuple(dict.fromkeys(whole(n, "A table's number", 1, 9999) for n in tables or ()))
        given = dict(pair for item in (roles or {}).items() for pair in _roles(*item))
        return cls(tuple(given.items()), turned, names, values, numbers or None, dice, sides)

    @classmethod
    def from_json(cls, saved: Any) -> Choices:
        """As students' logs hold them, from before there were selections."""
        if not isinstance(saved, Mapping):
            raise InvalidInput(f"These are no choices for a file: {quote(saved)}.")
        return cls.of(**{option.name: saved.get(option.name) for option in fields(cls)})

    def roles_on(self, sheet: str) -> dict[str, Role]:
        """By letter. A role given for this sheet wins over one given for all."""
        parts = [(*key.rpartition("!")[::2], role) for key, role in self.roles]
        return {name: role for on in ("", sheet) for where, name, role in parts if where == on}

    @property
    def names_the_dice(self) -> bool:
        return bool(self.dice or self.sides or self.values == "sums")

    @property
    def rolled(self) -> Rolled:
        """What a cell with one number holds, as far as these say."""
        sides, values = self.sides or 6, self.values
        if not values and (self.dice or DICE, sides) == (DICE, 6):
            values = "results"
        values = values or ("faces" if self.dice in (None, 1) else "sums")
        return Rolled(self.dice or {"faces": 1, "sums": 2, "results": DICE}[values], sides, values)


def _roles(column: str, role: str) -> list[tuple[str, Role]]:
    prefix, _, name = str(column).rpartition("!")
    start, colon, end = name.upper().partition(":")
    first, last = _place(start.strip()), _place((end if colon else start).strip())
    if first is None or last is None or not 0 <= last - first <= MAX_COLUMNS:
        raise InvalidInput(
            f'Name a column by its letter, such as "B", or several, such as "B:F", not'
            f" {quote(column)}."
        )
    if role not in list(Role):
        raise InvalidInput(f"A role is {listed(Role, 'or')}, not {quote(role)}.")
    on = f"{prefix}!" if prefix else ""
    return [(on + letter(place), Role(role)) for place in range(first, last + 1)]


def _place(name: str) -> int | None:
    """The inverse of `letter`. A row's number does as well."""
    if re.fullmatch("[1-9][0-9]{0,5}", name):
        return int(name) - 1
    if re.fullmatch("[A-Z]{1,4}", name):
        return sum((ord(sign) - ord("A") + 1) * 26**n for n, sign in enumerate(name[::-1])) - 1
    return None


class Doubt(NamedTuple):
    """`words` are for a page. Any one of the `options` would settle it in code."""

    words: str
    options: tuple[Option, ...] = ()

    def for_code(self) -> str:
        lead = " Add the option that fits:" if self.options else ""
        return "\n".join([f"{self.words!s}{lead}", *map(_spelt, self.options)])


class NoRolls(Exception):
    """A table of something else, or a file that can't be taken further. It holds the words."""


def _spelt(option: Option) -> str:
    flags = []
    for name, value in option.items():
        each = [f"{k}={v}" for k, v in value.items()] if name == "roles" else value
        if name in ("roles", "sheets", "tables"):
            flags += [f"--{name[:-1]} {shlex.quote(str(one))}" for one in each]
        else:
            flags.append(f"--{name} {value}")
    keywords = (f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in option.items())
    return f"  {' '.join(flags)}, or {', '.join(keywords)} in Python"
