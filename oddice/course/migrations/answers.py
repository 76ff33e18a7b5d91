"""Answers and predictions, which were stored in English."""

import re
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from oddice.base.errors import InvalidInput
from oddice.chance.dice import generator
from oddice.course.migrations.course import Was, checksum, without_signs
from oddice.course.migrations.draft import Draft, fitted
from oddice.course.migrations.first_marks import was_right
from oddice.course.questions import Choice, Question
from oddice.course.sealed import Withheld
from oddice.drawing.prose import plain

_MOST_TRIES = 10
_LONGEST_IN_A_ROOM = 1000
_VOTES = re.compile(r"(.+?) \((\d{1,3}) votes?\)(?:; |$)")
_DRAWN_OVER = range(1, 21)


class Answered(NamedTuple):
    """A question took no more tries after a right one, so only the last can be `right`."""

    kind: str
    texts: Sequence[str]
    right: bool | None
    """None if only a room can tell."""
    earned: bool
    hint: bool
    solution: bool
    variant: int = 0
    among: int = 1
    wording: str = ""
    reply: str = ""
    """To the first try."""


def add_answer(draft: Draft, key: str, answer: Answered, was: Was | None) -> None:
    asked: dict[str, Any] = {"variant": answer.variant}
    wordings = was.variants[answer.variant]["wordings"] if was and was.variants else None
    if not wordings:
        asked |= {"among": answer.among, "kind": answer.kind, "wording": fitted(answer.wording)}
    elif answer.wording and checksum(answer.wording) != wordings[0]:
        asked["wording"] = fitted(answer.wording)
    if answer.hint:
        draft.add("hint", key, "", **asked)
    texts = answer.texts[:_MOST_TRIES]
    for number, text in enumerate(texts, 1):
        option, is_last = was and was.option(answer.variant, text), number == len(texts)
        given: dict[str, Any] = {"text": fitted(text)} if option is None else {"option": option}
        if answer.kind != "written" and answer.right is not None:
            given["right"] = answer.right and is_last
        if answer.earned and is_last:
            given["kept"] = True
        if answer.reply and number == 1 and "wording" in asked:
            given["reply"] = fitted(answer.reply)
        draft.add("try", key, without_signs(text[:_LONGEST_IN_A_ROOM]), **asked, **given)
    if answer.solution and texts:
        draft.add("solution", key, "", **asked)


def drawn(was: Was, seed: int, origin: str, is_first_releases: bool = False) -> int:
    among = (is_first_releases and was.first_among) or len(was.variants or was.versions)
    return int(generator(seed, zlib.crc32(origin.encode())).integers(among))


def in_a_copy(saved: Sequence[Any], was: Was, seed: int, origin: str, version: int) -> Answered:
    """From `[texts, hint, solution, first]`, where 0.1.0 marked the `first` so many, or all."""
    texts, hint, solution, *rest = saved
    first, texts = rest[0] if rest else len(texts), texts[:_MOST_TRIES]
    variant = drawn(was, seed, origin, first is not None)
    question, right = was.versions[variant], None
    if isinstance(question, Choice) and not was.variants:
        today = {without_signs(plain(option)): str(plain(option)) for option in question.options}
        # An option that its author has since reworded is asked again.
        chosen = (today.get(without_signs(text)) for text in texts)
        texts = list(filter(None, chosen))
    if texts and not isinstance(question, Withheld):
        is_first_releases = was.kind == "number" and len(texts) <= (first or 0)
        mark = was_right(question, texts[-1]) if is_first_releases else _right(was, variant, texts)
        right = mark and not solution
    # Until version 2, a choice earned its mark at any try.
    earned = bool(right) and (was.kind != "choice" or len(texts) == 1 or version == 1)
    answer = Answered(was.kind, texts, right, earned, bool(hint), bool(solution), variant)
    if was.variants:
        return answer
    reply = _reply(question, texts[0]) if texts and right is not None else ""
    return answer._replace(among=len(was.versions), wording=str(question.wording), reply=reply)


def of_a_function(saved: Sequence[Any]) -> Answered:
    """The work on a question that a step's function gave says how it was asked and marked."""
    texts, hint, solution, _, asked = saved
    kind, right = kind_in(asked), asked["right"] is True
    earned = right and (kind != "choice" or len(texts) == 1)
    how = *asked["version"], asked["wording"], asked["mistake"]
    return Answered(kind, texts, right, earned, bool(hint), bool(solution), *how)


def kind_in(flags: Mapping[str, Any]) -> str:
    return next((kind for kind in ("written", "choice") if flags.get(kind) is True), "number")


def with_its_variant(answer: Answered, was: Was | None) -> Answered:
    """For an answer that was stored with its wording alone."""
    if not (was and was.variants):
        return answer

    def misfits(variant: int) -> bool:
        question, last = was.versions[variant], answer.texts[-1:]
        is_right = any(was_right(question, text) for text in last) or _right(was, variant, last)
        return is_right != bool(answer.right)

    likely = was.asked_as(answer.wording) or range(len(was.variants))
    return answer._replace(variant=min(likely, key=misfits) if len(likely) > 1 else likely[0])


def _right(was: Was, variant: int, texts: Sequence[str]) -> bool:
    """Whether the last is, by today's rules."""
    question = was.versions[variant]
    with suppress(InvalidInput, IndexError):
        option = was.option(variant, texts[-1])
        if isinstance(question, Choice) and option is not None:
            return bool(question.mark_option(option).right)
        return bool(question.mark(texts[-1]).right)
    return False


def _reply(question: Question, text: str) -> str:
    with suppress(InvalidInput):
        if (verdict := question.mark(text)).right is False:
            return str(verdict.reply)
    return ""


def add_guess(draft: Draft, key: str, guess: Any, was: Was | None, wording: str = "") -> None:
    """`guess` is its words, or the heights of its bars by result."""
    words = dict(was.words or {}) if was else {"wording": fitted(wording)}
    if isinstance(guess, dict):
        draft.add("prediction", key, guess, bars=guess, **words)
        return
    options = [checksum(option) for option in words.get("options", ())]
    if was and was.variants:
        options = was.variants[0]["options"]
    data = _guessed(guess, options, was.kind if was else "") | words
    draft.add("prediction", key, without_signs(guess), **data)


def _guessed(text: str, options: Sequence[str], kind: str) -> dict[str, Any]:
    if checksum(text) in options:
        return {"option": options.index(checksum(text))}
    hands = _VOTES.findall(text)
    if hands and [checksum(option) for option, _ in hands] == options:
        return {"hands": [int(count) for _, count in hands]}
    if hands and not kind:
        return {"options": [fitted(one) for one, _ in hands], "hands": [int(n) for _, n in hands]}
    if re.fullmatch(r"-?\d[\d.]*(e[-+]\d+)?", text) and f"{float(text):g}" == text:
        return {"number": float(text)}
    if kind == "DrawnPrediction" and re.fullmatch(r"tallest at .+|all equally likely", text):
        # A hand-in had only these words, which any such bars give again in every language.
        tallest = re.findall(r"\d+", text)
        return {"bars": {str(at): int(str(at) in tallest or not tallest) for at in _DRAWN_OVER}}
    return {"text": fitted(text)}
