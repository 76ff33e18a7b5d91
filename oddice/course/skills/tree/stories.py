"""Stories whose stages are independent."""

from collections.abc import Sequence
from fractions import Fraction

from oddice.base.messages import sentences, tr, trc
from oddice.chance.spaces.space import Space
from oddice.chance.workings import sums
from oddice.course.making import asking, paths
from oddice.course.making.causes import LATE, ON_TIME
from oddice.course.making.draw import Draw, need
from oddice.course.making.paths import BLUE, NEITHER, ONE, RED, SOME, TWO, Story
from oddice.course.making.stages import Stages

TWO_OR_MORE, _ONE_OR_MORE = (2, 3), (1, 2, 3)


def _in_percents(faces: Sequence[str], titles: Sequence[str], percents: Sequence[int]) -> Stages:
    parts = ({faces[0]: percent, faces[1]: 100 - percent} for percent in percents)
    return Stages(Space(*parts), titles, in_decimals=True)


def _pair(
    text: str,
    faces: Sequence[str],
    stages: dict[str, str],
    percents: Sequence[int],
    events: Sequence[str],
) -> Story:
    """`stages` says, by its title, what each one's first face means."""
    chances = (asking.decimal(Fraction(percent, 100)) for percent in percents)
    return Story(
        text,
        _in_percents(faces, list(stages), percents),
        faces[0],
        dict(zip((TWO, NEITHER, ONE, SOME), events, strict=True)),
        tuple(map(paths.stated, stages.values(), chances)),
    )


def _games(draw: Draw, step: int) -> Story:
    name = paths.someone(draw)
    return _pair(
        tr(
            "{name} plays a game of chess and then a game of tennis. The results are independent.",
            name=name,
        ),
        (trc("a branch", "wins"), trc("a branch", "does not win")),
        {
            tr("Chess"): tr("{name} wins at chess", name=name),
            tr("Tennis"): tr("{name} wins at tennis", name=name),
        },
        draw.some(2, range(20, 91, step)),
        (
            tr("{name} wins both games", name=name),
            tr("{name} wins neither game", name=name),
            tr("{name} wins exactly one game", name=name),
            tr("{name} wins at least one game", name=name),
        ),
    )


def lights(draw: Draw, step: int) -> Story:
    name = paths.someone(draw)
    return _pair(
        tr(
            "{name} cycles to school through two sets of traffic lights, which work independently.",
            name=name,
        ),
        (trc("at traffic lights", "stops"), trc("at traffic lights", "does not stop")),
        {
            tr("First lights"): tr("{name} stops at the first set", name=name),
            tr("Second lights"): tr("{name} stops at the second set", name=name),
        },
        draw.some(2, range(20, 81, step)),
        (
            tr("{name} stops at both sets", name=name),
            tr("{name} stops at neither set", name=name),
            tr("{name} stops at exactly one set", name=name),
            tr("{name} stops at one set or both", name=name),
        ),
    )


def journey(draw: Draw, step: int) -> Story:
    return _pair(
        tr(
            "{name} takes a bus and then a train. Whether one is late is independent of whether"
            " the other is.",
            name=paths.someone(draw),
        ),
        (LATE, ON_TIME),
        {tr("Bus"): tr("the bus is late"), tr("Train"): tr("the train is late")},
        draw.some(2, range(step, 41, step)),
        (
            tr("the bus and the train are both late"),
            tr("neither the bus nor the train is late"),
            tr("exactly one of the two is late"),
            tr("at least one of the two is late"),
        ),
    )


def two_things(draw: Draw, step: int) -> Story:
    return draw.one_of((_games, lights, journey))(draw, step)


def three_tries(draw: Draw) -> Story:
    name, percent = paths.someone(draw), draw.one_of((30, 40, 60, 70, 80, 90))
    value = asking.decimal(Fraction(percent, 100))
    if draw.one_of((True, False)):
        text = tr(
            "{name} takes three shots at a basket. Each goes in with probability {value},"
            " independently of the others.",
            name=name,
            value=value,
        )
        faces = trc("a shot at a basket", "in"), trc("a shot at a basket", "miss")
        titles = [tr("Shot {n}", n=n) for n in (1, 2, 3)]
        events = {
            ONE: tr("exactly one shot goes in"),
            TWO: tr("exactly two shots go in"),
            TWO_OR_MORE: tr("at least two shots go in"),
            _ONE_OR_MORE: tr("at least one shot goes in"),
        }
    else:
        text = tr(
            "{name} plants three seeds. Each grows with probability {value}, independently of the"
            " others.",
            name=name,
            value=value,
        )
        faces = trc("a seed", "grows"), trc("a seed", "dies")
        titles = [trc("that is planted", "Seed {n}", n=n) for n in (1, 2, 3)]
        events = {
            ONE: tr("exactly one seed grows"),
            TWO: tr("exactly two seeds grow"),
            TWO_OR_MORE: tr("at least two seeds grow"),
            _ONE_OR_MORE: tr("at least one seed grows"),
        }
    return Story(text, _in_percents(faces, titles, [percent] * 3), faces[0], events)


def put_back(draw: Draw, most: int) -> Story:
    red, blue = draw.some(2, range(2, most - 1))
    need(red + blue <= most)
    taking = tr(
        "{name} takes one at random, notes its colour, puts it back, and takes one at random"
        " again.",
        name=paths.someone(draw),
    )
    stages = Stages(Space({RED: red, BLUE: blue}, times=2), paths.picks(2))
    return Story(sentences(paths.counters_held(red, blue), taking), stages, RED, paths.TWO_COUNTERS)


def reroll(draw: Draw, dice: int) -> Story:
    kept = sorted(draw.between(1, 6) for _ in range(5 - dice))
    missing = [face for face in range(1, 7) if face not in kept]
    new, old = trc("a die shows", "new face"), trc("a die shows", "kept face")
    text = tr(
        "In Inverted Dice you roll five fair dice, and the result is the sum of the faces from 1"
        " to 6 that no die shows. {name} keeps {kept} and rolls the other {n} dice again. A face"
        " is new if no kept die shows it.",
        name=paths.someone(draw),
        kept=f"[{' '.join(map(str, kept))}]",
        n=dice,
    )
    some = tuple(range(1, dice + 1))
    space = Space({new: len(missing), old: 6 - len(missing)}, times=dice)
    events = {
        NEITHER: tr("the result is {result}", result=sum(missing)),
        some: tr("the result is less than {result}", result=sum(missing)),
        ONE: tr("exactly one die shows a new face"),
        TWO: tr("exactly two dice show a new face"),
    }
    most = sums.added(map(sums.number, missing)).step(
        tr("Any new face lowers the result. With no new face, the result is:")
    )
    stages = Stages(space, [tr("Die {n}", n=n + 1) for n in range(dice)])
    return Story(text, stages, new, events, reasons={NEITHER: [most], some: [most]})
