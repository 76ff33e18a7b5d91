"""The live grid of students by steps and questions."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from oddice.base.language import cached_by_language
from oddice.base.markup import Child, Html, h
from oddice.base.messages import figures, tr, trn
from oddice.course.marks.class_grid import STUCK_AFTER, ClassGrid, Column, Learner
from oddice.course.marks.outcomes import Outcome, outcome_in_words
from oddice.course.work.answers import Answer

from ..controls.elements import box, button, figure, group, note, spread
from ..runtime.panel import on
from . import results
from .attempts import HINT, SIGNS, attempts, cell_in_words

_PREDICTED = "◆", "od-said"
_EMPTY, _PASSED = h("td"), h("td", class_="od-passed")


class _State(NamedTuple):
    """Of one student's question or prediction."""

    how: Outcome | None = None
    hint: bool = False
    mark: int | None = None
    """The teacher's, for a written answer."""
    has_predicted: bool = False


class GridTable:
    """Its owner sets what it shows, at each reading of the room."""

    grid: ClassGrid
    counts: Mapping[int, Counter[int]]
    """Each student's pooled rolls."""

    def __init__(self) -> None:
        self.opened: tuple[int, str] | None = None
        """A student, and the key of a column."""

    def draw(self, names: Mapping[int, str]) -> Child:
        grid = self.grid
        here = Counter(map(grid.at, names))
        headings = (
            _heading(column.step, column.title, here[column.step]) for column in grid.columns
        )
        head = [h("th", tr("Student"), scope="col"), headings]
        if self.counts:
            head.append(h("th", tr("Rolls"), scope="col"))
        rows = (self._rows(student, name) for student, name in names.items())
        table = h("table", h("thead", h("tr", head)), h("tbody", rows))
        return [self._stuck(names), group(tr("The grid"), table, look="marks", tabindex=0)]

    def _stuck(self, names: Mapping[int, str]) -> Child:
        """They are named above the grid too, as most of a class's rows are out of view."""
        grid, stuck = self.grid, []
        for student in names:
            if minutes := grid.minutes_stuck(student):
                index = [column.step for column in grid.columns].index(grid.at(student) or 0)
                stuck.append((minutes, student, index))
        buttons = [
            button(
                [h("bdi", names[student]), note(tr("{n} min", n=minutes))],
                on("click", self._open, student, grid.columns[index].key),
            )
            for minutes, student, index in sorted(stuck, reverse=True)
        ]
        words = h("strong", tr("Stuck:")) if buttons else note(tr("Nobody is stuck."))
        return h("div", words, buttons, class_="od-who-is-stuck")

    def _rows(self, student: int, name: str) -> Child:
        grid, learner = self.grid, self.grid.learners.get(student)
        at, reached, stuck = grid.at(student), grid.reached(student), grid.minutes_stuck(student)
        cells, detail = [], None
        opened = self.opened[1] if self.opened and self.opened[0] == student else None
        for column in grid.columns:
            state, is_open = learner and _state(learner, column.part), opened == column.key
            has_passed = reached is not None and column.step < reached
            if state or column.step == at:
                token = on("click", self._toggle, student, column.key)["data_click"]
                minutes = stuck if column.step == at else None
                facts = state or _State(), minutes, has_passed, is_open
                cells.append(_cell(name, column.title, token, *facts))
            else:
                cells.append(_PASSED if has_passed else _EMPTY)
            if is_open:
                detail = self._detail(student, name, column)
        if self.counts:
            cells.append(_rolls(self.counts.get(student)))
        who = _who(name, self._status(student))
        return [
            h("tr", who, Html("".join(cells)), data_key=student),
            detail and h("tr", h("td", detail, colspan=len(cells) + 1), data_key="opened"),
        ]

    def _status(self, student: int) -> str:
        """On a phone, the student's own step is seldom among the columns in view."""
        grid, at = self.grid, self.grid.at(student)
        if grid.is_on_another_version(student):
            return tr("on another version")
        if at is None:
            has_begun = student in grid.learners and grid.learners[student].work.has_begun
            return "" if has_begun else tr("not started")
        if grid.reached(student) == len(grid.steps):
            return tr("at the end")
        if grid.learners[student].seen and grid.is_away(student):
            return tr("away")
        return tr("step {n}", n=at + 1)

    def _detail(self, student: int, name: str, column: Column) -> Html:
        learner, grid = self.grid.learners.get(student), self.grid
        stuck = grid.minutes_stuck(student) if grid.at(student) == column.step else 0
        title = h("h3", h("bdi", name), " · ", column.title)
        return box(
            spread(title, button(tr("Close"), on("click", self.close))),
            bool(stuck) and note(trn("Stuck for {n} minute.", "Stuck for {n} minutes.", stuck)),
            (learner and _work(learner, column.part))
            or note(tr("Nothing has come from this step yet.")),
            look="opened",
            data_reveal=str(self.opened),
        )

    def _open(self, student: int, key: str) -> None:
        self.opened = student, key

    def _toggle(self, student: int, key: str) -> None:
        self.opened = None if self.opened == (student, key) else (student, key)

    def close(self) -> None:
        self.opened = None


