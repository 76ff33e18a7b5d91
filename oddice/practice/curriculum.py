"""The curriculum's statements, in brief and in our own words, and the skills that practise each."""

from oddice.base.messages import tr
from oddice.course.skills import SKILLS

STATEMENTS = {
    "GCSE P1": tr("Record results in tables and frequency trees"),
    "GCSE P2": tr("Work out how many to expect"),
    "GCSE P3": tr("Relate frequencies to chances, on the 0 to 1 scale"),
    "GCSE P4": tr("Use the fact that chances add up to 1"),
    "GCSE P5": tr("Know that larger samples estimate better"),
    "GCSE P6": tr("Set out outcomes in tables, grids, Venn diagrams and trees"),
    "GCSE P7": tr("Find chances from equally likely outcomes"),
    "GCSE P8": tr("Combine independent and dependent events"),
    "GCSE P9": tr("Find conditional probabilities"),
    "CCSS 7.SP.C.5": tr("Read a chance as a number from 0 to 1"),
    "CCSS 7.SP.C.6": tr("Estimate a chance, and predict a frequency"),
    "CCSS 7.SP.C.7": tr("Use a probability model"),
    "CCSS 7.SP.C.8": tr("Find the chances of compound events"),
    "CCSS HSS-CP.A.1": tr("Describe events with “and”, “or” and “not”"),
    "CCSS HSS-CP.A.2": tr("Test for independence by multiplying"),
    "CCSS HSS-CP.A.3": tr("Use the definition of conditional probability"),
    "CCSS HSS-CP.A.4": tr("Read chances from a two-way table"),
    "CCSS HSS-CP.B.6": tr("Find a conditional probability as a share of outcomes"),
    "CCSS HSS-CP.B.7": tr("Use the addition rule"),
    "CCSS HSS-CP.B.8": tr("Use the general multiplication rule"),
    "CCSS HSS-MD.A.2": tr("Work out an expected value"),
    "CCSS HSS-MD.A.3": tr("Work out a distribution from a model"),
    "CCSS HSS-MD.B.5": tr("Weigh choices by their expected values"),
}


def skills_for(statement: str) -> tuple[str, ...]:
    return tuple(id for id, skill in SKILLS.items() if statement in skill.standards)
