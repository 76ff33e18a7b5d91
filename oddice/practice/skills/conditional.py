"""Find a chance given a row, a column, a region or a branch."""

from oddice.base.messages import tr, trc
from oddice.practice.making import placeholder
from oddice.practice.making.skill import Skill

SKILL = Skill(
    "conditional",
    trc("a skill", "Conditional probability"),
    tr("Find a chance given a row, a column, a region or a branch."),
    ("GCSE P9", "CCSS HSS-CP.A.3", "CCSS HSS-CP.B.6"),
    (placeholder.ODDS,),
    placeholder.SETTINGS,
)
