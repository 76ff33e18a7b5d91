"""Score a roll by both methods, or build one."""

from oddice.base.messages import tr, trc
from oddice.course.making.skill import Skill
from oddice.course.skills.inverted_sum import common, core, stretch, support

SKILL = Skill(
    "inverted-sum",
    trc("a skill", "Inverted sums"),
    tr("Score a roll by both methods, or build one."),
    ("CCSS 2.OA.B.2",),
    (common.TWICE, common.SHOWN, common.COUNTED, common.STOPPED, common.SIX_FACES),
    {1: support.SETTINGS, 2: core.SETTINGS, 3: stretch.SETTINGS},
)
