"""A tree: multiply along its paths, and add the paths that fit."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from oddice.base.messages import joined, sentences, tr
from oddice.chance.diagrams import Branch, Tree
from oddice.chance.trials import words
from oddice.chance.trials.terms import Shown
from oddice.chance.trials.trial import FEW_OUTCOMES, Outcome
from oddice.chance.workings.kinds import Kind, kinds_of, merged
from oddice.chance.workings.outcomes import DIVIDE_CHANCES
from oddice.chance.workings.question import MOST_CASES, Question, Solution, Verdict
from oddice.chance.workings.sums import Sum, added, gathered, over, product, ratio
from oddice.chance.workings.working import Step

_MOST_STAGES, _MOST_PATHS = 4, 16
_FEW = 3


class _Path(NamedTuple):
    kinds: tuple[Kind, ...] = ()
    totals: tuple[int, ...] = ()
    """What the ways of each kind were out of."""
    verdict: Verdict = None

    @property
    def name(self) -> str:
        return joined(" → ", (kind.name for kind in self.kinds))

    @property
    def along(self) -> Sum:
        return product(map(ratio, (kind.ways for kind in self.kinds), self.totals), with_ones=True)

    @property
    def chance(self) -> Sum:
        return ratio(math.prod(kind.ways for kind in self.kinds), math.prod(self.totals))


def by_tree(question: Question) -> Solution | None:
    trial, places = question.trial, _stages(question)
    if not 2 <= len(places) <= _MOST_STAGES or (trial.then and trial.size > FEW_OUTCOMES):
        return None
    growth = _Growth(question, places)
    branches = growth.branches(_Path())
    paths = growth.paths
    if len(paths) > _MOST_PATHS or not (steps := _steps(question, paths, growth.rule)):
        return None
    titles = [question.part(place) for place in places]
    return Solution(steps, Tree(branches, growth.bag(_Path()), titles), len(paths))


def _stages(question: Question) -> list[int]:
    """The parts that the question reads, and the earlier draws that change their chances."""
    trial = question.trial
    read = [one.place for one in question.measures if isinstance(one, Shown)]
    if trial.then or len(read) < len(question.measures):
        return list(range(len(trial)))
    places = set(read)
    for place in read:
        source, start = trial.places[place]
        places.update(range(start, place) if source.is_bag else [])
    return sorted(places)


class _Growth:
    """A kind's first face stands for all its faces."""

    def __init__(self, question: Question, places: Sequence[int]) -> None:
        self.question, self.trial, self.places = question, question.trial, places
        self.kinds = [] if self.trial.then else [kinds_of(question, place) for place in places]
        self.paths: list[_Path] = []

    @property
    def rule(self) -> str:
        if self.trial.then:
            return tr("Each branch shows its chance, given what came before it.")
        if any(self._is_drawn_again(place) for place in self.places):
            return tr("Nothing is put back, so each draw changes the chances for the next.")
        return tr("The results are independent: none changes the chances for the next.")

    def branches(self, path: _Path) -> list[Branch]:
        """It stops short once there are too many paths."""
        kinds = self._next(path)
        is_last = len(path.kinds) + 1 == len(self.places)
        if is_last and len(kinds) > _FEW:
            kinds = merged(kinds, self._verdicts(path, kinds))
        verdicts = self._verdicts(path, kinds) if is_last else [None] * len(kinds)
        total, branches = sum(kind.ways for kind in kinds), []
        for kind, verdict in zip(kinds, verdicts, strict=True):
            if len(self.paths) > _MOST_PATHS:
                break
            longer = _Path((*path.kinds, kind), (*path.totals, total), verdict)
            branch = Branch(kind.name, ratio(kind.ways, total).label)
            if is_last:
                self.paths.append(longer)
                end = tr("ruled out") if verdict is None else longer.chance.label
                branches.append(branch._replace(end=end, lit=bool(verdict)))
            else:
                branches.append(branch._replace(then=self.branches(longer), bag=self.bag(longer)))
        return branches

    def bag(self, path: _Path) -> dict[str, int]:
        place = self.places[len(path.kinds)]
        is_shown = self._is_drawn_again(place) or self._is_drawn_again(place + 1)
        return {kind.name: kind.ways for kind in self._next(path)} if is_shown else {}

    def _is_drawn_again(self, place: int) -> bool:
        if place not in self.places or place >= len(self.trial.places):
            return False
        source, start = self.trial.places[place]
        return source.is_bag and place > start

    def _next(self, path: _Path) -> list[Kind]:
        if self.trial.then:
            ways = self.trial.branches(tuple(kind.faces[0] for kind in path.kinds))
            return [Kind(words.face(face), [face], weight) for face, weight in ways.items()]
        stage = len(path.kinds)
        source, start = self.trial.places[self.places[stage]]
        earlier = zip(self.places, path.kinds, strict=False)
        taken = [kind.faces[0] for place, kind in earlier if source.is_bag and place >= start]
        left = (k._replace(ways=k.ways - taken.count(k.faces[0])) for k in self.kinds[stage])
        return [kind for kind in left if kind.ways]

    def _verdicts(self, path: _Path, last: Sequence[Kind]) -> list[Verdict]:
        return self.question.verdicts([self._outcome([*path.kinds, kind]) for kind in last])

    def _outcome(self, kinds: Sequence[Kind]) -> Outcome:
        """A part that has no stage is never read."""
        faces = {place: kind.faces[0] for place, kind in zip(self.places, kinds, strict=True)}
        return tuple(map(faces.get, range(len(self.trial))))


