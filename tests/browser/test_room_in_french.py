"""A room's own scripts, in a French browser."""

import oddice
from tests.browser.visitor import PHONE


def test_joining_a_call_and_the_teachers_papers(server, visitor):
    room = oddice.open_room(server.url, lesson=None)
    ben = oddice.join_room(f"{server.url}join/{room.code}", "Ben")
    ada = visitor(locale="fr-FR", **PHONE)
    ada.page.goto(f"{server.url}join")
    ada.fill("Code de la salle", "XXX").fill("Pseudo", "Ada").button("Rejoindre").click()
    ada.sees("Il n’y a pas de salle")
    ada.fill("Code de la salle", room.code).button("Rejoindre").click()
    ada.sees("Bonjour, Ada.")

    ada.open(f"{server.url}lessons/1")
    seats = [seat for seat, _ in room.call("GET", "desk")["students"]]
    ben.call("POST", "games", {"id": "g", "game": "odicey", "seats": seats})
    ada.sees("Ben te lance un défi")
    ada.page.locator(".od-language summary").click()
    ada.page.locator("[data-language=es]").click()
    ada.sees("Ben te reta")

    teacher = visitor(locale="fr-FR")
    for paper, words in (("cards", "Ton code personnel"), ("sheet", "fermera aux élèves le")):
        teacher.page.goto(f"{server.url}room/{paper}#{room.member}")
        teacher.sees(words)
