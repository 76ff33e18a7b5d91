"""What a teacher can say about a file, and the questions that ask for it."""

from __future__ import annotations

import json
import re
import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from itertools import groupby
from typing import Any

from oddice.base.errors import InvalidInput, quote, whole
from oddice.base.messages import tr, trc
from oddice.base.words import listed
from oddice.sheets.files.grids import MAX_COLUMNS


class Role(StrEnum):
    """What a column holds. The value is the option's spelling, and `words` are for people."""

    RESULT = "result"
    FACE = "face"
    COUNT = "count"
    DIE = "die"
    DICE = "dice"
    NAME = "name"
    IGNORE = "ignore"

    @property
    def words(self) -> str:
        return _WORDS[self]


_WORDS = {
    Role.RESULT: trc("a column holds", "Results"),
    Role.FACE: tr("Faces of single dice"),
    Role.COUNT: trc("a column holds", "Counts"),
    Role.DIE: tr("One of five dice"),
    Role.DICE: trc("a column holds", "All five dice"),
    Role.NAME: trc("a column holds", "Names"),
    Role.IGNORE: trc("a column is", "Left out"),
}


def letter(column: int) -> str:
    """A for column 0, and AA for column 26."""
    before, last = divmod(column, 26)
    return (letter(before - 1) if before else "") + chr(ord("A") + last)


def runs(numbers: Iterable[int]) -> list[list[int]]:
    """In order, and split wherever one is skipped."""
    groups = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    return [[number for _, number in group] for _, group in groups]


def _place(name: str) -> int | None:
    """The inverse of `letter`. A row's number does as well."""
    if re.fullmatch("[1-9][0-9]{0,5}", name):
        return int(name) - 1
    if re.fullmatch("[A-Z]{1,4}", name):
        return sum((ord(sign) - ord("A") + 1) * 26**n for n, sign in enumerate(name[::-1])) - 1
    return None


@dataclass(frozen=True)
class Choices:
    """Whatever is None or not named is inferred.

    `roles` pairs a column's letter with its role. "B" is that column on every sheet, and "9B!B"
    on one. In a turned table, A is what was row 1, and may be written "1". `turned` swaps rows
    and columns. `sheets` are read and pooled. `values` is "results" or "faces". `tables` picks
    among the tables of rolls on those sheets, counting from 1.
    """

    roles: tuple[tuple[str, Role], ...] = ()
    turned: bool | None = None
    sheets: tuple[str, ...] | None = None
    values: str | None = None
    tables: tuple[int, ...] | None = None

    @classmethod
    def of(
        cls,
        roles: Mapping[str, str] | None = None,
        turned: bool | None = None,
        sheets: str | Iterable[str] | None = None,
        values: str | None = None,
        tables: Iterable[int] | None = None,
    ) -> Choices:
        """Checks what a user gave."""
        if not isinstance(roles, Mapping | None):
            raise InvalidInput(f'Give roles as in {{"B": "count"}}, not {quote(roles)}.')
        if not isinstance(turned, bool | None):
            raise InvalidInput(f"A table is turned or not: True or False, not {quote(turned)}.")
        if not isinstance(sheets, Iterable | None):
            raise InvalidInput(f"Give the name of a sheet, or a list of them, not {quote(sheets)}.")
        if values not in (None, "results", "faces"):
            raise InvalidInput(f'The values are "results" or "faces", not {quote(values)}.')
        if isinstance(sheets, str):
            sheets = [sheets]
        names = None if sheets is None else tuple(dict.fromkeys(map(str, sheets)))
        if not isinstance(tables, Iterable | None):
            raise InvalidInput(f"Give a list of tables, such as [1, 2], not {quote(tables)}.")
        numbers = tuple(dict.fromkeys(whole(n, "A table's number", 1, 9999) for n in tables or ()))
        choices = cls((), turned, names, values, numbers or None)
        for column, role in (roles or {}).items():
            choices = choices.with_role(column, role)
        return choices

    @classmethod
    def from_json(cls, saved: Any) -> Choices:
        """The inverse of `to_json`."""
        if not isinstance(saved, Mapping):
            raise InvalidInput(f"These are no choices for a file: {quote(saved)}.")
        return cls.of(**{option.name: saved.get(option.name) for option in fields(cls)})

    def to_json(self) -> dict[str, Any]:
        """Plain values, which are also the options of `read_rolls`."""
        return {
            "roles": {column: role.value for column, role in self.roles},
            "turned": self.turned,
            "sheets": None if self.sheets is None else list(self.sheets),
            "values": self.values,
            "tables": None if self.tables is None else list(self.tables),
        }

    def with_role(self, column: str, role: str, sheet: str = "") -> Choices:
        """These choices and one more, for one `sheet` if it is named."""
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
        on = f"{sheet or prefix}!" if sheet or prefix else ""
        added = {on + letter(place): Role(role) for place in range(first, last + 1)}
        return replace(self, roles=tuple((dict(self.roles) | added).items()))

    def roles_in_ranges(self) -> dict[str, str]:
        """As a user would type them: "B:F" for neighbours with one role."""
        places: dict[tuple[str, Role], list[int]] = {}
        for key, role in self.roles:
            sheet, mark, name = key.rpartition("!")
            places.setdefault((sheet + mark, role), []).append(_place(name) or 0)
        return {
            on + letter(run[0]) + (f":{letter(run[-1])}" if run[1:] else ""): role.value
            for (on, role), found in places.items()
            for run in runs(found)
        }

    def with_turned(self, turned: bool) -> Choices:
        """The roles are dropped, because the letters now mean other cells."""
        return replace(self, roles=(), tables=None, turned=turned)

    def roles_on(self, sheet: str) -> dict[str, Role]:
        """By letter. A role given for this sheet wins over one given for all."""
        parts = [(*key.rpartition("!")[::2], role) for key, role in self.roles]
        return {name: role for on in ("", sheet) for where, name, role in parts if where == on}


