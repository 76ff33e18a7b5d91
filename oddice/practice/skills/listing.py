"""List outcomes in order, and count them by multiplying."""

from oddice.base.messages import tr, trc
from oddice.practice.making import placeholder
from oddice.practice.making.skill import Skill

SKILL = Skill(
    "listing",
    trc("a skill", "Listing outcomes"),
    tr("List outcomes in order, and count them by multiplying."),
    ("GCSE P6", "GCSE P7", "CCSS 7.SP.C.8"),
    (placeholder.ODDS,),
    placeholder.SETTINGS,
)
