"""The end of a lesson: a file of answers for the teacher."""

import re

from oddice.drawing.markup import Child, h
from oddice.game import check_name
from oddice.text.words import counted

from ..common.controls import box, field, form, note, submit, verdict
from ..runtime.panel import Fields, Panel, download, on
from .progress import Progress


class HandInPanel(Panel):
    def __init__(self, progress: Progress) -> None:
        self._progress = progress

    def render(self) -> Child:
        progress, work = self._progress, self._progress.hand_in()
        name = progress.student or (progress.link.nickname if progress.link else "")
        entry = field("Your name", "name", name, maxlength=40, autocapitalize="words")
        return box(
            verdict(
                None, f"You got {work.score} of {counted(len(work.marked), 'question')} right."
            ),
            any(answer.right and not answer.earns_mark for answer in work.answers)
            and note("A choice counts only at the first try, and extra steps carry no marks."),
            h("p", "Download your answers, and give the file to your teacher."),
            form(on("submit", self._download), entry, submit("Download my answers")),
        )

    def _download(self, fields: Fields) -> None:
        progress = self._progress
        progress.student = check_name(fields.get("name", ""))
        name = re.sub(r"\W+", "-", f"lesson {progress.name} {progress.student}").strip("-")
        download(f"{name}.json", progress.hand_in().to_json(), "application/json")