@dataclass(frozen=True)
class Answer:
    """`choices` are whole: pass them to `understand` in place of the earlier ones."""

    label: str
    choices: Choices


@dataclass(frozen=True)
class Question:
    """`words` are for a page. `for_code` adds the options of `read_rolls` and `oddice rolls`.

    A bad cell is a question with no ready answers.
    """

    words: str
    for_code: str
    answers: tuple[Answer, ...] = ()


class Doubt(Exception):
    def __init__(self, words: str, answers: Iterable[Answer] = ()) -> None:
        super().__init__(words)
        self.words, self.answers = words, tuple(answers)

    def question(self) -> Question:
        lines = [f"  {answer.label!s}: {_options(answer.choices)}" for answer in self.answers]
        return Question(self.words, "\n".join([str(self.words), *lines]), self.answers)


class NoRolls(Doubt):
    """A table of something else. It is left out, with a note, if another table has rolls."""

    def question(self) -> Question:
        how = 'To say what a column holds: --role B=result, or roles={"B": "result"} in Python.'
        return Question(self.words, f"{self.words!s} {how}")


def _options(choices: Choices) -> str:
    roles = choices.roles_in_ranges()
    flags = [f"--role {shlex.quote(f'{column}={role}')}" for column, role in roles.items()]
    flags += [f"--sheet {shlex.quote(name)}" for name in choices.sheets or ()]
    flags += [f"--table {number}" for number in choices.tables or ()]
    if choices.turned is not None:
        flags.append("--turned" if choices.turned else "--no-turned")
    if choices.values:
        flags.append(f"--values {choices.values}")
    arguments = [
        f"{name}={value if isinstance(value, bool) else json.dumps(value, ensure_ascii=False)}"
        for name, value in (choices.to_json() | {"roles": roles}).items()
        if value or value is False
    ]
    return f"{' '.join(flags)}, or {', '.join(arguments)} in Python."
