"""The one-page guide: thumb.py's rules in words, with examples."""

from typing import NamedTuple

from oddice.base.display import Drawable
from oddice.base.markup import Child, Html, h
from oddice.base.messages import figures, tr
from oddice.base.words import listed
from oddice.drawing import canvas
from oddice.drawing.dice import die_at
from oddice.drawing.prose import inline
from oddice.inverted.players import thumb

BEST_MEAN = 226.19
"""Best play's. Written out, so that the page needs no solver's table."""
TITLE = tr("Rules of thumb for Inverted Dice")


class Example(Drawable):
    """These `dice` with only these `boxes` open. What is kept is asked of the strategy."""

    def __init__(self, dice: tuple[int, ...], boxes: set[int], words: str) -> None:
        self.dice, self.boxes, self.words = dice, boxes, words

    @property
    def kept(self) -> tuple[int, ...]:
        return thumb.by_the_rules(self.boxes, self.dice, 1).values

    def describe(self) -> str:
        return tr("From {dice}, keep {kept}.", dice=listed(self.dice), kept=listed(self.kept))

    def svg(self) -> str:
        rerolled = [None] * (len(self.dice) - len(self.kept))
        before = (die_at(6 + 34 * i, 6, 32, face) for i, face in enumerate(self.dice))
        after = (
            die_at(212 + 34 * i, 6, 32, face) for i, face in enumerate([*self.kept, *rerolled])
        )
        arrow = canvas.line("M182 22h22m-7-7 7 7-7 7", canvas.INK, 2)
        return canvas.picture(386, 44, self.describe(), before, arrow, after)


class Rule(NamedTuple):
    words: str
    example: Example | None = None


RULES = (
    Rule(
        tr("""**Try for a big box.** Is your result under 13? Then look at each die whose face no
            other die shows. If your result plus that face is an open box of 13 or more, reroll
            just that die. If several dice fit, take the highest of them."""),
        Example(
            (1, 2, 2, 4, 5),
            {9, 14},
            tr("Only 9 and 14 are open. The result is 9, and 9 + 5 = 14. So reroll the 5."),
        ),
    ),
    Rule(tr("**Score.** If your result’s box is open, score it. Your turn is over.")),
    Rule(
        tr("""**Step up.** If your result plus a face that you can see is an open box, reroll every
            die with that face, and keep the others. If several faces fit, take the highest of
            them."""),
        Example(
            (1, 1, 3, 3, 6),
            {12, 14},
            tr("""Only 12 and 14 are open. The result is 11. Both 11 + 1 and 11 + 3 fit, and 3 is
                higher. So reroll the 3s."""),
        ),
    ),
    Rule(
        tr("""**Keep one of each.** If box 13, 14 or 15 is open, keep one 1 and one 2. If not, keep
            one 3, one 4, one 5 and one 6. Skip any face that you don’t have, and reroll all the
            other dice."""),
        Example(
            (2, 4, 4, 6, 6),
            {3},
            tr("Only 3 is open, and the result is 9. So keep one 4 and one 6."),
        ),
    ),
    Rule(
        tr("""**Score or cross out.** If your result’s box is open, score it. If not, cross out
            your highest open box from 16 to 20. If none of those is open, cross out your lowest
            open box.""")
    ),
)


class Guide:
    """It shows itself in a notebook. `mean` is what its rules score, and `best_mean` best play."""

    mean, best_mean = thumb.MEAN, BEST_MEAN

    def _repr_html_(self) -> str:
        return str(h("div", h("h2", TITLE), page(), style="max-width:50em"))

    def __repr__(self) -> str:
        return f"Guide(mean={self.mean}, best_mean={self.best_mean})"


def guide() -> Guide:
    """The printed guide's five rules of thumb, which `bot("thumb")` follows.

    >>> from oddice import inverted
    >>> inverted.guide().best_mean
    226.19
    """
    return Guide()


def page() -> Child:
    """All but the title. It needs no stylesheet, as a notebook has none of ours."""
    terms = tr("""Your **result** is the sum of the faces that no die shows. So when a face
        disappears, your result goes up by that face. A box is **open** until you score it or
        cross it out.""")
    order = tr("Look at all five dice, kept ones too. Follow the **first** rule that fits.")
    means = tr(
        """Follow exactly these rules, and your total averages **{mean}** points a game, with
        bonuses. Best play averages **{best}**. Both are calculated, not estimated, and one game
        can be far above or below. Can you find better rules?""",
        mean=figures(f"{thumb.MEAN:.2f}"),
        best=figures(f"{BEST_MEAN:.2f}"),
    )
    return [
        h("p", inline(terms)),
        h("h2", tr("After your first or second roll")),
        h("p", inline(order)),
        h("ol", map(_item, RULES[:-1])),
        h("h2", tr("After your third roll")),
        h("ol", _item(RULES[-1]), start=len(RULES)),
        h("h2", tr("How good are these rules?")),
        h("p", inline(means)),
    ]


def _item(rule: Rule) -> Html:
    example = rule.example is not None and h(
        "div",
        h("div", Html(rule.example._repr_html_())),
        h("em", inline(rule.example.words)),
        style="margin-top:0.4em",
    )
    return h("li", inline(rule.words), example, style="margin-bottom:0.9em")
