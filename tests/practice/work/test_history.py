from dataclasses import replace

import pytest

from oddice.course.marks.hand_ins import HandIn
from oddice.course.questions import Number
from oddice.course.skills import SKILLS, Asked
from oddice.course.work.log import Log
from oddice.course.work.records import PRACTICE
from oddice.practice.work import rounds
from oddice.practice.work.attempts import as_asked, step_of
from oddice.practice.work.history import History
from tests.helpers.paths import ROOT
from tests.helpers.practising import new_log, practise


def logged(*runs, log=None):
    """A run is a skill, a level, and for each question + (a mark), - (a miss) or ? (one slip)."""
    log = log or new_log()
    for skill, level, marks in runs:
        for mark in marks:
            step = step_of(Asked(skill, level, len(log.records)))
            log.add("question", step, round="r", **as_asked(Number("How many?", 3)))
            for right in {"+": [True], "-": [False, False], "?": [False]}[mark]:
                log.add("try", step, variant=0, text="3", right=right)
    return log


@pytest.mark.parametrize(
    ("runs", "state", "level"),
    [
        ([], "new", 1),
        ([(1, "++-++")], "under-way", 1),
        ([(1, "+++")], "under-way", 2),
        ([(1, "++++++++")], "under-way", 2),
        ([(1, "+++"), (2, "++")], "under-way", 2),
        ([(1, "+++"), (2, "-+-")], "under-way", 2),
        ([(1, "+++"), (2, "--")], "under-way", 1),
        ([(2, "+++")], "secure", 3),
        ([(2, "+++"), (3, "----")], "secure", 2),
        ([(2, "+++"), (3, "--"), (2, "-")], "secure", 2),
        ([(2, "+++"), (3, "--"), (2, "--")], "under-way", 1),
        ([(3, "+++"), (1, "+++")], "secure", 3),
    ],
)
def test_a_skill_stands_as_the_rule_says(runs, state, level):
    standing = History(logged(*(("venn", *run) for run in runs))).standing("venn")
    assert (standing.state, standing.level) == (state, level)


def test_leaving_a_question_after_a_wrong_try_misses_it_unless_it_was_retired():
    log = logged(("venn", 1, "???"))
    log.add("retired", History(log).attempts[1].record.step)
    assert [one.earned for one in History(log).attempts] == [False, None, None]


def test_reading_as_records_come_in_any_order_gives_what_reading_afresh_does():
    whole = logged(("venn", 1, "+?++"), ("tree", 2, "-+"))
    log, history = new_log(), History()
    for record in (*whole.records[3:], *whole.records[:3]):
        log.merge([record])
        history.read(log)
        assert history.standings == History(log).standings
    assert history.attempts == History(whole).attempts


def test_work_that_was_both_claimed_and_handed_in_counts_once():
    guest = logged(("venn", 1, "?"))
    seat = Log("seat-1-0", PRACTICE, (one._replace(owner="seat-1-0") for one in guest.records))
    assert [len(one.texts) for one in History(seat, guest).attempts] == [1]


def test_a_change_to_a_skill_alters_no_past_attempt(monkeypatch):
    log = practise(new_log(), "single-event", "-+")
    asked = [one.question for one in History(log).attempts]
    monkeypatch.setattr(Asked, "question", replace(asked[0], prompt="Something else?"))
    missed, earned = History(log).attempts
    assert (missed.question, missed.earned, earned.earned) == (None, False, True)
    assert (earned.wording, earned.key) == (asked[1].wording, asked[1].key)
    assert missed.slip in [slip.id for slip in SKILLS["single-event"].slips]


def test_a_round_follows_the_level_as_it_rises():
    history = History(practise(new_log(), "complement", "+++++"))
    assert [one.asked.level for one in history.attempts] == [1, 1, 1, 2, 2]
    assert rounds.Round.latest(history).is_over


def test_a_mixed_round_takes_the_weakest_and_the_longest_unseen_in_turn():
    secure = [(skill, 2, "+++") for skill in ("scale", "grid", "listing", "bayes")]
    standings = History(logged(*secure, ("tree", 1, "+-"), ("venn", 1, "--"))).standings
    assert rounds.mixed(standings) == ["venn", "scale", "tree", "grid", "listing"]
    assert rounds.mixed(standings, ["bayes", "binomial"]) == ["binomial", "bayes"]


def test_a_worked_example_is_another_question_of_the_same_setting():
    asked = Asked("single-event", 2, 7)
    other = rounds.example(asked)
    assert SKILLS[asked.skill].setting(2, other.seed) is SKILLS[asked.skill].setting(2, 7)
    assert other.question.wording != asked.question.wording


def test_stored_practice_reads_as_it_did():
    work = HandIn.parse((ROOT / "tests/fixtures/practice-hand-in-v2.json").read_bytes())
    history = History(work.log)
    missed = history.attempts[1]
    assert [one.earned for one in history.attempts] == [True, False, True, True, True, True]
    assert (missed.slip, missed.key) == ("wanted-over-unwanted", "8; 2; 2/8")
    assert missed.wording.startswith("A fair die has the numbers 1 to 8.")
    assert (work.student, *history.standing("single-event")[:2]) == ("Ada", "under-way", 2)
    assert len(rounds.Round.latest(history).attempts) == 2
