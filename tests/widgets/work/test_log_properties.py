"""Students, tabs and devices do things at random. A ledger beside them says what must hold.

`RUNS=50` makes more runs.
"""

import os
import random
from base64 import b64decode
from collections import Counter
from functools import partial
from typing import NamedTuple

import pytest

from oddice.course.marks.hand_ins import HandIn
from oddice.course.own_questions import OwnQuestion
from oddice.course.tailoring import FRAGMENT, Tailoring
from oddice.course.work.reading import Work
from oddice.course.work.records import Subject
from oddice.widgets.lessons import guided
from oddice.widgets.lessons.asking import Ask
from tests.helpers import script
from tests.helpers.small_school import Clock, Device, Server

NAMES = ("Ada", "Ben", "Rae")
OWN = OwnQuestion("own-1", "number", "How many faces has a die?", "6")
LINK = Tailoring(1, frozenset({"check-2"}), (OWN,))
IN_ROOM = Tailoring(1, frozenset({"check-4"}), (OWN,))
SUBJECTS = {"": Subject("1"), FRAGMENT + LINK.packed(): Subject("1", LINK.version)}
NUMBERS, WRITTEN = ("check-1", "check-2", "check-4", "own-1"), "check-3"
DONE = ("try", "batch")
STEPS = 150


class Entered(NamedTuple):
    """What a page acknowledged. `who` is a visitor's id, or a nickname and the seat's owner."""

    who: object
    subject: Subject
    step: str
    device: Device
    right: bool | None = None
    words: str = ""


class Run:
    def __init__(self, seed, database, monkeypatch):
        self.random, self.server, self.clock = random.Random(seed), Server(database), Clock()
        monkeypatch.setattr("oddice.course.work.log.now", self.clock.now)
        self.seats = {name: self.server.seat(name)["id"] for name in NAMES}
        self.devices = [Device(self.server, self.clock, hours) for hours in (0, 9, -5)]
        self.tabs, self.ledger, self.happened = [], {}, Counter()

    def owner_of(self, name):
        students = self.server.teacher.call("GET", "marks/0")["students"]
        return next(owner for _, nickname, owner in students if nickname == name)

    def who_is_at(self, tab):
        owner = tab.widget._progress.log.owner
        return (tab.student, owner) if tab.student else owner

    def open(self, device, fragment):
        return device.open("lessons/1", partial(guided, 1), fragment)

    def step(self):
        moves = {
            self.work: 30,
            self.new_tab: 4,
            self.reload: 3,
            self.close: 1,
            self.join: 4,
            self.leave: 1.5,
            self.weather: 4,
            self.hear: 6,
            self.not_you: 1,
            self.restart: 0.5,
            self.clear: 0.7,
            self.new_code: 0.7,
            self.tailor: 0.7,
            self.grade: 1,
        }
        (move,) = self.random.choices(list(moves), list(moves.values()))
        if not self.tabs:
            self.new_tab(None)
        move(self.random.choice(self.tabs))
        self.happened[move.__name__] += 1
        for tab in self.tabs:
            self.assert_only_their_own(tab)

    def new_tab(self, _):
        fragment = self.random.choice(["", *SUBJECTS])
        self.tabs = [*self.tabs[-4:], self.open(self.random.choice(self.devices), fragment)]

    def close(self, tab):
        self.tabs.remove(tab)

    def reload(self, tab):
        self.tabs[self.tabs.index(tab)] = self.open(tab.device, tab.fragment)

    def changed_hands(self, device):
        for tab in [tab for tab in self.tabs if tab.device is device]:
            if self.random.random() < 0.8:
                self.reload(tab)

    def join(self, tab):
        tab.device.join(self.random.choice(NAMES))
        self.changed_hands(tab.device)

    def leave(self, tab):
        tab.device.leave()
        self.changed_hands(tab.device)

    def weather(self, tab):
        tab.device.network = self.random.choice(["up", "up", "up", "down", "deaf"])

    def hear(self, tab):
        tab.hear_other_tabs().catch_up()

    def not_you(self, tab):
        if not tab.student and tab.action("Not you?"):
            tab.click("Not you?", "Start afresh")
            assert not tab.widget._progress.log.of(*DONE)

    def restart(self, _):
        self.server.restart()
        for tab in list(self.tabs):
            self.reload(tab)

    def clear(self, _):
        self.server.teacher.call("DELETE", f"work/{self.seats[self.random.choice(NAMES)]}")

    def new_code(self, _):
        seat = self.server.seat(self.random.choice(NAMES))
        self.server.teacher.call(
            "PATCH", f"students/{seat['id']}", {"old_code": seat["personal_code"]}
        )

    def tailor(self, _):
        tailoring = self.random.choice([IN_ROOM, Tailoring(1)])
        self.server.teacher.call("POST", "tailorings", {"tailoring": tailoring.packed()})

    def grade(self, _):
        for (student, subject), work in self.gradebook().in_room.items():
            for answer in (one for one in work.answers if one.is_waiting):
                read = [one.id for one in answer.tries.counted]
                body = {"subject": list(subject), "step": answer.id, "read": read}
                body["mark"] = self.random.randrange(2)
                self.server.teacher.call("POST", f"grades/{student}", body)

    def work(self, tab):
        if tab.action("It’s mine"):
            self.answer_whose(tab)
        elif tab.action("Start again"):
            tab.click("Start again")
        elif tab.action("Not you?"):
            self.do_something(tab)

    def answer_whose(self, tab):
        if self.random.random() < 0.3:
            tab.click("Not mine")
            return
        found, who = tab.widget._progress.keeper.unclaimed, self.who_is_at(tab)
        tab.click("It’s mine")
        self.happened["claim"] += 1
        for id in (one.id for one in found.of(*DONE)):
            # A frozen tab may claim what another has claimed already.
            entered = next(one for (key, _), one in self.ledger.items() if key == id)
            assert self.ledger.pop((id, found.owner), entered).subject == found.subject
            self.ledger[id, who] = entered._replace(who=who)

    def do_something(self, tab):
        progress = tab.widget._progress
        step = self.random.choice([*NUMBERS, WRITTEN, "experiment"])
        if step not in progress.ids:
            return
        progress.go(progress.ids.index(step))
        tab.deliver({"kind": "show"})
        if progress.ids[progress.at] != step or not tab.action("Not you?"):
            return
        log, who = progress.log, self.who_is_at(tab)
        entered = Entered(who, SUBJECTS[tab.fragment], step, tab.device)
        if step == "experiment":
            tab.click("Roll 1")
        elif not tab.page.select("[name=answer]"):
            return
        elif step == WRITTEN:
            entered = entered._replace(words=f"Because of reason {self.random.getrandbits(40)}")
            tab.submit(answer=entered.words)
        else:
            entered = entered._replace(right=self.random.random() < 0.4)
            question = next(p for p in progress.steps[progress.at].parts if isinstance(p, Ask))
            key = OWN.answer if step == OWN.id else question.question.key
            tab.submit(answer=key if entered.right else "99")
        # The click's record is the latest that the ledger doesn't know.
        known = {id for id, _ in self.ledger}
        (made,) = [one for one in log.at(step, *DONE) if one.id not in known]
        self.ledger[made.id, who] = entered

    def assert_only_their_own(self, tab):
        who, log = self.who_is_at(tab), tab.widget._progress.log
        for record in log.of(*DONE):
            is_claimed = any(
                id == record.id and one.who != who for (id, _), one in self.ledger.items()
            )
            # A visitor's tab may not have heard yet that its work was claimed.
            assert (record.id, who) in self.ledger or (is_claimed and not tab.student)
        if tab.student and log.owner:
            assert log.owner.rpartition("-")[0] == self.owner_of(tab.student).rpartition("-")[0]

    def gradebook(self):
        return script.book(self.server.teacher)

    def everyone_comes_back(self):
        """Each student opens each version again, on each device."""
        self.tabs = []
        for device in self.devices:
            device.network = "up"
            for name in NAMES:
                device.join(name)
                for fragment in SUBJECTS:
                    tab = self.open(device, fragment)
                    for label in ("Not mine", "Start again"):
                        if tab.action(label):
                            tab.click(label)
                    yield name, tab

    def check(self):
        for _ in self.everyone_comes_back():
            pass
        book, owners = self.gradebook(), {name: self.owner_of(name) for name in NAMES}
        for name, tab in self.everyone_comes_back():
            subject, progress = SUBJECTS[tab.fragment], tab.widget._progress
            mine = {
                id: one
                for (id, who), one in self.ledger.items()
                if who == (name, owners[name]) and one.subject == subject
            }
            assert {one.id for one in progress.log.of(*DONE)} == mine.keys()
            assert progress.link.lacks(progress.log) == []
            if not (in_room := book.in_room.get((self.seats[name], subject))):
                assert not any(one.step != "experiment" for one in mine.values())
                continue
            progress.go(len(progress.steps))
            file = tab.deliver({"kind": "show"}).submit(name=name).widget._signal["download"]
            handed_in = HandIn.parse(b64decode(file["data"]))
            assert marks(in_room) == marks(Work(progress.log)) == marks(handed_in)
            assert f"You got {in_room.mark.score} of {in_room.mark.out_of} " in tab.text
            assert_true_marks(in_room, list(mine.values()))
        for (id, who), one in self.ledger.items():
            if isinstance(who, str):
                assert f"{who} {id}" in one.device.shelves["lessons/1"]


