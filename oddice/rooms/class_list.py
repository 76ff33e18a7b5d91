"""Reading a class list as people paste it: from a spreadsheet, a document or an email."""

import csv
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from oddice.classroom.headings import Hint, hint
from oddice.classroom.headings import words as plain_words
from oddice.errors import InvalidInput
from oddice.rooms import limits
from oddice.rooms.names import checked_nickname, folded, is_invisible
from oddice.text.messages import tr

LONGEST = 30_000
_NAME_HINTS = (Hint.FIRST_NAME, Hint.NAME, Hint.SURNAME)
_IN_A_REGISTER = {
    Hint.FIRST_NAME: r"prenoms?( s| usuel| (de l )?eleve| 1)?|(primer )?nombre( s| de pila)?",
    Hint.SURNAME: r"nom (d usage|de naissance)|(primer |1 ?er |1 o )?apellidos?( s| 1| paterno)?",
    Hint.NONE: r"(segundo|2 o|2 ?do) apellido|apellido (2|materno)|(nom|nombre) (de la|de l|du|del)"
    r" (classe|clase|groupe|grupo|ecole|centro|professeur|profesora?|responsable|tutora?)",
    Hint.NAME: r"pseudos?|apodos?|etudiante?s?|alumnado|nombre completo|apellidos? (y )?nombres?",
}
"""Headings of French and Spanish registers, where "nombre" is a first name and never a count."""
_NUMBERING = re.compile(r"^(?:\(?\d+[.):]\s*|\d+\s+|[-*•–·]\s+|•)(?=\S)")
_EMAIL = re.compile(r"[<(]?[\w.+-]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,64})+[>)]?")
_IS_NO_NAME = re.compile(r"[\W\d]*|\w{0,3}\d[\w/.-]*")
"""A number, a date or a class such as 7B, in a column of its own."""


@dataclass(frozen=True)
class Listed:
    nickname: str
    was_shortened: bool = False
    was_numbered: bool = False
    """Whether an earlier student on the list has the same name."""


@dataclass(frozen=True)
class ClassList:
    students: list[Listed]
    left_out: list[str]
    """The lines that gave no name."""
    several_a_line: bool | None
    """Whether commas, semicolons and tabs part students, not columns. None if there are none."""


def read_class_list(text: str, several_a_line: bool | None = None) -> ClassList:
    """Unless `several_a_line` says, it is judged from the shape of the lines."""
    if len(text) > LONGEST:
        raise InvalidInput(tr("That is too long for a class list. Paste only the names."))
    lines = [line for line in text.replace("\ufeff", "").splitlines() if not is_invisible(line)]
    mark = next((mark for mark in "\t;," if mark in text), ",")
    rows = [_cells(line, mark) for line in lines]
    left_out, columns = [], _name_columns(rows)
    if columns:
        # Under a lone heading, a comma is part of a name.
        columns = columns if len(rows[0]) > 1 else []
        left_out, lines, rows = lines[:1], lines[1:], rows[1:]
    if several_a_line is None:
        several_a_line = not left_out and _has_several_a_line(rows)
    names = []
    for line, cells in zip(lines, rows, strict=True):
        found = cells if several_a_line else [_one_name(cells, columns, mark)]
        found = [_NUMBERING.sub("", name) for name in found if not is_invisible(name)]
        names += found
        if not found:
            left_out.append(line)
    if not names:
        raise InvalidInput(tr("There is no name in that. Paste one student on each line."))
    if len(names) > limits.STUDENTS:
        words = tr(
            "That list has {n} names, and a room holds {most}.", n=len(names), most=limits.STUDENTS
        )
        raise InvalidInput(words)
    has_marks = any(len(cells) > 1 for cells in rows)
    return ClassList(_told_apart(names), left_out, several_a_line if has_marks else None)


def _cells(line: str, mark: str) -> list[str]:
    """An email program quotes "Lovelace, Ada" just as a CSV file does."""
    cells = next(csv.reader([_EMAIL.sub("", line)], delimiter=mark, skipinitialspace=True), [])
    return [" ".join(cell.split()) for cell in cells]


def _name_columns(rows: list[list[str]]) -> list[int]:
    """Those that a line of headings points to, with the first name first."""
    hints = [_hint(cell) for cell in rows[0]] if len(rows) > 1 else []
    columns = [place for place, found in enumerate(hints) if found in _NAME_HINTS]
    if Hint.FIRST_NAME in hints and Hint.SURNAME in hints:
        return [hints.index(Hint.FIRST_NAME), hints.index(Hint.SURNAME)]
    return sorted(columns, key=lambda place: _NAME_HINTS.index(hints[place]))[:2]


def _hint(heading: str) -> Hint:
    plain = plain_words(heading)
    known = (found for found, pattern in _IN_A_REGISTER.items() if re.fullmatch(pattern, plain))
    return next(known, hint(heading))


def _words(cells: Iterable[str]) -> list[str]:
    return [cell for cell in cells if not _IS_NO_NAME.fullmatch(cell)]


def _has_several_a_line(rows: list[list[str]]) -> bool:
    """A table's lines are all alike, and a sentence's are not."""
    if len(rows) == 1:
        return True
    is_ragged = len({len(cells) for cells in rows}) > 1
    return is_ragged and any(len(_words(cells)) > 2 for cells in rows)


def _one_name(cells: list[str], columns: list[int], mark: str) -> str:
    if columns:
        return " ".join(cells[place] for place in columns if place < len(cells)).strip()
    if len(cells) == 1:
        return cells[0]
    parts = _words(cells)[:2]
    # After a whole name, a lone letter is some other column and no initial.
    if len(parts) == 2 and " " in parts[0] and len(parts[1]) == 1:
        return parts[0]
    return (", " if mark == "," else " ").join(parts)


def _shortened(name: str, most: int) -> str:
    """The last words become initials, until it fits."""
    words = name.split()
    for place in range(len(words) - 1, 0, -1):
        if len(" ".join(words)) > most:
            words[place] = f"{words[place][0]}."
    return " ".join(words)[:most].strip()


def _told_apart(names: list[str]) -> list[Listed]:
    students, taken = [], set[str]()
    spoken_for = {folded(name) for name in names}
    for name in names:
        nickname = plain = _shortened(name, limits.NICKNAME)
        if folded(plain) in taken:
            numbered = (f"{_shortened(name, limits.NICKNAME - 4)} {n}" for n in count(2))
            nickname = next(n for n in numbered if folded(n) not in taken | spoken_for)
        taken.add(folded(nickname))
        students.append(Listed(checked_nickname(nickname), plain != name, nickname != plain))
    return students
