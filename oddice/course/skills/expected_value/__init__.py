"""Find an expected value, and judge whether a game is fair."""

from oddice.base.messages import tr, trc
from oddice.course.making.skill import Skill
from oddice.course.skills.expected_value import common, core, stretch, support

SKILL = Skill(
    "expected-value",
    trc("a skill", "Expected value"),
    tr("Find an expected value, and judge whether a game is fair."),
    ("CCSS HSS-MD.A.2", "CCSS HSS-MD.B.5"),
    common.SLIPS,
    {1: support.SETTINGS, 2: core.SETTINGS, 3: stretch.SETTINGS},
)
