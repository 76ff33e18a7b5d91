"""Find the missing chance, also in a table."""

from oddice.base.messages import tr, trc
from oddice.practice.making import placeholder
from oddice.practice.making.skill import Skill

SKILL = Skill(
    "complement",
    trc("a skill", "Chances add up to 1"),
    tr("Find the missing chance, also in a table."),
    ("GCSE P4", "CCSS 7.SP.C.7"),
    (placeholder.ODDS,),
    placeholder.SETTINGS,
)
