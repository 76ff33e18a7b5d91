"""Every table of rolls that oddice prints or exports reads back."""

from base64 import b64decode
from collections import Counter

import pytest

from oddice import inverted, widgets
from oddice.rooms.exports import ANSWER_COLUMNS
from oddice.sheets.files.writing import to_csv, to_xlsx
from oddice.sheets.reading import read_bytes
from oddice.sheets.samples import samples
from tests.helpers.user import User

FILES = samples() | {"faces": b"Face,Count\n1,900\n2,110\n3,80\n4,120\n5,100\n6,100"}
DICE = inverted.roll_faces(25, seed=3).tolist()
RESULTS = Counter(map(inverted.score, DICE))
DIE_HEADINGS = [f"Die {n}" for n in range(1, 6)]


@pytest.mark.parametrize("name", FILES)
def test_the_printed_report_reads_back(name):
    rolls = read_bytes(FILES[name])
    again, of = read_bytes(rolls.report().encode()), "face" if rolls.of_faces else "result"
    assert again.counts(of) == rolls.counts(of) != {}


@pytest.mark.parametrize("index", [True, False])
@pytest.mark.parametrize("name", FILES)
def test_the_frame_reads_back(name, index):
    rolls = read_bytes(FILES[name])
    again = read_bytes(rolls.to_frame().to_csv(index=index).encode())
    for of in ("result", "face", "student"):
        assert again.counts(of) == rolls.counts(of)


def test_a_rooms_everything_export_reads_back():
    rolls = [["=Ada", *dice, inverted.score(dice)] for dice in DICE] + [["Max", *[None] * 5, 9]]
    sheets = {
        "Rolls": [["Student", *DIE_HEADINGS, "Result"], *rolls],
        "Answers": [
            ANSWER_COLUMNS,
            *(["Max", "fair-die", "answer", n, "How many?", 7, 9, "right", ""] for n in range(9)),
            ["Max", "fair-die", "prediction", "shape", "Draw the results", "", "", "", "1 2 3 4 5"],
        ],
        "Games": [["Game"], ["Inverted Dice: Ada 120, Max 98"]],
    }
    for data in (to_xlsx(sheets), to_csv(sheets["Rolls"])):
        read = read_bytes(data)
        assert read.counts() == RESULTS + Counter([9])
        assert read.counts("student") == {"=Ada": 25, "Max": 1}


@pytest.mark.parametrize("gap", [[], [[]]])
@pytest.mark.parametrize("pooled", [True, False])
def test_lesson_twos_worksheet_reads_in_its_two_halves(gap, pooled):
    rows = []
    for half in (range(1, 11), range(11, 21)):
        rows += [["Result", *half], ["Guess", *[2] * 10], ["Mine", *(RESULTS[r] for r in half)]]
        rows += [["Class", *(9 * RESULTS[r] if pooled else "" for r in half)], *gap]
    times = 9 if pooled else 1
    assert read_bytes(to_csv(rows)).counts() == {r: times * n for r, n in RESULTS.items()}


def test_lesson_sevens_worksheet_reads_as_faces():
    seen = [5, 8, 9, 8, 10, 20]
    rows = [["Face", *range(1, 7)], ["Observed", *seen], ["Gap", *(n - 10 for n in seen)]]
    rolls = read_bytes(to_csv([*rows, ["Gap² ÷ 10", *((n - 10) ** 2 / 10 for n in seen)]]))
    assert (rolls.fit().of, rolls.fit().statistic) == ("face", pytest.approx(13.4))


def test_lesson_ones_worksheet_reads_by_its_dice():
    rows = [["Roll", "The dice", "Missing faces", "Their sum", "21 − faces seen"]]
    for number, dice in enumerate(DICE[:6], 1):
        steps = inverted.explain(dice)
        shown, missing = (" ".join(map(str, faces)) for faces in (dice, steps.missing))
        rows.append([number, shown, missing, steps.result, steps.result])
    assert read_bytes(to_csv(rows)).counts() == Counter(map(inverted.score, DICE[:6]))


@pytest.mark.parametrize("filled", [25, 10])
def test_the_printed_record_sheet_reads_even_if_it_is_not_full(filled):
    rows = [[n, *dice, inverted.score(dice)] for n, dice in enumerate(DICE[:filled], 1)]
    rows += [[n] for n in range(filled + 1, 26)]
    data = to_csv([["Name:", "Ada"], ["Roll", *DIE_HEADINGS, "Result"], *rows])
    assert read_bytes(data).counts() == Counter(map(inverted.score, DICE[:filled]))


@pytest.mark.parametrize("name", ["Counts", "Rolls"])
@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize(
    "dice", [{}, {"dice": 1}, {"dice": 8, "sides": 10}, {"weights": [1, 1, 1, 1, 1, 3]}]
)
def test_the_dice_labs_files_read_back_against_fair_dice_of_their_kind(name, plain, dice):
    lab = widgets.DiceLab(seed=1, **dice)
    user = User(lab)
    if plain:
        user.click("Ordinary sum")
    user.click("Roll 100")
    rolls = read_bytes(b64decode(user.click(f"{name} (CSV)").widget._signal["download"]["data"]))
    assert rolls.counts() == +Counter(dict(lab.counts))
    fair = inverted.sum_distribution if plain else inverted.distribution
    assert rolls.exact == fair(lab.dice, lab.sides)
