"""Marks across lessons, homework hand-ins, and the exports."""

import csv
import io
from base64 import b64decode, b64encode

import openpyxl
import pytest

from oddice.course.entries import game_entry
from oddice.course.exports import game_rows
from oddice.course.gradebook import Gradebook, Mark, likely_seat
from oddice.course.handins import Answer, HandIn
from oddice.course.questions import Choice, Number, Why
from oddice.registry import new_game
from oddice.rooms import gradebook, lifetime, seats, store
from oddice.rooms.limits import Refused
from oddice.rooms.work import Entry
from oddice.widgets.rooms.teacher import TeacherRoom
from tests.rooms.pupils import Pupil
from tests.widgets.user import User


def book(school):
    return Gradebook.from_reply(school.teacher.call("GET", "gradebook"))


def tab(school):
    return User(TeacherRoom(school.teacher)).click("Gradebook")


def homework(name, score, lesson="1"):
    answers = tuple(Answer(f"Q{n}", "?", attempts=("1",), right=n < score) for n in range(4))
    return HandIn(lesson, "Title", name, "2030-01-01 09:00", answers).to_json().encode()


def drop(teacher, *files):
    sent = {"files": [[f"file{n}", b64encode(f).decode()] for n, f in enumerate(files)]}
    return teacher.send(teacher.page.select_one("[data-files]")["data-files"], sent)


def downloaded(teacher, label):
    return b64decode(teacher.click(label).widget._signal["download"]["data"])


def table(teacher, label):
    return list(csv.DictReader(io.StringIO(downloaded(teacher, label).decode("utf-8-sig"))))


@pytest.mark.parametrize("lesson", [1, 7])
def test_a_mark_is_the_hand_ins_with_or_without_the_step_entry(school, lesson):
    ada = Pupil(school.join("Ada"), lesson)
    for title in ada.steps_of(Number):
        ada.go(title).answer(False, True)
    for title in ada.steps_of(Choice):
        ada.go(title).answer(False, True)
    for title in ada.steps_of(Why) + ada.steps_of((Number, Choice), extra=True):
        ada.go(title).answer(True)
    work = ada.progress.hand_in()
    assert work.score == len(ada.steps_of(Number)) > 0
    entries = school.teacher.call("GET", "gradebook/1")["entries"]
    school.join("Old").call("POST", "work", {"entries": [fields[:8] for fields in entries]})
    marks = book(school)
    assert (
        marks.mark(1, str(lesson))
        == marks.mark(2, str(lesson))
        == Mark(work.score, len(work.marked))
    )
    rows = table(tab(school), "Attempts (CSV)")
    asked = [answer.label for answer in work.answers if answer.attempts]
    assert [row["Question"] for row in rows if row["Student"] == "Ada"] == asked
    assert sum(int(row["Mark"] or 0) for row in rows if row["Student"] == "Ada") == work.score


def test_the_screen_the_files_and_the_frame_agree_and_names_stay_text(school):
    for name in ("=1+1", "<b>Ben", "Cy"):
        school.join(name)
    teacher = tab(school)
    drop(teacher, homework("=1+1", 3), homework("=1+1", 2, "3"), homework("<B>ben ", 1))
    assert "3 hand-ins were added" in teacher.text
    assert [row.get_text("|", strip=True) for row in teacher.page.select("tbody tr")] == [
        "<b>Ben|1/4 ⌂|–|1/4|25%",
        "=1+1|3/4 ⌂|2/4 ⌂|5/8|63%",
        "Cy|–|–|–",
    ]
    assert list(table(teacher, "Gradebook (CSV)")[1].values()) == [
        *("'=1+1", "3", "4", "2", "4", "5", "8", "62.5")
    ]
    sheet = openpyxl.load_workbook(io.BytesIO(downloaded(teacher, "Gradebook (xlsx)"))).active
    assert [cell.value for cell in sheet[3]] == ["=1+1", 3, 4, 2, 4, 5, 8, 62.5]
    assert sheet["A3"].data_type == "s"
    frame = book(school).to_frame()
    assert frame.loc["=1+1", "Lesson 3"] == 2
    assert frame["Total"].to_dict() == {"<b>Ben": 1, "=1+1": 5, "Cy": 0}


