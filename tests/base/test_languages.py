"""Messages, and the catalogues that translate them."""

import ast
import copy
import io
import pickle
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po

import oddice
from oddice.app.cli import main
from oddice.app.server.handlers import accepted
from oddice.base import catalogues, extraction, po
from oddice.base.errors import InvalidInput
from oddice.base.language import current, speaking
from oddice.base.markup import Redrawn, h, join
from oddice.base.messages import (
    PLACEHOLDER,
    changed,
    figures,
    known,
    local,
    sentences,
    tr,
    trc,
    trn,
)
from oddice.base.words import listed
from oddice.chance.percents import fraction_and_percent, percent
from oddice.drawing.prose import inline, plain, prose

HEADER = 'msgid ""\nmsgstr ""\n"Language: {}\\n"\n"Content-Type: text/plain; charset=utf-8\\n"\n\n'
FILLED_IN_LATER = ("oddice/app/room_pages/opening.py", "oddice/drawing/speech.py")
NBSP = "\N{NO-BREAK SPACE}"


@pytest.fixture
def read(tmp_path):
    def language(entries, code="de"):
        (tmp_path / "own.po").write_text(HEADER.format(code) + entries, "utf-8")
        return po.read(tmp_path / "own.po")

    return language


def entry(english, translation):
    return f'msgid "{english}"\nmsgstr "{translation}"\n\n'


def test_a_message_is_english_until_it_is_drawn(read):
    german, _ = read(entry("Hello, {name}.", "Hallo, {name}!") + entry("Roll", "Wurf"))
    hello, picture = tr("Hello, {name}.", name=h("b", "<Ada>")), Redrawn(lambda: h("i", tr("Roll")))
    with speaking(german):
        assert tr("Roll") == "Roll"
        assert join(hello, picture) == "Hallo, <b>&lt;Ada&gt;</b>!<i>Wurf</i>"
        assert h("p", title=tr("Roll"), data_key=tr("Roll")) == (
            '<p title="Wurf" data-key="Roll"></p>'
        )
        assert local(sentences(tr("Roll"), None, "Roll", trc("verb", "Roll"))) == "Wurf Roll Roll"
        assert local(changed(tr("Roll"), str.upper)) == "WURF"
        assert local(str(InvalidInput(tr("Roll")))) == local(plain(tr("Roll"))) == "Wurf"
        assert local(copy.deepcopy(tr("Roll"))) == "Wurf"
    assert join(hello, picture) == "Hello, <b>&lt;Ada&gt;</b>.<i>Roll</i>"
    assert pickle.loads(pickle.dumps(hello)) == hello


def test_a_users_braces_are_not_placeholders():
    assert tr("{a} and {b}", a="{b}", b="{a.__class__}") == "{b} and {a.__class__}"


def test_plurals_follow_the_languages_own_rule(read):
    forms = "".join(f'msgstr[{n}] "{{n}} {word}"\n' for n, word in enumerate(["a", "b", "c"]))
    polish, _ = read(f'msgid "{{n}} roll"\nmsgid_plural "{{n}} rolls"\n{forms}', "pl")
    with speaking(polish):
        said = [local(trn("{n} roll", "{n} rolls", n))[-1] for n in (0, 1, 2, 12, 22, 201, 1004)]
    assert "".join(said) == "cabcbcb"


@pytest.mark.parametrize("code", catalogues.BUILT_IN)
def test_numbers_follow_the_language(code):
    with speaking(catalogues.named(code)):
        assert local(figures("0.25, 7,776 and 12%.")) == f"0,25, 7{NBSP}776 and 12{NBSP}%."
        assert local(fraction_and_percent(1)) == f"1 (100{NBSP}%)"
        assert join(percent(0.125), " ", 0.5) == f"12,5{NBSP}% 0,5"
        drawn = inline(figures("$930/7,776 = 0.12$"))
    assert re.findall("<mn>(.*?)</mn>", drawn) == ["930", f"7{NBSP}776", "0,12"]


