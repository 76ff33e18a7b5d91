"""A class whose practice is written straight into its room."""

import secrets
from itertools import count

import pytest

from oddice.course.work import log as logs
from oddice.rooms import limits
from oddice.rooms.client import DirectRoom
from oddice.rooms.database.store import Store
from oddice.rooms.requests import seats
from oddice.widgets.teacher.page import TeacherRoom
from tests.helpers import practising
from tests.helpers.small_school import ROOT, Clock, Device, Server
from tests.helpers.user import User


class Practiser:
    def __init__(self, seat):
        self.seat, status = seat, seat.call("GET")
        self.id, self.log = status["id"], practising.new_log(status["owner"])

    def practise(self, skill, marks, level=None):
        sent = len(self.log.records)
        new = practising.practise(self.log, skill, marks, level).records[sent:]
        for start in range(0, len(new), limits.PRACTICE_AT_ONCE):
            records = [one.written() for one in new[start : start + limits.PRACTICE_AT_ONCE]]
            body = {"subject": self.log.subject, "records": records, "after": 0}
            assert not self.seat.call("POST", "work", body)["refused"]
        return self


class PractisingClass(Server):
    def __init__(self, url, clock):
        super().__init__(url)
        self.clock = clock
        self.teacher.call("PATCH", "", {"link_kept": True})

    def ask(self, message):
        answer = super().ask(message)
        answer["reply"]["link"] = f"{ROOT}join/{self.code}"
        return answer

    def join(self, name):
        token = secrets.token_hex(16)
        seats.join(self.store, self.code, name, token)
        return Practiser(DirectRoom(ROOT, self.code, token, self.ask))

    def open(self, student, make):
        """A page in this student's browser."""
        device = Device(self, self.clock)
        device.member = student.seat.member
        return device.open("page", make)

    def desk(self, *clicks):
        return User(TeacherRoom(self.teacher)).click("Practice", *clicks)

    def set(self, name, *skills, level=None):
        self.teacher.call("PATCH", "", {name: {"skills": skills, "level": level, "since": 0}})


@pytest.fixture
def group(monkeypatch):
    """The room and its students share a clock on which no two things happen at once."""
    clock = Clock()
    monkeypatch.setattr(logs, "now", clock.now)
    monkeypatch.setattr(practising.rounds, "new_seed", count(0, 20).__next__)
    monkeypatch.setattr(Store, "now", lambda store: int(clock.now().timestamp()))
    made = PractisingClass("sqlite://", clock)
    yield made
    made.store.close()
