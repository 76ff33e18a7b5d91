"""Complete and use a tree of dependent stages."""

from oddice.base.messages import tr, trc
from oddice.practice.making import placeholder
from oddice.practice.making.skill import Skill

SKILL = Skill(
    "without-replacement",
    trc("a skill", "Without replacement"),
    tr("Complete and use a tree of dependent stages."),
    ("GCSE P8", "CCSS HSS-CP.B.8"),
    (placeholder.ODDS,),
    placeholder.SETTINGS,
)