@pytest.mark.parametrize(
    ("translation", "cause"),
    [
        ("Hallo.", "lacks {name}"),
        ("{name} {name.__class__}", "has no {name.__class__}"),
        ("{name} [hier](https://example.org)", "link"),
        ("{name} ![](secret.png)", "link"),
        ("{name} <https://example.org>", "link"),
        ("{name} <ada.l@example.org>", "link"),
        ("[hier]{name}", "link"),
        ("{name}(elsewhere.html)", "link"),
    ],
)
def test_a_broken_entry_falls_back_to_english_and_spares_the_rest(read, translation, cause):
    german, faults = read(entry("Hello, {name}.", translation) + "nonsense\n" + entry("A", "B"))
    with speaking(german):
        assert local(sentences(tr("Hello, {name}.", name="Ada"), tr("A"))) == "Hello, Ada. B"
    assert cause in faults[-1]


def test_a_translation_that_lacks_its_closing_quote_is_left_out(read):
    german, faults = read('msgid "Next"\nmsgstr "Weiter\n\n' + entry("A", "B"))
    with speaking(german):
        assert local(sentences(tr("Next"), tr("A"))) == "Next B"
    assert "closing quotation mark" in faults[-1]


def test_a_translation_cannot_inject_markup(read):
    german, _ = read(entry("Roll", '<img src=x onerror=alert(1)>\\" onclick=\\"x'))
    with speaking(german):
        drawn = join(prose(tr("Roll")), inline(tr("Roll")), h("p", tr("Roll"), title=tr("Roll")))
    assert "<img" not in drawn
    assert drawn.count("&lt;img") == 4
    assert 'title="&lt;img src=x onerror=alert(1)&gt;&quot; onclick=&quot;x"' in drawn


def test_nor_can_a_formula_in_one(read):
    formula = r"$\\href{javascript:x}{a} \\style{color:red}{b} \\text{<img src=x>}$"
    german, faults = read(entry("Roll", formula))
    with speaking(german):
        drawn = inline(tr("Roll"))
    assert faults == [] and "&lt;img" in drawn
    assert not re.search('<img|href=|style="c', drawn)


def test_a_form_that_only_millions_take_may_be_empty(read):
    forms = 'msgstr[0] "un tiro"\nmsgstr[1] ""\nmsgstr[2] "{n} tiri"\n'
    italian, _ = read(f'msgid "{{n}} roll"\nmsgid_plural "{{n}} rolls"\n{forms}', "it")
    with speaking(italian):
        assert [local(trn("{n} roll", "{n} rolls", n)) for n in (1, 2)] == ["un tiro", "2 tiri"]


@pytest.fixture
def own_offer(monkeypatch):
    monkeypatch.setattr(catalogues, "_offered", dict(catalogues._offered))
    monkeypatch.setattr(catalogues, "_added", [])
    yield
    oddice.set_language(None)


def test_a_catalogue_is_compiled_once_for_a_class_and_again_when_edited(read, own_offer):
    catalogues.offer("de", "Deutsch", lambda: read(entry("A", "B"))[0])
    with ThreadPoolExecutor(30) as students:
        (german,) = set(students.map(catalogues.named, ["de"] * 30))
    assert german.translations.gettext("A") == "B"
    assert read(entry("A", "C"))[0].translations.gettext("A") == "C"


def test_what_a_catalogue_lacks_keeps_its_english_as_written(read):
    german, _ = read(entry("A", "") + "#, fuzzy\n" + entry("B", "C"))
    lacking = tr("A"), tr("B"), tr("- a\n- b"), known(""), *(trn("a", "b", n) for n in (-1, 0, 1))
    with speaking(german):
        assert list(map(local, lacking)) == ["A", "B", "- a\n- b", "", "b", "b", "a"]


def test_a_teacher_starts_from_a_file_and_tries_it(tmp_path, monkeypatch, capsys, own_offer):
    monkeypatch.chdir(tmp_path)
    assert [main(["language", code]) for code in ("pt-BR", "pt_br", "../x", "fr")] == [0, 1, 1, 0]
    assert "warning" not in capsys.readouterr().err
    file = tmp_path / "pt-br.po"
    edited = file.read_text("utf-8").replace('"Home"\nmsgstr ""', '"Home"\nmsgstr "Início"')
    file.write_text(edited, "utf-8")
    oddice.set_language("pt-br.po")
    assert (current().name, local(tr("Home"))) == ("Português (Brasil)", "Início")
    assert catalogues.find(["pt-PT"]) is current()
    with pytest.raises(InvalidInput, match='en, es, fr or pt-br, not "de"'):
        oddice.set_language("de")


