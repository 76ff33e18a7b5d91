"""Complete, shade and read a Venn diagram, with ∩, ∪ and ′."""

from oddice.base.messages import tr, trc
from oddice.practice.making import placeholder
from oddice.practice.making.skill import Skill

SKILL = Skill(
    "venn",
    trc("a skill", "Venn diagrams"),
    tr("Complete, shade and read a Venn diagram, with ∩, ∪ and ′."),
    ("GCSE P6", "CCSS HSS-CP.A.1"),
    (placeholder.ODDS,),
    placeholder.SETTINGS,
)
