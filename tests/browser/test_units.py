from playwright.sync_api import expect

from tests.browser.visitor import PHONE


def test_a_unit_leads_from_the_home_page_through_its_lessons_to_its_paper(server, visitor):
    page = visitor().page
    page.goto(server.url)
    page.get_by_role("link", name="Plan the unit: Combined events").click()
    lessons = page.locator("h2 a")
    expect(lessons).to_have_count(5)
    addresses = [one.get_attribute("href") for one in lessons.all()]
    assert addresses == [f"/lessons/{number}" for number in (3, 10, 4, 5, 11)]

    page.get_by_role("link", name="Make the paper").click()
    expect(page.get_by_role("checkbox", name="Without replacement", exact=True)).to_be_checked()
    expect(page.get_by_role("checkbox", name="Expected value", exact=True)).not_to_be_checked()
    expect(page.get_by_role("combobox", name="Questions")).to_have_value("20")
    page.get_by_role("button", name="Make the paper").click()
    expect(page.locator(".od-exam-facts")).to_contain_text("Listing outcomes")
    made = page.locator(".od-exam-facts").inner_text()
    page.reload()
    expect(page.locator(".od-exam-facts")).to_have_text(made, use_inner_text=True)


def test_larger_text_and_a_tint_reach_every_page_and_tab_but_not_paper(server, visitor):
    reader = visitor(**PHONE)
    page, other = reader.page, reader.context.new_page()
    page.goto(server.url)
    other.goto(f"{server.url}lessons/4")
    box = other.locator(".od-widget > .od")
    expect(box).to_have_css("font-size", "16px")

    page.get_by_label("Text size and background").click()
    page.get_by_role("button", name="Larger").click()
    page.get_by_role("button", name="Blue").click()
    expect(page.locator(".od-look [aria-pressed=true]")).to_have_text(["Larger", "Blue"])
    reader.inspect("look-menu")
    expect(box).to_have_css("font-size", "21.6px")
    other.reload()
    expect(box).to_have_css("font-size", "21.6px")
    expect(other.locator("html")).to_have_css("background-color", "rgb(213, 230, 246)")
    assert other.evaluate("document.documentElement.scrollWidth") == 360
    other.emulate_media(media="print")
    expect(box).to_have_css("font-size", "14px")
