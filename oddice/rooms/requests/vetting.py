"""Checking all of a room's file, before any of it reaches the database."""

import json
import re
from collections import Counter
from typing import IO, Any

import sqlalchemy as sa

from oddice.base.errors import InvalidInput, OddiceError, quote
from oddice.base.messages import tr
from oddice.course.tailoring import Tailoring
from oddice.course.work.owners import same_seat
from oddice.course.work.records import Record, Subject
from oddice.games.names import NICKNAME, check_name
from oddice.games.registry import load_game
from oddice.games.results import facts_of
from oddice.rooms import limits, room_file
from oddice.rooms.checks import check_roll, check_text
from oddice.rooms.database import devices, moving, schema, store
from oddice.rooms.exams import Exam, Sitting
from oddice.rooms.names import PERSONAL_CODE_LENGTH
from oddice.rooms.room_file import Row, damaged
from oddice.rooms.tournaments import is_sound

_TABLES = {table.name: table for table in (*moving.OF_THE_ROOM, *moving.OF_A_STUDENT)}
_LONGEST_KEY = 500
"""PostgreSQL can't index much more."""
_MOST_OTHER_ROWS = 1000
_SLACK = 2
"""A teacher's marks, and work from earlier releases, may pass what a room takes from a page."""
_SUMMARY = {"game": str, "host": int, "over": bool, "totals": list, "winners": list}


def vet(file: IO[bytes]) -> Row:
    """Gives the room's own row, or raises what is wrong."""
    parts, vet = room_file.read(file), _Vet()
    try:
        _, (room,) = next(parts)
        vet.check(schema.rooms, [room])
        for name, rows in parts:
            if name not in _TABLES:
                raise damaged(tr("A room has no table {table}.", table=quote(name)))
            vet.check(_TABLES[name], rows)
    except InvalidInput:
        # The checksum comes last, and tells the true cause of most nonsense.
        room_file.check_sum(file)
        raise
    return dict(room)


