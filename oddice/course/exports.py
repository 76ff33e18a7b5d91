"""A room's attempts and games as rows for a spreadsheet."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from oddice.course.entries import answer_in, place_in, players_in, readable, titled
from oddice.course.handins import Answer, HandIn
from oddice.course.outcomes import outcome, outcome_in_words
from oddice.course.reading_back import read_answer, read_entry, read_hand_in
from oddice.dataframes import Cell
from oddice.errors import InvalidInput
from oddice.rooms.challenges import is_on
from oddice.rooms.game_words import read_game_result, read_game_title, title_in
from oddice.rooms.work import COLUMNS, Entry
from oddice.text.messages import joined, tr, trc
from oddice.tournaments.words import title as tournament_title

__all__ = ["Folder", "attempt_rows", "entry_rows", "game_rows"]

_HEADINGS = (
    trc("column", "student"),
    trc("column", "lesson"),
    trc("column", "kind"),
    trc("column", "label"),
    trc("column", "prompt"),
    trc("column", "first"),
    trc("column", "text"),
    trc("column", "outcome"),
    trc("column", "detail"),
)
_KINDS: dict[str, str] = {
    "step": trc("kind of work", "step"),
    "prediction": trc("kind of work", "prediction"),
    "answer": trc("kind of work", "answer"),
    "game": trc("kind of work", "game"),
    "sample": trc("kind of work", "sample"),
}


class Folder(NamedTuple):
    """All of one student's work. Its entries have their steps' titles as labels."""

    entries: list[Entry]
    hand_ins: dict[str, HandIn]

    @classmethod
    def from_reply(cls, reply: Mapping[str, Any]) -> "Folder":
        """From a room's answer to `GET gradebook/ID`."""
        entries = [entry for _, entry in titled((0, Entry(*row)) for row in reply["entries"])]
        hand_ins = {}
        for data in reply["hand_ins"]:
            # A restored room's file may have been edited.
            with suppress(InvalidInput):
                work = HandIn.parse(data)
                hand_ins[work.lesson] = read_hand_in(work)
        return cls(sorted(entries), hand_ins)

    def answers(self, lesson: str) -> list[Answer]:
        """In the order of the student's steps."""
        mine = [entry for entry in self.entries if entry.lesson == lesson]
        titles = (title for e in mine if e.kind == "step" for title in place_in(e).titles)
        places = {title: place for place, title in enumerate(titles)}

        def place(answer: Answer) -> int:
            step = answer.label if answer.label in places else answer.label.rpartition(" (")[0]
            return places.get(step, len(places))

        given = (read_answer(lesson, answer_in(e)) for e in mine if e.kind == "answer")
        return sorted(given, key=place)


def entry_rows(folders: Sequence[tuple[str, Folder]]) -> list[list[Cell]]:
    rows: list[list[Cell]] = [[*_HEADINGS]]
    for name, folder in folders:
        rows += ([name, *_in_words(entry)[: len(COLUMNS)]] for entry in folder.entries)
    return rows


def _in_words(entry: Entry) -> Entry:
    if entry.kind == "game":
        entry = entry._replace(
            prompt=read_game_title(entry.prompt), text=read_game_result(entry.text)
        )
    read = readable(read_entry(entry))
    label = _KINDS["step"] if entry.kind == entry.label == "step" else read.label
    return read._replace(kind=_KINDS.get(entry.kind, entry.kind), label=label)


def attempt_rows(folders: Sequence[tuple[str, Folder]]) -> list[list[Cell]]:
    """A row for each answer, with the question as that student saw it."""
    who = [
        tr("Student"),
        tr("Lesson"),
        trc("source of an answer", "From"),
        tr("Question"),
        tr("Asked"),
    ]
    rows: list[list[Cell]] = [
        [
            *who,
            tr("Attempts"),
            trc("how it went", "Outcome"),
            tr("Hint used"),
            trc("column", "Mark"),
        ]
    ]
    for name, folder in folders:
        for lesson in sorted({entry.lesson for entry in folder.entries} | set(folder.hand_ins)):
            rows += ([name, lesson, tr("Room"), *_attempts(one)] for one in folder.answers(lesson))
            if work := folder.hand_ins.get(lesson):
                rows += ([name, lesson, tr("Hand-in"), *_attempts(one)] for one in work.answers)
    return rows


