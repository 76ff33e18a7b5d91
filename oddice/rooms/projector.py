"""What the teacher has chosen to project."""

from oddice.rooms.answers import Answer, Request, unknown
from oddice.rooms.store import Caller


def answer(caller: Caller, request: Request) -> Answer:
    raise unknown()
