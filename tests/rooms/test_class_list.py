import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oddice.base.errors import InvalidInput
from oddice.rooms.class_list import Listed, read_class_list
from tests.helpers.paths import REFERENCE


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
    assert names(pasted) == ["Ada Lovelace", "Ben Okri"]


def test_the_teacher_can_overrule_what_a_comma_means():
    assert names("Ada, Ben\nCy, Dee", True) == ["Ada", "Ben", "Cy", "Dee"]
    assert names("Lovelace, Ada", False) == ["Ada Lovelace"]
    assert names("Ada, Ben, Cy,\nDee, Eve") == ["Ada", "Ben", "Cy", "Dee", "Eve"]
    assert read_class_list("Ada\nBen").several_a_line is None


@pytest.mark.parametrize(
    "listed",
    [
        ["Student 1", "Student 2"],
        ["Max", "Min", "Ada"],
        ["Jimmy Page", "Peyton List", "Nom Nguyen", "Julia Child", "Ada 2", "Mathis", "Matías"],
        ["Ada Lane", "Grace Class", "Cy Dunn", "Al Register", "Dee Wong", "Jo Math"],
        ["Ada F", "Ben M", "Mei Li Si"],
        ["Test Pupil 1", "Test Pupil 2"],
        ["Ada 8B", "Ben 8C", "Christian", "Al", "De"],
        ["Student C", "Student D", "Student E", "Ada (class rep)"],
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


def test_a_number_before_an_initial_is_no_class():
    assert names("1 Ada Lane\n2 O'Neil Wu\n3 J. Dunn") == ["Ada Lane", "O'Neil Wu", "J. Dunn"]


def test_an_emails_recipients_may_take_several_lines():
    pasted = "Ada Lane <a@x.test>; Ben Wu <b@x.test>\nCy Dunn <c@x.test>; Di Roe <d@x.test>"
    assert names(pasted) == ["Ada Lane", "Ben Wu", "Cy Dunn", "Di Roe"]


@pytest.mark.parametrize(
    ("pasted", "lost"),
    [
        ("Ada Lane <a@x.test>; Okoro, Ben <b@x.test>; cy.dunn@x.test", ["cy.dunn@x.test"]),
        ('"cy@x.test" <cy@x.test>, Ada Lane <a@x.test>', ["cy@x.test"]),
        ("Ada Lane\nBen Okoro; Cy Dunn\nDee Wong", ["Cy Dunn"]),
        ("Red: Ada, Ben Blue: Cy, Dee", ["Ben Blue"]),
        ("Grace Class\nAda Lane\nBen Okoro: absent\nCy Dunn", ["Grace Class", "Ben Okoro: absent"]),
        ("Surname,Forename,ID\nLane,Ada,1\n,,2\nOkoro,Ben,3\nTotal 3,,", [",,2"]),
        ("Surname,Forename,Quiz\nPoints,,100\nLane,Ada,1\nOkoro,Ben,3", []),
    ],
)
def test_whatever_might_be_a_student_is_named_when_left_out(pasted, lost):
    read = read_class_list(pasted)
    assert set(lost) <= set(read.left_out)
    assert read.doubtful == lost


def test_a_preferred_name_gives_way_to_the_forename_where_it_is_blank():
    assert names(REGISTERS["some preferred"], False, [2]) == ["Ada", "Ben"]


def test_lines_without_a_name_are_reported():
    assert read_class_list("Name\nAda\nben@school.test").left_out == ["Name", "ben@school.test"]


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        (" \n", "no name"),
        ("\n".join(f"Kid{n}" for n in range(101)), "101 names"),
        ("x" * 100_001, "too long"),
        ("Ada\nB\0en", "control character"),
    ],
    ids=["blank", "many", "long", "control"],
)
def test_what_is_no_class_list_is_refused_with_its_cause(pasted, cause):
    with pytest.raises(InvalidInput, match=cause):
        read_class_list(pasted)


