"""The room's own verdict on each try at practice, and the slip behind it."""

from collections.abc import Sequence

from oddice.base.errors import InvalidInput
from oddice.base.messages import tr
from oddice.course.questions import Verdict
from oddice.course.work.log import Log
from oddice.course.work.records import Record, after
from oddice.practice.work.attempts import Attempt, judged
from oddice.practice.work.history import KINDS
from oddice.rooms import limits
from oddice.rooms.database.logs import HeldLog

_GIVEN = ("variant", "text", "option")
_NOT_TAKEN = tr("That is not work that a room takes.")


class PracticeMarker:
    """For the `new` records of one log, oldest first.

    A question takes a millisecond or two to make again, while every room waits. So pages send few.
    """

    def __init__(self, held: HeldLog, new: Sequence[Record]) -> None:
        if len(new) > limits.PRACTICE_AT_ONCE:
            raise InvalidInput(tr("This is too much for the room to keep."))
        steps = {one.step for one in new if one.kind not in ("round", "name")}
        self._log = held.read_at(steps) if steps else Log(held.owner, held.subject)

    def vouched(self, record: Record, is_handed_in: bool = False) -> Record:
        """Raises `InvalidInput` for a record that has no place in practice."""
        if record.kind not in (*KINDS, "name"):
            raise InvalidInput(_NOT_TAKEN)
        if record.kind == "question":
            self._check_question(record)
        elif record.kind == "try":
            record = self._marked(record, is_handed_in)
        self._log.merge([record])
        return record

    def told(self) -> dict[str, dict[str, str]]:
        return {}

    def _check_question(self, record: Record) -> None:
        """Two pages may both ask it, and one of another release may have asked it otherwise."""
        attempt = Attempt.begun_by(record)
        if attempt is None or (
            (question := attempt.question) and question.marking != record.data["kind"]
        ):
            raise InvalidInput(_NOT_TAKEN)
        earlier = self._log.at(record.step, "question")
        if any(one.data["digest"] != record.data["digest"] for one in earlier):
            raise InvalidInput(_NOT_TAKEN)

    def _marked(self, record: Record, is_handed_in: bool) -> Record:
        asking = self._log.latest("question", record.step)
        if not (attempt := asking and Attempt.begun_by(asking)):
            raise InvalidInput(_NOT_TAKEN)
        data = {name: record.data[name] for name in _GIVEN if name in record.data}
        if question := attempt.question:
            try:
                data |= judged(question.verdict_on(data))
            except InvalidInput:
                data |= judged(Verdict(False))
        else:
            # The skill has changed. The verdict stays, but counts only if the teacher brought it.
            data = dict(record.data) | ({} if is_handed_in else {"unchecked": True})
        # Whatever a page says of its time, a right try comes after those that the room has had.
        is_last = data.get("right") and not is_handed_in
        earlier = (
            self._log.at(record.step) if is_last else self._log.at(record.step, "question")[:1]
        )
        return record._replace(time=after(record.time, earlier[-1:]), data=data)
