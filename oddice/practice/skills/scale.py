"""Place events and words between 0 and 1."""

from oddice.base.messages import tr, trc
from oddice.practice.making import placeholder
from oddice.practice.making.skill import Skill

SKILL = Skill(
    "scale",
    trc("a skill", "The probability scale"),
    tr("Place events and words between 0 and 1."),
    ("GCSE P3", "CCSS 7.SP.C.5"),
    (placeholder.ODDS,),
    placeholder.SETTINGS,
)
