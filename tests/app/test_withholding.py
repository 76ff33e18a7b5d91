"""What a static site without keys sends of the lessons."""

import sys
from types import ModuleType

import pytest
from bs4 import BeautifulSoup

from oddice.app.pages import notebooks
from oddice.app.pages.home import home
from oddice.app.site.withholding import notes_and_keys
from oddice.base import catalogues, po
from oddice.base.language import key
from oddice.course import LESSONS, lessons
from oddice.course.plan import Activity


@pytest.fixture(scope="module")
def withheld():
    return notes_and_keys()


def test_no_line_of_the_notes_or_a_key_is_sent_in_any_language(withheld):
    python = key(b" ".join(withheld.modules.values()).decode())
    whole = (catalogues.FOLDER / "fr.mo").read_bytes()
    french = po.compiled(catalogues.FOLDER / "fr.po", without=withheld.messages)[0]
    for plan in lessons.plans().values():
        expected = [item.expect for item in plan.worksheet if isinstance(item, Activity)]
        lines = [*plan.ask, *plan.wrong.values(), plan.easier, plan.harder, *expected]
        for line in (key(one.template) for one in lines if hasattr(one, "template")):
            assert line.encode() in whole
            assert line.encode() not in french and line not in python
        assert plan.title.encode() in french


def test_what_is_left_of_each_lesson_has_the_same_steps_and_checks(withheld, monkeypatch):
    assert len(withheld.modules) == len(lessons.plans())
    for path, source in withheld.modules.items():
        whole = sys.modules[path.removesuffix(".py").replace("/", ".")]
        left = ModuleType(whole.__name__)
        monkeypatch.setitem(sys.modules, whole.__name__, left)
        exec(source, vars(left))
        assert repr(left.steps()) == repr(whole.steps())
        assert (len(left.PLAN.check), left.PLAN.worksheet) == (len(whole.PLAN.check), ())


@pytest.mark.parametrize(("keys", "count"), [(False, 0), (True, 2 * len(LESSONS))])
def test_the_home_page_links_to_notes_and_keys_only_where_they_are(keys, count):
    drawn = BeautifulSoup(home(notebooks.built_in(), "", served=False, keys=keys), "html.parser")
    assert len(drawn.select("a[href$='/notes'], a[href$='/key']")) == count
    assert len(drawn.select("a[href$='/worksheet']")) == len(LESSONS)
