import json
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oddice.base.errors import InvalidInput
from oddice.course.work.log import Log
from oddice.course.work.owners import new_seat, once_cleared, same_seat
from oddice.course.work.reading import Work
from oddice.course.work.records import Record, Subject
from oddice.course.work.tries import Tries

LESSON, LAB = Subject("1"), Subject("", "dice-lab")
START = datetime(2027, 3, 1, tzinfo=UTC)


def record(number, kind="try", step="check-1", subject=LESSON, owner="visitor-1", **data):
    return Record(
        f"r{number}", owner, *subject, step, kind, START + timedelta(seconds=number), data
    )


def tried(*moves, step="check-1"):
    """Each move is a try's verdict, or another kind of record."""
    return [
        record(n, step=step, variant=0, text="1", right=move)
        if isinstance(move, bool)
        else record(n, move, step, variant=0)
        for n, move in enumerate(moves)
    ]


def game(n, by, count, **after):
    return record(n, "game", "", LAB, save="", options={}, by=by, n=count, after=after)


OF_THE_LAB = [
    record(0, "batch", "first", LAB, size=1, seed=[1]),
    record(1, "cleared", "first", LAB),
    record(2, "batch", "first", LAB, size=2, seed=[2]),
    record(3, "batch", "second", LAB, size=3, seed=[3]),
    game(4, "a", 1),
    game(5, "a", 2, a=1),
    game(6, "b", 1, a=1),
    game(7, "b", 2, a=1, b=1),
]


@settings(derandomize=True, max_examples=60)
@given(st.permutations(OF_THE_LAB * 2), st.integers(0, 16))
def test_copies_agree_in_whatever_order_and_however_often_they_merge(records, cut):
    one, other = Log("visitor-1", LAB), Log("visitor-1", LAB, records[cut:])
    for each in records[:cut]:
        one.merge([each])
    one.merge(other.records)
    assert [each.id for each in one.records] == ["r1", "r3", "r5", "r7"]


def test_a_log_takes_no_other_owners_records_nor_another_versions():
    strays = record(0, owner="visitor-2"), record(1, subject=Subject("1", "abc"))
    assert list(Log("visitor-1", LESSON, strays).records) == []


def test_only_a_room_can_change_a_verdict():
    log = Log("visitor-1", LESSON, tried(True))
    log.merge(tried(False))
    assert Work(log).mark.score == 1
    log.merge(tried(False), vouched=True)
    assert Work(log).mark.score == 0


def test_a_record_comes_after_those_that_its_page_has_seen_though_its_clock_is_behind():
    ahead = record(0, variant=0, right=False)._replace(time=datetime(2999, 1, 1, tzinfo=UTC))
    log = Log("visitor-1", LESSON, [ahead])
    made = log.add("try", "check-1", variant=0, right=True)
    assert list(log.records) == [ahead, made]
    assert made.time.utcoffset() is not None


@pytest.mark.parametrize(
    ("moves", "mark"),
    [
        ((True,), 1),
        (("hint", False, "hint", True), 1),
        ((False, False, True), 0),
        ((False,) * 5 + (True,), 0),
        ((False, "solution", True), 0),
        ((True, False, False, "solution"), 1),
    ],
)
def test_a_number_earns_its_mark_within_two_tries_and_without_the_solution(moves, mark):
    assert Work(Log("visitor-1", LESSON, tried(*moves))).mark.score == mark


def test_a_choice_earns_its_mark_only_at_the_first_try():
    assert Tries.of("choice", tried(True)).is_in_time
    assert not Tries.of("choice", tried(False, True)).is_in_time


def test_a_written_answer_is_out_of_the_total_until_it_is_marked():
    log = Log("visitor-1", LESSON)
    before = Work(log).mark.out_of
    answer = log.add("try", "check-3", variant=0, text="Because they make 21.")
    assert Work(log).mark == (0, before, 1)
    log.add("grade", "check-3", mark=1, comment="", read=[answer.id])
    assert Work(log).mark == (1, before + 1, 0)
    log.add("try", "check-3", variant=0, text="From another device.")
    assert Work(log).mark == (1, before + 1, 1)


def test_looking_through_a_lesson_is_not_beginning_it():
    log = Log("visitor-1", LESSON)
    log.add("place", "predict")
    assert not Work(log).has_begun
    log.add("prediction", "predict", option=0)
    assert Work(log).has_begun


@pytest.mark.parametrize(
    ("field", "value"),
    [
        (0, "a b"),
        (1, ""),
        (2, 2),
        (4, "x" * 201),
        (5, "_decide"),
        (6, "2027-03-01T09:00:00"),
        (6, "9999-12-31T23:59:59-23:00"),
        (7, {}),
        (7, {"variant": True}),
        (7, {"variant": 2**60}),
        (7, {"variant": 0, "score": 3}),
        (7, {"variant": 0, "text": "\ud800"}),
    ],
)
def test_a_damaged_record_is_refused(field, value):
    written = json.loads(json.dumps(tried(True)[0].written()))
    assert Record.read(written) == tried(True)[0]
    written[field] = value
    with pytest.raises(InvalidInput, match="damaged"):
        Record.read(written)


def test_no_record_can_clear_a_lessons_tries():
    with pytest.raises(InvalidInput):
        Log("visitor-1", LESSON).add("cleared", "check-1")


def test_clearing_starts_another_log_of_the_same_seat():
    seat = new_seat()
    assert once_cleared(seat) != seat
    assert same_seat(once_cleared(once_cleared(seat)), seat)
    assert not same_seat(new_seat(), seat)
    assert not same_seat("visitor-1", "visitor-2")
