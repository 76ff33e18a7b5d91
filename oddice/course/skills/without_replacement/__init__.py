"""Complete and use a tree of dependent stages."""

import math
from fractions import Fraction

from oddice.base.messages import sentences, tr, trc
from oddice.chance.lab.faces import COLOURS
from oddice.chance.spaces.events import Event
from oddice.chance.spaces.space import Space
from oddice.chance.workings import sums
from oddice.chance.workings.working import Step
from oddice.course.blanks import Complete
from oddice.course.making import asking, causes, paths, pictures
from oddice.course.making.draw import Draw, need
from oddice.course.making.paths import ALIKE, BLUE, NEITHER, ONE, RED, TWO, Story
from oddice.course.making.skill import Skill, Slip
from oddice.course.making.stages import Path, Stages
from oddice.course.questions import Question
from oddice.course.skills.without_replacement import stories

STAYS = Slip("bag-stays-the-same", tr("Left the second stage unchanged"))
TOTAL = Slip("total-stays-the-same", tr("Did not change the total"))
KIND = Slip("wrong-kind-taken", tr("Took one off the wrong kind, or off neither"))
SHORT = Slip("stopped-short", tr("Stopped before the last step"))

_LEFT = tr("After the first pick, how many are left in all? How many of each kind?")
_GREEN = COLOURS[3]


def _held(stages: Stages) -> int:
    return stages.ways[stages.paths[0][:1]][1]


def _stays(stages: Stages) -> str:
    reply = tr(
        "That would be right if all {n} were there for every pick, but nothing is put back.",
        n=_held(stages),
    )
    return STAYS.reply(reply)


def _same_total(stages: Stages) -> str:
    reply = tr("Once one has been taken, there are no longer {n} to pick from.", n=_held(stages))
    return TOTAL.reply(reply)


def _second_pick(stages: Stages, path: Path) -> asking.Mistakes:
    (before, held), is_same = stages.ways[path[1:]], path[0] == path[1]
    kind = tr(
        "The total is right. The first pick was “{face}”, so only that kind has one fewer.",
        face=path[0],
    )
    found = [
        (Fraction(before, held), _stays(stages)),
        (Fraction(before if is_same else before - 1, held - 1), KIND.reply(kind)),
    ]
    return [*found, (Fraction(before - 1, held), _same_total(stages))] if is_same else found


def _mistakes(stages: Stages, event: Event) -> asking.Mistakes:
    fit, picks = stages.fitting(event), len(stages.space)
    put_back = sum(math.prod(stages.weight((face,)) for face in path) for path in fit)
    fewer = event.chance * math.perm(_held(stages), picks) / _held(stages) ** picks
    found = [(put_back, _stays(stages)), paths.mistakes(stages, event)[0]]
    # With one of each kind, this slip gives what putting back does.
    return found if fewer == put_back else [*found, (fewer, _same_total(stages))]


def _what_is_left(stages: Stages, path: Path) -> Step:
    text = tr(
        "After “{first}”, {n} are left. The probability of “{second}” is now:",
        first=path[0],
        n=stages.ways[path][1],
        second=path[1],
    )
    return stages.branch(path).step(text)


def _asked(text: str, stages: Stages, event: Event) -> Question:
    return paths.chance(text, stages, event, _mistakes(stages, event), sentences(_LEFT, paths.HINT))


def second_pick(draw: Draw) -> Question:
    story = stories.everyday(draw, 5, 10)
    stages, done = story.stages, draw.between(0, 1)
    (start,) = stages.fork(())[done]
    empty = [path for path in stages.paths if path[0] != start]
    boxes = stages.blanks(empty, {path: _second_pick(stages, path) for path in empty})
    steps = (_what_is_left(stages, path) for path in empty)
    return Complete(
        sentences(story.text, paths.COMPLETE),
        stages.tree(boxes),
        hint=_LEFT,
        worked=asking.in_steps(paths.COMPLETE, *steps, diagram=stages.tree(bags=True)),
    )


