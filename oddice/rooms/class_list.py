"""Reading a class list as people paste it: from a spreadsheet, a document or an email."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count

from oddice.base.errors import InvalidInput, quote
from oddice.base.messages import tr
from oddice.games.names import NICKNAME, folded, shortened
from oddice.rooms import limits
from oddice.rooms.name_columns import (
    Row,
    heading_row,
    is_aside,
    is_caption,
    is_title,
    name_columns,
    with_preferred_filled,
    without_details,
)
from oddice.rooms.names import checked_nickname, is_invisible

LONGEST = 100_000
_NUMBERING = re.compile(
    r"^(?:\d+\.?\s*[-–—](?:\s+|(?=[^\W\d]{2}))|\(?\d+[.):]\s*|#?\d+\s+|[-*•–·]\s+|•)(?=\S)"
)
_EMAIL = re.compile(r"[<(]?[\w.+'-]{1,64}@[\w-]{1,64}(?:\.[\w-]{1,64})+[>)]?")
_LONE_EMAIL = re.compile(rf"""(?:^|[\t;,:]) *["']?({_EMAIL.pattern})""")
_IS_NO_NAME = re.compile(r"[\W\d]*|\w{0,3}\d[\w/.-]*")
"""A number, a date or a class such as 7B, in a column of its own."""
_SUFFIX = re.compile(r"(?i:[js]n?r)\.?|II|III|IV")


@dataclass(frozen=True)
class Listed:
    nickname: str
    was_shortened: bool = False
    was_numbered: bool = False
    """Whether an earlier student on the list has the same name."""
    name: str = field(default="", compare=False)
    """In full."""


@dataclass(frozen=True)
class Column:
    place: int
    heading: str
    examples: list[str]


@dataclass(frozen=True)
class ClassList:
    students: list[Listed]
    left_out: list[str]
    """The lines, and the parts of lines, that gave no name."""
    doubtful: list[str]
    """Those of them that might be students."""
    several_a_line: bool | None
    """Whether commas, semicolons and tabs part students, not columns. None if there are none."""
    columns: list[Column]
    """Those that hold any words."""
    chosen: list[int]
    """The places of the columns that make a name, in its order."""

    def clashes(self, nicknames: Iterable[str]) -> list[str]:
        """A room keeps only `nicknames`, so it can't know whose a shortened one is."""
        seated = set(map(folded, nicknames))
        return [
            tr(
                "{name} is shortened to {nickname}, which has a seat already. "
                "If that seat is another student’s, give this one a shorter name in the list.",
                name=quote(student.name),
                nickname=quote(student.nickname),
            )
            for student in self.students
            if student.was_shortened and folded(student.nickname) in seated
        ]


def read_class_list(
    text: str, several_a_line: bool | None = None, chosen: Sequence[int] | None = None
) -> ClassList:
    """What `several_a_line` and `chosen` don't say is judged from the headings and the cells."""
    if not isinstance(text, str):
        raise InvalidInput(f"Give the class list as text, a student a line, not {quote(text)}.")
    if len(text) > LONGEST:
        raise InvalidInput(tr("That is too long for a class list. Paste only the names."))
    mark = next((mark for mark in "\t;," if mark in text), ",")
    lines, rows = _table(text.replace("\ufeff", ""), mark)
    top = heading_row(rows)
    start = _after_the_title(rows, mark) if top is None else top + 1
    headings = [] if top is None else rows[top]
    harmless = {
        line
        for line, row in zip(lines, rows, strict=True)
        if row == headings or is_aside(line) or is_aside("".join(row[:1]))
    }
    left_out, lines, rows = lines[:start], lines[start:], rows[start:]
    if len(headings) < 2 and mark == ",":
        rows = list(map(_with_suffixes_joined, rows))
    if several_a_line is None:
        several_a_line = top is None and _has_several_a_line(lines, rows)

    if several_a_line:
        # What comes before a colon only introduces the names.
        found = [
            (line, _name(cell.rpartition(":")[2]))
            for line, row in zip(lines, rows, strict=True)
            for cell in [cell for cell in row if cell] or [""]
        ]
        places, columns = [], []
        spare = [
            [*_LONE_EMAIL.findall(line), *(cell.rpartition(":")[0] for cell in row[1:])]
            for line, row in zip(lines, rows, strict=True)
        ]
    else:
        is_inverted = mark == "," and any(", " in line for line in lines)
        # A lone heading is over whole lines, in which a comma is part of a name.
        over = headings if len(headings) > 1 else []
        uncut = with_preferred_filled(over, rows)
        rows = uncut if over or mark != "," else without_details(uncut)
        cells = [[_NUMBERING.sub("", cell) for cell in row] for row in rows]
        places = list(name_columns(over, cells, is_inverted) if chosen is None else chosen)
        captions = _captions([_said(row, places) for row in uncut])
        names = (
            "" if caption or row == headings else _said([*map(_name, row)], places)
            for row, caption in zip(rows, captions, strict=True)
        )
        found = list(zip(lines, names, strict=True))
        kept = [row for row, (_, name) in zip(rows, found, strict=True) if name]
        columns = _columns(over, kept or rows)
        # What only a few lines have beside their name is no column, and may be a second student.
        is_table = bool(over) or 2 * sum(len(row) > 1 for row in rows) > len(rows)
        spare = [
            [cell for place, cell in enumerate(row) if not is_table and place not in places]
            for row in cells
        ]

    students = [name for _, name in found if not is_invisible(name)]
    if not students and chosen is None:
        raise InvalidInput(tr("There is no name in that. Paste one student on each line."))
    if len(students) > limits.STUDENTS:
        most = limits.STUDENTS
        raise InvalidInput(
            tr("That list has {n} names, and a room holds {most}.", n=len(students), most=most)
        )
    used = {line for line, name in found if not is_invisible(name)}
    for line, parts in zip(lines, spare, strict=True):
        left_out += [p for p in parts if not _IS_NO_NAME.fullmatch(p)] if line in used else [line]
    doubtful = [line for line in left_out if line not in harmless]
    several = several_a_line if any(len(row) > 1 for row in rows) else None
    return ClassList(_told_apart(students), left_out, doubtful, several, columns, places)


