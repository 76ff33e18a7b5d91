"""What the trials have shown: the last few, the count of them all, and their frequency."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from oddice.base.markup import Child, Html, h
from oddice.base.messages import joined, sentences, tr, trc, trn
from oddice.chance.lab.experiment import HIT, MISS, SET_ASIDE, Experiment
from oddice.chance.percents import fraction_and_percent, is_short, percent
from oddice.chance.trials import words
from oddice.chance.trials.trial import Outcome

from ..controls.elements import note
from ..controls.running_charts import running_frequency
from ..labs.experiments import Rows

_MOST_FACES = 30
_NAMES = {HIT: tr("It happened"), MISS: tr("It didn’t happen"), SET_ASIDE: tr("Set aside")}
_LOOKS = {HIT: ("hit", "✓"), MISS: ("miss", "✗"), SET_ASIDE: ("aside", "–")}
_VERDICTS = {
    HIT: tr("It happened!"),
    MISS: tr("It didn’t happen."),
    SET_ASIDE: tr("That doesn’t fit what is given, so it is set aside."),
}


def faces_in(outcome: Outcome) -> str:
    faces = [words.face(face) for face in outcome[:_MOST_FACES]]
    return joined(", ", [*faces, "…"] if len(outcome) > _MOST_FACES else faces)


def frequency(name: str, result: str, hits: Sequence[bool]) -> str:
    return tr(
        "{name}: “{result}” in {hits} of {n} ({share})",
        name=name,
        result=result,
        hits=sum(hits),
        n=len(hits),
        share=percent(Fraction(sum(hits), len(hits))),
    )


def news(experiment: Experiment) -> str:
    if not experiment.batches:
        return tr("No trials yet.")
    is_single = experiment.batches[-1].size == 1
    return _last_trial(experiment) if is_single else so_far(experiment.verdicts)


def _last_trial(experiment: Experiment) -> str:
    """What came up, what the question makes of it, and whether it counts."""
    outcome, verdict = experiment.recent[-1]
    sentence = None
    if question := experiment.question:
        subjects = map(question.menus.subject, question.clauses)
        if unseen := next((one for one in subjects if not one.kind), None):
            (value,) = unseen.term.values([outcome])
            sentence = tr("So {what} is {value}.", what=unseen.words, value=value)
    return sentences(tr("You got {faces}.", faces=faces_in(outcome)), sentence, _VERDICTS[verdict])


def so_far(verdicts: NDArray[Any]) -> str:
    hits, aside = (int(np.sum(verdicts == one)) for one in (HIT, SET_ASIDE))
    trials = len(verdicts) - aside
    return sentences(
        trials > 0
        and trn(
            "It happened in {hits} of {n} trial: {share}.",
            "It happened in {hits} of {n} trials: {share}.",
            trials,
            hits=hits,
            share=percent(Fraction(hits, trials)),
        ),
        aside > 0
        and trn(
            "{n} trial didn’t fit what is given, and is set aside.",
            "{n} trials didn’t fit what is given, and are set aside.",
            aside,
        ),
    )


def exactly(chance: Fraction) -> str:
    words = fraction_and_percent(chance)
    if is_short(chance):
        return tr("The exact chance is {chance}.", chance=words)
    return tr("Rounded, the exact chance is {chance}.", chance=words)


def shares(verdicts: NDArray[Any], has_condition: bool) -> Child:
    """One bar for all the trials, in which those that are set aside stand apart."""
    kinds = [HIT, MISS, SET_ASIDE] if has_condition else [HIT, MISS]
    counts = {kind: int(np.sum(verdicts == kind)) for kind in kinds}
    bar = (
        h("span", class_=f"od-trial-{_LOOKS[kind][0]}", style=f"flex:{count}")
        for kind, count in counts.items()
        if count
    )
    key = (
        _chip(kind, tr("{name}: {count}", name=_NAMES[kind], count=count))
        for kind, count in counts.items()
    )
    return [h("div", bar, class_="od-trial-bar"), h("ul", key, class_="od-trials")]


def latest(recent: list[tuple[Outcome, int]]) -> Child:
    chips = (
        _chip(verdict, [faces_in(outcome), h("span", " ", _NAMES[verdict], class_="od-unseen")])
        for outcome, verdict in recent
    )
    return [note(tr("The latest trials")), h("ol", chips, class_="od-trials od-latest")]


def _chip(verdict: int, text: Child) -> Html:
    look, mark = _LOOKS[verdict]
    return h("li", h("b", mark, aria_hidden="true"), h("span", text), class_=f"od-trial-{look}")


def chart(verdicts: NDArray[Any], exact: Fraction | None) -> Html:
    level = None if exact is None else float(exact)
    counted = verdicts[verdicts != SET_ASIDE]
    return running_frequency(counted, tr("Your trials"), level, tr("Trials that count"))


def rows(experiment: Experiment) -> Rows:
    """A row for each trial, with what each part showed."""
    trial = experiment.event.trial
    parts = [words.part(trial, place) for place in range(len(trial))]
    numbered = enumerate(zip(experiment.outcomes(), experiment.verdicts.tolist(), strict=True), 1)
    return [
        [trc("heading", "trial"), *parts, trc("heading", "result")],
        *([number, *outcome, _NAMES[verdict]] for number, (outcome, verdict) in numbered),
    ]