def _steps(question: Question, paths: Sequence[_Path], rule: str) -> list[Step] | None:
    fit = [path for path in paths if path.verdict]
    left = [path for path in paths if path.verdict is not None]
    shown = fit if question.given is None else left
    if not fit or len(gathered(path.chance for path in shown)) > MOST_CASES:
        return None
    event = question.said()
    if question.given is None:
        steps = _adding(fit, event)
    elif _is_one_fork(left):
        text = tr(
            "We know “{known}”, so start from “{path}”. Read the chance of “{event}” on the"
            " branches that leave it.",
            known=question.said(question.given),
            path=_Path(left[0].kinds[:-1]).name,
            event=event,
        )
        steps = [added(ratio(path.kinds[-1].ways, path.totals[-1]) for path in fit).step(text)]
    else:
        steps = _adding(left, question.said(question.given))
        steps += [
            _total(fit).step(tr("Of these, keep the paths that also fit “{event}”.", event=event)),
            over(_total(fit).result, _total(left).result).step(DIVIDE_CHANCES),
        ]
    return [steps[0]._replace(text=sentences(rule, steps[0].text)), *steps[1:]]


def _is_one_fork(paths: Sequence[_Path]) -> bool:
    """Whether they part only at the last stage, and take every branch there."""
    is_whole = sum(path.kinds[-1].ways for path in paths) == paths[0].totals[-1]
    return is_whole and all(path.kinds[:-1] == paths[0].kinds[:-1] for path in paths)


def _adding(paths: Sequence[_Path], event: str) -> list[Step]:
    if len(paths) == 1:
        alone = tr("Only one path fits “{event}”. Multiply along it.", event=event)
        return [paths[0].along.step(alone)]
    steps = [
        path.along.step(tr("Multiply along the path “{path}”.", path=path.name)) for path in paths
    ]
    if len(paths) <= _FEW:
        add = tr("These are the paths that fit “{event}”. Add them.", event=event)
        return [*steps, _total(paths).step(add)]
    add = tr("Do the same for every path that fits “{event}”, and add.", event=event)
    return [steps[0], _total(paths).step(add)]


def _total(paths: Sequence[_Path]) -> Sum:
    chances = [path.chance for path in paths]
    return added(chances if len(chances) <= _FEW else gathered(chances))
