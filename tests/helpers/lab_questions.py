"""Seeded random questions that the chance lab's menus can build."""

import random

from oddice.chance.lab.faces import COLOURS
from oddice.chance.lab.menus import Clause, Menus
from oddice.chance.lab.question import Question, Statement
from oddice.chance.lab.things import Bag, Cards, Coins, Dice, Spinner


def thing(rng, most):
    kinds = rng.sample(rng.choice([COLOURS, range(101), range(1, 9)]), rng.randint(2, 8))
    amounts = {face: rng.randint(5, 12) for face in kinds}
    times, put_back = rng.randint(1, min(most, 10)), rng.random() < 0.5
    sides = rng.choice([2, 4, 6, 6, 6, 20, 100, 365] if most > 10 else [4, 6])
    dice = Dice(sides, rng.randint(1, most))
    others = Coins(rng.randint(1, most)), Spinner(amounts, times), Bag(amounts, times, put_back)
    return rng.choice([dice, dice, *others, Cards(times, put_back)])


def clause(rng, menus):
    def pick(options):
        return str(rng.choice(list(options) or [""]))

    whole_table = [id for id, subject in menus.subjects.items() if not subject.kind]
    made = Clause(pick(whole_table if whole_table and rng.random() < 0.6 else menus.subjects))
    made = made._replace(counted=pick(menus.countable(made)), relation=pick(menus.relations(made)))
    numbers, named = menus.values(made)
    return made._replace(value=pick([*numbers, *named]))


def question(seed, most=2):
    """Each thing is used at `most` so many times."""
    rng = random.Random(seed)
    things = tuple(thing(rng, most) for _ in range(rng.choice([1, 1, 1, 2, 3])))
    menus = Menus(things)
    asked, given = (
        Statement(tuple(clause(rng, menus) for _ in range(rng.choice(sizes))), rng.random() < 0.5)
        for sizes in ([1, 1, 2, 3], [0, 0, 0, 1, 2, 3])
    )
    return Question(things, asked, given)
