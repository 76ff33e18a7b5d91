"""One question of a test: while it is being answered, and once it has been marked."""

from collections.abc import Mapping
from typing import Any

from oddice.base.markup import Child, h
from oddice.base.messages import tr, trc
from oddice.course.questions import Given, Question, Verdict
from oddice.course.skills import Asked
from oddice.course.work.kinds import MAX_TEXT
from oddice.course.work.log import Log
from oddice.drawing.prose import inline, prose
from oddice.practice.exams import as_kept, is_blank, marked, unreadable
from oddice.rooms.checks import check_text

from ..controls.elements import box, columns, figure, stack, verdict
from ..lessons.asking import explained
from ..lessons.diagram_entries import box_by_box
from ..lessons.entries import Standing, entry_for
from ..runtime.panel import Panel, say


def given_in(log: Log, number: str) -> Given:
    """Empty if the question has no answer."""
    latest = log.latest("answer", number)
    return latest.data if latest and not is_blank(latest.data) else {}


def _laid_out(question: Question, *below: Child) -> Child:
    picture = figure(question.picture) if question.picture else None
    above = question.shown and picture and h("div", picture, class_="od-above-a-diagram")
    asked = box(h("div", prose(question.prompt), class_="od-prose"), above, below)
    return columns(None if question.shown else picture, asked)


class Answering(Panel):
    """Each change is an answer at once, so that nothing is lost when the teacher ends the test."""

    def __init__(self, question: Question, log: Log, number: str) -> None:
        self._question, self._log, self._number = question, log, number
        self._start()

    def _start(self) -> None:
        self._entry = entry_for(self._question)(self._keep)
        self._known = self._drawn = given_in(self._log, self._number)
        """Taps are `held` over what is drawn, so that a quick second tap is not a stale one."""

    @property
    def _standing(self) -> Standing:
        tried = [self._question.text_of(self._drawn)] if self._drawn else []
        return Standing(True, tried, 0, action=tr("Save my answer"), shows_the_last=True)

    def settle(self) -> None:
        if given_in(self._log, self._number) != self._known:
            self._start()
        if (text := self._entry.held(self._question, self._standing)) is not None:
            self._add({"text": text})

    def _keep(self, given: Given) -> None:
        check_text(given.get("text", ""), tr("An answer"), MAX_TEXT)
        self._add(given)
        if self._entry.held(self._question, self._standing) is None:
            self._drawn = self._known
        say(self.problem or (tr("Saved.") if self._known else ""))

    def _add(self, given: Given) -> None:
        if (new := {} if is_blank(given) else given) != self._known:
            self._log.add("answer", self._number, **new)
            self._known = new

    @property
    def problem(self) -> str:
        return unreadable(self._question, self._known.get("text", ""))

    def drawn(self, is_in_the_room: bool) -> Child:
        if not is_in_the_room:
            words = tr("Not saved yet. This page keeps trying.")
        else:
            words = self.problem or (tr("Saved. You can still change it.") if self._known else "")
        look = ["od-exam-saved", (self.problem or not is_in_the_room) and "od-unsaved"]
        fields = self._entry.render(self._question, self._standing)
        entry = stack(fields, data_sends_itself="as-typed")
        return _laid_out(self._question, entry, h("p", words, class_=look))


class Marked(Panel):
    """From what the room has `kept`, whose verdict stands whatever has changed since."""

    def __init__(self, model: Asked, kept: Mapping[str, Any], is_own: bool = True) -> None:
        self._question, self._given = as_kept(model, kept), kept.get("given", {})
        self._is_own = is_own
        self._verdict = Verdict(kept.get("right", False), kept.get("reply", ""))
        if (
            self._given
            and (again := marked(self._question, self._given)).right == self._verdict.right
        ):
            self._verdict = again if again.blanks or again.reply else self._verdict

    def render(self) -> Child:
        question = self._question
        tried = [question.text_of(self._given)] if self._given else []
        standing = Standing(False, tried, 0, self._verdict)
        entry = entry_for(question)(lambda given: None).render(question, standing)
        if tried and not (self._is_own or question.shown or "option" in self._given):
            entry = h("p", tr("Their answer: {answer}", answer=h("strong", tried[0])))
        return [_laid_out(question, entry, self._feedback()), explained(question)]

    def _feedback(self) -> Child:
        question, mark = self._question, self._verdict
        solution = question.solution and h("p", inline(question.solution))
        if mark.right:
            return verdict(True, h("strong", trc("verdict", "Right.")), solution)
        reply, others = box_by_box(mark, "") if len(mark.blanks) > 1 else (mark.reply, [])
        word = tr("Not right.") if self._given else tr("No answer was given.")
        is_partly_right = any(one.right for one in mark.blanks)
        key = tr("The answer: {answer}", answer=question.spelled(question.key))
        return verdict(
            False,
            h("p", not is_partly_right and h("strong", word, " "), inline(reply)),
            others and h("ul", (h("li", inline(one)) for one in others), class_="od-replies"),
            h("p", h("strong", key)),
            solution,
        )
