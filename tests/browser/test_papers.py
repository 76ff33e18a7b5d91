from playwright.sync_api import expect

from oddice.practice.papers import Paper, paper
from tests.helpers import serving


def test_a_teacher_makes_a_paper_swaps_a_question_and_opens_its_key(server, visitor):
    teacher = visitor()
    page = teacher.page
    page.goto(f"{server.url}papers")
    page.get_by_role("checkbox", name="Venn diagrams", exact=True).click()
    page.get_by_text("Tick by curriculum statement").click()
    page.get_by_role("checkbox", name="GCSE P2").click()
    expect(page.get_by_role("checkbox", name="How many to expect", exact=True)).to_be_checked()
    page.get_by_role("button", name="Make the paper").click()
    questions = page.locator(".od-exam > ol > li")
    expect(questions).to_have_count(10)
    first = Paper.read(page.url)
    assert first.skills == ("expected-count", "venn")

    page.get_by_role("button", name="Swap this question: 2").click()
    name = f"Paper {first.swapped(2).name}"
    expect(page.get_by_text(name)).to_be_visible()
    link = page.url

    colleague = visitor().page
    colleague.goto(link)
    expect(colleague.get_by_text(name)).to_be_visible()
    assert "Answer:" not in colleague.content()

    key = page.get_by_role("link", name="Answer key").get_attribute("href")
    page.goto(key)
    expect(page.get_by_text(name)).to_have_count(2)
    expect(page.get_by_text("Answer:")).to_have_count(20)
    assert serving.fetch(key, headers={"X-Forwarded-For": "192.0.2.1"})[0] == 403


def test_a_three_stage_tree_is_not_shrunk_to_fit(visitor):
    page = visitor().page
    page.set_content(paper("binomial", 1, 6, seed=5).html())
    sizes = page.locator("figure > svg").evaluate_all(
        "all => all.map((one) => [one.viewBox.baseVal.height, one.getBoundingClientRect().height])"
    )
    drawn, printed = max(sizes)
    assert drawn > 400 and printed > 0.8 * drawn
