"""Say how many times to expect an event."""

from oddice.base.messages import tr, trc
from oddice.course.making.skill import Skill
from oddice.course.skills.expected_count import common, core, stretch, support

SKILL = Skill(
    "expected-count",
    trc("a skill", "How many to expect"),
    tr("Say how many times to expect an event."),
    ("GCSE P2", "GCSE P3", "CCSS 7.SP.C.6"),
    common.SLIPS,
    {1: support.SETTINGS, 2: core.SETTINGS, 3: stretch.SETTINGS},
)
