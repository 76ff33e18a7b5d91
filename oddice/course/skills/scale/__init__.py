"""Place events and words between 0 and 1."""

from oddice.base.messages import tr, trc
from oddice.course.making.skill import Skill
from oddice.course.skills.scale import common, core, stretch, support

SKILL = Skill(
    "scale",
    trc("a skill", "The probability scale"),
    tr("Place events and words between 0 and 1."),
    ("GCSE P3", "CCSS 7.SP.C.5"),
    (common.EVENS, common.ENDS, common.SIDE, common.COUNTS, common.RANGE, common.MISCOUNTED),
    {1: support.SETTINGS, 2: core.SETTINGS, 3: stretch.SETTINGS},
)
