"""A class's hand-ins as one sheet."""

from oddice.course.marks.hand_ins import HandIn
from oddice.course.marks.marksheet import Marksheet
from oddice.widgets.lessons import marksheet
from tests.helpers.logged import WHY, downloaded_as, homework, worked
from tests.helpers.tailorings import only
from tests.helpers.user import User, drop


def rows(*files):
    header, *rest = Marksheet(map(HandIn.parse, files)).marks()
    return [dict(zip(header, row, strict=True)) for row in rest]


def test_downloads_of_one_log_are_one_row_with_all_that_they_hold():
    one = downloaded_as("Ada", worked("visitor-1", 2, 2, ["From one tab"]))
    other = downloaded_as("ada", worked("visitor-1", 2, 0, ["From another"]))
    (row,) = rows(other, one, one)
    assert (row["Score"], row["Out of"]) == (2, 3)
    assert {*row["Check 3: written answer"].split(" | ")} == {"From one tab", "From another"}


def test_two_students_of_one_name_or_at_one_device_are_both_kept():
    assert [row["Score"] for row in rows(homework("Sam", 1), homework("Sam", 2))] == [1, 2]
    log = worked("visitor-1", 2, 1)
    found = rows(downloaded_as("Ada", log), downloaded_as("Ben", log))
    assert [row["Student"] for row in found] == ["Ada", "Ben"]


def test_versions_of_a_lesson_are_told_apart():
    links = None, only(2, "check-1"), only(2, "check-2", "check-4")
    files = [homework("Ada", 1, 2, link=link) for link in links]
    found = rows(*files)
    assert sorted(row["Out of"] for row in found) == [1, 2, 3]
    title = found[0]["Lesson"]
    assert [row["Lesson"] for row in found[1:]] == [f"{title}: lesson 2 (link {n})" for n in (1, 2)]
    page = drop(User(marksheet.Marksheet()), *files)
    assert [h2.text for h2 in page.page.select("h2")] == [row["Lesson"] for row in found]
    assert "More than one" not in page.text


def test_a_written_answer_is_in_the_score_once_it_is_marked():
    log = worked("seat-1-0", 2, 1, ["Nine has the most ways"])
    log.add("grade", WHY, mark=1, comment="", read=[log.records[-1].id])
    (row,) = rows(downloaded_as("Ada", log))
    assert (row["Score"], row["Out of"], row["Right first time"]) == (2, 4, 1)
