"""One room in several languages. It stores no words of ours, and each page draws its own."""

import csv
import io
import json
import re
import time
import urllib.request
from base64 import b64decode
from datetime import date
from urllib.error import HTTPError

import openpyxl
import pytest

import oddice
from oddice.app.pages.layout import assets
from oddice.base import catalogues
from oddice.base.dates import day, moment
from oddice.base.language import ENGLISH, speaking
from oddice.base.messages import local
from oddice.course import LESSONS
from oddice.course.marks.hand_ins import HandIn
from oddice.course.own_questions import OwnQuestion
from oddice.course.questions import Choice, Why
from oddice.course.tailoring import Tailoring
from oddice.course.work.log import Log
from oddice.course.work.outline import outline
from oddice.course.work.records import Subject
from oddice.drawing.prose import plain
from oddice.rooms import descriptions
from oddice.rooms.client import DirectRoom, is_local
from oddice.rooms.limits import Refused
from oddice.widgets.lessons.marksheet import Marksheet
from oddice.widgets.projector.page import Projector
from oddice.widgets.rooms.tournament import Tournament
from oddice.widgets.teacher.page import TeacherRoom
from tests.helpers.direct_line import Line
from tests.helpers.pupils import Pupil
from tests.helpers.script import Script
from tests.helpers.user import User, downloaded, drop, switch


def said(code, words):
    with speaking(catalogues.named(code)):
        return local(words)


def desk(school, code):
    return User(TeacherRoom(school.teacher), languages=[code])


def rows(user, label):
    text = downloaded(user, label).decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text), csv.Sniffer().sniff(text.splitlines()[0], ",;")))


def post(school, path, body, secret="", kind="application/json"):
    """As a French page's script asks."""
    headers = {"Oddice-Language": "fr", "Content-Type": kind, "Authorization": f"Bearer {secret}"}
    asked = urllib.request.Request(school.url + path, json.dumps(body).encode(), headers)
    try:
        reply = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(asked)
    except HTTPError as refusal:
        reply = refusal
    with reply:
        return json.load(reply)


@pytest.mark.parametrize("way", ["pipe", "HTTP"])
@pytest.mark.parametrize("asking", ["en", "fr"])
def test_a_refusal_is_in_the_language_of_the_page_even_after_a_switch(school, way, asking):
    school.join("Ada"), school.join("Ben")
    room = school.teacher
    if way == "pipe":
        room = DirectRoom(school.url, *room.member.split("."), Line(school).ask)
    with speaking(catalogues.named(asking)), pytest.raises(Refused) as refusal:
        room.call("PATCH", "students/2", {"nickname": "Ada"})
    words = str(refusal.value)
    assert words == said("en", words) == 'Someone here is already called "Ada".'
    assert said("fr", words) == "Quelqu’un ici s’appelle déjà «\xa0Ada\xa0»."
    assert said("es", words) == "Aquí ya hay alguien que se llama «Ada»."


def test_a_script_is_answered_in_the_language_of_its_page(school):
    code, token = school.teacher.code, "t" * 32
    secret = school.join("Ada").member.partition(".")[2]
    taken = post(school, f"api/rooms/{code}/students", {"nickname": "Ada", "token": token})
    assert taken["needs"] == "personal_code" and "s’appelle déjà" in taken["error"]
    lost = post(school, "api/rooms/XXX/students", {"nickname": "Ben", "token": token})
    assert lost["error"].startswith("Il n’y a pas de salle")
    assert post(school, "api/room-file", {})["error"].startswith("Le fichier d’une salle")
    assert post(school, f"api/calls/{code}", {}, "wrong")["error"].startswith("Cette salle")
    assert "1 appareil s’est connecté" in post(school, "api/check", {"device": "a"})["words"]
    asked = {"id": "g", "game": "inverted-dice", "variant": "sprint", "seats": [2, 1]}
    school.join("Ben").call("POST", "games", asked)
    (call,) = post(school, f"api/calls/{code}", {}, secret)["calls"]
    assert "Ben te lance un défi" in call["html"] and "our sprint" not in call["html"]


