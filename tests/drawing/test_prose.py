import pytest
from bs4 import BeautifulSoup

from oddice.drawing.prose import inline, plain, prose


def page(text):
    return BeautifulSoup(prose(text), "html.parser")


@pytest.mark.parametrize(
    ("text", "selector", "shown"),
    [
        ("# Odds", "h3", "Odds"),
        ("| a | b |\n| - | - |\n| 1 | **2** |", ".od-table td strong", "2"),
        ("[the rules](https://example.org/a)", "a[href='https://example.org/a']", "the rules"),
        ("[1](notes.html)", "a", "1"),
        ("```\nif a < b:\n    [1 2]\n```", "pre", "if a < b:\n    [1 2]\n"),
        ("`$1/2$`", "code", "$1/2$"),
        ("- a\n  - b", "li li", "b"),
        ("- a\n    - b", "li + li", "b"),
        ("One.\n\n        Two.\n\n    Three.", "p:nth-of-type(2)", "Two."),
        ("> Count rolls,\nnot sets.", ".od-key-idea p", "Count rolls,\nnot sets."),
        ("[2 3 5]: a roll", "[aria-label='2, 3 and 5']", ""),
        ("[missing 1 4]", "[aria-label='missing 1 and 4']", ""),
        ("2 &times; 3", "p", "2 × 3"),
        ("$(5/6)^5$", "msup mfrac", "56"),
        ('$2 * "sd"/sqrt(n)$', "mfrac msqrt", "n"),
        (r"$\frac{1}{6}$", "mfrac", "16"),
        (r"Win $5 with chance $\frac{1}{6}$, or $6.", "math", "16"),
        (r"Win $5 ($\frac16$)", "math", "16"),
        (r"$ \sqrt{n} $", "msqrt", "n"),
        (r"$\chi^{2} \times x_{10}$", "math:has(msup):has(msub)", "χ2×x10"),
        (r"$\binom{5}{2}$", "mfrac[linethickness='0']", "52"),
        (r"$\text{six} \approx 17% + 1$", "math", "six≈17%+1"),
        ("$$\n\\frac{1}{6}\n+ 1\n$$", "math[display=block]", "16+1"),
        (r"$\frac{1}$", "code", r"\frac{1}"),
        (r"$\fract{1}{6}$", "code", r"\fract{1}{6}"),
    ],
)
def test_markdown_dice_and_formulas(text, selector, shown):
    assert page(text).select_one(selector).text == shown


@pytest.mark.parametrize(
    "text",
    [
        "$5 or $6",
        "Between $5-$6, or $1.50/$2",
        "5$ or 6$",
        "$5 or $ 6",
        "<b onclick='x'>bold</b>",
        "<script>alert(1)</script>",
        "<!-- a note -->",
        "2 * 3 * 4 < 25",
    ],
)
def test_money_and_html_stay_text(text):
    assert [tag.name for tag in page(text).find_all()] == ["p"]
    assert page(text).text == plain(text) == text


def test_a_formula_or_a_link_runs_nothing():
    html = inline(r"$\text{<img src=x>} \href{javascript:x}{a} \style{top:0}{b}$ [c](javascript:x)")
    assert "&lt;img" in html
    assert not [word for word in ("<img", "javascript", "top:0") if word in html]


def test_an_image_travels_in_the_page_and_no_other_host_is_asked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my die.png").write_bytes(b"abc")
    (tmp_path / "big.png").write_bytes(bytes(1_000_001))
    (tmp_path / "marks.csv").write_text("abc")
    image = page("![A *die* & cup](<my die.png>)").img
    assert (image["src"], image["alt"]) == ("data:image/png;base64,YWJj", "A die & cup")
    assert "over the limit" in page("![](big.png)").text
    assert "no image marks.csv" in page("![](marks.csv)").text
    far = page("![A die](https://example.org/die.png)")
    assert (far.img, far.a.text) == (None, "A die")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("**Keep** [1 1], not [missing 2]: $1/6$", "Keep 1 1, not 2: 1/6"),
        (r"$\frac{a+b}{2} \times \left(\frac{5}{6}\right)^{5}$", "(a+b)/2×(5/6)^5"),
        (r"$\binom{5}{2}$ and $\sqrt{n}$", "(5 choose 2) and √n"),
    ],
)
def test_plain_words_for_a_marksheet(text, words):
    assert plain(text) == words
