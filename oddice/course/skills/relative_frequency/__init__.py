"""Estimate a chance from trials, and choose the better estimate."""

from oddice.base.messages import tr, trc
from oddice.course.making.skill import Skill
from oddice.course.skills.relative_frequency import common, core, stretch, support

SKILL = Skill(
    "relative-frequency",
    trc("a skill", "Relative frequency"),
    tr("Estimate a chance from trials, and choose the better estimate."),
    ("GCSE P1", "GCSE P3", "GCSE P5", "CCSS 7.SP.C.6"),
    (common.AVERAGED, common.ODDS, common.THEORY, common.FEW, common.COUNT),
    {1: support.SETTINGS, 2: core.SETTINGS, 3: stretch.SETTINGS},
)