@pytest.mark.parametrize("name", "join open teacher calls cards check seat sheet".split())  # noqa: SIM905
def test_a_script_has_no_words_of_its_own(name):
    code = re.sub(r"(?m)^\s*//.*", "", assets()[f"{name}.js"].decode())
    texts = [re.sub(r"\$\{.*?\}", "", text) for _, text in re.findall(r'(["`])(.*?)\1', code)]
    assert texts
    assert not [text for text in texts if re.search(r"^(?!Bearer)[A-Z][a-z]+[ .…]|’", text)]


def test_the_cards_the_sheet_and_dates_follow_the_language(school):
    school.join("Ada")
    code, key = school.teacher.member.split(".")
    assert "Ton code personnel" in post(school, f"api/rooms/{code}/cards", {}, key)["html"]
    sheet = post(school, "api/room-sheet", {"key": school.teacher.member})["html"]
    assert f"aux élèves le {school.teacher.expires:%d/%m/%Y à %H h %M}." in sheet
    assert said("es", day(date(2030, 1, 2))) == "02/01/2030"
    assert said("fr", moment("2026-03-02 09:40")) == "02/03/2026 à 09 h 40"
    assert moment("2026-03-02 09:40") == "2026-03-02 09:40" and moment("soon") == "soon"
    ending = descriptions.ending({"expires": 10**9, "erased": 2 * 10**9, "days_left": 1})
    assert time.strftime("on %Y-%m-%d at", time.localtime(10**9)) in ending


def test_the_teacher_reads_in_french_what_a_student_did_in_spanish(school):
    school.set(lesson="1")
    ada = Pupil(seat := school.join("Ada"))
    switch(ada.page, "es")
    title = ada.steps_of(Choice)[0]
    question = ada.go(title).question
    wrong = plain(next(option for option in question.options if option != question.answer))
    reply = plain(question.mark(wrong).reply)
    ada.page.click(said("es", wrong))
    ada.go(ada.steps_of(Why)[0]).page.submit(answer=str(question.wording))
    shown = [title, question.wording, wrong, reply]
    stored = json.dumps(school.teacher.call("GET", "gradebook/1"), ensure_ascii=False)
    assert all(said("fr", words) != words for words in (title, question.wording, reply))
    assert stored.count(question.wording[:20]) == 1 and "¿" not in stored and reply not in stored

    teacher = desk(school, "fr")
    assert all(said("fr", words) in teacher.text for words in shown)
    assert teacher.text.count(question.wording) == 1, "Her own words, though they are ours too."
    teacher.click(f"Ada, {said('fr', title)}")
    opened = teacher.page.select_one(".od-opened").text
    assert all(said("fr", words) in opened for words in shown)
    assert all(words in switch(teacher, "en").page.select_one(".od-opened").text for words in shown)

    switch(teacher, "fr").click("Carnet de notes", "Ada, ")
    opened = teacher.page.select_one(".od-opened").text
    assert all(said("fr", words) in opened for words in shown[:3])
    header, *attempts = rows(teacher, "Essais (CSV)")
    assert header[:5] == ["Élève", "Leçon", "Origine", "Question", "Énoncé"]
    assert [said("fr", words) for words in shown[:3]] in [row[3:6] for row in attempts]
    assert any(said("fr", reply) in row for row in rows(teacher, "Réponses (CSV)"))

    chosen = next(one for one in Script(seat, "1").held() if "option" in one.data)
    school.teacher.call("PATCH", "projector", {"view": "answer", "item": chosen.step})
    teacher.click("Projecteur", said("fr", wrong))
    assert school.teacher.call("GET", "projector")["answer"] == f"1/{chosen.id}"
    wall = User(Projector(school.teacher), languages=["es"]).text
    assert said("es", question.wording) in wall and said("es", wrong) in wall


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_version_of_each_question_is_read_from_its_record_in_any_language(lesson):
    for slot in (slot for step in outline(Tailoring(lesson)) for slot in step.questions):
        for variant, question in enumerate(slot.versions):
            log = Log("visitor-1", Subject(str(lesson)))
            log.add("try", slot.key, variant=variant, text="0.5", right=False)
            work = HandIn.parse(HandIn(log).to_json())
            (answer,) = (one for one in work.answers if one.attempts)
            assert said("fr", answer.prompt) == said("fr", question.wording) != question.wording
            assert said("fr", answer.attempts[0]) == "0.5"