def one_is_gone(draw: Draw) -> Question:
    red, blue = draw.some(2, range(2, 8))
    stages, name = stories.taken({RED: red, BLUE: blue}), paths.someone(draw)
    first, second = path = draw.one_of(stages.paths)
    firsts = {
        RED: tr("{name} takes a red counter out of this bag, and keeps it.", name=name),
        BLUE: tr("{name} takes a blue counter out of this bag, and keeps it.", name=name),
    }
    seconds = {RED: tr("the second counter is red"), BLUE: tr("the second counter is blue")}
    event = (stages.space[1] == second).named(seconds[second])
    again = tr("Then {name} takes a second counter at random.", name=name)
    tree, asked = stages.tree(lit=[path], bags=True), paths.work_out(event)
    return asking.chance(
        sentences(paths.counters_held(red, blue), firsts[first], again, asked),
        event,
        _second_pick(stages, path),
        _LEFT,
        given=stages.space[0] == first,
        worked=asking.in_steps(asked, _what_is_left(stages, path), diagram=tree, is_a_chance=True),
        written=stages.written(path),
        picture=pictures.bag({RED: red, BLUE: blue}),
    )


def which_calculation(draw: Draw) -> Question:
    story = stories.everyday(draw, 5, 10)
    stages, event = story.stages, story.event(draw.one_of((TWO, NEITHER)))
    (path,) = stages.fitting(event)
    kind, held = stages.ways[path[:1]]
    prompt = tr("Which calculation gives the probability that {event}?", event=event.describe())
    first, second = f"{kind}/{held}", f"{kind - 1}/{held - 1}"
    wrong = [
        (f"${first} × {first}$", _stays(stages)),
        (f"${first} × {kind - 1}/{held}$", _same_total(stages)),
        (f"${first} + {second}$", paths.added(stages, path)[1]),
    ]
    right, worked = f"${first} × {second}$", stages.working(event)
    return asking.choice(draw, sentences(story.text, prompt), right, wrong, _LEFT, worked)


def _completed(story: Story, times: paths.Times, is_half_done: bool) -> Question:
    stages, event = story.stages, story.event(times)
    seconds = {path: _second_pick(stages, path) for path in stages.paths}
    boxes = stages.blanks(stages.paths[::3] if is_half_done else stages.ways, seconds)
    total = stages.total(event, boxes, mistakes=_mistakes(stages, event))
    return Complete(
        sentences(story.text, paths.COMPLETE),
        stages.tree(boxes),
        then={paths.work_out(event): total},
        hint=sentences(_LEFT, paths.HINT),
        worked=stages.working(event, before=[_what_is_left(stages, stages.fitting(event)[0])]),
    )


def half_done(draw: Draw) -> Question:
    story = stories.sent_home(draw) if draw.between(1, 4) == 1 else stories.everyday(draw, 5, 9)
    return _completed(story, draw.one_of((TWO, NEITHER)), is_half_done=True)


def whole_tree(draw: Draw) -> Question:
    story = stories.everyday(draw, 7, 13)
    return _completed(story, draw.one_of(story.events), is_half_done=False)


def no_tree(draw: Draw) -> Question:
    story = stories.everyday(draw, 7, 15)
    return _asked(story.text, story.stages, story.event(draw.one_of(story.events)))


def dice_sent_home(draw: Draw) -> Question:
    story = stories.sent_home(draw)
    return _asked(story.text, story.stages, story.event(draw.one_of(story.events)))


def which_paths(draw: Draw) -> Question:
    story = stories.three_counters(draw)
    event = story.event(draw.one_of((ONE, TWO, (2, 3))))
    need(len(story.stages.fitting(event)) > 1)
    return paths.select(story.text, story.stages, event)


def it_depends(draw: Draw) -> Question:
    """No bag: the story gives the second stage's chances."""
    story = draw.one_of((causes.rain, causes.rain, causes.spam))(draw)
    stages, event = story.stages, story.sign(draw.one_of((True, False)))
    top, _, low, _ = stages.paths
    same = tr(
        "{value} is for the branch after “{first}”. After “{other}”, the probability is different.",
        value=stages.written(top),
        first=top[0],
        other=low[0],
    )
    boxes = stages.blanks(stages.ways, {low: [(stages.weight(top), STAYS.reply(same))]})
    total = stages.total(event, boxes, mistakes=paths.mistakes(stages, event))
    return Complete(
        sentences(story.in_full, paths.COMPLETE),
        stages.tree(boxes),
        then={paths.work_out(event): total},
        hint=tr("The second stage depends on the first, so its two forks are different."),
        worked=stages.working(event, before=[paths.the_rest(stages, top[:1])]),
    )


