"""A class's dice on a page of their own, outside any lesson."""

from typing import Any

from oddice.base.markup import Child
from oddice.base.messages import tr
from oddice.course.parts.experiments import ClassData
from oddice.course.work.log import Log
from oddice.course.work.records import Record, Subject
from oddice.sheets.selection import Rolled

from ...controls.elements import prompt
from ...runtime.view import View
from ...work.link import RoomLink
from .class_data import ClassDataView

_OWNER, _SUBJECT = "teacher", Subject("", "class-dice")
_SOURCES = ("file", "counts")


class ClassDicePanel(ClassDataView):
    """Its records are no student's work, so they stay in this tab, and never go to a room."""

    def __init__(self) -> None:
        super().__init__(ClassData())
        self._first_dice = Rolled(2, 6, "sums")
        self.restore(None)

    @property
    def _link(self) -> RoomLink | None:
        return None

    def keep(self, kind: str, /, **data: Any) -> None:
        if kind in _SOURCES:
            self._log.withdraw({one.id for one in self._log.records if one.kind in _SOURCES})
        self._log.add(kind, **data)
        self.read(self._log.records)

    def snapshot(self) -> Any:
        return [one.written() for one in self._log.records] or None

    def restore(self, saved: Any) -> None:
        self._log = Log(_OWNER, _SUBJECT, map(Record.read, saved or ()))
        self.start()
        self.read(self._log.records)

    def render(self) -> Child:
        opening = tr("Open your class’s rolls of any dice, and put them beside the exact chances.")
        return [not (self._source or self._refusal) and prompt(opening), super().render()]


class ClassDice(View[ClassDicePanel]):
    """Charts and tests a class's rolls of any dice, from a file, pasted cells or a typed tally."""

    _natural_width = 60

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(ClassDicePanel(), **kwargs)
