"""Find the missing chance, also in a table."""

from oddice.base.messages import tr, trc
from oddice.course.making.skill import Skill
from oddice.course.skills.complement import common, core, stretch, support

SKILL = Skill(
    "complement",
    trc("a skill", "Chances add up to 1"),
    tr("Find the missing chance, also in a table."),
    ("GCSE P4", "CCSS 7.SP.C.7"),
    (common.SHARED, common.KEPT, common.LEFT_OUT, common.UNSHARED, common.TOTAL),
    {1: support.SETTINGS, 2: core.SETTINGS, 3: stretch.SETTINGS},
)
