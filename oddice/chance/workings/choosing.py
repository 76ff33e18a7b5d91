"""Which methods suit a question, and which of them a teacher would reach for first."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache

from oddice.base.errors import InvalidInput, quote
from oddice.base.messages import tr
from oddice.base.words import listed
from oddice.chance.trials.terms import Either, Term
from oddice.chance.trials.trial import Trial
from oddice.chance.workings import counts, outcomes, overlaps, shapes, trees
from oddice.chance.workings.question import Question, Solution
from oddice.chance.workings.working import METHODS, Method, Working

_SOLVERS: dict[Method, Callable[[Question], Solution | None]] = {
    "list": outcomes.by_list,
    "grid": outcomes.by_grid,
    "tree": trees.by_tree,
    "venn": overlaps.by_venn,
    "table": overlaps.by_table,
    "complement": counts.by_complement,
    "count": counts.by_cases,
}
_AT_A_GLANCE = 9


def methods(trial: Trial, event: Term) -> tuple[Method, ...]:
    return tuple(_solutions(Question(trial, event)))


def working(trial: Trial, event: Term, given: Term | None, method: object) -> Working:
    question = Question(trial, event, given)
    solutions = _solutions(question)
    chosen = next((one for one in solutions if method is None or _is(method, one)), None)
    if chosen is None:
        suited = listed(map(quote, solutions), "or")
        if any(_is(method, one) for one in METHODS):
            raise InvalidInput(f"{quote(method)} doesn't suit this question. Use {suited!s}.")
        raise InvalidInput(f"{quote(method)} is not a method. For this question, use {suited!s}.")
    steps, diagram, _ = solutions[chosen]
    return Working(_asked(question), chosen, tuple(solutions), tuple(steps), diagram)


def _is(asked: object, method: Method) -> bool:
    return isinstance(asked, str) and asked == method


def _asked(question: Question) -> str:
    if question.given is None:
        return tr("What is the chance of “{event}”?", event=question.said())
    return tr(
        "What is the chance of “{event}”, given “{known}”?",
        event=question.said(),
        known=question.said(question.given),
    )


@lru_cache(maxsize=8)
def _solutions(question: Question) -> Mapping[Method, Solution]:
    """The plainest first."""
    # A question with no answer is refused here, and not taken for one that no method suits.
    _ = question.chance
    found: dict[Method, Solution] = {}
    for method, solve in _SOLVERS.items():
        # A method may pass a limit, or divide by 0 in a case that the question leaves out.
        with suppress(InvalidInput):
            if solution := solve(question):
                found[method] = solution
    ordered = {method: found[method] for method in _preferred(question, found) if method in found}
    if "count" not in ordered:
        ordered["count"] = counts.plain_count(question, is_last_resort=not found)
    return ordered


def _preferred(question: Question, found: Mapping[Method, Solution]) -> list[Method]:
    """A method takes the place of the first line that holds for it."""
    small = {method for method, solution in found.items() if solution.size <= _AT_A_GLANCE}
    is_even, is_given = question.has_even_faces, question.given is not None
    reasons: list[tuple[Method, bool]] = [
        ("venn", isinstance(shapes.unnamed(question.event), Either)),
        ("list", len(question.trial) == 1 or (is_even and "list" in small)),
        ("tree", is_given and not is_even and "tree" in small),
        ("tree", bool(question.trial.then)),
        ("table", True),
        ("grid", is_even),
        ("complement", "complement" in found and found["complement"].size == 1),
        ("tree", "tree" in small),
        ("venn", True),
        ("complement", True),
        ("count", True),
        *((method, True) for method in METHODS),
    ]
    return [method for method, holds in reasons if holds]
