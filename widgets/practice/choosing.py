"""The map of the skills, and what a teacher or a link has set."""

from collections.abc import Sequence
from urllib.parse import parse_qs

from oddice.base.errors import InvalidInput, quote
from oddice.base.markup import Child, h
from oddice.base.messages import sentences, tr, trn
from oddice.course.making.skill import LEVELS
from oddice.course.skills import SKILLS
from oddice.practice.groups import GROUPS
from oddice.practice.work.assignments import Assignment
from oddice.practice.work.rounds import Round, begin, mixed
from oddice.practice.work.standings import RULE, State

from ..controls.elements import box, button, fold, main_button, note, pressable, prompt, row, stack
from ..runtime.panel import Panel, effect, on
from ..work.practising import Practising
from .assigned import assignments, told
from .marks import standing_in

_LONGEST_QUERY = 2000


def linked(query: str) -> Assignment | None:
    """What an address that ends like `?skills=venn.tree&level=2` sets."""
    fields = parse_qs(query[:_LONGEST_QUERY].removeprefix("?"), keep_blank_values=True)
    if not fields.keys() & {"skills", "level"}:
        return None
    skills = [one for text in fields.get("skills", ()) for one in text.split(".") if one]
    level = fields.get("level", [""])[-1]
    if unknown := [one for one in skills if one not in SKILLS]:
        problem = tr("This link asks for {name}, which is not a skill.", name=quote(unknown[0]))
    elif not skills:
        problem = tr("This link names no skills.")
    elif level not in ("", *map(str, LEVELS)):
        problem = tr("This link asks for level {name}. The levels are 1 to 3.", name=quote(level))
    else:
        return Assignment(tuple(dict.fromkeys(skills)), int(level) if level else None)
    raise InvalidInput(sentences(problem, tr("Copy all of it again, or choose a skill below.")))


class Choosing(Panel):
    def __init__(self, work: Practising) -> None:
        self._work = work
        self.link: Assignment | None = None
        self.level: int | None = None
        """Of every round, if a notebook has chosen one."""

    def render(self) -> Child:
        history, assigned = self._work.history, assignments(self._work.settings)
        due = next((name for name, one in assigned.items() if one.progress(history).left), None)
        boxes = [
            self._assigned(name, one, "main" if name == due and not self.link else "")
            for name, one in assigned.items()
        ]
        if link := self.link:
            return [self._linked(link), boxes, fold(tr("All skills"), self._map())]
        return [boxes, self._invitation(leads=not due), self._map()]

    def _assigned(self, name: str, assignment: Assignment, look: str) -> Child:
        progress = assignment.progress(self._work.history)
        if not progress.left:
            words = tr("Practise some more")
        else:
            words = tr("Carry on") if progress.answered else tr("Start")
        go = button(words, on("click", self.go_on_with, name), look, data_once=True)
        return box(told(name, assignment, progress), row(go), look="invitation", data_key=name)

    def go_on_with(self, name: str) -> None:
        """With what this setting holds. A round from before it was set would not count."""
        if not (assignment := assignments(self._work.settings).get(name)):
            return
        work, left = self._work, assignment.progress(self._work.history).left
        if (last := work.unfinished) and assignment.includes(last):
            work.enter(last.record.id)
        else:
            skills = left[:1] or mixed(work.history.standings, assignment.skills)
            work.enter(begin(work.log, skills, assignment.level).id)
        effect("top")

    def suggested(self, among: Sequence[str] = ()) -> str:
        """The first that is not secure, or else the longest unseen."""
        standings, skills = self._work.history.standings, among or tuple(SKILLS)
        waiting = (one for one in skills if standings[one].state is not State.SECURE)
        return next(waiting, None) or mixed(standings, skills)[0]

    def _invitation(self, leads: bool) -> Child:
        standings = self._work.history.standings
        begun = [id for id, one in standings.items() if one.state is not State.NEW]
        secure = sum(one.state is State.SECURE for one in standings.values())
        count = trn(
            "{n} of {count} skills is secure.",
            "{n} of {count} skills are secure.",
            secure,
            count=len(SKILLS),
        )
        carry_on = leads and self._carry_on(self._work.unfinished)
        look = "main" if leads and not carry_on else ""
        mix = len(begun) > 1 and self._mixed_round((), self.level, look)
        return h(
            "div",
            stack(
                prompt(tr("Choose a skill. A round is five questions.")),
                bool(secure) and note(count),
                mix and note(tr("A mixed round brings back weak skills, and those long unseen.")),
                look="lines",
            ),
            (carry_on or mix) and row(carry_on, mix),
            class_="od-box od-invitation",
        )

    def _linked(self, link: Assignment) -> Child:
        last = self._work.unfinished
        is_the_links = last and {*last.skills} <= {*link.skills} and last.level == link.level
        first = on("click", self.start, (self.suggested(link.skills),), link.level)
        return box(
            prompt(trn("Practise this skill.", "Practise these {n} skills.", len(link.skills))),
            link.level and note(tr("Level: {level}", level=LEVELS[link.level])),
            row(
                self._carry_on(last) if is_the_links else main_button(tr("Start"), first),
                len(link.skills) > 1 and self._mixed_round(link.skills, link.level),
            ),
            self.tiles(link.skills, link.level),
        )

    def _carry_on(self, round: Round | None) -> Child:
        if round is None:
            return None
        action = on("click", self.start, tuple(round.skills), round.level)
        return main_button(tr("Carry on with your round"), action)

    def _mixed_round(self, among: tuple[str, ...], level: int | None, look: str = "") -> Child:
        return button(tr("Mixed round"), on("click", self.mix, among, level), look, data_once=True)

    def _map(self) -> Child:
        groups = (
            h("section", h("h3", title), self.tiles(skills, self.level), class_="od-stack od-lines")
            for title, skills in GROUPS.items()
        )
        return [groups, note(RULE)]

    def tiles(self, skills: Sequence[str], level: int | None) -> Child:
        # Questions below the level that a teacher has set would not count.
        set_at = {
            skill: one.level
            for one in assignments(self._work.settings).values()
            for skill in one.progress(self._work.history).left
        }

        def tile(skill: str) -> Child:
            standing = self._work.history.standing(skill)
            return pressable(
                standing_in(skill, standing),
                on("click", self.start, (skill,), level or set_at.get(skill)),
                class_=f"od-skill od-{standing.state}",
                data_once=True,
            )

        return h("div", map(tile, skills), class_="od-skill-map")

    def start(self, skills: Sequence[str], level: int | None) -> None:
        self._work.start(skills, level)
        effect("top")

    def mix(self, among: Sequence[str], level: int | None) -> None:
        self.start(mixed(self._work.history.standings, among), level)