CASES = json.loads((REFERENCE / "class-lists.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES)
def test_the_reference_lists(case):
    found = names(case["pasted"])
    assert case["students"] in (found, len(found))


REGISTERS = {
    "sims": "Registration Group List\nClass: 8B/Ma\tTeacher: Mr Hardy\n\n"
    "Legal Surname\tLegal Forename\tMiddle name(s)\tGender\tDOB\tReg\n"
    "Lane\tAda\tMay\tF\t10 December 2012\t8B\nOkoro\tBen\t\tM\t1 March 2013\t8B\n"
    "Males: 1\tFemales: 1\nTotal 2\nPage 1 of 1",
    "sims preferred": "Legal Surname,Legal Forename,Preferred Surname,Preferred Forename\n"
    "Lane,Adelaide,Lane,Ada\nOkoro-Smith,Benjamin,Okoro,Ben",
    "sims marksheet": "Surname Forename\tReg Group\nAda Lane\t8B\nBen Okoro\t8B",
    "arbor": "Student\tYear Group\tPrimary Guardian Name\tHouse\n"
    "Lane, Ada\tYear 8\tEve Lane\tOak\nOkoro, Ben\tYear 8\tJo Okoro\tAsh",
    "arbor split": "Arbor Student ID,Legal First Name,Legal Last Name,Preferred First Name,Sex\n"
    "1,Ada,Lane,,Female\n2,Benjamin,Okoro,Ben,Male",
    "some preferred": "Surname\tForename\tPreferred Name\nLane\tAda\nOkoro\tBenjamin\tBen",
    "whole preferred": "Surname,Forename,Preferred Name\nLane,Ada,\nOkoro,Ben,Benny Okoro",
    "oneroster": "sourcedId,status,role,username,givenName,familyName,middleName\n"
    "1,active,student,alane,Ada,Lane,M\n2,active,student,bok,Ben,Okoro,",
    "camel case": "parentName,studentName\nEve Marsh,Ada Lane\nJo Gil,Ben Okoro",
    "snake case": "user_name,family_name,given_name\nalane,Lane,Ada\nbok,Okoro,Ben",
    "run together": "ROLE,SurName,GIVENNAME\nstudent,Lane,Ada\nstudent,Okoro,Ben",
    "pdf": "No  Name   Sex  Year\n1  Lane, Ada      F   8\n2  Okoro, Ben     M   8\nPage 1 of 1",
    "pdf with single spaces": "1 Lane, Ada F 08 123456\n2 Okoro, Ben M 08 123457",
    "pdf with dates": "Lane, Ada 10/12/2012\nOkoro, Ben 15/03/2013",
    "sex after a space": "Ada Lane Female\nBen Okoro Male",
    "room after a comma": "Ada Lane, Room 4\nBen Okoro, Room 5",
    "dashes": "1 - Ada Lane\n2.- Ben Okoro",
    "school": "Oakfield Academy\nClass register\nAda Lane\nBen Okoro\nPrinted on 1/9/26\nPage 1",
    "collège": "Collège Jean Moulin\nListe des élèves de 4e B\nAda Lane\nBen Okoro\nEffectif : 2",
    "instituto": "IES Miguel de Cervantes\nListado de alumnos\nLane, Ada\nOkoro, Ben",
    "anything over a title": "St Mary’s\nYear 8\nAda Lane\nBen Okoro",
    "subheadings": "Girls\nAda Lane\nBoys\nBen Okoro",
    "canvas": "Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (55)\n,,,,,Manual Posting\n"
    '    Points Possible,,,,,10.00\n"Lane, Ada",101,s1,alane,8B,9\n"Okoro, Ben",102,s2,bok,8B,7\n'
    '"Student, Test",999,,af31,8B,',
    "canvas split": "LastName,FirstName,ID\n    Points Possible,,\nLane,Ada,1\nOkoro,Ben,2",
    "classroom grades": "Last Name,First Name,Email Address,Dice quiz\nDate,,,12/09/2026\n"
    "Points,,,100\nClass average,,,80\nLane,Ada,a@school.test,90\nOkoro,Ben,b@school.test,70",
    "classroom people": "Teachers\nGodfrey Hardy\nStudents\n2 students\nAda Lane\nBen Okoro",
    "forms": "Timestamp\tWhat is your name?\tYour teacher’s name\n"
    "1/9/2026 9:00\tAda Lane\tHardy\n1/9/2026 9:01\tBen Okoro\tHardy",
    "powerschool": "Student_Number\tLastFirst\tGrade_Level\tMother\n"
    "1001\tLane, Ada\t8\tLane, Eve\n1002\tOkoro, Ben\t8\tOkoro, Jo",
    "powerschool scores": "Teacher Name:,Hardy\nClass:,Math 8\n\nStudent Num,Student Name,Score\n"
    '1001,"Lane, Ada",9\n1002,"Okoro, Ben",7',
    "pronote": "Liste des élèves de 4e B\nNom;Prénom;Prénom 2;Né(e) le;Sexe;Nom du responsable\n"
    "Lane;Ada;Marie;10/12/2012;Féminin;Lane\nOkoro;Ben;;15/03/2013;Masculin;Okoro\n2 élèves",
    "pronote notes": "Élève\tMoyenne\nAda Lane\t14,5\nBen Okoro\t12\nMoyenne de la classe\t13,25",
    "siecle": "Nom de famille;Nom d'usage;Prénom 1;Date de naissance\n"
    "Lane;;Ada;1/1/2013\nOkoro;;Ben;2/2/2013",
    "seneca": "Alumno/a,Estado Matrícula,Nombre Primer tutor,Unidad\n"
    '"Lane, Ada",Activa,Eva,2º ESO A\n"Okoro, Ben",Activa,Juan,2º ESO A',
    "itaca": "NIA;Apellido1;Apellido2;Nombre;Sexo\n1;Lane;Ruiz;Ada;M\n2;Okoro;Gil;Ben;H",
    "mexico": "No.\tApellido paterno\tApellido materno\tNombre(s)\tCURP\n"
    "1\tLane\tRuiz\tAda\tLARA12\n2\tOkoro\tGil\tBen\tOOGB13",
    "spanish list": "Matemáticas 2º ESO\nApellidos, Nombre\n1. Lane, Ada\n2. Okoro, Ben",
    "german": "Name;Vorname;Klasse\nLane;Ada;8b\nOkoro;Ben;8b",
    "wrapped cells": '"Legal\nSurname"\tForename\tAddress\n'
    'Lane\tAda\t"1 High St\nLeeds"\nOkoro\tBen\t',
    "two pages": "Surname\tForename\nLane\tAda\nSurname\tForename\nOkoro\tBen",
    "unknown heading": "Kid\tGender\tDOB\nAda Lane\tF\t1/1/13\nBen Okoro\tM\t2/2/13",
    "title alone": "8B maths, autumn\nAda Lane\nBen Okoro",
    "title over columns": "Autumn seating\nAda\tLane\nBen\tOkoro",
    "title over a line": "Year 8\nAda Lane, Ben Okoro",
    "introduced": "To: Ada Lane <a@school.test>, Ben Okoro <b@school.test>",
    "parents": "Ada Lane\tEve Marsh\nBen Okoro\tJo Okoro",
    "sex first": "F\tAda\tLane\nM\tBen\tOkoro",
    "sex after a comma": "Ada Lane, Female\nBen Okoro, Male",
    "class first": "8B\tAda Lane\n8C\tBen Okoro",
    "some inverted": "Ada Lane\nOkoro, Ben",
    "plain csv": "Ada,Lane\nBen,Okoro",
    "old mac": "Name\rAda Lane\rBen Okoro\r",
}


@pytest.mark.parametrize("system", REGISTERS)
def test_a_register_gives_its_students_and_nothing_else(system):
    assert names(REGISTERS[system]) == ["Ada Lane", "Ben Okoro"]


@pytest.mark.parametrize("line", ["Okoro, Jr., Ben", "Okoro, Ben, Jr.", '"Okoro, Jr., Ben"'])
def test_a_suffix_stays_with_its_surname(line):
    assert names(f"Lane, Ada\n{line}\nPatel, Cy") == ["Ada Lane", "Ben Okoro Jr.", "Cy Patel"]


def test_one_longer_name_splits_no_other():
    assert names("Lane, Ada\nCruz, Ana, Sol\nPatel, Cy") == ["Ada Lane", "Ana Cruz", "Cy Patel"]


def test_two_surnames_keep_their_first_name_and_a_house_joins_no_name():
    assert names("Gil Ruiz, Ana Sol\nPaz Rey, Leo") == ["Ana Sol Gil Ruiz", "Leo Paz Rey"]
    assert names("Gil Ruiz\tAna\nPaz Rey\tLeo") == ["Gil Ruiz Ana", "Paz Rey Leo"]
    assert names("Ada Lane\tOak\nBen Wu\tAsh\nCy Patel\tOak") == ["Ada Lane", "Ben Wu", "Cy Patel"]


def test_the_teachers_columns_overrule_ours_in_her_order():
    assert names(REGISTERS["sims"], False, [1]) == ["Ada", "Ben"]
    assert names(REGISTERS["sims"], False, [0, 1]) == ["Lane Ada", "Okoro Ben"]
    assert names(REGISTERS["sims"], False, []) == []


@given(st.text(alphabet='Ab 1,;\t\n\r":@.', max_size=40))
def test_any_text_is_read_or_refused(text):
    with suppress(InvalidInput):
        assert all(names(text))
