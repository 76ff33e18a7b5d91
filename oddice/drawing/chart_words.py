"""What a bar chart says of the things that it counts."""

from collections.abc import Callable, Mapping

from oddice.base.messages import figures, sentences, tr, trc, trn

FACE = tr("Face")
EXACT = trc("chart legend", "Exact")
_MOST_LISTED = 20


def amount(unit: str, n: int) -> str:
    """The `unit` is an id: rolls, dice, throws, runs, trials or games."""
    return _AMOUNTS[unit](n)


_AMOUNTS: dict[str, Callable[[int], str]] = {
    "rolls": lambda n: trn("{n} roll", "{n} rolls", n),
    "dice": lambda n: trn("{n} die", "{n} dice", n),
    "throws": lambda n: trn("{n} throw", "{n} throws", n),
    "runs": lambda n: trn("{n} run", "{n} runs", n),
    "trials": lambda n: trn("{n} trial", "{n} trials", n),
    "games": lambda n: trn("{n} game", "{n} games", n),
}
AXES = {
    "rolls": trc("chart axis", "Number of rolls"),
    "dice": trc("chart axis", "Number of dice"),
    "throws": trc("chart axis", "Number of throws"),
    "runs": trc("chart axis", "Number of runs"),
    "trials": trc("chart axis", "Number of trials"),
    "games": trc("chart axis", "Number of games"),
}
_EMPTY = {
    "rolls": tr("A bar chart with no rolls yet."),
    "dice": tr("A bar chart with no dice yet."),
    "throws": tr("A bar chart with no throws yet."),
    "runs": tr("A bar chart with no runs yet."),
    "trials": tr("A bar chart with no trials yet."),
    "games": tr("A bar chart with no games yet."),
}


def describe_counts(counts: Mapping[int, int], name: str, unit: str) -> str:
    seen = {result: count for result, count in sorted(counts.items()) if count}
    if not seen:
        return _EMPTY[unit]
    total = amount(unit, sum(seen.values()))
    if len(seen) > _MOST_LISTED:
        low, high, peak = (figures(str(r)) for r in (min(seen), max(seen), _peak(seen)))
        # Translators: {total} is such as "600 rolls".
        return tr(
            "A bar chart of {total}, from {low} to {high}, highest at {peak}.",
            total=total,
            low=low,
            high=high,
            peak=peak,
        )
    pairs = figures("; ".join(f"{result}: {n:,}" for result, n in seen.items()))
    return sentences(
        # Translators: {total} is such as "600 rolls".
        tr("A bar chart of {total}.", total=total),
        # Translators: {name} labels the axis, as "Result" does. {pairs} is "1: 12; 2: 9".
        tr("{name} and count: {pairs}.", name=name, pairs=pairs),
    )


def _peak(counts: Mapping[int, int]) -> int:
    return max(counts, key=counts.__getitem__)
