"""Marks across lessons, homework hand-ins, and the exports."""

import csv
import io
from base64 import b64decode

import openpyxl
import pytest

from oddice.course.marks.gradebook import Gradebook, likely_seat
from oddice.course.marks.hand_ins import HandIn
from oddice.course.questions import Choice, Number, Why
from oddice.course.work.answers import Mark
from oddice.course.work.log import Log
from oddice.course.work.records import Subject
from oddice.games.results import facts_of
from oddice.rooms import limits
from oddice.rooms.class_records import ClassRecords
from oddice.rooms.database import store
from oddice.rooms.exports import game_rows
from oddice.rooms.limits import Refused
from oddice.rooms.protocol import Request
from oddice.rooms.requests import gradebook, lifetime, seats
from tests.helpers.games import finished_game
from tests.helpers.gradebooks import ONE, book, report, tab
from tests.helpers.logged import downloaded_as, homework, send, work, worked
from tests.helpers.pupils import Pupil
from tests.helpers.tailorings import only, tailor
from tests.helpers.user import downloaded, drop, lines, table


@pytest.mark.parametrize("lesson", [1, 7])
def test_a_mark_in_the_room_is_the_hand_ins(school, lesson):
    ada = Pupil(school.join("Ada"), lesson)
    for title in ada.steps_of(Number):
        ada.go(title).answer(False, True)
    for title in ada.steps_of(Choice):
        ada.go(title).answer(False, True)
    for title in ada.steps_of(Why) + ada.steps_of((Number, Choice), extra=True):
        ada.go(title).answer(True)
    work = HandIn.parse(ada.hand_in("Ada"))
    assert work.mark.score == len(ada.steps_of(Number)) > 0
    assert book(school).mark(1, Subject(str(lesson))) == work.mark
    rows = table(tab(school), "Attempts (CSV)")
    asked = [answer.label for answer in work.answers if answer.attempts]
    assert [row["Question"] for row in rows if row["Student"] == "Ada"] == asked
    assert sum(int(row["Mark"] or 0) for row in rows if row["Student"] == "Ada") == work.mark.score


def test_the_screen_the_files_and_the_frame_agree_and_names_stay_text(school):
    for name in ("=1+1", "<b>Ben", "Cy"):
        school.join(name)
    teacher = tab(school)
    drop(teacher, homework("=1+1", 3), homework("=1+1", 2, 3), homework("<B>ben ", 1))
    assert "3 hand-ins were added" in teacher.text
    assert lines(teacher) == [
        "<b>Ben|1/5 ⌂|–|1/5|20%",
        "=1+1|3/5 ⌂|2/3 ⌂|5/8|63%",
        "Cy|–|–|–",
    ]
    assert list(table(teacher, "Gradebook (CSV)")[1].values()) == [
        *("'=1+1", "3", "5", "2", "3", "5", "8", "62.5")
    ]
    sheet = openpyxl.load_workbook(io.BytesIO(downloaded(teacher, "Gradebook (xlsx)"))).active
    assert [cell.value for cell in sheet[3]] == ["=1+1", 3, 5, 2, 3, 5, 8, 62.5]
    assert sheet["A3"].data_type == "s"
    frame = book(school).to_frame()
    assert frame.loc["=1+1", "Lesson 3"] == 2
    assert frame["Total"].to_dict() == {"<b>Ben": 1, "=1+1": 5, "Cy": 0}


def test_the_better_of_room_and_homework_counts_and_a_hand_in_can_be_removed(school):
    school.set(lesson="1")
    ada = Pupil(school.join("Ada"))
    ada.answer(True)
    in_room, teacher = book(school).mark(1, ONE), tab(school)
    assert in_room.score == 1
    drop(teacher, homework("Ada", 0))
    assert book(school).mark(1, ONE) == in_room
    drop(teacher, homework("Ada", 4))
    assert "already has a hand-in for this lesson, with 0 of 5" in teacher.text
    assert book(school).mark(1, ONE) == in_room
    teacher.submit(seat="1")
    assert book(school).mark(1, ONE) == Mark(4, 5)
    teacher.click("Ada, ", "Remove this hand-in", "Yes")
    assert book(school).mark(1, ONE) == in_room


