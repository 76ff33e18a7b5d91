"""How tests/check_messages.py tells that a message is turned into plain English."""

import pytest

from oddice.base import catalogues
from oddice.base.language import speaking
from oddice.base.messages import local, tr
from oddice.course.work.outline import numbered
from tests.helpers.message_flow import Flow

ELSEWHERE = """
TITLE = tr("Warm up")
LABELS = {"easy": tr("Easy")}
PAIRS = [("easy", trc("level", "Easy"))]

def count(n: int) -> str:
    return trn("{n} roll", "{n} rolls", n)

@dataclass
class Step:
    id: str
    title: str

    @property
    def heading(self) -> str:
        return self.title

STEP = Step("warm-up", TITLE)
"""


def losses(code):
    imports = "from . import words\nfrom .words import TITLE, LABELS, PAIRS, Step, count\n"
    return Flow({"app/words.py": ELSEWHERE, "app/page.py": imports + code}).losses


@pytest.mark.parametrize(
    "code",
    [
        """f"{tr('Warm up')}!" """,
        "'1. ' + TITLE",
        "words.TITLE + '!'",
        "text = TITLE\ntext += '!'",
        "'%s %s' % (1, count(2))",
        "'{}!'.format(LABELS['easy'])",
        "tr('Hello, {name}.').format(name='Ada')",
        "TITLE.upper()",
        "draw.one_of([TITLE]) + '!'",
        "' '.join(draw.some(2, LABELS.values()))",
        "', '.join(LABELS.values())",
        "' '.join(map(count, [1, 2]))",
        "lines = []\nlines.append(TITLE)\n' '.join(lines)",
        "[f'{label}!' for _, label in PAIRS]",
        "def shout(text: str): return f'{text}!'\nshout(TITLE)",
        "def draw(step: Step): return f'{step.heading}!'",
        "def draw(say): return f'{say()}!'\ndraw(lambda: TITLE)",
        "class Page:\n def draw(self): return self.said + '!'\n def go(self): self.said = TITLE",
        "try: pass\nexcept InvalidInput as error: f'{error}!'",
        "f'{sentences(TITLE)} is the next step'",
        "f'({figures(share)})'",
        "raise InvalidInput(f'{TITLE} is not a step.')",
    ],
)
def test_a_planted_loss_is_found(code):
    assert [path for path, _, _ in losses(code)] == ["app/page.py"]


@pytest.mark.parametrize(
    "code",
    [
        "f'{TITLE!s} {local(TITLE)}' + str(TITLE)",
        "joined(', ', [TITLE] + [count(2)])",
        "[f'{name}!' for name, _ in PAIRS + list(LABELS.items())]",
        "def draw(step: Step): return f'{step.id}!'",
        "print(f'{TITLE}!')",
        "class Draw:\n def one_of(self, items): return items[0]\n"
        "def ask(draw: Draw): return draw.one_of([TITLE]), draw.one_of([1]) + 1",
        "raise InvalidInput(f'Give {listed(names)}, not {quote(name)}.')",
    ],
)
def test_what_is_no_loss_passes(code):
    assert losses(code) == set()


def test_a_users_own_f_string_is_english():
    with speaking(catalogues.named("fr")):
        assert f"{tr('Home'):>5}" + tr("Home") == " HomeHome"


def test_a_numbered_title_keeps_a_number_that_is_a_message():
    name = tr("{lesson} (link {n})", lesson="2", n=1)
    with speaking(catalogues.named("fr")):
        assert local(numbered(name, "Dé")) == "2 (lien 1). Dé"
