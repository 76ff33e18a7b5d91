"""Use the addition rule or the complement."""

from oddice.base.messages import tr, trc
from oddice.course.making.filling import OVERLAP_TWICE
from oddice.course.making.reading import MULTIPLIED, OVERLAP_LEFT_OUT, STOPPED_SHORT
from oddice.course.making.skill import Skill
from oddice.course.skills.at_least_one import either, opposite
from oddice.course.skills.at_least_one.opposite import BAG_UNCHANGED, EXACTLY_ONE

SKILL = Skill(
    "at-least-one",
    trc("a skill", "“Or” and “at least one”"),
    tr("Use the addition rule or the complement."),
    ("GCSE P4", "GCSE P8", "CCSS HSS-CP.B.7"),
    (OVERLAP_TWICE, OVERLAP_LEFT_OUT, EXACTLY_ONE, STOPPED_SHORT, MULTIPLIED, BAG_UNCHANGED),
    {
        1: (
            either.one_or_another,
            either.few_cards,
            opposite.from_a_table,
            either.with_a_venn_diagram,
            opposite.either_die_wins,
        ),
        2: (
            either.from_words,
            opposite.two_tries,
            either.many_cards,
            opposite.repeated_spins,
            either.by_the_rule,
            opposite.rerolled_dice,
        ),
        3: (
            either.rule_backwards,
            opposite.tries_needed,
            opposite.not_put_back,
            either.win_or_double,
        ),
    },
)
