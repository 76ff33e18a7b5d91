"""A room as kernels and notebooks see it, over the server's HTTP API."""

from __future__ import annotations

import ipaddress
import json
import os
import random
import re
import secrets
import shutil
import tempfile
import time
import warnings
from collections.abc import Callable, Iterable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from oddice.base.display import frame
from oddice.base.errors import InvalidInput, whole
from oddice.base.language import current
from oddice.base.messages import tr
from oddice.course import LESSONS
from oddice.course.marks.gradebook import Gradebook
from oddice.rooms import exam_results, experiment_results, pooled_data, room_file
from oddice.rooms.class_list import read_class_list
from oddice.rooms.class_practice import ClassPractice
from oddice.rooms.class_records import ClassRecords
from oddice.rooms.exports import ANSWER_COLUMNS, ClassWork
from oddice.rooms.limits import DAYS, FILE_BYTES, MOST_DAYS, NOT_SAVED, UNREACHABLE, Refused
from oddice.rooms.protocol import heard
from oddice.sheets.rolls import ClassRolls, Record

if TYPE_CHECKING:
    import pandas as pd

_LINK = re.compile(
    r"(https?://[^\s#?]+/)(?:join/(\w+)/?(?:#([\w-]+))?|room/teach/?#(\w+)\.([\w-]+))", re.ASCII
)
_TRIES = 2
_PATIENCE = 4
_PATIENCE_FOR_AN_EXPORT = 120
_EXPORTS = ("file", "gradebook/", "marks/0", "rolls", "data/")
_PATIENCE_FOR_A_FILE = 3600
_NO_ANSWER = tr("The room's server doesn't answer just now.")


class Room:
    """Get one from `oddice.open_room` or `oddice.join_room`."""

    def __init__(self, server: str, code: str, secret: str) -> None:
        self.server, self.code, self._secret = server, code.upper(), secret
        self._shared_address = server

    @property
    def link(self) -> str:
        """Where students join."""
        return f"{self._shared_address}join/{self.code}"

    @property
    def teacher_link(self) -> str:
        """The private link, which opens the teacher's page on any device."""
        self.call("GET", "desk")
        return f"{self._shared_address}room/teach#{self.member}"

    @property
    def name(self) -> str:
        """What the teacher has called the room."""
        return str(self.call("GET")["name"])

    @property
    def expires(self) -> datetime:
        """When the room closes to students. Its teacher keeps it for 60 days more."""
        return datetime.fromtimestamp(self.call("GET")["expires"]).astimezone()

    def extend(self, days: int) -> None:
        """Keep the room open for at least so many `days` from now, up to 365, also if it closed."""
        self.call("PATCH", "life", {"days": days})

    def seat_link(self, nickname: str) -> str:
        """Opens the seat with this `nickname` on any device. The seat is made if there is none."""
        (seat,) = self.call("POST", "roster", {"names": [nickname]})["seats"]
        return f"{self.link}#{seat['personal_code']}"

    def add_students(self, text: str) -> list[str]:
        """Read the `text` of a class list, as the Students tab does, and give its nicknames.

        A seat is made for each that has none. A warning names whoever might have been missed.
        """
        read = read_class_list(text)
        doubts = [f"Left out: {line}" for line in read.doubtful]
        doubts += read.clashes(seat["nickname"] for seat in self.call("GET", "roster")["students"])
        names = [student.nickname for student in read.students]
        seats = self.call("POST", "roster", {"names": names})["seats"]
        if doubts:
            warnings.warn("\n".join(doubts), stacklevel=2)
        return [seat["nickname"] for seat in seats]

    def gradebook(self) -> pd.DataFrame:
        """Everyone's marks across lessons, indexed by nickname."""
        class_records = ClassRecords("marks")
        reply = class_records.read(self.call)
        return Gradebook(class_records.logs, reply).to_frame()

    def skills(self, show: str = "state") -> pd.DataFrame:
        """Everyone's practice, indexed by nickname, with a column for each skill's id.

        A cell says "new", "under way" or "secure". It can `show` instead the "level" of the
        student's next question, their "marks", or how many "questions" they have answered.
        """
        skills = ClassPractice().read(self.call)
        return skills.to_frame(dict(self.call("GET", "desk")["students"]), show)

    def tests(self) -> pd.DataFrame:
        """Everyone's mark in each test, indexed by nickname. It is empty if they never started."""
        return exam_results.marks_frame(self.call)

    def data(self, step: str, lesson: str | int | None = None) -> pd.DataFrame:
        """What the class pooled at the `step` with this id: a row for each trial.

        The `lesson` is needed only if several have that step, and none of them is the room's.
        """
        if experiment_results.NAME.fullmatch(str(step)):
            return experiment_results.trials_frame(self.call, step)
        return pooled_data.trials_frame(self.call, step, lesson)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the whole room to `path`, as a file for `oddice.restore_room`."""
        # An earlier backup at that path outlasts a failure.
        with tempfile.TemporaryFile() as made:
            room_file.write(made, self.call)
            made.seek(0)
            with open(path, "wb") as file:
                shutil.copyfileobj(made, file)

    def delete(self) -> None:
        """Delete the room and all that it holds, for good."""
        self.call("DELETE")

    def add_rolls(self, rolls: Iterable[Iterable[int] | int]) -> None:
        """Record `rolls`, each of which is five faces or just a result."""
        batch_id = f"{time.time_ns():x}{secrets.token_hex(4)}"
        self.call("POST", "rolls", {"batch": batch_id, "rolls": [_plain(roll) for roll in rolls]})

    def to_frame(self) -> pd.DataFrame:
        """Everyone's rolls, as `read_rolls` gives them.

        A student gets their own first, and then the others' shuffled and with no names.
        """
        return self.rolls().to_frame().drop(columns="row")

    def answers(self) -> pd.DataFrame:
        """Steps, predictions, answers and game totals. Only the teacher's link gives any."""
        is_the_teacher = self.call("GET")["id"] is None
        rows = ClassWork(self.call).answer_rows() if is_the_teacher else [ANSWER_COLUMNS]
        return frame([str(cell) for cell in row] for row in rows)

    def rolls(self) -> ClassRolls:
        part = self.call("GET", "rolls")
        rows = part["rolls"]
        while "next" in part:
            part = self.call("GET", f"rolls/{part['next']}")
            rows += part["rolls"]
        tally = part.get("others", ())
        others = [("", dice, result) for dice, result, times in tally for _ in range(times)]
        # In the tally's order, a running frequency would never settle.
        random.Random(len(others)).shuffle(others)
        return ClassRolls(
            [
                Record(n, name, tuple(map(int, dice)), result)
                for n, (name, dice, result) in enumerate(rows + others, 1)
            ]
        )

    def call(self, method: str, path: str = "", body: object = None) -> dict[str, Any]:
        """The private API. Every request may safely be made twice."""
        url = f"{self.server}api/rooms/{self.code}/{path}"
        patience = _PATIENCE_FOR_AN_EXPORT if path.startswith(_EXPORTS) else _PATIENCE
        return request(method, url, body, self._secret, patience)

    @property
    def member(self) -> str:
        """What a browser keeps in order to come back as this member."""
        return f"{self.code}.{self._secret}"

    def __repr__(self) -> str:
        return f"<Room {self.code} at {self.server}>"


