"""A lesson on the page: one step at a time, or a few steps in each of a notebook's cells."""

from collections.abc import Callable
from typing import Any

from oddice.drawing.markup import Child, h
from oddice.rooms import limits
from oddice.rooms.client import Room
from oddice.text.messages import tr

from ..common.controls import box, button, main_button, note, prompt, row
from ..rooms.link import room_of
from ..rooms.owner import SetAside
from ..runtime.panel import Panel, Visit, effect, on, say
from ..runtime.view import is_dashboard
from . import room_notices
from .door import Door, is_a_seat
from .hand_in import HandInPanel
from .needs import undone_before
from .progress import Progress
from .seat import Seat, last_allowed, put_away_a_seats_work
from .step import Step

_PAUSED = tr("Your teacher has paused the class. Look up!")
_HELD = tr("Wait here for your teacher.")
_SENT = tr("Your teacher has brought everyone to this step.")


class LessonPanel(Panel):
    def __init__(self, progress: Progress, guided: bool) -> None:
        self._progress, self._guided = progress, guided
        self._hand_in, self._aside = HandInPanel(progress), SetAside()
        self._seat: Seat | None = None
        self._door: Door | None = None
        """To a room that the notebook's code joins, rather than the browser."""
        self._kept_seat: list[str] | None = None
        self._has_arrived = False
        self._root = ""
        self._class_lesson: str | None = None
        """The room's lesson when the student chose to be on this page. "" is no lesson."""
        self._was_sent = False
        self._back_to = ""
        """The id of the step from which the student went back to do what it needs."""

    @property
    def belongs_to_visitor(self) -> bool:
        return bool(self._seat)

    def settle(self) -> None:
        progress, door = self._progress, self._door
        if door and door.room:
            self._kept_seat = door.to_keep()
            self._sit_in(door.room)
        progress.is_shut_out = bool(door and door.refusal)
        if seat := self._seat:
            seat.sync()
            if self._class_lesson is None:
                self._class_lesson = seat.link.settings.get("lesson")
            if self._guided and seat.follow_the_teacher():
                self._was_sent, self._back_to = True, ""
                effect("top")
                say(_SENT)
                seat.sync()
        else:
            progress.tailored.settle()
        step = self._step
        if self._guided and step and not undone_before(progress, step):
            step.settle()

    @property
    def _at(self) -> int:
        return min(self._progress.at, last_allowed(self._progress))

    @property
    def _step(self) -> Step | None:
        steps = self._progress.steps
        return steps[self._at] if self._at < len(steps) else None

    def render(self) -> Child:
        progress = self._progress
        if self._seat:
            self._seat.keep_up()
        if interruption := self._interruption():
            return interruption
        if not self._guided:
            words = tr("Run the cells in order. This browser keeps your work.")
            return [note(progress.title, " ", words), self._call(), self._room_note()]
        if progress.setting("paused"):
            return box(prompt(_PAUSED), role="status", data_key="paused")
        at, step, count = self._at, self._step, len(progress.steps) + 1
        undone = step and undone_before(progress, step)
        dots = (h("i", class_="od-reached" if index <= at else None) for index in range(count))
        place = tr("{at}\N{NO-BREAK SPACE}of\N{NO-BREAK SPACE}{count}", at=at + 1, count=count)
        title = h("h2", _heading(step) if step else tr("Hand in"), tabindex=-1, data_top=True)
        return h(
            "div",
            h("div", dots, class_="od-progress-dots", aria_hidden="true"),
            h("div", title, note(place), class_="od-spread"),
            self._was_sent and h("p", _SENT, class_="od-note", data_key="sent"),
            progress.tailored.notice(self._go),
            h(
                "div",
                self._first_do(undone) if undone else (step or self._hand_in).render(),
                class_="od-stack od-step",
                data_key=step.id if step else "hand in",
            ),
            self._room_note(),
            h(
                "div",
                button(tr("Back"), at > 0 and on("click", self._go, at - 1)),
                self._onward(step, is_shown=not undone) if step else None,
                class_="od-spread od-onward",
                data_key="onward",
            ),
            class_=["od-stack od-lesson", is_dashboard() and "od-whole-page"],
        )

    def _onward(self, step: Step, is_shown: bool) -> Child:
        at, ids = self._at, [other.id for other in self._progress.steps]
        todo = step.todo if is_shown else ""
        onward, is_held = on("click", self._go, at + 1), at == last_allowed(self._progress)
        if todo or is_held or not is_shown:
            # A student who was sent ahead can look back without having to do each step on the way.
            was_sent_past = at < ((self._seat and self._seat.called_to()) or 0)
            may_skip = not is_held and (step.extra or was_sent_past)
            words = todo or (_HELD if is_held else "")
            return [note(words), button(tr("Next"), may_skip and onward)]
        if self._back_to in ids[at + 1 :]:
            action = on("click", self._go, ids.index(self._back_to))
            return [note(), main_button(tr("Rejoin the class"), action)]
        return [note(), main_button(tr("Next"), onward)]

    def _first_do(self, undone: Step) -> Child:
        action = on("click", self._go_back, self._progress.steps.index(undone))
        return box(
            prompt(tr("This step uses your own work from “{title}”.", title=undone.title)),
            row(main_button(tr("Do that first"), action)),
        )

    def _interruption(self) -> Child:
        """What the student must read or decide about their room before the lesson goes on."""
        if not (seat := self._seat):
            return self._door.why_shut(self._go_alone) if self._door else None
        if seat.link.closed:
            return room_notices.closed(seat.link, self._root, self._go_alone)
        if seat.is_looking:
            return room_notices.looking(seat.link)
        if self._progress.setting("paused"):
            return None
        if seat.unclaimed:
            return room_notices.whose(seat.link, seat.claim, self._disown)
        if seat.was_cleared:
            return room_notices.cleared(self._start_again)
        lesson = seat.link.settings.get("lesson")
        has_moved = self._root and lesson not in (self._class_lesson, self._progress.name)
        return has_moved and room_notices.moved_on(seat.link, self._root, self._stay)

    def _disown(self) -> None:
        if self._seat:
            self._seat.start_afresh()
        effect("forget")

    def _go_alone(self) -> None:
        self._door = self._kept_seat = self._seat = self._progress.link = None
        put_away_a_seats_work(self._progress, self._aside)
        effect("leave")

    def _start_again(self) -> None:
        if self._seat:
            self._seat.was_cleared = False

    def _stay(self) -> None:
        self._class_lesson = None

    def _room_note(self) -> Child:
        if not (link := self._progress.link):
            return None
        return [
            room_notices.where(link, self._root, self._progress.name),
            self._door.personal_code() if self._door else None,
        ]

    def _call(self) -> Child:
        """A notebook's cells can't be turned to, so its student is told."""
        place, steps = self._seat.called_to() if self._seat else None, self._progress.steps
        if place is None:
            return None
        title = steps[place].title if place < len(steps) else tr("Hand in")
        return prompt(tr("Your teacher asks everyone to go to “{title}”.", title=title))

    def _go(self, at: int) -> None:
        self._progress.at, self._progress.reached = at, max(at, self._progress.reached)
        self._was_sent, self._back_to = False, ""
        effect("top")

    def _go_back(self, at: int) -> None:
        back_to = self._back_to or (self._step.id if self._seat and self._step else "")
        self._go(at)
        self._back_to = back_to

    def arrive(self, visit: Visit) -> None:
        self._progress.tailored.arrive(visit)
        self._root = visit.root or self._root
        self._has_arrived = True
        if self._door:
            self._door.open(self._kept_seat)
        elif room := room_of(visit.member):
            self._sit_in(room)
        elif visit.root and not visit.member and not self._seat:
            put_away_a_seats_work(self._progress, self._aside)

    def join(self, door: Door) -> None:
        """A dashboard waits for its browser, which may hold the seat already."""
        if self._has_arrived or not is_dashboard():
            door.open(self._kept_seat)
        if door.refusal and door.refusal.status != limits.CONFLICT:
            raise door.refusal
        self._door = door
        if not door.room:
            self._seat = self._progress.link = None

    def _sit_in(self, room: Room) -> None:
        if not self._seat or self._seat.link.room.member != room.member:
            self._seat = Seat(self._progress, room, self._aside, not self._door, self._guided)

    def snapshot(self) -> Any:
        saved = self._aside.added_to(self._progress.snapshot())
        return (saved or {}) | {"seat": self._kept_seat} if self._kept_seat else saved

    def restore(self, saved: Any) -> None:
        self._seat = self._progress.link = None
        if saved is not None:
            self._aside.read(saved)
        self._kept_seat = saved["seat"] if saved and is_a_seat(saved.get("seat")) else None
        self._progress.restore(saved)


