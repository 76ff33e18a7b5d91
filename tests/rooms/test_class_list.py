import pytest

from oddice.errors import InvalidInput
from oddice.rooms.class_list import Listed, read_class_list


def names(text, *choice):
    return [student.nickname for student in read_class_list(text, *choice).students]


@pytest.mark.parametrize(
    "pasted",
    [
        "Ada Lovelace\nBen Okri",
        "\ufeff  Ada\u00a0 Lovelace \r\n\r\n\u200b\r\nBen Okri\r\n",
        "1. Ada Lovelace\n2) Ben Okri",
        "• Ada Lovelace\n- Ben Okri",
        "•\tAda Lovelace\n•\tBen Okri",
        "1.\tAda Lovelace\n2.\tBen Okri",
        "Ada Lovelace, Ben Okri",
        "Ada Lovelace; Ben Okri;",
        "Ada Lovelace <ada@school.test>; Ben Okri <b.okri@school.test>",
        "Ada\tLovelace\nBen\tOkri",
        "1041\tAda\tLovelace\t7B\tada@school.test\n1042\tBen\tOkri\t7B\tben@school.test",
        "Name\nAda Lovelace\nBen Okri",
        "Last name\tFirst name\tGender\nLovelace\tAda\tF\nOkri\tBen\tM",
        "ID,Student name,Tutor\n1,Ada Lovelace,Mr Hardy\n2,Ben Okri,Ms Noether",
        "Nachname;Vorname\nLovelace;Ada\nOkri;Ben",
        "Nom\tPrénom\nLovelace\tAda\nOkri\tBen",
        "Ada Lovelace\tF\nBen Okri\tM",
        "Élèves\nAda Lovelace\nBen Okri",
        "Pseudo\nAda Lovelace\nBen Okri",
        "Nom et prénom;Classe\nAda Lovelace;4e B\nBen Okri;4e B",
        "N°;NOM;Prénom(s);Né(e) le\n1;Lovelace;Ada;10/12/2012\n2;Okri;Ben;15/03/2013",
        "Nom de la classe;Nom d’usage;Prénom de l’élève\nQuatre;Lovelace;Ada\nQuatre;Okri;Ben",
        "Alumno/a\nAda Lovelace\nBen Okri",
        "Apodo\nAda Lovelace\nBen Okri",
        "Apellidos;Nombre\nLovelace;Ada\nOkri;Ben",
        "Apellido(s),Nombre(s),Grupo\nLovelace,Ada,Norte\nOkri,Ben,Sur",
        "Primer apellido\tSegundo apellido\tNombre\nLovelace\tByron\tAda\nOkri\tRuiz\tBen",
        "N.º;Nombre completo;Nombre del tutor\n1;Ada Lovelace;Hardy\n2;Ben Okri;Noether",
    ],
)
def test_a_list_is_read_as_people_paste_it(pasted):
    assert names(pasted) == ["Ada Lovelace", "Ben Okri"]


@pytest.mark.parametrize(
    "pasted",
    [
        "Lovelace, Ada\nOkri, Ben",
        '"Lovelace, Ada" <ada@school.test>; "Okri, Ben" <ben@school.test>',
        "Name\nLovelace, Ada\nOkri, Ben",
        "Apellidos y nombre\nLovelace, Ada\nOkri, Ben",
    ],
)
def test_a_surname_and_a_comma_are_one_student(pasted):
    assert names(pasted) == ["Lovelace, Ada", "Okri, Ben"]


def test_the_teacher_can_overrule_what_a_comma_means():
    assert names("Ada, Ben\nCy, Dee", True) == ["Ada", "Ben", "Cy", "Dee"]
    assert names("Lovelace, Ada", False) == ["Lovelace, Ada"]
    assert names("Ada, Ben, Cy,\nDee, Eve") == ["Ada", "Ben", "Cy", "Dee", "Eve"]
    assert read_class_list("Ada\nBen").several_a_line is None


@pytest.mark.parametrize(
    "listed",
    [
        ["Student 1", "Student 2"],
        ["Max", "Min", "Ada"],
        ["O'Neil", "Anne-Marie", "李明", "مريم", "R2D2", "=1+1", "<b>x</b>"],
    ],
)
def test_odd_names_are_kept_as_they_are(listed):
    assert names("\n".join(listed)) == listed


def test_namesakes_get_a_seat_each_and_long_names_are_shortened():
    long = "María Fernanda González Rodríguez"
    assert read_class_list(f"Ada\nADA\nAda 2\n{long}\n{long}").students == [
        Listed("Ada"),
        Listed("ADA 3", was_numbered=True),
        Listed("Ada 2"),
        Listed("María Fernanda G. R.", was_shortened=True),
        Listed("María Fernanda G. R. 2", was_shortened=True, was_numbered=True),
    ]


def test_lines_without_a_name_are_reported():
    assert read_class_list("Name\nAda\nben@school.test").left_out == ["Name", "ben@school.test"]


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        (" \n", "no name"),
        ("\n".join(f"Kid{n}" for n in range(101)), "101 names"),
        ("x" * 30_001, "too long"),
        ("Ada\nB\0en", "control character"),
    ],
    ids=["blank", "many", "long", "control"],
)
def test_what_is_no_class_list_is_refused_with_its_cause(pasted, cause):
    with pytest.raises(InvalidInput, match=cause):
        read_class_list(pasted)
