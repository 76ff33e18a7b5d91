"""Test whether two events are independent."""

from oddice.base.messages import tr, trc
from oddice.practice.making import placeholder
from oddice.practice.making.skill import Skill

SKILL = Skill(
    "independence",
    trc("a skill", "Independence"),
    tr("Test whether two events are independent."),
    ("GCSE P8", "CCSS HSS-CP.A.2", "CCSS HSS-CP.A.4"),
    (placeholder.ODDS,),
    placeholder.SETTINGS,
)
