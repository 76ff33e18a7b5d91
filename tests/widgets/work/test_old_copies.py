"""What earlier releases left in a browser opens whole, and only for the person whose it was."""

import zlib
from base64 import b64encode
from collections import Counter
from functools import partial

import pytest

from oddice.rooms.exports import ClassWork
from oddice.widgets import DiceLab, InvertedDice
from oddice.widgets.lessons import ClassData, Lesson, guided
from oddice.widgets.work.link import room_of
from tests.fixtures.released import own_lesson
from tests.helpers import earlier
from tests.helpers.earlier import (
    COMMITS,
    FIRST,
    LAST,
    ROOT,
    SECOND,
    OldSchool,
    assert_shows,
    marks,
    marks_then,
    shelf_with,
)
from tests.helpers.learner import own, turn_to
from tests.helpers.user import User

UNSENT = ("gus-2-unsent", "hal-2-before-ida-came")
IDA = "ida-2-on-hals-tablet"
STALE = "dev-5-before-clearing"


def opened(commit, name, shelf=None, **hello):
    copy = earlier.copies(commit)[name]
    shelf = shelf_with(copy["stored"], commit=commit) if shelf is None else shelf
    hello = {"root": ROOT, "member": copy["member"], "fragment": copy["fragment"]} | hello
    return User(earlier.widget_for(copy, commit), shelf, **hello)


def assert_whole(user, commit, name):
    assert_shows(user.widget, earlier.expected(commit)["copies"][name], commit)


def waiting(user):
    return [name for name in user.shelf if name.startswith("copy ")]


def work(user):
    return user.widget._progress.hand_in()


@pytest.fixture
def school(request, tmp_path):
    commit = getattr(request, "param", LAST)
    with OldSchool(f"sqlite:///{tmp_path}/rooms", commit).serving() as school:
        school.commit = commit
        yield school


VISITORS = [
    (commit, name)
    for commit in COMMITS
    for name, copy in earlier.copies(commit).items()
    if copy["stored"] and not copy["student"]
]


@pytest.mark.parametrize(("commit", "name"), VISITORS)
def test_a_visitors_copy_opens_whole_and_is_then_only_records(commit, name):
    user = opened(commit, name)
    assert_whole(user, commit, name)
    assert waiting(user) == []


@pytest.mark.parametrize("school", COMMITS, indirect=True)
def test_a_seats_copy_opens_whole_and_adds_nothing_that_its_room_has(school):
    commit, rolls = school.commit, school.teacher.call("GET", "rolls")["rolls"]
    school.teacher.call("PATCH", "", {"sent_to": ""})
    # The first room counted the extra step of a teacher's own lesson, and its page now says not to.
    others = *UNSENT, STALE, "fay-3-other-link", commit == FIRST and "ada-doubles"
    for name, copy in earlier.copies(commit).items():
        if copy["stored"] and copy["member"] and name not in others:
            user = opened(commit, name)
            if commit == FIRST and not copy["lesson"]:
                # That release's games didn't say whose they were.
                user.click("It’s mine")
            assert_whole(user, commit, name)
            assert waiting(user) == [] or name == IDA
    assert marks(school.teacher) == marks_then(commit)
    assert school.teacher.call("GET", "rolls")["rolls"] == rolls


@pytest.mark.parametrize("school", [SECOND, LAST], indirect=True)
def test_a_new_device_carries_on_from_the_rooms_copy(school):
    commit = school.commit
    for student, shown in earlier.expected(commit)["room_copies"].items():
        for name, then in shown.items():
            kind, _, which = name.partition("_")
            copy = {"lesson": kind == "lesson" and which, "widget": which.title().replace("_", "")}
            # Fay's was a link's, which is now a version of its own.
            if (student, name) != ("Fay", "lesson_3"):
                user = User(earlier.widget_for(copy, commit), member=school.member(student))
                # In cells the page stayed at its first step, and the room was told the furthest.
                place = {"at": then["reached"]} if which == "doubles" else {}
                assert_shows(user.widget, then | place, commit)


def stored(name, commit=LAST):
    return earlier.copies(commit)[name]["stored"]


def tries(user):
    return {one.id: list(one.attempts) for one in work(user).answers if one.attempts}


def rooms_tries(school, student, lesson):
    rows = ClassWork(school.teacher.call).attempt_rows()
    return {row[3]: row[5] for row in rows if row[:3] == [student, lesson, "Room"]}


@pytest.mark.parametrize("school", [FIRST], indirect=True)
def test_a_browser_brings_the_tries_between_the_two_that_the_first_room_kept(school):
    before = rooms_tries(school, "Ada", "doubles")
    for _ in range(2):
        opened(FIRST, "ada-doubles")
    assert before["Check 1"] == "0.917 | 1/6"
    assert rooms_tries(school, "Ada", "doubles") == before | {"Check 1": "0.917 | 0.927 | 1/6"}


