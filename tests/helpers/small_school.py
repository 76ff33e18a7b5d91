"""A room, devices and tabs in one thread, with a network and a clock that a test controls."""

import secrets
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta, timezone

from oddice.base.errors import OddiceError
from oddice.rooms.client import DirectRoom
from oddice.rooms.database.store import Store
from oddice.rooms.protocol import Request
from oddice.rooms.requests import lifetime, routing, seats
from oddice.widgets.runtime.context import Context, open_page
from tests.helpers.user import User, copied

ROOT = "http://school.example/"


class Server:
    def __init__(self, url):
        self._url, self.store = url, Store(url)
        opened = lifetime.open_room(self.store, "1")
        self.code = opened["code"]
        self.teacher = DirectRoom(ROOT, self.code, opened["key"], self.ask)

    def restart(self):
        self.store.close()
        self.store = Store(self._url)

    def ask(self, message):
        _, subject, item = [*message["path"].split("/"), ""][:3]
        body = copied(message.get("body", {}))
        request = Request(message["method"], self.code, subject, item, message["secret"], body)
        try:
            with self.store.caller(self.code, request.secret) as caller:
                return {"status": 200, "reply": copied(routing.answer(caller, request).reply)}
        except OddiceError as error:
            return {"status": getattr(error, "status", 400), "reply": {"error": str(error)}}

    def seat(self, nickname):
        return self.teacher.call("POST", "roster", {"names": [nickname]})["seats"][0]


class Clock:
    """Each reading is a second later, in the zone of whichever device is at work."""

    def __init__(self):
        self._time, self.zone = datetime(2027, 3, 1, tzinfo=UTC), UTC

    def now(self):
        self._time += timedelta(seconds=1)
        return self._time.astimezone(self.zone)


class Device:
    """Its `network` is "up", "down", or "deaf", where requests arrive and replies are lost."""

    def __init__(self, server, clock, hours=0):
        self._server, self._clock = server, clock
        self._zone = timezone(timedelta(hours=hours))
        self.shelves, self.member, self.student, self.network = {}, "", None, "up"

    def _ask(self, message):
        reply = self._server.ask(message) if self.network != "down" else None
        return reply if self.network == "up" else {"status": 500, "reply": {}}

    @contextmanager
    def at_work(self):
        self._clock.zone = self._zone
        token = open_page.set(Context(server=ROOT, ask_server=self._ask))
        try:
            yield
        finally:
            open_page.reset(token)

    def join(self, nickname):
        self.leave()
        server, token = self._server, secrets.token_hex(16)
        seats.come_back(server.store, server.code, server.seat(nickname)["personal_code"], [token])
        self.member, self.student = f"{server.code}.{token}", nickname

    def leave(self):
        secret = self.member.partition(".")[2]
        self._server.ask({"method": "DELETE", "path": "/lobby", "secret": secret})
        self.member, self.student = "", None

    def open(self, page, make, fragment=""):
        with self.at_work():
            hello = {"root": ROOT, "member": self.member, "fragment": fragment}
            return Tab(self, make(), self.shelves.setdefault(page, {}), **hello)


class Tab(User):
    """It keeps the seat with which it was opened, as one that the browser has frozen would."""

    def __init__(self, device, widget, shelf, **hello):
        self.device, self.student, self.fragment = device, device.student, hello["fragment"]
        super().__init__(widget, shelf, **hello)

    def deliver(self, message):
        with self.device.at_work():
            return super().deliver(message)

    def catch_up(self):
        return self.deliver({"kind": "news"}).wait()
