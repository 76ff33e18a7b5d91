"""How one student's question went: as a sign in a grid, and attempt by attempt."""

from collections.abc import Iterable

from oddice.base.markup import Child, Html, h
from oddice.base.messages import joined, tr
from oddice.course.marks.outcomes import Outcome, outcome, outcome_in_words
from oddice.course.work.answers import Answer

from ..controls.elements import note

SIGNS: dict[str, tuple[str, str]] = {
    Outcome.RIGHT_FIRST_TIME: ("✓", "od-first"),
    Outcome.RIGHT_LATER: ("↻", "od-later"),
    Outcome.RIGHT_TOO_LATE: ("↻0", "od-late"),
    Outcome.WRONG_CHOICE_FIRST: ("↻0", "od-late"),
    Outcome.WRONG: ("✗", "od-missed"),
    Outcome.SHOWN_SOLUTION: ("✗", "od-missed"),
    Outcome.WRITTEN: ("✎", "od-said"),
}
"""A shape and a class for each outcome."""
HINT = h("sup", "?", class_="od-hinted")


def attempts(answer: Answer) -> Child:
    """The question as this student had it, then all that they tried."""
    last = len(answer.attempts) - 1
    spelled = answer.question.spelled if answer.question else str
    tried = (
        h("li", _sign(answer, index == last), " ", h("bdi", spelled(text)))
        for index, text in enumerate(answer.attempts)
    )
    facts = [outcome_in_words(outcome(answer))]
    if answer.hint:
        facts.append(tr("hint used"))
    if answer.mark is not None or not answer.written:
        facts.append(tr("1 mark") if answer.mark else tr("no mark"))
    if answer.is_waiting:
        facts.append(tr("waiting to be marked"))
    return [
        h("p", answer.prompt, class_="od-asked"),
        bool(answer.attempts) and h("ol", tried, class_="od-attempts"),
        note(joined(" · ", facts)),
        answer.comment and note(tr("Your comment:"), " ", h("bdi", answer.comment)),
    ]


def cell_in_words(name: str, column: str, facts: Iterable[str]) -> str:
    """What a screen reader says of a student's cell in a table."""
    return tr("{name}, {column}: {facts}", name=name, column=column, facts=joined(", ", facts))


def _sign(answer: Answer, is_last: bool) -> Html:
    how = Outcome.RIGHT_FIRST_TIME if answer.right and is_last else Outcome.WRONG
    sign, look = SIGNS[Outcome.WRITTEN if answer.written else how]
    return h("b", sign, class_=["od-chip", look], aria_hidden="true")
