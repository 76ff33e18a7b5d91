"""Find a chance among equally likely outcomes."""

from oddice.base.messages import tr, trc
from oddice.course.making.skill import Skill
from oddice.course.skills.single_event import common, core, stretch, support

SKILL = Skill(
    "single-event",
    trc("a skill", "One event"),
    tr("Find a chance among equally likely outcomes."),
    ("GCSE P3", "GCSE P7", "CCSS 7.SP.C.7"),
    (common.ODDS, common.KINDS, common.OPPOSITE, common.MISCOUNTED, common.OLD_TOTAL, common.WHOLE),
    {1: support.SETTINGS, 2: core.SETTINGS, 3: stretch.SETTINGS},
)
