"""A room files work under labels that never change. People read the steps' titles instead."""

from collections.abc import Iterable, Mapping

from oddice.course.outcomes import outcome_in_words
from oddice.rooms.work import Entry

__all__ = ["legend", "readable", "titled"]


def legend(titles: Mapping[str, str]) -> str:
    """For the prompt of a "step" entry: a line for each label that differs from its title."""
    return "\n".join(f"{label}\t{title}" for label, title in titles.items() if label != title)


def readable(entry: Entry) -> Entry:
    """For an export, with its outcome in words."""
    return entry._replace(outcome=outcome_in_words(entry.outcome))


def titled(entries: Iterable[tuple[int, Entry]]) -> list[tuple[int, Entry]]:
    """Students' entries, each with its step's title in place of its label."""
    entries = list(entries)
    titles = {}
    for student, entry in entries:
        for line in entry.prompt.splitlines() if entry.kind == "step" else ():
            label, _, title = line.partition("\t")
            titles[student, entry.lesson, label] = title

    def shown(student: int, entry: Entry) -> Entry:
        if entry.kind == "step":
            return entry._replace(prompt="")
        return entry._replace(label=titles.get((student, entry.lesson, entry.label)) or entry.label)

    return [(student, shown(student, entry)) for student, entry in entries]