@cached_by_language(512)
def _heading(step: int, title: str, here: int) -> Html:
    crowd = bool(here) and h("small", tr("{n} here", n=here))
    return h("th", h("b", step + 1), " ", h("span", title), " ", crowd, scope="col")


@cached_by_language(1024)
def _who(name: str, status: str) -> Html:
    return h("th", h("bdi", name), h("small", status), scope="row")


def _work(learner: Learner, part: str) -> Child:
    if guess := learner.guesses.get(part):
        return [h("p", guess.prompt, class_="od-asked"), h("p", h("strong", h("bdi", guess.text)))]
    return part in learner.answers and _answer(learner.answers[part])


def _answer(answer: Answer) -> Child:
    (number, count), reply = answer.version, answer.mistake
    pictures = answer.question.pictures() if answer.question else []
    return [
        count > 1 and note(tr("Version {n} of {count}", n=number, count=count)),
        [figure(picture) for picture in pictures],
        attempts(answer),
        reply and note(tr("The reply to the first attempt: {reply}", reply=reply)),
    ]


def _state(learner: Learner, part: str) -> _State | None:
    if answer := learner.answers.get(part):
        is_marked = answer.written and not answer.is_waiting
        return _State(learner.outcomes[part], answer.hint, answer.mark if is_marked else None)
    return _State(has_predicted=True) if part in learner.guesses else None


# Between two drawings, most cells have not changed.
@cached_by_language(8192)
def _cell(
    name: str,
    title: str,
    token: str,
    state: _State,
    stuck: int | None,
    has_passed: bool,
    is_open: bool,
) -> Html:
    """`stuck` is in minutes, and None unless the student is at this step."""
    how, hint, mark, has_predicted = state
    sign, look = _PREDICTED if has_predicted else SIGNS.get(how or "", ("", ""))
    facts = [tr("predicted")] if has_predicted else [outcome_in_words(how)] if how else []
    if mark is not None:
        sign += str(mark)
        facts.append(tr("1 mark") if mark else tr("no mark"))
    if hint:
        facts.append(tr("hint used"))
    if stuck:
        facts.append(trn("stuck for {n} minute", "stuck for {n} minutes", stuck))
    elif stuck is not None:
        facts.append(tr("here now"))
    inside = h(
        "button",
        sign or (stuck == 0 and "●"),
        hint and HINT,
        bool(stuck) and h("small", tr("{n} min", n=stuck)),
        type="button",
        class_=[look, stuck is not None and ("od-stuck" if stuck else "od-here")],
        aria_label=cell_in_words(name, title, facts),
        aria_expanded=is_open and "true",
        data_click=token,
    )
    return h("td", inside, class_="od-passed" if has_passed else None)


def _rolls(counts: Counter[int] | None) -> Html:
    if not counts:
        return _EMPTY
    total = h("small", figures(f"{counts.total():,}"))
    return h("td", results.sample(tuple(counts.items())), total, class_="od-rolled")


@cached_by_language(16)
def key() -> Html:
    """What the signs mean."""
    signs = (
        (*SIGNS[Outcome.RIGHT_FIRST_TIME], outcome_in_words(Outcome.RIGHT_FIRST_TIME)),
        (*SIGNS[Outcome.RIGHT_LATER], outcome_in_words(Outcome.RIGHT_LATER)),
        (*SIGNS[Outcome.WRONG_CHOICE_FIRST], tr("right, too late for the mark")),
        (*SIGNS[Outcome.WRONG], outcome_in_words(Outcome.WRONG)),
        ("?", "od-hinted", tr("hint used")),
        (*SIGNS[Outcome.WRITTEN], outcome_in_words(Outcome.WRITTEN)),
        ("✎1", "od-said", tr("written, with your mark")),
        (*_PREDICTED, tr("predicted")),
        ("●", "od-here", tr("here now")),
        ("", "od-stuck", tr("stuck {n} min or more", n=STUCK_AFTER // 60)),
    )
    items = (h("li", h("b", sign, class_=["od-chip", look]), words) for sign, look, words in signs)
    return h("ul", items, class_="od-grid-key")
