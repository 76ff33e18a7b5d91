"""What earlier releases stored, from tests/fixtures, and what they showed of it."""

import gzip
import json
import re
import sqlite3
import zlib
from contextlib import closing, contextmanager
from functools import cache

import sqlalchemy as sa

from oddice import widgets
from oddice.course.parts.experiments import HiddenDie
from oddice.course.parts.playing import Play
from oddice.course.parts.predictions import Prediction
from oddice.course.parts.repeating import Repeated
from oddice.rooms.client import DirectRoom
from oddice.rooms.database.store import Store
from oddice.widgets.lessons import guided
from oddice.widgets.lessons.asking import Ask
from oddice.widgets.runtime.context import Context, open_page
from tests.fixtures.released import own_lesson
from tests.helpers.paths import FIXTURES
from tests.helpers.script import book
from tests.helpers.small_school import Server

COMMITS = FIRST, SECOND, LAST = "f1f757e", "5654a84", "f76348f"
FIRST_LESSONS = sorted(int(path.name[0]) for path in FIXTURES.glob("lessons-v1/*-copy.json"))
RELEASED = FIXTURES / "released"
ROOT = "http://127.0.0.1:8866/"
_TABLES = "oddice_version|rooms|students|tournaments|bouts|copies|devices|entries|games|hand_ins"
_TABLES += "|records|rolls|tailorings|exams|sittings"


def unzipped(commit, name):
    return gzip.decompress((RELEASED / commit / f"{name}.gz").read_bytes()).decode()


@cache
def expected(commit):
    return json.loads(reworded(unzipped(commit, "expected.json")))


@cache
def copies(commit):
    return json.loads(unzipped(commit, "copies.json"))


def shelf_with(*stores, commit=None):
    """As a browser first gives it, with a tab for each copy. The last is the latest."""
    tabs = (
        {"tab": f"t{n}", "store": one, "nth": len(stores) - 1 - n}
        | ({} if commit == FIRST else {"time": 1.7e12 + 1e5 * n})
        for n, one in enumerate(stores)
    )
    return {f"copy {one['tab']}": json.loads(json.dumps(one)) for one in tabs if one["store"]}


def engine(url):
    url = url.replace("postgresql:", "postgresql+psycopg:")
    return sa.create_engine(url, poolclass=sa.NullPool)


def load(url, dump):
    """A fixture is SQLite's dump. PostgreSQL gets the same tables and rows."""
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(sa.make_url(url).database)) as db:
            db.executescript(dump)
        return
    dump = dump.replace(
        "number INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT", "number BIGSERIAL PRIMARY KEY"
    )
    dump = dump.replace("INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT", "SERIAL PRIMARY KEY")
    dump = re.sub(
        r"INSERT INTO \"sqlite_sequence\" VALUES\('(\w+)',", r"SELECT setval('\1_id_seq',", dump
    ).replace("records_id_seq", "records_number_seq")
    statements = re.split(r";\n(?=[A-Z]{6} )", dump.removesuffix("COMMIT;\n"))[1:]
    statements = [one for one in statements if "sqlite_sequence" not in one]

    def place(statement):
        return _TABLES.split("|").index(re.search(_TABLES, statement)[0])

    with engine(url).begin() as db:
        db.exec_driver_sql(";\n".join(sorted(statements, key=place)).replace("%", "%%"))


def widget_for(copy, commit):
    if copy["lesson"] == "doubles":
        return own_lesson.build(ids=commit != FIRST, function=commit == LAST)
    return guided(int(copy["lesson"])) if copy["lesson"] else getattr(widgets, copy["widget"])()


def crc(value):
    return zlib.crc32(json.dumps(value).encode())


def game_shown(game):
    save = json.loads(game.to_json())
    return {"save": save, "moves": list(map(str, game.moves)), "over": game.is_over}


def shown(widget):
    """As `expected` has it, but for what the releases showed differently."""
    panel = widget._panel
    if hasattr(panel, "table"):
        return game_shown(panel.game)
    if hasattr(panel, "results"):
        counts = {str(result): count for result, count in panel.counts.items()}
        return {"counts": counts, "crc32": crc(panel.results.tolist()), "weights": [*panel.weights]}
    progress = widget._progress
    work, places = progress.hand_in(), [*progress.ids[:-1], "hand-in"]
    answers = {answer.id: answer for answer in work.answers}
    return {
        "at": places[progress.at],
        "reached": places[progress.reached],
        "student": work.student,
        "mark": work.mark[:2],
        "parts": {part.key: _part_shown(part, answers.get(part.key)) for part in progress.parts},
    }


