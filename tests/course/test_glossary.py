import io
import re
from xml.etree import ElementTree

import pytest
from babel.messages.pofile import read_po

from oddice.base import catalogues
from oddice.base.language import key, speaking
from oddice.base.messages import local
from oddice.course.glossary import TERMS
from oddice.widgets.runtime.panel import Panel
from oddice.widgets.runtime.screen import Screen


def pattern(forms):
    wanted = (form.strip() for form in forms.split(",") if "!" not in form)
    either = "|".join(re.escape(form) for form in wanted)
    either = either.replace(r"\*", r"\w*").replace(r"\#", r"\d+").replace(r"\ ", r"\s")
    return re.compile(rf"(?<!\w)({either})(?!\w)", re.IGNORECASE)


@pytest.mark.parametrize("code", ["en", *catalogues.BUILT_IN])
def test_each_meaning_is_one_sentence_that_names_its_term_and_has_a_wordless_picture(code):
    with speaking(catalogues.named(code)):
        for name, term in TERMS.items():
            meaning = local(term.meaning)
            assert re.fullmatch(r"[^.!?]*\*\*[^.!?]+\*\*[^.!?]*\.", meaning), name
            picture = ElementTree.fromstring(term.picture())
            assert len(picture) > 2, name
            labels = "".join(text.text or "" for text in picture.iterfind(".//{*}text"))
            assert not any(map(str.isalpha, labels)), name


@pytest.mark.parametrize("code", catalogues.BUILT_IN)
def test_a_term_is_found_in_the_translations_of_the_sentences_that_have_it(code):
    language = catalogues.named(code)
    own = {key(term.meaning) for term in TERMS.values()}
    entries = (
        one
        for one in read_po(io.BytesIO((catalogues.FOLDER / f"{code}.po").read_bytes()))
        if one.id and not one.context
    )
    firsts = ((m.id[0], m.string[0]) if m.pluralizable else (m.id, m.string) for m in entries)
    pairs = [(one, re.sub(r"\{\w+\}", "5", said)) for one, said in firsts if key(one) not in own]
    lost = []
    for name, term in TERMS.items():
        with speaking(language):
            ours, theirs = pattern(term.forms), pattern(local(term.forms))
        said = [translation for english, translation in pairs if ours.search(english)]
        if said and not any(map(theirs.search, said)):
            lost.append(name)
    assert lost == []


class Still(Panel):
    def render(self):
        return "Your port"


def test_a_click_carries_no_terms_and_a_picture_travels_only_when_asked_for():
    screen = Screen(Still(), "still")
    screen.receive({"kind": "hello", "languages": ["fr"]})
    assert ["sea", "game", "mer"] in screen.signal["reading"]["terms"]
    assert "<svg" not in str(screen.signal)
    screen.receive({"seq": 1, "action": "none"})
    assert not {"reading", "meaning"} & set(screen.signal)
    screen.receive({"kind": "meaning", "term": "sea"})
    name, shown = screen.signal["meaning"]
    assert name == "sea"
    assert "<svg" in shown
    assert "La <strong>mer</strong>" in shown


@pytest.mark.parametrize("name", ["kraken", None, ["sea"], {}])
def test_an_unknown_term_has_no_meaning(name):
    screen = Screen(Still(), "still")
    screen.receive({"kind": "meaning", "term": name})
    assert (screen.signal["meaning"], screen.html) == (None, "Your port")
