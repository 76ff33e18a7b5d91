"""Charts and verdicts follow the language, in SVG and in matplotlib."""

import re
from html import unescape

import pytest
from matplotlib.figure import Figure

import oddice
from oddice import inverted
from oddice.base.catalogues import named
from oddice.base.language import speaking
from oddice.base.messages import local
from oddice.chance.fit import fit
from oddice.drawing import charts

COUNTS = dict(zip(range(1, 7), [1900, 2100, 2000, 1950, 2050, 2000], strict=True))


def words(svg):
    found = re.findall(r'>([^<]+)<|aria-label="([^"]+)"', svg)
    return [" ".join(unescape(text or label).split()) for text, label in found]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", {"Result", "Number of rolls", "12,000 rolls", "2,000"}),
        ("fr", {"Résultat", "Nombre de lancers", "12 000 lancers", "2 000"}),
        ("es", {"Resultado", "Número de tiradas", "12 000 tiradas", "2 000"}),
    ],
)
def test_a_bar_charts_axes_legend_and_numbers(code, expected):
    with speaking(named(code)):
        assert expected <= set(words(charts.histogram(COUNTS, oddice.die(6))))


def test_a_distributions_description_has_the_languages_decimals():
    with speaking(named("fr")):
        said = " ".join(words(oddice.die(6).svg()))
    assert "moyenne de 3,50" in said and "16,7 %" in said


def test_a_figure_keeps_the_language_in_which_it_was_made():
    ax = Figure().subplots()
    with speaking(named("fr")):
        inverted.distribution().plot(ax, observed={9: 1200, 7: 34})
    ax.figure.draw_without_rendering()
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Résultat", "Fréquence")
    assert all(re.fullmatch(r"[\d,]+\s%", tick.get_text()) for tick in ax.get_yticklabels())
    assert " ".join(ax.get_legend().get_texts()[-1].get_text().split()) == "1 234 lancers"


@pytest.mark.parametrize(("code", "noun"), [("fr", "sommes"), ("es", "sumas")])
def test_a_verdict_is_stored_in_english_and_said_in_any_language(code, noun):
    verdict = fit(COUNTS, inverted.sum_distribution(1, 6)).describe()
    assert verdict.startswith("Fair dice would give sums at least this far from expected 2.9% of")
    with speaking(named(code)):
        assert noun in local(verdict) and "12,5" in local(verdict)