def _table(text: str, mark: str) -> tuple[list[str], list[Row]]:
    """Each line that isn't blank, and its cells. An email quotes "Lane, Ada" as a CSV file does."""
    lines = [line for line in _lines(text, mark) if not is_invisible(line)]
    split = (
        csv.reader([_EMAIL.sub("", line)], delimiter=mark, skipinitialspace=True) for line in lines
    )
    return lines, [[" ".join(cell.split()) for cell in next(cells, [])] for cells in split]


def _lines(text: str, mark: str) -> list[str]:
    """A spreadsheet quotes a cell that holds a line break, such as a long heading or an address."""
    cell = re.compile(rf'(?<![^\r\n{mark}])"(?:[^"\t]|"")*"(?![^\r\n{mark}])')
    return cell.sub(lambda quoted: " ".join(quoted[0].splitlines()), text).splitlines()


def _after_the_title(rows: list[Row], mark: str) -> int:
    """Where the students start, in a list without headings."""
    firsts = ["".join(row[:1]) for row in rows]
    if not rows or (is_caption(firsts[len(rows) // 2]) and is_caption(firsts[-1])):
        return 0
    is_table = mark == "\t" and 2 * sum(len(row) > 1 for row in rows) > len(rows)
    # What stands above a title is the school's name, or the like.
    top = firsts[: min(3, len(rows) // 2)]
    title = max((place for place, text in enumerate(top) if is_title(text)), default=0)
    for place, row in enumerate(rows[title:], title):
        if not is_caption(firsts[place], is_at_the_top=True) and not (is_table and len(row) == 1):
            return place
    return 0


def _captions(texts: list[str]) -> list[bool]:
    """What most lines have, such as a class beside each name, is no mark of a caption."""
    found = list(map(is_caption, texts))
    if all(found) or sum(found) > max(3, len(found) / 2):
        return [False] * len(found)
    return found


def _with_suffixes_joined(cells: Row) -> Row:
    """The Jr. of "Okoro, Jr., Ben" or "Okoro, Ben, Jr." is neither a student nor a column."""
    joined: Row = []
    for cell in cells:
        if joined and _SUFFIX.fullmatch(cell):
            joined[0 if len(cells) == 3 else -1] += f" {cell}"
        else:
            joined.append(cell)
    return joined


def _has_several_a_line(lines: list[str], rows: list[Row]) -> bool:
    """A table's lines are all alike, and a sentence's are not."""
    if len(rows) == 1 or any(min(line.count("<"), line.count("@")) > 1 for line in lines):
        return True
    counts = [sum(not _IS_NO_NAME.fullmatch(cell) for cell in row) for row in rows]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    is_table = 2 * max(widths.values(), default=0) > len(rows)
    return not is_table and any(n > 2 for n in counts)


def _name(cell: str) -> str:
    """A register's "Lane, Ada" is called Ada Lane."""
    parts = [part.strip() for part in _NUMBERING.sub("", cell.strip()).split(",")]
    surname, *rest = _with_suffixes_joined(parts)
    return " ".join([*rest, surname]).strip()


def _said(row: Row, places: Sequence[int]) -> str:
    return " ".join(row[place] for place in places if place < len(row) and row[place])


def _columns(headings: Row, rows: list[Row]) -> list[Column]:
    columns = []
    for place in range(max(map(len, rows), default=0)):
        cells = [row[place] for row in rows if place < len(row) and row[place]]
        if any(letter.isalpha() for cell in cells for letter in cell):
            columns.append(Column(place, "".join(headings[place : place + 1]), cells[:2]))
    return columns


def _told_apart(names: list[str]) -> list[Listed]:
    students, taken = [], set[str]()
    spoken_for = {folded(name) for name in names}
    for name in names:
        nickname = plain = shortened(name)
        if folded(plain) in taken:
            numbered = (f"{shortened(name, NICKNAME - 4)} {n}" for n in count(2))
            nickname = next(n for n in numbered if folded(n) not in taken | spoken_for)
        taken.add(folded(nickname))
        students.append(Listed(checked_nickname(nickname), plain != name, nickname != plain, name))
    return students
