"""A real browser's storage, as an earlier release left it."""

from tests.browser.student import title
from tests.helpers import earlier
from tests.helpers.earlier import LAST, shelf_with

KEY = "oddice:/lessons/1|Lesson 1"
FILL = """() => {
  for (let size = 2 ** 20, n = 0; size >= 64; ) {
    try { localStorage[`filler ${n++}`] = "x".repeat(size); } catch { size /= 2; }
  }
}"""


def test_an_old_copy_opens_whole_and_goes_only_once_its_records_are_stored(server, visitor):
    then = earlier.expected(LAST)["copies"]["visitor-1-a"]
    (copy,) = shelf_with(earlier.copies(LAST)["visitor-1-a"]["stored"]).values()
    student = visitor()
    page = student.page

    def copies_left():
        return page.evaluate(
            "Object.values(localStorage).filter(v => v.includes('origins')).length"
        )

    def opens_whole():
        student.open(f"{server.url}lessons/1").sees(f"You got {then['score']} of {then['out_of']}")
        assert title(student) == "Hand in"

    page.goto(server.url)
    page.evaluate("([key, copy]) => (localStorage[key] = JSON.stringify([copy]))", [KEY, copy])
    # There is room for the copy on the shelf, but not for all its records.
    page.evaluate("copy => (localStorage.spare = JSON.stringify(copy) + 'x'.repeat(200))", copy)
    page.evaluate(FILL)
    page.evaluate("delete localStorage.spare")
    opens_whole()
    assert copies_left() == 1

    page.goto(server.url)
    page.evaluate(
        "Object.keys(localStorage).forEach(k => /^filler/.test(k) && delete localStorage[k])"
    )
    opens_whole()
    assert copies_left() == 0
    opens_whole()
