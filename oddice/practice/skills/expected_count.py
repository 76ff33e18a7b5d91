"""Say how many times to expect an event."""

from oddice.base.messages import tr, trc
from oddice.practice.making import placeholder
from oddice.practice.making.skill import Skill

SKILL = Skill(
    "expected-count",
    trc("a skill", "How many to expect"),
    tr("Say how many times to expect an event."),
    ("GCSE P2", "GCSE P3", "CCSS 7.SP.C.6"),
    (placeholder.ODDS,),
    placeholder.SETTINGS,
)