def _plain(roll: Iterable[int] | int) -> list[int] | int:
    """A table's 3.0 is the face 3. Its 3.5 is left for the room to refuse."""
    if not isinstance(roll, Iterable):
        return roll
    return [int(face) if face == int(face) else face for face in roll]


class DirectRoom(Room):
    """A room as a page in one of the server's own workers sees it, with no HTTP between."""

    def __init__(
        self, server: str, code: str, secret: str, ask: Callable[[dict[str, Any]], dict[str, Any]]
    ) -> None:
        super().__init__(server, code, secret)
        self._ask = ask

    def call(self, method: str, path: str = "", body: object = None) -> dict[str, Any]:
        asked = {"method": method, "path": f"{self.code}/{path}", "secret": self._secret}
        asked["language"] = current().code
        answer = self._ask(asked if body is None else asked | {"body": body})
        return _accepted(answer["status"], answer["reply"])


def join_room(link: str, nickname: str | None = None) -> Room:
    """Join by the `link` on the projector, under a `nickname`, or open the teacher's private link.

    A link from `Room.seat_link` opens that student's seat. Otherwise, without a nickname, one is
    made up. With `link` set to that of an open room:

    >>> import oddice
    >>> room = oddice.join_room(link, "Ada")  # doctest: +SKIP
    >>> room.add_rolls([[2, 3, 5, 5, 6], 18])  # doctest: +SKIP
    >>> room.to_frame()["result"].tolist()  # doctest: +SKIP
    [5, 18]

    A room's code is not enough:

    >>> oddice.join_room("BCD346")  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    oddice.base.errors.InvalidInput: A room's link looks like ...
    """
    found = _LINK.fullmatch(link.strip()) if isinstance(link, str) else None
    if not found:
        raise InvalidInput(tr("A room's link looks like http://192.168.1.5:8866/join/BCD346."))
    server, code, personal_code, own_code, key = found.groups()
    if key:
        room = Room(server, own_code, key)
        room.call("GET")
        return room
    token = secrets.token_hex(16)
    room = Room(server, code, token)
    if personal_code:
        room.call("POST", "devices", {"personal_code": personal_code, "token": token})
        return room
    name = f"Notebook {secrets.token_hex(2)}" if nickname is None else nickname
    room.call("POST", "students", {"nickname": name, "token": token})
    return room