class _Vet:
    def __init__(self) -> None:
        self._ids: dict[str, set[int]] = {"students": set(), "tournaments": set(), "exams": set()}
        self._held = Counter[object]()
        self._owners: dict[int, str] = {}
        self._personal_codes: set[str] = set()
        self._tournaments: dict[int, Row] = {}
        self._exams: dict[int, Exam] = {}
        self._paired: set[tuple[int, int, int]] = set()

    def check(self, table: sa.Table, rows: list[Any]) -> None:
        columns = moving.filed_columns(table)
        names = {column.name for column in columns}
        for row in rows:
            try:
                is_whole = isinstance(row, dict) and row.keys() == names
                fits = is_whole and all(self._fits(column, row[column.name]) for column in columns)
                fits = fits and self._makes_sense(table.name, row)
            except (OddiceError, ValueError, RecursionError):
                fits = False
            if not fits:
                raise room_file.nonsense(table.name)
            if table.name in self._ids:
                self._ids[table.name].add(row["id"])
            self._count(table.name, row)

    def _fits(self, column: sa.Column[Any], value: Any) -> bool:
        if value is None:
            return bool(column.nullable)
        for key in column.foreign_keys:
            return type(value) is int and value in self._ids[key.column.table.name]
        if isinstance(column.type, sa.Integer):
            bits = 63 if isinstance(column.type, sa.BigInteger) else 31
            return type(value) is int and value.bit_length() <= bits
        if isinstance(column.type, sa.JSON):
            # A number as large as 1e999 is read as infinity, which JSON can't hold.
            is_json = json.loads(json.dumps(value), parse_constant=str) == value
            return is_json and isinstance(
                value, list if column.name in ("seats", "links") else dict
            )
        check_text(value, column.name, _LONGEST_KEY if column.primary_key else room_file.LINE_BYTES)
        return True

    def _makes_sense(self, table: str, row: Row) -> bool:
        if table in self._ids and row["id"] in self._ids[table]:
            return False
        match table:
            case "rooms":
                return _is_a_room(row)
            case "students":
                return self._is_a_seat(row)
            case "tailorings":
                return str(Tailoring.unpack(row["data"]).lesson) == str(row["lesson"])
            case "records":
                return self._is_a_record(row)
            case "rolls":
                faces = [ord(face) - ord("0") for face in row["dice"][:6]]
                return check_roll(faces or row["result"]) == (row["dice"], row["result"])
            case "games":
                return self._is_a_game(row)
            case "tournaments":
                self._tournaments[row["id"]] = row
                return is_sound(row, [])
            case "bouts":
                return self._is_a_bout(row)
            case "exams":
                exam = Exam(**row)
                is_new = all(one.name != exam.name for one in self._exams.values())
                self._exams[exam.id] = exam
                return is_new and exam.is_sound
            case "sittings":
                sitting = Sitting(row["state"], row["summary"])
                return sitting.is_sound(self._exams[row["exam"]], row["script"])
        return True

    def _is_a_seat(self, row: Row) -> bool:
        code = row["personal_code"]
        is_new = code not in self._personal_codes
        self._personal_codes.add(code)
        is_a_name = len(check_name(row["nickname"])) <= NICKNAME
        is_owned = bool(re.fullmatch(r"seat-[0-9a-f]{1,32}-\d{1,9}", row["owner"], re.ASCII))
        is_new &= not self._is_a_seats(row["owner"])
        self._owners[row["id"]] = row["owner"]
        return is_a_name and is_new and is_owned and _is_a_code(code, PERSONAL_CODE_LENGTH)

    def _is_a_seats(self, owner: str) -> bool:
        return any(same_seat(one, owner) for one in self._owners.values())

    def _is_a_record(self, row: Row) -> bool:
        """A hand-in's is never a classmate's, nor from before a clearing, and has no grades."""
        *fields, data = (row[name] for name in Record._fields)
        record = Record.read([*fields, json.loads(data)])
        is_handed_in = record.subject.is_classwork and record.kind != "grade"
        return record.time.year <= limits.LAST_YEAR and (
            record.owner == self._owners[row["student"]]
            or bool(is_handed_in and not self._is_a_seats(record.owner))
        )

    def _is_a_game(self, row: Row) -> bool:
        seats, summary, game = row["seats"], row["summary"], load_game(row["save"])
        if not all(type(summary.get(name)) is kind for name, kind in _SUMMARY.items()):
            return False
        facts = facts_of(game) | {"over": game.is_over}
        waiting = summary.get("waiting", [])
        places = summary.get("seat"), summary.get("called_off") or 0
        return (
            bool(re.fullmatch(r"[A-Za-z0-9]{1,32}", row["id"]))
            and len(game.players) == len(seats)
            and all(type(seat) is int and seat in self._ids["students"] for seat in seats)
            and summary["host"] in seats
            and summary == summary | facts
            and summary.get("rules") == facts.get("rules")
            and isinstance(waiting, list)
            and all(type(at) is int and 0 <= at < len(seats) for at in (*waiting, *places))
        )

    def _is_a_bout(self, row: Row) -> bool:
        """One at a time, so that a file's games are never all in memory."""
        players = filter(None, (row["student"], row["rival"]))
        places = {(row["tournament"], row["round"], player) for player in players}
        is_new = self._paired.isdisjoint(places)
        self._paired |= places
        return is_new and is_sound(self._tournaments[row["tournament"]], [row])

    def _count(self, table: str, row: Row) -> None:
        if table == "records":
            log = row["student"], row["owner"], row["lesson"], row["version"]
            self._add(table, ("logs", row["student"]), log not in self._held, _SLACK * limits.LOGS)
            most_records, most_data = limits.of_log(Subject(*log[2:]))
            self._add(table, log, 1, _SLACK * most_records)
            self._add(table, ("size", log), len(row["data"]), _SLACK * most_data)
            return
        most = {
            "students": limits.STUDENTS,
            "rolls": limits.ROLLS_PER_STUDENT,
            "games": limits.GAMES,
            "exams": limits.EXAMS,
            "devices": devices.MOST,
        }.get(table, _MOST_OTHER_ROWS)
        whose = row["summary"]["host"] if table == "games" else row.get("student")
        self._add(table, (table, whose), 1, most)

    def _add(self, table: str, what: object, amount: int, most: int) -> None:
        self._held[what] += amount
        if self._held[what] > most:
            words = tr(
                "That file is too big. Its table {table} is past the limit of {most}.",
                table=table,
                most=most,
            )
            raise limits.Refused(words, limits.TOO_BIG)


def _is_a_code(text: str, length: int) -> bool:
    return len(text) == length and set(text) <= set(store.ALPHABET)


def _is_a_room(room: Row) -> bool:
    settings = dict(room["settings"])
    store.check_settings(settings)
    check_text(room["name"], "name", limits.ROOM_NAME)
    return (
        _is_a_code(room["code"], store.CODE_LENGTH)
        and "lesson" in settings
        and all(isinstance(link, str) for link in room["links"])
    )
