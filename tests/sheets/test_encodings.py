"""Small class files, as each system saves them."""

import random

import pytest

from oddice import InvalidInput
from oddice.base.decoding import decoded
from oddice.sheets.files.opening import open_book
from oddice.sheets.reading import read_bytes

NAMES = {
    "en": "Ada Ben Zoë Oliver Amelia Harry O’Neil Siân Noah Renée Jack Mia José Seán Leo Freya",
    "fr": "Léa Chloé Inès Hugo Jérôme François Anaïs Noël Émile Éloïse Lucas Théo Benoît Hélène",
    "es": "José María Lucía Martín Álvaro Íñigo Nuria Begoña Raúl Adrián Pablo Ángela Inés Óscar",
    "de": "Jürgen Jörg Müller Lena Paul Björn Käthe Sören Weiß Anna Lukas Özlem Schäfer Finn Groß",
}
HEADINGS = {
    "en": ("Name", "Die", "Result"),
    "fr": ("Élève", "Dé", "Résultat"),
    "es": ("Nombre", "Dado", "Puntuación"),
    "de": ("Schüler", "Würfel", "Ergebnis"),
}


def tables(language):
    rng, (name, die, result) = random.Random(language), HEADINGS[language]
    for _ in range(40):
        names = rng.sample(NAMES[language].split(), rng.randint(3, 14)) * rng.choice([1, 1, 3])
        dice = ([one, *rng.choices("123456", k=5)] for one in names)
        yield [[name, *(f"{die} {n}" for n in range(1, 6))], *dice]
        yield [[name, result], *([one, str(rng.randint(1, 20))] for one in names)]


def saved(table, encoding, line_end):
    return "".join(";".join(row) + line_end for row in table).encode(encoding)


@pytest.mark.parametrize("language", NAMES)
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_windows_and_unicode_files_keep_every_letter(language, encoding):
    for table in tables(language):
        assert open_book(saved(table, encoding, "\r\n"))[0].grid == table


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
@pytest.mark.parametrize(
    "cell", ["ÍÑIGO", "ÉLÈVE", "O’Neil", "Miloš", "Lebœuf", "N°", "Année Été", "Ada™", "£3 – €2"]
)
def test_one_odd_cell_never_makes_a_file_a_macs(cell, encoding):
    table = [["Name", "Result"], [cell, "3"]]
    assert open_book(saved(table, encoding, "\r\n"))[0].grid == table


@pytest.mark.parametrize("line_end", ["\r\n", "\n", "\r\r\n"])
@pytest.mark.parametrize(
    "cell",
    ["MªÁngeles", "Ka\u2018iulani", "Ada\u2018s", "DÁvila", "Sa’id", "Anne–marie", "lost—redone"],
)
def test_windows_loses_only_on_clear_evidence(cell, line_end):
    assert cell in decoded(saved([["Name", "Result"], [cell, "3"]], "cp1252", line_end))


@pytest.mark.parametrize(
    "name",
    ["María", "Raúl", "Iñaki", "Ángel", "Óscar", "Jesús", "MUÑOZ", "FRANÇOIS", "O’Brien", "Jörg"],
)
def test_a_macs_line_ends_settle_a_lone_accent(name):
    table = [["Nombre", "Resultado"], [name, "5"], ["Ben", "9"]]
    assert open_book(saved(table, "mac_roman", "\r"))[0].grid == table


@pytest.mark.parametrize("name", ["José", "Iñaki", "Ramón", "Noël", "MUÑOZ", "O’Brien", "Müller"])
def test_clear_evidence_of_a_mac_needs_no_line_ends(name):
    assert name in decoded(saved([["Name", "Result"], [name, "3"]], "mac_roman", "\r\n"))


@pytest.mark.parametrize("cell", ["Иван", "李明", "⚀ ⚁ ⚂ ⚃ ⚄", "卌 卌", "Zoë 🎲"])
def test_valid_utf8_is_always_utf8(cell):
    assert open_book(f"Name\n{cell}\nBen\n".encode())[0].grid[1] == [cell]


@pytest.mark.parametrize("language", NAMES)
def test_a_macs_file_has_its_rolls_and_nearly_always_its_letters(language):
    spelled = 0
    for table in tables(language):
        on_a_mac, elsewhere = saved(table, "mac_roman", "\r"), saved(table, "utf-8-sig", "\n")
        assert read_bytes(on_a_mac).counts() == read_bytes(elsewhere).counts()
        spelled += open_book(on_a_mac)[0].grid == table
    assert spelled >= 76


@pytest.mark.parametrize("start", ["", "sep=;\r"])
def test_a_french_file_from_a_mac_keeps_its_names(start):
    text = f"{start}Élève;Résultat\rChloé;5\rFrançois;12\rInès;7\r"
    assert list(read_bytes(text.encode("mac_roman")).counts("student")) == [
        "Chloé",
        "François",
        "Inès",
    ]


def test_a_picture_is_no_table():
    with pytest.raises(InvalidInput, match="not a table"):
        open_book(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))


@pytest.mark.parametrize("name", ["Élodie", "Seán", "Ángel", "Müller", "ÍÑIGO", "O’Kane"])
def test_a_windows_file_stays_right_with_a_macs_line_ends(name):
    text = f"Name;Result\r{name};5\rBen;9\r"
    assert decoded(text.encode("cp1252")) == text
