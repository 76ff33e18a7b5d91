"""Leaving steps out of a lesson, and adding questions."""

from oddice.base.markup import Child
from oddice.base.messages import tr
from oddice.course import LESSONS
from oddice.course.tailoring import Tailoring, in_room
from oddice.course.work.outline import outline
from oddice.rooms.client import Room

from ..controls.elements import field, fold, form, note, submit
from ..lessons.tailor import Editor
from ..runtime.panel import Fields, confirm, on
from .tab import Desk, Tab


class TailorTab(Tab):
    id, title = "tailor", tr("Tailor")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._tailorings: dict[str, Tailoring] = {}
        self._editor = Editor(lambda lesson: self._tailorings[str(lesson)], self._write)
        self._class_lesson = ""
        self._taken = 0

    def read(self, room: Room) -> None:
        self._tailorings = in_room(room)

    def settle(self) -> None:
        self._editor.root, self._editor.sharing.root = self.desk.root, self.desk.server
        lesson = self.desk.settings["lesson"]
        if lesson != self._class_lesson and lesson in map(str, LESSONS):
            self._editor.choose(lesson)
        self._class_lesson = lesson

    def render(self) -> Child:
        pasted = field(tr("A tailored lesson’s link"), "link")
        return [
            self._editor.render(),
            note(tr("Students in this room get each change at once.")),
            fold(
                tr("Use a link from another room"),
                form(on("submit", self._take), pasted, submit(tr("Use it"), ""), key=self._taken),
            ),
        ]

    def _take(self, fields: Fields) -> None:
        tailoring = Tailoring.unpack(fields.get("link", ""))

        def use() -> None:
            self._editor.change(tailoring)
            self._editor.choose(str(tailoring.lesson))
            self._taken += 1

        if self._tailorings[str(tailoring.lesson)]:
            words = tr("Replace your changes to lesson {n} with the link’s?", n=tailoring.lesson)
            confirm(words, tr("Replace them"), use)
        else:
            use()

    def _write(self, tailoring: Tailoring) -> None:
        name, settings = str(tailoring.lesson), self.desk.settings
        body: dict[str, object] = {"tailoring": tailoring.packed()}
        if settings["hold"] and settings["lesson"] == name:
            body["hold"] = _moved_hold(settings["hold"], self._tailorings[name], tailoring)
        self.desk.call("POST", "tailorings", body)


def _moved_hold(hold: int, before: Tailoring, after: Tailoring) -> int:
    """The hold stays on its step, or on the last one before it that is left."""
    ids = [step.id for step in outline(after)]
    allowed = [step.id for step in outline(before)[:hold] if step.id in ids]
    return max((ids.index(id) + 1 for id in allowed), default=1)
