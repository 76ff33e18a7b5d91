"""The skills in four groups, for a page to lay out."""

from itertools import pairwise

from oddice.base.messages import trc
from oddice.course.skills import SKILLS

_FIRSTS = {
    "inverted-sum": trc("a group of skills", "First steps"),
    "listing": trc("a group of skills", "Lists and diagrams"),
    "at-least-one": trc("a group of skills", "Combined events"),
    "conditional": trc("a group of skills", "Going further"),
}
_IDS = tuple(SKILLS)
GROUPS: dict[str, tuple[str, ...]] = {
    _FIRSTS[_IDS[start]]: _IDS[start:end]
    for start, end in pairwise([*map(_IDS.index, _FIRSTS), len(_IDS)])
}
"""Skills' ids under each title, in the order in which they are taught."""
