from xml.etree.ElementTree import fromstring

import pytest

from oddice.base import catalogues
from oddice.base.language import speaking
from oddice.drawing import canvas
from oddice.drawing.diagrams import draw
from tests.helpers.diagrams import AWKWARD, BAG, COINS, OVERLAP, SPINS, TWO_WAYS


def texts(diagram):
    return [node.text for node in fromstring(draw(diagram)).iterfind(".//{*}text")]


@pytest.mark.parametrize(
    ("diagram", "words"),
    [
        (COINS, "A list of 4 outcomes. 2 are marked: H, T; T, H. 1 is ruled out."),
        (SPINS, "A grid, 2 by 3. 1 is marked: tails, green (7)."),
        (
            BAG,
            "A tree. red (5/8), which leaves red: 4, blue: 3, then red (4/7): 5/14, marked."
            " red (5/8), which leaves red: 4, blue: 3, then blue (3/7). blue (3/8): 0."
            " The bag holds red: 5, blue: 3.",
        ),
        (OVERLAP, "A Venn diagram. Only even: 12. Both: 6, marked. Only a six: 5. Neither: 13."),
        (
            TWO_WAYS,
            "A table. a six: nine (540, marked); Total (4,651, ringed)."
            " no six: nine (390); Total (3,125).",
        ),
    ],
)
def test_a_diagram_says_what_it_shows(diagram, words):
    assert fromstring(draw(diagram)).get("aria-label") == words


@pytest.mark.parametrize(
    ("diagram", "lit"), [(COINS, 2), (SPINS, 1), (BAG, 1), (OVERLAP, 1), (TWO_WAYS, 1)]
)
def test_what_is_lit_has_a_heavy_edge_as_well_as_a_colour(diagram, lit):
    boxes = fromstring(draw(diagram)).iterfind(".//{*}rect")
    assert sum(box.get("stroke") == canvas.INK for box in boxes) == lit


def test_a_lit_cell_is_in_its_row_and_column():
    places = {
        text.text: group.get("transform").removeprefix("translate(").rstrip(")").split()
        for group in fromstring(draw(SPINS)).iterfind(".//{*}g")
        for text in group.findall("{*}text")
    }
    assert places["7"] == [places["green"][0], places["tails"][1]]


def test_the_bag_is_drawn_before_and_after_a_draw():
    counters = [node.get("fill") for node in fromstring(draw(BAG)).iterfind(".//{*}circle")]
    assert (counters.count(canvas.RED), counters.count(canvas.BLUE)) == (5 + 4, 3 + 3)
    assert {"red: 5", "red: 4"} < set(texts(BAG))


def test_a_label_stays_text_and_a_huge_number_is_rounded():
    assert {"<b>", "1.168", "59"} < set(texts(AWKWARD[0]))


def test_numbers_follow_the_language():
    with speaking(catalogues.named("fr")):
        assert "4\N{NO-BREAK SPACE}651" in texts(TWO_WAYS)


def test_a_growing_tree_keeps_its_size_and_gives_nothing_away():
    young, whole = (fromstring(draw(BAG._replace(grown=stages))) for stages in (1, None))
    assert young.get("viewBox") == whole.get("viewBox")
    assert "4/7" not in young.get("aria-label")
    assert "7" not in texts(BAG._replace(grown=1))
    assert {"7", "14"} & set(texts(BAG._replace(grown=2))) == {"7"}
