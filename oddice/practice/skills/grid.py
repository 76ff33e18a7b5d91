"""Complete and use a grid of two parts."""

from oddice.base.messages import tr, trc
from oddice.practice.making import placeholder
from oddice.practice.making.skill import Skill

SKILL = Skill(
    "grid",
    trc("a skill", "Sample space grids"),
    tr("Complete and use a grid of two parts."),
    ("GCSE P6", "GCSE P7", "CCSS 7.SP.C.8"),
    (placeholder.ODDS,),
    placeholder.SETTINGS,
)