def test_she_is_asked_when_a_name_is_unsure_and_told_of_a_bad_file(school):
    school.join("Ada"), school.join("Sam")
    files = [
        homework("Ada Lovelace", 3),
        homework("Sam", 1),
        homework("Sam", 2),
        homework("Zed", 4),
    ]
    teacher = drop(tab(school), *files, files[0], b"{}")
    assert "file5" in teacher.text and "It is not a hand-in" in teacher.text
    assert book(school).handed_in == {}
    assert teacher.page.select_one("[name=seat] [selected]").text == "Ada"
    teacher.submit(seat="1").submit(seat="2")
    assert "has that name already" in teacher.submit(seat="new").text
    assert "would replace it" in teacher.submit(seat="2").text
    teacher.click("Leave it out")
    assert "Choose the student" in teacher.submit(seat="").text
    teacher.submit(seat="new")
    assert book(school).to_frame()["Total"].to_dict() == {"Ada": 3, "Sam": 1, "Zed": 4}
    assert "Whose" not in drop(teacher, files[3]).text


@pytest.mark.parametrize(
    ("name", "seat"), [("Zoe", 3), ("Lovelace, Ada", 4), ("Sam", None), ("Quentin", None)]
)
def test_a_guess_is_offered_only_when_one_student_fits(name, seat):
    assert likely_seat(name, {1: "Sam A", 2: "Sam B", 3: "Zoë", 4: "Ada Lovelace"}) == seat


def test_hand_ins_are_kept_up_to_a_limit_in_either_database(database, monkeypatch):
    monkeypatch.setattr(limits, "LOGS", 1)
    rooms = store.Store(database)
    opened = lifetime.open_room(rooms, "2")
    seats.join(rooms, opened["code"], "Ada", "a" * 32)

    def call(method, path, body=None):
        with rooms.caller(opened["code"], opened["key"]) as teacher:
            asked = Request(method, opened["code"], *path.split("/"), opened["key"], body or {})
            return gradebook.answer(teacher, asked).reply

    for file in [homework("Ada", 3, written=["Because of the ghosts"]).decode()] * 2:
        assert call("POST", "hand-ins/1", {"data": file})["taken"]
    with pytest.raises(Refused, match="too much"):
        call("POST", "hand-ins/1", {"data": homework("Ada", 3, 2).decode()})
    call("POST", "grades/1", {"subject": ["1", ""], "step": "check-3", "mark": 1})
    class_records = ClassRecords("marks")
    reply = class_records.read(call)
    assert Gradebook(class_records.logs, reply).total(1)[:2] == (4, 6)
    assert call("GET", "gradebook/games")["records"] == []
    rooms.close()


def test_a_lesson_that_was_only_looked_at_is_not_in_the_gradebook(school):
    ada, ben = school.join("Ada"), school.join("Ben")
    school.set(lesson="7")
    work(ada, 1, 5), work(ben, 7, 1)
    for lesson in (7, 8):
        Pupil(ada, lesson).go("Check 1")
    assert lines(tab(school)) == ["Ada|5/5|–|5/5|100%", "Ben|–|1/4|1/4|25%"]


def test_a_links_version_has_its_own_column_which_counts_only_if_she_says_so(school):
    ada = school.join("Ada")
    work(ada, 2, 1), work(ada, 2, 1, link=only(2, "check-1"))
    teacher = tab(school)
    assert lines(teacher) == ["Ada|1/3|1/1|1/3|33%"]
    assert ["not in the total" in th.text for th in teacher.page.select("thead th")[1:3]] == [0, 1]
    assert table(teacher, "Gradebook (CSV)")[0]["Lesson 2 (link 1), not counted"] == "1"
    for label in ("Attempts (CSV)", "Answers (CSV)"):
        assert [list(row.values())[1] for row in table(teacher, label)] == ["2", "2 (link 1)"]
    assert lines(teacher.click("2 (link 1)")) == ["Ada|1/3|1/1|2/4|50%"]
    assert "not in the total" not in teacher.text
    assert school.teacher.gradebook().loc["Ada", ["Lesson 2 (link 1)", "Total"]].tolist() == [1, 2]
    assert lines(teacher.click("2 (link 1)")) == ["Ada|1/3|1/1|1/3|33%"]


