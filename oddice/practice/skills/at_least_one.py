"""Use the addition rule or the complement."""

from oddice.base.messages import tr, trc
from oddice.practice.making import placeholder
from oddice.practice.making.skill import Skill

SKILL = Skill(
    "at-least-one",
    trc("a skill", "“Or” and “at least one”"),
    tr("Use the addition rule or the complement."),
    ("GCSE P4", "GCSE P8", "CCSS HSS-CP.B.7"),
    (placeholder.ODDS,),
    placeholder.SETTINGS,
)
