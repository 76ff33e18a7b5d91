"""Small pictures of how things stand: a skill's level, and a round's marks."""

from oddice.base.markup import Child, h
from oddice.base.messages import tr, trn
from oddice.course.making.skill import LEVELS
from oddice.course.skills import SKILLS
from oddice.practice.work.rounds import LENGTH, Round
from oddice.practice.work.standings import CORE, SUPPORT, TO_RISE, Standing, State


def standing_in(skill: str, standing: Standing) -> Child:
    """What a skill's tile holds."""
    return [h("b", SKILLS[skill].title), " ", h("small", standing.words), _stairs(standing)]


def _stairs(standing: Standing) -> Child:
    """A stair for each level, filled as far as the student has climbed."""
    climbed = 0 if standing.state is State.NEW else standing.level
    steps = (h("i", class_=level <= climbed and "od-climbed") for level in LEVELS)
    return h("span", steps, class_="od-stairs", aria_hidden="true")


def next_goal(standing: Standing) -> str:
    if standing.state is State.SECURE:
        return ""
    needed = max(TO_RISE - standing.run, 1)
    if standing.level == SUPPORT:
        return trn(
            "{n} more mark in a row takes you up to {level}.",
            "{n} more marks in a row take you up to {level}.",
            needed,
            level=LEVELS[CORE],
        )
    return trn(
        "{n} more mark in a row makes it secure.", "{n} more marks in a row make it secure.", needed
    )


def counters(round: Round, is_over: bool = False) -> Child:
    """One for each question."""

    def counter(place: int) -> Child:
        earned = round.attempts[place].earned if place < len(round.attempts) else None
        is_now = place + 1 == len(round.attempts) and not is_over
        sign, look = {True: ("✓", "od-earned"), False: ("✗", "od-missed"), None: ("", "")}[earned]
        return h("i", sign or place + 1, class_=[look, is_now and "od-now"])

    label = tr("Question {at} of {count}", at=len(round.attempts), count=LENGTH)
    named = {"aria_hidden": "true"} if is_over else {"role": "img", "aria_label": label}
    return h("div", map(counter, range(LENGTH)), class_="od-counters", **named)
