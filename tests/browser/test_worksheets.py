"""A teacher copies one side for each student."""

import pytest

from oddice.course.lessons import plans


@pytest.mark.parametrize("language", ["en", "fr", "es"])
def test_every_worksheet_fits_one_side_of_a4_and_of_letter(server, visitor, language):
    page, sides = visitor(locale=language).page, {}
    for number in plans():
        page.goto(f"{server.url}lessons/{number}/worksheet")
        assert page.get_attribute("html", "lang") == language
        for paper in ("A4", "Letter"):
            sides[number, paper] = page.pdf(format=paper).count(b"/Type /Page\n")
    assert sides == dict.fromkeys(sides, 1)