def test_a_notebooks_lesson_counts_until_she_switches_it_off(school):
    ada = school.join("Ada")
    work(ada, 2, 1)
    log = Log(ada.call("GET")["owner"], Subject("coins"))
    log.add(
        "outline", title="Coins", steps=[{"id": "a", "slots": [{"key": "a", "kind": "number"}]}]
    )
    log.add("try", "a", variant=0, text="2", right=True)
    send(ada, log)
    teacher = tab(school)
    assert lines(teacher) == ["Ada|1/3|1/1|2/4|50%"]
    assert lines(teacher.click("Coins")) == ["Ada|1/3|1/1|1/3|33%"]
    assert lines(teacher.click("Coins")) == ["Ada|1/3|1/1|2/4|50%"]


def test_only_a_log_that_has_changed_is_worked_out_again(school):
    ada, ben, class_records = school.join("Ada"), school.join("Ben"), ClassRecords("marks")

    def read(earlier=None):
        reply = class_records.read(school.teacher.call)
        return Gradebook(class_records.logs, reply, earlier)

    work(ada, 1, 1), work(ben, 1, 0, ["Because of the ghosts"])
    first = read()
    work(ben, 1, 2)
    second = read(first)
    assert second.in_room[1, ONE] is first.in_room[1, ONE]
    assert second.mark(2, ONE) == Mark(2, 5, 1)
    tailor(school, only(1, "warm-up"))
    assert read(second).mark(1, ONE) == Mark(1, 1)


def test_a_hand_in_from_a_seat_goes_to_that_seat_whatever_its_name(school):
    ada, _ = school.join("Ada"), school.join("Ben")
    file = downloaded_as("Ben", worked(ada.call("GET")["owner"], 1, 4))
    assert lines(drop(tab(school), file, homework("Ben", 2))) == [
        "Ada|4/5|4/5|80%",
        "Ben|2/5 ⌂|2/5|40%",
    ]


def test_two_downloads_of_one_log_are_one_hand_in_unless_two_students_made_them(school):
    school.join("Ada"), school.join("Ben")
    log = worked("visitor-1", 1, 1)
    files = [downloaded_as("Ada", log)]
    log.merge(worked("visitor-1", 1, 2).records)
    files += [downloaded_as("Ada", log)]
    log.merge(worked("visitor-1", 1, 3).records)
    teacher = drop(tab(school), downloaded_as("Ben", log), *reversed(files))
    assert "2 hand-ins were added" in teacher.text and "Whose" not in teacher.text
    assert lines(teacher) == ["Ada|2/5 ⌂|2/5|40%", "Ben|3/5 ⌂|3/5|60%"]


def test_a_hand_in_with_a_class_file_in_it_is_taken(school):
    school.join("Ada")
    log = worked("visitor-1", 2, 1)
    for _ in range(5):
        log.add("file", "class-data", data="x" * 150_000)
    assert lines(drop(tab(school), downloaded_as("Ada", log))) == ["Ada|1/3 ⌂|1/3|33%"]


def test_the_answers_have_a_row_for_each_kind_of_work(school):
    seat = school.join("Ada")
    ada = Pupil(seat).answer(False, True)
    log = worked(seat.call("GET")["owner"], written=["From the tablet", "From the laptop"])
    log.add("prediction", "predict", option=0)
    log.add("batch", "experiment", size=10, seed=[1])
    log.add("taken_back", "experiment", id=log.add("tapped", "experiment", value=3).id)
    log.add("sample", "experiment")
    send(seat, log)
    report(seat, "g", game="inverted-dice", players=["A", "B"], totals=[9, 7], winners=[0])
    frame = school.teacher.answers()
    columns = ["student", "lesson", "kind", "label", "prompt", "first", "text", "outcome", "detail"]
    assert list(frame) == list(seat.answers()) == columns and seat.answers().empty
    steps, guess = ada.progress.steps, book(school).in_room[1, ONE].guesses[0].options[0]
    assert frame[["lesson", "kind", "first", "text", "outcome"]].to_numpy().tolist() == [
        ["1", "step", "", f"1 of {len(steps) + 1}", ""],
        ["1", "prediction", "", guess, ""],
        ["1", "answer", "0.91", ada.question.key, "right later"],
        ["1", "answer", "From the tablet", "From the tablet", "written"],
        ["1", "answer", "From the laptop", "From the laptop", "written"],
        ["1", "sample", "", "10 trials", ""],
        ["", "game", "", "9 and 7", ""],
    ]
    assert frame.detail[0].splitlines() == [step.title for step in steps]
    teacher = tab(school)
    export = teacher.action("Answers (CSV)")
    teacher.deliver({"kind": "language", "languages": ["fr"]}).send(export)
    french = b64decode(teacher.widget._signal["download"]["data"]).decode("utf-8-sig")
    found = list(csv.reader(io.StringIO(french), delimiter=";"))
    for column in (2, 3, 4, 7):
        english = frame.iloc[:, column]
        assert all(
            row[column] != was for row, was in zip(found[1:-1], english, strict=False) if was
        )


