"""A question in a test: what a page is sent, what the room keeps, and how it is marked."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from oddice.base.errors import InvalidInput
from oddice.base.markup import Html, join
from oddice.base.messages import local, tr
from oddice.base.numbers import readings, without_percent
from oddice.base.rounding import Match, Reading, meant
from oddice.course import shown
from oddice.course.blanks import Complete
from oddice.course.making.building import BuildARoll
from oddice.course.own_questions import literal
from oddice.course.pictures import drawn
from oddice.course.questions import Chance, Choice, Given, Marking, Number, Question, Verdict
from oddice.course.sealed import Withheld, withheld
from oddice.course.shown import LETTERS, Boxes, parts_of
from oddice.course.skills import SKILLS, Asked
from oddice.drawing.prose import plain, prose
from oddice.practice.work.attempts import digest

_MOST_DRAWS = 5
_TYPED: dict[str, tuple[type, Callable[[str], object]]] = {
    "number": (Number, readings),
    "roll": (BuildARoll, BuildARoll("", (1,) * 5).mark),
}
"""Each kind that is typed in one field, and what refuses its text without knowing the answer."""


def another_like(model: Asked, taken: Collection[str]) -> Asked:
    """In the same setting, with numbers that nobody can foresee. `taken` has digests to avoid."""
    settings = len(SKILLS[model.skill].settings[model.level])
    for _ in range(_MOST_DRAWS):
        asked = model._replace(seed=secrets.randbits(40) * settings + model.seed % settings)
        if digest(asked.question) not in taken:
            break
    return asked


def to_keep(asked: Asked) -> dict[str, Any]:
    """Enough to ask and mark it if its skill changes. Its words are in the student's language."""
    question = asked.question
    options = question.options if isinstance(question, Choice) else ()
    return {
        "seed": asked.seed,
        "digest": digest(question),
        "wording": str(local(question.wording)),
        "options": [str(local(plain(option))) for option in options],
        "key": str(local(question.key)),
    }


def as_kept(model: Asked, kept: Mapping[str, Any]) -> Question:
    """Made again, or from its words alone if its skill has changed since."""
    question = model._replace(seed=kept["seed"]).question
    if digest(question) == kept["digest"]:
        return question
    prompt, options = literal(kept["wording"]), dict.fromkeys(map(literal, kept["options"]), "")
    if literal(kept["key"]) in options:
        return Choice(prompt, options, literal(kept["key"]))
    return _InWords(prompt, kept["key"])


@dataclass(frozen=True)
class _InWords(Question):
    answer: str

    @property
    def key(self) -> str:
        return self.answer

    @property
    def label(self) -> str:
        return tr("Your answer, with a semicolon between any parts")

    def mark(self, text: str) -> Verdict:
        typed, keys = parts_of(text), parts_of(self.answer)
        return Verdict(len(typed) == len(keys) and all(map(_is_the_same, typed, keys)))


def _is_the_same(text: str, key: str) -> bool:
    try:
        value = readings(key)[0].value
    except InvalidInput:
        return text == key
    number = Number("", int(value) if value.denominator == 1 else value)
    return bool(marked(number, {"text": text}).right)


def sealed(question: Question) -> dict[str, Any]:
    """JSON in the current language, with no answer, hint or reply in it."""
    options = question.options if isinstance(question, Choice) else ()
    return {
        "prompt": str(prose(question.prompt)),
        "picture": "" if question.picture is None else str(join(drawn(question.picture))),
        "shown": shown.packed(question.shown),
        "options": [str(local(option)) for option in options],
        "label": str(local(question.label)),
        "typed": next(
            (name for name, (kind, _) in _TYPED.items() if isinstance(question, kind)), ""
        ),
    }


@dataclass(frozen=True, kw_only=True)
class _Sealed(Withheld):
    label: str = ""
    typed: str = ""


def unsealed(data: Mapping[str, Any]) -> Question:
    prompt, picture = Html(data["prompt"]), Html(data["picture"]) or None
    if data["options"]:
        choice: Any = withheld(Marking.FIRST_TRY, prompt, (), has_hint=False)
        choice = replace(choice, options=dict.fromkeys(data["options"], ""), picture=picture)
        assert isinstance(choice, Question)
        return choice
    return _Sealed(
        prompt,
        picture=picture,
        shown=shown.unpacked(data["shown"]),
        label=data["label"],
        typed=data["typed"],
    )


def is_blank(given: Given) -> bool:
    return "option" not in given and not any(parts_of(given.get("text", "")))


def unreadable(question: Question, text: str) -> str:
    """Why part of an answer to an `unsealed` question can't be read, whatever the right one is."""
    if isinstance(question.shown, Boxes):
        for letter, one in zip(LETTERS, parts_of(text), strict=False):
            if why := _refusal("number", one):
                return tr("Box {letter}: {what}", letter=letter, what=why)
    return _refusal(question.typed, text) if isinstance(question, _Sealed) else ""


def _refusal(typed: str, text: str) -> str:
    try:
        if text and typed:
            _TYPED[typed][1](text)
    except InvalidInput as error:
        return str(error)
    return ""


def marked(question: Question, given: Given) -> Verdict:
    """Where a lesson would ask again, a test gives the benefit of the doubt. It never raises."""
    text = str(question.text_of(given))
    if isinstance(question, Number):
        text = _condoned(question, text)
    elif isinstance(question, Complete):
        boxes = zip(question.blanks, parts_of(text), strict=False)
        text = "; ".join(_condoned(blank.question, one) for blank, one in boxes)
    return question.mark_as_it_is(text)


def _condoned(question: Number, text: str) -> str:
    """The key, for a text that is right but for its % sign, or good to two figures."""
    with suppress(InvalidInput):
        question.mark(text)
        return text
    with suppress(InvalidInput):
        if isinstance(question, Chance) and 1 < readings(f"{text}%")[0].value * 100 <= 100:
            text = f"{text}%"
    with suppress(InvalidInput):
        found, exact = readings(text), meant(question.answer)
        if isinstance(question, Chance):
            # A chance of 1 says that it is certain.
            found = [one for one in found if one.value != 1 or exact == 1]
        else:
            found = [*found, *without_percent(text)]
            if question.unit.strip() == "%":
                found += [one.times(100) for one in found]
        if any(_is_near(one, question) for one in found):
            return str(question.key)
    return text


def _is_near(reading: Reading, question: Number) -> bool:
    """A count can't be rounded."""
    fit = reading.match(meant(question.answer), rounding=not isinstance(question.answer, int))
    return fit >= Match.ROUNDED or (fit == Match.ROUGH and reading.figures >= 2)
