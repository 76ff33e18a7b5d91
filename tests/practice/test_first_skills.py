"""The first skills' keys, found again from what a student is shown."""

from itertools import combinations_with_replacement

import pytest

from oddice.base.errors import InvalidInput
from oddice.course.making.skill import slip_in
from tests.helpers.practising import in_setting, numbers


def missing(dice):
    return sum({1, 2, 3, 4, 5, 6} - set(dice))


def test_every_roll_with_the_wanted_result_builds_it_and_no_other():
    for one in in_setting("inverted-sum", 2, "build_a_roll", 3):
        (wanted,) = numbers(one.wording)
        for dice in combinations_with_replacement(range(1, 7), 5):
            verdict = one.mark(" ".join(map(str, dice)))
            assert verdict.right == (missing(dice) == wanted)
            assert bool(slip_in(verdict)) == (missing(dice) == 21 - wanted)


def test_a_built_roll_may_be_typed_in_several_ways_but_needs_five_dice():
    (one,) = in_setting("inverted-sum", 2, "build_a_roll", 1)
    for gap in ("", ",", ", ", "-"):
        assert one.mark(one.key.replace(" ", gap)).right
    for text in ("", "1 2 3 4", "1 2 3 4 7", "1 2 3 4 5 6", "five ones"):
        with pytest.raises(InvalidInput, match="five numbers"):
            one.mark(text)


def test_only_one_face_fits_a_hidden_die():
    for one in in_setting("inverted-sum", 3, "hidden_die"):
        result, *seen = numbers(one.wording)
        assert [face for face in range(1, 7) if missing([*seen, face]) == result] == [one.answer]


def test_adding_counters_one_by_one_reaches_the_chance_at_the_key():
    for one in in_setting("single-event", 3, "add_until"):
        kept, others, chance = numbers(one.wording)
        assert [n for n in range(99) if kept / (kept + others + n) == chance] == [one.answer]
    for one in in_setting("scale", 3, "make_it_even"):
        first, *others = numbers(one.wording)
        assert first + one.answer == sum(others)


def test_a_completed_table_adds_up_to_one():
    for one in in_setting("complement", 2, "two_gaps"):
        times, *known = numbers(one.wording.replace("twice", "2"))
        large, small = numbers(one.key)
        assert (sum(known) + large + small, large / small) == (1, times)


def test_shares_are_pooled_by_their_trials():
    for one in in_setting("relative-frequency", 3, "pool_from_shares"):
        n, p, m, q = numbers(one.wording)
        assert one.answer == (n * p + m * q) / (n + m)
        assert slip_in(one.mark(str((p + q) / 2))).id == "averaged-shares"


def test_no_chance_to_describe_is_just_off_a_half():
    for one in in_setting("scale", 2, "word_for_a_number", 25):
        (chance,) = numbers(one.wording)
        percent = chance if "%" in one.wording else 100 * chance
        assert percent == 50 or abs(percent - 50) >= 15


def test_a_survey_is_told_with_what_it_asked():
    for one in in_setting("single-event", 2, "class_survey", 4):
        assert "Way to school" in one.wording or "Favourite fruit" in one.wording
