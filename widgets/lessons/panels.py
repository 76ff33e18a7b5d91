"""A lesson on the page: one step at a time, or the top of a notebook's cells."""

from collections.abc import Callable

from oddice.base.markup import Child, h
from oddice.base.messages import tr
from oddice.course import number_of
from oddice.course.work.steps import HAND_IN
from oddice.practice.work.assignments import FOR_NOW
from oddice.rooms import limits
from oddice.rooms.experiments import open_in

from ..controls.elements import (
    box,
    button,
    link_button,
    main_button,
    note,
    prompt,
    row,
    spread,
    stack,
)
from ..runtime.panel import Panel, Visit, effect, on, say
from ..runtime.view import is_dashboard
from ..work import migrations
from ..work.link import RoomLink
from ..work.whose import Whose, stop
from .door import Door
from .grades import of_hand_ins
from .hand_in import HandInPanel
from .practise import TryAnother
from .progress import Progress
from .step import StepView

PAUSED = tr("Your teacher has paused the class. Look up!")
HELD = tr("Wait here for your teacher.")
_MOST_ROUNDS = 2
"""Of saving in one click. Past that another device is busy too, and a timer tries again."""
_SENT = tr("Your teacher has brought everyone to this step.")


class LessonPanel(Panel):
    def __init__(self, progress: Progress, guided: bool) -> None:
        self._progress, self._guided = progress, guided
        self._keeper, self._hand_in = progress.keeper, HandInPanel(progress)
        self._another = TryAnother(progress)
        self._whose = Whose(self._keeper, self._forget_the_door)
        self.shelf = self._keeper.device.shelf
        self._door: Door | None = None
        """To a room that the notebook's code joins, rather than the browser."""
        self._class_lesson: str | None = None
        """The room's lesson when the student chose to be on this page. "" is no lesson."""
        self._class_practice: object = None
        """What was set for now at that time."""
        self._was_sent = False
        self._back_to = ""
        """The id of the step from which the student went back to do what it needs."""

    def settle(self) -> None:
        progress, keeper, door = self._progress, self._keeper, self._door
        if door and door.room:
            keeper.device.shelf.offer("door", door.to_keep())
            keeper.sit_in(door.room)
        keeper.catch_up()
        for _ in range(_MOST_ROUNDS):
            self._follow_the_log()
            before = self._news()
            keeper.save()
            if self._news() == before:
                break
        else:
            self._follow_the_log()
        is_refused = bool(door and door.refusal)
        progress.is_shut_out = is_refused or self._awaits_its_door or self._whose.is_in_doubt
        if self._step or progress.is_shut_out:
            self._another.close()
        self._another.settle()
        self.borrowed = self._another.borrowed

    @property
    def _awaits_its_door(self) -> bool:
        """After a restart of the kernel, until the cell that joins the room has run again."""
        has_joined_before = "door" in self._keeper.device.shelf.items
        return has_joined_before and not (self._door or self._keeper.link or is_dashboard())

    def _news(self) -> object:
        link = self._keeper.link
        return (
            self._keeper.log,
            self._keeper.log.records,
            link and (link.settings, len(link.refused)),
        )

    def _follow_the_log(self) -> None:
        progress, link = self._progress, self._keeper.link
        if progress.log is not self._keeper.log:
            self._was_sent, self._back_to = False, ""
        progress.tailored.settle()
        progress.read()
        if link and self._class_lesson is None:
            self._class_lesson = link.settings.get("lesson")
            self._class_practice = link.settings.get(FOR_NOW)
        if self._guided and not self._whose.is_in_doubt:
            self._follow_the_teacher()
            if (step := self._step) and not step.undone_in(progress.steps):
                step.settle()
        progress.take_notes()

    def _called_to(self) -> int | None:
        """The place to which the teacher last sent everyone, if it is in this lesson."""
        ids, sent_to = [*self._progress.ids[:-1], HAND_IN], self._progress.setting("sent_to")
        return ids.index(sent_to) if sent_to in ids else None

    def _follow_the_teacher(self) -> None:
        """Moves the student, once for each time that everyone is sent."""
        progress, place = self._progress, self._called_to()
        times = progress.setting("times_sent")
        if progress.followed == times or place is None:
            return
        progress.follow(place, times)
        self._was_sent, self._back_to = True, ""
        effect("top")
        say(_SENT)

    @property
    def _at(self) -> int:
        return min(self._progress.at, self._progress.last_allowed)

    @property
    def _step(self) -> StepView | None:
        steps = self._progress.steps
        return steps[self._at] if self._at < len(steps) else None

    def render(self) -> Child:
        progress = self._progress
        self._keeper.keep_up()
        if interruption := self._interruption():
            return stack(interruption, look="interruption")
        if not self._guided:
            words = tr("Run the cells in order. This browser keeps your work.")
            said = note(h("strong", progress.title), " ", words)
            top = spread(said, self._whose.byline())
            return [top, self._call(), self._room_note()]
        if progress.setting("paused"):
            return box(prompt(PAUSED), role="status", data_key="paused")
        looks = ["od-stack od-lesson", is_dashboard() and "od-whole-page"]
        if self._another.is_open:
            head = spread(note(), self._whose.byline(), look="head")
            return h("div", head, self._another.render(), class_=looks)
        at, step, count = self._at, self._step, len(progress.steps) + 1
        undone = step and step.undone_in(progress.steps)
        dots = (h("i", class_="od-reached" if index <= at else None) for index in range(count))
        bar = h("div", dots, class_="od-progress-dots", aria_hidden="true")
        place = tr("{at}\N{NO-BREAK SPACE}of\N{NO-BREAK SPACE}{count}", at=at + 1, count=count)
        title = h("h2", step.heading if step else tr("Hand in"), tabindex=-1, data_top=True)
        return h(
            "div",
            spread(bar, self._whose.byline(), look="head"),
            spread(title, note(place)),
            self._was_sent and h("p", _SENT, class_="od-note", data_key="sent"),
            progress.tailored.notice(self._go),
            at == 0 and of_hand_ins(progress),
            stack(
                self._first_do(undone) if undone else (step or self._hand_in).render(),
                not step and self._another.invitation(),
                look="step",
                data_key=step.id if step else "hand in",
            ),
            self._room_note(),
            spread(
                button(tr("Back"), at > 0 and on("click", self._go, at - 1)),
                self._onward(step, is_shown=not undone) if step else None,
                look="onward",
                data_key="onward",
            ),
            class_=looks,
        )

    def _onward(self, step: StepView, is_shown: bool) -> Child:
        at, ids = self._at, [other.id for other in self._progress.steps]
        todo = step.todo if is_shown else ""
        onward, is_held = on("click", self._go, at + 1), at == self._progress.last_allowed
        if todo or is_held or not is_shown:
            # A student who was sent ahead can look back without having to do each step on the way.
            was_sent_past = at < (self._called_to() or 0)
            # The lesson may have gained this question since they went by.
            has_passed = not step.marked and at < self._progress.reached
            may_skip = not is_held and (step.extra or was_sent_past or has_passed)
            words = todo or (HELD if is_held else "")
            return [note(words), button(tr("Next"), may_skip and onward)]
        if self._back_to in ids[at + 1 :]:
            action = on("click", self._go, ids.index(self._back_to))
            return [note(), main_button(tr("Rejoin the class"), action)]
        return [note(), main_button(tr("Next"), onward)]

    def _first_do(self, undone: StepView) -> Child:
        action = on("click", self._go_back, self._progress.steps.index(undone))
        return box(
            prompt(tr("This step uses your own work from “{title}”.", title=undone.title)),
            row(main_button(tr("Do that first"), action)),
        )

    def _interruption(self) -> Child:
        """What the student must read or decide about their room before the lesson goes on."""
        keeper, link = self._keeper, self._keeper.link
        if self._door and self._door.refusal:
            return self._door.why_shut(self._forget_the_door)
        if self._awaits_its_door:
            return _not_yet_joined(self._forget_the_door)
        if self._whose.is_in_doubt or not link or self._progress.setting("paused"):
            return self._whose.question()
        lesson, trouble = link.settings.get("lesson"), link.trouble(keeper.log)
        is_practising = link.settings.get(FOR_NOW) not in (self._class_practice, {})
        is_elsewhere = lesson not in (self._class_lesson, self._progress.name)
        has_moved = keeper.root and (is_practising or is_elsewhere)
        return has_moved and _moved_on(link, keeper.root, trouble, self._stay)

    def _forget_the_door(self) -> None:
        self._door = None
        self._keeper.device.shelf.put("door", None)

    def _stay(self) -> None:
        self._class_lesson = None

    def _room_note(self) -> Child:
        if not (link := self._progress.link):
            return None
        return [
            note(trouble)
            if (trouble := link.trouble(self._keeper.log))
            else _where(link, self._keeper.root, self._progress.name),
            self._door.personal_code() if self._door else None,
        ]

    def _call(self) -> Child:
        """A notebook's cells can't be turned to, so its student is told."""
        place, steps = self._called_to(), self._progress.steps
        if place is None:
            return None
        title = steps[place].title if place < len(steps) else tr("Hand in")
        return prompt(tr("Your teacher asks everyone to go to “{title}”.", title=title))

    def _go(self, at: int) -> None:
        self._progress.go(at)
        self._was_sent, self._back_to = False, ""
        effect("top")

    def _go_back(self, at: int) -> None:
        back_to = self._back_to or (self._step.id if self._keeper.link and self._step else "")
        self._go(at)
        self._back_to = back_to

    def arrive(self, visit: Visit) -> None:
        migrations.door(self._keeper.device.shelf)
        self._progress.tailored.arrive(visit)
        self._keeper.arrive(visit, takes_its_seat=not self._door)
        if self._door:
            self._door.open(self._keeper.device.shelf.items.get("door"))

    def join(self, door: Door) -> None:
        """A dashboard waits for its browser, which may hold the seat already."""
        shelf = self._keeper.device.shelf
        if shelf.is_open or not is_dashboard():
            door.open(shelf.items.get("door"))
        if door.refusal and door.refusal.status != limits.CONFLICT:
            raise door.refusal
        self._door = door
        self._keeper.sit_in(door.room)
        self._keeper.poll()


