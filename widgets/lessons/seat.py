"""A lesson's seat in a room: whose work it holds, and sending that work."""

from oddice.course.entries import legend
from oddice.rooms.client import Room
from oddice.rooms.work import LONGEST_LABEL, Entry

from ..rooms.link import RoomLink, fingerprint
from .progress import Progress
from .saving import Owner


class Seat:
    """On a `shared_device`, work that was done outside any room may be someone else's."""

    def __init__(self, progress: Progress, room: Room, shared_device: bool = False) -> None:
        self._progress = progress
        self.link = progress.link = RoomLink(room)
        self.unclaimed = False
        """Whether the work was here before this student. None is sent until they claim it."""
        self.was_cleared = False
        owner = progress.owner
        if owner.member == fingerprint(room.member):
            self.link.confirmed = owner.confirmed
        elif (owner.member or shared_device) and progress.has_work:
            self.unclaimed = True
        elif owner.member:
            self.start_afresh()
        else:
            self.claim()
        self.sync(poll=True)

    def claim(self) -> None:
        """The work is this student's. Rolls that the room may have already are not sent again."""
        room, before = self.link.room, self._progress.owner
        was_in_another_room = before.code not in ("", room.code)
        pooled = set() if was_in_another_room else before.confirmed & self._rolls().keys()
        self._progress.owner = Owner(fingerprint(room.member), room.code, pooled)
        self.link.confirmed, self.unclaimed = pooled, False

    def start_afresh(self) -> None:
        """The work goes, and the seat stays."""
        self._progress.restore(None)
        self.claim()

    def sync(self, poll: bool = False) -> None:
        """Sends what is new. With `poll`, the room is asked for its settings even if nothing is."""
        link, owner = self.link, self._progress.owner
        if self.unclaimed:
            link.sync({}, (), poll)
            return
        link.sync(self._rolls(), self._entries(), poll, owner.cleared)
        owner.confirmed = link.confirmed
        if owner.cleared is None:
            owner.cleared = link.cleared
        elif link.cleared not in (None, owner.cleared):
            self.start_afresh()
            self._progress.owner.cleared, self.was_cleared = link.cleared, True

    def _rolls(self) -> dict[str, list[object]]:
        parts = self._progress.parts
        return {name: batch for part in parts for name, batch in part.rolls().items()}

    def _entries(self) -> list[Entry]:
        progress = self._progress
        lesson, entries, titles = progress.name[:LONGEST_LABEL], [], {}
        for part in progress.parts:
            for entry in part.entries():
                label = entry.label[:LONGEST_LABEL]
                entries.append(entry._replace(lesson=lesson, label=label))
                titles[label] = part.title[:LONGEST_LABEL]
        place = Entry(
            lesson,
            "step",
            "step",
            legend(titles),
            text=f"{progress.reached + 1} of {len(progress.steps) + 1}",
            detail="\n".join(step.title for step in progress.steps),
        )
        return [place, *entries]
