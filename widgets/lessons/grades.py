"""What the teacher has made of a written answer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from oddice.drawing.markup import Child, h
from oddice.text.messages import tr

from ..common.controls import note, verdict

if TYPE_CHECKING:
    from .progress import Progress


def graded(progress: Progress, key: str) -> Child:
    if grade := progress.log.latest("grade", key):
        is_earned, comment = grade.data["mark"] > 0, grade.data["comment"]
        words = (
            tr("Your teacher gave this the mark.")
            if is_earned
            else tr("Your teacher gave this no mark.")
        )
        return verdict(is_earned, h("strong", words), comment and h("p", h("bdi", comment)))
    is_waiting = progress.link and progress.log.at(key, "try")
    return bool(is_waiting) and note(tr("Your teacher has yet to mark this."))
