"""Practice by skill: the map, a round or its end, for whoever's work is on the page."""

from __future__ import annotations

from typing import Any, NamedTuple

from oddice.base.errors import InvalidInput
from oddice.base.markup import Child, h
from oddice.base.messages import tr
from oddice.course.questions import Question
from oddice.course.skills import checked_level, checked_skill
from oddice.course.work.log import Log
from oddice.practice.work import rounds
from oddice.practice.work.assignments import FOR_NOW, Assignment
from oddice.practice.work.standings import SUPPORT

from ..controls.elements import box, button, link_button, note, prompt, row, spread, stack, verdict
from ..lessons.panels import PAUSED, way_to_the_class
from ..runtime.panel import Panel, Visit, effect, on, say
from ..runtime.view import Trait, ValueView, is_dashboard
from ..work.practising import Practising
from ..work.whose import Whose
from .choosing import Choosing, linked
from .ending import Ending
from .hand_in import HandingIn
from .round import RoundPanel


class _Wanted(NamedTuple):
    """A round that code has asked for. It waits for the browser to say whose the work is."""

    skills: tuple[str, ...]
    seed: int


class PracticePanel(Panel):
    def __init__(self) -> None:
        self._work = work = Practising()
        self._keeper, self._whose = work.keeper, Whose(work.keeper)
        self.shelf = work.keeper.device.shelf
        self._choosing, self._round = Choosing(work), RoundPanel(work)
        self._ending, self._hand_in = Ending(work, self._choosing), HandingIn(work)
        self._wanted: _Wanted | None = None
        self._wanted_of: Log | None = None
        self._to_resume: tuple[str, bool, str] | None = None
        self._query = self._bad_link = ""
        self._called_to: Assignment | None = None
        """The last practice that the teacher set for now."""

    @property
    def skill(self) -> str | None:
        round = self._work.round
        return round.attempts[-1].asked.skill if round and round.attempts else None

    @skill.setter
    def skill(self, skill: object) -> None:
        if skill is None:
            self._wanted = None
            self._work.leave()
        elif (checked := checked_skill(skill)) != self.skill:
            self._want([checked])

    @property
    def level(self) -> int:
        round = self._work.round
        own = round.attempts[-1].asked.level if round and round.attempts else None
        return own or self._choosing.level or SUPPORT

    @level.setter
    def level(self, level: object) -> None:
        self._choosing.level = None if level is None else checked_level(level)
        if (round := self._work.round) and round.level != self._choosing.level:
            self._want(round.skills)

    @property
    def question(self) -> Question | None:
        attempt = self._work.attempt
        return attempt.question if attempt else None

    def _want(self, skills: list[str]) -> None:
        self._wanted, self._wanted_of = _Wanted(tuple(skills), rounds.new_seed()), None

    def settle(self) -> None:
        self._keeper.catch_up()
        self._work.read()
        if not (self._whose.is_in_doubt or self._is_paused or self._is_in_a_test):
            self._find_the_round()
            self._follow_the_teacher()
            self._work.mend()
        self._keeper.save()
        self._work.read()
        self._round.settle()

    def _find_the_round(self) -> None:
        work = self._work
        if self._wanted and self._wanted_of is not work.log:
            self._wanted_of = work.log
            work.start(self._wanted.skills, self._choosing.level, self._wanted.seed)
        elif self._to_resume and self._to_resume[2] == self._query:
            work.enter(self._to_resume[0])
            work.is_at_its_end |= self._to_resume[1] and bool(work.round and work.round.is_over)
        if self._keeper.device.shelf.is_open:
            self._wanted = self._to_resume = None

    def _follow_the_teacher(self) -> None:
        """Brings a student out of an earlier round, once. The map then has the way in."""
        now, round = Assignment.in_room(self._work.settings, FOR_NOW), self._work.round
        if now and now != self._called_to:
            self._called_to = now
            if round and round.record.time < now.time:
                self._to_the_map()
            say(tr("Your class is practising: {skills}", skills=now.title))

    def _way_back(self) -> Child:
        settings, link = self._work.settings, self._keeper.link
        if not (self._called_to and link and self._keeper.root) or settings.get(FOR_NOW):
            return None
        words, href = way_to_the_class(link, self._keeper.root)
        way = link_button(words, href)
        return h(
            "div", h("p", tr("Your class has finished practising.")), way, class_="od-reminder"
        )

    @property
    def _is_paused(self) -> bool:
        return bool(self._work.settings.get("paused"))

    @property
    def _is_in_a_test(self) -> bool:
        link = self._keeper.link
        return bool(link and link.is_in_a_test and not link.closed)

    def render(self) -> Child:
        self._keeper.keep_up()
        if self._whose.is_in_doubt:
            return stack(self._whose.question(), look="interruption")
        if self._is_paused:
            return box(prompt(PAUSED), role="status", data_key="paused")
        if self._is_in_a_test:
            root, words = self._keeper.root, tr("Practice is closed until you finish your test.")
            way = root and row(link_button(tr("Go to the test"), f"{root}room/test"))
            return box(prompt(words), way, role="status", data_key="in a test")
        work = self._work
        if work.round:
            top: Child = button(["← ", tr("All skills")], on("click", self._to_the_map), "quiet")
            shown = (self._ending if work.is_at_its_end else self._round).render()
        else:
            top = h("h2", tr("Your skills"), tabindex=-1, data_top=True)
            bad_link = self._bad_link and verdict(False, self._bad_link)
            shown = [bad_link, self._choosing.render(), self._hand_in.render(), self._room_note()]
        trouble = self._keeper.link.trouble(work.log) if self._keeper.link else ""
        return h(
            "div",
            spread(top, self._whose.byline(), look="practice-head"),
            trouble and verdict(False, trouble),
            self._way_back(),
            shown,
            class_=["od-stack od-lesson od-practice", is_dashboard() and "od-whole-page"],
        )

    def _room_note(self) -> Child:
        if not (link := self._keeper.link):
            return None
        root, name = self._keeper.root, h("bdi", link.nickname)
        seat = tr("In room {code} as {name}.", code=link.room.code, name=name)
        return note(seat, " ", root and h("a", tr("Go to the room"), href=f"{root}room/student"))

    def _to_the_map(self) -> None:
        self._work.leave()
        effect("top")

    def arrive(self, visit: Visit) -> None:
        self._keeper.arrive(visit)
        self._query, self._bad_link, self._choosing.link = visit.query, "", None
        try:
            self._choosing.link = linked(visit.query)
        except InvalidInput as error:
            self._bad_link = error.args[0]

    def snapshot(self) -> Any:
        """The round on show, and the link under which it is resumed."""
        round = self._work.round
        return self._to_resume or (
            round and [round.record.id, self._work.is_at_its_end, self._query]
        )

    def restore(self, saved: Any) -> None:
        match saved:
            case [str(id), bool(is_at_its_end), str(query)]:
                self._to_resume = id, is_at_its_end, query


