"""A whole room as one file: lines of JSON, in gzip, whose checksum shows any damage.

It is read a line at a time, so that a large file takes little memory.
"""

import gzip
import json
import zlib
from collections.abc import Callable, Iterator
from itertools import islice
from typing import IO, Any, TypeAlias

from oddice.base.errors import InvalidInput, quote
from oddice.base.messages import tr
from oddice.rooms import limits
from oddice.rooms.limits import Refused
from oddice.rooms.migrations.files import upgraded

Row: TypeAlias = dict[str, Any]

FORMAT = "oddice room"
VERSION = 2
SUFFIX = ".oddice"
LINE_BYTES = 5_000_000
ROWS_A_LINE = 500
_USUAL_LINE_BYTES = 250_000
_LINES_TO_CHECK = 1000
_TRIES = 3


def write(file: IO[bytes], call: Callable[[str, str], dict[str, Any]]) -> None:
    """Asks a room for one student's work at a time, so that other requests go in between."""
    for _ in range(_TRIES):
        head = call("GET", "file")
        file.seek(0)
        file.truncate()
        with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as packed:
            for line in _lines(head, call):
                packed.write(line.encode() + b"\n")
        # Otherwise a game might name a student, a round or a test that the file doesn't have.
        if _members_and_rounds(call("GET", "file")) == _members_and_rounds(head):
            return
    raise Refused(
        tr("The room kept changing while it was copied. Pause the class, and try again."),
        limits.CONFLICT,
    )


def _members_and_rounds(head: dict[str, Any]) -> list[Any]:
    students, tournaments = head["tables"]["students"], head["tables"]["tournaments"]
    rounds = [(one["id"], one["state"]["round"], one["state"]["phase"]) for one in tournaments]
    exams = [exam["id"] for exam in head["tables"]["exams"]]
    return [[student["id"] for student in students], rounds, exams]


def _lines(head: dict[str, Any], call: Callable[[str, str], dict[str, Any]]) -> Iterator[str]:
    yield json.dumps({"format": FORMAT, "version": VERSION, "room": head["room"]})
    yield from _table_lines(head["tables"])
    for student in head["tables"]["students"]:
        yield from _table_lines(call("GET", f"file/{student['id']}")["tables"])
    yield json.dumps({"end": True})


def _table_lines(tables: dict[str, list[Row]]) -> Iterator[str]:
    for table, rows in tables.items():
        batch, size = [], 0
        for number, row in enumerate(rows, 1):
            batch.append(json.dumps(row, ensure_ascii=False))
            size += len(batch[-1])
            if size > _USUAL_LINE_BYTES or len(batch) == ROWS_A_LINE or number == len(rows):
                yield f'{{"table": "{table}", "rows": [{", ".join(batch)}]}}'
                batch, size = [], 0


def too_big() -> Refused:
    most = limits.FILE_BYTES // 10**9
    words = tr("That file is too big. A room’s file is at most {most} GB.", most=most)
    return Refused(words, limits.TOO_BIG)


def more_than_a_room() -> Refused:
    return Refused(tr("That file is too big. It holds more than any room can."), limits.TOO_BIG)


def damaged(cause: str) -> InvalidInput:
    """The `cause` is a whole sentence."""
    return InvalidInput(tr("This room’s file is damaged. {cause}", cause=cause))


def nonsense(table: str) -> InvalidInput:
    return damaged(tr("Its table {table} has a row that makes no sense.", table=table))


def read(file: IO[bytes]) -> Iterator[tuple[str, list[Any]]]:
    """Tables' names, each with some of its rows. The first is `rooms`, with the room."""
    file.seek(0)
    if file.read(2) != b"\x1f\x8b":
        raise _not_a_room()
    file.seek(0)
    lines = _objects(file)
    head = next(lines, {})
    if head.get("format") != FORMAT:
        raise _not_a_room()
    _check_version(head.get("version"))
    parts = _parts(head, lines)
    return upgraded(parts, nonsense) if head["version"] == 1 else parts


def _parts(head: Row, lines: Iterator[Row]) -> Iterator[tuple[str, list[Any]]]:
    yield "rooms", [head.get("room")]
    for line in lines:
        if line == {"end": True} and next(lines, None) is None:
            return
        table, rows = line.get("table"), line.get("rows")
        if not (isinstance(table, str) and isinstance(rows, list) and 0 < len(rows) <= ROWS_A_LINE):
            raise damaged(tr("Part of it can’t be read."))
        yield table, rows
    raise _cut_short()


def check_sum(file: IO[bytes]) -> None:
    """Raises if the file was cut or has changed, unless that would take long to find out."""
    file.seek(0)
    for _ in islice(_objects(file), _LINES_TO_CHECK):
        pass


def _objects(file: IO[bytes]) -> Iterator[dict[str, Any]]:
    """A line that is no JSON object is given as an empty one."""
    with gzip.GzipFile(fileobj=file, mode="rb") as packed:
        while True:
            try:
                line = packed.readline(LINE_BYTES + 1)
            except EOFError:
                raise _cut_short() from None
            except (gzip.BadGzipFile, zlib.error):
                raise damaged(tr("It has changed since it was downloaded.")) from None
            if not line:
                return
            if len(line) > LINE_BYTES or packed.tell() > limits.UNPACKED_BYTES:
                raise more_than_a_room()
            try:
                # A database would refuse NaN, which is not JSON.
                found = json.loads(line, parse_constant=int)
            except (ValueError, RecursionError):
                found = None
            yield found if isinstance(found, dict) else {}


def _check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise damaged(tr("It has no version."))
    if version > VERSION:
        raise InvalidInput(
            tr(
                "This room’s file comes from a newer oddice. It has version {found}, and this"
                " server knows only up to {known}. Update oddice here.",
                found=quote(version),
                known=VERSION,
            )
        )


def _not_a_room() -> InvalidInput:
    return InvalidInput(tr("That is not a room’s file. One ends in {suffix}.", suffix=SUFFIX))


def _cut_short() -> InvalidInput:
    return damaged(tr("It stops before its end, so its download may not have finished."))
