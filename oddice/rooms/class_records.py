"""The teacher's page's copy of some of a class's records. Each reading brings only the new ones."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from oddice.course.work.log import Log
from oddice.course.work.records import Record, Subject, record_in

Call = Callable[[str, str], dict[str, Any]]


class ClassRecords:
    """`path` is a request that the room answers with a `Selection`."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._forget()

    def _forget(self) -> None:
        self.logs: dict[tuple[int, str, Subject], Log] = {}
        """By student, owner and subject."""
        self.saved: dict[tuple[int, str], int] = {}
        """When the room took each record, by student and id."""
        self._last = self._count = 0
        self._of: object = None

    def read(self, call: Call) -> dict[str, Any]:
        """Gives the room's reply, whose `of` says what was selected."""
        reply = self._since(call, self._last)
        is_whole = self._count + len(reply["records"]) == reply["count"]
        if self._last and not (is_whole and reply.get("of") == self._of):
            # Work was erased, or the class has moved on.
            reply = self._since(call, 0)
            self._forget()
        self.take(reply["records"])
        self._count, self._of = self._count + len(reply["records"]), reply.get("of")
        return reply

    def _since(self, call: Call, number: int) -> dict[str, Any]:
        reply = call("GET", f"{self._path}/{number}")
        rows = list(reply["records"])
        while "next" in reply:
            reply = call("GET", f"{self._path}/{reply['next']}")
            rows += reply["records"]
        return reply | {"records": rows}

    def take(self, rows: Iterable[Sequence[Any]]) -> None:
        new = defaultdict[tuple[int, str, Subject], list[Record]](list)
        for number, student, saved, *row in rows:
            record = record_in(row)
            new[student, record.owner, record.subject].append(record)
            self.saved[student, record.id], self._last = saved, max(number, self._last)
        for key, records in new.items():
            earlier = self.logs[key].records if key in self.logs else ()
            # A new log, so that whatever was worked out from the others can be kept.
            self.logs[key] = Log(*key[1:], [*earlier, *records])