def _attempts(answer: Answer) -> list[Cell]:
    mark = None if answer.written or answer.extra else int(answer.earns_mark)
    how = outcome_in_words(outcome(answer))
    return [
        answer.label,
        answer.prompt,
        joined(" | ", answer.attempts),
        how,
        int(answer.hint),
        mark,
    ]


class _Played(NamedTuple):
    student: int
    where: str
    game: str
    number: int
    """Shared by the rows of one game, or of one tournament."""
    round: int | None = None
    player: str | None = None
    rivals: str = ""
    total: int | None = None
    outcome: str = ""
    points: float | None = None
    luck: float | None = None
    skill: float | None = None


def game_rows(reply: Mapping[str, Any], names: Mapping[int, str]) -> list[list[Cell]]:
    """From a room's answer to `GET gradebook/games`: a row for each player of each game."""
    header: list[Cell] = [
        tr("Student"),
        tr("Played in"),
        trc("which game", "Game"),
        trc("of a game", "Number"),
        trc("tournament", "Round"),
    ]
    header += [
        tr("Player"),
        tr("Against"),
        tr("Total"),
        trc("how it went", "Outcome"),
        tr("Points"),
    ]
    played = (
        *_in_room(reply["room"], names),
        *_on_own_devices(reply["own"]),
        *_in_tournaments(reply["tournaments"], names),
    )
    rows = ([names[one.student], *one[1:]] for one in played if one.student in names)
    return [[*header, tr("Luck"), tr("Skill")], *rows]


def _in_room(games: Sequence[Any], names: Mapping[int, str]) -> Iterator[_Played]:
    accepted = (game for game in games if is_on(game["summary"]))
    for number, game in enumerate(accepted, 1):
        summary, players = game["summary"], [names.get(seat, "?") for seat in game["seats"]]
        title = title_in(summary)
        for seat, student in enumerate(game["seats"]):
            one = _Played(student, tr("Room"), title, number)
            seated = _seated(one, seat, players, summary["totals"], summary["winners"])
            yield seated if summary["over"] else seated._replace(outcome=tr("unfinished"))


def _on_own_devices(rows: Sequence[Any]) -> Iterator[_Played]:
    for number, (student, *fields) in enumerate(sorted(rows), 1):
        entry = Entry(*fields)
        one = _Played(student, tr("Own device"), read_game_title(entry.prompt), number)
        players, totals, winners = players_in(entry)
        for seat in range(len(players)):
            yield _seated(one, seat, players, totals, winners)
        if not players:
            # oddice 0.1.0 sent only words, which are a number for a game of one.
            if entry.text.isdecimal() and len(entry.text) <= 6:
                yield one._replace(total=int(entry.text), outcome=tr("finished"))
            else:
                yield one._replace(outcome=read_game_result(entry.text))


def _seated(
    one: _Played, seat: int, players: list[str], totals: list[int], winners: list[int]
) -> _Played:
    # A game without totals is won by a whole side, where equal totals share a win.
    allies = (
        [] if totals else [n for n in range(len(players)) if (n in winners) == (seat in winners)]
    )
    others = [name for n, name in enumerate(players) if n != seat and not (winners and n in allies)]
    if len(players) == 1:
        how = tr("finished")
    elif seat not in winners:
        how = tr("lost")
    else:
        how = tr("shared") if totals and len(winners) > 1 else tr("won")
    total = totals[seat] if seat < len(totals) else None
    return one._replace(player=players[seat], rivals=", ".join(others), total=total, outcome=how)


def _in_tournaments(results: Sequence[Any], names: Mapping[int, str]) -> Iterator[_Played]:
    words = {"won": tr("won"), "lost": tr("lost"), "shared": tr("shared"), "absent": tr("absent")}
    for row in results:
        ending = tr("finished") if row["finished"] else tr("unfinished")
        luck, skill = (None if row[k] is None else round(row[k], 2) for k in ("luck", "skill"))
        yield _Played(
            row["student"],
            tr("Tournament"),
            tournament_title({"kind": row["game"], "variant": row["variant"]}),
            row["tournament"],
            row["round"],
            names.get(row["student"]),
            names.get(row["rival"], ""),
            row["total"],
            words.get(row["outcome"], ending),
            row["points"],
            luck,
            skill,
        )
