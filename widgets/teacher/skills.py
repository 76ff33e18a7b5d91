"""Who can do what: a grid of students by skill, and the class's commonest mistakes."""

from collections import Counter
from collections.abc import Mapping

from oddice.base.dates import day
from oddice.base.errors import InvalidInput
from oddice.base.language import cached_by_language
from oddice.base.markup import Child, Html, h, join
from oddice.base.messages import joined, tr, trn
from oddice.course.making.skill import LEVELS
from oddice.course.skills import SKILLS, Asked
from oddice.course.work.records import PRACTICE
from oddice.drawing.prose import plain
from oddice.practice.groups import GROUPS
from oddice.practice.mistaken import Mistaken
from oddice.practice.work.assignments import FOR_NOW, Assignment
from oddice.practice.work.attempts import Attempt
from oddice.practice.work.class_skills import LATELY, Mistake, slip_of
from oddice.practice.work.standings import RULE, Standing, State
from oddice.rooms.client import Room

from ..controls.elements import action_on, box, button, figure, group, note, row, spread
from ..runtime.panel import confirm, effect, on
from .attempts import cell_in_words, tried
from .exporting import export
from .tab import Desk, Tab

_SIGNS = {State.NEW: "", State.UNDER_WAY: "◐", State.SECURE: "★"}
_LOOKS = {State.NEW: "", State.UNDER_WAY: "od-late", State.SECURE: "od-first"}
_FIRSTS = {skills[0] for skills in GROUPS.values()}
_AT_A_TIME = 6


class SkillsPage(Tab):
    id, title = "skills", tr("Skills")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._opened: tuple[int, str] | None = None
        self._shown = _AT_A_TIME

    def read(self, room: Room) -> None:
        self.desk.practice.read(room.call)

    def render(self) -> Child:
        if not (names := self.desk.names_in_order):
            return box(note(tr("Each student gets a row here as they join.")))
        mistakes = [one for id in SKILLS for one in self.desk.practice.skills.mistakes(id)[:1]]
        mistakes.sort(key=lambda one: -one.students)
        exports = row(
            button(tr("Skills (xlsx)"), on("click", self._export, "xlsx")),
            button(tr("Skills (CSV)"), on("click", self._export, "csv")),
        )
        return [
            box(self._foremost(mistakes), self._grid(names), _key(), note(RULE), data_key="grid"),
            box(
                h("h2", tr("Each skill’s commonest mistake")),
                h("ul", (h("li", self._mistake(one)) for one in mistakes), class_="od-slips"),
                note(
                    tr(
                        "A student counts if they made it in their last {n} questions on that"
                        " skill. A projected question has new numbers, and no name.",
                        n=LATELY,
                    )
                    if mistakes
                    else tr("None yet.")
                ),
                data_key="mistakes",
            ),
            exports,
        ]

    def _export(self, kind: str) -> None:
        export(self.desk, "skills", kind)

    def _foremost(self, mistakes: list[Mistake]) -> Html:
        """Above the grid, which fills the screen. It is about what the class is doing, if set."""
        if now := Assignment.in_room(self.desk.settings, FOR_NOW):
            mistakes = [one for one in mistakes if one.skill in now.skills]
        shown = mistakes and self._mistake(
            mistakes[0], tr("Commonest mistake: {name}", name=mistakes[0].slip.name)
        )
        none = note(tr("The class’s commonest mistake will appear here."))
        return h("div", shown or none, class_="od-foremost")

    def _mistake(self, mistake: Mistake, title: str = "") -> Child:
        """Its button is the same whoever made it last, so a tap as the class works is not lost."""
        skill, slip, students, _ = mistake
        facts = [SKILLS[skill].title, trn("{n} student", "{n} students", students)]
        project = button(
            tr("Project"),
            on("click", self._project, skill, slip.id),
            aria_label=action_on(tr("Project"), joined(", ", [facts[0], slip.name])),
            data_once=True,
        )
        return spread(
            h("div", h("strong", title or slip.name), note(joined(" · ", facts))), project
        )

    def _project(self, skill: str, slip: str) -> None:
        for mistake in self.desk.practice.skills.mistakes(skill):
            if mistake.slip.id == slip:
                project_one_like(self.desk, mistake.latest.asked, slip)

    def _grid(self, names: Mapping[int, str]) -> Html:
        skills = self.desk.practice.skills
        secure = Counter(
            skill
            for student in names
            for skill, standing in skills[student].standings.items()
            if standing.state is State.SECURE
        )
        head = h("tr", h("th", tr("Student"), scope="col"), _headings())
        sums = (h("td", secure[skill] or "", class_=_edge(skill)) for skill in SKILLS)
        total = h("tr", h("th", tr("Students secure"), scope="row"), sums, class_="od-sums")
        rows = (self._rows(student, name) for student, name in names.items())
        table = h("table", h("thead", head), h("tbody", total, rows))
        return group(tr("Skills"), table, look="marks od-skills-grid", tabindex=0)

    def _rows(self, student: int, name: str) -> Child:
        learner, cells = self.desk.practice.skills[student], []
        opened = self._opened[1] if self._opened and self._opened[0] == student else ""
        for skill, standing in learner.standings.items():
            action = learner.lately[skill] and on("click", self._toggle, student, skill)
            token = action["data_click"] if action else ""
            cells.append(_cell(name, skill, *standing[:2], token, skill == opened))
        who = h("th", h("bdi", name), scope="row")
        detail = opened and h("td", self._detail(student, name, opened), colspan=len(cells) + 1)
        return [
            h("tr", who, Html("".join(cells)), data_key=student),
            detail and h("tr", detail, data_key="opened"),
        ]

    def _detail(self, student: int, name: str, skill: str) -> Html:
        learner = self.desk.practice.skills[student]
        standing, attempts = learner.standings[skill], learner.history.attempts_at(skill)[::-1]
        marks = tr("Marks: {some} of {n}", some=standing.marks, n=standing.out_of)
        title = h("h3", h("bdi", name), " · ", SKILLS[skill].title)
        remove = on("click", self._ask_to_remove, student)
        return box(
            spread(title, button(tr("Close"), on("click", self._toggle, student, skill))),
            h("p", standing.words, " · ", marks),
            h("div", map(_attempt, attempts[: self._shown]), class_="od-answers"),
            len(attempts) > self._shown
            and row(button(tr("Earlier questions"), on("click", self._show_more))),
            student in self.desk.practice.handed_in
            and row(button(tr("Remove their hand-ins"), remove)),
            look="opened",
            data_reveal=str(self._opened),
        )

    def _ask_to_remove(self, student: int) -> None:
        confirm(
            tr("Remove all the practice that this student handed in? You can add the files again."),
            tr("Yes, remove it"),
            lambda: self.desk.call("PATCH", f"hand-ins/{student}", {"remove": list(PRACTICE)}),
        )

    def _toggle(self, student: int, skill: str) -> None:
        self._opened = None if self._opened == (student, skill) else (student, skill)
        self._shown = _AT_A_TIME

    def _show_more(self) -> None:
        self._shown += _AT_A_TIME


