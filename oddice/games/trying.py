"""Asking someone's own strategy for one move, and noting what it prints and where it fails."""

import io
import reprlib
import sys
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from types import FrameType
from typing import Any, NamedTuple

from oddice.base.errors import IllegalMove
from oddice.games.game import G
from oddice.games.matches import StrategyError, play_answer

_MOST_LINES, _LONGEST = 8, 2000


class Attempt(NamedTuple):
    """It has a legal `move`, or else an `error`."""

    move: str
    error: StrategyError | None
    printed: str


class _Overheard(io.TextIOBase):
    """Passes all on, and notes only its own thread's, as JupyterLab runs cells on another."""

    def __init__(self) -> None:
        self._onward, self._thread = sys.stdout, threading.get_ident()
        self.heard: list[str] = []

    def write(self, text: str) -> int:
        self._onward.write(text)
        if threading.get_ident() == self._thread:
            self.heard.append(text)
        return len(text)


def attempt(strategy: Callable[[G], str], game: G) -> Attempt:
    listener, move, error = _Overheard(), "", None
    try:
        with redirect_stdout(listener), _first_call() as called:
            answer = strategy(game)
    # An interrupt or an exit() too, or the next tick would call the strategy again.
    except BaseException as cause:
        words = "".join(traceback.format_exception_only(cause))
        error = _failure(words, traceback.walk_tb(cause.__traceback__), game, cause)
    else:
        try:
            move = play_answer(game, answer).moves[-1]
        except IllegalMove as cause:
            words = f"It returned {reprlib.repr(answer)}. {cause!s}"
            error = _failure(words, ((frame, frame.f_lineno) for frame in called), game, cause)
    return Attempt(move, error, _sendable("".join(listener.heard)))


@contextmanager
def _first_call() -> Iterator[list[FrameType]]:
    """A finished call's frame still knows the line from which it returned."""
    called: list[FrameType] = []

    def note(frame: FrameType, event: str, _: Any) -> None:
        if event == "call":
            called.append(frame)
            sys.setprofile(None)

    if sys.getprofile() is None:
        sys.setprofile(note)
    yield called


def _failure(
    words: str, calls: Iterable[tuple[FrameType, int]], game: G, cause: BaseException
) -> StrategyError:
    theirs = (call for call in calls if not _is_ours(call[0]))
    lines = dict.fromkeys(
        f"{call.name}, line {call.lineno}:  {call.line or ''}"
        for call in traceback.StackSummary.extract(theirs, limit=100)
    )
    report = "\n".join([words.strip()[:_LONGEST], *list(lines)[:_MOST_LINES]])
    error = StrategyError(_sendable(report), game)
    error.__cause__ = cause
    return error


def _is_ours(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).split(".")[0] in ("oddice", "contextlib")


def _sendable(text: str) -> str:
    return text.encode(errors="replace").decode()
