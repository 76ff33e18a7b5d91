"""The pictures of a whole class's experiments."""

import re
from collections import Counter
from math import comb

import pytest
from bs4 import BeautifulSoup

from oddice.app.pages import papers
from oddice.course.lessons import plans, pool, pooled_steps, pools
from oddice.course.lessons.lesson_7_loaded import suspicious_sixes
from tests.helpers import classful
from tests.helpers.classful import worked

EVERY_POOL = [(str(number), one.id) for number in plans() for one in pools(str(number))]


def samples_of(parts):
    return list(classful.samples_of(parts["warm-up"].progress.name, parts).values())


def findings(lesson, id, samples, revealed=False):
    return " ".join(pool(lesson, id).draw(samples, revealed).findings)


def shown(lesson, id, samples, revealed):
    drawn = pool(lesson, id).draw(samples, revealed)
    return BeautifulSoup(drawn.picture, "html.parser").get_text(" ") + " ".join(drawn.findings)


def dice(sixes, loaded=None):
    faces = {"faces": [200 - sixes, 100, 100, 100, 100, sixes]}
    return faces if loaded is None else faces | {"secret": [loaded]}


@pytest.mark.parametrize(
    ("number", "hidden"),
    [(1, "possible"), (3, "Exact"), (4, "11/36"), (5, "1/3"), (6, "Expected"), (8, "mean lead is")],
)
def test_a_lessons_own_experiment_is_drawn_and_its_answer_waits(number, hidden):
    samples = [sample for seed in (1, 2) for sample in samples_of(worked(number, seed))]
    assert len(samples) == 2 * len(pooled_steps(str(number)))
    for one in pools(str(number)):
        assert hidden not in shown(str(number), one.id, samples, False)
    assert hidden in shown(str(number), "", samples, True)


def test_the_pool_adds_up_the_students_own_rolls():
    class_ = [worked(3, seed) for seed in (1, 2)]
    counts = Counter(
        value for parts in class_ for value in parts["experiment"].part.values.tolist()
    )
    words = findings("3", "ends", [sample for parts in class_ for sample in samples_of(parts)])
    assert words == f"4,022 rolls by the class. Tens: {counts[10]}. Twenties: {counts[20]}."


def test_tapped_and_typed_tries_are_in_the_right_rows():
    typed = [("typed", {"faces": faces}) for faces in ([1, 2], [6, 1], [6, 6], [5, 4])]
    first_hits_second_misses = "tapped", {"value": 0, "cell": 1}
    samples = samples_of(worked(5, 1, experiment=[*typed, first_hits_second_misses]))
    words = shown("5", "tries", samples, False)
    assert "After a hit: 1 of 2, or 50.0%" in words and "After a miss: 1 of 3, or 33.3%" in words


def test_who_is_ahead_after_ten_rolls():
    firsts = [[[5, 3], [9, 6], [13, 1]], [[5, 2], [9, 7], [13, 1]], [[9, 10]], [[13, 9]]]
    assert findings("6", "few", [{"first": first} for first in firsts]) == (
        "Students with 5 ahead: 1. With 13 ahead: 1. Level: 1."
        " The class’s points a roll: 0.83 for box 5, and 0.87 for box 13."
    )


def test_the_line_is_where_the_exact_p_value_falls_under_5_percent():
    def tail(least):
        return sum(comb(600, k) * 5 ** (600 - k) for k in range(least, 601)) / 6**600

    assert tail(suspicious_sixes()) < 0.05 < tail(suspicious_sixes() - 1)


def test_false_alarms_and_misses_are_counted_only_when_revealed():
    unfinished = {"faces": [1, 1, 1, 1, 1, 5], "secret": [1]}
    samples = [dice(115, 0), dice(116, 0), dice(90, 0), dice(115, 1), dice(130, 1), dice(140)]
    samples.append(unfinished)
    assert findings("7", "sixes", samples) == "The test accuses 3 of 6 students’ dice (◆)."
    assert "loaded" not in shown("7", "sixes", samples, False)
    counted = "False alarms: {} of the 3 with fair dice. Missed: 1 of the 2 with a loaded die."
    assert findings("7", "sixes", samples, True) == counted.format(1)
    assert findings("7", "faces", samples, True) == counted.format(0)
    assert "No verdict yet" in shown("7", "sixes", samples, True)


def test_a_die_is_not_sent_until_its_student_has_given_a_verdict():
    for seed in range(4):
        assert "secret" not in samples_of(worked(7, seed, verdict=None))[0]
        assert "secret" not in samples_of(worked(7, seed, experiment=[50]))[0]
        parts = worked(7, seed)
        assert samples_of(parts)[0]["secret"] == [parts["experiment"].part.is_loaded]


def test_thirty_tests_of_fair_dice():
    parts = worked(7, 1)
    assert samples_of(parts)[1]["first_run"] == parts["p-value"].part.data.tolist()
    words = findings("7", "fair", [{"first_run": [88 + n]} for n in range(30)], True)
    assert "accuses 2 of 30" in words and "about 1.5 in 30" in words


def test_intervals_that_miss_the_mean_of_all_games():
    samples = [
        {"first_games": [middle - 10, middle + 10] * 5, "games_and_lead": [100, 2000]}
        for middle in (-20, 13, 27, 28)
    ]
    # Each reaches 2.262 × 10.54 ÷ √10 = 7.54 either way.
    assert findings("8", "spans", samples, True).endswith("20.0. 2 of 4 intervals miss it (◆).")


@pytest.mark.parametrize(("lesson", "id"), EVERY_POOL)
def test_a_damaged_sample_is_left_out(lesson, id):
    names = "all first cells rolls faces secret first_run reached first_game first_games"
    for junk in (None, "6", [], [[99, 1]], [[1]], [True], [10**30], [[1, -5]], {"1": 1}):
        sample = dict.fromkeys([*names.split(), "games_and_lead"], junk)
        assert pool(lesson, id).draw([sample, {}], True) is None


@pytest.mark.parametrize("number", plans())
def test_the_notes_name_each_of_the_lessons_pictures(number):
    named = re.findall("“(.*?)”", plans()[number].pooled)
    assert set(named) == {one.title for one in pools(str(number))}
    assert named[0] in papers.pages()[f"lessons/{number}/notes"]("/")
