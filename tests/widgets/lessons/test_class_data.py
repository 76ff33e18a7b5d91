import base64
import io
import json
import random

import openpyxl

from oddice import widgets
from tests.helpers.learner import teacher
from tests.helpers.user import User, choose, chooser, upload

COUNTS = [0, 1, 4, 4, 6, 7, 7, 11, 10, 5, 11, 9, 0, 1, 2, 1, 0, 1, 0, 0]
TALLY = "Result,Total\n" + "".join(f"{r},{n}\n" for r, n in enumerate(COUNTS, 1))
SIX = "Score,Frequency\n1,9\n2,12\n3,10\n4,8\n5,11\n6,10\n"
ROLLS = "Name,Result\nAda,12\nBen,7\nCy,9\n"


def page():
    return User(widgets.ClassDice())


def total(user):
    return user.page.select_one(".od-sheet-total").text


def lit(user):
    return [cell["aria-label"].split(",")[0] for cell in user.page.select(".od-counted")]


def chosen(user):
    menus = ("Dice in a roll", "Sides", "Written as")
    return [chooser(user, menu).select_one("[selected]")["value"] for menu in menus]


def verdict(user):
    return " ".join(found.text for found in user.page.select(".od-neutral strong")).strip()


def charts(user):
    return len(user.page.select(".od-figure"))


def test_the_cells_that_count_are_lit_beside_their_total():
    user = teacher().submit(cells=ROLLS)
    assert (lit(user), total(user), verdict(user)) == (["B2", "B3", "B4"], "3 rolls", "3 rolls.")
    assert user.action("B2, 12, counted") and user.action("B1, Result, not counted")


def test_a_doubt_holds_the_verdict_back_until_the_selection_is_accepted():
    user = teacher().submit(cells=TALLY).submit(cells=SIX)
    assert (verdict(user), charts(user)) == ("", 0)
    user = teacher(user.click("Row 2").shelf)
    assert not verdict(user)
    user.click("They are right", "Row 2")
    assert verdict(user) == verdict(teacher(user.shelf)) == "60 rolls."


def test_rows_columns_and_blocks_are_switched_and_each_change_is_undone_after_a_reload():
    user = teacher().submit(cells="Ada,Ben,Cy\n12,7,9\n9,9,11\n10,7,13\n")
    assert lit(user.click("Column B", "Row 3")) == ["A2", "C2", "A4", "C4"]
    assert lit(user.click("C4", "A4", "Leave out")) == ["A2", "C2"]
    assert lit(user.click("B2", "Count")) == ["A2", "B2", "C2"]
    user = teacher(user.click("Back to the proposal").shelf)
    totals = [total(user)] + [total(user.click("Undo")) for _ in range(5)]
    assert totals == [f"{n} rolls" for n in (9, 3, 2, 4, 6, 9)]
    assert not user.action("Undo") and not user.action("Back to the proposal")


def test_no_verdict_is_shown_until_each_bad_cell_is_left_out():
    user = teacher().submit(cells="Result\n" + "9\n8\n" * 30 + "99\n7\n77\n")
    assert (total(user), verdict(user), charts(user)) == ("61 rolls", "", 0)
    assert not user.action("A62") and user.click("✗2 bad cells").action("A62, 99, a bad cell")
    assert not verdict(user.click("Leave out"))
    assert verdict(user.click("Leave out: A64")) == "61 rolls."


def test_every_cell_of_a_big_sheet_can_be_reached_and_a_block_spans_pages():
    headings = ",".join(f"Roll {n}" for n in range(1, 22))
    user = page().submit(cells=headings + ("\n" + "9,8,11," * 7) * 25)
    user.click("T25", "Later rows", "Later columns", "U26", "Leave out")
    assert total(user) == "521 rolls"
    assert user.submit(place="b2").action("B2, 8, counted")
    assert user.submit(place="ZZ999").action("U26, 11, not counted")
    assert "Type a cell" in user.submit(place="2b").text


def test_the_rolls_are_tested_against_the_dice_that_the_teacher_names():
    user = page().submit(cells="Total,Frequency\n" + "".join(f"{n},40\n" for n in range(2, 13)))
    choose(choose(user, "Dice in a roll", 2), "Written as", "sums").click("They are right")
    assert "give sums" in user.text and "That is surprising" in user.text
    assert not verdict(choose(user, "Dice in a roll", 1))
    assert "give faces" in choose(user, "Sides", 12).text
    again = user.reopened(widgets.ClassDice())
    assert (chosen(again), verdict(again)) == (["1", "12", "faces"], "440 rolls.")


def test_totals_are_lit_once_they_are_counted_in_place_of_their_dice():
    user = page().submit(cells="First,Second,Total\n4,3,7\n6,5,11\n6,3,9\n2,4,6\n")
    assert user.action("C2, 7, checked against its dice") and charts(user) == 2
    assert lit(user.click("Column A", "Column B")) == ["C2", "C3", "C4", "C5"]


def test_a_tally_is_made_a_list_and_a_tally_again():
    user = teacher().submit(cells="Result,Count\n7,3\n8,5\n9,4\n10,6\n")
    assert total(user.click("This is not a tally")) == "4 rolls"
    assert total(user.click("A2", "A5", "A tally’s values")) == "18 rolls"