def _part_shown(view, answer):
    seen, part = {"todo": bool(view.todo)}, getattr(view, "part", None)
    if isinstance(part, Repeated):
        seen |= {"count": part.count, "crc32": crc(part.data.tolist()) if part.count else None}
    if isinstance(part, HiddenDie) and part.count:
        seen["loaded"] = part.is_loaded
    if isinstance(part, Prediction):
        seen["text"] = str(part.text)
    if isinstance(part, Play):
        seen |= game_shown(view._panel.game)
    if isinstance(view, Ask):
        seen |= {"attempts": list(answer.attempts), "right": answer.right, "hint": answer.hint}
        seen |= {"solution": answer.solution, "wording": answer.prompt}
        seen["verdicts"] = [one.data.get("right") for one in answer.tries.counted]
        if answer.marked:
            seen["earns_mark"] = bool(answer.mark)
    return seen


def reworded(text):
    """In today's words. A prompt in lesson 3 and a reply in lesson 7 no longer speak of sets."""
    text = text.replace(
        "Which sets of faces make 11? How many of them hold a six?",
        "Which faces can make 11? How often is a six among them?",
    )
    return re.sub(r"A set of (\d) faces is shown by", r"Each group of \1 faces comes from", text)


def renamed(key):
    return re.sub(r"^Check (\d)", r"check:\1", key)


def assert_shows(widget, then, commit):
    now = shown(widget)
    if "parts" not in then:
        assert now == then, (now, then)
        return
    places = [renamed(then[name]) for name in ("at", "reached", "student")]
    assert [now["at"], now["reached"], now["student"]] == places, (
        now["at"],
        now["reached"],
        places,
    )
    # The first release counted the questions of extra steps too.
    assert commit == FIRST or now["mark"] == (then["score"], then["out_of"]), now["mark"]
    for key, was in then["parts"].items():
        part = now["parts"][renamed(key)]
        if "wording" in part and "wording" not in was:
            # A picture that the student watched has become one to complete.
            assert was["kind"] in ("Tree", "Venn", "TwoWayTable") and "earns_mark" not in part
            assert was["todo"] or widget._progress.log.at(key), key
            continue
        if "wording" in part:
            _assert_same_question(part.pop("wording"), was, commit)
            if commit == FIRST:
                # It took the dollar signs of this option for a formula's.
                part["attempts"] = [one.replace("$5 or $6", "5 or 6") for one in part["attempts"]]
        if was["kind"] == "Play" and not was["moves"]:
            del part["save"]
        if was["kind"] == "Duel":
            # The computer's best moves may tie, and processors break ties differently.
            del part["crc32"]
        assert part == {name: was[name] for name in part}, (key, part, was)


def _assert_same_question(wording, was, commit):
    if was["attempts"] or was["hint"]:
        # Later releases describe a question's picture, and reworded one after its dice.
        then = was["wording"] if commit == LAST else was["wording"].split(" and reroll")[0]
        assert wording.startswith(then), (wording, then)


class OldSchool(Server):
    """Today's server, on a release's database."""

    def __init__(self, url, commit, is_loaded=False):
        if not is_loaded:
            load(url, unzipped(commit, "rooms.sql"))
        self._then = then = expected(commit)
        self.store, self.code = Store(url, lambda: then["time"]), then["code"]
        self.teacher = DirectRoom(ROOT, self.code, then["key"], self.ask)

    def close(self):
        self.store.close()

    def member(self, name):
        return f"{self.code}.{self._then['tokens'][name]}"

    @contextmanager
    def serving(self):
        token = open_page.set(Context(server=ROOT, ask_server=self.ask))
        try:
            yield self
        finally:
            open_page.reset(token)
            self.close()


def marks(teacher):
    found = book(teacher)
    return sorted(
        (name, column.subject.lesson, *mark[:2])
        for student, name in found.names.items()
        for column in found.columns
        if column.counts and (mark := found.mark(student, column.subject))
    )


def marks_then(commit):
    """But for lessons in which the student had neither tried nor predicted anything."""
    then = expected(commit)
    rows = [
        dict(zip(then["answers"]["columns"], row, strict=True)) for row in then["answers"]["data"]
    ]
    begun = {
        (row["student"], row["lesson"])
        for row in rows
        if row["kind"] == "prediction" or row["outcome"] not in ("", "not answered")
    }
    begun |= {(name, then["hand_ins"][file]["lesson"]) for file, name in then["added"].items()}
    table = then.get("gradebook") or json.loads((RELEASED / FIRST / "gradebook.json").read_text())
    cells = {
        (name, column): cell
        for name, row in zip(table["index"], table["data"], strict=True)
        for column, cell in zip(table["columns"], row, strict=True)
    }
    return sorted(
        (name, lesson, cells[name, f"Lesson {lesson}"], cells[name, f"Lesson {lesson} out of"])
        for name, lesson in begun
    )


FILE, OLD_FILE = ((FIXTURES / f"room-v{n}.oddice").read_bytes() for n in (2, 1))
