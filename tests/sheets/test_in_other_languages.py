"""French and Spanish files are understood, and what is said of any file follows the language."""

import random
from base64 import b64decode
from collections import Counter

import pytest

from oddice import inverted, widgets
from oddice.base import catalogues
from oddice.base.language import speaking
from oddice.base.messages import local, tr, trc
from oddice.sheets.cells import read_cells
from oddice.sheets.files.opening import open_book
from oddice.sheets.files.writing import to_csv, to_xlsx
from oddice.sheets.proposing import propose
from oddice.sheets.reading import read_bytes
from tests.helpers.learner import teacher
from tests.helpers.user import User, upload

DICE = inverted.roll_faces(25, seed=3).tolist()
RESULTS = Counter(map(inverted.score, DICE))
DIE_HEADINGS = [tr("Die {n}", n=n) for n in range(1, 6)]


@pytest.fixture(params=["fr", "es"])
def language(request):
    return catalogues.named(request.param)


def written(language, rows):
    with speaking(language):
        data = to_csv(rows)
    assert data != to_csv(rows)
    return data


def said(code, text):
    with speaking(catalogues.named(code)):
        return " ".join(local(text).split())


def test_a_workbook_translates_messages_and_not_a_students_words():
    with speaking(catalogues.named("fr")):
        data = to_xlsx({tr("Rolls"): [[tr("Result"), "Result"], [0.25, 7776]]})
    [sheet] = open_book(data)
    assert (sheet.name, sheet.grid) == ("Lancers", [["Résultat", "Result"], ["0.25", "7776"]])


def test_a_rooms_rolls_and_the_record_sheet_read_back(language):
    for first, labels in ((tr("Student"), ["Ada"] * 25), (tr("Roll"), range(1, 26))):
        rows = [[a, *dice, inverted.score(dice)] for a, dice in zip(labels, DICE, strict=True)]
        rolls = read_bytes(written(language, [[first, *DIE_HEADINGS, tr("Result")], *rows]))
        assert (rolls.counts(), rolls.warnings) == (RESULTS, [])


def test_lesson_ones_worksheet_reads_by_its_dice(language):
    steps = [tr("The dice"), tr("Missing faces"), tr("Their sum"), tr("21 − faces seen")]
    rows = [[trc("column of numbered rolls", "Roll"), *steps]]
    for number, dice in enumerate(DICE[:6], 1):
        why = inverted.explain(dice)
        shown, missing = (" ".join(map(str, faces)) for faces in (dice, why.missing))
        rows.append([number, shown, missing, why.result, why.result])
    rolls = read_bytes(written(language, rows))
    assert (rolls.counts(), rolls.warnings) == (Counter(map(inverted.score, DICE[:6])), [])


def test_lesson_twos_worksheet_reads_in_its_two_halves(language):
    rows = []
    for half in (range(1, 11), range(11, 21)):
        rows += [[tr("Result"), *half], [trc("row of counts", "Guess"), *[2] * 10]]
        rows += [[trc("row of counts", "Mine"), *(RESULTS[r] for r in half)]]
        rows += [[tr("Class"), *(9 * RESULTS[r] for r in half)]]
    assert read_bytes(written(language, rows)).counts() == {r: 9 * n for r, n in RESULTS.items()}


def test_lesson_sevens_worksheet_reads_as_faces(language):
    seen = [5, 8, 9, 8, 10, 20]
    rows = [
        [tr("Face"), *range(1, 7)],
        [trc("count", "Observed"), *seen],
        [trc("from the expected count", "Gap"), *(abs(n - 10) for n in seen)],
        [tr("Gap² ÷ 10"), *((n - 10) ** 2 / 10 for n in seen)],
    ]
    assert list(read_bytes(written(language, rows)).counts("face").values()) == seen


