"""Complete and read a frequency tree."""

from fractions import Fraction

from oddice.base.messages import sentences, tr, trc
from oddice.chance.workings import sums
from oddice.chance.workings.working import Step
from oddice.course.making import asking, paths, pictures
from oddice.course.making.draw import Draw, need
from oddice.course.making.skill import Skill, Slip
from oddice.course.making.stages import Path, named
from oddice.course.questions import Question
from oddice.course.skills.frequency_tree.counted import FROM_TOTAL, ONE_END, WHOLE, Counted

TWICE = Slip("counted-twice", tr("Counted an end as well as its branch"))
WRONG_TOTAL = Slip("wrong-total", tr("Divided by the wrong total"))
FORWARDS = Slip("share-not-undone", tr("Took a share instead of undoing it"))

_ADDS_UP = tr("The two numbers after a fork add up to the number before it.")
_OF_WHAT = tr("Read what each share is a share of: the whole, or just one branch?")
_DRAW_ONE = tr("Draw a frequency tree, and fill it in from left to right.")


def _half_done(draw: Draw, tree: Counted) -> None:
    groups = tree.stages.fork(())
    empty = [draw.one_of(groups), *(draw.one_of(tree.stages.fork(group)) for group in groups)]
    tree.steps += map(tree.rest, empty)


def _one_end(tree: Counted, out_of: int = 1) -> list[tuple[asking.Exact, str]]:
    def slip(path: Path) -> tuple[Fraction, str]:
        reply = tr(
            "{n} is only the end “{path}”. Another end counts too.",
            n=tree.counts[path],
            path=named(path),
        )
        return Fraction(tree.counts[path], out_of), ONE_END.reply(reply)

    return [slip(path) for path in tree.stages.paths[::2]]


def _both_ends(tree: Counted) -> sums.Sum:
    return sums.added(map(tree.number, tree.stages.paths[::2]))


def _out_of_all(tree: Counted) -> Step:
    text = tr("Add the two ends that fit, and divide by the total.")
    return sums.over(_both_ends(tree), tree.number(())).step(text)


def _out_of_branch(tree: Counted, path: Path, branch: sums.Sum) -> tuple[Step, asking.Mistakes]:
    text = tr("The choice is made only from “{branch}”, so divide by its number.", branch=path[0])
    reply = tr(
        "You divided by all {total}, but the choice is made only from “{branch}”.",
        total=tree.total,
        branch=path[0],
    )
    slips = [(tree.stages.chance(path), WHOLE.reply(reply))]
    return sums.over(tree.number(path), branch).step(text), slips


def half_done(draw: Draw) -> Question:
    tree = Counted.in_counts(draw, 3, 16)
    _half_done(draw, tree)
    return tree.to_complete(hint=_ADDS_UP)


def up_to_the_total(draw: Draw) -> Question:
    tree = Counted.in_counts(draw, 3, 16)
    empty, known = draw.shuffled(tree.stages.fork(()))
    one, other = tree.stages.fork(empty)
    last = tree.rest(end := draw.one_of(tree.stages.fork(known)))
    tree.fill(empty, tree.at(one) + tree.at(other))
    again = tree.counts[tree.other(end)]
    reply = tr(
        "You added every number shown, but the {n} are already among the {branch}.",
        n=again,
        branch=tree.counts[known],
    )
    tree.fill((), tree.at(empty) + tree.at(known), [(tree.total + again, TWICE.reply(reply))])
    tree.steps += [
        sums.added(map(tree.number, (one, other))).step(
            tr("Add to find “{path}”.", path=named(empty))
        ),
        sums.added(map(tree.number, (empty, known))).step(tr("Add to find the total.")),
        last,
    ]
    return tree.to_complete(hint=_ADDS_UP)


def one_share(draw: Draw) -> Question:
    tree = Counted.in_shares(draw, range(20, 61, 2))
    path = draw.one_of(tree.stages.paths[::2])
    share = tree.stages.weight(path)
    need(share.denominator < 6, tree.total % share.denominator == 0)
    tree.steps += [tree.taken(path), tree.rest(tree.other(path))]
    return tree.to_complete(tree.told(path), hint=_OF_WHAT)


def read_it(draw: Draw) -> Question:
    tree = Counted.in_counts(draw, 3, 20)
    story, event, top = tree.story, tree.event, tree.stages.paths[0]
    need(event.chance != Fraction(1, 2))
    reply = tr(
        "That is only among the {n} on “{branch}”. The choice is made from all {total}.",
        n=tree.counts[top[:1]],
        branch=top[0],
        total=tree.total,
    )
    tree.steps.append(_out_of_all(tree))
    return asking.chance(
        sentences(story.about, story.pick, paths.work_out(event)),
        event,
        [*_one_end(tree, tree.total), (tree.stages.weight(top), WRONG_TOTAL.reply(reply))],
        tr("Which ends fit? How many are there to choose from?"),
        worked=tree.worked(paths.work_out(event), tree.stages.paths[::2], is_a_chance=True),
        written=f"{tree.overall}/{tree.total}",
        picture=pictures.diagram(tree.stages.frequencies(tree.total)),
    )


def from_counts(draw: Draw) -> Question:
    tree = Counted.in_counts(draw, 7, 48)
    story, (top, beside, low, bottom) = tree.story, tree.stages.paths
    for path in (top[:1], top):
        tree.fill(path, tree.at(path))
    tree.steps += [tree.rest(low[:1]), tree.rest(beside), tree.from_overall(), tree.rest(bottom)]
    return tree.to_complete(
        story.total(tree.total),
        story.first(tree.counts[top[:1]]),
        story.within[0](tree.counts[top]),
        story.overall(tree.overall),
        hint=sentences(tr("First put in the numbers that belong to just one branch."), _ADDS_UP),
    )


