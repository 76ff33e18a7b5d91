"""The pictures that each lesson makes of a whole class's experiments."""

from oddice.base.messages import tr
from oddice.course.pools import frequencies, inferences
from oddice.course.samples import Pool, Pooled

__all__ = ["Pool", "Pooled", "pool", "pools"]

_CHANCES = tr("Reveal the exact chances")
_VALUES = tr("Reveal the expected values")
_DICE = tr("Reveal which dice are loaded")
_LEAD = tr("Reveal the mean of all games")
_ROLLS = (
    Pool("rolls", tr("All our rolls"), frequencies.rolls, _CHANCES),
    Pool("each", tr("Everyone’s own chart"), frequencies.everyones_rolls),
)
_POOLS = {
    "1": (
        Pool(
            "extremes",
            tr("Our smallest and biggest results"),
            frequencies.extremes,
            tr("Reveal what is possible"),
        ),
    ),
    "3": (Pool("ends", tr("10 or 20?"), frequencies.ten_and_twenty, _CHANCES),),
    "4": (Pool("fours", tr("At least one 4"), frequencies.at_least_one, _CHANCES),),
    "5": (Pool("tries", tr("Is a hit due?"), frequencies.second_tries, _CHANCES),),
    "6": (
        Pool("few", tr("After 10 rolls each"), frequencies.boxes_at_first, _VALUES),
        Pool("many", tr("After thousands each"), frequencies.boxes_at_last, _VALUES),
    ),
    "7": (
        Pool("sixes", tr("Everyone’s test on sixes"), inferences.sixes, _DICE),
        Pool(
            "fair",
            tr("Everyone tests fair dice"),
            inferences.fair_dice,
            tr("Reveal how many alarms to expect"),
        ),
        Pool("faces", tr("Everyone’s chi-square test"), inferences.all_faces, _DICE),
    ),
    "8": (
        Pool("first", tr("Everyone’s first game"), inferences.first_games, _LEAD),
        Pool(
            "shuffles",
            tr("Everyone’s shuffle test"),
            inferences.shuffles,
            tr("Reveal the truth"),
        ),
        Pool("spans", tr("Everyone’s interval"), inferences.lead_intervals, _LEAD),
    ),
}


def pools(lesson: str) -> tuple[Pool, ...]:
    """Lesson 2, a teacher's own lesson and no lesson all show the room's rolls of five dice."""
    return _POOLS.get(lesson, _ROLLS)


def pool(lesson: str, id: str) -> Pool:
    """The lesson's first picture, unless it has one with this `id`."""
    return next((found for found in pools(lesson) if found.id == id), pools(lesson)[0])