def test_another_devices_tries_never_change_a_mark_that_the_room_gave(school):
    copy = stored("ada-7")
    assert rooms_tries(school, "Ada", "7")["Check 1"] == "1/10"
    behind = copy | {"parts": copy["parts"] | {"check-1": [["5", "6", "1/10"], False, False, None]}}
    user = opened(LAST, "ada-7", shelf_with(behind))
    assert tries(user)["check-1"] == [rooms_tries(school, "Ada", "7")["Check 1"]] == ["1/10"]


@pytest.mark.parametrize("school", COMMITS, indirect=True)
def test_unsent_work_reaches_the_room_and_its_rolls_count_once(school):
    user = opened(school.commit, "gus-2-unsent")
    parts = {part.key: part for part in user.widget._progress.parts}
    rolls = [one for one in school.teacher.call("GET", "rolls")["rolls"] if one[0] == "Gus"]
    assert len(rolls) == parts["roll-few"].part.count
    then = earlier.expected(school.commit)["copies"]["gus-2-unsent"]["parts"]
    wanted = [" | ".join(one["attempts"]) for one in then.values() if one.get("attempts")]
    assert list(rooms_tries(school, "Gus", "2").values()) == wanted


def test_work_that_was_set_aside_waits_for_its_own_student(school):
    ida = opened(LAST, IDA)
    assert (tries(ida), len(waiting(ida))) == ({}, 1)
    assert tries(ida.reopened(guided(2), member="")) == {}
    hal = ida.reopened(guided(2), member=school.member("Hal"))
    assert len(tries(hal)) == len(rooms_tries(school, "Hal", "2")) == 4
    assert waiting(hal) == []


@pytest.mark.parametrize("member", ["", "Jo"])
@pytest.mark.parametrize(("name", "is_kept"), [("gus-2-unsent", True), ("ada-2", False)])
def test_a_seats_copy_is_nobody_elses_and_stays_only_if_unsent(school, member, name, is_kept):
    user = opened(LAST, name, member=member and school.member(member))
    assert not work(user).has_begun
    assert "Is it yours?" not in user.text
    assert bool(waiting(user)) == is_kept


def test_a_student_with_a_new_token_is_known_by_their_copys_line(school):
    copy = stored("gus-2-unsent") | {"room": ["00000000", []]}
    assert len(tries(opened(LAST, "gus-2-unsent", shelf_with(copy)))) == 4


@pytest.mark.parametrize("name", [STALE, "gus-2-unsent"])
def test_a_copy_from_before_a_clearing_never_comes_back(school, name):
    school.teacher.call("DELETE", "work/8")
    before = ClassWork(school.teacher.call).attempt_rows()
    assert waiting(opened(LAST, name)) == []
    assert ClassWork(school.teacher.call).attempt_rows() == before


def test_a_seats_work_on_a_link_opens_on_that_link_and_leaves_its_marks_alone(school):
    plain = opened(LAST, "fay-3-other-link", fragment="")
    assert tries(plain) == {}
    assert_whole(opened(LAST, "fay-3-other-link", plain.shelf), LAST, "fay-3-other-link")
    assert marks(school.teacher) == marks_then(LAST)


@pytest.mark.parametrize("school", [SECOND, LAST], indirect=True)
@pytest.mark.parametrize("is_elsewhere", [False, True])
def test_a_link_that_was_begun_in_a_seat_carries_on_in_its_one_column(school, is_elsewhere):
    before = school.teacher.gradebook().loc["Fay"].dropna().tolist()
    answers = school.teacher.answers().query("student == 'Fay' and kind != 'step'")
    user = opened(school.commit, "fay-3-other-link", {} if is_elsewhere else None)
    assert work(user).mark[:2] == (2, 2)
    assert "You got 2 of 2" in user.text
    assert school.teacher.gradebook().loc["Fay"].dropna().tolist() == before
    after = school.teacher.answers().query("student == 'Fay' and kind != 'step'")
    assert after["text"].tolist() == answers["text"].tolist()


def test_a_links_copy_that_is_opened_without_it_is_whole_on_the_link_later():
    plain = opened(LAST, "visitor-2-link", fragment="")
    assert "check-1" in tries(plain)
    linked = opened(LAST, "visitor-2-link", plain.shelf)
    assert_whole(linked, LAST, "visitor-2-link")
    assert waiting(linked) == []


def test_a_link_opens_fresh_and_the_lessons_own_copy_stays_the_lessons():
    linked = opened(LAST, "visitor-2-a", fragment=earlier.expected(LAST)["links"]["homework"])
    assert tries(linked) == {}
    assert_whole(opened(LAST, "visitor-2-a", linked.shelf), LAST, "visitor-2-a")


def test_what_still_waits_goes_when_its_visitor_erases_their_work():
    user = opened(LAST, "visitor-2-link", fragment="")
    user.widget._progress.keeper.start_afresh(erase=True)
    user.deliver({"kind": "show"})
    assert tries(opened(LAST, "visitor-2-link", user.shelf)) == {}
    assert waiting(user) == []


