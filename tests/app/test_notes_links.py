from dataclasses import replace
from urllib.parse import urlsplit

from oddice.app.pages import papers, units
from oddice.app.pages.notebooks import built_in
from oddice.course import LESSONS, lessons
from oddice.course.tailoring import Tailoring
from oddice.course.work.outline import outline
from oddice.widgets.practice.choosing import linked
from tests.helpers.user import skimmed


def links(html):
    return [one.attrs["href"] for one in skimmed(html).css(".od-paper a")]


def test_a_link_in_the_notes_leads_from_the_home_page():
    plan = replace(lessons.plan(1), easier="[One](lessons/9) or [two](https://school.example/).")
    assert {"../lessons/9", "https://school.example/"} <= {*links(papers._notes(1, plan, "../"))}


def test_the_notes_lead_to_each_unit_that_has_the_lesson():
    found = links(papers.pages()["lessons/3/notes"]("/"))
    assert [one for one in found if "units" in one] == [
        "/units/first-chances",
        "/units/combined-events",
    ]


def test_every_link_in_the_notes_leads_somewhere():
    pages = papers.pages()
    routes = {*pages, *units.pages(), *(page.route for page in built_in() if not page.needs_server)}
    for number in LESSONS:
        found = [urlsplit(link) for link in links(pages[f"lessons/{number}/notes"]("/dice/"))]
        assert {one.path.removeprefix("/dice/") for one in found} <= routes
        practice = [linked(one.query) for one in found if one.path == "/dice/practice"]
        own = tuple(lessons.plan(number).skills)
        assert {one.level for one in practice if one and one.skills == own} >= {1, 3, None}
        for tailoring in (Tailoring.unpack(one.geturl()) for one in found if "t=" in one.fragment):
            assert tailoring.left_out <= {step.id for step in outline(Tailoring(tailoring.lesson))}
