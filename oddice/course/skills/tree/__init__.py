"""Complete and use a tree of independent stages."""

from oddice.base.messages import sentences, tr, trc
from oddice.chance.spaces.events import Event
from oddice.chance.workings import sums
from oddice.course.blanks import Complete
from oddice.course.making import asking, paths, pictures
from oddice.course.making.draw import Draw, need
from oddice.course.making.paths import ALIKE, NEITHER, ONE, SOME, TWO, Story
from oddice.course.making.skill import Skill, Slip
from oddice.course.making.stages import Path, Stages, named
from oddice.course.questions import Question
from oddice.course.skills.tree import stories

FORK = Slip("fork-is-not-one", tr("A fork’s branches don’t add up to 1"))
END = Slip("end-for-a-branch", tr("Took a whole path for one branch"))
NO_COUNT = Slip("chance-for-a-count", tr("Gave the probability, not the number to expect"))

_FORKS = tr("The branches from one point add up to 1. For a whole path, multiply along it.")


def _copied(stages: Stages, path: Path) -> asking.Mistakes:
    """For a fork's second branch."""
    first = stages.fork(path[:-1])[0]
    reply = tr(
        "{value} belongs on the other branch. The two branches from one point add up to 1.",
        value=stages.written(first),
    )
    return [(stages.weight(first), FORK.reply(reply))]


def _lower(stages: Stages) -> dict[Path, asking.Mistakes]:
    seconds = (path for path in stages.ways if path != stages.fork(path[:-1])[0])
    return {path: _copied(stages, path) for path in seconds}


def _mistakes(story: Story, event: Event) -> asking.Mistakes:
    stages, found = story.stages, paths.mistakes(story.stages, event)
    top = stages.paths[0]
    if len(top) == 2 and stages.fitting(event) == stages.paths[:3]:
        reply = tr(
            "Adding {first} and {second} counts the path “{path}” twice. Work out each path first.",
            first=stages.written(top[:1]),
            second=stages.written(top),
            path=named(top),
        )
        found.append((sum(stages.weights(top)), paths.ADDED.reply(reply)))
    return found


def _asked(text: str, story: Story, times: paths.Times, has_tree: bool = False) -> Question:
    stages, event = story.stages, story.event(times)
    shown = {"picture": pictures.diagram(stages.tree())} if has_tree else {}
    slips, worked = _mistakes(story, event), stages.working(event, before=story.reason(times))
    return paths.chance(text, stages, event, slips, paths.HINT, worked=worked, **shown)


def _completed(text: str, story: Story, times: paths.Times, is_half_done: bool) -> Question:
    stages, event, lower = story.stages, story.event(times), _lower(story.stages)
    boxes = stages.blanks(lower if is_half_done else stages.ways, lower)
    total = stages.total(event, boxes, mistakes=_mistakes(story, event))
    before = [paths.the_rest(stages, (story.face,)), *story.reason(times)]
    return Complete(
        sentences(text, paths.COMPLETE),
        stages.tree(boxes),
        then={paths.work_out(event): total},
        hint=_FORKS,
        worked=stages.working(event, before=before),
    )


def half_done(draw: Draw) -> Question:
    story = stories.two_things(draw, 10)
    return _completed(story.text, story, draw.one_of((TWO, NEITHER)), is_half_done=True)


def ends(draw: Draw) -> Question:
    story = stories.put_back(draw, 9)
    stages, done = story.stages, draw.one_of(story.stages.paths)
    others = [path for path in stages.paths if path != done]
    blanks = {path: stages.end(path, mistakes=[paths.added(stages, path)]) for path in others}
    prompt = tr("Work out the probability at the end of each path. One is done for you.")
    steps = (
        stages.along(path).step(tr("Multiply along the path “{path}”.", path=named(path)))
        for path in others
    )
    return Complete(
        sentences(story.text, prompt),
        stages.tree(ends=stages.ends([done]) | blanks),
        hint=tr("How does the end that is done come from the two branches that lead to it?"),
        worked=asking.in_steps(prompt, *steps, diagram=stages.tree(ends=stages.ends())),
    )


def which_paths(draw: Draw) -> Question:
    story = stories.put_back(draw, 9) if draw.between(1, 3) == 1 else stories.two_things(draw, 10)
    times = draw.one_of(times for times in (ONE, SOME, ALIKE) if times in story.events)
    return paths.select(story.text, story.stages, story.event(times))


