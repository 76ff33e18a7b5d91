"""Which methods suit a question, and its working by one of them."""

from fractions import Fraction

from oddice.base.errors import InvalidInput, quote
from oddice.base.messages import tr
from oddice.chance.diagrams import Diagram, Grid, Listing
from oddice.chance.trials import counting, words
from oddice.chance.trials.terms import Term
from oddice.chance.trials.trial import Trial
from oddice.chance.workings.working import Method, Step, Working


def methods(trial: Trial, event: Term, given: Term | None = None) -> tuple[Method, ...]:
    if len(trial) == 2 and trial.is_independent and trial.size <= 400:
        return "grid", "count"
    return ("list", "count") if trial.size <= 52 else ("count",)


def working(trial: Trial, event: Term, given: Term | None, method: str | None) -> Working:
    suited = methods(trial, event, given)
    chosen = next((one for one in suited if method in (None, one)), None)
    if chosen is None:
        raise InvalidInput(f"{quote(method)} doesn't suit. Choose from {suited}.")
    chance = counting.chance(trial, event, given)
    diagram: Diagram | None = None
    if chosen != "count":
        outcomes = [outcome for outcome, _, _ in trial.outcomes()]
        lit = [n for n, hit in enumerate(event.values(outcomes)) if hit]
        diagram = Listing(outcomes, frozenset(lit))
        if chosen == "grid":
            rows, columns = (source.faces for source, _ in trial.places)
            diagram = Grid(rows, columns, frozenset(divmod(n, len(columns)) for n in lit))
    step = Step(tr("Count the outcomes."), str(chance), Fraction(chance))
    return Working(words.said(trial, event), chosen, suited, (step,), diagram)
