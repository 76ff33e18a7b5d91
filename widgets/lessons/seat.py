"""A lesson's seat in a room: what the room is sent, and where the teacher sends the student."""

from typing import Any

from oddice.course.entries import place_entry, with_marks
from oddice.rooms.client import Room
from oddice.rooms.work import LONGEST_LABEL, Entry

from ..rooms.keeper import Keeper, is_sent
from ..rooms.link import POLL
from ..rooms.owner import Owner, SetAside, work_in
from ..runtime.panel import later
from .asking import Ask
from .merging import merged
from .progress import Progress
from .room_asking import RoomAsk, consult
from .saving import VERSION, written

HAND_IN = "hand-in"
"""What a teacher's `sent_to` calls the place after the last step."""


class Seat(Keeper):
    """On a `shared_device`, work that was done outside any room may be someone else's."""

    def __init__(
        self, progress: Progress, room: Room, aside: SetAside, shared_device: bool, guided: bool
    ) -> None:
        super().__init__(room, f"lesson_{progress.name}", aside)
        self._progress, self._shared_device, self._guided = progress, shared_device, guided
        self._marking_failed = False
        progress.link = self.link
        self.poll()

    @property
    def owner(self) -> Owner:
        return self._progress.owner

    @owner.setter
    def owner(self, owner: Owner) -> None:
        self._progress.owner = owner

    @staticmethod
    def has_work(work: Any) -> bool:
        return isinstance(work, dict) and bool(work.get("parts"))

    def work(self) -> Any:
        return _work_of(self._progress)

    def show(self, work: Any) -> None:
        owner = self.owner
        try:
            self._progress.restore(work)
        finally:
            self.owner = owner

    def joined(self, rooms: Any, own: Any) -> Any:
        return merged(rooms, own, self._progress.parts)

    def stay_in_place(self, own: Any, was_idle: bool) -> None:
        """A page that was left open does go on to where its student has got to since."""
        progress = self._progress
        if not was_idle or progress.reached <= own.get("reached", 0):
            progress.at = own.get("at", 0)
            progress.reached = max(progress.at, progress.reached)

    def may_be_anothers(self) -> bool:
        return self._shared_device

    def heard(self) -> None:
        self._progress.tailored.settle()

    def before_sending(self, poll: bool) -> None:
        """After a failure only a poll tries again, so that clicks don't each wait for the room."""
        if (parts := self._unmarked()) and (poll or not self._marking_failed):
            self._marking_failed = not consult(parts)

    def _unmarked(self) -> list[RoomAsk]:
        if self.link.closed or self.unclaimed or self._progress.setting("paused"):
            return []
        parts = self._progress.parts
        return [part for part in parts if isinstance(part, RoomAsk) and part.is_behind]

    def keep_up(self) -> None:
        """While drawing."""
        if self._unmarked():
            later(2 * POLL, self.poll)
        else:
            self.link.keep_up(self.poll)

    def claim(self) -> None:
        super().claim()
        self._progress.followed = 0

    def called_to(self) -> int | None:
        """The place to which the teacher last sent everyone, if it is in this lesson."""
        progress, settings = self._progress, self.link.settings
        if self.link.closed or settings.get("lesson") != progress.name:
            return None
        ids = [*(step.id for step in progress.steps), HAND_IN]
        return ids.index(settings["sent_to"]) if settings.get("sent_to") in ids else None

    def follow_the_teacher(self) -> bool:
        """Moves the student, once for each time that everyone is sent. Says whether it did."""
        progress, times = self._progress, self.link.settings.get("times_sent", 0)
        place = self.called_to()
        if self.is_looking or self.unclaimed or place is None or times == progress.followed:
            return False
        progress.followed, progress.at = times, place
        progress.reached = max(place, progress.reached)
        return True

    def rolls(self) -> dict[str, list[Any]]:
        parts = self._progress.parts
        return {name: batch for part in parts for name, batch in part.rolls().items()}

    def entries(self) -> list[Entry]:
        progress = self._progress
        parts, steps = progress.parts, {step.id: step.title for step in progress.steps}
        labels, work = {part.origin: part.title for part in parts}, progress.marks()
        score, out_of = work.score, len(work.marked)
        for id, one in progress.awaited.items():
            steps[id], labels = one.title, labels | one.labels
            score, out_of = score + one.score, out_of + one.out_of
        titles = {key[:LONGEST_LABEL]: title[:LONGEST_LABEL] for key, title in labels.items()}
        at = progress.at if progress.awaited else min(progress.at, last_allowed(progress))
        at = at if self._guided else progress.reached
        here = [part for step in progress.steps[at : at + 1] for part in step.parts]
        has_a_task = any(part.todo for part in here if not isinstance(part, Ask))
        place = place_entry(work, steps, titles, at, progress.reached, has_a_task)
        if progress.awaited:
            place = with_marks(place, (score, out_of))
        return [
            entry._replace(lesson=progress.name[:LONGEST_LABEL], label=entry.label[:LONGEST_LABEL])
            for entry in (place, *(entry for part in parts for entry in part.entries()))
        ]


def last_allowed(progress: Progress) -> int:
    """The furthest place that the teacher allows. The hand-in comes after the steps."""
    end, hold = len(progress.steps), progress.setting("hold")
    return min(end, hold - 1) if hold else end


def put_away_a_seats_work(progress: Progress, aside: SetAside) -> None:
    """For a visitor with no seat. Its student gets it back from the room."""
    if progress.owner.revision:
        work, owner = _work_of(progress), progress.owner
        found = aside.instead_of(work, owner, is_sent(work, owner))
        progress.restore(found.work)
        progress.owner = found.owner


def _work_of(progress: Progress) -> dict[str, Any]:
    """Even with nothing done it has the seed, so that every device asks the same questions."""
    blank: dict[str, Any] = {
        "version": VERSION,
        "seed": progress.seed,
        "followed": progress.followed,
    }
    if outline := progress.outline():
        blank |= {"outline": written(outline)}
    return work_in(progress.snapshot() or blank)
