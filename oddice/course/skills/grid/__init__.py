"""Complete and use a grid of two parts."""

from oddice.base.messages import tr, trc
from oddice.course.making.skill import Skill
from oddice.course.skills.grid import common, core, stretch, support

SKILL = Skill(
    "grid",
    trc("a skill", "Sample space grids"),
    tr("Complete and use a grid of two parts."),
    ("GCSE P6", "GCSE P7", "CCSS 7.SP.C.8"),
    common.SLIPS,
    {1: support.SETTINGS, 2: core.SETTINGS, 3: stretch.SETTINGS},
)