@pytest.mark.parametrize("name", ["counts", "rolls"])
@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize("dice", [{}, {"dice": 8, "sides": 10}, {"weights": [1, 1, 1, 1, 1, 3]}])
def test_the_dice_labs_files_read_back(language, name, plain, dice):
    lab = widgets.DiceLab(seed=1, **dice)
    user = User(lab)
    if plain:
        user.click("Ordinary sum")
    user.click("Roll 100")
    english = b64decode(user.click(f"{name.title()} (CSV)").widget._signal["download"]["data"])
    headings = english.decode("utf-8-sig").splitlines()[0].split(",")
    with speaking(language):
        translated = ",".join(local(trc("heading", heading)) for heading in headings)
    assert not set(translated.split(",")) & set(headings)
    rolls = read_bytes(b"\n".join([translated.encode(), *english.splitlines()[1:]]))
    assert (rolls.counts(), rolls.warnings) == (+Counter(dict(lab.counts)), [])
    fair = inverted.sum_distribution if plain else inverted.distribution
    assert rolls.exact == fair(lab.dice, lab.sides)


@pytest.mark.parametrize(
    "headings",
    [
        "Pseudo;Premier dé;Deuxième dé;Troisième dé;Quatrième dé;Cinquième dé",
        "Élève;1er dé;2e dé;3e dé;4e dé;5e dé",
        "Prénom;Dé rouge;Dé bleu;Dé vert;Dé blanc;Dé noir",
        "Apodo;Primer dado;Segundo dado;Tercer dado;Cuarto dado;Quinto dado",
        "Alumno/a;1.º dado;2.º dado;3.º dado;4.º dado;5.º dado",
    ],
)
def test_a_teachers_own_headings_for_five_dice(headings):
    rolls = read_bytes(f"{headings}\nAda;2;3;5;5;6\nBen;1;1;1;1;1".encode())
    assert (rolls.counts(), rolls.counts("student")) == ({5: 1, 20: 1}, {"Ada": 1, "Ben": 1})


@pytest.mark.parametrize(
    "headings",
    [
        "Résultat;Effectif;Fréquence",
        "Somme des faces absentes;Combien de fois;Écart",
        "Resultado;Frecuencia absoluta;Frecuencia relativa",
        "Suma de las caras ausentes;¿Cuántas?;Diferencia",
    ],
)
def test_a_teachers_own_headings_for_a_tally(headings):
    rolls = read_bytes(f"{headings}\n7;3;0,3\n9;7;0,7".encode())
    assert (rolls.counts(), rolls.warnings) == ({7: 3, 9: 7}, [])


def test_how_a_file_was_read_is_said_in_each_language():
    rolls = read_bytes(b"No,Result,Count\n1,7,1200\n2,9,34\nTotal,,1234")
    assert said("fr", rolls.sentence) == (
        "Un tableau d’effectifs : résultats dans la colonne B, effectifs dans la colonne C."
        " On ignore la colonne A. 1 234 lancers."
    )
    assert said("es", rolls.notes[0]) == "Fila 4 («Total») omitida."


def test_a_question_and_a_bad_cell_are_said_in_each_language():
    asked = propose(read_cells(b"Result,Us\n7,3\n7,5\n9,4")).doubts[0]
    assert said("es", asked.words) == "¿Qué son los números de la columna B («Us»)?"
    [bad] = propose(read_cells(b"Result\n7\n9\n44")).counted.bad
    assert said("fr", bad.words) == (
        "Ligne 4, colonne A (« Result ») : « 44 » n’est pas un résultat de 1 à 20."
    )


def test_a_kept_verdict_is_not_headed_in_english_on_a_french_page():
    rng = random.Random(1)
    rows = "".join(f"x{rng.randbytes(150).hex()}x,{rng.randint(5, 15)}\n" for _ in range(400))
    kept = upload(teacher(), f"Name,Result\n{rows}".encode()).shelf
    text = " ".join(teacher(kept).deliver({"kind": "language", "languages": ["fr"]}).text.split())
    assert "Seuls ses effectifs ont été gardés." in text and "400 lancers" in text
    assert "A list of rolls" not in text