def one_path(draw: Draw) -> Question:
    story = stories.reroll(draw, 2) if draw.between(1, 3) == 1 else stories.two_things(draw, 10)
    return _asked(story.text, story, draw.one_of((TWO, NEITHER)), has_tree=True)


def whole_tree(draw: Draw) -> Question:
    story = stories.two_things(draw, 5)
    return _completed(story.in_full, story, draw.one_of(story.events), is_half_done=False)


def with_replacement(draw: Draw) -> Question:
    story = stories.put_back(draw, 12)
    return _asked(story.text, story, draw.one_of(story.events))


def three_stage_paths(draw: Draw) -> Question:
    story = stories.three_tries(draw)
    times = draw.one_of((ONE, TWO, stories.TWO_OR_MORE))
    return paths.select(story.text, story.stages, story.event(times))


def two_rerolled(draw: Draw) -> Question:
    story = stories.reroll(draw, 2)
    return _completed(story.text, story, draw.one_of(story.events), is_half_done=False)


def three_stages(draw: Draw) -> Question:
    story = stories.three_tries(draw)
    return _asked(story.text, story, draw.one_of(story.events))


def three_rerolled(draw: Draw) -> Question:
    story = stories.reroll(draw, 3)
    return _asked(story.text, story, draw.one_of(story.events))


def backwards(draw: Draw) -> Question:
    """The end of one path is known, and the second stage is not."""
    story = stories.two_things(draw, 5)
    stages, top = story.stages, story.stages.paths[0]
    both = stages.chance(top)
    end = tr(
        "{value} is the probability of the whole path. What times {first} makes it?",
        value=paths.shown(stages, both),
        first=stages.written(top[:1]),
    )
    boxes = stages.blanks(list(stages.ways)[1:], {top: [(both, END.reply(end))]})
    event = story.event(draw.one_of((NEITHER, SOME)))
    undo = sums.over(sums.number(both), stages.branch(top[:1])).step(
        tr("Divide the probability of the top path by its first branch, to find its second.")
    )
    known = paths.stated(story.events[TWO], paths.shown(stages, both))
    return Complete(
        sentences(story.text, story.facts[0], known, paths.COMPLETE),
        stages.tree(boxes),
        then={paths.work_out(event): stages.total(event, boxes, mistakes=_mistakes(story, event))},
        hint=tr(
            "Start with the top path. You know its first branch, and what the two multiply to."
        ),
        worked=stages.working(event, before=[undo, paths.the_rest(stages, top)]),
    )


def how_many_days(draw: Draw) -> Question:
    story = draw.one_of((stories.lights, stories.journey))(draw, 5)
    stages, event = story.stages, story.event(draw.one_of((ONE, SOME)))
    days = draw.one_of((40, 50, 80, 100, 120, 150, 160, 200))
    expected = event.chance * days
    need(expected.denominator == 1)
    fit = stages.fitting(event)
    short = tr("That leaves out the days with “{path}”, which fit too.", path=named(fit[0]))
    halfway = tr(
        "{value} is the probability for one day. There are {days} days.",
        value=paths.shown(stages, event.chance),
        days=days,
    )
    slips = [
        (expected - days * stages.chance(fit[0]), paths.MISSED.reply(short)),
        (event.chance, NO_COUNT.reply(halfway)),
    ]
    prompt = tr(
        "The journey is made on {days} days. Work out the expected number of days on which"
        " {event}.",
        days=days,
        event=event.describe(),
    )
    scaled = sums.product([sums.number(event.chance), sums.number(days)])
    after = [scaled.step(tr("Multiply by the number of days."))]
    return asking.number(
        sentences(story.in_full, prompt),
        expected,
        slips,
        tr("Draw a tree, and find the probability for one day first."),
        stages.working(event, after=after, is_a_chance=False),
        sketch=True,
    )


SKILL = Skill(
    "tree",
    trc("a skill", "Tree diagrams"),
    tr("Complete and use a tree of independent stages."),
    ("GCSE P6", "GCSE P8", "CCSS 7.SP.C.8"),
    (paths.ADDED, paths.MISSED, paths.EXTRA, paths.EVEN, FORK, END, NO_COUNT),
    {
        1: (half_done, ends, which_paths, one_path),
        2: (whole_tree, with_replacement, three_stage_paths, two_rerolled),
        3: (three_stages, backwards, how_many_days, three_rerolled),
    },
)
