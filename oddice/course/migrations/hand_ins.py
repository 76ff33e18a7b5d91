"""A hand-in of version 1, which held each answer's wording, attempts and verdict."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from oddice.course.migrations.answers import (
    Answered,
    add_answer,
    add_guess,
    kind_in,
    with_its_variant,
)
from oddice.course.migrations.course import Was, course_parts, first_titles, new_key
from oddice.course.migrations.draft import Draft, digest, fitted, unless_damaged
from oddice.course.work.kinds import fits
from oddice.course.work.records import BY_HAND, LONGEST_NAME, Record, Subject
from oddice.course.work.steps import course_number

_UNDATED = datetime(1970, 1, 3, tzinfo=UTC)
_MOST_ANSWERS = 200
_ANSWER = {"label": str, "prompt": str, "attempts": [str], "id?": str}
_ANSWER |= dict.fromkeys(("written", "right", "hint", "solution", "choice?", "extra?"), bool)
_SHAPE: dict[str, Any] = dict.fromkeys(("format", "lesson", "title", "student", "saved"), str)
_SHAPE |= {"version": int, "answers": [_ANSWER], "predictions": [[str]]}


def records_in(fields: Mapping[str, Any]) -> list[Record]:
    """Of an owner that is this file's alone. None at all if it is damaged."""
    with unless_damaged():
        fields = _mended(fields)
        if fits(fields, _SHAPE) and len(fields["answers"]) <= _MOST_ANSWERS:
            return _records(fields)
    return []


def _mended(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _mended(one) for name, one in value.items()}
    if isinstance(value, list):
        return list(map(_mended, value))
    return re.sub("[\0\ud800-\udfff]", "?", value) if isinstance(value, str) else value


def _records(fields: Mapping[str, Any]) -> list[Record]:
    subject, saved = _subject(fields), _time(fields["saved"])
    draft = Draft(f"visitor-{digest(fields)}", subject, saved - timedelta(minutes=2))
    known, steps = course_parts(subject), dict[str, dict[str, Any]]()
    for number, (wording, guess) in enumerate(fields["predictions"], 1):
        ours = (key for key, was in known.items() if not was.versions and was.asked_as(wording))
        key = next(ours, f"prediction:{number}")
        add_guess(draft, key, guess, known.get(key), wording)
    for one in fields["answers"]:
        key = _key(one, subject)
        while key in steps:
            key += "+"
        answer = _answered(one, known.get(key))
        if not (answer.texts or answer.hint):
            own = {} if key in known else {"kind": answer.kind, "wording": answer.wording}
            draft.add("asked", key, variant=answer.variant, **own)
        add_answer(draft, key, answer, known.get(key))
        steps[key] = {"id": key, "extra": one.get("extra", False)}
        if key not in known:
            steps[key] |= described(key, one["label"]) | {"slots": [_slot(key, answer)]}
    title = {} if course_number(subject) else {"title": fields["title"]}
    draft.add("outline", steps=list(steps.values()), **title)
    draft.time = saved
    draft.add("name", name=fields["student"])
    return draft.records


def _slot(key: str, answer: Answered) -> dict[str, str]:
    return {"key": key, "kind": answer.kind}


def described(id: str, title: str) -> dict[str, Any]:
    """For an outline. Titles that oddice gave are given again, in the reader's language."""
    if found := re.fullmatch(r"Check (\d{1,4})", title):
        return {"check": int(found[1])}
    return {} if id.startswith("own-") else {"title": fitted(title)}


def _subject(fields: Mapping[str, Any]) -> Subject:
    """A notebook may have built a lesson itself, under the name of one of the course's."""
    subject = Subject(fields["lesson"][:LONGEST_NAME])
    known = course_parts(subject)

    def is_ours(answer: Mapping[str, Any]) -> bool:
        was = known.get(_key(answer, subject))
        return (
            was is not None and bool(was.versions) and (was.kind == "written") == answer["written"]
        )

    ours = [is_ours(one) for one in fields["answers"] if not one.get("id", "").startswith("own-")]
    clashes = any(_key(one, subject) in known and not is_ours(one) for one in fields["answers"])
    is_by_hand = known and ours and (clashes or not any(ours))
    return subject._replace(version=BY_HAND) if is_by_hand else subject


def _key(answer: Mapping[str, Any], subject: Subject) -> str:
    label = answer["label"]
    return new_key(answer.get("id") or first_titles(subject).get(label, label))[:180]


def _answered(one: Mapping[str, Any], was: Was | None) -> Answered:
    kind, texts, right = kind_in(one), one["attempts"], one["right"]
    earned = right and (kind != "choice" or len(texts) == 1)
    answer = Answered(kind, texts, right, earned, one["hint"], one["solution"])
    return with_its_variant(answer._replace(wording=one["prompt"]), was)


def _time(saved: str) -> datetime:
    """One with no zone is the reader's own."""
    with suppress(ValueError, OverflowError, OSError):
        time = datetime.fromisoformat(saved)
        if 1970 < time.year < 8000:
            return time if time.tzinfo else time.astimezone()
    return _UNDATED
