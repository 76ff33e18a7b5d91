"""Find the chance of so many successes in so many trials."""

from oddice.base.messages import tr, trc
from oddice.practice.making import placeholder
from oddice.practice.making.skill import Skill

SKILL = Skill(
    "binomial",
    trc("a skill", "So many in so many"),
    tr("Find the chance of so many successes in so many trials."),
    ("CCSS HSS-MD.A.3",),
    (placeholder.ODDS,),
    placeholder.SETTINGS,
)
