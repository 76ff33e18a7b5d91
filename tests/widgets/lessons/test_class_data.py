import base64
import io
import json
import random

import openpyxl

from oddice import widgets
from tests.helpers.learner import teacher
from tests.helpers.user import User, upload

COUNTS = [0, 1, 4, 4, 6, 7, 7, 11, 10, 5, 11, 9, 0, 1, 2, 1, 0, 1, 0, 0]
TALLY = "Result,Total\n" + "".join(f"{r},{n}\n" for r, n in enumerate(COUNTS, 1))
SIX = "Score,Frequency\n1,9\n2,12\n3,10\n4,8\n5,11\n6,10\n"
ROLLS = "Name,Result\nAda,12\nBen,7\nCy,9\n"


def chooser(user, label):
    fields = user.page.select("label:has(select)")
    return next(field.select_one("select") for field in fields if field.text.startswith(label))


def choose(user, label, value):
    return user.send(chooser(user, label)["data-change"], value)


def verdict(user):
    return " ".join(found.text for found in user.page.select(".od-neutral strong")).strip()


def charts(user):
    return len(user.page.select(".od-figure"))


def test_what_was_understood_comes_before_the_verdict():
    user = teacher().submit(cells=TALLY)
    assert verdict(user) == "80 rolls."
    assert "tally" in user.page.select_one(".od-class-file .od-prompt").text
    assert "od-class-file" in user.page.select_one(".od-class-file, .od-figure")["class"]
    assert [o["value"] for o in user.page.select(".od-preview [selected]")] == ["result", "count"]


def test_a_question_hides_every_verdict_until_one_tap_answers_it():
    user = teacher().submit(cells=TALLY).submit(cells=SIX)
    assert (verdict(user), charts(user)) == ("", 0)
    user = teacher(user.shelf)
    faces = next(b for b in user.page.select(".od-doubt button") if "face" in b.text.lower())
    user.send(faces["data-click"])
    assert (verdict(user), charts(user)) == ("60 rolls.", 1)
    assert "Face" in user.page.select_one(".od-figure").text
    assert verdict(teacher(user.shelf)) == "60 rolls."


def test_a_lesson_about_faces_reads_a_tally_of_six_as_faces():
    user = teacher(faces=True).submit(cells=SIX)
    assert (verdict(user), charts(user)) == ("60 rolls.", 1)
    assert chooser(user, "The numbers are").select_one("[selected]")["value"] == "faces"
    assert "surprising:" not in user.text


def test_a_file_that_will_not_open_hides_the_earlier_rolls_but_does_not_lose_them():
    user = upload(teacher().submit(cells=TALLY), b"PK\x03\x04broken", "9B.xlsx")
    assert "9B.xlsx" in user.text and "damaged" in user.text and not verdict(user)
    assert verdict(user.click("Go back")) == "80 rolls."


def test_sheets_are_switched_on_and_off():
    book = openpyxl.Workbook()
    book.active.title = "9B"
    book.create_sheet("Old").sheet_state = "hidden"
    for sheet, results in zip(book, ([12, 7, 9], [8, 11]), strict=True):
        for value in ["Result", *results]:
            sheet.append([value])
    book.save(file := io.BytesIO())
    user = upload(teacher(), file.getvalue())
    assert verdict(user) == "3 rolls."
    assert verdict(user.click("Old (hidden)")) == "5 rolls."
    assert verdict(teacher(user.click("9B").shelf)) == "2 rolls."
    assert "At least one sheet" in user.click("Old").text


def test_one_change_can_be_made_to_all_the_columns_after_it_and_undone():
    user = teacher().submit(cells="Ada,Ben,Cy,Dee\n12,7,9,8\n9,9,11,4\n10,7,13,8\n")
    assert verdict(user) == "12 rolls."
    assert verdict(choose(user, "Column B", "ignore").click("Do the same")) == "3 rolls."
    assert verdict(user.click("Undo")) == "12 rolls."


def test_turning_the_table_makes_its_rows_the_columns():
    user = teacher().submit(cells=ROLLS).click("Turn the table")
    assert chooser(user, "Row 2")
    assert verdict(user.click("Turn the table")) == "3 rolls."


def test_a_cell_and_a_files_name_stay_text():
    user = upload(teacher(), b"<u>Name</u>,Result\n<u>Ada</u>,12\nBen,7\n", "<u>.csv")
    assert "<u>Ada</u>" in user.text and not user.page.select("u")


def test_a_file_too_big_to_keep_says_so_and_its_verdict_is_kept():
    rng = random.Random(1)
    rows = "".join(f"x{rng.randbytes(150).hex()}x,{rng.randint(5, 15)}\n" for _ in range(400))
    user = upload(teacher(), f"Name,Result\n{rows}".encode())
    assert "too big for the browser to keep" in user.text
    assert len(json.dumps(user.shelf)) < 5_000
    later = teacher(user.shelf)
    assert verdict(later) == "400 rolls." and "open the file again" in later.text


def test_a_tally_and_a_file_are_kept_with_no_words_of_ours():
    user = teacher().submit(cells=ROLLS).submit(count8="5")
    later = teacher(user.shelf).deliver({"kind": "language", "languages": ["fr"]})
    assert verdict(later) == "3 lancers." and "Cellules collées" in later.text
    assert later.page.select_one("[name=count8]")["value"] == "5"
    assert "Pasted" not in json.dumps(user.shelf)


def test_the_same_file_opened_again_is_read_afresh_and_kept_once():
    user = teacher().submit(cells=ROLLS).click("Turn the table").submit(cells=ROLLS)
    assert verdict(user) == verdict(teacher(user.shelf)) == "3 rolls."
    assert not user.action("Undo") and json.dumps(user.shelf).count('"data"') == 1


def test_a_correction_reaches_another_tab():
    first = teacher().submit(cells="Ada,Ben\n12,7\n9,9\n10,7\n")
    choose(teacher(first.shelf), "Column B", "ignore")
    assert verdict(first.hear_other_tabs()) == "3 rolls."


def test_rolls_of_other_dice_are_charted_beside_their_own_chances():
    lab = User(widgets.DiceLab(dice=2, seed=1)).click("Ordinary sum", "Roll 100", "Rolls (CSV)")
    user = upload(teacher(), base64.b64decode(lab.widget._signal["download"]["data"]))
    labels = [one.text for one in user.page.select(".od-figure text")]
    assert verdict(user) == "100 rolls." and "Sum" in labels