def test_the_better_of_room_and_homework_counts_and_a_hand_in_can_be_removed(school):
    ada = Pupil(school.join("Ada"))
    ada.answer(True)
    in_room, teacher = book(school).mark(1, "1"), tab(school)
    assert in_room.score == 1
    drop(teacher, homework("Ada", 0))
    assert book(school).mark(1, "1") == in_room
    drop(teacher, homework("Ada", 4))
    assert "already has a hand-in for this lesson, with 0 of 4" in teacher.text
    assert book(school).mark(1, "1") == in_room
    teacher.submit(seat="1")
    assert book(school).mark(1, "1") == Mark(4, 4, is_homework=True)
    teacher.click("Ada, ", "Remove this hand-in", "Yes")
    assert book(school).mark(1, "1") == in_room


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
    assert book(school).homework == {}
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
    monkeypatch.setattr(gradebook, "MOST_HAND_INS", 1)
    rooms = store.Store(database)
    opened = lifetime.open_room(rooms, "2")
    seats.join(rooms, opened["code"], "Ada", "a" * 32)
    with rooms.caller(opened["code"], opened["key"]) as teacher:
        for _ in range(2):
            assert gradebook.hand_in(teacher, 1, {"data": homework("Ada", 3).decode()})["taken"]
        with pytest.raises(Refused, match="up to 1 hand-ins"):
            gradebook.hand_in(teacher, 1, {"data": homework("Ada", 3, "2").decode()})
        assert Gradebook.from_reply(gradebook.marks(teacher)).total(1) == Mark(3, 4)
        assert gradebook.grid(teacher)["entries"] == gradebook.games(teacher)["own"] == []
    rooms.close()


def test_a_game_on_a_students_own_device_exports_a_row_for_each_player(school):
    game = new_game("inverted-dice", ["Ada", "=Pal"], "sprint")
    while not game.is_over:
        game = game.roll() if game.awaits_roll else game.play(game.legal_moves()[-1])
    old = Entry("", "game", "old", "Inverted Dice", text="120")
    school.join("Ada").call("POST", "work", {"entries": [game_entry(game, ""), old[:8]]})
    rows = table(tab(school), "Games (CSV)")
    assert {(row["Player"], row["Against"], int(row["Total"])) for row in rows} == {
        ("Ada", "'=Pal", game.totals[0]),
        ("'=Pal", "Ada", game.totals[1]),
        ("", "", 120),
    }


def test_room_games_and_tournaments_export_as_columns():
    def game(seats, totals, winners, **more):
        summary = {"title": "T", "totals": totals, "winners": winners, "over": bool(winners)}
        return {"seats": seats, "summary": summary | more}

    room = [
        game([1, 2], [9, 9], [0, 1]),
        game([1, 2, 3, 4], [], [0, 2]),
        game([1, 2], [3, 0], []),
        game([1, 2], [0, 0], [], waiting=[1]),
    ]
    bout = {"tournament": 1, "game": "inverted-dice", "variant": "sprint", "round": 1, "student": 2}
    bout |= {"rival": None, "finished": True, "total": 40, "luck": 1.234, "skill": -2.5}
    reply = {"room": room, "own": [], "tournaments": [bout | {"points": None, "outcome": ""}]}
    _, *rows = game_rows(reply, dict(enumerate("ABCD", 1)))
    assert [(row[0], *row[6:9]) for row in rows[:-1]] == [
        *(("A", "B", 9, "shared"), ("B", "A", 9, "shared")),
        *(("A", "B, D", None, "won"), ("B", "A, C", None, "lost")),
        *(("C", "B, D", None, "won"), ("D", "A, C", None, "lost")),
        *(("A", "B", 3, "unfinished"), ("B", "A", 0, "unfinished")),
    ]
    assert rows[-1][:3] == ["B", "Tournament", "Same dice for all: sprint"]
    assert rows[-1][7:] == [40, "finished", None, 1.23, -2.5]
