"""Complete and read a two-way table."""

from oddice.base.messages import tr, trc
from oddice.practice.making import placeholder
from oddice.practice.making.skill import Skill

SKILL = Skill(
    "two-way-table",
    trc("a skill", "Two-way tables"),
    tr("Complete and read a two-way table."),
    ("GCSE P1", "GCSE P6", "CCSS HSS-CP.A.4"),
    (placeholder.ODDS,),
    placeholder.SETTINGS,
)
