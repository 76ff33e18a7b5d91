"""Find the chance of so many successes in so many trials."""

from oddice.base.messages import tr, trc
from oddice.course.making.skill import Skill
from oddice.course.skills.binomial import common, core, stretch, support

SKILL = Skill(
    "binomial",
    trc("a skill", "So many in so many"),
    tr("Find the chance of so many successes in so many trials."),
    ("CCSS HSS-MD.A.3",),
    common.SLIPS,
    {1: support.SETTINGS, 2: core.SETTINGS, 3: stretch.SETTINGS},
)
