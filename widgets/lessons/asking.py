"""A question, with replies to mistakes, a hint, and only then the solution."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from oddice.base.errors import InvalidInput
from oddice.base.markup import Child, Html, h
from oddice.base.messages import sentences, tr, trc
from oddice.course.questions import Given, Marking, OneOf, Question, Verdict, versions_of
from oddice.course.shown import Line, printed_figure
from oddice.course.work.kinds import MAX_TEXT
from oddice.course.work.records import Record
from oddice.course.work.tries import Tries, is_worded, reply_to
from oddice.drawing import workings
from oddice.drawing.prose import inline, plain, prose
from oddice.rooms.checks import check_text

from ..controls.elements import box, button, columns, figure, fold, note, verdict
from ..runtime.panel import ShownInPlace, on, say
from .diagram_entries import box_by_box
from .entries import Entry, Standing, answers_given, entry_for
from .grades import graded
from .part import PartView

LOCKED = tr("Your teacher has locked the hints.")
CHANGED = tr("This question has changed since you tried it.")
_UNCHANGED = tr("That is the same answer. Change it, then check again.")
_VERDICTS = {True: trc("verdict", "Right."), False: tr("Not yet."), None: tr("Saved.")}


def explained(question: Question) -> Child:
    """Its working, and its diagram completed. The `solution` is not among them."""
    working = question.working
    has_the_diagram = working and working.diagram and not isinstance(question.shown, Line)
    return [
        not has_the_diagram and printed_figure(question.solved()),
        working is not None and workings.html(working),
    ]


class Ask(PartView):
    tries: Tries

    def __init__(self, question: Question | OneOf, marked: bool = True) -> None:
        self._marked, self._versions = marked, versions_of(question)

    def start(self) -> None:
        self._query = ""
        """Why the last text was not counted as a try."""
        self._is_writing = False
        """Whether this page's form is open. An answer from another device doesn't close it."""
        self._entries: dict[type[Entry], Entry] = {}
        self._make_entries(*self._versions)

    def _make_entries(self, *questions: Question) -> None:
        for kind in {*map(entry_for, questions)} - self._entries.keys():
            self._entries[kind] = kind(self.check)

    def read(self, records: Sequence[Record]) -> None:
        self.tries = Tries.of(self.kind, records)

    def settle(self) -> None:
        self._is_writing |= self._is_written and not self.tries.counted

    @property
    def kind(self) -> str:
        return self._versions[0].marking.value

    @property
    def _version(self) -> int:
        asked = self.tries.asked
        return int(asked["variant"] if asked else self.seed) % len(self._versions)

    @property
    def question(self) -> Question:
        return self._versions[self._version]

    @property
    def asked(self) -> dict[str, Any]:
        """What its records say of the question."""
        if self.is_ours:
            return {"variant": self._version}
        words = {"kind": self.kind, "wording": str(self.question.wording)[:MAX_TEXT]}
        return {"variant": self._version, "among": len(self._versions)} | words

    @property
    def todo(self) -> str:
        return "" if self.tries.counted else tr("Try the question first.")

    @property
    def _is_open(self) -> bool:
        return self._is_writing or not self.tries.is_finished

    def _text_of(self, record: Record) -> str:
        variant: int = record.data["variant"]
        return self._versions[variant % len(self._versions)].text_of(record.data)

    @property
    def _tried(self) -> list[str]:
        return [self._text_of(one) for one in self.tries.counted]

    @property
    def _is_locked(self) -> bool:
        return self.progress.hints_locked

    @property
    def _is_written(self) -> bool:
        return self.kind == Marking.BY_TEACHER

    def render(self) -> Child:
        question, query = self.question, self._is_open and self._query
        picture = figure(question.picture) if question.picture else None
        asked = box(
            question.exam and note(tr("Exam style")),
            h("div", prose(question.prompt), class_="od-prose"),
            question.shown and picture and h("div", picture, class_="od-above-a-diagram"),
            self._entry(),
            (not query or query is _UNCHANGED) and self._feedback(),
            query and verdict(None, query),
            self._change(),
            self._stakes(),
            self._is_open
            and self.tries.hint
            and question.hint
            and not self._is_locked
            and verdict(None, h("strong", tr("Hint."), " "), inline(question.hint)),
            self._is_open and self._help(),
            self._is_written and self._marked and graded(self.progress, self.key),
        )
        return [columns(None if question.shown else picture, asked), self._working()]

    def _working(self) -> Child:
        """Someone who was right has it a tap away."""
        if self._is_open or self._is_locked or not self.tries.counted:
            return None
        return self._working_on_offer() if self.tries.right else explained(self.question)

    def _working_on_offer(self) -> Child:
        working = self.question.working
        return working is not None and fold(tr("See the working"), workings.html(working))

    def _stakes(self) -> Child:
        """How things stand with the mark, until it is earned."""
        tries, has_one_try = self.tries, self.kind == Marking.FIRST_TRY
        if not self._marked or self._is_written or (tries.right and tries.is_in_time):
            return None
        if tries.right and has_one_try:
            return note(tr("It wasn’t your first choice, so this one earns no mark."))
        if tries.right:
            return note(tr("It took more than two tries, so this one earns no mark."))
        if not self._is_open:
            return note(tr("This one earns no mark."))
        if not self._may_earn_the_mark:
            return note(tr("This one earns no mark now, but it is still worth getting right."))
        if has_one_try:
            return note(tr("Only your first choice can earn the mark."))
        if tries.counted:
            return note(tr("You have one more try for the mark."))
        return note(tr("You have two tries for the mark."))

    @property
    def _may_earn_the_mark(self) -> bool:
        return self._marked and len(self.tries.counted) < self.tries.marking.tries_for_the_mark

    def _change(self) -> Child:
        """A try keeps its verdict, which may look odd beside a question that has been edited."""
        then = (one.data["wording"] for one in self.tries.counted[-1:] if "wording" in one.data)
        return any(not is_worded(self.question, one) for one in then) and note(CHANGED)

    def _entry(self) -> Child:
        question = self.question
        standing = Standing(self._is_open, self._tried, self._version, self._verdict())
        return self._entries[entry_for(question)].render(question, standing)

    def _verdict(self) -> Verdict | None:
        """On the last try at a diagram, unless the question has since been given another answer."""
        if self.question.shown and self.tries.counted:
            with suppress(InvalidInput):
                mark = self.question.verdict_on(self.tries.counted[-1].data)
                return mark if mark.right == self.tries.right else None
        return None

    def _key_in_words(self) -> str:
        return tr("The answer: {answer}", answer=self.question.spelled(self.question.key))

    def _feedback(self) -> Child:
        if not self.tries.counted:
            return None
        solution = None if self._is_locked else inline(self.question.solution)
        if self._is_writing:
            words = tr("You have saved an answer elsewhere. If you save this too, both are kept.")
            return verdict(None, h("p", words), answers_given(self._tried))
        if self._is_written and not solution:
            return verdict(None, h("strong", _VERDICTS[None]))
        if self._is_written:
            return verdict(None, h("strong", tr("Compare yours with this."), " "), solution)
        if self.tries.right:
            return verdict(True, h("strong", _VERDICTS[True], " "), solution)
        if not self._is_open and self._is_locked:
            words = tr(
                "You have had all your tries. Go on, and come back for the answer when your teacher"
                " unlocks the hints."
            )
            return note(LOCKED) if self.tries.solution else verdict(False, words)
        if not self._is_open:
            return verdict(None, h("p", h("strong", self._key_in_words())), solution)
        reply, others = self._replies()
        listed = others and h("ul", (h("li", inline(one)) for one in others), class_="od-replies")
        words = inline(reply or tr("Have another look."))
        return verdict(False, h("strong", _VERDICTS[False], " "), words, listed)

    def _replies(self) -> tuple[str, list[str]]:
        """To the whole of the last try, and to its blanks."""
        mark = self._verdict()
        return box_by_box(mark) if mark and len(mark.blanks) > 1 else (self._reply(), [])

    def _reply(self) -> str:
        return reply_to(self.tries.counted[-1], self.question)

    def _solution_button(self) -> Html:
        return button(tr("Show the solution"), on("click", self._give_up), data_once=True)

    def _help(self) -> Child:
        if self._is_locked:
            return note(LOCKED)
        if self.question.has_hint and not self.tries.hint:
            offer = button(tr("Hint"), on("click", self._give_hint), data_once=True)
            cost = tr("A hint costs nothing.")
        elif self.tries.counted and not self._is_written:
            offer = self._solution_button()
            cost = tr("If you look, you lose the mark.")
        else:
            return None
        return h("div", offer, self._may_earn_the_mark and note(cost), class_="od-row od-offer")

    @property
    def _spares_a_repeat(self) -> bool:
        """A diagram keeps the last try on it, so one stray tap on Check would cost the mark."""
        return self.question.shown is not None

    def check(self, given: Given) -> None:
        self._query, question = "", self.question
        try:
            mark = question.verdict_on(given)
            check_text(given.get("text", ""), tr("An answer"), MAX_TEXT)
            words = {"text": str(question.text_of(given))[:MAX_TEXT]}
            if self._spares_a_repeat and not mark.right and [words["text"]] == self._tried[-1:]:
                raise InvalidInput(_UNCHANGED)
            self._try(mark, **(given if self.is_ours else words))
        except InvalidInput as error:
            self._query = error.args[0]
            say(self._query)
            raise ShownInPlace from None

    def _try(self, mark: Verdict, **given: Any) -> None:
        if mark.right is not None:
            given["right"] = bool(mark.right)
        if mark.reply and not self.is_ours:
            given["reply"] = str(mark.reply)[:MAX_TEXT]
        self._is_writing = False
        self.keep("try", **self.asked, **given)
        self._say_verdict()

    def _say_verdict(self) -> None:
        right = None if self._is_written else self.tries.right
        reply, others = self._replies() if right is False else ("", [])
        say(sentences(_VERDICTS[right], *map(plain, [reply, *others])))

    def _give_hint(self) -> None:
        self.keep("hint", **self.asked)
        say(plain(self.question.hint))

    def _give_up(self) -> None:
        self.keep("solution", **self.asked)
        say(sentences(self._key_in_words(), plain(self.question.solution)))
