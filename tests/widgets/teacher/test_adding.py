"""Adding a class from its list, and taking a room's work away as files."""

import io
from base64 import b64decode

import openpyxl
import pytest

from oddice.widgets.teacher.page import TeacherRoom
from tests.helpers.user import User

LIST = "Surname\tForename\tParent name\tID\nLane\tEve\tMay Lane\t1\nOkoro\tJo\tSam Okoro\t2"


def seated(school):
    return [seat["nickname"] for seat in school.teacher.call("GET", "roster")["students"]]


def previewed(teacher):
    return [name.text for name in teacher.page.select(".od-listed bdi")]


def test_the_teacher_taps_the_columns_that_make_a_name(school):
    before = seated(school)
    teacher = User(TeacherRoom(school.teacher)).click("Students").submit(names=LIST)
    assert previewed(teacher) == ["Eve Lane", "Jo Okoro"]
    assert previewed(teacher.click("1Forename")) == ["Lane", "Okoro"]
    assert "Which columns hold the names?" in teacher.click("1Surname").text
    assert not teacher.action("Add 2")
    teacher.click("Forename", "Add 2 students")
    assert seated(school) == [*before, "Eve", "Jo"]


def test_every_csv_is_also_a_workbook(school):
    teacher = User(TeacherRoom(school.teacher)).click("Gradebook")
    for name in ("Gradebook", "Attempts", "Answers", "Rolls", "Games"):
        text, book = (
            b64decode(teacher.click(f"{name} ({kind})").widget._signal["download"]["data"])
            for kind in ("CSV", "xlsx")
        )
        headings = next(openpyxl.load_workbook(io.BytesIO(book))[name].values)
        assert text.decode("utf-8-sig").splitlines()[0] == ",".join(headings)


def test_a_program_adds_a_pasted_list_once(school):
    before = seated(school)
    for _ in range(2):
        added = school.teacher.add_students("Lane, Eve\nOkoro, Jr., Jo")
        assert added == ["Eve Lane", "Jo Okoro Jr."]
    assert seated(school) == before + added
    with pytest.raises(ValueError, match="a student a line"):
        school.teacher.add_students(["Eve", "Jo"])


def test_a_program_is_warned_of_lines_that_might_be_students(school):
    assert school.teacher.add_students("Name\nEve\nJo\nTotal 2") == ["Eve", "Jo"]
    with pytest.warns(UserWarning, match="cy.dunn@x.test"):
        assert school.teacher.add_students("Al <al@x.test>; cy.dunn@x.test") == ["Al"]


def test_a_shortened_name_never_takes_anothers_seat_in_silence(school):
    ruiz, rojas = "Maria Fernanda Gonzalez Ruiz", "Maria Fernanda Gonzalez Rojas"
    school.teacher.add_students(ruiz)
    before = seated(school)
    for name in (ruiz, rojas):
        with pytest.warns(UserWarning, match=f"{name}.*another student"):
            school.teacher.add_students(name)
    assert seated(school) == before
    teacher = User(TeacherRoom(school.teacher)).click("Students", "Add students")
    text = teacher.submit(names=rojas).text
    assert rojas in text
    assert "another student" in text
    assert "They all have a seat" not in text


def test_the_preview_names_more_than_a_few_lines_left_out(school):
    pasted = "Eve\n" + "\n".join(f"kid{n}@x.test" for n in range(30))
    teacher = User(TeacherRoom(school.teacher)).click("Students").submit(names=pasted)
    assert "kid29@x.test" in teacher.text
