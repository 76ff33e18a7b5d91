"""A student's work in a lesson, in a form that can be compared between releases."""

import json
import zlib

from oddice.widgets.lessons.seat import Seat
from oddice.widgets.rooms.owner import SetAside
from tests.references import FIXTURES

RELEASED = FIXTURES / "lessons-v1"


def released_cells(number):
    """The code of a lesson's notebook as oddice 0.1.0 copied it, each cell with its tags."""
    notebook = json.loads((RELEASED / f"{number}-notebook.json").read_text("utf-8"))
    code = (cell for cell in notebook["cells"] if cell["cell_type"] == "code")
    return [("".join(cell["source"]), cell["metadata"].get("tags", [])) for cell in code]


def released_dashboard(number):
    names = {}
    for source, tags in released_cells(number):
        if "notebook-only" not in tags:
            exec(source, names)
    return names["lesson"]


def checksum(value):
    return zlib.crc32(json.dumps(value).encode())


class Room:
    """Keeps work by the same keys as a real room does."""

    code, member = "ABCD", "ABCD.secret"

    def __init__(self):
        self.batches, self.entries = {}, {}

    def call(self, method, path="", body=None):
        if body:
            self.batches |= body["rolls"]
            self.entries |= {tuple(entry[:3]): entry for entry in body["entries"]}
        return {"settings": {}, "nickname": "Ada", "revision": 0, "data": ""}


def work(lesson):
    """The dice, the questions' versions and marks, and all that a room would be sent."""
    progress, room = lesson._progress, Room()
    progress.owner.confirmed.clear()
    Seat(progress, room, SetAside(), shared_device=False, guided=True)
    hand_in = progress.hand_in()
    return {
        "at": progress.steps[progress.at].title,
        "dice": [checksum(p.data.tolist()) for p in progress.parts if getattr(p, "count", 0)],
        "answers": {
            part.question.key[:30]: [answer.label, list(answer.attempts), answer.right, answer.hint]
            for part in progress.parts
            for answer in part.answers()
            if answer.attempts and not answer.written
        },
        "predictions": [guess for _, guess in hand_in.predictions],
        "batches": {name: checksum(batch) for name, batch in room.batches.items()},
        "entries": sorted(list(key) for key in room.entries if key[1] != "sample"),
    }