class SkillPractice(ValueView[PracticePanel]):
    """A map of the skills, and rounds of five questions on them. The browser keeps the work.

    With a `skill`, it starts in a round. A `level` holds the questions at 1, 2 or 3, where they
    would otherwise rise and fall with the answers. Other keywords are traits, such as `layout`.

    >>> practice = SkillPractice("venn", level=2)
    >>> practice.question.mark(practice.question.key).right
    True
    """

    _main_trait, _natural_width, _resumes_beside_values = "skill", 46, True
    skill = Trait[str | None, str | None](
        "The id of the skill on show, or None on the map. Setting it starts a round."
    )
    level = Trait[int, int | None](
        "That of the question on show. Setting it holds it there, and None lets it move again."
    )
    question = Trait[Question | None, Question | None]("On show, or None.", read_only=True)

    def __init__(self, skill: str | None = None, level: int | None = None, **kwargs: Any) -> None:
        panel = PracticePanel()
        # Not as traits, beside which a widget would leave the browser's work alone.
        panel.level, panel.skill = level, kwargs.pop("value", skill)
        super().__init__(panel, **kwargs)

    def _assign(self, trait: str, value: object) -> None:
        """To set the level that is on show is no idle change: it holds it there."""
        setattr(self._panel, self._in_panel(trait), value)
        self.redraw()
