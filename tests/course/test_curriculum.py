"""The manual's table of the curriculum claims only what the course has."""

import re

import pytest

from oddice.course import LESSONS, lessons
from oddice.course.lessons.units import UNITS
from oddice.practice import SKILLS
from oddice.practice.curriculum import STATEMENTS, skills_for
from tests.helpers.paths import ROOT

MANUAL = (ROOT / "docs/teacher/lessons.md").read_text("utf-8")
ROWS = re.findall(r"(?m)^\| ((?:GCSE|CCSS) \S+).*?\| (.*?) \| (.*?) \| (.*?) \|$", MANUAL)


def test_the_units_have_every_lesson_and_every_skill():
    assert {number for unit in UNITS.values() for number in unit.lessons} == set(LESSONS)
    assert {skill for unit in UNITS.values() for skill in unit.skills} == set(SKILLS)


def test_all_of_gcse_and_of_grade_seven_is_met_practised_and_tested():
    wanted = [f"GCSE P{n}" for n in range(1, 10)] + [f"CCSS 7.SP.C.{n}" for n in range(5, 9)]
    whole = {name for name, _, skills, tested in ROWS if skills and "Only" not in tested}
    assert set(wanted) <= whole
    assert STATEMENTS.keys() <= {name for name, *_ in ROWS}


@pytest.mark.parametrize(
    ("statement", "met", "practised", "tested"), ROWS, ids=[r[0] for r in ROWS]
)
def test_a_row_names_real_steps_and_just_the_skills_and_papers(statement, met, practised, tested):
    places = {
        int(n): re.findall("“(.*?)”", titles) for n, titles in re.findall(r"(\d+): ([^;]+)", met)
    }
    assert places
    for number, titles in places.items():
        assert set(titles) <= {step.title for step in lessons.steps(number) if not step.extra}
    skills = skills_for(statement)
    assert practised == ", ".join(SKILLS[one].title for one in skills)
    units = (u for u in UNITS.values() if {*skills} & {*u.skills} and places.keys() & u.lessons)
    assert tested == (", ".join(unit.title for unit in units) or "Only in the lesson")
