"""Find an expected value, and judge whether a game is fair."""

from oddice.base.messages import tr, trc
from oddice.practice.making import placeholder
from oddice.practice.making.skill import Skill

SKILL = Skill(
    "expected-value",
    trc("a skill", "Expected value"),
    tr("Find an expected value, and judge whether a game is fair."),
    ("CCSS HSS-MD.A.2", "CCSS HSS-MD.B.5"),
    (placeholder.ODDS,),
    placeholder.SETTINGS,
)