def test_a_teachers_own_question_is_never_translated(school):
    """Not even if she types the very words of one of ours."""
    ours = next(slot for step in outline(Tailoring(2)) for slot in step.questions).versions[0]
    own = OwnQuestion("own-a", "choice", str(ours.wording)[:400], "Next", ("Next", "Back"))
    school.teacher.call(
        "POST", "tailorings", {"tailoring": Tailoring(2, questions=(own,)).packed()}
    )
    ada = Pupil(school.join("Ada"), 2).go("Teacher’s question 1")
    switch(ada.page, "es").click("Back")
    teacher = desk(school, "fr").click("Ada, Question 1 du professeur")
    opened = teacher.page.select_one(".od-opened")
    assert own.prompt in opened.text and opened.select_one("li bdi").text == "Back"
    (row,) = rows(teacher.click("Carnet de notes"), "Essais (CSV)")[1:]
    assert row[3:6] == ["Question 1 du professeur", own.prompt, "Back"]


@pytest.mark.parametrize("code", ["fr", "es"])
def test_every_export_has_its_headings_in_her_language_and_rolls_are_read_back(
    school, code, tmp_path
):
    school.join("Ada").add_rolls([[2, 3, 5, 5, 6], 18])
    teacher = desk(school, "en").click("Gradebook")
    export = teacher.action("Everything")

    def book():
        data = b64decode(teacher.send(export).widget._signal["download"]["data"])
        (tmp_path / "room.xlsx").write_bytes(data)
        sheets = openpyxl.load_workbook(io.BytesIO(data))
        return {words for sheet in sheets for words in (sheet.title, *next(sheet.values))}

    english = book()
    switch(teacher, code)
    assert len(english) > 30 and english & book() <= {"Total", "Points", "Question", "Date"}
    assert list(oddice.read_rolls(tmp_path / "room.xlsx")["result"]) == [5, 18]
    with speaking(catalogues.named(code)):
        assert school.teacher.gradebook().index.name == "Student"


def test_a_marksheet_is_in_her_language_whatever_the_hand_ins():
    ada = Pupil(lesson=2, languages=["es"])
    file = ada.go("Check 1").answer(True).hand_in("Ada")
    page = drop(User(Marksheet(), languages=["fr"]), file)
    title = said("fr", oddice.course.lessons.plan(2).title)
    assert title != HandIn.parse(file).title and title in page.text
    header, row = rows(page, "Télécharger en CSV")
    assert header[:2] == ["Élève", "Leçon"] and row[1] == title
    assert "Question 1\xa0: premier essai" in header


def test_names_that_we_make_up_follow_a_switch(school):
    ada = school.join("Ada")
    ada.call("POST", "games", {"id": "g", "game": "inverted-dice", "seats": [1]})
    school.set(names_hidden=True)
    teacher = desk(school, "en").click("Games", "Project:")
    assert "Player 1" in teacher.text
    assert "Joueur 1" in switch(teacher, "fr").text and "Player" not in teacher.text
    assert "Jugador 1" in User(Projector(school.teacher), languages=["es"]).text
    school.teacher.call("POST", "tournaments", {"kind": "odicey", "key": "k"})
    page = User(Tournament(ada))
    assert "Computer" in page.text
    assert "Ordenador" in switch(page, "es").text and "Computer" not in page.text


def test_a_database_in_trouble_is_explained_in_her_language(school):
    teacher = desk(school, "fr")
    with school.unopenable(), speaking(ENGLISH):
        assert "Impossible d’ouvrir la base de données" in teacher.wait().text
    assert "Impossible d’ouvrir" in teacher.wait().text and "n’arrive pas" in teacher.text
    assert "No se puede abrir" in switch(teacher, "es").text


def test_which_links_only_this_computer_can_open():
    assert all(is_local(f"http://{host}:8866/") for host in ("localhost", "127.0.1.1", "[::1]"))
    assert not any(is_local(f"http://{host}/") for host in ("192.168.1.5", "school.example", ""))
