"""The end of a round: what it has changed, and what to do next."""

from oddice.base.markup import Child, h
from oddice.base.messages import tr, trn
from oddice.course.making.skill import LEVELS
from oddice.course.skills import SKILLS
from oddice.practice.work.assignments import Progress
from oddice.practice.work.rounds import Round
from oddice.practice.work.standings import Standing, State

from ..controls.elements import box, button, main_button, moment, note, prompt, spread, stack
from ..runtime.panel import Panel, on
from ..work.practising import Practising
from .assigned import assignments, how_far
from .choosing import Choosing
from .marks import counters, next_goal, standing_in


class Ending(Panel):
    def __init__(self, work: Practising, choosing: Choosing) -> None:
        self._work, self._choosing = work, choosing

    def render(self) -> Child:
        if not (round := self._work.round):
            return None
        marks = [one.earned for one in round.attempts]
        score = trn(
            "You got {right} of {n} mark.",
            "You got {right} of {n} marks.",
            len(marks),
            right=marks.count(True),
        )
        skills = dict.fromkeys(one.asked.skill for one in round.attempts)
        now = {skill: self._work.history.standing(skill) for skill in skills}
        news = (_news(skill, round.before(skill), standing) for skill, standing in now.items())
        shown = box(
            h("h2", tr("Round complete"), tabindex=-1, data_top=True),
            counters(round, is_over=True),
            prompt(score),
            [moment(words, str(words)) for words in news if words],
            [_standing(round, skill, standing) for skill, standing in now.items()],
            _slips(round),
            look="round-end",
        )
        return [
            stack(shown, look="step", data_key="end"),
            spread(self._ways(round), look="onward", data_key="onward"),
        ]

    def _ways(self, round: Round) -> Child:
        choosing, link = self._choosing, self._choosing.link
        for name, assignment in assignments(self._work.settings).items():
            if assignment.includes(round):
                return self._within(name, assignment.progress(self._work.history))
        among = link.skills if link and {*round.skills} <= {*link.skills} else ()
        if len(round.skills) > 1:
            again = on("click", choosing.mix, among, round.level)
            return [note(), main_button(tr("Another mixed round"), again)]
        (skill,), again = round.skills, on("click", choosing.start, (*round.skills,), round.level)
        if (following := self._following(skill, among)) == skill:
            return [note(), main_button(tr("Another round"), again)]
        level = round.level if among else choosing.level
        return [
            button(tr("Another round"), again, data_once=True),
            main_button(
                tr("Next: {skill}", skill=SKILLS[following].title),
                on("click", choosing.start, (following,), level),
            ),
        ]

    def _within(self, name: str, progress: Progress) -> Child:
        """The way on through what the teacher has set."""
        left, onward = progress.left, on("click", self._choosing.go_on_with, name)
        words = (
            tr("Next: {skill}", skill=SKILLS[left[0]].title) if left else tr("Practise some more")
        )
        return [h("p", how_far(progress)), main_button(words, onward)]

    def _following(self, skill: str, among: tuple[str, ...]) -> str:
        """A link's skills take turns. Otherwise a student stays with one until it is secure."""
        if not among and self._work.history.standing(skill).state is not State.SECURE:
            return skill
        skills = among or tuple(SKILLS)
        place = skills.index(skill) + 1
        return self._choosing.suggested(skills[place:] + skills[:place])


def _news(skill: str, before: Standing, now: Standing) -> str:
    title = SKILLS[skill].title
    if now.state is State.SECURE and before.state is not State.SECURE:
        return tr("Now secure: {skill}!", skill=title)
    if now.level > before.level:
        return tr("Up to {level}: {skill}!", level=LEVELS[now.level], skill=title)
    return ""


def _standing(round: Round, skill: str, standing: Standing) -> Child:
    """A goal is no use to a student who is held below their own level."""
    goal = (round.level or standing.level) == standing.level and next_goal(standing)
    inside = standing_in(skill, standing), goal and h("p", goal)
    return h("div", inside, class_=f"od-skill od-{standing.state}")


def _slips(round: Round) -> Child:
    names = dict.fromkeys(
        slip.name
        for one in round.attempts
        for slip in SKILLS[one.asked.skill].slips
        if slip.id == one.slip
    )
    listed = h("ul", (h("li", name) for name in names))
    return bool(names) and h("div", h("h3", tr("Slips to watch for")), listed)
