"""The end of a lesson: a file of answers for the teacher."""

import re

from oddice.base.markup import Child, h
from oddice.base.messages import tr, trn
from oddice.course.work.log import Log
from oddice.games.names import check_name

from ..controls.elements import box, field, form, note, submit, verdict
from ..runtime.panel import Fields, Panel, download, on
from ..work.link import RoomLink
from .grades import graded
from .progress import Progress

_RULES = tr(
    "An answer counts if it was right within two tries, or at the first try for a choice. Extra"
    " steps don’t count."
)


class HandInPanel(Panel):
    def __init__(self, progress: Progress) -> None:
        self._progress = progress

    def render(self) -> Child:
        progress, work = self._progress, self._progress.hand_in()
        name = work.student or (progress.link.nickname if progress.link else "")
        entry = field(tr("Your name"), "name", name, maxlength=40, autocapitalize="words")
        count = work.mark.out_of
        score = trn(
            "You got {right} of {n} mark.",
            "You got {right} of {n} marks.",
            count,
            right=work.mark.score,
        )
        is_in_a_room = bool(progress.link and not progress.link.closed)
        button = submit(tr("Download my answers"), "" if is_in_a_room else "main")
        return box(
            verdict(None, score),
            any(answer.right and not answer.mark for answer in work.answers) and note(_RULES),
            in_a_room(progress.link, progress.log)
            if progress.link and is_in_a_room
            else h("p", tr("Download your answers, and give the file to your teacher.")),
            form(on("submit", self._download), entry, button),
            (
                [h("h3", answer.label), graded(progress, answer.id)]
                for answer in work.answers
                if answer.grade or (answer.is_waiting and is_in_a_room)
            ),
        )

    def _download(self, fields: Fields) -> None:
        progress = self._progress
        student = check_name(fields.get("name", ""))
        progress.log.add("name", name=student)
        progress.take_notes()
        name = re.sub(r"\W+", "-", f"lesson {progress.name} {student!s}").strip("-")
        download(f"{name}.json", progress.hand_in().to_json(), "application/json")


def in_a_room(link: RoomLink, log: Log) -> Child:
    if link.lacks(log):
        words = tr("Some of your work has not reached your teacher. To be safe, download it.")
        return verdict(False, words)
    return [
        verdict(True, tr("Your teacher already has your work. There is nothing to hand in.")),
        note(tr("You can download a copy for yourself.")),
    ]
