"""What a lesson says about its student's room."""

from collections.abc import Callable

from oddice.base.markup import Child, h
from oddice.base.messages import tr
from oddice.course import number_of

from ..controls.elements import button, note
from ..runtime.panel import on
from ..work.link import RoomLink
from ..work.whose import stop

Action = Callable[[], object]


def not_yet_joined(go_alone: Action) -> Child:
    return stop(
        tr("Your work on this lesson is in a room."),
        tr("Run the cell that joins the room, and it will come back."),
        button(tr("Carry on alone"), on("click", go_alone), data_once=True),
    )


def moved_on(link: RoomLink, root: str, trouble: str, stay: Action) -> Child:
    words, href = _way_to_the_class(link, root)
    return stop(
        tr("Your class has moved on to another lesson.")
        if link.settings["lesson"]
        else tr("Your class has left this lesson."),
        trouble or tr("Your work on this one is kept, and you can come back to it."),
        [
            h("a", words, href=href, class_="od-button od-main"),
            button(tr("Stay here"), on("click", stay), data_once=True),
        ],
    )


def where(link: RoomLink, root: str, lesson: str) -> Child:
    ways: list[Child] = [h("a", tr("Go to the room’s games"), href=f"{root}room/student")]
    if link.settings.get("lesson", "") not in ("", lesson):
        words, href = _way_to_the_class(link, root)
        ways = [tr("Your class is on another lesson."), " ", h("a", words, href=href)]
    seat = tr("In room {code} as {name}.", code=link.room.code, name=h("bdi", link.nickname))
    return note(seat, " ", root and ways)


def _way_to_the_class(link: RoomLink, root: str) -> tuple[str, str]:
    lesson = link.settings["lesson"]
    if number_of(lesson):
        return tr("Go to lesson {number}", number=lesson), f"{root}lessons/{lesson}"
    return tr("Go to the room"), f"{root}room/student"
