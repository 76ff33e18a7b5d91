"""A room as kernels and notebooks see it, over the server's HTTP API."""

from __future__ import annotations

import json
import re
import secrets
import time
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from oddice.classroom.rolls import ClassRolls, Record
from oddice.course.entries import readable, titled
from oddice.errors import InvalidInput
from oddice.rooms.limits import NOT_SAVED, UNREACHABLE, Refused
from oddice.rooms.work import COLUMNS, Entry

if TYPE_CHECKING:
    import pandas as pd

_LINK = re.compile(r"(https?://[^\s#?]+/)(?:join/(\w+)/?|room/teach/?#(\w+)\.([\w-]+))", re.ASCII)
_TRIES = 2
_NO_ANSWER = "The room's server doesn't answer just now."


class Room:
    """Get one from `oddice.join_room`."""

    def __init__(self, server: str, code: str, secret: str) -> None:
        self.server, self.code, self._secret = server, code.upper(), secret

    def add_rolls(self, rolls: Iterable[Iterable[int] | int]) -> None:
        """Record `rolls`, each of which is five faces or just a result."""
        batch_id = f"{time.time_ns():x}{secrets.token_hex(4)}"
        self.call("POST", "work", {"rolls": {batch_id: [_plain(roll) for roll in rolls]}})

    def to_frame(self) -> pd.DataFrame:
        """Everyone's rolls, as `read_rolls` gives them. A student sees only their own name."""
        return self.rolls().to_frame().drop(columns="row")

    def answers(self) -> pd.DataFrame:
        """Steps, predictions, answers and game totals. Only the teacher's link gives any."""
        import pandas as pd

        overview = self.call("GET", "overview")
        names = dict(overview["students"])
        entries = titled((who, Entry(*fields)) for who, *fields in overview["entries"])
        rows = [[names[who], *readable(entry)[: len(COLUMNS)]] for who, entry in entries]
        return pd.DataFrame(rows, columns=["student", *COLUMNS])

    def rolls(self) -> ClassRolls:
        rows = enumerate(self.call("GET", "rolls")["rolls"], 1)
        return ClassRolls(
            [
                Record(n, name or "", tuple(map(int, dice)), result)
                for n, (name, dice, result) in rows
            ]
        )

    def call(self, method: str, path: str = "", body: object = None) -> dict[str, Any]:
        """The private API. Every request may safely be made twice."""
        return request(method, f"{self.server}api/rooms/{self.code}/{path}", body, self._secret)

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
        answer = self._ask(asked if body is None else asked | {"body": body})
        return _accepted(answer["status"], answer["reply"])


def join_room(link: str, nickname: str | None = None) -> Room:
    """Join by the `link` on the projector, under a `nickname`, or open the teacher's private link.

    Without a nickname, one is made up. With `link` set to that of an open room:

    >>> import oddice
    >>> room = oddice.join_room(link, "Ada")  # doctest: +SKIP
    >>> room.add_rolls([[2, 3, 5, 5, 6], 18])  # doctest: +SKIP
    >>> room.to_frame()["result"].tolist()  # doctest: +SKIP
    [5, 18]

    A room's code is not enough:

    >>> oddice.join_room("BCD346")  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    oddice.errors.InvalidInput: A room's link looks like ...
    """
    found = _LINK.fullmatch(link.strip()) if isinstance(link, str) else None
    if not found:
        raise InvalidInput("A room's link looks like http://192.168.1.5:8866/join/BCD346.")
    server, code, own_code, key = found.groups()
    if key:
        room = Room(server, own_code, key)
        room.call("GET")
        return room
    token = secrets.token_hex(16)
    room = Room(server, code, token)
    name = f"Notebook {secrets.token_hex(2)}" if nickname is None else nickname
    room.call("POST", "students", {"nickname": name, "token": token})
    return room


def request(method: str, url: str, body: object = None, secret: str = "") -> dict[str, Any]:
    import urllib.request as web
    from http.client import HTTPException

    local = urlsplit(url).hostname in ("127.0.0.1", "localhost", "::1")
    # No redirect is followed, as it would carry the secret elsewhere.
    opener = web.OpenerDirector()
    opener.add_handler(web.ProxyHandler({} if local else None))
    opener.add_handler(web.HTTPSHandler() if url.startswith("https:") else web.HTTPHandler())
    data = None if body is None else json.dumps(body, default=lambda number: number.item()).encode()
    headers = {"Authorization": f"Bearer {secret}", "Content-Type": "application/json"}
    for _ in range(_TRIES):
        try:
            with opener.open(web.Request(url, data, headers, method=method), timeout=4) as reply:
                status, answer = reply.status, dict(json.load(reply))
        except (OSError, HTTPException, ValueError, TypeError):
            continue
        if status < 500 or (status == NOT_SAVED and "error" in answer):
            return _accepted(status, answer)
    raise Refused(_NO_ANSWER, UNREACHABLE)


def _accepted(status: int, answer: dict[str, Any]) -> dict[str, Any]:
    if status == 200:
        return answer
    raise Refused(str(answer.get("error", _NO_ANSWER)), status if status < 500 else UNREACHABLE)
