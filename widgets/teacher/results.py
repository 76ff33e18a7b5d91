"""What a class has done, question by question, for its teacher."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from oddice.base.errors import InvalidInput
from oddice.base.language import cached_by_language, current
from oddice.base.markup import Child, Html, h, table
from oddice.base.messages import changed, joined, tr, trc, trn
from oddice.base.numbers import read_number
from oddice.chance.distribution import RESULT
from oddice.course.marks.class_grid import ClassGrid
from oddice.course.marks.outcomes import Outcome, outcome_in_words
from oddice.course.work.answers import Answer
from oddice.course.work.guesses import Guess
from oddice.drawing import canvas, charts

from ..controls.elements import figure, fold, note
from ..projector.predictions import mean_shares
from .attempts import as_asked


class _Given(NamedTuple):
    name: str
    answer: Answer
    outcome: Outcome


# Between two drawings of a teacher's page, most students have not rolled.
@cached_by_language(1024)
def sample(pairs: tuple[tuple[int, int], ...]) -> Html:
    """A student's rolls, from each result with its count."""
    counts = dict(pairs)
    tallest = max([*counts.values(), 1])
    bars = "".join(
        f"M{5 * result - 2.5} 30v{-28 * count / tallest:.0f}"
        for result, count in counts.items()
        if count
    )
    shapes = (
        h("path", d=bars, stroke=canvas.TEAL, stroke_width=4),
        h("path", d="M0 30h100", stroke=canvas.MUTED),
    )
    return h(
        "svg",
        shapes,
        viewBox="0 0 100 31",
        role="img",
        aria_label=charts.describe_counts(counts, RESULT, "rolls"),
    )


def predictions(grid: ClassGrid) -> Child:
    groups = defaultdict[tuple[str, str], list[Guess]](list)
    for column in grid.columns:
        for learner in grid.learners.values():
            if guess := learner.guesses.get(column.part):
                groups[guess.id, guess.prompt].append(guess)
    return [
        [
            h("h3", prompt, class_="od-asked"),
            note(trn("{n} prediction in.", "{n} predictions in.", len(group))),
            _predicted(group),
        ]
        for (_, prompt), group in groups.items()
    ] or note(tr("None yet."))


def _predicted(guesses: Sequence[Guess]) -> Child:
    if shares := mean_shares(guess.bars for guess in guesses):
        return figure(
            charts.histogram(exact=shares, description=tr("The class’s average drawing.")),
            tr("The class’s average drawing."),
        )
    return table(
        [tr("Prediction"), tr("Students")],
        Counter(guess.text for guess in guesses).most_common(12),
        tr("Predictions"),
    )


def answers(grid: ClassGrid, names: Mapping[int, str]) -> Child:
    learners = [(name, grid.learners[who]) for who, name in names.items() if who in grid.learners]
    blocks: list[Child] = []
    for _, label, part in grid.columns:
        versions = defaultdict[tuple[tuple[int, int], str], list[_Given]](list)
        for name, learner in learners:
            if (answer := learner.answers.get(part)) and answer.tries.counted:
                given = _Given(name, answer, learner.outcomes[part])
                versions[answer.version, answer.prompt].append(given)
        if len(versions) > 1:
            tally = _tally(one for group in versions.values() for one in group)
            blocks.append([h("h3", tr("{question}, all versions", question=label)), tally])
        for ((number, count), _), group in sorted(versions.items()):
            title = tr("{question}, version {n} of {count}", question=label, n=number, count=count)
            blocks.append(_question(title if count > 1 else label, group))
    return blocks or note(tr("None yet."))


def _tally(group: Iterable[_Given]) -> Child:
    outcomes = Counter(one.outcome for one in group).most_common()
    return note(joined(", ", (_so_many(n, outcome_in_words(how)) for how, n in outcomes)))


def _so_many(count: int, outcome: str) -> str:
    # Translators: how many students had an {outcome}, such as "right first time".
    return trc("tally", "{n} {outcome}", n=count, outcome=outcome)


def _closed(title: str) -> str:
    return title if title.endswith(("?", "!", ".")) else f"{title}."


def _question(label: str, group: Sequence[_Given]) -> Child:
    words, diagram = as_asked(group[0].answer)
    heading = [
        h("h3", changed(label, _closed), " ", words, class_="od-asked"),
        _tally(group),
        diagram and fold(tr("Diagram: {question}", question=label), diagram),
    ]
    if group[0].answer.written:
        rows = ([h("bdi", one.name), text] for one in group for text in one.answer.attempts)
        written = table([tr("Student"), tr("Answer")], rows, label)
        return [heading, fold(tr("Read the answers to {question}", question=label), written)]
    wrong = _mistakes(one.answer for one in group if one.outcome != Outcome.RIGHT_FIRST_TIME)
    return [
        heading,
        wrong
        and table(
            [tr("Students"), tr("First answers"), tr("The mistake")],
            wrong,
            tr("Mistakes in {question}", question=label),
        ),
    ]


def _mistakes(wrong: Iterable[Answer]) -> list[list[Child]]:
    """Answers that got the same reply count as one mistake."""
    groups: dict[object, list[Answer]] = {}
    for answer in wrong:
        groups.setdefault(answer.mistake or _value(answer.attempts[0]), []).append(answer)
    commonest = sorted(groups.values(), key=len, reverse=True)[:4]
    return [[len(group), _first_answers(group), group[0].mistake] for group in commonest]


def _first_answers(wrong: Iterable[Answer]) -> str:
    """Commas would run into the numbers of a language that has a decimal comma."""
    between = "; " if current().marks[1] == "," else ", "
    firsts = (
        one.question.spelled(one.attempts[0]) if one.question else one.attempts[0] for one in wrong
    )
    return joined(between, list(dict.fromkeys(firsts))[:3])


@cached_by_language(1024)
def _value(text: str) -> object:
    try:
        return read_number(text)
    except InvalidInput:
        return text