def test_tabs_that_carried_on_from_each_other_merge_and_another_persons_is_put_away():
    whole = stored("visitor-1-a")
    early = whole | {"parts": dict(list(whole["parts"].items())[:4]), "at": 3, "reached": 4}
    user = opened(LAST, "visitor-1-a", shelf_with(stored("visitor-1-b"), early, whole))
    assert_whole(user, LAST, "visitor-1-a")
    user.shelf |= shelf_with(early)
    assert_whole(opened(LAST, "visitor-1-a", user.shelf), LAST, "visitor-1-a")
    keeper = user.widget._progress.keeper
    (other,) = {log.owner for log in keeper.visitors_logs()} - {keeper.log.owner}
    keeper.hand_to(other)
    assert_whole(user.deliver({"kind": "show"}), LAST, "visitor-1-b")


def test_two_tabs_that_parted_in_the_lab_count_their_first_rolls_once():
    def copy(results):
        packed = b64encode(zlib.compress(bytes(results) + bytes(len(results)))).decode()
        return stored("lab-plain") | {"rolls": packed}

    first = [9, 7, 8, 11, 5, 9, 10, 6, 7, 12]
    lab = DiceLab()
    User(lab, shelf_with(copy([*first, 3]), copy(first + [4] * 100)))
    assert lab.counts == Counter(first) + Counter({3: 1, 4: 100})


def test_a_tab_that_began_from_anothers_lab_adds_no_roll_twice():
    lab = stored("lab-plain")
    user = User(DiceLab(), shelf_with(lab, lab | {"chosen": 3}))
    assert_whole(user, LAST, "lab-plain")


def test_a_notebooks_work_waits_for_its_cell():
    lesson = Lesson("doubles", "Doubles")
    user = User(lesson, shelf_with(stored("visitor-doubles")))
    for step in own_lesson.build()._progress.steps:
        assert waiting(user)
        lesson._progress.add(step)
        user.deliver({"kind": "show"})
    assert_whole(user, LAST, "visitor-doubles")
    assert waiting(user) == []


def test_a_notebook_is_still_in_the_seat_that_it_joined(school):
    copy = stored("kim-doubles-joined-in-a-notebook")
    user = opened(LAST, "kim-doubles-joined-in-a-notebook", root="")
    assert (user.shelf["door"], tries(user)) == (copy["seat"], {})
    user.widget._progress.keeper.sit_in(room_of(f"{school.code}.{copy['seat'][1]}"))
    then = earlier.expected(LAST)["copies"]["kim-doubles-joined-in-a-notebook"]
    assert_shows(user.deliver({"kind": "show"}).widget, then | {"at": then["reached"]}, LAST)
    assert waiting(user) == []


def test_work_that_was_kept_under_a_title_finds_the_id_that_its_step_has_gained():
    user = User(own_lesson.build(), shelf_with(stored("visitor-doubles", FIRST)))
    then, now = earlier.expected(FIRST)["copies"]["visitor-doubles"], earlier.shown(user.widget)
    for old, new in (("Two questions", "two"), ("Call out", "call-out"), ("Guess", "guess")):
        assert now["parts"][new].items() <= then["parts"][old].items()


def test_an_option_that_its_author_has_reworded_is_asked_again():
    copy = stored("visitor-doubles")
    copy = copy | {"parts": copy["parts"] | {"Check 2": [["A fiver"], False, False, None]}}
    found = tries(opened(LAST, "visitor-doubles", shelf_with(copy)))
    assert found.keys() == tries(opened(LAST, "visitor-doubles")).keys() - {"check:2"}


@pytest.mark.parametrize("damage", [7, "x", [[7], True, True], [{"tag": []}], {"a": None}, [[]]])
def test_a_damaged_part_costs_only_itself(damage):
    copy = stored("visitor-1-a")
    spoilt = dict.fromkeys(("predict", "experiment", "methods", "play", "check-1"), damage)
    user = opened(LAST, "visitor-1-a", shelf_with(copy | {"parts": copy["parts"] | spoilt}))
    then = earlier.expected(LAST)["copies"]["visitor-1-a"]["parts"]
    assert tries(user)["check-4"] == then["check-4"]["attempts"]
    assert "can't be resumed" in user.text and waiting(user)
    for step in user.widget._progress.ids:
        turn_to(user, step)


@pytest.mark.parametrize("make", [partial(guided, 1), InvertedDice, DiceLab])
@pytest.mark.parametrize("store", [7, [1], {"version": 5, "game": 1}, {"room": 3, "aside": [1]}])
def test_a_copy_that_cannot_be_read_is_left_where_it_is(make, store):
    user = User(make(), shelf_with(store))
    assert waiting(user) == ["copy t0"]
    assert "can't be resumed" in user.text
    assert "can't be resumed" not in user.reopened(make()).text


def test_class_data_opens_from_a_bare_file_and_from_findings_with_a_tally():
    def text(work):
        copy = {"version": 3, "seed": 1, "steps": ["task"], "parts": {"task": work}}
        return User(own(ClassData()), shelf_with(copy)).text

    assert "2 rolls." in text("Name\tDice\nZo\xe9\t23556\nBen\t11122")
    findings = [[[7, 2], [9, 1]], [], "Too few to test.", []]
    found = text({"findings": findings, "tally": {"count8": "5"}})
    assert "3 rolls." in found and "The tally has 5 rolls" in found