def test_a_game_on_a_students_own_device_exports_a_row_for_each_player(school):
    ada, game = school.join("Ada"), finished_game("Ada", "=Pal")
    facts = facts_of(game) | {"players": list(game.players)}
    report(ada, "undone", **facts | {"totals": [1, 2]})
    report(ada, "undone", **facts)
    report(ada, "nameless", game="inverted-dice", players=[], totals=[120], winners=[])
    rows = table(tab(school), "Games (CSV)")
    assert [(row["Player"], row["Against"], int(row["Total"])) for row in rows] == [
        ("Ada", "'=Pal", game.totals[0]),
        ("'=Pal", "Ada", game.totals[1]),
        ("", "", 120),
    ]


def test_room_games_and_tournaments_export_as_columns():
    def game(seats, totals, winners, **more):
        summary = {"game": "odicey", "totals": totals, "winners": winners, "over": bool(winners)}
        return {"seats": seats, "summary": summary | more}

    room = [
        game([1, 2], [9, 9], [0, 1]),
        game([1, 2, 3, 4], [], [0, 2]),
        game([1, 2], [3, 0], []),
        game([1, 2], [0, 0], [], waiting=[1]),
    ]
    bout = {"tournament": 1, "game": "inverted-dice", "variant": "sprint", "round": 1, "student": 2}
    bout |= {"rival": None, "finished": True, "total": 40, "luck": 1.234, "skill": -2.5}
    reply = {"room": room, "records": [], "tournaments": [bout | {"points": None, "outcome": ""}]}
    _, *rows = game_rows(reply, dict(enumerate("ABCD", 1)))
    assert [(row[0], *row[6:9]) for row in rows[:-1]] == [
        *(("A", "B", 9, "shared"), ("B", "A", 9, "shared")),
        *(("A", "B, D", None, "won"), ("B", "A, C", None, "lost")),
        *(("C", "B, D", None, "won"), ("D", "A, C", None, "lost")),
        *(("A", "B", 3, "unfinished"), ("B", "A", 0, "unfinished")),
    ]
    assert rows[-1][:3] == ["B", "Tournament", "Same dice for all: sprint"]
    assert rows[-1][7:] == [40, "finished", None, 1.23, -2.5]


def test_a_peek_at_a_lesson_that_was_never_set_changes_no_total(school):
    ada = school.join("Ada")
    Pupil(ada, 2).go("Check 1").answer(True)
    peeking = Pupil(ada, 7)
    peeking.go(peeking.progress.steps[0].title).answer(True)

    def total():
        return school.teacher.gradebook().loc["Ada", ["Total", "Total out of"]].tolist()

    assert total() == [1, 3]
    school.set(lesson="7")
    school.set(lesson="8")
    assert total() == [2, 7]


def test_a_visitors_work_under_a_classmates_name_is_offered_only_to_that_classmate(school):
    ben, gus, visitor = school.join("Ben"), school.join("Gus"), Pupil(lesson=2)
    visitor.go("Check 1").answer(True).hand_in("ben")
    assert "Is it yours?" not in Pupil(gus, 2, shelf=visitor.page.shelf).page.text
    assert "Is it yours?" in Pupil(ben, 2, shelf=visitor.page.shelf).page.text