def marks(work):
    return work.mark, {one.id: (one.mark, one.attempts) for one in work.answers}


def assert_true_marks(work, entered):
    """A right answer that reaches the room late may count after a wrong one that was made later."""
    for answer in work.answers:
        tries = [one for one in entered if one.step == answer.id]
        rights = [one.right for one in tries]
        if answer.written:
            assert sorted(answer.attempts) == sorted(one.words for one in tries)
        elif answer.mark is not None and True not in rights[:2]:
            assert answer.mark == 0
        elif answer.mark is not None and rights.count(False) < 2:
            assert answer.mark == 1
        if rights[:1] == [False]:
            assert not answer.right_first_time


@pytest.mark.parametrize("seed", range(int(os.environ.get("RUNS", 3))))
def test_no_record_is_lost_or_changes_owner_and_every_copy_gives_the_same_marks(
    seed, tmp_path, monkeypatch
):
    run = Run(seed, f"sqlite:///{tmp_path}/rooms.sqlite", monkeypatch)
    for _ in range(STEPS):
        run.step()
    run.check()
    run.server.store.close()
    assert len(run.ledger) > 10


def test_two_seats_tabs_on_one_device_stop_answering_each_other(tmp_path):
    server = Server(f"sqlite:///{tmp_path}/rooms.sqlite")
    device, tabs = Device(server, Clock()), []
    for name in ("Ada", "Ben"):
        server.seat(name)
        device.member = ""
        device.join(name)
        tabs.append(device.open("lessons/1", partial(guided, 1)))
    for tab in tabs * 3:
        tab.hear_other_tabs()
    assert ["shelf" in tab.hear_other_tabs().widget._signal for tab in tabs] == [False, False]
    server.store.close()
