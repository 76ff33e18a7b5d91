"""Rooms in a store, with no server between it and the test."""

from oddice.rooms.database import store
from oddice.rooms.protocol import Request
from oddice.rooms.requests import lifetime, pooling, routing, seats


class Member:
    """Asks as a `Room` does, with no server between."""

    def __init__(self, room, who):
        self._room, self._who = room, who

    def call(self, method, path="", body=None):
        subject, _, item = path.partition("/")
        asked = Request(method, self._room.code, subject, item, "", body or {})
        return self._room.do(self._who, routing.answer, asked).reply


class Classroom:
    def __init__(self, url):
        self.now = 0
        self.store = store.Store(url, lambda: self.now)
        self.code, self.key = lifetime.open_room(self.store, "2").values()
        for name in ("Ada", "Ben"):
            seats.join(self.store, self.code, name, name * 11)
        self.teacher, self.ada, self.ben = (Member(self, who) for who in (None, "Ada", "Ben"))

    def counts(self):
        return self.do(None, pooling.pool)["counts"]

    def do(self, who, action, *words):
        with self.store.caller(self.code, who * 11 if who else self.key) as caller:
            return action(caller, *words)
