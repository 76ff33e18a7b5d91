"""One seat's entries and copy of one lesson, as records."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from itertools import cycle, islice
from typing import Any, TypeAlias

from oddice.course import number_of
from oddice.course.migrations import answers, course, tasks
from oddice.course.migrations.answers import Answered
from oddice.course.migrations.copies import Copy, add_place, line_record
from oddice.course.migrations.course import Was, step_of
from oddice.course.migrations.draft import Draft, fitted, unless_damaged, version_of_steps
from oddice.course.migrations.hand_ins import described
from oddice.course.tailoring import Tailoring
from oddice.course.work.log import Log
from oddice.course.work.outline import QUESTIONS, part_key
from oddice.course.work.reading import Work
from oddice.course.work.records import BY_HAND, Record, Subject

Row: TypeAlias = Mapping[str, Any]

_LONGEST_LABEL, _LONGEST_TEXT, _MOST_SLOTS = 100, 1000, 200
_EARNING = ("right first time", "right later")
_CAME_RIGHT = ("right later", "wrong choice first")


def more_in(entry: Row) -> dict[str, Any]:
    with unless_damaged():
        return dict(json.loads(entry["more"]))
    return {}


class LessonRows:
    def __init__(
        self,
        owner: str,
        lesson: str,
        entries: Sequence[Row],
        copies: Mapping[str, Row],
        time: Callable[[int], datetime],
    ) -> None:
        self._owner, self._time = owner, time
        hashed = hashlib.sha256(f"lesson_{lesson}".encode()).hexdigest()[:32]
        self._held = copies.get(f"lesson_{lesson}") or copies.get(hashed) or {"saved": 0}
        self._place = next((one for one in entries if one["kind"] == "step"), None)
        self._more = more_in(self._place) if self._place else {}
        self._titles: list[str] = self._place["detail"].splitlines() if self._place else []
        self._subject = Subject(lesson, BY_HAND if self._is_by_hand(Subject(lesson)) else "")
        self._copy = Copy({}, self._subject)
        with unless_damaged():
            self._copy = Copy(self._held["work"], self._subject)
        self._known, self._ids = course.course_parts(self._subject), self._step_ids()
        keys = {one.origin[:_LONGEST_LABEL]: key for key, one in self._copy.parts.items()}
        first = course.first_titles(self._subject)
        self._entries = {
            (
                keys.get(label := one["label"]) or first.get(label) or course.new_key(label),
                kind,
            ): one
            for one in entries
            if (kind := one["kind"]) != "step"
        }

    def _is_by_hand(self, subject: Subject) -> bool:
        """Whether a notebook built it, under the name of one of the course's lessons."""
        if not (ours := course.step_ids(subject)):
            return False
        if isinstance(ids := self._more.get("ids"), list):
            return not any(id in ours or str(id).startswith("own-") for id in ids)
        return not (self._more or course.first_titles(subject).keys() >= set(self._titles))

    def _step_ids(self) -> list[str]:
        with unless_damaged():
            return [course.new_key(id) for id in self._more["ids"]]
        if self._copy.stored.get("steps") or not self._titles:
            return self._copy.steps
        first = course.first_titles(self._subject)
        return [first.get(title) or course.new_key(title) for title in self._titles]

    def records(self, tailoring: Tailoring | None) -> tuple[list[tuple[Record, int]], str]:
        """With when the room took each, and their version if they were done through a link.

        The room never had such a link, only its steps. They become a version of their own, so
        that the work keeps its mark.
        """
        made, subject = self._made(self._subject), self._subject
        if number := None if subject.version else number_of(subject.lesson):
            with unless_damaged():
                if self._is_of_a_link(made, tailoring or Tailoring(number)):
                    subject = subject._replace(version=version_of_steps(self._ids))
                    made = self._made(subject)
        if subject != (str(number), ""):
            with unless_damaged():
                made.append((self._outline(subject, [one for one, _ in made]), 0))
        with unless_damaged():
            draft = Draft(self._owner, self._subject, self._time(self._held["saved"]))
            followed = self._copy.stored.get("followed", 0)
            made.append((line_record(draft, self._held["line"], followed), self._held["saved"]))
        return made, "" if subject == self._subject else subject.version

    def _is_of_a_link(self, made: Sequence[tuple[Record, int]], in_room: Tailoring) -> bool:
        """A student who also worked outside the link's steps has done the room's version."""
        if "marks" not in self._more or self._ids == course.steps_then(in_room):
            return False
        log = Log(self._owner, self._subject, (one for one, _ in made))
        done = {one.step for one in log.of("try", "prediction")}
        is_within = all(key in self._ids or step_of(key)[0] in self._ids for key in done)
        return bool(done) and is_within and [*Work(log, in_room).mark[:2]] != self._more["marks"]

    def _made(self, subject: Subject) -> list[tuple[Record, int]]:
        draft = Draft(self._owner, subject, self._time(self._held["saved"]))
        self._add_copy(draft)
        made = [(one, self._held["saved"]) for one in draft.records]
        for (key, _), entry in [*self._entries.items(), (("", "step"), self._place)]:
            if entry:
                draft = Draft(self._owner, subject, self._time(entry["saved"]))
                with unless_damaged():
                    self._add_entry(draft, key, entry)
                made += [(one, entry["saved"]) for one in draft.records]
        return made

    def _add_copy(self, draft: Draft) -> None:
        """All of it that no entry tells."""
        for key, saved in self._copy.parts.items():
            if not self._entries.keys() & {(key, "answer"), (key, "prediction")}:
                fitting = map(Was, tasks.kinds_that_fit(saved.work))
                for was in [self._known[key]] if key in self._known else fitting:
                    self._copy.add_part(draft, key, was)
        self._copy.add_the_rest(draft, self._known, self._ids, with_place=not self._place)

    def _add_entry(self, draft: Draft, key: str, entry: Row) -> None:
        was = self._known.get(key)
        if entry["kind"] == "step":
            reached = int(entry["text"].partition(" ")[0]) - 1
            task = {"task": True} if self._more.get("task") else {}
            add_place(draft, self._ids, self._more.get("at", reached), reached, **task)
        elif entry["kind"] == "sample":
            draft.add("sample", key, **more_in(entry))
        elif entry["kind"] == "prediction":
            pairs = (pair.split(":") for pair in entry["detail"].split())
            bars = {result: int(height) for result, height in pairs}
            answers.add_guess(draft, key, bars or entry["text"], was, entry["prompt"])
        elif entry["kind"] == "answer":
            answers.add_answer(draft, key, self._answered(key, entry), was)

    def _answered(self, key: str, entry: Row) -> Answered:
        more, how, was = more_in(entry), entry["outcome"], self._known.get(key)
        flags = more | {"written": True} if how == "written" else more
        answer = Answered(
            was.kind if was else answers.kind_in(flags),
            self._texts(key, entry),
            right=how in _EARNING or how in _CAME_RIGHT,
            earned=how in _EARNING,
            hint=more.get("hint") is True,
            solution=how == "shown the solution",
            wording=entry["prompt"],
            reply=entry["detail"],
        )
        match more.get("version"):
            case [int(nth), int(among)] if 1 <= nth <= (len(was.variants) if was else among):
                return answer._replace(variant=nth - 1, among=among)
        return answers.with_its_variant(answer, was)

    def _texts(self, key: str, entry: Row) -> list[str]:
        """Version 1 kept only the first and the last, and later ones cut long texts short."""
        more, how, first, last = more_in(entry), entry["outcome"], entry["first"], entry["text"]
        tries = more.get("tries", 1 + (first != last))
        if how == "not answered":
            return []
        is_one = how not in _CAME_RIGHT and (tries == 1 or how == "right first time")
        texts = [first] if is_one else [first, *more.get("between", ()), last]
        with unless_damaged():
            whole = self._copy.parts[key].work[0]
            ends = whole[0][:_LONGEST_TEXT], whole[-1][:_LONGEST_TEXT]
            if len(whole) == len(texts) and ends == (texts[0], texts[-1]):
                return list(whole)
        return texts

    def _outline(self, subject: Subject, made: Sequence[Record]) -> Record:
        ours = course.step_ids(subject)
        titles = dict(zip(self._ids, self._titles, strict=False))
        steps: dict[str, dict[str, Any]] = {
            id: {"id": id} if id in ours else _own_step(id, titles.get(id, id)) for id in self._ids
        }
        for key, kind in sorted(_kinds(made).items()):
            id = key if key in steps or step_of(key)[0] not in steps else step_of(key)[0]
            if id not in ours:
                step = steps.setdefault(id, _own_step(id, id))
                _add_slot(step, key, kind)
                if (entry := self._entries.get((key, "answer"))) and more_in(entry).get("extra"):
                    step["extra"] = True
        data: dict[str, Any] = {"steps": list(steps.values())}
        if not ours:
            data["title"] = fitted(self._more.get("title") or subject.lesson)
        draft = Draft(self._owner, subject, self._time(0))
        log = Log(self._owner, subject, [*made, draft.add("outline", **data)])
        with unless_damaged():
            _add_untried(data["steps"], self._more["marks"][1] - Work(log).mark.out_of)
        return draft.add("outline", **data)


