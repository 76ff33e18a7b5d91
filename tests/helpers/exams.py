"""A test in a room, and a student who sits it through the room's API."""

import secrets

from oddice.course.work.log import Log
from oddice.practice import paper
from oddice.rooms.exams import subject_of, written


def set_test(teacher, title="Test 1", made=None):
    name = secrets.token_hex(6)
    made = made or paper(["single-event"], level=1, questions=2, seed=1)
    teacher.call("POST", f"exams/{name}", {"title": title, "paper": written(made)})
    return name


def move(teacher, name, phase):
    teacher.call("PATCH", f"exams/{name}", {"phase": phase})


class Candidate:
    def __init__(self, school, nickname, test):
        self.room, self.test, self._teacher = school.join(nickname), test, school.teacher
        seat = self.room.call("GET")
        self.id, self.log = seat["id"], Log(seat["owner"], subject_of(test))

    def open(self, number=1, **more):
        return self.room.call("POST", f"sittings/{self.test}", {"number": number, **more})

    def kept(self, number=1):
        return self._teacher.call("GET", f"exams/{self.test}_{self.id}")["script"][str(number)]

    def send(self, *records):
        body = {"subject": list(self.log.subject), "after": 0}
        return self.room.call("POST", "work", body | {"records": [r.written() for r in records]})

    def answer(self, text, number=1):
        self.open(number)
        return self.send(self.log.add("answer", str(number), text=text))

    def finish(self):
        self.room.call("PATCH", f"sittings/{self.test}", {})

    def reopen(self):
        self._teacher.call("PATCH", f"exams/{self.test}_{self.id}", {"open": True})

    @property
    def seen(self):
        return self.room.call("GET", "sittings")["exams"][0]
