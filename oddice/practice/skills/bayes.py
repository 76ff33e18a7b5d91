"""Reason back from evidence to its cause."""

from oddice.base.messages import tr, trc
from oddice.practice.making import placeholder
from oddice.practice.making.skill import Skill

SKILL = Skill(
    "bayes",
    trc("a skill", "Reasoning back"),
    tr("Reason back from evidence to its cause."),
    ("GCSE P9", "CCSS HSS-CP.A.3", "CCSS HSS-CP.B.6"),
    (placeholder.ODDS,),
    placeholder.SETTINGS,
)
