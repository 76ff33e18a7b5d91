"""What a class has done, question by question, for its teacher."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeAlias

from oddice.course.entries import version_in
from oddice.course.outcomes import Outcome, outcome_in_words
from oddice.drawing import canvas, charts
from oddice.drawing.chart_words import RESULT
from oddice.drawing.markup import Child, Html, h, table
from oddice.errors import InvalidInput
from oddice.rooms.work import Entry
from oddice.text.language import cached_by_language, current
from oddice.text.messages import changed, joined, tr, trc, trn
from oddice.text.numbers import read_number

from ..common.controls import figure, fold, note

Work: TypeAlias = list[tuple[str, Entry]]
"""Entries, each with the name to show."""


def sample(counts: Mapping[int, int]) -> Html:
    return _sample(tuple(counts.items()))


# Between two drawings of a teacher's page, most students have not rolled.
@cached_by_language(1024)
def _sample(pairs: tuple[tuple[int, int], ...]) -> Html:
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


def _by_label(work: Work, kind: str) -> dict[str, Work]:
    groups: dict[str, Work] = {}
    for name, entry in work:
        if entry.kind == kind and entry.outcome != Outcome.NOT_ANSWERED:
            groups.setdefault(entry.label, []).append((name, entry))
    return groups


def _versions(group: Work) -> dict[str, Work]:
    """Students get different versions of a question, which their prompts tell apart."""
    versions: dict[str, Work] = {}
    for name, entry in sorted(group, key=lambda item: item[1].prompt):
        versions.setdefault(entry.prompt, []).append((name, entry))
    return versions


def predictions(work: Work) -> Child:
    return [
        [
            h("h3", prompt, class_="od-asked"),
            note(trn("{n} prediction in.", "{n} predictions in.", len(group))),
            _predicted([e for _, e in group]),
        ]
        for labelled in _by_label(work, "prediction").values()
        for prompt, group in _versions(labelled).items()
    ] or note(tr("None yet."))


def _predicted(entries: list[Entry]) -> Child:
    shares: dict[int, float] = {}
    drawn = [pairs for entry in entries if (pairs := _heights(entry.detail))]
    for pairs in drawn:
        total = sum(pairs.values())
        for result, height in pairs.items():
            shares[result] = shares.get(result, 0) + height / total / len(drawn)
    if shares:
        return figure(
            charts.histogram(exact=shares, description=tr("The class’s average drawing.")),
            tr("The class’s average drawing."),
        )
    return table(
        [tr("Prediction"), tr("Students")],
        Counter(entry.text for entry in entries).most_common(12),
        tr("Predictions"),
    )


@lru_cache(maxsize=1024)
def _heights(detail: str) -> dict[int, int]:
    heights = {}
    for pair in detail.split():
        result, _, height = pair.partition(":")
        if result.isdecimal() and height.isdecimal() and len(result) <= 2 and len(height) <= 2:
            heights[int(result)] = int(height)
    return heights if any(heights.values()) else {}


def answers(work: Work) -> Child:
    blocks: list[Child] = []
    for label, labelled in _by_label(work, "answer").items():
        versions = _versions(labelled).values()
        if len(versions) > 1:
            blocks.append(
                [h("h3", tr("{question}, all versions", question=label)), _tally(labelled)]
            )
        # The numbers are those in the grid's cells, where the entries give any.
        numbered = [
            (version_in(group[0][1]) or (place, len(versions)), group)
            for place, group in enumerate(versions, 1)
        ]
        for (number, count), group in sorted(numbered, key=lambda one: one[0]):
            title = tr("{question}, version {n} of {count}", question=label, n=number, count=count)
            blocks.append(_question(title if count > 1 else label, group))
    return blocks or note(tr("None yet."))


def _tally(group: Work) -> Child:
    outcomes = Counter(outcome_in_words(entry.outcome) for _, entry in group)
    return note(joined(", ", (_so_many(n, words) for words, n in outcomes.most_common())))


def _so_many(count: int, outcome: str) -> str:
    # Translators: how many students had an {outcome}, such as "right first time".
    return trc("tally", "{n} {outcome}", n=count, outcome=outcome)


def _closed(title: str) -> str:
    return title if title.endswith(("?", "!", ".")) else f"{title}."


def _question(label: str, group: Work) -> Child:
    heading = [
        h("h3", changed(label, _closed), " ", group[0][1].prompt, class_="od-asked"),
        _tally(group),
    ]
    if any(entry.outcome == Outcome.WRITTEN for _, entry in group):
        return [
            heading,
            fold(
                tr("Read the answers to {question}", question=label),
                table(
                    [tr("Student"), tr("Answer")], ([h("bdi", n), e.text] for n, e in group), label
                ),
            ),
        ]
    wrong = _mistakes(
        entry for _, entry in group if entry.outcome != Outcome.RIGHT_FIRST_TIME and entry.first
    )
    return [
        heading,
        wrong
        and table(
            [tr("Students"), tr("First answers"), tr("The mistake")],
            wrong,
            tr("Mistakes in {question}", question=label),
        ),
    ]


def _mistakes(entries: Iterable[Entry]) -> list[list[Child]]:
    """Answers that got the same reply count as one mistake."""
    groups: dict[object, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(entry.detail or _value(entry.first), []).append(entry)
    commonest = sorted(groups.values(), key=len, reverse=True)[:4]
    return [[len(group), _first_answers(group), group[0].detail] for group in commonest]


def _first_answers(entries: Iterable[Entry]) -> str:
    """Commas would run into the numbers of a language that has a decimal comma."""
    between = "; " if current().marks[1] == "," else ", "
    return joined(between, list(dict.fromkeys(entry.first for entry in entries))[:3])


def _value(text: str) -> object:
    try:
        return read_number(text)
    except InvalidInput:
        return text