def test_a_file_with_no_language_is_refused_by_cause(read, tmp_path):
    with pytest.raises(InvalidInput, match="name its language"):
        read(entry("A", "B"), code="")
    for words, encoding in (("ü", "cp1252"), ("B", "utf-16-le")):
        source = HEADER.format("de") + entry("A", words)
        (tmp_path / "old.po").write_bytes(source.encode(encoding))
        with pytest.raises(InvalidInput, match="UTF-8"):
            po.read(tmp_path / "old.po")


def test_a_browsers_first_language_on_offer_is_found():
    assert catalogues.find(["de", "fr-CA", "en"]).code == "fr"
    assert catalogues.find(["de"]) is None
    assert accepted("en;q=0.5, es-419, fr;q=0, ?") == ["es-419", "en"]


@pytest.fixture(scope="module", params=catalogues.BUILT_IN)
def built_in(request):
    path = catalogues.FOLDER / f"{request.param}.po"
    return path, read_po(io.BytesIO(path.read_bytes()))


def test_a_catalogue_is_up_to_date_and_whole(built_in):
    """To mend: `python -m oddice.base.extraction`, and fill in the empty entries."""
    path, catalogue = built_in
    ours = {(m.context, m.id) for m in catalogue if m.id}
    assert ours ^ {(m.context, m.id) for m in extraction.template() if m.id} == set()
    language, faults = po.read(path)
    assert faults == []
    assert [m.id for m in catalogue if m.id and not (m.string and all(m.string))] == []
    assert language.size == len(ours)
    assert "model-made" in catalogue.last_translator


def test_french_punctuation_never_starts_a_line():
    """A question mark after another is a hidden die, as in [? ? ?]."""
    catalogue = read_po(io.BytesIO((catalogues.FOLDER / "fr.po").read_bytes()))
    breaking = re.compile(r"« |(?<!\?) [»:;?!%]")
    assert [m.id for m in catalogue if m.id and breaking.search("".join(m.string))] == []


def test_a_catalogue_is_compiled_as_it_stands(built_in):
    """To mend: `python -m oddice.base.extraction`."""

    def entries(mo):
        return {(m.context, str(m.id)): m.string for m in read_mo(io.BytesIO(mo)) if m.id}

    path, _ = built_in
    assert entries(path.with_suffix(".mo").read_bytes()) == entries(po.compiled(path)[0])


def test_a_built_in_language_is_spoken_without_babel():
    program = "import oddice, sys; oddice.set_language('fr'); sys.exit('babel' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_a_translation_keeps_the_dice_formulas_and_emphasis(built_in):
    def marks(text):
        dice = sorted(re.findall(r"\[(?:missing )?[1-6? ]+\]", text))
        return dice, text.count("$"), text.count("**") % 2

    singular = [m for m in built_in[1] if m.id and not m.pluralizable]
    assert [m.id for m in singular if marks(m.id) != marks(m.string)] == []


def test_a_message_inside_another_or_an_f_string_is_found(tmp_path, monkeypatch):
    source = """# Translators: a note.\ntr("A {b}", b=f"{tr('B')}", c=[trn("C", "Cs", n["x"])])"""
    (tmp_path / "own.py").write_text(source)
    monkeypatch.setattr(extraction, "sources", lambda: [("own.py", tmp_path / "own.py")])
    found = [m for m in extraction.template() if ("own.py", 0) in m.locations]
    assert [m.id for m in found] == ["A {b}", "B", ("C", "Cs")]
    assert found[0].auto_comments == ["a note."]


def test_every_message_is_a_literal_and_is_given_its_placeholders():
    strays = []
    for name, path in extraction.sources():
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("tr", "trn", "trc"):
                words = node.args[: 1 if node.func.id == "tr" else 2]
                given = {word.arg for word in node.keywords}
                if not all(isinstance(one, ast.Constant) for one in words):
                    strays.append((name, node.lineno))
                    continue
                wanted = {found for one in words for found in PLACEHOLDER.findall(one.value)}
                if not given and name in FILLED_IN_LATER:
                    continue
                if wanted - ({"n"} if node.func.id == "trn" else set()) != given:
                    strays += [] if None in given else [(name, node.lineno)]
    assert strays == []


def test_a_spanish_list_changes_its_last_word_before_a_like_sound():
    lists = listed([7, 8], "or"), listed([8, 9], "or"), listed(["Ana", "Inés"]), listed([1, 8])
    with speaking(catalogues.named("es")):
        assert list(map(local, lists)) == ["7 u 8", "8 o 9", "Ana e Inés", "1 y 8"]
