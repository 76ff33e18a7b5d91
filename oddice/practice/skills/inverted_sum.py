"""Score a roll by both methods, or build one."""

from oddice.base.messages import tr, trc
from oddice.practice.making import placeholder
from oddice.practice.making.skill import Skill

SKILL = Skill(
    "inverted-sum",
    trc("a skill", "Inverted sums"),
    tr("Score a roll by both methods, or build one."),
    ("CCSS 2.OA.B.2",),
    (placeholder.ODDS,),
    placeholder.SETTINGS,
)
