"""A lesson's ending: questions without end on its skills, and the way on to their practice."""

from oddice.base.markup import Child, h
from oddice.base.messages import tr, trn
from oddice.course.making.skill import LEVELS
from oddice.course.skills import SKILLS, practice_route
from oddice.course.work.log import Log
from oddice.practice.work.rounds import is_settled

from ..controls.elements import box, button, link_button, main_button, note, prompt, row, spread
from ..runtime.panel import Panel, effect, on
from ..runtime.shelf import Borrowed
from ..runtime.view import is_dashboard
from ..work.practising import Practising
from .practice_asking import PracticeAsk
from .progress import Progress

_ANOTHER = tr("Try another")
_IMPORT = "from oddice.widgets import SkillPractice"


class TryAnother(Panel):
    """Its work is practice, in the practice page's own log. Nothing loads until it is opened."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._work: Practising | None = None
        self._opened_by: Log | None = None
        self._ask: PracticeAsk | None = None
        self._asked: object = None

    @property
    def is_open(self) -> bool:
        """It closes when the lesson becomes someone else's."""
        return self._opened_by is self._progress.log

    def invitation(self) -> Child:
        """It shows no skill's title, which would load the skill."""
        skills, root = self._progress.tailored.skills, self._progress.keeper.root
        words = trn("Practise this skill", "Practise these {n} skills", len(skills))
        calls = (f'SkillPractice("{skill}")' for skill in skills)
        code = (h("p", h("code", line)) for line in (_IMPORT, *calls))
        return bool(skills) and box(
            h("p", tr("More questions, as many as you like. Your lesson mark won’t change.")),
            row(
                button(_ANOTHER, on("click", self._open), data_once=True),
                root and link_button(words, root + practice_route(skills)),
            ),
            not (root or is_dashboard()) and [note(tr("To practise in a cell of its own:")), code],
        )

    def _open(self) -> None:
        self._work = work = self._work or Practising()
        self.borrowed = Borrowed("practice", "SkillPractice1", work.keeper.device.shelf)
        self._opened_by = self._progress.log
        work.leave()
        work.keeper.poll()
        effect("top")

    def close(self) -> None:
        self._opened_by = None

    def settle(self) -> None:
        if not (self.is_open and (work := self._work) and work.keeper.device.shelf.is_open):
            return
        keeper, lessons = work.keeper, self._progress.keeper
        keeper.root = lessons.root
        keeper.sit_in(lessons.link.room if lessons.link else None)
        keeper.catch_up()
        work.read()
        if not (keeper.is_looking or self._is_in_a_test or work.settings.get("paused")):
            if not work.round:
                work.start(self._progress.tailored.skills)
                if work.attempt and is_settled(work.attempt):
                    self._go_on(0)
            work.mend()
        keeper.save()
        work.read()
        self._take_up_the_question(work)

    def _take_up_the_question(self, work: Practising) -> None:
        attempt = work.attempt
        if (asked := (work.log, attempt and attempt.asked)) != self._asked:
            self._asked, self._ask = asked, None
            if attempt and (question := attempt.question):
                self._ask = PracticeAsk(work, attempt.record.step, question)
        if self._ask:
            self._ask.catch_up()

    @property
    def _is_in_a_test(self) -> bool:
        link = self._work and self._work.keeper.link
        return bool(link and link.is_in_a_test)

    def render(self) -> Child:
        if not (work := self._work):
            return None
        work.keeper.keep_up()
        attempt, ask, link = work.attempt, self._ask, work.keeper.link
        title, onward = _ANOTHER, None
        if self._is_in_a_test:
            shown: Child = box(prompt(tr("Practice is closed until you finish your test.")))
        elif attempt and ask:
            skill, level, seed = attempt.asked
            title = SKILLS[skill].title
            about = note(LEVELS[level], " · ", tr("Practice has marks of its own."))
            shown = [about, ask.as_a_step()]
            go_on = is_settled(attempt) and on("click", self._go_on, seed)
            onward = [
                ask.way_to_the_solution(),
                main_button(_ANOTHER, go_on, data_awaited=True, data_key="done")
                if attempt.tries.is_finished
                else button(_ANOTHER, go_on, data_once=True),
            ]
        else:
            shown = note(tr("Looking for your work…"))
        trouble = link.trouble(work.log) if link else ""
        back = button(tr("Back"), on("click", self.close))
        return [
            h("h2", title, tabindex=-1, data_top=True),
            shown,
            trouble and note(trouble),
            spread(back, onward, look="onward", data_key="onward"),
        ]

    def _go_on(self, _seed: int) -> None:
        """The seed makes a click on an earlier question's button stale."""
        if work := self._work:
            work.go_on()
            if work.is_at_its_end:
                work.start(self._progress.tailored.skills)
            effect("top")
