"""Questions whose answers and workings are the engine's."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, TypeAlias

from oddice.base.messages import figures
from oddice.chance import equations
from oddice.chance.diagrams import Diagram
from oddice.chance.spaces.events import Event
from oddice.chance.workings.working import Method, Step, Working
from oddice.course.making.draw import Draw, need
from oddice.course.questions import Chance, Choice, Number
from oddice.drawing.prose import plain

Exact: TypeAlias = int | Fraction
Mistakes: TypeAlias = Sequence[tuple[Exact, str]]
"""What each typical mistake gives, with the `reply` of its `Slip`."""
Worked: TypeAlias = Callable[[], Working]


def apart(answer: Exact, mistakes: Mistakes) -> dict[Exact, str]:
    """Draws again if a mistake gives the right answer, or what another gives."""
    need(len({answer, *(value for value, _ in mistakes)}) == len(mistakes) + 1)
    return dict(mistakes)


def working(
    event: Event,
    method: Method | None = None,
    given: Event | None = None,
    *,
    before: Sequence[Step] = (),
    after: Sequence[Step] = (),
    **changes: Any,
) -> Worked:
    """The event's own, between further steps from `workings.sums`, with any fields changed."""

    def worked() -> Working:
        own = event.working(method, given)
        return replace(own, steps=(*before, *own.steps, *after), **changes)

    return worked


def in_steps(
    question: str,
    *steps: Step,
    diagram: Diagram | None = None,
    is_a_chance: bool = False,
    in_decimals: bool = False,
) -> Worked:
    """For what is no event's chance, such as a missing count. Steps come from `workings.sums`."""
    return lambda: Working(
        plain(question), "count", ("count",), steps, diagram, is_a_chance, in_decimals
    )


def chance(
    prompt: str,
    event: Event,
    mistakes: Mistakes,
    hint: str,
    *,
    given: Event | None = None,
    method: Method | None = None,
    **others: Any,
) -> Chance:
    """Asks for the chance of the event. `others` are those of a `Chance`."""
    answer = event.chance if given is None else event.given(given)
    others.setdefault("worked", working(event, method, given))
    return Chance(prompt, answer, mistakes=apart(answer, mistakes), hint=hint, **others)


def number(
    prompt: str, answer: Exact, mistakes: Mistakes, hint: str, worked: Worked, **others: Any
) -> Number:
    """The working must end at the answer. `others` are those of a `Number`."""
    answer = int(answer) if answer.denominator == 1 else answer
    slips = apart(answer, mistakes)
    return Number(prompt, answer, mistakes=slips, hint=hint, worked=worked, **others)


def choice(
    draw: Draw,
    prompt: str,
    right: str,
    wrong: Sequence[tuple[str, str]],
    hint: str,
    worked: Worked,
    **others: Any,
) -> Choice:
    """`wrong` pairs options with their replies. The right one goes anywhere among them."""
    options = draw.shuffled([(right, ""), *wrong])
    need(len({str(plain(option)) for option, _ in options}) == len(options))
    return Choice(prompt, dict(options), right, hint=hint, worked=worked, **others)


def decimal(value: Exact) -> str:
    """0.35, which is 0,35 in French. Draws again unless it ends within four places."""
    need((value * 10_000).denominator == 1)
    return figures(equations.decimal(value))
