"""Reviews of games on the same dice, made in a thread of their own.

A review takes up to a fifth of a second, which the database's one thread can't spare. That thread
asks, gets nothing at first, and stores the answer when a later request asks again.
"""

import logging
import threading
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from oddice.base.errors import OddiceError
from oddice.base.messages import tr
from oddice.games.registry import load_game
from oddice.games.tournaments.formats import OVER, Judgement, SameDice
from oddice.rooms.database.store import Caller
from oddice.rooms.tournaments import records
from oddice.rooms.tournaments.records import Bout, Tournament

_Saves: TypeAlias = tuple[str, ...]
_Job: TypeAlias = tuple[SameDice, Callable[[list[Judgement]], Mapping[str, Any]], _Saves]
_REMEMBERED = 1000


@lru_cache(maxsize=128)
def _judged(chosen: SameDice, save: str) -> Judgement:
    return chosen.judge(load_game(save))


def _figures(judgements: Sequence[Judgement]) -> dict[str, Any]:
    (one,) = judgements
    return {"par": one.par, "luck": one.luck, "skill": one.skill}


class _Reviewer:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting: list[_Job] = []
        self._done: dict[_Job, dict[str, Any] | str] = {}

    def ask(self, job: _Job) -> dict[str, Any] | str | None:
        """The answer, or why there is none, or None while it is being worked out."""
        with self._lock:
            if isinstance(answer := self._done.get(job), dict):
                return answer
            if job not in self._waiting:
                self._waiting.append(job)
                if len(self._waiting) == 1:
                    threading.Thread(target=self._work, daemon=True).start()
            return answer

    def _work(self) -> None:
        while True:
            job = self._waiting[0]
            answer = _attempt(job)
            with self._lock:
                if answer is None:
                    self._done.pop(job, None)
                else:
                    self._done[job] = answer
                if len(self._done) > _REMEMBERED:
                    del self._done[next(iter(self._done))]
                del self._waiting[0]
                if not self._waiting:
                    return


def _attempt(job: _Job) -> dict[str, Any] | str | None:
    """None until the game is ready to judge."""
    chosen, work, saves = job
    try:
        if saves and not chosen.prepare_review():
            return None
        return dict(work([_judged(chosen, save) for save in saves]))
    except OddiceError as error:
        return str(error)
    except Exception:
        logging.getLogger("oddice").exception("A tournament's review failed")
        return tr("Luck and skill could not be worked out. The server's log says why.")


_REVIEWER = _Reviewer()


def warm_up(tournament: Tournament) -> None:
    """Has the review prepared while the class plays."""
    if isinstance(chosen := tournament.format, SameDice):
        _REVIEWER.ask((chosen, _figures, (chosen.start().to_json(),)))


def collect(caller: Caller, tournament: Tournament, bouts: list[Bout]) -> tuple[bool, str]:
    """Stores the reviews that are ready. Says whether any is still to come, and any trouble."""
    if not isinstance(chosen := tournament.format, SameDice):
        return False, ""
    is_over = tournament.phase == OVER
    due = [b for b in bouts if (is_over or b.summary["over"]) and "luck" not in b.summary]
    wants_hardest = is_over and tournament.hardest is None
    if not due and not wants_hardest:
        return False, ""
    saves = {bout.student: bout.save for bout in records.bouts_of(caller, tournament, saves=True)}
    answers = []
    for bout in due:
        answers.append(answer := _REVIEWER.ask((chosen, _figures, (saves[bout.student],))))
        if isinstance(answer, dict):
            bout.summary |= answer
            bout.keep(caller)
    if wants_hardest:
        answers.append(answer := _REVIEWER.ask((chosen, chosen.hardest, tuple(saves.values()))))
        if isinstance(answer, dict):
            tournament.hardest = answer
            tournament.keep(caller)
    return None in answers, next((one for one in answers if isinstance(one, str)), "")
