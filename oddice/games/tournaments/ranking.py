"""The order of the standings."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

Row: TypeAlias = Mapping[str, Any]

BY_SKILL = "skill"
"""The projector's `item` for standings in that order."""


def by_total(rows: Iterable[Row]) -> list[dict[str, Any]]:
    return _placed(rows, lambda row: (row["total"],))


def by_points(rows: Iterable[Row]) -> list[dict[str, Any]]:
    return _placed(rows, lambda row: (row["points"], not was_only_absent(row)))


def by_skill(rows: Iterable[Row]) -> list[dict[str, Any]]:
    """To the tenth that is shown. An unfinished game has no place: it has had fewer choices."""
    judged, others = list[Row](), list[dict[str, Any]]()
    for row in rows:
        if row["finished"] and row["skill"] is not None:
            judged.append(row)
        else:
            others.append({**row, "place": None})
    return _placed(judged, lambda row: (round(10 * row["skill"]),)) + others


def was_only_absent(row: Row) -> bool:
    return bool(row["absent"]) and not (row["won"] or row["shared"] or row["lost"])


def _placed(rows: Iterable[Row], score: Callable[[Row], tuple[float, ...]]) -> list[dict[str, Any]]:
    """Equal scores share a place."""
    ranked = sorted(sorted(rows, key=lambda row: row["student"]), key=score, reverse=True)
    scores = [score(row) for row in ranked]
    return [{**row, "place": scores.index(score(row)) + 1} for row in ranked]
