"""How one student's question went: as a sign in a grid, and attempt by attempt."""

from collections.abc import Iterable, Sequence

from oddice.base.markup import Child, Html, h
from oddice.base.messages import joined, tr
from oddice.course.marks.outcomes import Outcome, outcome, outcome_in_words
from oddice.course.shown import printed_figure
from oddice.course.work.answers import Answer
from oddice.drawing.prose import plain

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


def as_asked(answer: Answer) -> tuple[str, Child]:
    """The question's words, and any diagram on which it was answered."""
    question = answer.question
    if question and question.shown and answer.prompt == question.wording:
        own = question.picture is not None and printed_figure(question.pictures()[0])
        return plain(question.prompt), [own, question.shown.printed()]
    return answer.prompt, None


def attempts(answer: Answer) -> Child:
    """The question as this student had it, then all that they tried."""
    spelled = answer.question.spelled if answer.question else str
    texts = list(map(spelled, answer.attempts))
    facts = [outcome_in_words(outcome(answer))]
    if answer.hint:
        facts.append(tr("hint used"))
    if answer.mark is not None or not answer.written:
        facts.append(tr("1 mark") if answer.mark else tr("no mark"))
    if answer.is_waiting:
        facts.append(tr("waiting to be marked"))
    words, diagram = as_asked(answer)
    return [
        h("p", words, class_="od-asked"),
        diagram,
        bool(answer.attempts) and tried(texts, answer.right, answer.written),
        note(joined(" · ", facts)),
        answer.comment and note(tr("Your comment:"), " ", h("bdi", answer.comment)),
    ]


def tried(texts: Sequence[str], ends_right: bool, is_written: bool = False) -> Html:
    items = (
        h("li", _sign(ends_right and n == len(texts), is_written), " ", h("bdi", text))
        for n, text in enumerate(texts, 1)
    )
    return h("ol", items, class_="od-attempts")


def cell_in_words(name: str, column: str, facts: Iterable[str]) -> str:
    """What a screen reader says of a student's cell in a table."""
    return tr("{name}, {column}: {facts}", name=name, column=column, facts=joined(", ", facts))


def _sign(is_right: bool, is_written: bool) -> Html:
    how = Outcome.RIGHT_FIRST_TIME if is_right else Outcome.WRONG
    sign, look = SIGNS[Outcome.WRITTEN if is_written else how]
    return h("b", sign, class_=["od-chip", look], aria_hidden="true")