def three_picks(draw: Draw) -> Question:
    story = stories.three_counters(draw)
    return _asked(story.text, story.stages, story.event(draw.one_of(story.events)))


def three_colours(draw: Draw) -> Question:
    red, blue, green = draw.some(3, range(2, 8))
    stages = stories.taken({RED: red, BLUE: blue, _GREEN: green})
    held = tr(
        "A bag holds {red} red, {blue} blue and {green} green counters.",
        red=red,
        blue=blue,
        green=green,
    )
    colours = draw.between(1, 2)
    name = paths.TWO_COUNTERS[ALIKE if colours == 1 else ONE]
    event = stages.event(name, lambda path: len(set(path)) == colours)
    return _asked(sentences(held, stories.takes_two(draw)), stages, event)


def moved(draw: Draw) -> Question:
    """A counter goes from one bag to another."""
    red, blue, reds, blues = (draw.between(2, 7) for _ in range(4))
    space = Space({RED: red, BLUE: blue})
    space = space.then(lambda one: {RED: reds + (one == RED), BLUE: blues + (one == BLUE)})
    stages = Stages(space, [tr("Bag {name}", name=name) for name in "AB"])
    text = sentences(
        paths.two_bags(red, blue, reds, blues),
        tr(
            "{name} takes a counter at random from bag A and puts it in bag B, and then takes a"
            " counter at random from bag B.",
            name=paths.someone(draw),
        ),
    )
    clauses = {RED: tr("the counter from bag B is red"), BLUE: tr("the counter from bag B is blue")}
    colour = draw.one_of(clauses)
    event = stages.event(clauses[colour], lambda path: path[1] == colour)
    as_it_was = Fraction(reds if colour == RED else blues, reds + blues)
    reply = tr("That is for bag B as it was, with {n} counters. It has gained one.", n=reds + blues)
    slips = [(as_it_was, STAYS.reply(reply)), *paths.mistakes(stages, event)[:2]]
    hint = tr("Draw a tree. What is in bag B if a red counter is moved? And if a blue one is?")
    return paths.chance(text, stages, event, slips, hint)


def what_is_in_the_bag(draw: Draw) -> Question:
    held = draw.between(7, 16)
    red = draw.between(3, held - 2)
    stages = stories.taken({RED: red, BLUE: held - red})
    both, pairs = (stages.space.count(RED) == 2).chance, red * (red - 1)
    asked = tr("How many red counters were in the bag at the start?")
    text = sentences(
        tr("A bag holds {n} counters. Some are red, and the rest are blue.", n=held),
        stories.takes_two(draw),
        paths.stated(paths.TWO_COUNTERS[TWO], f"${both}$"),
        asked,
    )
    after = tr("{n} is how many red counters are left for the second pick.", n=red - 1)
    product = tr("{n} is the two top numbers multiplied together. Which are they?", n=pairs)
    bottom = sums.falling(held, 2)
    steps = (
        bottom.step(tr("Multiply the bottom numbers of the path “red → red”.")),
        sums.product([sums.number(both), bottom.result]).step(
            tr("Multiply the probability by this, to find the product of the top numbers.")
        ),
        sums.number(red).step(
            tr(
                "The second top number is one less than the first, and {n} = {first} × {second}."
                " So the number of red counters is:",
                n=pairs,
                first=red,
                second=red - 1,
            )
        ),
    )
    top = stages.paths[:1]
    return asking.number(
        text,
        red,
        [(red - 1, SHORT.reply(after)), (pairs, SHORT.reply(product))],
        tr("Call the number of red counters r. What are the two branches of the path “red → red”?"),
        asking.in_steps(asked, *steps, diagram=stages.tree(ends=stages.ends(top), lit=top)),
        sketch=True,
    )


SKILL = Skill(
    "without-replacement",
    trc("a skill", "Without replacement"),
    tr("Complete and use a tree of dependent stages."),
    ("GCSE P8", "CCSS HSS-CP.B.8"),
    (STAYS, TOTAL, KIND, SHORT, paths.ADDED, paths.MISSED, paths.EXTRA, paths.EVEN),
    {
        1: (second_pick, one_is_gone, which_calculation, half_done),
        2: (whole_tree, no_tree, it_depends, dice_sent_home, which_paths),
        3: (three_picks, three_colours, moved, what_is_in_the_bag),
    },
)