def _not_yet_joined(go_alone: Callable[[], object]) -> Child:
    return stop(
        tr("Your work on this lesson is in a room."),
        tr("Run the cell that joins the room, and it will come back."),
        button(tr("Carry on alone"), on("click", go_alone), data_once=True),
    )


def _moved_on(link: RoomLink, root: str, trouble: str, stay: Callable[[], object]) -> Child:
    words, href = way_to_the_class(link, root)
    return stop(
        tr("Your class has moved on to another lesson.")
        if link.settings["lesson"] and not link.settings[FOR_NOW]
        else tr("Your class has left this lesson."),
        trouble or tr("Your work on this one is kept, and you can come back to it."),
        [
            link_button(words, href, "main"),
            button(tr("Stay here"), on("click", stay), data_once=True),
        ],
    )


def _where(link: RoomLink, root: str, lesson: str) -> Child:
    ways: list[Child] = [h("a", tr("Go to the room’s games"), href=f"{root}room/student")]
    if link.settings.get("lesson", "") not in ("", lesson):
        words, href = way_to_the_class(link, root)
        ways = [tr("Your class is on another lesson."), " ", h("a", words, href=href)]
    seat = tr("In room {code} as {name}.", code=link.room.code, name=h("bdi", link.nickname))
    return note(seat, " ", root and ways)


def way_to_the_class(link: RoomLink, root: str) -> tuple[str, str]:
    lesson = link.settings["lesson"]
    if open_in(link.settings):
        return tr("Go to the experiment"), f"{root}room/experiment"
    if link.settings[FOR_NOW]:
        return tr("Go to practice"), f"{root}practice"
    if number_of(lesson):
        return tr("Go to lesson {number}", number=lesson), f"{root}lessons/{lesson}"
    if own := link.own_lesson:
        return tr("Go to “{title}”", title=own.title), f"{root}{own.route}"
    return tr("Go to the room"), f"{root}room/student"
