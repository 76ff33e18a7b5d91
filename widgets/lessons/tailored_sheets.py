"""A lesson's worksheet and key, with what the teacher has added."""

from oddice.base.markup import Child, h, join
from oddice.base.messages import tr
from oddice.course.plan import in_key, on_worksheet
from oddice.course.tailoring import Tailoring

from ..controls.elements import box, button, note, row


def sheets(tailoring: Tailoring, root: str, has_keys: bool) -> Child:
    """The site's own pages take her questions from this tab, so no address holds an answer.

    Where there is no such page, her part is printed alone.
    """
    if not (items := [one.on_paper() for one in tailoring.questions]):
        return None
    lesson, title = f"{root}lessons/{tailoring.lesson}", tr("Your teacher’s questions")
    blank = [h("li", on_worksheet(item)) for item in items]
    worked = [h("li", in_key(item)) for item in items]
    name_line = h("p", tr("Name:"), class_="od-answer-line")
    return box(
        row(
            _opener(tr("Worksheet"), f"{lesson}/worksheet", blank)
            if root
            else _printer(tr("Print your questions"), "blank", [h("h2", title), name_line], blank),
            _opener(tr("Answer key"), f"{lesson}/key", worked)
            if root and has_keys
            else _printer(tr("Print your answers"), "worked", h("h2", tr("Answer key")), worked),
        ),
        root and note(tr("Your questions come at the end, when you open the sheet from here.")),
        root and not has_keys and note(tr("The lesson’s own key is closed here.")),
    )


def _opener(label: str, address: str, items: Child) -> Child:
    return button(label, {"data_opens": address, "data_adds": str(join(items))})


def _printer(label: str, name: str, heading: Child, items: Child) -> Child:
    sheet = h("div", heading, h("ol", items), class_=f"od-added od-added-{name}")
    return [button(label, {"data_print": f".od-added-{name}"}), h("div", sheet, hidden=True)]
