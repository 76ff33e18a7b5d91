"""A room's work and games as rows for a spreadsheet."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from oddice.base.display import Cell
from oddice.base.messages import joined, tr, trc, trn
from oddice.course.batches import batches_in
from oddice.course.marks.gradebook import Gradebook, Logs, touched
from oddice.course.marks.outcomes import attempt_cells, outcome, outcome_in_words
from oddice.course.work.outline import titled_slots
from oddice.course.work.reading import Work
from oddice.course.work.records import Record
from oddice.games.results import result_in, title_in
from oddice.games.tournaments.formats import title as tournament_title
from oddice.rooms import limits
from oddice.rooms.challenges import is_on
from oddice.rooms.class_records import Call, ClassRecords
from oddice.rooms.limits import Refused

__all__ = ["ANSWER_COLUMNS", "ClassWork", "game_rows"]

ANSWER_COLUMNS: list[Cell] = [
    trc("column", "student"),
    trc("column", "lesson"),
    trc("column", "kind"),
    trc("column", "label"),
    trc("column", "prompt"),
    trc("column", "first"),
    trc("column", "text"),
    trc("column", "outcome"),
    trc("column", "detail"),
]
_KINDS: dict[str, str] = {
    "step": trc("kind of work", "step"),
    "prediction": trc("kind of work", "prediction"),
    "answer": trc("kind of work", "answer"),
    "game": trc("kind of work", "game"),
    "sample": trc("kind of work", "sample"),
}


class _Row(NamedTuple):
    lesson: str
    kind: str
    label: str
    prompt: str = ""
    first: str = ""
    text: str = ""
    outcome: str = ""
    detail: str = ""


class ClassWork:
    """Read from a room one student at a time, so that other rooms needn't wait for it."""

    def __init__(self, call: Call) -> None:
        class_records, reply = ClassRecords(""), call("GET", "gradebook")
        for student, *_ in reply["students"]:
            try:
                class_records.take(call("GET", f"gradebook/{student}")["records"])
            except Refused as refusal:
                # The student has just been removed.
                if refusal.status != limits.NO_ROOM:
                    raise
        self._book = Gradebook(class_records.logs, reply)
        self._results = _results(class_records.logs)

    def answer_rows(self) -> list[list[Cell]]:
        """A header, then the steps, predictions, answers, samples and games done in the room."""
        book, rows = self._book, [ANSWER_COLUMNS]
        for student, name in book.names.items():
            for subject, lesson in book.lessons.items():
                if work := book.in_room.get((student, subject)):
                    rows += ([name, *row] for row in _work_rows(lesson, work))
            rows += ([name, *_game_row(one)] for one in self._results.get(student, ()))
        return rows

    def attempt_rows(self) -> list[list[Cell]]:
        """A header, then a row for each answer, with the question as that student saw it."""
        header: list[Cell] = [tr("Student"), tr("Lesson"), trc("source of an answer", "From")]
        header += [tr("Question"), tr("Asked"), tr("Attempts"), trc("how it went", "Outcome")]
        header += [tr("Hint used"), trc("column", "Mark"), tr("Comment")]
        book, rows = self._book, [header]
        for student, name in book.names.items():
            for subject, lesson in book.lessons.items():
                given = []
                if in_room := book.in_room.get((student, subject)):
                    given += [(tr("Room"), one) for one in touched(in_room)]
                if at_home := book.handed_in.get((student, subject)):
                    given += [(tr("Hand-in"), one) for one in at_home.answers]
                rows += (
                    [name, lesson, source, *attempt_cells(one), one.mark, one.comment]
                    for source, one in given
                )
        return rows


def _results(logs: Logs) -> dict[int, list[Record]]:
    """Each student's, oldest first. A game that was undone and ended otherwise has its latest."""
    games: dict[int, dict[str, Record]] = {}
    for (student, _, subject), log in logs.items():
        if not subject.lesson:
            games.setdefault(student, {}).update((one.step, one) for one in log.of("result"))
    return {who: sorted(its.values(), key=lambda one: one.time) for who, its in games.items()}


def _work_rows(lesson: str, work: Work) -> Iterator[_Row]:
    if work.reached is not None:
        place = tr("{some} of {n}", some=work.reached + 1, n=len(work.steps) + 1)
        titles = joined("\n", (step.title for step in work.steps))
        yield _Row(lesson, _KINDS["step"], _KINDS["step"], text=place, detail=titles)
    for guess in work.guesses:
        bars = " ".join(f"{at}:{height}" for at, height in guess.bars.items())
        asked = _Row(lesson, _KINDS["prediction"], guess.label, guess.prompt)
        yield asked._replace(text=guess.text, detail=bars)
    for answer in touched(work):
        asked = _Row(lesson, _KINDS["answer"], answer.label, answer.prompt)
        how, tried = outcome_in_words(outcome(answer)), answer.attempts or ("",)
        # Each written answer stands by itself, where other attempts lead up to the last.
        for first, last in [(t, t) for t in tried] if answer.written else [(tried[0], tried[-1])]:
            detail = answer.comment or answer.mistake
            yield asked._replace(first=first, text=last, outcome=how, detail=detail)
    labels = {slot.key: label for _, slots in titled_slots(work.steps) for slot, label in slots}
    for key in dict.fromkeys(one.step for one in work.log.of("sample")):
        trials = trn("{n} trial", "{n} trials", _trials(work.log.at(key)))
        yield _Row(lesson, _KINDS["sample"], labels.get(key, key), text=trials)


def _trials(records: Sequence[Record]) -> int:
    return sum(one.data.get("size", 1) for one in batches_in(records))


def _game_row(result: Record) -> _Row:
    title, how = title_in(result.data), result_in(result.data)
    return _Row(result.lesson, _KINDS["game"], result.step, title, text=how)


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
        *_on_own_devices(reply["records"]),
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
    class_records = ClassRecords("")
    class_records.take(rows)
    played = (
        (who, one) for who, its in sorted(_results(class_records.logs).items()) for one in its
    )
    for number, (student, result) in enumerate(played, 1):
        one = _Played(student, tr("Own device"), title_in(result.data), number)
        players, totals, winners = (result.data[name] for name in ("players", "totals", "winners"))
        for seat in range(len(players)):
            yield _seated(one, seat, players, totals, winners)
        if not players and len(totals) == 1:
            yield one._replace(total=totals[0], outcome=tr("finished"))
        elif not players:
            yield one._replace(outcome=result_in(result.data))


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
