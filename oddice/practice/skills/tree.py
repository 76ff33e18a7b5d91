"""Complete and use a tree of independent stages."""

from oddice.base.messages import tr, trc
from oddice.practice.making import placeholder
from oddice.practice.making.skill import Skill

SKILL = Skill(
    "tree",
    trc("a skill", "Tree diagrams"),
    tr("Complete and use a tree of independent stages."),
    ("GCSE P6", "GCSE P8", "CCSS 7.SP.C.8"),
    (placeholder.ODDS,),
    placeholder.SETTINGS,
)
