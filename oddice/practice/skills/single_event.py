"""Find a chance among equally likely outcomes."""

from oddice.base.messages import tr, trc
from oddice.practice.making import placeholder
from oddice.practice.making.skill import Skill

SKILL = Skill(
    "single-event",
    trc("a skill", "One event"),
    tr("Find a chance among equally likely outcomes."),
    ("GCSE P3", "GCSE P7", "CCSS 7.SP.C.7"),
    (placeholder.ODDS,),
    placeholder.SETTINGS,
)