def _add_untried(steps: Sequence[dict[str, Any]], count: int) -> None:
    """The room knew how many questions there were, but not where. They tend to come last."""
    own = [step for step in reversed(steps) if "slots" in step and "extra" not in step]
    untouched = [step for step in own if not step["slots"]]
    for step in islice(cycle(untouched or own), min(count, _MOST_SLOTS)):
        key = part_key(step["id"], len(step["slots"]) + 1)
        step["slots"].append({"key": key, "kind": "number"})


def _own_step(id: str, title: str) -> dict[str, Any]:
    return {"id": id, **described(id, title), "slots": []}


def _kinds(made: Sequence[Record]) -> dict[str, str]:
    """Of each part that has work, as an outline has them."""
    kinds = {one.step: "task" for one in made if one.step and one.kind != "place"}
    kinds |= {one.step: "prediction" for one in made if one.kind == "prediction"}
    return kinds | {one.step: one.data["kind"] for one in made if one.data.get("kind") in QUESTIONS}


def _add_slot(step: dict[str, Any], key: str, kind: str) -> None:
    """A part's title counts the parts before it, so those with no work are put in too."""
    slots, ending = step["slots"], "" if key == step["id"] else step_of(key)[1][2:-1]
    number = min(int(ending), _MOST_SLOTS) if ending.isdecimal() else 0
    for earlier in range(len(slots) + 1, number):
        slots.append({"key": part_key(step["id"], earlier), "kind": "task"})
    slots.append({"key": key, "kind": kind})
