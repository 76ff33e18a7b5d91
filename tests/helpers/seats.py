"""A seat's devices, and the ways back into a room."""

import secrets
from contextlib import contextmanager

import oddice
from oddice.rooms import limits
from oddice.rooms.client import Room, request
from oddice.rooms.limits import Refused


def restore(school, file):
    return Room(school.url, *request("POST", f"{school.url}api/room-file", file).values())


def code_of(student):
    return student.call("GET", "lobby")["personal_code"]


def come_back(school, personal_code, room=None, **more):
    code = (room or school.teacher).code
    body = {"personal_code": personal_code, "token": secrets.token_hex(16)} | more
    seat = request("POST", f"{school.url}api/rooms/{code}/devices", body)
    return Room(school.url, code, seat["token"])


def is_in(student):
    try:
        return bool(student.call("GET"))
    except Refused as refusal:
        assert refusal.status == limits.NOT_IN
        return False


def devices(school, name="Ada", count=2):
    link = school.teacher.seat_link(name)
    return [oddice.join_room(link) for _ in range(count)]


@contextmanager
def cut_off(monkeypatch, after_sending=False):
    call = Room.call

    def fail(room, *request):
        if after_sending:
            call(room, *request)
        raise Refused("No answer.", limits.UNREACHABLE)

    with monkeypatch.context() as patch:
        patch.setattr(Room, "call", fail)
        yield
