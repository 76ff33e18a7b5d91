"""What a room may hold, and its refusals. docs/teacher/rooms.md lists the same figures."""

from oddice.base.errors import OddiceError
from oddice.course.work.records import EXPERIMENTS, PRACTICE, Subject
from oddice.rooms.exams import name_in

DAY = 86_400
DAYS = 7
MOST_DAYS = 365
DAYS_CLOSED = 60
"""How long an expired room is kept for its teacher."""
LESSON_NAME = 100
ROOM_NAME = 60
ROOMS = 500
"""Open ones."""
STUDENTS = 100
ROLLS_PER_STUDENT = 20_000
LOGS = 60
"""For each student: versions of lessons, hand-ins, the games and the lab."""
RECORDS = 5000
LOG = 1_000_000
"""Characters of data in one log."""
FOR_ANSWERS = 1.25
"""Answers may pass `RECORDS` and `LOG`, so that too many rolls never cost a student their marks."""
FOR_PRACTICE = 6
"""How many times `RECORDS` and `LOG` a log of practice holds, which is about 10,000 questions."""
LAST_YEAR = 8000
"""A record's time must leave room for those that come after it."""
RECORDS_AT_ONCE = 500
PRACTICE_AT_ONCE = 40
TEXT = 1000
EXAMS = 20
SENT_QUESTIONS = 20
REAL_TRIALS = 300
TRIALS_ON_SCREEN = 1000
"""Each is for one student, at one question that was sent to the room."""
GAMES = 200
MOVES = 3000
FILE_BYTES = 2_000_000_000
UNPACKED_BYTES = 15_000_000_000
"""Twice the data of a room whose every log is full."""


def of_log(subject: Subject) -> tuple[int, int]:
    """How many records it may have, and how many characters of data."""
    times = FOR_PRACTICE if subject in (PRACTICE, EXPERIMENTS) else 1
    return times * RECORDS, times * LOG


def at_once(subject: Subject) -> int:
    return PRACTICE_AT_ONCE if subject == PRACTICE or name_in(subject) else RECORDS_AT_ONCE


class Refused(OddiceError):
    """`status` is the HTTP status that carries the refusal. 0 means that no answer came."""

    def __init__(self, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.status = status


UNREACHABLE = 0
BAD_REQUEST = 400
NOT_IN = 401
NOT_ALLOWED = 403
NO_ROOM = 404
CONFLICT = 409
CLOSED = 410
"""The room has expired. Its seats stand, and its teacher may open it again."""
TOO_BIG = 413
PAUSED = 423
TOO_MANY = 429
NOT_SAVED = 503
"""The database failed. The same request may succeed later."""
