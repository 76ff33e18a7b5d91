"""Stories in which things are taken and not put back."""

from oddice.base.messages import sentences, tr, trc
from oddice.chance.lab.faces import COLOURS
from oddice.chance.spaces.space import Space
from oddice.course.making import paths
from oddice.course.making.draw import Draw, need
from oddice.course.making.paths import ALIKE, BLUE, NEITHER, ONE, RED, SOME, TWO, Story
from oddice.course.making.stages import Stages

WHITE, BLACK = COLOURS[-2:]


def taken(bag: dict[str, int], count: int = 2) -> Stages:
    return Stages(Space.draw(bag, count), paths.picks(count))


def _two_kinds(draw: Draw, least: int, most: int) -> tuple[int, int]:
    first, second = draw.some(2, range(2, most - 1))
    need(least <= first + second <= most)
    return first, second


def takes_two(draw: Draw) -> str:
    return tr(
        "{name} takes a counter at random, does not put it back, and takes another at random.",
        name=paths.someone(draw),
    )


def counters(draw: Draw, least: int, most: int) -> Story:
    red, blue = _two_kinds(draw, least, most)
    text = sentences(paths.counters_held(red, blue), takes_two(draw))
    return Story(text, taken({RED: red, BLUE: blue}), RED, paths.TWO_COUNTERS)


def socks(draw: Draw, least: int, most: int) -> Story:
    black, white = _two_kinds(draw, least, most)
    text = tr(
        "A drawer holds {black} black socks and {white} white socks. {name} takes a sock at random,"
        " puts it on, and takes another at random.",
        black=black,
        white=white,
        name=paths.someone(draw),
    )
    events = {
        TWO: tr("both socks are black"),
        NEITHER: tr("both socks are white"),
        ONE: tr("the socks are different colours"),
        ALIKE: tr("the socks are the same colour"),
        SOME: tr("at least one sock is black"),
    }
    return Story(text, taken({BLACK: black, WHITE: white}), BLACK, events)


def sweets(draw: Draw, least: int, most: int) -> Story:
    mint, lemon = _two_kinds(draw, least, most)
    text = tr(
        "A bag holds {mint} mint sweets and {lemon} lemon sweets. {name} takes a sweet at random,"
        " eats it, and takes another at random.",
        mint=mint,
        lemon=lemon,
        name=paths.someone(draw),
    )
    events = {
        TWO: tr("both sweets are mint"),
        NEITHER: tr("both sweets are lemon"),
        ONE: tr("the sweets are different flavours"),
        ALIKE: tr("the sweets are the same flavour"),
        SOME: tr("at least one sweet is mint"),
    }
    bag = {trc("a flavour", "mint"): mint, trc("a flavour", "lemon"): lemon}
    return Story(text, taken(bag), next(iter(bag)), events)


def everyday(draw: Draw, least: int, most: int) -> Story:
    return draw.one_of((counters, socks, sweets))(draw, least, most)


def sent_home(draw: Draw) -> Story:
    even, odd = _two_kinds(draw, 5, 12)
    text = tr(
        "In Odicey, a double can let you take two of the other side’s dice off the board. That side"
        " has {n} dice there: {even} show an even number, and {odd} an odd number. {name} takes two"
        " of them off at random, one after the other.",
        n=even + odd,
        even=even,
        odd=odd,
        name=paths.someone(draw),
    )
    events = {
        TWO: tr("both dice show even numbers"),
        NEITHER: tr("both dice show odd numbers"),
        ONE: tr("exactly one of the dice shows an even number"),
        SOME: tr("at least one of the dice shows an even number"),
    }
    bag = {trc("a number on a die", "even"): even, trc("a number on a die", "odd"): odd}
    return Story(text, taken(bag), next(iter(bag)), events)


def three_counters(draw: Draw) -> Story:
    red, blue = _two_kinds(draw, 7, 11)
    need(red >= 3)
    taking = tr(
        "{name} takes three counters at random, one after another, and puts none back.",
        name=paths.someone(draw),
    )
    events = {
        ONE: tr("exactly one counter is red"),
        TWO: tr("exactly two counters are red"),
        (2, 3): tr("at least two counters are red"),
        (0, 1, 2): tr("at least one counter is blue"),
    }
    text = sentences(paths.counters_held(red, blue), taking)
    return Story(text, taken({RED: red, BLUE: blue}, 3), RED, events)
