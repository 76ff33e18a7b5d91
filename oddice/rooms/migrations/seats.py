"""One seat's rows of the tables `entries`, `copies` and `hand_ins`, as records.

An entry was the room's word on one question, prediction, place or game. A copy was the page's own
work, which the room never read. Where both tell of a question, the entry's verdict stands.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, TypeAlias

from oddice.course import number_of
from oddice.course.marks.gradebook import was_set
from oddice.course.migrations import games, hand_ins
from oddice.course.migrations.copies import line_record
from oddice.course.migrations.course import moved_hold
from oddice.course.migrations.draft import Draft, digest, unless_damaged
from oddice.course.tailoring import Tailoring, unpacked
from oddice.course.work.records import Record, Subject, row_of
from oddice.rooms.migrations.lessons import LessonRows, more_in

Row: TypeAlias = Mapping[str, Any]

TABLES = ("entries", "copies", "hand_ins")
_WEEK = 7 * 86_400


class OldRoom:
    """`settings` and `links` are as they now should be, once all its seats have been read."""

    def __init__(self, settings: Row, expires: int, now: int) -> None:
        self.settings = {name: one for name, one in settings.items() if name != "clearings"}
        self.links: list[str] = []
        self.tailorings: dict[str, str] = {}
        self._clearings = settings.get("clearings")
        # Version 1 kept no times, and its rooms lasted a week.
        self._opened = min(max(expires - _WEEK, _WEEK), now)
        self._hold = settings.get("hold")
        self._move_hold()

    def tailor(self, lesson: str, packed: str) -> None:
        self.tailorings[lesson] = packed
        self._move_hold()

    def _move_hold(self) -> None:
        with unless_damaged():
            lesson = self.settings["lesson"]
            if isinstance(self._hold, int) and (number := number_of(lesson)):
                packed = self.tailorings.get(lesson)
                tailoring = unpacked(packed) if packed else Tailoring(number)
                self.settings["hold"] = moved_hold(self._hold, tailoring)

    def owner_of(self, student: Row) -> str:
        """The same from the database and from its file, so that devices know a restored seat."""
        cleared = 0
        with unless_damaged():
            cleared = int(self._clearings[str(student["id"])])  # type: ignore[index]
        return f"seat-{digest('owner', student['token_hash'])}-{cleared}"

    def rows_for(self, student: int, owner: str, old: Mapping[str, Sequence[Row]]) -> list[Row]:
        """For the table `records`."""
        rows = {}
        for record, saved in self._records(owner, old):
            rows[record[:4]] = {"student": student, "saved": saved} | row_of(record)
        return list(rows.values())

    def _time(self, saved: int) -> datetime:
        return datetime.fromtimestamp(saved if _WEEK < saved < 2**37 else self._opened, UTC)

    def _records(
        self, owner: str, old: Mapping[str, Sequence[Row]]
    ) -> Iterator[tuple[Record, int]]:
        lessons, copies = defaultdict[str, list[Row]](list), dict[str, Row]()
        for entry in old["entries"]:
            with unless_damaged():
                if entry["kind"] == "game":
                    yield self._result(owner, entry), entry["saved"]
                elif entry["lesson"]:
                    lessons[entry["lesson"]].append(entry)
        for row in old["copies"]:
            with unless_damaged():
                copies[row["name"]] = copy = json.loads(row["data"]) | {"saved": row["saved"]}
                if row["name"].startswith("game_"):
                    yield from ((one, row["saved"]) for one in self._game(owner, copy))
                elif row["name"].startswith("lesson_"):
                    lessons.setdefault(row["name"].removeprefix("lesson_"), [])
        versions = {}
        for name, entries in lessons.items():
            with unless_damaged():
                rows = LessonRows(owner, name, entries, copies, self._time)
                packed = self.tailorings.get(name)
                made, versions[name] = rows.records(unpacked(packed) if packed else None)
                yield from made
        counted = (version or was_set(name) for name, version in versions.items())
        self.links += [one for one in counted if one not in self.links]
        for row in old["hand_ins"]:
            with unless_damaged():
                for one in hand_ins.records_in(json.loads(row["data"])):
                    # Beside the seat's work, so that only the better of the two still counts.
                    yield one._replace(version=versions.get(one.lesson) or one.version), 0

    def _result(self, owner: str, entry: Row) -> Record:
        data = games.result_of(entry["prompt"], entry["text"], more_in(entry))
        draft = Draft(owner, Subject("", data["game"]), self._time(entry["saved"]))
        return draft.add("result", entry["label"], **data)

    def _game(self, owner: str, copy: Row) -> list[Record]:
        kind = json.loads(copy["work"]["game"])["game"]
        draft = Draft(owner, Subject("", kind), self._time(copy["saved"]))
        games.add_game(draft, copy["work"])
        return [*draft.records, line_record(draft, copy["line"], 0)]
