"""A room's file of version 1, which held the tables of the database's version 2."""

import time
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from oddice.rooms.migrations.games import summary_of, with_its_clock, with_played
from oddice.rooms.migrations.seats import TABLES, OldRoom

Part: TypeAlias = tuple[str, list[Any]]

_TEXTS = ("lesson", "kind", "label", "prompt", "first", "text", "outcome", "detail", "more")
_COLUMNS: dict[str, dict[str, type]] = {
    "entries": dict.fromkeys(_TEXTS, str) | {"student": int, "saved": int},
    "copies": {"student": int, "name": str, "revision": int, "data": str, "saved": int},
    "hand_ins": dict.fromkeys(("lesson", "data", "title"), str)
    | dict.fromkeys(("student", "score", "out_of"), int),
}
_MOST_ROWS = {"entries": 2000, "copies": 40, "hand_ins": 40}
_MOST_CHARACTERS = 20_000_000
"""Of one seat's rows, which are in memory together."""
_MOST_BOUTS, _LONGEST_BOUT = 1000, 200_000
_ROWS_AT_ONCE = 500


def upgraded(parts: Iterator[Part], nonsense: Callable[[str], Exception]) -> Iterator[Part]:
    """As version 2 has them, still to be vetted. The room's `links` are whole only at the end."""
    table = "rooms"
    try:
        (room,) = next(parts)[1]
        file = _File(room)
        yield table, [room | {"settings": file.room.settings, "links": file.room.links}]
        for table, rows in parts:
            yield from file.take(table, rows)
        yield from file.end_seat()
        yield from file.end_tournament()
    except _Nonsense:
        raise nonsense(table) from None


class _Nonsense(Exception):
    pass


class _File:
    """Each seat's rows came together."""

    def __init__(self, room: Any) -> None:
        match room:
            case {"settings": dict(settings), "expires": int(expires)}:
                self.room = OldRoom(settings, expires, int(time.time()))
            case _:
                raise _Nonsense
        self._owners: dict[int, str] = {}
        self._student: int | None = None
        self._old: dict[str, list[Any]] = {name: [] for name in TABLES}
        self._size = 0
        self._running: dict[str, Any] = {}
        """A tournament that is under way comes last, as its games tell the time on its clock."""
        self._its_bouts: list[Any] = []

    def take(self, table: str, rows: list[Any]) -> Iterator[Part]:
        if table == "records":
            raise _Nonsense
        if table not in TABLES:
            changed = (self._changed(table, row) for row in rows)
            if due := [row for row in changed if not self._holds_back(table, row)]:
                yield table, due
            return
        for row in rows:
            columns = isinstance(row, dict) and {name: type(one) for name, one in row.items()}
            if columns != _COLUMNS[table] or row["student"] not in self._owners:
                raise _Nonsense
            if row["student"] != self._student:
                yield from self.end_seat()
            self._student = row["student"]
            self._old[table].append(row)
            self._size += sum(len(str(value)) for value in row.values())
            if len(self._old[table]) > _MOST_ROWS[table] or self._size > _MOST_CHARACTERS:
                raise _Nonsense

    def _changed(self, table: str, row: Any) -> Any:
        match table, row:
            case "students", {"id": int(id), "token_hash": str()}:
                self._owners[id] = self.room.owner_of(row)
                return row | {"owner": self._owners[id]}
            case "tailorings", {"lesson": str(lesson), "data": str(packed)}:
                self.room.tailor(lesson, packed)
            case "games", {"summary": dict(), "save": str()}:
                return row | {"summary": summary_of(row)}
            case "bouts", {"summary": dict(summary)}:
                return row | {"summary": with_played(summary)}
        return row

    def _holds_back(self, table: str, row: Any) -> bool:
        match table, row:
            case "tournaments", {"kind": "odicey", "state": {"phase": "playing"}} if (
                not self._running
            ):
                self._running = row
                return True
            case "bouts", {"tournament": int(id)} if id == self._running.get("id"):
                self._its_bouts.append(row)
                if len(self._its_bouts) > _MOST_BOUTS or len(str(row)) > _LONGEST_BOUT:
                    raise _Nonsense
                return True
        return False

    def end_tournament(self) -> Iterator[Part]:
        if running := self._running:
            state = with_its_clock(running["state"], self._its_bouts)
            yield "tournaments", [running | {"state": state}]
            yield from (("bouts", [bout]) for bout in self._its_bouts)

    def end_seat(self) -> Iterator[Part]:
        if self._student is not None:
            rows = self.room.rows_for(self._student, self._owners.pop(self._student), self._old)
            self._student, self._old, self._size = None, {name: [] for name in TABLES}, 0
            for start in range(0, len(rows), _ROWS_AT_ONCE):
                yield "records", rows[start : start + _ROWS_AT_ONCE]
