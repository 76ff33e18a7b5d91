"""Complete and read a frequency tree."""

from oddice.base.messages import tr, trc
from oddice.practice.making import placeholder
from oddice.practice.making.skill import Skill

SKILL = Skill(
    "frequency-tree",
    trc("a skill", "Frequency trees"),
    tr("Complete and read a frequency tree."),
    ("GCSE P1",),
    (placeholder.ODDS,),
    placeholder.SETTINGS,
)
