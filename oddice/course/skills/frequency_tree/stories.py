"""Stories of things that are sorted into two groups, and then by a result."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from oddice.base.messages import tr, trc

Telling: TypeAlias = Callable[[object], str]
"""A sentence, from a count of two or more, a fraction or a percentage."""


class Story(NamedTuple):
    """All that it tells and asks is about the first of its `results`."""

    about: str
    titles: tuple[str, str]
    groups: tuple[str, str]
    results: tuple[str, str]
    total: Telling
    first: Telling
    ratio: Telling
    within: tuple[Telling, Telling]
    overall: Telling
    how_many: str
    pick: str
    picks_within: tuple[str, str]
    event: str


SPORTS = Story(
    tr("Each visitor to a sports centre is an adult or a child, and either swims or climbs."),
    (tr("Visitor"), tr("Sport")),
    (trc("a branch", "adult"), trc("a branch", "child")),
    (trc("a branch", "swims"), trc("a branch", "climbs")),
    lambda n: tr("There are {n} visitors.", n=n),
    lambda some: tr("{some} of the visitors are adults.", some=some),
    lambda ratio: tr("The ratio of adults to children is {ratio}.", ratio=ratio),
    (
        lambda some: tr("{some} of the adults swim.", some=some),
        lambda some: tr("{some} of the children swim.", some=some),
    ),
    lambda n: tr("In all, {n} visitors swim.", n=n),
    tr("How many visitors swim in all?"),
    tr("One of the visitors is chosen at random."),
    (tr("One of the adults is chosen at random."), tr("One of the children is chosen at random.")),
    tr("this person swims"),
)

DRIVING = Story(
    tr(
        "Each driving test at a centre is in the morning or the afternoon, and is a pass or a fail."
    ),
    (trc("of day", "Time"), trc("of a driving test", "Result")),
    (trc("a branch", "morning"), trc("a branch", "afternoon")),
    (trc("a driving test", "pass"), trc("a driving test", "fail")),
    lambda n: tr("There are {n} tests in one month.", n=n),
    lambda some: tr("{some} of the tests are in the morning.", some=some),
    lambda ratio: tr("The ratio of morning tests to afternoon tests is {ratio}.", ratio=ratio),
    (
        lambda some: tr("{some} of the morning tests are passes.", some=some),
        lambda some: tr("{some} of the afternoon tests are passes.", some=some),
    ),
    lambda n: tr("In all, {n} tests are passes.", n=n),
    tr("How many tests are passes in all?"),
    tr("One of the tests is chosen at random."),
    (
        tr("One of the morning tests is chosen at random."),
        tr("One of the afternoon tests is chosen at random."),
    ),
    tr("this test is a pass"),
)

ODICEY = Story(
    tr(
        "A club records its games of Odicey, in which Red plays Blue. Either side may start, and"
        " there are no draws."
    ),
    (tr("Who starts"), tr("Who wins")),
    (tr("Red starts"), tr("Blue starts")),
    (trc("a branch", "Red wins"), trc("a branch", "Blue wins")),
    lambda n: tr("There are {n} games in the record.", n=n),
    lambda some: tr("{some} of the games are started by Red.", some=some),
    lambda ratio: tr(
        "The ratio of games that Red starts to games that Blue starts is {ratio}.", ratio=ratio
    ),
    (
        lambda some: tr("{some} of the games that Red starts are won by Red.", some=some),
        lambda some: tr("{some} of the games that Blue starts are won by Red.", some=some),
    ),
    lambda n: tr("In all, Red wins {n} games.", n=n),
    tr("How many games does Red win in all?"),
    tr("One of the games is chosen at random."),
    (
        tr("One of the games that Red starts is chosen at random."),
        tr("One of the games that Blue starts is chosen at random."),
    ),
    tr("Red wins this game"),
)

PARCELS = Story(
    tr("A firm delivers each parcel by van or by bike, and to a home or to a shop."),
    (tr("Transport"), tr("Delivered to")),
    (trc("a branch", "van"), trc("a branch", "bike")),
    (trc("a parcel goes to", "home"), trc("a parcel goes to", "shop")),
    lambda n: tr("There are {n} parcels.", n=n),
    lambda some: tr("{some} of the parcels go by van.", some=some),
    lambda ratio: tr("The ratio of parcels by van to parcels by bike is {ratio}.", ratio=ratio),
    (
        lambda some: tr("{some} of the parcels in vans go to homes.", some=some),
        lambda some: tr("{some} of the parcels on bikes go to homes.", some=some),
    ),
    lambda n: tr("In all, {n} parcels go to homes.", n=n),
    tr("How many parcels go to homes in all?"),
    tr("One of the parcels is chosen at random."),
    (
        tr("One of the parcels that go by van is chosen at random."),
        tr("One of the parcels that go by bike is chosen at random."),
    ),
    tr("this parcel goes to a home"),
)

STORIES = SPORTS, DRIVING, ODICEY, PARCELS