def project_one_like(desk: Desk, asked: Asked, slip: str) -> None:
    if not (mistaken := Mistaken.like(asked, slip)):
        raise InvalidInput(tr("No question with that mistake was found. Try another."))
    desk.call("PATCH", "projector", {"view": "question", "item": mistaken.code, "stage": 0})
    desk.turn_to("projector")
    effect("top")


def _attempt(attempt: Attempt) -> Html:
    """The question as this student had it."""
    question, tries = attempt.question, attempt.tries
    spelled = question.spelled if question else str
    mark = {True: tr("1 mark"), False: tr("no mark"), None: tr("not marked")}[attempt.earned]
    facts = [day(attempt.time), LEVELS[attempt.asked.level], mark]
    facts += [tr("hint used")] * tries.hint
    pictures = question.pictures() if question else []
    return h(
        "div",
        note(joined(" · ", facts)),
        h("p", plain(question.prompt) if question and pictures else attempt.wording),
        map(figure, pictures),
        tried(list(map(spelled, attempt.texts)), tries.right),
        (slip := slip_of(attempt)) and h("p", tr("The mistake: {name}", name=slip)),
        not tries.right and note(tr("Answer: {answer}", answer=spelled(attempt.key))),
    )


def _edge(skill: str) -> str | None:
    return "od-edge" if skill in _FIRSTS else None


@cached_by_language(16)
def _headings() -> Html:
    return join(
        h("th", h("div", one.title), scope="col", class_=_edge(id)) for id, one in SKILLS.items()
    )


# Between two drawings, most cells have not changed.
@cached_by_language(4096)
def _cell(name: str, skill: str, state: State, level: int, token: str, is_open: bool) -> Html:
    """Without a `token`, the student has tried no question."""
    inside = token and h(
        "button",
        "·" if state is State.NEW else f"{_SIGNS[state]}{level}",
        type="button",
        class_=_LOOKS[state] or None,
        aria_label=cell_in_words(name, SKILLS[skill].title, [Standing(state, level).words]),
        aria_expanded=is_open and "true",
        data_click=token,
    )
    return h("td", inside, class_=_edge(skill))


@cached_by_language(16)
def _key() -> Html:
    signs = [(_SIGNS[state], _LOOKS[state] or "od-empty", state.words) for state in State]
    signs += [(str(level), "", words) for level, words in LEVELS.items()]
    items = (h("li", h("b", sign, class_=["od-chip", look]), words) for sign, look, words in signs)
    return h("ul", items, class_="od-grid-key")
