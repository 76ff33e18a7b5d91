"""A question that was sent to the room: the class's guesses and trials, then the answer."""

from collections.abc import Mapping, Sequence
from typing import Any

from oddice.base.markup import Child, h
from oddice.base.messages import tr
from oddice.chance.lab.posed import YES, Posed
from oddice.drawing.diagram_words import described
from oddice.drawing.diagrams import draw
from oddice.drawing.estimates import estimates
from oddice.rooms.experiments import REAL, WAYS, Sent, hits_in

from ..chance_lab.results import exactly, frequency
from .mistaken import laid_out, steps_so_far


def experiment(showing: Mapping[str, Any]) -> Child:
    """All that comes under the question."""
    sent = Sent(**showing["sent"])
    posed = sent.posed()
    exact = posed.chance if sent.is_revealed else None
    ways = WAYS if posed.question else [REAL]
    runs = {WAYS[way]: hits_in(posed, showing[way]) for way in ways}
    tried = {name: hits for name, hits in runs.items() if hits}
    if exact is not None and posed.working and showing["stage"] > 0:
        steps, length = steps_so_far(posed.working, showing["stage"])
        diagram = posed.working.diagram
        pictures = [] if diagram is None else [draw(diagram, described(diagram))]
        body = laid_out(steps, pictures, length + 200)
    else:
        guesses = showing["guesses"]
        title = tr("Guesses: {some} of {n}", some=len(guesses), n=showing["seats"])
        chart = estimates(title, guesses, runs, None if exact is None else float(exact))
        body = h("div", chart, class_="od-slide-stage")
    return [
        h("p", posed.setting or _tally(posed, showing[REAL]), class_="od-slide-setting"),
        body,
        h(
            "p",
            (h("span", frequency(name, posed.results[YES], hits)) for name, hits in tried.items()),
            exact is not None and h("span", exactly(exact), class_="od-slide-right"),
            class_="od-slide-findings od-slide-frequencies",
        ),
    ]


def _tally(posed: Posed, results: Sequence[int]) -> Child:
    return (
        h("span", tr("{name}: {count}", name=h("bdi", name), count=results.count(place)))
        for place, name in enumerate(posed.results)
    )