def test_a_tally_is_typed_for_any_dice_and_comes_back_with_them():
    user = page().submit(count7="9", count12="1")
    assert "The tally has 10 rolls" in user.text and "give sums" in user.text
    assert "The tally has" not in choose(user, "Sides", 8).text
    assert user.page.select("[name=count16]")
    assert "too many results" in choose(user, "Dice in a roll", 100).text
    assert "The tally has 10 rolls" in choose(user, "Sides", 6).text


def test_corrections_that_an_earlier_release_stored_still_hold():
    user = teacher().submit(cells="Roll 1,Roll 2\n12,7\n9,9\n10,7\n")
    name, item = next((n, i) for n, i in user.shelf.items() if "file" in json.dumps(i))
    id, *where, _, time, _ = item["record"]
    data = {"file": id, "choices": json.dumps({"roles": {"B": "ignore"}, "turned": False})}
    user.shelf[name.replace(id, "old")] = item | {"record": ["old", *where, "choices", time, data]}
    later = teacher(user.shelf)
    assert verdict(later) == "3 rolls."
    assert verdict(later.click("Back to the proposal")) == "6 rolls."


def test_a_lesson_about_faces_reads_a_tally_of_six_as_faces():
    user = teacher(faces=True).submit(cells=SIX)
    assert (verdict(user), charts(user)) == ("60 rolls.", 1)
    assert chosen(user) == ["1", "6", "faces"]
    assert "surprising:" not in user.text


def test_a_file_that_will_not_open_hides_the_earlier_rolls_but_does_not_lose_them():
    user = upload(teacher().submit(cells=TALLY), b"PK\x03\x04broken", "9B.xlsx")
    assert "9B.xlsx" in user.text and "damaged" in user.text and not verdict(user)
    assert verdict(user.click("Go back")) == "80 rolls."


def test_each_sheet_of_a_workbook_is_counted_or_left_out():
    book = openpyxl.Workbook()
    book.active.title = "9B"
    book.create_sheet("Old").sheet_state = "hidden"
    for sheet, results in zip(book, ([12, 7, 9], [8, 11]), strict=True):
        for value in ["Result", *results]:
            sheet.append([value])
    book.save(file := io.BytesIO())
    user = upload(teacher(), file.getvalue())
    assert verdict(user) == "3 rolls."
    assert verdict(user.click("Old (hidden)", "All")) == "5 rolls."
    assert verdict(teacher(user.click("9B", "All").shelf)) == "2 rolls."
    assert [tab.text for tab in user.page.select(".od-sheet-tabs button")] == [
        "9B",
        "Old (hidden)✓",
    ]


def test_a_cell_and_a_files_name_stay_text():
    user = upload(teacher(), b"<u>Name</u>,Result\n<u>Ada</u>,12\nBen,7\n", "<u>.csv")
    assert "<u>Ada</u>" in user.text and not user.page.select("u")


def test_a_file_too_big_to_keep_says_so_and_its_verdict_is_kept():
    rng = random.Random(1)
    rows = "".join(f"x{rng.randbytes(150).hex()}x,{rng.randint(10, 15)}\n" for _ in range(400))
    user = upload(teacher(), f"Name,Result\n{rows}".encode())
    assert "too big for the browser to keep" in user.text
    assert len(json.dumps(user.shelf)) < 5_000
    later = teacher(choose(user.click("Row 2"), "Sides", 7).shelf)
    assert verdict(later) == "399 rolls." and "open the file again" in later.text
    assert total(upload(later, f"Name,Result\n{rows}".encode())) == "399 rolls"


def test_a_tally_and_a_file_are_kept_with_no_words_of_ours():
    user = teacher().submit(cells=ROLLS).submit(count8="5")
    later = teacher(user.shelf).deliver({"kind": "language", "languages": ["fr"]})
    assert verdict(later) == "3 lancers." and "Cellules collées" in later.text
    assert later.page.select_one("[name=count8]")["value"] == "5"
    assert "Pasted" not in json.dumps(user.shelf)


def test_the_same_file_opened_again_keeps_its_selection_and_is_kept_once():
    user = teacher().submit(cells=ROLLS).click("Row 2").submit(cells=ROLLS)
    assert verdict(user) == verdict(teacher(user.shelf)) == "2 rolls."
    assert json.dumps(user.shelf).count('"data"') == 1


def test_a_correction_reaches_another_tab():
    first = teacher().submit(cells="Roll 1,Roll 2\n12,7\n9,9\n10,7\n")
    teacher(first.shelf).click("Column B")
    assert verdict(first.hear_other_tabs()) == "3 rolls."


def test_rolls_of_other_dice_are_charted_beside_their_own_chances():
    lab = User(widgets.DiceLab(dice=2, seed=1)).click("Ordinary sum", "Roll 100", "Rolls (CSV)")
    user = upload(teacher(), base64.b64decode(lab.widget._signal["download"]["data"]))
    labels = [one.text for one in user.page.select(".od-figure text")]
    assert verdict(user) == "100 rolls." and "Sum" in labels