def _by_shares(tree: Counted) -> None:
    top, beside, low, bottom = tree.stages.paths
    first = tree.taken(top[:1])
    tree.rest(low[:1])
    tree.steps += [first, tree.taken(top), tree.taken(low, tree.second_group())]
    tree.rest(beside)
    tree.rest(bottom)


def from_shares(draw: Draw) -> Question:
    tree = Counted.in_shares(draw, range(60, 301, 20))
    story, (top, _, low, _) = tree.story, tree.stages.paths
    _by_shares(tree)
    tree.steps.append(_both_ends(tree).step(tr("Add the two ends that fit.")))
    overall = tree.at(top) + tree.at(low)
    return tree.to_complete(
        story.total(tree.total),
        *map(tree.told, (top[:1], top, low)),
        hint=_OF_WHAT,
        then={story.how_many: overall.but(mistakes=asking.apart(tree.overall, _one_end(tree)))},
    )


def within_a_branch(draw: Draw) -> Question:
    tree, group = Counted.in_counts(draw, 7, 48), draw.between(0, 1)
    _half_done(draw, tree)
    path = tree.stages.paths[2 * group]
    step, slips = _out_of_branch(tree, path, tree.number(path[:1]))
    tree.steps.append(step)
    answer = (tree.at(path) / tree.at(path[:1])).but(
        written=f"{tree.counts[path]}/{tree.counts[path[:1]]}",
        mistakes=asking.apart(step.value, slips),
    )
    asked = sentences(tree.story.picks_within[group], paths.work_out(tree.event))
    return tree.to_complete(hint=_ADDS_UP, then={asked: answer})


def from_a_ratio(draw: Draw) -> Question:
    tree = Counted.in_shares(draw, range(120, 601, 20))
    story, event, (top, _, low, _) = tree.story, tree.event, tree.stages.paths
    part, parts = tree.stages.weight(top[:1]).as_integer_ratio()
    need(parts <= 10)
    _by_shares(tree)
    split = sums.product([sums.ratio(part, parts), tree.number(())])
    text = tr("The ratio has {n} parts. Use it to find “{path}”.", n=parts, path=top[0])
    tree.steps[0] = split.step(text)
    tree.steps.append(_out_of_all(tree))
    shares = tree.stages.weight(top) + tree.stages.weight(low)
    reply = tr("The two shares are of groups of different sizes, so find how many each one is.")
    return asking.chance(
        sentences(
            story.about,
            story.ratio(f"{part}\N{NO-BREAK SPACE}:\N{NO-BREAK SPACE}{parts - part}"),
            story.total(tree.total),
            *map(tree.told, (top, low)),
            story.pick,
            paths.work_out(event),
        ),
        event,
        [
            (shares, WHOLE.reply(reply)),
            (shares / 2, WHOLE.reply(reply)),
            _one_end(tree, tree.total)[0],
        ],
        _DRAW_ONE,
        worked=tree.worked(paths.work_out(event), (top, low), is_a_chance=True),
        written=f"{tree.overall}/{tree.total}",
        sketch=True,
    )


def backwards(draw: Draw) -> Question:
    """Only one end is given as a count."""
    tree = Counted.in_shares(draw, range(60, 401, 20))
    top, beside, low, bottom = tree.stages.paths
    for path in (top, top[:1]):
        start, share, count = path[:-1], tree.stages.weight(path), tree.counts[path]
        reply = tr(
            "You took a share of {n}, but {n} is already the part. What is it a part of?", n=count
        )
        tree.fill(start, tree.at(path) / share, [(count * share, FORWARDS.reply(reply))])
        text = tr("Divide “{path}” by its share, to find the number before it.", path=named(path))
        tree.steps.append(sums.over(tree.number(path), tree.share(path)).step(text))
    tree.steps += [tree.rest(low[:1]), tree.taken(low)]
    tree.rest(beside)
    tree.rest(bottom)
    hint = tr("Start at the number that you know, and work back from right to left.")
    return tree.to_complete(*map(tree.told, (top[:1], top, low)), hint=hint)


def the_missing_share(draw: Draw) -> Question:
    tree = Counted.in_shares(draw, range(120, 601, 20))
    story, event, (top, _, low, _) = tree.story, tree.event, tree.stages.paths
    last, slips = _out_of_branch(tree, low, tree.second_group())
    tree.steps += [tree.taken(top[:1]), tree.taken(top), tree.from_overall(), last]
    reply = tr(
        "That is for all {total} together, not just “{branch}”.", total=tree.total, branch=low[0]
    )
    asked = sentences(story.picks_within[1], paths.work_out(event))
    return asking.chance(
        sentences(
            story.about,
            story.total(tree.total),
            *map(tree.told, (top[:1], top)),
            story.overall(tree.overall),
            asked,
        ),
        event,
        [*slips, (event.chance, WHOLE.reply(reply))],
        _DRAW_ONE,
        given=tree.stages.space[0] == low[0],
        worked=tree.worked(asked, [low], is_a_chance=True),
        sketch=True,
    )


SKILL = Skill(
    "frequency-tree",
    trc("a skill", "Frequency trees"),
    tr("Complete and read a frequency tree."),
    ("GCSE P1",),
    (WHOLE, FROM_TOTAL, ONE_END, TWICE, WRONG_TOTAL, FORWARDS),
    {
        1: (half_done, up_to_the_total, one_share, read_it),
        2: (from_counts, from_shares, within_a_branch),
        3: (from_a_ratio, backwards, the_missing_share),
    },
)
