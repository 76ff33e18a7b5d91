"""What a room may hold, and its refusals. docs/rooms.md lists the same figures."""

from oddice.errors import OddiceError

DAYS = 7
ROOMS = 500
STUDENTS = 100
NICKNAME = 24
ROLLS_PER_STUDENT = 5000
ENTRIES = 300
TEXT = 1000
GAMES = 20
MOVES = 3000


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
PAUSED = 423
TOO_MANY = 429
NOT_SAVED = 503
"""The database failed. The same request may succeed later."""
