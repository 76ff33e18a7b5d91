"""List outcomes in order, and count them by multiplying."""

from oddice.base.messages import tr, trc
from oddice.course.making.skill import Skill
from oddice.course.skills.listing import common, core, stretch, support

SKILL = Skill(
    "listing",
    trc("a skill", "Listing outcomes"),
    tr("List outcomes in order, and count them by multiplying."),
    ("GCSE P6", "GCSE P7", "CCSS 7.SP.C.8"),
    common.SLIPS,
    {1: support.SETTINGS, 2: core.SETTINGS, 3: stretch.SETTINGS},
)
