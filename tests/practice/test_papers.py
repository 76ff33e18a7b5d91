from collections import Counter

import pytest
from bs4 import BeautifulSoup

from oddice import InvalidInput, practice
from oddice.base.markup import h
from oddice.course.questions import Verdict
from oddice.drawing.prose import inline
from oddice.practice import marks
from oddice.practice.curriculum import STATEMENTS, skills_for
from oddice.practice.papers import Changed, Paper

SKILLS = ["venn", "tree", "expected-count"]


def wordings(paper):
    return [one.wording for one in paper.questions]


def test_the_skills_share_the_questions_and_no_setting_comes_twice_too_soon():
    paper = practice.paper(SKILLS, level=2, questions=8, seed=1)
    assert Counter(one.skill for one in paper.asked) == dict(zip(SKILLS, (3, 3, 2), strict=True))
    settings = {practice.SKILLS[one.skill].setting(one.level, one.seed) for one in paper.asked}
    assert len(settings) == 8


def test_versions_ask_the_same_things_with_other_numbers_for_the_same_marks():
    a = practice.paper(SKILLS, 1, 12, seed=2).swapped(3)
    b = a.in_version("B")
    for one, other in zip(a.asked, b.asked, strict=True):
        skill = practice.SKILLS[one.skill]
        assert skill.setting(1, one.seed) is skill.setting(1, other.seed)
    assert len({*wordings(a), *wordings(b)}) == 24
    assert (a.marks, a.name) == (b.marks, b.name)


def test_a_swap_changes_one_question_and_the_link_gives_that_paper_again():
    paper = practice.paper(SKILLS, 3, 6, seed=3)
    swapped = paper.swapped(2).swapped(2)
    same = [a == b for a, b in zip(wordings(paper), wordings(swapped), strict=True)]
    assert same == [True, False, True, True, True, True]
    assert wordings(Paper.read(f"https://x.example/papers#paper={swapped.code}")) == wordings(
        swapped
    )


def test_a_link_that_is_cut_short_or_altered_never_passes_for_the_paper():
    code = practice.paper(SKILLS, 2, 5, seed=41).swapped(1).code
    for end in range(len(code)):
        with pytest.raises(InvalidInput, match="cut short"):
            Paper.read(code[:end])
    with pytest.raises(Changed, match="no longer") as refusal:
        Paper.read(code.replace("_41_", "_42_"))
    assert refusal.value.paper.seed == 42


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"skills": []}, "at least one skill"),
        ({"skills": ["ven"]}, '"ven" is not a skill'),
        ({"skills": "venn", "level": 4}, "from 1 to 3"),
        ({"skills": "venn", "questions": 41}, "from 1 to 40"),
        ({"skills": "venn", "seed": "x"}, "The seed"),
        ({"skills": SKILLS, "questions": 2}, "at least 3 questions"),
    ],
)
def test_a_paper_that_cannot_be_made_says_why(arguments, cause):
    with pytest.raises(InvalidInput, match=cause):
        practice.paper(**arguments)


def test_only_the_key_has_answers_and_its_steps_add_up_to_each_questions_marks():
    paper = practice.paper(practice.SKILLS, 2, 19, seed=5).in_version("B")
    assert "Answer:" not in paper.html()
    items = BeautifulSoup(paper.html(key=True), "html.parser").select(".od-exam > ol > li")
    for item, question, total in zip(items, paper.questions, paper.marks, strict=True):
        assert f"Answer: {question.spelled(question.key)}" in item.text
        shares = [int(one.text.split()[0]) for one in item.select("ul li > span") if one.text]
        assert sum(shares) == total


def test_right_boxes_earn_their_share_and_only_a_whole_answer_earns_all():
    right, wrong = Verdict(True), Verdict(False)
    assert (marks.earned(right, 3), marks.earned(wrong, 3)) == (3, 0)
    assert marks.earned(Verdict(False, "", (right,) * 5 + (wrong,)), 3) == 2


def test_every_statement_has_a_skill_and_every_standard_of_ours_can_be_ticked():
    assert all(map(skills_for, STATEMENTS))
    claimed = {one for skill in practice.SKILLS.values() for one in skill.standards}
    assert {one for one in claimed if ".OA." not in one} <= STATEMENTS.keys()


def test_a_key_has_each_questions_last_part_and_a_picture_where_the_question_has_one():
    paper = practice.paper(["expected-count", "complement", "tree"], 2, 15, seed=1)
    items = BeautifulSoup(paper.html(key=True), "html.parser").select(".od-exam > ol > li")
    parts = 0
    for item, question in zip(items, paper.questions, strict=True):
        assert item.select("figure") or not question.pictures()
        for box in getattr(question.shown, "below", ()):
            assert BeautifulSoup(str(h("p", inline(box.name))), "html.parser").text in item.text
            parts += 1
    assert parts


def test_every_printed_page_names_its_paper_and_version():
    paper = practice.paper(SKILLS, seed=1).in_version("B")
    page = f"od-{paper.name}-B"
    assert f'style="page:{page}"' in paper.html()
    footer = f'@page {page} {{ @bottom-center {{ content: "Paper {paper.name} · Version B · "'
    assert footer in paper.html()
