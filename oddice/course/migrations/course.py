"""The course's lessons as those releases had them. `course.json` never changes.

For each step it has the `id`, and the `first_title` that was its key in oddice 0.1.0. A step's
part has a `kind`. Each of its `variants` has checksums of its wordings, the latest first, and of
its options. `first_among` is how many variants 0.1.0 had.
"""

import json
import re
import zlib
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from oddice.course.questions import Question
from oddice.course.tailoring import Tailoring
from oddice.course.work.outline import outline
from oddice.course.work.records import Subject
from oddice.course.work.steps import course_number, course_steps


class Was(NamedTuple):
    """What must be known of a part in order to read its saved work."""

    kind: str
    """A question's kind, or the name of the part's class or of one that it is made from."""
    versions: Sequence[Question] = ()
    """Today's, for a verdict."""
    pooled: bool = False
    words: Mapping[str, Any] | None = None
    """What an author's prediction says, as its record has it."""
    variants: Sequence[Mapping[str, list[str]]] = ()
    """Only the course's have them."""
    first_among: int = 0

    def option(self, variant: int, text: str) -> int | None:
        options = self.variants[variant]["options"] if self.variants else []
        return options.index(checksum(text)) if checksum(text) in options else None

    def asked_as(self, wording: str) -> list[int]:
        """Some variants differed only in their pictures."""
        wanted = checksum(wording)
        return [at for at, one in enumerate(self.variants) if wanted in one["wordings"]]


def without_signs(text: str) -> str:
    """0.1.0 read some signs in an option otherwise."""
    return re.sub(r'[\s$*_`"\\]', "", text)


def checksum(text: str) -> str:
    return f"{zlib.crc32(without_signs(text).encode(errors='replace')):08x}"


@cache
def _lessons() -> dict[str, list[dict[str, Any]]]:
    return dict(json.loads((files(__package__) / "course.json").read_text("utf-8")))


def _steps(subject: Subject) -> list[dict[str, Any]]:
    return _lessons().get(subject.lesson, []) if course_number(subject) else []


def step_ids(subject: Subject) -> list[str]:
    return [step["id"] for step in _steps(subject)]


def steps_gained(subject: Subject) -> set[str]:
    return course_steps(subject).keys() - step_ids(subject)


def steps_then(tailoring: Tailoring) -> list[str]:
    """The ids of a version of a lesson, without the steps that the course has gained."""
    gained = steps_gained(Subject(str(tailoring.lesson)))
    return [step.id for step in outline(tailoring) if step.id not in gained]


def moved_hold(hold: int, tailoring: Tailoring) -> int:
    """A room's hold counts steps, and must stay at the one that its teacher chose."""
    then, now = steps_then(tailoring), [step.id for step in outline(tailoring)]
    if not (hold > 0 and then):
        return hold
    return now.index(then[hold - 1]) + 1 if hold <= len(then) else hold + len(now) - len(then)


def first_titles(subject: Subject) -> dict[str, str]:
    """The ids of 0.1.0's steps, by title."""
    return {step["first_title"]: step["id"] for step in _steps(subject) if "first_title" in step}


def course_parts(subject: Subject) -> dict[str, Was]:
    """By key. No step had more than one. Some that had a task now ask a question."""
    today = {slot.key: slot for step in course_steps(subject).values() for slot in step.slots}
    return {
        step["id"]: Was(
            versions=today[step["id"]].versions if "variants" in step["part"] else (),
            **step["part"],
        )
        for step in _steps(subject)
        if "part" in step and step["id"] in today
    }


def first_among(versions: Sequence[Question]) -> int:
    """For an author's question, which may be one of the course's that has since gained variants."""
    parts = (step.get("part", {}) for steps in _lessons().values() for step in steps)
    wording = checksum(versions[0].wording)
    grown = (part for part in parts if "first_among" in part and versions[part["first_among"] :])
    return next(
        (one["first_among"] for one in grown if wording in one["variants"][0]["wordings"]), 0
    )


def new_key(old: str) -> str:
    """An author's closing question with no id was kept under its title."""
    return re.sub(r"^Check (\d+)$", r"check:\1", old)


def step_of(key: str) -> tuple[str, str]:
    """A key's step and its ending, such as " (2)", unless the step's own id ends so."""
    found = re.search(r" \(\d+(\.\d+)?\)$", key)
    return (key[: found.start()], found[0]) if found else (key, "")
