"""The end of a lesson: a file of answers for the teacher."""

import re

from oddice.drawing.markup import Child, h
from oddice.game import check_name
from oddice.text.messages import tr, trn

from ..common.controls import box, field, form, note, submit, verdict
from ..runtime.panel import Fields, Panel, download, on
from .progress import Progress


class HandInPanel(Panel):
    def __init__(self, progress: Progress) -> None:
        self._progress = progress

    def render(self) -> Child:
        progress, work = self._progress, self._progress.hand_in()
        name = progress.student or (progress.link.nickname if progress.link else "")
        entry = field(tr("Your name"), "name", name, maxlength=40, autocapitalize="words")
        count = len(work.marked)
        score = trn(
            "You got {right} of {n} question right.",
            "You got {right} of {n} questions right.",
            count,
            right=work.score,
        )
        is_in_a_room = bool(progress.link and not progress.link.closed and progress.owner.member)
        button = submit(tr("Download my answers"), "" if is_in_a_room else "main")
        return box(
            verdict(None, score),
            any(answer.right and not answer.earns_mark for answer in work.answers)
            and note(tr("A choice counts only at the first try, and extra steps carry no marks.")),
            self._in_a_room()
            if is_in_a_room
            else h("p", tr("Download your answers, and give the file to your teacher.")),
            form(on("submit", self._download), entry, button),
        )

    def _in_a_room(self) -> Child:
        if self._progress.link and not self._progress.link.has_everything:
            words = tr("Some of your work has not reached your teacher. To be safe, download it.")
            return verdict(False, words)
        return [
            verdict(True, tr("Your teacher already has your work. There is nothing to hand in.")),
            note(tr("You can download a copy for yourself.")),
        ]

    def _download(self, fields: Fields) -> None:
        progress = self._progress
        progress.student = check_name(fields.get("name", ""))
        name = re.sub(r"\W+", "-", f"lesson {progress.name} {progress.student}").strip("-")
        download(f"{name}.json", progress.hand_in().to_json(), "application/json")
