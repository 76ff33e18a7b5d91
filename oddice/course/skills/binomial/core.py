"""Exactly so many, in up to eight trials."""

from fractions import Fraction

from oddice.base.messages import sentences, tr, trn
from oddice.chance.diagrams import Table
from oddice.chance.spaces.space import Space
from oddice.chance.trials.words import any_of, face
from oddice.course.blanks import Blank, Complete
from oddice.course.making import asking
from oddice.course.making.asking import decimal
from oddice.course.making.draw import Draw
from oddice.course.questions import Question
from oddice.course.skills.binomial.common import DIE, HINT, ROUND, WHAT, Trials, draw_story, success


def exactly_so_many(draw: Draw) -> Question:
    trials, story = draw_story(draw, draw.between(4, 6))
    k = draw.between(1, trials.n - 1)
    return trials.asked(sentences(story, tr("Find P(X = {k}).", k=k), ROUND), k)


def whole_distribution(draw: Draw) -> Question:
    trials, story = draw_story(draw, draw.between(3, 4))
    chances = {k: (trials.hits == k).chance for k in range(trials.n + 1)}
    gaps = sorted(draw.some(2, range(1, trials.n)))
    cells: dict[int, object] = {k: decimal(chance) for k, chance in chances.items()}
    blanks = {
        k: Blank(
            chances[k],
            mistakes=asking.apart(chances[k], trials.mistakes(k)),
            written=trials.written(chances[k]),
        )
        for k in gaps
    }

    def table(shown: dict[int, object]) -> Table:
        return Table(["X", tr("Probability")], [[face(k), cell] for k, cell in shown.items()])

    steps = map(trials.in_one_step, gaps)
    ask = tr("Complete the table of its probabilities.")
    worked = asking.in_steps(WHAT, *steps, diagram=table(cells), in_decimals=True)
    return Complete(sentences(story, ask), table(cells | blanks), hint=HINT, worked=worked)


def guessing(draw: Draw) -> Question:
    n, options = draw.between(4, 8), draw.between(3, 5)
    k = draw.between(1, n - 1)
    story = tr(
        "A quiz has {n} questions. Each has {options} options, of which one is right. A student"
        " guesses every answer at random.",
        n=n,
        options=options,
    )
    ask = trn(
        "What is the probability of exactly one right answer?",
        "What is the probability of exactly {n} right answers?",
        k,
    )
    opening = success(tr("a right answer"), 1, options)
    return Trials(n, Fraction(1, options)).asked(sentences(story, ask, ROUND), k, opening)


def inverted_reroll(draw: Draw) -> Question:
    faces, n = sorted(draw.some(draw.between(1, 2), DIE)), draw.between(3, 5)
    k = draw.between(1, n - 1)
    story = tr(
        "In Inverted Dice you may roll any of your five fair dice again. You roll {n} of them.", n=n
    )
    ask = trn(
        "What is the probability that exactly one of these shows {faces}?",
        "What is the probability that exactly {n} of these show {faces}?",
        k,
        faces=any_of(faces),
    )
    trials = Trials(n, Space(DIE)[0].isin(faces).chance)
    return trials.asked(sentences(story, ask, ROUND), k, success(any_of(faces), len(faces), 6))


SETTINGS = (exactly_so_many, whole_distribution, guessing, inverted_reroll)
