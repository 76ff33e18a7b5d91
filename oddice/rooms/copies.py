"""The copies that let a student carry on from another device."""

from oddice.rooms.answers import Answer, Request, unknown
from oddice.rooms.store import Caller


def answer(caller: Caller, request: Request) -> Answer:
    raise unknown()
