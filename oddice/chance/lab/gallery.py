"""Questions to start from, each under a title that doesn't give its answer away."""

from functools import cache

from oddice.base.messages import tr
from oddice.chance.lab.menus import Clause
from oddice.chance.lab.question import Question, Statement
from oddice.chance.lab.things import Bag, Cards, Coins, Dice, Spinner

FIRST = Question((Dice(6, 2),), Statement((Clause("total", ">=", "10"),)))


def _all(*clauses: Clause) -> Statement:
    return Statement(clauses)


def _either(*clauses: Clause) -> Statement:
    return Statement(clauses, any_will_do=True)


def _some(counted: str) -> Clause:
    return Clause("count", ">=", "1", counted)


@cache
def gallery() -> dict[str, Question]:
    two, five = (Dice(6, 2),), (Dice(6, 5),)
    nine = _all(Clause("inverted", "==", "9"))
    return {
        tr("Seven with two dice"): Question(two, _all(Clause("total", "==", "7"))),
        tr("The same colour twice"): Question(
            (Spinner({"red": 6, "blue": 4, "yellow": 2}, 2),),
            _all(Clause("spinner 1", "same", "spinner 2")),
        ),
        tr("Two reds from the bag"): Question(
            (Bag({"red": 5, "blue": 3}, 2),),
            _all(Clause("bag 1", "==", "red"), Clause("bag 2", "==", "red")),
        ),
        tr("A heart or a king"): Question(
            (Cards(),), _either(Clause("cards 1", "==", "hearts"), Clause("cards 1", "==", "kings"))
        ),
        tr("Inverted Dice: a 9 in one roll"): Question(five, nine),
        tr("Inverted Dice: a 9, given a six"): Question(five, nine, _all(_some("6"))),
        tr("Odicey: either die shows the 4 you need"): Question(
            two, _either(Clause("dice 1", "==", "4"), Clause("dice 2", "==", "4"))
        ),
        tr("Odicey: you need a 2 and a 5"): Question(two, _all(_some("2"), _some("5"))),
        tr("De Méré’s bet: a six in four rolls"): Question((Dice(6, 4),), _all(_some("6"))),
        tr("Galileo’s three dice"): Question((Dice(6, 3),), _all(Clause("total", "==", "10"))),
        tr("Two heads, given at least one"): Question(
            (Coins(2),), _all(Clause("count", "==", "2", "heads")), _all(_some("heads"))
        ),
        tr("A shared birthday among 23 people"): Question(
            (Dice(365, 23),), _all(Clause("alike", ">=", "2"))
        ),
    }
