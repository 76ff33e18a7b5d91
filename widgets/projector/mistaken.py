"""A question on the projector, then a typical mistake, its cause, and the working."""

from oddice.base.markup import Child, Html, h
from oddice.base.messages import joined, local, tr
from oddice.chance.workings.working import Working
from oddice.course.questions import Choice, Question
from oddice.course.shown import LETTERS, Boxes, Line, Places, lettered, parts_of
from oddice.drawing import formulas
from oddice.drawing.diagram_words import described
from oddice.drawing.diagrams import draw
from oddice.drawing.prose import inline, plain, prose
from oddice.practice.mistaken import Mistaken

MISTAKE, CAUSE = 1, 2
"""Stages. Each one after them shows a further step of the working."""
_STEPS_IN_VIEW = 3


def discussed(mistaken: Mistaken, stage: int) -> Child:
    question = mistaken.asked.question
    if stage > CAUSE and question.working:
        return _worked(question, question.working, stage - CAUSE)
    pictures, parts = question.pictures(), _parts(question)
    if stage >= MISTAKE and isinstance(shown := question.shown, Places):
        pictures[-1] = shown.picture(shown.chosen(mistaken.wrong))
    words = [
        h("div", prose(question.prompt), class_="od-slide-asked"),
        parts and h("ul", (h("li", _part(*one)) for one in parts)),
        stage >= MISTAKE and _mistake(mistaken, stage),
    ]
    # The room for all that is to come is counted, so that the type keeps its size.
    length = _length(question.prompt) + _length(mistaken.reply)
    return laid_out(words, pictures, length + sum(max(_length(text) + 20, 50) for _, text in parts))


def _length(text: str) -> int:
    """In characters, with more for the tall line that a fraction makes."""
    return len(local(plain(text))) + 25 * ("/" in plain(text))


def laid_out(words: Child, pictures: list[Html], length: int) -> Html:
    size = sum(length * (1.8 if pictures else 1) > most for most in (230, 370, 560, 900, 1450))
    return h(
        "div",
        h("div", words, class_="od-slide-words"),
        pictures and h("div", pictures, class_="od-slide-stage"),
        class_=f"od-slide-discussed od-size-{size}",
    )


def _parts(question: Question) -> list[tuple[str, str]]:
    """What it asks besides its prompt, or offers, each with its letter if it has one."""
    match question, question.shown:
        case Choice(options=options), _:
            return [("", option) for option in options]
        case _, Boxes(below=below):
            return [(box.letter, box.name) for box in below]
        case _, Line(events=events):
            return list(zip(LETTERS, events, strict=False))
    return []


def _part(letter: str, text: str) -> Child:
    return lettered(letter, inline(text)) if letter else inline(text)


def _mistake(mistaken: Mistaken, stage: int) -> Html:
    question, answer = mistaken.asked.question, mistaken.wrong
    if isinstance(question.shown, Boxes | Line):
        pairs = zip(LETTERS, parts_of(answer), parts_of(question.key), strict=False)
        answer = joined("; ", (lettered(at, one) for at, one, right in pairs if one != right))
    if isinstance(question.shown, Places):
        said = tr("A common mistake is shown in the diagram.")
    else:
        said = tr("A common mistake: {answer}", answer=h("bdi", answer))
    cause = inline(mistaken.reply) if stage >= CAUSE else tr("What has gone wrong?")
    return h("div", h("strong", "✗ ", said), h("p", cause), class_="od-slide-mistake")


def _worked(question: Question, working: Working, steps: int) -> Child:
    """Earlier steps make way for later ones. A completed diagram waits for the last."""
    is_whole = steps >= len(working.steps)
    pictures = question.pictures()
    if is_whole and (solved := question.solved()):
        pictures[-1] = solved
    elif working.diagram is not None and not question.shown:
        pictures = [draw(working.diagram, described(working.diagram))]
    lines, length = steps_so_far(working, steps)
    answer = tr("Answer: {answer}", answer=question.spelled(question.key))
    words = [
        h("div", prose(question.prompt), class_="od-slide-asked od-note"),
        lines,
        is_whole and not question.shown and h("strong", "✓ ", answer, class_="od-slide-right"),
    ]
    return laid_out(words, pictures, _length(question.prompt) // 2 + length + 80)


def steps_so_far(working: Working, steps: int) -> tuple[Html, int]:
    """Those in view, and the greatest length that they will come to."""
    first = max(min(steps, len(working.steps)) - _STEPS_IN_VIEW, 0)
    pairs = list(zip(working.steps, working.equations, strict=True))
    lines = (
        h("li", h("p", step.text), h("p", formulas.arithmetic(line), class_="od-arithmetic"))
        for step, line in pairs[first:steps]
    )
    lengths = sorted(_length(step.text) + _length(line) + 50 for step, line in pairs)
    return h("ol", lines, start=first + 1), sum(lengths[-_STEPS_IN_VIEW:])
