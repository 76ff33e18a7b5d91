"""Changes to a spinner's sectors or a bag's counters. Each gives a new thing, or a refusal."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count

from oddice.base.errors import whole
from oddice.base.messages import tr
from oddice.chance.lab.faces import COLOURS
from oddice.chance.lab.things import Bag, Spinner
from oddice.chance.trials.trial import Face

Mixture = Spinner | Bag


def amounts(thing: Mixture) -> Mapping[Face, int]:
    return thing.sectors if isinstance(thing, Spinner) else thing.counters


def is_numbered(thing: Mixture) -> bool:
    return isinstance(thing.faces[0], int)


def with_amount(thing: Mixture, face: Face, amount: int) -> Mixture:
    """With an amount of 0, the face goes."""
    changed = {**amounts(thing), face: amount}
    return _holding(thing, {face: n for face, n in changed.items() if n != 0})


def with_another_face(thing: Mixture) -> Mixture:
    faces = count(1) if is_numbered(thing) else COLOURS
    return with_amount(thing, next(face for face in faces if face not in thing.faces), 1)


def with_face(thing: Mixture, old: Face, new: Face) -> Mixture:
    """If it has the new face already, the two change places."""
    swap = {old: new, new: old}
    return _holding(thing, {swap.get(face, face): n for face, n in amounts(thing).items()})


def relabelled(thing: Mixture) -> Mixture:
    """With numbers for its colours, or colours for its numbers."""
    faces = COLOURS if is_numbered(thing) else count(1)
    return _holding(thing, dict(zip(faces, amounts(thing).values(), strict=False)))


def edge_range(spinner: Spinner, edge: int) -> tuple[int, int, int]:
    """The least, the present and the most for the edge after this sector, counted from the top."""
    sizes = list(spinner.sectors.values())
    at = sum(sizes[: edge + 1])
    return at - sizes[edge] + 1, at, at + sizes[edge + 1] - 1


def with_edge(spinner: Spinner, edge: int, to: int) -> Spinner:
    """One of the two sectors that meet there gains what the other loses."""
    least, at, most = edge_range(spinner, edge)
    gain = whole(to, tr("The place of a sector’s edge"), least, most) - at
    before, after = spinner.faces[edge : edge + 2]
    sizes = spinner.sectors
    return replace(
        spinner, sectors={**sizes, before: sizes[before] + gain, after: sizes[after] - gain}
    )


def _holding(thing: Mixture, held: Mapping[Face, int]) -> Mixture:
    if isinstance(thing, Spinner):
        return replace(thing, sectors=held)
    return replace(thing, counters=held)
