"""What a step shows of earlier steps, which a student who was sent ahead may not have done."""

from collections.abc import Iterator
from functools import partial
from types import FunctionType, MethodType
from typing import Any

from .computed import Computed
from .part import Part
from .progress import Progress
from .step import Step


def undone_before(progress: Progress, step: Step) -> Step | None:
    """The first step that is still to be done, and whose data this one uses."""
    earlier = progress.steps[: progress.steps.index(step)]
    content = [item.function if isinstance(item, Computed) else item for item in step.content]
    used = [one for item in content for one in _used_by(item)]
    # There is no telling what an author's own function reads.
    may_use_any = any(isinstance(item, FunctionType) for item in content)
    for other in earlier:
        needed = [part for part in other.parts if part in used]
        if may_use_any and not other.extra:
            needed += [part for part in other.parts if part.comes_first]
        if any(part.todo for part in needed):
            return other
    return None


def _used_by(item: Any) -> Iterator[Part]:
    for value in vars(item).values() if isinstance(item, Part) else [item]:
        if isinstance(value, partial):
            yield from (one for one in value.args if isinstance(one, Part))
        elif isinstance(value, MethodType) and isinstance(value.__self__, Part):
            yield value.__self__
        elif isinstance(value, Part):
            yield value
