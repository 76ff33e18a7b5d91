"""A question, with replies to mistakes, a hint, and only then the solution."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from oddice.course.entries import answer_entry
from oddice.course.first_marks import first_count, first_mark
from oddice.course.handins import MAX_ATTEMPTS, Answer
from oddice.course.questions import Choice, Number, OneOf, Question, Verdict, Why
from oddice.course.sealed import Withheld
from oddice.drawing.markup import Child, h
from oddice.errors import InvalidInput
from oddice.rooms.work import Entry
from oddice.text.messages import sentences, tr, trc
from oddice.text.prose import inline, plain, prose

from ..common.controls import (
    box,
    button,
    columns,
    field,
    figure,
    form,
    note,
    pressed,
    row,
    submit,
    text_area,
    verdict,
)
from ..runtime.panel import Fields, ShownInPlace, on, say
from .options import option_list
from .part import Part

LOCKED = tr("Your teacher has locked the hints.")
_VERDICTS = {True: trc("verdict", "Right."), False: tr("Not yet."), None: tr("Saved.")}


class Ask(Part):
    _query = ""
    """Why the last text was not counted as a try."""

    def __init__(self, question: Question | OneOf, extra: bool = False) -> None:
        self._extra = extra
        self._versions = question.versions if isinstance(question, OneOf) else (question,)
        self._formerly = question.formerly if isinstance(question, OneOf) else 1

    @property
    def todo(self) -> str:
        return "" if self._attempts else tr("Try the question first.")

    @property
    def _is_open(self) -> bool:
        wrong_so_far = all(mark.right is False for _, mark in self._attempts)
        return wrong_so_far and not self._solution and len(self._attempts) < MAX_ATTEMPTS

    @property
    def _is_locked(self) -> bool:
        return self.progress.hints_locked

    @property
    def _options(self) -> Sequence[str]:
        question = self.question
        return tuple(question.options) if isinstance(question, Choice | Withheld) else ()

    @property
    def _is_written(self) -> bool:
        question = self.question
        return question.written if isinstance(question, Withheld) else isinstance(question, Why)

    @property
    def _has_hint(self) -> bool:
        question = self.question
        return question.has_hint if isinstance(question, Withheld) else bool(question.hint)

    def render(self) -> Child:
        question = self.question
        asked = box(
            question.exam and note(tr("Exam style")),
            h("div", prose(question.prompt), class_="od-prose"),
            self._entry(),
            bool(self._options)
            and not (self._attempts or self._extra)
            and note(tr("Only your first choice can earn the mark.")),
            verdict(None, self._query) if self._query and self._is_open else self._feedback(),
            self._is_open
            and self._hint
            and question.hint
            and not self._is_locked
            and verdict(None, h("strong", tr("Hint."), " "), inline(question.hint)),
            self._is_open and self._help(),
        )
        return columns(figure(question.picture) if question.picture else None, asked)

    def _entry(self) -> Child:
        question, last = self.question, self._attempts[-1][0] if self._attempts else None
        if self._options:
            options = (
                button(
                    h("span", inline(option)),
                    self._is_open and on("click", self._attempt, plain(option)),
                    aria_pressed=pressed(plain(option) == last),
                    data_once=True,
                )
                for option in self._options
            )
            return option_list(options, self._options)
        if not self._is_open:
            return self._last_answer()
        look = "" if self._attempts else "main"
        if self._is_written:
            return form(
                on("submit", self._submit),
                text_area(tr("In your own words"), "answer"),
                submit(tr("Save my answer")),
                key=f"version {self._version}",
            )
        label: str = tr("Your answer")
        if isinstance(question, Number) and question.unit:
            label = tr("Your answer ({unit})", unit=question.unit)
        return form(
            on("submit", self._submit),
            field(label, "answer", size=10),
            submit(tr("Check"), look),
            key=f"version {self._version}",
        )

    def _last_answer(self) -> Child:
        return h("p", tr("Your answer: {answer}", answer=h("strong", self._attempts[-1][0])))

    def _key_in_words(self) -> str:
        return tr("The answer: {answer}", answer=self.question.key)

    def _feedback(self) -> Child:
        if not self._attempts:
            return None
        mark = self._attempts[-1][1]
        solution = None if self._is_locked else inline(self.question.solution)
        if mark.right is None and not solution:
            return verdict(None, h("strong", _VERDICTS[None]))
        if mark.right is None:
            return verdict(None, h("strong", tr("Compare yours with this."), " "), solution)
        if mark.right:
            return verdict(True, h("strong", _VERDICTS[True], " "), solution)
        if not self._is_open and self._is_locked:
            words = tr(
                "You have had all your tries. Go on, and come back for the answer when your teacher"
                " unlocks the hints."
            )
            return note(LOCKED) if self._solution else verdict(False, words)
        if not self._is_open:
            return verdict(None, h("p", h("strong", self._key_in_words())), solution)
        return verdict(
            False,
            h("strong", _VERDICTS[False], " "),
            inline(mark.reply or tr("Have another look.")),
        )

    def _help(self) -> Child:
        if self._is_locked:
            return note(LOCKED)
        if self._has_hint and not self._hint:
            return row(button(tr("Hint"), on("click", self._give_hint), data_once=True))
        return bool(self._attempts) and row(
            button(tr("Show the solution"), on("click", self._give_up), data_once=True)
        )

    def _submit(self, fields: Fields) -> None:
        self._query = ""
        try:
            self._attempt(fields.get("answer", "").strip())
        except InvalidInput as error:
            self._query = error.args[0]
            say(self._query)
            raise ShownInPlace from None

    def _attempt(self, text: str) -> None:
        self._attempts.append((text, self.question.mark(text)))
        self._say_verdict()

    def _say_verdict(self) -> None:
        mark = self._attempts[-1][1]
        say(sentences(_VERDICTS[mark.right], mark.right is False and plain(mark.reply)))

    def _give_hint(self) -> None:
        self._hint = True
        say(plain(self.question.hint))

    def _give_up(self) -> None:
        self._solution = True
        say(sentences(self._key_in_words(), plain(self.question.solution)))

    def answers(self) -> Iterable[Answer]:
        texts, right = (
            tuple(self.question.worded(text) for text, _ in self._attempts),
            any(m.right for _, m in self._attempts),
        )
        yield Answer(
            self.title,
            self.question.wording,
            self._is_written,
            texts,
            right,
            self._hint,
            self._solution,
            self.key,
            bool(self._options),
            self._extra,
        )

    def entries(self) -> Iterable[Entry]:
        if not (self._attempts or self._hint):
            return []
        was_wrong = bool(self._attempts) and self._attempts[0][1].right is False
        mistake = plain(self._attempts[0][1].reply) if was_wrong else ""
        version = self._version + 1, len(self._versions)
        return [answer_entry(self.origin, answer, mistake, version) for answer in self.answers()]

    def snapshot(self) -> Any:
        texts = [text for text, _ in self._attempts]
        work = [texts, self._hint, self._solution]
        if self._first != len(texts):
            work.append(self._first)
        return work if texts or self._hint else None

    def drawn(self, first: int | None) -> int:
        """The student's version, for work with this `first_count`."""
        return int(self.rng().integers(len(self._versions) if first is None else self._formerly))

    def restore(self, saved: Any) -> None:
        self._first, self._query = first_count(saved), ""
        self._version = self.drawn(self._first)
        self.question = self._versions[self._version]
        texts, hint, solution, *_ = saved or ((), False, False)
        self._attempts: list[tuple[str, Verdict]] = []
        for place, text in enumerate(texts[:MAX_ATTEMPTS]):
            # If the author has reworded an option, it is asked again and all other work is kept.
            with suppress(InvalidInput):
                is_first = place < (self._first or 0)
                mark = first_mark(self.question, text) if is_first else self.question.mark(text)
                self._attempts.append((text, mark))
        self._first = self._first and min(self._first, len(self._attempts))
        self._hint, self._solution = bool(hint), bool(solution and self._attempts)
