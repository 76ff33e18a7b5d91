"""The marks that a question carries on a paper."""

from oddice.course.questions import Choice, Question, Verdict

_MOST = 4
_MOST_FOR_A_CHOICE = 1


def out_of(question: Question) -> int:
    """One for each step of its working. A choice shows no steps."""
    most = _MOST_FOR_A_CHOICE if isinstance(question, Choice) else _MOST
    return min(len(question.working.steps), most) if question.working else 1


def earned(verdict: Verdict, marks: int) -> int:
    """On screen there is no working to mark, but each right box earns its share."""
    parts = verdict.blanks or (verdict,)
    return marks * sum(bool(one.right) for one in parts) // len(parts)


def by_step(marks: int, steps: int) -> list[int]:
    """They are shared out evenly, and the last step is never short.

    >>> by_step(3, 3), by_step(1, 3), by_step(3, 2)
    ([1, 1, 1], [0, 0, 1], [1, 2])
    """
    return [marks * (n + 1) // steps - marks * n // steps for n in range(steps)]
