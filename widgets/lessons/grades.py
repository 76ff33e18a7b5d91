"""What the teacher has made of a written answer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from oddice.drawing.markup import Child, h
from oddice.text.messages import tr

from ..common.controls import note, verdict

if TYPE_CHECKING:
    from .progress import Progress


def graded(progress: Progress, key: str) -> Child:
    grade = progress.log.latest("grade", key)
    given = grade.data if grade else {}
    comment = given.get("comment") and h("p", h("bdi", given["comment"]))
    if "mark" in given:
        is_earned = given["mark"] > 0
        words = (
            tr("Your teacher gave this the mark.")
            if is_earned
            else tr("Your teacher gave this no mark.")
        )
        return verdict(is_earned, h("strong", words), comment)
    waiting = tr("Your teacher has yet to mark this.")
    if comment:
        return verdict(None, h("strong", waiting), comment)
    return bool(progress.link and progress.log.at(key, "try")) and note(waiting)