def _heading(step: Step) -> str:
    return tr("{title} (extra)", title=step.title) if step.extra else step.title


class StepsPanel(Panel):
    def __init__(self, progress: Progress, steps: Callable[[], list[Step]]) -> None:
        self._progress, self._steps = progress, steps

    def _numbered(self) -> list[tuple[int, Step]]:
        mine = self._steps()
        return [(place, step) for place, step in enumerate(self._progress.steps) if step in mine]

    def _why_hidden(self) -> str:
        progress, numbered = self._progress, self._numbered()
        if progress.setting("paused"):
            return _PAUSED
        if progress.is_shut_out:
            return tr("First join the room, at the top of the lesson.")
        if not numbered:
            return tr("Another cell has replaced this step.")
        place, first = numbered[0]
        if blocker := progress.blocker(first):
            return tr(
                "“{title}” opens when you have done “{earlier}” above.",
                title=first.title,
                earlier=blocker.title,
            )
        hold = progress.setting("hold")
        return _HELD if hold and place >= hold else ""

    def settle(self) -> None:
        if self._why_hidden():
            return
        for place, step in self._numbered():
            step.settle()
            if any(part.snapshot() for part in step.parts):
                self._progress.reached = max(self._progress.reached, place)

    def render(self) -> Child:
        if words := self._why_hidden():
            return note(words)
        return [[h("h3", _heading(step)), step.render()] for _, step in self._numbered()]