def open_room(
    server: str, days: int = DAYS, *, name: str = "", lesson: int | str | None = 2
) -> Room:
    """Open a room as its teacher, on the `server` whose home page has this address.

    It is open to students for so many `days`, up to 365, and is erased 60 days after it closes.
    It may have a `name`. Students land in the `lesson` with that number, or in your own `Lesson`
    of that name if the server publishes it, or else on the room's own page.

    >>> import oddice
    >>> room = oddice.open_room("http://127.0.0.1:8866/", days=120)  # doctest: +SKIP
    >>> room.seat_link("Ada")  # doctest: +SKIP
    'http://127.0.0.1:8866/join/BCD346#FGHJ7946'

    >>> oddice.open_room("127.0.0.1")
    Traceback (most recent call last):
    oddice.base.errors.InvalidInput: A server's address looks like http://127.0.0.1:8866/.
    """
    server = _checked_server(server)
    if not isinstance(lesson, str | None):
        lesson = whole(lesson, "A lesson’s number", 1, len(LESSONS))
    days = whole(days, "The number of days", 1, MOST_DAYS)
    asked = {"days": days, "name": name, "lesson": "" if lesson is None else str(lesson)}
    return _teachers(server, request("POST", f"{server}api/rooms", asked))


def restore_room(server: str, path: str | os.PathLike[str]) -> Room:
    """Restore the room in the file at `path` on a `server`, with a new private link.

    >>> import oddice
    >>> room.save("8b.oddice")  # doctest: +SKIP
    >>> moved = oddice.restore_room("https://maths.school.example/", "8b.oddice")  # doctest: +SKIP

    >>> oddice.restore_room("127.0.0.1", "8b.oddice")
    Traceback (most recent call last):
    oddice.base.errors.InvalidInput: A server's address looks like http://127.0.0.1:8866/.
    """
    server = _checked_server(server)
    if Path(path).stat().st_size > FILE_BYTES:
        raise room_file.too_big()
    return _teachers(server, request("POST", f"{server}api/room-file", Path(path).read_bytes()))


def _checked_server(server: str) -> str:
    if not isinstance(server, str) or not re.fullmatch(
        r"https?://[^\s#?/][^\s#?]*", server.strip()
    ):
        raise InvalidInput(tr("A server's address looks like http://127.0.0.1:8866/."))
    return server.strip().rstrip("/") + "/"


def _teachers(server: str, opened: dict[str, Any]) -> Room:
    room = Room(server, opened["code"], opened["key"])
    if is_local(server):
        # No other device could open such a link, and the server may know a better address.
        room._shared_address = room.call("GET", "desk")["link"].rpartition("join/")[0]
    return room


def is_local(link: str) -> bool:
    """Whether only the server's own computer can open it."""
    host = urlsplit(link).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def request(
    method: str, url: str, body: object = None, secret: str = "", patience: float = _PATIENCE
) -> dict[str, Any]:
    """A `body` of bytes is a file, which is sent only once. Any other is sent as JSON."""
    import urllib.request as web
    from http.client import HTTPException

    # No redirect is followed, as it would carry the secret elsewhere.
    opener = web.OpenerDirector()
    opener.add_handler(web.ProxyHandler({} if is_local(url) else None))
    opener.add_handler(web.HTTPSHandler() if url.startswith("https:") else web.HTTPHandler())
    data, kind, tries = None, "application/json", _TRIES
    if isinstance(body, bytes):
        data, kind, tries, patience = body, "application/octet-stream", 1, _PATIENCE_FOR_A_FILE
    elif body is not None:
        data = json.dumps(body, default=lambda number: number.item()).encode()
    headers = {"Authorization": f"Bearer {secret}", "Content-Type": kind}
    headers["Oddice-Language"] = current().code
    for _ in range(tries):
        try:
            with opener.open(
                web.Request(url, data, headers, method=method), timeout=patience
            ) as reply:
                status, answer = reply.status, dict(json.load(reply))
        except (OSError, HTTPException, ValueError, TypeError):
            continue
        if status < 500 or (status == NOT_SAVED and "error" in answer):
            return _accepted(status, answer)
    raise Refused(_NO_ANSWER, UNREACHABLE)


def _accepted(status: int, answer: dict[str, Any]) -> dict[str, Any]:
    if status == 200:
        return answer
    raise Refused(heard("error", answer) or _NO_ANSWER, status if status < 500 else UNREACHABLE)
