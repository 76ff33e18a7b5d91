"""Estimate a chance from trials, and choose the better estimate."""

from oddice.base.messages import tr, trc
from oddice.practice.making import placeholder
from oddice.practice.making.skill import Skill

SKILL = Skill(
    "relative-frequency",
    trc("a skill", "Relative frequency"),
    tr("Estimate a chance from trials, and choose the better estimate."),
    ("GCSE P1", "GCSE P3", "GCSE P5", "CCSS 7.SP.C.6"),
    (placeholder.ODDS,),
    placeholder.SETTINGS,
)
